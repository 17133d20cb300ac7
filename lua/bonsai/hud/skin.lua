-- A skin has a table for each part of each widget. This file checks those tables, lays one over another, and turns
-- them into a face for each state.
local bonsai = require "bonsai"
local check = require "bonsai.hud.check"
local palette = require "bonsai.hud.palette"
local Face = require "bonsai.hud.face"

---@class bonsai.hud.StateSkin
---@field color? bonsai.hud.Color the fill, or an image's tint
---@field gradient? { from: bonsai.hud.Color, to: bonsai.hud.Color, horizontal: boolean? }|false in place of `color`
---@field sheen? number how much lighter the top is, and darker the bottom
---@field shade? number towards white, or below 0 towards black
---@field alpha? number multiplies the fill's
---@field border? bonsai.hud.Color|false
---@field borderWidth? number
---@field radius? number
---@field image? bonsai.Image|false
---@field source? number[] the part of the image: x, y, width, height
---@field slice? number|number[] the image's nine-slice borders
---@field scale? number units to a pixel of those borders
---@field text? bonsai.hud.Color
---@field opacity? number of the whole widget

---@class bonsai.hud.PartSkin: bonsai.hud.StateSkin
---@field padding? number|number[]
---@field width? number
---@field height? number
---@field gap? number
---@field font? bonsai.Font
---@field textStyle? bonsai.Style
---@field seconds? number that a change of state takes
---@field selected? bonsai.hud.StateSkin
---@field focused? bonsai.hud.StateSkin
---@field hover? bonsai.hud.StateSkin
---@field pressed? bonsai.hud.StateSkin
---@field disabled? bonsai.hud.StateSkin

---A part of a theme's skin, as a script reads it and a widget draws it.
---@class bonsai.hud.Part: bonsai.hud.PartSkin
local Part = {}

local skin = {}

---A widget's state is a sum of these. Where several hold, the larger is laid over the smaller.
skin.SELECTED, skin.FOCUSED, skin.HOVER, skin.PRESSED, skin.DISABLED = 1, 2, 4, 8, 16
local STATES = { "selected", "focused", "hover", "pressed", "disabled" }
local STATE_NUMBERS = { normal = 0, selected = 1, focused = 2, hover = 4, pressed = 8, disabled = 16 }

local function orFalse(kind)
  return check.kind(kind.wanted .. ", or false", function(value) return value == false or kind.accepts(value) end)
end

skin.AREA = check.kind("{ x, y, width, height }", function(value)
  return type(value) == "table" and #value == 4 and check.sides.accepts(value)
end)
skin.TEXT_STYLE = check.kind('a table of named keys, such as { color = "#f00", size = 20 }', function(value)
  return type(value) == "table" and value[1] == nil
end)
local GRADIENT = check.kind("{ from = a colour, to = a colour }", function(value)
  return type(value) == "table" and check.color.accepts(value.from) and check.color.accepts(value.to)
end)
local STATE_KINDS = {
  color = check.color, gradient = orFalse(GRADIENT), sheen = check.number, shade = check.number, alpha = check.length,
  border = orFalse(check.color), borderWidth = check.length, radius = check.length, image = orFalse(check.image),
  source = skin.AREA, slice = check.sides, scale = check.positive, text = check.color, opacity = check.length,
}
local PART_KINDS = {
  padding = check.sides, width = check.length, height = check.length, gap = check.length, font = check.font,
  textStyle = skin.TEXT_STYLE, seconds = check.length,
}
for key, kind in pairs(STATE_KINDS) do PART_KINDS[key] = kind end
for _, state in ipairs(STATES) do PART_KINDS[state] = check.table end

---Raises an error for a wrong key or value in a part's table.
---@param owner string
---@param part table
function skin.check(owner, part)
  check.options(owner, part, PART_KINDS)
  for _, state in ipairs(STATES) do check.options(owner .. "." .. state, part[state], STATE_KINDS) end
end

---@param sides number|number[]
---@return number left, number top, number right, number bottom
function skin.sides(sides)
  if type(sides) == "number" then return sides, sides, sides, sides end
  return sides[1], sides[2], sides[3] or sides[1], sides[4] or sides[2]
end

local function overlay(into, over)
  if over.color then into.gradient = nil end
  for key, value in pairs(over) do into[key] = value end
  return into
end

-- An image replaces the box that was there, whose colour would otherwise tint it.
local BOX_KEYS = { "color", "gradient", "sheen", "alpha", "border" }

local function merged(under, over, dropsBox)
  local result = overlay({}, under or {})
  for _, key in ipairs(dropsBox and BOX_KEYS or {}) do result[key] = nil end
  return overlay(result, over or {})
end

---A new table of a part, with another laid over it state by state.
---@param under table?
---@param over table
---@return table
function skin.merge(under, over)
  under = under or {}
  local dropsBox = over.image and not under.image
  local result = merged(under, over, dropsBox)
  for _, state in ipairs(STATES) do
    local own = over[state]
    result[state] = (under[state] or own) and merged(under[state], own, dropsBox or own and own.image)
    -- A colour or a picture that is given for a state is shown as it is.
    if own and (own.color or own.image or own.source) and not own.shade then result[state].shade = nil end
  end
  if under.textStyle and over.textStyle then result.textStyle = merged(under.textStyle, over.textStyle) end
  return result
end

local function shadeChannel(channel, amount)
  return math.max(math.min(channel + amount * (amount > 0 and 1 - channel or channel), 1), 0)
end

---A colour, or the theme's of that name, lightened towards white, or darkened when `amount` is negative.
---@param look bonsai.hud.Look
---@param color bonsai.hud.Color
---@param amount number
---@param alpha? number multiplies its own
---@return number[]
function skin.shade(look, color, amount, alpha)
  local rgba = bonsai.color(palette[color] and look[color] or color)
  for i = 1, amount ~= 0 and 3 or 0 do rgba[i] = shadeChannel(rgba[i], amount) end
  rgba[4] = math.min(rgba[4] * (alpha or 1), 1)
  return rgba
end

local CLEAR, WEAK_VALUES = { 0, 0, 0, 0 }, { __mode = "v" }

local function lightened(color, amount)
  if amount == 0 then return color end
  local result = { 0, 0, 0, color[4] }
  for i = 1, 3 do result[i] = shadeChannel(color[i], amount) end
  return result
end

local function newFace(look, keys, picture)
  local gradient, shade = keys.gradient, keys.shade or 0
  local from = skin.shade(look, gradient and gradient.from or keys.color or picture and "#fff" or CLEAR, shade,
    keys.alpha)
  local to = gradient and skin.shade(look, gradient.to, shade, keys.alpha) or from
  local sheen = not (look.pixel or picture) and keys.sheen or 0
  from, to = lightened(from, sheen), lightened(to, -sheen)
  local isHorizontal, borderWidth = gradient and gradient.horizontal or false, keys.borderWidth or look.line
  return Face.new {
    from = from, to = to, isHorizontal = isHorizontal, picture = picture, isPixel = look.pixel,
    edge = keys.border and skin.shade(look, keys.border, 0) or CLEAR,
    text = skin.shade(look, keys.text or "text", 0),
    borderWidth = look.pixel and math.ceil(borderWidth) or borderWidth, radius = keys.radius or 0,
    opacity = keys.opacity or 1,
  }
end

local function newPicture(keys)
  local slice = keys.slice and { skin.sides(keys.slice) }
  return keys.image and { image = keys.image, source = keys.source, slice = slice, scale = keys.scale or 1 } or nil
end

---@param look bonsai.hud.Look
---@param keys table
---@return bonsai.hud.Part
function skin.newPart(look, keys)
  local hasStates = (keys.selected or keys.focused or keys.hover or keys.pressed or keys.disabled) ~= nil
  return setmetatable(keys, {
    __index = Part, look = look, faces = {}, picture = newPicture(keys), hasStates = hasStates,
  })
end

---Whether it looks different in any state.
---@return boolean
function Part:hasStates()
  return getmetatable(self).hasStates
end

---How the part looks in a state.
---@param state? integer|"normal"|"selected"|"focused"|"hover"|"pressed"|"disabled"
---@return bonsai.hud.Face
function Part:face(state)
  state = STATE_NUMBERS[state] or state or 0
  local own = getmetatable(self)
  if own.faces[state] then return own.faces[state] end
  local keys, picture = overlay({}, self), own.picture
  for _, name in ipairs(STATES) do
    local over = math.floor(state / STATE_NUMBERS[name]) % 2 == 1 and self[name]
    if over then overlay(keys, over) end
    if over and (over.image ~= nil or over.source or over.slice) then picture = newPicture(keys) end
  end
  own.faces[state] = newFace(own.look, keys, picture)
  return own.faces[state]
end

---@param win bonsai.Window
---@param x number
---@param y number
---@param width number
---@param height number
---@param state? integer|"normal"|"selected"|"focused"|"hover"|"pressed"|"disabled"
function Part:draw(win, x, y, width, height, state)
  self:face(state):draw(win, x, y, width, height)
end

-- A name for changes that are all plain values, under which widgets that make the same ones share a part.
local function nameOf(changes)
  local name = ""
  for key, value in pairs(changes) do
    if type(value) == "table" or type(value) == "userdata" then return nil end
    name = name .. key .. "=" .. tostring(value) .. " "
  end
  return name
end

---The part with some keys changed.
---@param changes? bonsai.hud.PartSkin
---@return bonsai.hud.Part
function Part:with(changes)
  if not changes or next(changes) == nil then return self end
  local own, name = getmetatable(self), nameOf(changes)
  if not name then return skin.newPart(own.look, skin.merge(self, changes)) end
  own.variants = own.variants or setmetatable({}, WEAK_VALUES)
  local variant = own.variants[name] or skin.newPart(own.look, skin.merge(self, changes))
  own.variants[name] = variant
  return variant
end

return skin
