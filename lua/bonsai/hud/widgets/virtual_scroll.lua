-- What a list and a log extend: a scroll whose bar, wheel and stick move the Viewport in `private.view`.
local define = require "bonsai.hud.define"
local scroll = require "bonsai.hud.scroll"
local skinned = require "bonsai.hud.widgets.skinned"

return define {
  name = "a virtual scroll", extends = skinned.control(scroll), layout = "free", focusable = true,

  methods = {
    scrollRange = function(self, axis)
      if axis == "x" then return 0, 0 end
      return self.private.view:range()
    end,
    setScroll = function(self, axis, offset)
      if axis == "x" then return end
      self.private.view:moveTo(offset)
      self:relayout()
    end,
  },

  init = function(self) self.private.hasOnePart = true end,
}
