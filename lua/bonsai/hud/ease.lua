-- Easing curves: each takes 0 to 0 and 1 to 1.

---@type table<string, fun(t: number): number>
local ease = { linear = function(t) return t end }

-- Each as it eases in. The other two forms follow from that.
local CURVES = {
  Quad = function(t) return t * t end,
  Cubic = function(t) return t * t * t end,
  Sine = function(t) return 1 - math.cos(t * math.pi / 2) end,
  Back = function(t) return t * t * (2.7 * t - 1.7) end,
  Elastic = function(t) return t ^ 4 * math.cos((1 - t) * 6.5 * math.pi) end,
  Bounce = function(t) return t * t * math.abs(math.cos((1 - t) * 3.5 * math.pi)) end,
}

for name, curve in pairs(CURVES) do
  ease["in" .. name] = curve
  ease["out" .. name] = function(t) return 1 - curve(1 - t) end
  ease["inOut" .. name] = function(t) return t < 0.5 and curve(2 * t) / 2 or 1 - curve(2 - 2 * t) / 2 end
end

return ease
