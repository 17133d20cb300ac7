-- The lengths that widgets work out from their theme.
local sizes = {}

---A length that is given for the default theme, in this one.
---@param look bonsai.hud.Look
---@param usual number
---@return number
function sizes.scale(look, usual)
  return math.max(math.floor(usual * look.unit + 0.5), 1)
end

---A position or a length as the theme allows it: pixel art has only whole ones.
---@param look bonsai.hud.Look
---@param value number
---@return number
function sizes.snap(look, value)
  return look.pixel and math.floor(value + 0.5) or value
end

---The room that a scroll bar takes beside rows.
---@param look bonsai.hud.Look
---@return number
function sizes.gutter(look)
  return look.skin.scrollTrack.width + sizes.scale(look, 6)
end

---How full a gauge is, from 0 to 1.
---@param value number
---@param max number
---@return number
function sizes.fraction(value, max)
  return value <= 0 and 0 or value >= max and 1 or value / max
end

return sizes
