-- A column on the theme's background, or on a nine-slice image.
local check = require "bonsai.hud.check"
local containers = require "bonsai.hud.containers"
local define = require "bonsai.hud.define"
local plate = require "bonsai.hud.widgets.plate"
local skinned = require "bonsai.hud.widgets.skinned"

---@class bonsai.hud.PanelProps: bonsai.hud.FlowProps, bonsai.hud.SkinnedProps
---@field title? bonsai.hud.Content
---@field border? bonsai.hud.Paint
---@field image? bonsai.Image
---@field slice? number|number[] the image's borders; a third of its shorter side by default

---@class bonsai.hud.Panel: bonsai.hud.Flow, bonsai.hud.PanelProps

local property = define.property

local title = plate "title"

return define {
  name = "hud.panel", extends = skinned.control(containers.column),
  properties = {
    title = property(check.content), border = property(check.color), image = property(check.image),
    slice = property(check.sides), solid = true,
  },

  -- A kind that extends this one may name another part.
  init = function(self)
    self.private.partName, self.private.hasOnePart, self.private.sharesFocus = "panel", true, true
    self.private.heading = self:addPart(title { visible = false })
  end,

  restyle = function(self, look)
    local own, image, changes = self.private, self.image, skinned.box(self, look, self.border)
    if image then changes.image, changes.slice = image, self.slice or math.floor(math.min(image:size()) / 3) end
    local part = skinned.usePart(self, look.skin[own.partName], changes)
    self:setDefault("padding", part.padding)
    self:setDefault("solid", true)
    own.heading.visible, own.heading.text = self.title ~= nil, self.title
  end,

  draw = skinned.draw,
}
