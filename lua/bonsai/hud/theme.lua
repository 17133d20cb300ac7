-- A theme: fonts, colours by name, lengths and a skin. A look is a theme with every key filled in.
local bonsai = require "bonsai"
local check = require "bonsai.hud.check"
local defaultSkin = require "bonsai.hud.default_skin"
local palette = require "bonsai.hud.palette"
local skin = require "bonsai.hud.skin"

---A colour, or the name of one in the theme.
---@alias bonsai.hud.Color bonsai.Color|"text"|"muted"|"accent"|"good"|"warning"|"danger"|"info"|string

---@class bonsai.hud.Theme
---@field font? bonsai.Font
---@field size? number of text; the font's own when the theme gives a font
---@field smallSize? number of captions, logs and tooltips
---@field largeSize? number of a dialogue's text
---@field textStyle? bonsai.Style what all text starts from
---@field text? bonsai.Color
---@field muted? bonsai.Color
---@field accent? bonsai.Color
---@field good? bonsai.Color
---@field warning? bonsai.Color
---@field danger? bonsai.Color
---@field info? bonsai.Color
---@field panel? bonsai.Color
---@field control? bonsai.Color buttons
---@field well? bonsai.Color behind bars and text fields
---@field border? bonsai.Color
---@field backdrop? bonsai.Color behind a modal layer
---@field radius? number
---@field padding? number inside a panel; the room inside every other widget follows it
---@field gap? number
---@field margin? number from the window's edges
---@field line? number the width of a border
---@field unit? number scales the sizes that widgets have by default; `size` / 18
---@field pixel? boolean draws on whole units only; true for a pixel font
---@field seconds? number that a change of state takes
---@field skin? table<string, bonsai.hud.PartSkin>
---@field keyIcons? table<string, bonsai.Image|bonsai.Content> what a prompt shows for a key
---@field buttonIcons? table<string, bonsai.Image|bonsai.Content> what it shows for a controller's button

---@class bonsai.hud.Look: bonsai.hud.Theme
---@field font bonsai.Font
---@field size number
---@field smallSize number
---@field largeSize number
---@field radius number
---@field padding number
---@field gap number
---@field margin number
---@field line number
---@field unit number
---@field pixel boolean
---@field seconds number
---@field skin table<string, bonsai.hud.Part>

local USUAL_SIZE, USUAL_RADIUS, SHADOW = 18, 10, "#000000b0"
local DEFAULTS = { padding = 14, gap = 8, margin = 24, seconds = 0.12 }
local STATELESS_PARTS = { focus = true, icon = true, floater = true, marker = true }
local COLORED_KEYS = { "color", "highlight", "gradient", "outline", "shadow", "glow" }

local KINDS = {
  font = check.font, textStyle = skin.TEXT_STYLE, pixel = check.boolean, skin = check.table, keyIcons = check.table,
  buttonIcons = check.table, size = check.positive, smallSize = check.positive, largeSize = check.positive,
  unit = check.positive, radius = check.length, padding = check.length, gap = check.length, margin = check.length,
  line = check.length, seconds = check.length,
}
for name in pairs(palette) do KINDS[name] = check.literalColor end

local theme = { shade = skin.shade }

---Copies the fields of each table onto the first.
---@param into table
---@return table
function theme.merge(into, ...)
  for i = 1, select("#", ...) do
    local from = select(i, ...)
    if from then
      for key, value in pairs(from) do into[key] = value end
    end
  end
  return into
end
local merge = theme.merge

-- A look, and its skin, remember what was given for them, so that either can be given again.
local function asGiven(value)
  local meta = type(value) == "table" and getmetatable(value)
  return type(meta) == "table" and meta.given or value
end

-- The system's font is loaded when it is first read, so that a HUD with no text in it needs none.
local function loadDefaultFont(look, key)
  if key ~= "font" then return nil end
  look.font = bonsai.systemFont("sans", { features = { tnum = true } })
  return look.font
end

local function fillLengths(look, given)
  local unit = look.unit or look.size / USUAL_SIZE
  look.unit, look.radius = unit, look.radius or look.pixel and 0 or USUAL_RADIUS
  look.line = look.line or math.max(math.floor(unit), 1)
  -- A font of the script's own may be sharp at its own size alone.
  look.smallSize = look.smallSize or given.font and look.size or look.size * 8 / 9
  look.largeSize = look.largeSize or given.font and look.size or look.size * 10 / 9
end

-- The default shadow stays, unless the style is empty or sets its text off from the background in its own way.
local function withShadow(look, style)
  if style and (next(style) == nil or style.shadow ~= nil or style.outline or style.glow) then return style end
  return merge({ shadow = { y = look.pixel and look.line or 1, blur = look.pixel and 0 or 2, color = SHADOW } }, style)
end

local function newSkin(look, given)
  local parts = defaultSkin(look, skin.shade)
  for name, changes in pairs(given) do
    check.key("the theme's skin", name, parts)
    parts[name] = skin.merge(parts[name], changes)
  end
  for name, keys in pairs(parts) do
    local part = skin.newPart(look, keys)
    if STATELESS_PARTS[name] and part:hasStates() then
      check.fail("skin.%s has one look, and takes no table for a state", name)
    end
    parts[name] = part
  end
  return setmetatable(parts, { given = given })
end

---@param changes? bonsai.hud.Theme
---@param base? bonsai.hud.Look what they change; the default theme without it
---@return bonsai.hud.Look
function theme.new(changes, base)
  changes = check.options("the theme", asGiven(changes), KINDS)
  local given = merge({}, asGiven(base))
  if changes.font then given.size, given.smallSize, given.largeSize = nil, nil, nil end
  local parts = merge({}, given.skin)
  for name, part in pairs(asGiven(changes.skin) or {}) do
    skin.check("skin." .. tostring(name), check.value("the theme's skin", tostring(name), check.table, part))
    parts[name] = skin.merge(parts[name], part)
  end
  merge(given, changes).skin = parts

  local look = merge({ size = given.font and given.font:size() or USUAL_SIZE }, DEFAULTS, palette, given)
  if look.pixel == nil then look.pixel = given.font and given.font:info().isPixel or false end
  fillLengths(look, given)
  look.textStyle = withShadow(look, look.textStyle)
  look.skin = newSkin(look, parts)
  return setmetatable(look, { __index = loadDefaultFont, given = given })
end

---@param look bonsai.hud.Look
---@param color bonsai.hud.Color?
---@return any
function theme.color(look, color)
  return palette[color] and look[color] or color
end

local function hasColorName(value)
  if type(value) ~= "table" then return palette[value] end
  for _, inner in pairs(value) do
    if hasColorName(inner) then return true end
  end
end

local function withColors(look, value)
  if type(value) ~= "table" then return theme.color(look, value) end
  local copy = {}
  for key, inner in pairs(value) do copy[key] = withColors(look, inner) end
  return copy
end

---Puts the theme's colours in the place of their names in a text style, and returns it.
---@param look bonsai.hud.Look
---@param style table
---@return table
function theme.resolveColors(look, style)
  for _, key in ipairs(COLORED_KEYS) do
    if style[key] and hasColorName(style[key]) then style[key] = withColors(look, style[key]) end
  end
  return style
end

---A text style: the theme's, and then each of the tables given.
---@param look bonsai.hud.Look
---@return table
function theme.textStyle(look, ...)
  return theme.resolveColors(look, merge({ size = look.size, color = look.text }, look.textStyle, ...))
end

---The width of a scroll bar, and the functions that draw its thumb and its track.
---@param look bonsai.hud.Look
---@param state "normal"|"hover"|"pressed"
---@return number width, function drawThumb, function drawTrack
function theme.scrollBar(look, state)
  local own = getmetatable(look)
  own[state] = own[state] or {
    function(win, x, y, width, height) look.skin.scrollThumb:draw(win, x, y, width, height, state) end,
    function(win, x, y, width, height) look.skin.scrollTrack:draw(win, x, y, width, height, state) end,
  }
  return look.skin.scrollTrack.width, own[state][1], own[state][2]
end

---Draws the ring that marks the focus.
---@param look bonsai.hud.Look
---@param win bonsai.Window
---@param width number
---@param height number
function theme.drawFocus(look, win, width, height)
  look.skin.focus:draw(win, 0, 0, width, height)
end

return theme
