-- A round ability slot, darkened by a sweep while it recharges.
local check = require "bonsai.hud.check"
local theme = require "bonsai.hud.theme"
local Icon = require "bonsai.hud.icon"
local Label = require "bonsai.hud.label"
local Stack = require "bonsai.hud.stack"

---@class bonsai.hud.CooldownProps: bonsai.hud.Props
---@field [1]? bonsai.hud.Number
---@field value? bonsai.hud.Number the seconds left
---@field max? bonsai.hud.Number the whole wait
---@field icon? bonsai.hud.Picture
---@field key? bonsai.hud.Content
---@field size? number
---@field color? bonsai.hud.Paint

---@class bonsai.hud.Cooldown: bonsai.hud.Stack, bonsai.hud.CooldownProps
local Cooldown = Stack:extend("hud.cooldown", {
  value = check.number, max = check.number, icon = check.picture, key = check.content, size = check.positive,
  color = check.color,
}, { value = "none", max = "none" })
Cooldown.main, Cooldown.value, Cooldown.max, Cooldown.size, Cooldown.color = "value", 0, 1, 56, "accent"
Cooldown.takeItem, Cooldown.flash = Label.takeItem, 0

local NOON, TURN, FLASH_SECONDS = -math.pi / 2, 2 * math.pi, 0.35

function Cooldown:init()
  Stack.init(self)
  self.picture = self:add(Icon:new { anchor = "center" })
  self.count = self:add(Label:new { anchor = "center", bold = true, style = theme.OUTLINED })
  self.caption = Label:new { bold = true }
  self.keycap = self:add(Stack:new { self.caption, anchor = "bottom", padding = { 5, 0 }, background = "control" })
end

function Cooldown:restyle(look)
  Stack.restyle(self, look)
  local size, rim = self.size, self.size / 18
  self.picture.image, self.picture.size, self.count.size = self.icon, size * 0.58, size * 0.34
  self.caption.text, self.caption.size = self.key, size * 0.23
  self.keycap.visible, self.keycap.y, self.keycap.radius = self.key ~= nil, size * 0.12, look.radius * 0.4
  self.disc = { gradient = theme.sheen(look, "panel", 0.1), border = { width = rim, color = look.border } }
  self.ring = { width = rim, color = theme.color(look, self.color) }
  self.burst = { color = self.ring.color, opacity = 0 }
end

function Cooldown:tick(dt)
  local seconds = self.value
  self.flash = seconds > 0 and FLASH_SECONDS or math.max(self.flash - dt, 0)
  self.count.visible, self.picture.opacity = seconds > 0, seconds > 0 and 0.45 or 1
  self.count.text = seconds > 0.9 and math.ceil(seconds) or math.ceil(seconds * 10) / 10
end

function Cooldown:contentSize()
  Stack.contentSize(self, math.huge)
  return self.size, self.size
end

---@param win bonsai.Window
function Cooldown:paint(win)
  local x, y, radius = self.left + self.w / 2, self.top + self.h / 2, math.min(self.w, self.h) / 2
  local hand = NOON + TURN * (1 - theme.fraction(self.value, self.max))
  win:drawCircle(x, y, radius, self.disc)
  self.picture:render(win)
  if self.count.visible then
    win:drawArc(x, y, radius, hand, NOON + TURN, "#000000a0")
    self.count:render(win)
  elseif self.flash > 0 then
    self.burst.opacity = 0.7 * self.flash / FLASH_SECONDS
    win:drawCircle(x, y, radius * (1.3 - 0.3 * self.flash / FLASH_SECONDS), self.burst)
  end
  win:drawArc(x, y, radius, NOON, hand, self.ring)
  if self.keycap.visible then self.keycap:render(win) end
end

return Cooldown
