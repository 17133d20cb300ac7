-- A value between two ends, set by dragging a thumb or in steps.
local check = require "bonsai.hud.check"
local define = require "bonsai.hud.define"
local sizes = require "bonsai.hud.widgets.sizes"
local skinned = require "bonsai.hud.widgets.skinned"

---@class bonsai.hud.SliderProps: bonsai.hud.Props, bonsai.hud.SkinnedProps
---@field [1]? bonsai.hud.Number
---@field value? bonsai.hud.Number
---@field min? bonsai.hud.Number
---@field max? bonsai.hud.Number
---@field step? bonsai.hud.Number without it a drag gives any value, and a key moves a twentieth of the way
---@field vertical? boolean
---@field color? bonsai.hud.Paint
---@field onChange? fun(value: number)

---@class bonsai.hud.Slider: bonsai.hud.Widget, bonsai.hud.SliderProps

local property, snap = define.property, sizes.snap

local KEY_STEPS = 20

local function share(self)
  return self.max == self.min and 0 or sizes.fraction((self.value - self.min) / (self.max - self.min), 1)
end

-- Sums of tenths would otherwise give the script 0.30000000000000004, and whole steps would give it 3.0.
local function tidy(value, step)
  local digits = math.max(math.min(6 - math.floor(math.log(step, 10)), 99), 0)
  value = assert(tonumber(("%." .. digits .. "f"):format(value)))
  return value % 1 == 0 and math.floor(value) or value
end

local function change(self, value)
  if value == self.value then return end
  self:set("value", value)
  if self.onChange then self.onChange(value) end
end

-- The value at a distance from `min`, which is the nearest step unless the far end is nearer.
local function valueAt(self, distance, step)
  local span = math.abs(self.max - self.min)
  local stepped = step and math.floor(distance / step + 0.5) * step or distance
  if stepped >= span or math.abs(span - distance) < math.abs(stepped - distance) then return self.max end
  if stepped <= 0 then return self.min end
  local value = self.min + (self.max > self.min and stepped or -stepped)
  return step and tidy(value, step) or value
end

local function move(self, steps)
  local span = math.abs(self.max - self.min)
  if span == 0 then return end
  local step, distance = self.step or span / KEY_STEPS, share(self) * span
  if not self.step then return change(self, tidy(valueAt(self, distance + steps * step), step)) end
  local from = steps > 0 and math.floor(distance / step + 1e-6) or math.ceil(distance / step - 1e-6)
  change(self, valueAt(self, (from + steps) * step, step))
end

-- Whether the value grows against the direction of the axis.
local function isReversed(self)
  return self.vertical or self:isMirrored()
end

local function alongAndAcross(self, x, y)
  if self.vertical then return y, x end
  return x, y
end

local function thumbCentre(self, length)
  local thumb, along = self.private.thumb.width, share(self)
  return thumb / 2 + (isReversed(self) and 1 - along or along) * math.max(length - thumb, 0)
end

local function drawAlong(self, win, face, from, length, breadth, thickness)
  local look = self.theme
  local across = snap(look, (breadth - thickness) / 2)
  if self.vertical then return face:draw(win, across, snap(look, from), thickness, length) end
  face:draw(win, snap(look, from), across, length, thickness)
end

return define {
  name = "hud.slider", extends = skinned.control(), main = "value", focusable = true,
  properties = {
    value = property(check.number, 0, "draw"), min = property(check.number, 0, "draw"),
    max = property(check.number, 1, "draw"), step = property(check.positive, nil, "none"),
    vertical = property(check.boolean, false), color = property(check.color), onChange = property(check.callback),
    solid = true,
  },

  restyle = function(self, look)
    local own, thumb = self.private, look.skin.sliderThumb
    skinned.usePart(self, look.skin.slider)
    own.fill, own.thumb = look.skin.sliderFill:with { color = self.color }, thumb
    own.ring = look.skin.focus:with { radius = thumb.radius }
  end,

  measure = function(self)
    local part, thumb = self.private.part, self.private.thumb
    local breadth, least = math.max(part.height, thumb.height), 3 * thumb.width
    if self.vertical then return breadth, self.height == "fill" and least or part.width end
    return self.width == "fill" and least or part.width, breadth, nil, least
  end,

  draw = function(self, win, width, height)
    local own, length, breadth = self.private, alongAndAcross(self, width, height)
    local centre, thumb = snap(self.theme, thumbCentre(self, length)), own.thumb
    drawAlong(self, win, skinned.face(self), 0, length, breadth, own.part.height)
    drawAlong(self, win, skinned.face(self, own.fill), isReversed(self) and centre or 0,
      isReversed(self) and length - centre or centre, breadth, own.fill.height or own.part.height)
    local start = thumbCentre(self, length) - thumb.width / 2
    drawAlong(self, win, skinned.face(self, thumb), start, thumb.width, breadth, thumb.height)
  end,

  drawOver = function(self, win, width, height)
    if not self:showsFocus() then return end
    local own, length, breadth = self.private, alongAndAcross(self, width, height)
    local thumb, off = own.thumb, 2 * (own.ring.borderWidth or 0)
    drawAlong(self, win, own.ring:face(), thumbCentre(self, length) - thumb.width / 2 - off, thumb.width + 2 * off,
      breadth, thumb.height + 2 * off)
  end,

  onPointer = function(self, event, x, y)
    local own, length = self.private, alongAndAcross(self, self:dimensions())
    local at, thumb = alongAndAcross(self, x, y), own.thumb.width
    if event.type == "mousedown" and event.button == "left" then
      -- A thumb that is taken off its centre does not jump.
      local off = at - thumbCentre(self, length)
      own.grip = math.abs(off) <= thumb / 2 and off or 0
      if own.grip ~= 0 then return true end
    elseif event.type == "mouseup" and event.button == "left" and own.grip then
      own.grip = nil
      return true
    elseif event.type ~= "mousemove" or not own.grip or not self:isPressed() then
      return false
    end
    local along = sizes.fraction(at - own.grip - thumb / 2, length - thumb)
    change(self, valueAt(self, (isReversed(self) and 1 - along or along) * math.abs(self.max - self.min), self.step))
    return true
  end,

  onInput = function(self, event)
    local key = event.type == "keydown" and self:showsFocus() and event.key
    if key ~= "home" and key ~= "end" then return false end
    change(self, key == "home" and self.min or self.max)
    return true
  end,

  onAction = function(self, action)
    local more, less = "right", "left"
    if self.vertical then more, less = "up", "down" elseif self:isMirrored() then more, less = less, more end
    if action ~= more and action ~= less then return false end
    move(self, action == more and 1 or -1)
    return true
  end,
}
