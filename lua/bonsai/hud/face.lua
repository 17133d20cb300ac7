-- A face is how one part of a widget looks in one state: a box of colours, or an image.
local shapes = require "bonsai.hud.shapes"

---@class bonsai.hud.Face
---@field from number[] the fill at the top or the start, and an image's tint
---@field to number[]
---@field edge number[] the border's colour
---@field text number[] the colour of the text on it
---@field borderWidth number
---@field radius number
---@field opacity number of the whole widget
---@field isHorizontal boolean
---@field isPixel boolean
---@field picture? bonsai.hud.FacePicture
---@field fading? bonsai.hud.FacePicture the image that `picture` is taking over from
---@field progress number of that change
---@field rect? bonsai.RectStyle the box as `drawRect` takes it, unless there is nothing to draw
local Face = {}
Face.__index = Face

---@class bonsai.hud.FacePicture
---@field image bonsai.Image
---@field source? number[]
---@field slice? number[]
---@field scale number units to a pixel of a nine-slice's borders

local COLORS, NUMBERS = { "from", "to", "edge", "text" }, { "borderWidth", "radius", "opacity" }

local function isSameColor(a, b)
  return a[1] == b[1] and a[2] == b[2] and a[3] == b[3] and a[4] == b[4]
end
Face.isSameColor = isSameColor

local function describeBox(face)
  local isFilled = not face.picture and (face.from[4] > 0 or face.to[4] > 0)
  local hasBorder = face.edge[4] > 0 and face.borderWidth > 0
  if not isFilled and not hasBorder then return nil end
  local isFlat = face.isPixel or isSameColor(face.from, face.to)
  return {
    color = isFilled and isFlat and face.from or nil, radius = face.radius,
    gradient = isFilled and not isFlat and { from = face.from, to = face.to, horizontal = face.isHorizontal } or nil,
    border = hasBorder and { width = face.borderWidth, color = face.edge } or nil,
  }
end

---@param fields table
---@return bonsai.hud.Face
function Face.new(fields)
  fields.rect, fields.progress = describeBox(fields), fields.progress or 1
  return setmetatable(fields, Face)
end

-- Weighted by alpha, so that fading from a transparent colour does not pass through its hue.
local function mixColors(a, b, share)
  local alpha = a[4] + (b[4] - a[4]) * share
  local weight = alpha > 0 and b[4] * share / alpha or share
  return { a[1] + (b[1] - a[1]) * weight, a[2] + (b[2] - a[2]) * weight, a[3] + (b[3] - a[3]) * weight, alpha }
end

---The face that is a share of the way from this one to another.
---@param goal bonsai.hud.Face
---@param share number
---@return bonsai.hud.Face
function Face:mix(goal, share)
  local mixed = { isHorizontal = goal.isHorizontal, isPixel = goal.isPixel, picture = goal.picture }
  for _, key in ipairs(COLORS) do mixed[key] = mixColors(self[key], goal[key], share) end
  for _, key in ipairs(NUMBERS) do mixed[key] = self[key] + (goal[key] - self[key]) * share end
  if self.picture ~= goal.picture then mixed.fading, mixed.progress = self.picture, share end
  return Face.new(mixed)
end

local imageStyle = {}

local function drawPicture(win, picture, x, y, width, height, tint, opacity)
  local scale = picture.scale
  imageStyle.source, imageStyle.slice, imageStyle.scale = picture.source, picture.slice, scale
  imageStyle.width, imageStyle.height = width / scale, height / scale
  imageStyle.color, imageStyle.opacity = tint, math.min(opacity, 1)
  win:drawImage(picture.image, x, y, imageStyle)
end

---@param win bonsai.Window
function Face:draw(win, x, y, width, height)
  if self.isPixel then
    local left, top = shapes.round(x), shapes.round(y)
    x, y, width, height = left, top, shapes.round(x + width) - left, shapes.round(y + height) - top
  end
  if width <= 0 or height <= 0 then return end
  -- One of the two images is opaque at every moment, so that what is behind never shows through.
  if self.fading then drawPicture(win, self.fading, x, y, width, height, self.from, 2 - 2 * self.progress) end
  if self.picture then drawPicture(win, self.picture, x, y, width, height, self.from, 2 * self.progress) end
  if not self.rect then return end
  if self.isPixel and self.radius > 0 then return shapes.steppedBox(win, x, y, width, height, self.rect) end
  win:drawRect(x, y, width, height, self.rect)
end

return Face
