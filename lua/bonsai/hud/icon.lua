-- An image, or an emoji, that fits its box.
local bonsai = require "bonsai"
local check = require "bonsai.hud.check"
local theme = require "bonsai.hud.theme"
local Widget = require "bonsai.hud.widget"

---@alias bonsai.hud.Picture bonsai.Image|string|fun(): (bonsai.Image|string)?

---@class bonsai.hud.IconProps: bonsai.hud.Props
---@field [1]? bonsai.hud.Picture
---@field image? bonsai.hud.Picture
---@field size? bonsai.hud.Number
---@field color? bonsai.hud.Paint
---@field source? number[] the part of the image: x, y, width, height

local AREA = check.kind("{ x, y, width, height }", function(value)
  return type(value) == "table" and #value == 4 and check.sides.accepts(value)
end)

---@class bonsai.hud.Icon: bonsai.hud.Widget, bonsai.hud.IconProps
local Icon = Widget:extend("hud.icon", {
  image = check.picture, size = check.positive, color = check.color, source = AREA,
})
Icon.main, Icon.size, Icon.image = "image", 28, ""

-- An emoji is about a quarter wider than its em.
local EM = 0.8

function Icon:restyle(look)
  local color = self.color and theme.color(look, self.color)
  self.glyph = type(self.image) == "string" and bonsai.newText(self.image, look.font,
    { size = self.size * EM, color = color or look.text })
  self.ink = self.glyph and select(2, self.glyph:bounds())
  self.options = { color = color, source = self.source, anchor = "center" }
end

function Icon:contentSize()
  return self.size, self.size
end

function Icon:arrange()
  self.atX, self.atY = self.left + self.w / 2, self.top + self.h / 2
  if self.glyph then
    self.atX, self.atY = self.atX - self.ink.x - self.ink.width / 2, self.atY - self.ink.y - self.ink.height / 2
    return
  end
  local width, height = self.image:size()
  if self.source then width, height = self.source[3], self.source[4] end
  self.options.scale = math.min(self.w / width, self.h / height)
end

---@param win bonsai.Window
function Icon:paint(win)
  if self.glyph then return win:renderText(self.atX, self.atY, self.glyph) end
  win:drawImage(self.image --[[@as bonsai.Image]], self.atX, self.atY, self.options)
end

return Icon
