local check = require "bonsai.hud.check"
local theme = require "bonsai.hud.theme"
local Row = require("bonsai.hud.flow").Row

---@class bonsai.hud.ControlProps
---@field autofocus? boolean takes the focus when it appears, and whenever nothing else has it
---@field disabled? bonsai.hud.Boolean

---@class bonsai.hud.ButtonProps: bonsai.hud.FlowProps, bonsai.hud.ControlProps
---@field onClick? fun()

---@class bonsai.hud.Button: bonsai.hud.Flow, bonsai.hud.ButtonProps
local Button = Row:extend("hud.button", {
  onClick = check.callback, disabled = check.boolean, autofocus = check.boolean,
})
Button.justify, Button.padding, Button.pressed = "center", { 20, 8 }, 0

local PRESS_SECONDS = 0.12

function Button:restyle(look)
  self:pad(0)
  local color, radius = self.background or "control", self.radius or look.radius * 0.7
  local function face(light)
    return {
      gradient = theme.sheen(look, theme.shade(look, color, light), 0.07), radius = radius,
      border = theme.border(look, self.background),
    }
  end
  self.face, self.hovered, self.sunk = face(0), face(0.13), face(-0.25)
  self.halo = { border = { width = 2, color = look.accent }, radius = radius }
end

function Button:click()
  self.pressed = PRESS_SECONDS
  if self.onClick then self.onClick() end
end

function Button:tick(dt)
  self.pressed = math.max(self.pressed - dt, 0)
end

function Button:pointer(event)
  local mouse = self.ui.mouse
  if event.type == "mouseup" and mouse.held == self and mouse:innermost "pointer" == self then self:click() end
end

function Button:input(_, action)
  if action ~= "accept" then return false end
  self:click()
  return true
end

---@param win bonsai.Window
function Button:paintBack(win)
  local mouse = self.ui.mouse
  local isOver = not self.disabled and mouse:innermost "pointer" == self
  local isDown = self.pressed > 0 or isOver and mouse.held == self
  win:drawRect(self.left, self.top, self.w, self.h, isDown and self.sunk or isOver and self.hovered or self.face)
  if self:hasFocus() then win:drawRect(self.left, self.top, self.w, self.h, self.halo) end
end

return Button
