-- An image, or an emoji, that fits its box.
local bonsai = require "bonsai"
local check = require "bonsai.hud.check"
local define = require "bonsai.hud.define"
local sizes = require "bonsai.hud.widgets.sizes"
local skin = require "bonsai.hud.skin"
local theme = require "bonsai.hud.theme"

---@alias bonsai.hud.Picture bonsai.Image|string|fun(): (bonsai.Image|string)?

---@class bonsai.hud.IconProps: bonsai.hud.Props
---@field [1]? bonsai.hud.Picture
---@field image? bonsai.hud.Picture
---@field size? bonsai.hud.Number
---@field color? bonsai.hud.Paint
---@field source? number[] the part of the image: x, y, width, height

---@class bonsai.hud.Icon: bonsai.hud.Widget, bonsai.hud.IconProps

local property = define.property

-- An emoji is about a quarter wider than its em.
local EM = 0.8

local function imageSize(self)
  if self.source then return self.source[3], self.source[4] end
  return self.image:size()
end

-- Pixel art is only ever enlarged a whole number of times.
local function wholeScale(look, scale)
  return look.pixel and math.max(math.floor(scale + 1e-6), 1) or scale
end

-- By font: the ink bounds of the glyphs that icons have shown. Finding those of an emoji is slow.
local inks, MOST_INKS = setmetatable({}, { __mode = "k" }), 1024

local function inkOf(glyph, font, key)
  local known = inks[font]
  if not known or known.count == MOST_INKS then known = { count = 0, byKey = {} } end
  if not known.byKey[key] then known.count, known.byKey[key] = known.count + 1, select(2, glyph:bounds()) end
  inks[font] = known
  return known.byKey[key]
end

local function drawGlyph(self, win, look, width, height)
  local glyph, ink = self.private.glyph, self.private.ink
  win:renderText(sizes.snap(look, (width - ink.width) / 2 - ink.x),
    sizes.snap(look, (height - ink.height) / 2 - ink.y), glyph)
end

return define {
  name = "hud.icon", main = "image",
  properties = {
    image = property(check.picture, ""), size = property(check.positive), color = property(check.color),
    source = property(skin.AREA),
  },

  restyle = function(self, look)
    local own, image, color = self.private, self.image, self.color and theme.color(look, self.color)
    local usual = own.usualSize or look.skin.icon.width
    if look.pixel and type(image) ~= "string" then
      local longest = math.max(imageSize(self))
      usual = longest * wholeScale(look, usual / longest)
    end
    self:setDefault("size", usual)
    own.options, own.glyph = { color = color, source = self.source }, nil
    if type(image) ~= "string" or image == "" then return end
    local size = look.pixel and look.size * wholeScale(look, self.size / look.size) or self.size * EM
    own.glyph = bonsai.newText(image, look.font,
      self:localize { size = size, color = color or look.text, pseudo = "none" })
    own.ink = inkOf(own.glyph, look.font, ("%g %s "):format(size, self:language() or "") .. image)
  end,

  measure = function(self) return self.size, self.size end,

  draw = function(self, win, width, height)
    local look, options = self.theme, self.private.options
    if self.private.glyph then return drawGlyph(self, win, look, width, height) end
    if type(self.image) == "string" then return end
    local across, down = imageSize(self)
    local scale = math.min(width / across, height / down)
    options.scale = scale >= 1 and wholeScale(look, scale) or scale
    win:drawImage(self.image, sizes.snap(look, (width - across * options.scale) / 2),
      sizes.snap(look, (height - down * options.scale) / 2), options)
  end,

  shownText = function(self)
    if self.private.glyph then return self.image, self.theme.font end
  end,
}
