-- A box in the layout that the script draws in, in every frame.
local check = require "bonsai.hud.check"
local define = require "bonsai.hud.define"

---@class bonsai.hud.CustomProps: bonsai.hud.Props
---@field draw? fun(win: bonsai.Window, width: number, height: number, theme: bonsai.hud.Look) from the box's top left

---@class bonsai.hud.Custom: bonsai.hud.Widget, bonsai.hud.CustomProps

return define {
  name = "hud.custom", live = true, unbounded = true,
  properties = { draw = define.property(check.callback) },

  draw = function(self, win, width, height)
    if self.draw then self.draw(win, width, height, self.theme) end
  end,
}
