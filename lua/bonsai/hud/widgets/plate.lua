-- A label on a part of the skin, such as a panel's title on its ribbon.
local define = require "bonsai.hud.define"
local label = require "bonsai.hud.widgets.label"
local skinned = require "bonsai.hud.widgets.skinned"
local texts = require "bonsai.hud.widgets.texts"

---A kind of label that is drawn on the part of that name, with its padding and its text's style.
---@param partName string
---@return function
return function(partName)
  return define {
    name = "a " .. partName, extends = skinned.control(label),
    init = function(self) self.private.showState = texts.styleLabel end,
    restyle = function(self, look) self:setDefault("padding", skinned.useOwnPart(self, look, partName).padding) end,
    draw = skinned.draw,
  }
end
