-- How a text field shows its editor: the layout with any composition in it, scrolled to keep the caret in view.
local bonsai = require "bonsai"
local sizes = require "bonsai.hud.widgets.sizes"
local skin = require "bonsai.hud.skin"
local skinned = require "bonsai.hud.widgets.skinned"
local texts = require "bonsai.hud.widgets.texts"
local theme = require "bonsai.hud.theme"

---@class bonsai.hud.FieldView
---@field layout bonsai.Text
---@field [string] any
local View = {}
View.__index = View

local snap, NONE = sizes.snap, {}

function View.new()
  return setmetatable({
    layout = bonsai.newText "", shiftX = 0, shiftY = 0, x = 0, y = 0, width = 0, height = 0, lineHeight = 0,
  }, View)
end

---@param field bonsai.hud.Field
---@param look bonsai.hud.Look
---@param part bonsai.hud.Part
function View:restyle(field, look, part)
  local font, style = texts.styleOf(look, part, field.font, field.size)
  self.look, self.font, self.hasLines, self.isMirrored = look, font, field.lines > 1, field:isMirrored()
  self.left, self.top, self.right, self.bottom = skin.sides(part.padding)
  if not self.hasLines then style.lineHeight = 1 end
  style.align = style.align or self.isMirrored and "right" or nil
  self.lineHeight = font:metrics(style.size).lineHeight * (style.lineHeight or 1)
  self.hint = theme.merge({}, field:localize(style), { maxLines = field.lines })
  -- What a player types is no translation.
  self.style, style.pseudo = style, "none"
  self.layout:setFont(font)
  self.layout:setStyle(style)
end

function View:resize(width, height)
  self.x, self.width = self.left, math.max(width - self.left - self.right, 0)
  self.height = self.hasLines and math.max(height - self.top - self.bottom, 0) or self.lineHeight
  self.y = self.hasLines and self.top or snap(self.look, (height - self.lineHeight) / 2)
  self.hint.width, self.style.width = self.width, self.hasLines and self.width or nil
  self.layout:setStyle(self.style)
end

-- The shift nearest to the present one that shows a span, and leaves no room unused.
local function shiftToShow(shift, from, to, room, length)
  return math.min(math.max(math.min(shift, room - to), -from, room - length), 0)
end

---@param editor bonsai.hud.Editor
---@param composition? bonsai.Event
function View:show(editor, composition)
  local layout, text, caret, from, to = self.layout, editor.text, editor.caret, editor:range()
  if composition then text = text:sub(1, from - 1) .. composition.text .. text:sub(to) end
  layout:set(text)
  self.underlines = composition and layout:selection(from, from + #composition.text) or NONE
  if composition then
    local length = #composition.text + 1
    caret, to = from + (composition.caret or length) - 1, from + (composition.selectionEnd or length) - 1
    from = caret
  end
  self.isEmpty, self.selected = text == "", layout:selection(from, to)
  self.caretX, self.caretY, self.caretHeight = layout:caret(caret)
  local width, height = layout:size()
  self.textHeight = math.max(height, self.caretY + self.caretHeight)
  if self.hasLines then
    self.shiftX = 0
    self.shiftY = shiftToShow(self.shiftY, self.caretY, self.caretY + self.caretHeight, self.height, self.textHeight)
  elseif width <= self.width then
    self.shiftX = (self.isMirrored or layout:lines()[1].direction == "rtl") and self.width - width or 0
  else
    self.shiftX = shiftToShow(self.shiftX, self.caretX, self.caretX, self.width, width)
  end
end

---Scrolls a field of several lines. Returns whether it moved.
---@param distance number positive goes towards the top
---@return boolean
function View:scroll(distance)
  local before = self.shiftY
  self.shiftY = math.min(math.max(before + distance, self.height - self.textHeight), 0)
  return self.shiftY ~= before
end

---Where the layout's origin is in the field's box.
---@return number x, number y
function View:origin()
  return snap(self.look, self.x + self.shiftX), snap(self.look, self.y + self.shiftY)
end

---A point of the field's box, in the layout.
---@return number x, number y
function View:toLayout(x, y)
  local left, top = self:origin()
  return x - left, self.hasLines and y - top or self.lineHeight / 2
end

function View:contains(x, y)
  return x >= self.x and x <= self.x + self.width and (not self.hasLines or y >= self.y and y <= self.y + self.height)
end

local function drawScrollThumb(self, win, width)
  local share, thick = self.height / self.textHeight, self.look.skin.scrollTrack.width
  local x = self.isMirrored and (self.left - thick) / 2 or width - (self.right + thick) / 2
  self.look.skin.scrollThumb:draw(win, x, self.y - self.shiftY * share, thick, self.height * share)
end

---@param win bonsai.Window
---@param field bonsai.hud.Field
---@param showsCaret boolean
function View:draw(win, field, width, height, showsCaret)
  local look, x, y = self.look, self:origin()
  -- One line is cut only at its ends, since stacked marks may stand out above and below it.
  local spareX, spareY = snap(look, self.left / 2), self.hasLines and snap(look, self.top / 2) or -2 * self.lineHeight
  win:push()
  win:clip(spareX, spareY, math.max(width - 2 * spareX, 0), math.max(height - 2 * spareY, 0))
  self.hint.color = skinned.face(field, look.skin.placeholder).text
  if self.isEmpty then win:renderText(self.x, y, field.placeholder, self.font, self.hint) end
  for _, rect in ipairs(field.private.isFocused and self.selected or NONE) do
    skinned.face(field, look.skin.selection):draw(win, x + rect.x, y + rect.y, rect.width, rect.height)
  end
  win:renderText(x, y, self.layout, self.textColor)
  local caret = look.skin.caret
  for _, rect in ipairs(self.underlines) do
    win:drawRect(x + rect.x, snap(look, y + rect.y + rect.height - look.line), rect.width, caret.width,
      self.style.color)
  end
  if showsCaret then
    skinned.face(field, caret):draw(win, x + self.caretX - caret.width / 2, y + self.caretY + look.line, caret.width,
      self.caretHeight - 2 * look.line)
  end
  win:pop()
  if self.hasLines and self.textHeight > self.height + 0.5 then drawScrollThumb(self, win, width) end
end

return View
