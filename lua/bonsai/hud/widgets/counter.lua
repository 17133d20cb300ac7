-- A number that rolls to its value, and keeps its width while its digits change.
local bonsai = require "bonsai"
local check = require "bonsai.hud.check"
local compat = require "bonsai.compat"
local define = require "bonsai.hud.define"
local ease = require "bonsai.hud.ease"
local label = require "bonsai.hud.widgets.label"
local sizes = require "bonsai.hud.widgets.sizes"
local texts = require "bonsai.hud.widgets.texts"
local theme = require "bonsai.hud.theme"

---@class bonsai.hud.CounterProps: bonsai.hud.TextProps
---@field [1]? bonsai.hud.Number
---@field value? bonsai.hud.Number
---@field seconds? number
---@field digits? integer pads with zeros
---@field separator? string between thousands; the language's own by default

---@class bonsai.hud.Counter: bonsai.hud.Widget, bonsai.hud.CounterProps

local property = define.property

local FIRST_STRONG_ISOLATE, END_ISOLATE = "\u{2068}", "\u{2069}"
-- Stands for the number while the format is applied.
local PLACE = "\1"
local CONVERSIONS = { ["%%"] = "%", ["%s"] = PLACE, ["%d"] = PLACE, ["%1$s"] = PLACE, ["%1$d"] = PLACE }
local UNSEEN = { color = "#0000", shadow = false, outline = false, glow = false }
-- These pairs are kerned in most fonts whose digits are not meant for tables.
local KERNED = "1174710,7,1.7."

-- Finds the language's digits. Unless the font gives them one width, each is drawn in a cell as wide as the widest.
local function surveyDigits(own, language)
  local style = theme.merge({}, own.style, { pseudo = "none" })
  style.minSize, style.maxLines = nil, nil
  local widths, widest, least, apart = {}, nil, math.huge, 0
  for value = 0, 9 do
    local digit = bonsai.formatNumber(value, language)
    widths[digit] = own.font:measure(digit, style)
    widest, least = widest and widths[widest] >= widths[digit] and widest or digit, math.min(least, widths[digit])
  end
  for character in KERNED:gmatch "." do apart = apart + own.font:measure(character, style) end
  local isKerned = not style.letterSpacing and math.abs(own.font:measure(KERNED, style) - apart) > 0.05
  own.widths, own.widest = widths, (widths[widest] - least > 0.01 or isKerned) and widest
  own.standIns = {}
  for digit in pairs(widths) do own.standIns[digit] = widest end
  own.digitStyle = theme.merge(style, { anchor = "baseline", align = "left" })
end

local function spell(self, number)
  local own, separator = self.private, self.separator
  own.options.digits = self.digits
  local spelt = bonsai.formatNumber(number, own.language, own.options)
  if separator and separator ~= own.separator then
    spelt = spelt:gsub(own.separator:gsub("%p", "%%%0"), (separator:gsub("%%", "%%%%")))
  end
  return spelt
end

-- Lays out the widest digit, unseen, in the place of each real one.
local function showInCells(self, spelt)
  local own = self.private
  local template = spelt:gsub(compat.charpattern, own.standIns)
  own.spelt = spelt
  self:redraw()
  if template == own.template then return end
  local spans = { own.before }
  for character in template:gmatch(compat.charpattern) do
    spans[#spans + 1] = character == own.widest and { character, style = UNSEEN } or character
  end
  spans[#spans + 1], own.template = own.after, template
  self:setText(bonsai.markup(spans))
end

local function show(self)
  local own = self.private
  local spelt = spell(self, own.shown)
  if own.widest and own.hasPlace then return showInCells(self, spelt) end
  own.spelt = own.hasPlace and spelt or ""
  self:setText(own.before .. own.spelt .. own.after)
end

local function splitFormat(self)
  local own, format = self.private, self.format or "%s"
  local whole = format:gsub("%%[%d$]*.?", function(conversion)
    return CONVERSIONS[conversion]
      or check.fail("hud.counter: format %q must take the number as %%s or %%d; 'digits' pads it", format)
  end)
  local before, after = whole:match("^(.-)" .. PLACE .. "(.*)")
  own.hasPlace, own.before, own.after = before ~= nil, before or whole, after or ""
  -- The isolate keeps the sign at the number's own side, whichever way the text around it runs.
  if self:isMirrored() or whole:find "[\128-\255]" then
    own.before, own.after = own.before .. FIRST_STRONG_ISOLATE, END_ISOLATE .. own.after
  end
end

local function groupSeparator(own)
  local spelt = bonsai.formatNumber(100000000, own.language)
  for character in spelt:gmatch(compat.charpattern) do
    if not own.widths[character] then return character end
  end
  return ","
end

-- Where the middle of each digit's cell is on its baseline, and how much `minSize` has shrunk it.
local function findCells(self, text)
  local own, cells, lines, line = self.private, {}, text:lines(), 1
  local index = #own.before + 1
  for character in own.template:gmatch(compat.charpattern) do
    local rect = character == own.widest and text:selection(index, index + #character)[1]
    while lines[line + 1] and lines[line + 1].first <= index do line = line + 1 end
    cells[#cells + 1] = rect and { x = rect.x + rect.width / 2, y = lines[line].baseline,
      shrink = self.minSize and math.min(rect.width / own.widths[character], 1) or 1 } or false
    index = index + #character
  end
  return cells
end

local function drawDigits(self, win)
  local own, look = self.private, self.theme
  if not own.widest or not own.hasPlace then return end
  local text, left, top = self:textObject()
  if text ~= own.cellsOf then own.cellsOf, own.cells = text, findCells(self, text) end
  local position = 0
  for character in own.spelt:gmatch(compat.charpattern) do
    position = position + 1
    local cell = own.cells[position]
    if cell then
      own.digitStyle.size = own.style.size * cell.shrink
      win:renderText(sizes.snap(look, left + cell.x - own.widths[character] * cell.shrink / 2), top + cell.y,
        character, own.font, own.digitStyle)
    end
  end
end

local function nearestWhole(number)
  return number % 1 == 0 and number or math.floor(number + 0.5)
end

return define {
  name = "hud.counter", extends = label, main = "value", text = false,
  properties = {
    text = define.removed, bold = true, value = property(check.number, 0, "none"),
    seconds = property(check.length, 0.6, "none"), digits = property(check.count, 1),
    separator = property(check.string),
  },

  restyle = function(self, look)
    local own = self.private
    self:setDefault("bold", not look.pixel)
    texts.restyleLabel(self, look)
    own.language, own.options, own.template = self:language() or "en", {}, nil
    surveyDigits(own, own.language)
    self:localize(own.digitStyle)
    own.separator, own.shown = groupSeparator(own), own.shown or nearestWhole(self.value)
    splitFormat(self)
    show(self)
  end,

  update = function(self, dt)
    local own, value, seconds = self.private, self.value, self.seconds
    if value ~= own.goal then own.start, own.goal, own.elapsed = own.rolled or value, value, 0 end
    own.elapsed = own.elapsed + dt
    local isOver = own.elapsed >= seconds or own.start == value
    own.rolled = isOver and value or own.start + (value - own.start) * ease.outCubic(own.elapsed / seconds)
    local shown = nearestWhole(own.rolled)
    if shown ~= own.shown then
      own.shown = shown
      if own.options then show(self) end
    end
    return not isOver
  end,

  drawOver = drawDigits,

  shownText = function(self)
    local own = self.private
    return own.spelt and own.before .. own.spelt .. own.after or "", own.font
  end,
}
