-- A one-line text field: it shows an editor, and feeds it the mouse, the keys and the input method.
local bonsai = require "bonsai"
local check = require "bonsai.hud.check"
local pressKey = require "bonsai.hud.field_keys"
local theme = require "bonsai.hud.theme"
local Editor = require "bonsai.hud.editor"
local Widget = require "bonsai.hud.widget"

---@class bonsai.hud.FieldProps: bonsai.hud.Props, bonsai.hud.ControlProps
---@field [1]? string
---@field text? string|fun(): string
---@field placeholder? bonsai.hud.Content
---@field maxLength? integer in characters
---@field font? bonsai.Font
---@field size? number
---@field onChange? fun(text: string)
---@field onSubmit? fun(text: string)
---@field clearOnSubmit? boolean

---@class bonsai.hud.Field: bonsai.hud.Widget, bonsai.hud.FieldProps
---@field layout bonsai.Text
---@field editor bonsai.hud.Editor
local Field = Widget:extend("hud.field", {
  text = check.string, placeholder = check.content, maxLength = check.count, font = check.font, size = check.positive,
  onChange = check.callback, onSubmit = check.callback, clearOnSubmit = check.boolean, disabled = check.boolean,
  autofocus = check.boolean,
}, { text = "none" })
Field.main, Field.text, Field.placeholder, Field.maxLength, Field.shift, Field.blink = "text", "", "", 1000, 0, 0
Field.overrun = 0

local PAD_X, PAD_Y, CARET_WIDTH, BLINK_SECONDS, SCROLL_SECONDS = 12, 8, 1.5, 1.1, 0.05
local USUAL_WIDTH, NARROWEST = 280, 80
local STILL_MOUSE = { type = "mousemove" }

function Field:init()
  self.layout, self.editor, self.known, self.area = bonsai.newText "", Editor.new "", "", {}
end

function Field:store(key, value)
  Widget.store(self, key, value)
  if self.text == self.known then return end
  self.known, self.editor, self.composition = self.text, Editor.new(self.text), nil
  self:show()
end

---The selection's ends as byte indices, in order. They are equal when there is only a caret.
---@return integer from, integer to
function Field:selection()
  return self.editor:range()
end

---@param from integer
---@param to? integer where the caret goes; `from` by default
function Field:select(from, to)
  check.value(self.name, "from", check.number, from)
  self.editor:select(from, check.value(self.name, "to", check.number, to or from))
  self:show()
end

function Field:restyle(look)
  self.typeface = self.font or look.font
  local style = theme.textStyle(look, { size = self.size or self.font and self.font:size() })
  self.layout:setFont(self.typeface)
  self.layout:setStyle(style)
  self.hint = theme.merge({}, style, { color = look.muted, wrap = false })
  self.lineHeight = self.typeface:metrics(style.size).lineHeight
  self.face = { color = look.well, radius = look.radius * 0.7, border = theme.border(look) }
  self.active = theme.merge({}, self.face, { border = { width = 1.5, color = look.accent } })
  self.wash = theme.shade(look, "info", 0, 0.45)
end

function Field:contentSize()
  return self.width == "fill" and NARROWEST or USUAL_WIDTH, self.lineHeight + 2 * PAD_Y
end

-- Lays the line out with any composition in it, and shifts it to keep the caret in view.
function Field:show()
  local editor, layout, composition = self.editor, self.layout, self.composition
  local text, caret, from, to = editor.text, editor.caret, editor:range()
  if composition then text = text:sub(1, from - 1) .. composition.text .. text:sub(to) end
  layout:set(text)
  self.underlines = composition and layout:selection(from, from + #composition.text)
  if composition then
    caret, to = from + composition.caret - 1, from + composition.selectionEnd - 1
    from = caret
  end
  self.selected, self.caretX, self.blink = layout:selection(from, to), layout:caret(caret), 0
  local view = math.max(self.w - 2 * PAD_X, 0)
  local slack = view - layout:size()
  if slack >= 0 then
    self.shift = text ~= "" and layout:lines()[1].direction == "rtl" and slack or 0
  else
    self.shift = math.min(math.max(self.shift, slack, -self.caretX), 0, view - self.caretX)
  end
end

function Field:arrange()
  self.hint.width = math.max(self.w - 2 * PAD_X, 0)
  self:show()
end

function Field:commit()
  self:show()
  local text = self.editor.text
  if text == self.known then return end
  self.known = text
  self:store("text", text)
  if self.onChange then self.onChange(text) end
end

function Field:submit()
  local text = self.editor.text
  if self.clearOnSubmit then
    self.editor = Editor.new ""
    self:commit()
  end
  if self.onSubmit then self.onSubmit(text) end
end

function Field:focusChanged(hasFocus)
  self.composition, self.area = nil, {}
  self.ui.win:setTextInput(hasFocus)
  self:show()
end

function Field:tick(dt)
  self.blink = (self.blink + dt) % BLINK_SECONDS
  local mouse = self.ui.mouse
  local x = mouse.held == self and mouse:positionIn(self)
  -- A drag that rests past an end goes on in steps, each as long as the mouse is far.
  self.overrun = x and math.abs(x - self.left - self.w / 2) > self.w / 2 - PAD_X and self.overrun + dt or 0
  if self.overrun < SCROLL_SECONDS then return end
  self.overrun = self.overrun % SCROLL_SECONDS
  self:pointer(STILL_MOUSE, x)
end

-- The nearest caret may be the one after the word that the mouse is on.
local function wordAt(layout, index, x)
  local first, last = layout:word(index)
  for _, rect in ipairs(layout:selection(first, last + 1)) do
    if x >= rect.x and x < rect.x + rect.width then return first, last end
  end
  return layout:word(layout:move(index, "previous"))
end

function Field:pointer(event, x)
  if self.composition or self.ui.mouse.held ~= self or event.type == "mouseup" or event.type == "wheel" then return end
  x = x - self.left - PAD_X - self.shift
  local editor, index = self.editor, self.layout:hit(x, self.lineHeight / 2)
  self.clicks = event.clicks or self.clicks
  if self.clicks >= 3 then
    editor:select(1, math.huge)
  elseif self.clicks == 2 then
    local first, last = wordAt(self.layout, index, x)
    if event.clicks then self.wordFirst, self.wordAfter = first, last + 1 end
    if first < self.wordFirst then editor:select(self.wordAfter, first) else editor:select(self.wordFirst, last + 1) end
  else
    editor:select(event.clicks and not event.shift and index or editor.anchor, index)
  end
  self:show()
end

-- These keys are left to move the focus, or to the game.
local PASSED = { tab = true, escape = true, up = true, down = true, pageup = true, pagedown = true }

function Field:input(event, action)
  if event.type == "text" then
    self.composition = nil
    self.editor:insert(event.text, self.maxLength, "typing")
  elseif event.type == "compose" then
    self.composition = event.text ~= "" and event or nil
  elseif event.type == "keydown" and self.composition then
    return true
  elseif action == "accept" and event.key ~= "space" then
    self:submit()
    return true
  elseif event.type == "keydown" and not PASSED[event.key] and not event.key:find "^f%d" then
    pressKey(self, event)
  else
    return false
  end
  self:commit()
  return true
end

---Tells the input method where the caret is, when that has changed.
---@param win bonsai.Window
function Field:placeInputMethod(win, x)
  local area, left, top = self.area, win:toScreen(x, self.top)
  local _, bottom = win:toScreen(x, self.top + self.h)
  if left == area.left and top == area.top then return end
  area.left, area.top = left, top
  win:setTextArea(left, top, 1, bottom - top)
end

---@param win bonsai.Window
function Field:paint(win)
  local hasFocus, look = self:hasFocus(), self.ui.look
  local x, y, height = self.left + PAD_X + self.shift, self.top + (self.h - self.lineHeight) / 2, self.lineHeight
  win:drawRect(self.left, self.top, self.w, self.h, hasFocus and self.active or self.face)
  win:push()
  win:clip(self.left + PAD_X / 2, self.top, math.max(self.w - PAD_X, 0), self.h)
  if self.editor.text == "" and not self.composition then
    win:renderText(x, y, self.placeholder, self.typeface, self.hint)
  end
  if hasFocus then
    for _, rect in ipairs(self.selected) do win:drawRect(x + rect.x, y, rect.width, height, self.wash) end
  end
  win:renderText(x, y, self.layout)
  if self.underlines then
    for _, rect in ipairs(self.underlines) do win:drawRect(x + rect.x, y + height - 1, rect.width, 1.5, look.text) end
  end
  if hasFocus and self.blink < BLINK_SECONDS * 0.6 then
    win:drawRect(x + self.caretX - CARET_WIDTH / 2, y + 1, CARET_WIDTH, height - 2, look.accent)
  end
  win:pop()
  if hasFocus then self:placeInputMethod(win, x + self.caretX) end
end

return Field
