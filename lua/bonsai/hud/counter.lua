-- A number that rolls to its value.
local check = require "bonsai.hud.check"
local ease = require "bonsai.hud.ease"
local Label = require "bonsai.hud.label"

---@class bonsai.hud.CounterProps: bonsai.hud.TextProps
---@field [1]? bonsai.hud.Number
---@field value? bonsai.hud.Number
---@field seconds? number
---@field digits? integer pads with zeros
---@field separator? string between thousands

---@class bonsai.hud.Counter: bonsai.hud.Label, bonsai.hud.CounterProps
local Counter = Label:extend("hud.counter", {
  value = check.number, seconds = check.length, digits = check.count, separator = check.string,
}, { value = "none" })
Counter.main, Counter.value, Counter.seconds, Counter.digits, Counter.separator = "value", 0, 0.6, 1, ","
Counter.bold, Counter.kinds.text = true, nil

function Counter:tick(dt)
  local value = self.value
  if value ~= self.goal then self.start, self.goal, self.elapsed = self.rolled or value, value, 0 end
  self.elapsed = self.elapsed + dt
  self.rolled = self.elapsed >= self.seconds and value
    or self.start + (value - self.start) * ease.outCubic(self.elapsed / self.seconds)
  local shown = math.tointeger(self.rolled) or math.floor(self.rolled + 0.5)
  if shown == self.shown then return end
  self.shown = shown
  self:remeasure()
end

function Counter:content()
  local shown = self.shown or 0
  local sign, digits = (math.type(shown) == "integer" and "%d" or "%.0f"):format(shown):match "(-?)(%d+)"
  digits = ("0"):rep(self.digits - #digits) .. digits
  local lead = (#digits - 1) % 3 + 1
  local groups = digits:sub(lead + 1):gsub("...", function(group) return self.separator .. group end)
  return self:formatted(sign .. digits:sub(1, lead) .. groups)
end

return Counter
