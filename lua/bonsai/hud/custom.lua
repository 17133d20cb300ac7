-- A box in the layout that the script draws in.
local check = require "bonsai.hud.check"
local Widget = require "bonsai.hud.widget"

---@class bonsai.hud.CustomProps: bonsai.hud.Props
---@field draw? fun(win: bonsai.Window, width: number, height: number) with the origin at the box's top left

---@class bonsai.hud.Custom: bonsai.hud.Widget, bonsai.hud.CustomProps
local Custom = Widget:extend("hud.custom", { draw = check.callback })

---@param win bonsai.Window
function Custom:paint(win)
  if not self.draw then return end
  win:push()
  win:translate(self.left, self.top)
  self.draw(win, self.w, self.h)
  win:pop()
end

return Custom
