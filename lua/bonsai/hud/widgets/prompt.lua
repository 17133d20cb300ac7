-- The key or button for an action, on the device that the player last used, with a caption.
local check = require "bonsai.hud.check"
local containers = require "bonsai.hud.containers"
local define = require "bonsai.hud.define"
local icon = require "bonsai.hud.widgets.icon"
local label = require "bonsai.hud.widgets.label"
local names = require "bonsai.hud.widgets.input_names"
local plate = require "bonsai.hud.widgets.plate"
local sizes = require "bonsai.hud.widgets.sizes"
local skin = require "bonsai.hud.skin"

---@class bonsai.hud.PromptProps: bonsai.hud.FlowProps
---@field [1]? string
---@field action? string
---@field text? bonsai.hud.Content
---@field device? "keyboard"|"controller" the one to show, in place of the one last used

---@class bonsai.hud.Prompt: bonsai.hud.Widget, bonsai.hud.PromptProps

local property = define.property

local keycap = define {
  name = "a keycap", extends = plate "keycap", properties = { align = "center", shrink = 0 },

  restyle = function(self, look)
    local own = self.private
    local _, top, _, bottom = skin.sides(own.part.padding)
    self:setDefault("minWidth", sizes.snap(look, own.font:metrics(own.style.size).lineHeight + top + bottom))
  end,
}

return define {
  name = "hud.prompt", extends = containers.row, main = "action", followsDevice = true,
  properties = {
    action = property(check.string, "accept"), text = property(check.content),
    device = property(check.keyOf { keyboard = true, controller = true }),
  },

  init = function(self)
    local own = self.private
    own.keycap, own.picture, own.caption = self:addPart(keycap()), self:addPart(icon()), self:addPart(label())
  end,

  restyle = function(self, look)
    local own, ui = self.private, self:ui()
    local shown = names.of(ui, look, self.action, (self.device or ui:device()) == "controller") or "-"
    local isImage = check.image.accepts(shown)
    own.keycap.visible, own.keycap.text = not isImage, not isImage and shown or nil
    own.picture.visible, own.picture.image = isImage, isImage and shown or nil
    own.caption.visible, own.caption.text = self.text ~= nil, self.text
  end,
}
