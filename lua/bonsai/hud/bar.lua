-- A bar. What it has just lost stays lit for a moment, and then drains.
local check = require "bonsai.hud.check"
local theme = require "bonsai.hud.theme"
local Widget = require "bonsai.hud.widget"

---@class bonsai.hud.BarProps: bonsai.hud.Props
---@field [1]? bonsai.hud.Number
---@field value? bonsai.hud.Number
---@field max? bonsai.hud.Number
---@field color? bonsai.hud.Paint
---@field trail? bonsai.hud.Paint the colour of what was just lost
---@field text? bonsai.hud.Content
---@field segments? integer
---@field radius? number

---@class bonsai.hud.Bar: bonsai.hud.Widget, bonsai.hud.BarProps
local Bar = Widget:extend("hud.bar", {
  value = check.number, max = check.number, color = check.color, trail = check.color, text = check.content,
  segments = check.count, radius = check.length,
}, { value = "none", max = "none", text = "content" })
Bar.main, Bar.value, Bar.max, Bar.color, Bar.segments = "value", 0, 1, "good", 1

local HOLD_SECONDS, DRAIN_PER_SECOND, RIM = 0.4, 0.8, 2
local USUAL_WIDTH, NARROWEST, TEXT_INSET = 220, 40, 8

function Bar:restyle(look)
  local radius = self.radius or look.radius * 0.4
  local inner = math.max(radius - RIM, 0)
  self.track = { color = look.well, radius = radius, border = theme.border(look) }
  self.fill = { gradient = theme.sheen(look, self.color, 0.2), radius = inner }
  self.chunk = { color = self.trail and theme.color(look, self.trail) or "#fff3dc", radius = inner }
  self.caption = theme.textStyle(look, theme.OUTLINED, { size = look.smallSize, bold = true, anchor = "capcenter" })
end

function Bar:tick(dt)
  local fraction = theme.fraction(self.value, self.max)
  local trailing = self.trailing or fraction
  -- Only a fresh chunk waits: under a steady drain it would otherwise never go.
  if trailing <= fraction then
    self.trailing, self.hold = fraction, HOLD_SECONDS
  elseif self.hold > 0 then
    self.hold = self.hold - dt
  else
    self.trailing = math.max(trailing - DRAIN_PER_SECOND * dt, fraction)
  end
  self.filled = fraction
end

function Bar:contentSize()
  local height = self.text and self.caption.size + 10 or 14
  if self.width ~= "fill" then return USUAL_WIDTH, height end
  local textWidth = self.text and self.ui.look.font:measure(self.text, self.caption) or 0
  return math.max(textWidth + 2 * TEXT_INSET, NARROWEST), height
end

---@param win bonsai.Window
function Bar:paint(win)
  local left, top, filled = self.left, self.top, self.filled or 0
  win:drawRect(left, top, self.w, self.h, self.track)
  local rim = self.h < 10 and 0 or RIM
  local x, y, width, height = left + rim, top + rim, self.w - 2 * rim, self.h - 2 * rim
  if (self.trailing or 0) > filled then win:drawRect(x, y, width * self.trailing, height, self.chunk) end
  if filled > 0 then win:drawRect(x, y, width * filled, height, self.fill) end
  for i = 1, math.min(self.segments, width // 3) - 1 do
    win:drawRect(x + width * i / self.segments - 1, y, 2, height, self.ui.look.well)
  end
  if self.text then win:renderText(x + width / 2, y + height / 2, self.text, self.ui.look.font, self.caption) end
end

return Bar
