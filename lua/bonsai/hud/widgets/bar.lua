-- A bar. What it has just lost stays lit for a moment, and then drains.
local bonsai = require "bonsai"
local check = require "bonsai.hud.check"
local define = require "bonsai.hud.define"
local sizes = require "bonsai.hud.widgets.sizes"
local skin = require "bonsai.hud.skin"
local skinned = require "bonsai.hud.widgets.skinned"
local texts = require "bonsai.hud.widgets.texts"

---@class bonsai.hud.BarProps: bonsai.hud.Props, bonsai.hud.SkinnedProps
---@field [1]? bonsai.hud.Number
---@field value? bonsai.hud.Number
---@field max? bonsai.hud.Number
---@field color? bonsai.hud.Paint
---@field trail? bonsai.hud.Paint the colour of what was just lost
---@field text? bonsai.hud.Content
---@field segments? integer
---@field radius? number
---@field fills? "right"|"left"|"up"|"down" the way that it grows; "right" and "left" swap in a mirrored HUD
---@field image? bonsai.Image shown as far as the bar is full, over a dark copy
---@field source? number[] the part of the image: x, y, width, height

---@class bonsai.hud.Bar: bonsai.hud.Widget, bonsai.hud.BarProps

local property, snap = define.property, sizes.snap

local HOLD_SECONDS, DRAIN_PER_SECOND = 0.4, 0.8
local MIRRORED = { right = "left", left = "right", up = "up", down = "down" }
local EMPTY_TINT, TRAIL_ALPHA = "#2c2c38", 0.45
-- In rims: a thinner bar has no rim, and a segment is no shorter.
local THINNEST, SHORTEST_SEGMENT = 5, 1.5

local function isUpright(self)
  return self.fills == "up" or self.fills == "down"
end

local function chooseParts(self, look)
  local own, parts, image = self.private, look.skin, self.image
  if image then
    local source = self.source
    local function picture(color, alpha) return { image = image, source = source, color = color, alpha = alpha } end
    local plain = skin.newPart(look, { textStyle = parts.bar.textStyle, font = parts.bar.font, padding = 0 })
    own.plainFill, own.trail = plain:with(picture()), plain:with(picture(self.trail, TRAIL_ALPHA))
    own.part = plain:with(picture(EMPTY_TINT)):with(self.skin)
    return
  end
  local track = skinned.usePart(self, parts.bar, { radius = self.radius })
  local radius = math.max((track.radius or 0) - skin.sides(track.padding), 0)
  own.plainFill = parts.barFill:with { radius = not parts.barFill.radius and radius or nil }
  own.trail = parts.barTrail:with { color = self.trail, radius = not parts.barTrail.radius and radius or nil }
end

-- The box that the fill has when the bar is full.
local function inside(self, width, height)
  local left, top, right, bottom = skin.sides(self.private.part.padding)
  if math.min(width, height) < THINNEST * top and not self.private.part.image then return 0, 0, width, height end
  return left, top, width - left - right, height - top - bottom
end

-- The core draws a plain fill itself, so that a change of value runs no Lua.
local function setGauge(self)
  local own = self.private
  local fill, trail = skinned.face(self, own.fill), skinned.face(self, own.trail)
  local left, top, right, bottom = skin.sides(own.part.padding)
  local isEven = left == top and top == right and right == bottom
  local inset = inside(self, self:dimensions())
  own.drawsFill = fill.isPixel or fill.picture or trail.picture or not fill.rect or not isEven
  self:setGauge {
    fill = not own.drawsFill and fill.rect or nil, trail = not own.drawsFill and trail.rect or nil,
    inset = inset, direction = own.towards, hold = HOLD_SECONDS, drain = DRAIN_PER_SECOND,
  }
  own.inset = inset
end

-- A nine-slice or a box is stretched to the share that is full. Any other image is cut there.
local function drawShare(self, win, part, share, x, y, width, height)
  local look, towards = self.theme, self.private.towards
  local across, down = width, height
  if isUpright(self) then down = snap(look, height * share) else across = snap(look, width * share) end
  if across <= 0 or down <= 0 then return end
  local left, top = towards == "left" and x + width - across or x, towards == "up" and y + height - down or y
  local face = skinned.face(self, part)
  if not face.picture or face.picture.slice then return face:draw(win, left, top, across, down) end
  win:push()
  win:clip(left, top, across, down)
  face:draw(win, x, y, width, height)
  win:pop()
end

local function drawSegments(self, win, look, x, y, width, height)
  local gap = look.pixel and look.line or sizes.scale(look, 2)
  local length = isUpright(self) and height or width
  local count = math.min(self.segments, math.floor(length / (SHORTEST_SEGMENT * gap)))
  for i = 1, count - 1 do
    local at = snap(look, length * i / count - gap / 2)
    if isUpright(self) then
      win:drawRect(x, y + at, width, gap, look.well)
    else
      win:drawRect(x + at, y, gap, height, look.well)
    end
  end
end

local function captionOrigin(self)
  local own, look, width, height = self.private, self.theme, self:dimensions()
  return snap(look, (width - own.textWidth) / 2), snap(look, (height + own.capHeight) / 2)
end

local function drawCaption(self, win)
  local own, x, y = self.private, captionOrigin(self)
  own.caption.color = own.textColor or own.usualColor
  win:renderText(x, y, self.text, own.font, own.caption)
end

local function showState(self, _, textColor)
  self.private.textColor = textColor
  setGauge(self)
end

return define {
  name = "hud.bar", extends = skinned.control(), main = "value",
  properties = {
    value = property(check.number, 0, "none"), max = property(check.number, 1, "none"),
    color = property(check.color, nil, "draw"), trail = property(check.color),
    text = property(check.content, nil, "layout"), segments = property(check.count, 1, "draw"),
    radius = property(check.length),
    fills = property(check.keyOf(MIRRORED), "right"), image = property(check.image), source = property(skin.AREA),
  },

  init = function(self) self.private.showState = showState end,

  -- A colour often follows the value, so it changes the fill alone.
  changed = function(self, key, value)
    local own = self.private
    if key ~= "color" or not own.plainFill then return end
    own.fill = own.plainFill:with { color = value }
    setGauge(self)
  end,

  restyle = function(self, look)
    local own = self.private
    own.towards = self:isMirrored() and MIRRORED[self.fills] or self.fills
    own.caption, own.textWidth = nil, nil
    chooseParts(self, look)
    own.fill = own.plainFill:with { color = self.color }
    own.hasOnePart = not own.fill:hasStates() and not own.trail:hasStates()
    setGauge(self)
  end,

  measure = function(self)
    local own, look = self.private, self.theme
    if self.text and not own.caption then
      own.font, own.caption = texts.styleOf(look, own.part)
      self:localize(own.caption).anchor = "baseline"
      own.capHeight, own.usualColor = own.font:metrics(own.caption.size).capHeight, own.caption.color
    end
    own.textWidth = self.text and own.font:measure(self.text, own.caption)
    if self.image and self.source then return self.source[3], self.source[4] end
    if self.image then return self.image:size() end
    local length, thickness, room = own.part.width, own.part.height, sizes.scale(look, 10)
    local textWidth = own.textWidth and own.textWidth + 2 * sizes.scale(look, 8) or 0
    local least = math.max(isUpright(self) and 0 or textWidth, sizes.scale(look, 40))
    if isUpright(self) then return math.max(thickness, textWidth), self.height == "fill" and least or length end
    if self.text then thickness = math.max(thickness, own.caption.size + room) end
    return self.width == "fill" and least or math.max(length, least), thickness, nil, least
  end,

  arrange = function(self, width, height)
    if inside(self, width, height) ~= self.private.inset then setGauge(self) end
  end,

  draw = function(self, win, width, height)
    local own = self.private
    skinned.face(self):draw(win, 0, 0, width, height)
    if not own.drawsFill then return end
    local filled, trailing = self:gauge()
    if trailing > filled then drawShare(self, win, own.trail, trailing, inside(self, width, height)) end
    drawShare(self, win, own.fill, filled, inside(self, width, height))
  end,

  drawOver = function(self, win, width, height)
    if self.segments > 1 then drawSegments(self, win, self.theme, inside(self, width, height)) end
    if self.text and self.private.textWidth then drawCaption(self, win) end
  end,

  onPointer = function(self, event, x, y)
    local own = self.private
    local isPress = event.type == "mousedown" and event.button == "left"
    if not isPress or type(self.text) ~= "userdata" or not own.textWidth then return false end
    local left, top = captionOrigin(self)
    local link = bonsai.newText(self.text, own.font, own.caption):link(x - left, y - top)
    return link ~= nil and self:openLink(link)
  end,

  shownText = function(self) return self.text, self.private.font end,

  overflow = function(self)
    if (self.private.textWidth or 0) > self:dimensions() + 0.5 then return "its text is outside its box" end
  end,
}
