-- A text field: it feeds an editor the mouse, the keys and the input method.
local check = require "bonsai.hud.check"
local define = require "bonsai.hud.define"
local keyboard = require "bonsai.hud.widgets.field_keyboard"
local keys = require "bonsai.hud.widgets.field_keys"
local selection = require "bonsai.hud.widgets.text_selection"
local skinned = require "bonsai.hud.widgets.skinned"
local Editor = require "bonsai.hud.widgets.field_editor"
local View = require "bonsai.hud.widgets.field_view"

---@class bonsai.hud.FieldProps: bonsai.hud.Props, bonsai.hud.SkinnedProps
---@field [1]? string
---@field text? string|fun(): string
---@field placeholder? bonsai.hud.Content
---@field lines? integer with more than one, the text wraps and Return breaks a line
---@field maxLength? integer in characters
---@field font? bonsai.Font
---@field size? number
---@field onChange? fun(text: string)
---@field onSubmit? fun(text: string)
---@field clearOnSubmit? boolean
---@field keyboard? boolean|string[]|fun(): string[] the on-screen keyboard's pages; false leaves typing to the system

---@class bonsai.hud.Field: bonsai.hud.Widget, bonsai.hud.FieldProps
---@field selection fun(self: bonsai.hud.Field): integer, integer its two carets as byte indices, in order
---@field select fun(self: bonsai.hud.Field, from: integer, to?: integer) the caret goes to `to`
---@field openKeyboard fun(self: bonsai.hud.Field)

local property = define.property

local BLINK_SECONDS, LIT_SHARE, SCROLL_SECONDS, LINES_A_NOTCH = 1.1, 0.6, 0.05, 3
local RETURNS = { ["return"] = true, ["keypad enter"] = true }
-- These keys are left to become actions, or to the game.
local PASSED = { tab = true, escape = true, up = true, down = true, pageup = true, pagedown = true }

-- By HUD: a composition that a field took as it stood, which some input methods then send as text after all.
local taken = setmetatable({}, { __mode = "k" })
local ECHO_SECONDS = 1

local function show(self)
  local own = self.private
  own.blink = 0
  if own.part then own.view:show(own.editor, own.composition) end
  self:redraw()
  self:wake()
end

local function commit(self)
  local own = self.private
  local text = own.editor.text
  show(self)
  if text == own.known then return end
  own.known, own.isJustEdited = text, true
  self:set("text", text)
  if self.onChange then self.onChange(text) end
end

-- What the player sees in the field when they click is what they mean it to hold.
local function takeComposition(self)
  local own, ui = self.private, self:ui()
  local composition = own.composition
  if not composition then return end
  own.composition = nil
  if ui then taken[ui] = { text = composition.text, time = ui.time } end
  own.editor:insert(composition.text, self.maxLength, "typing")
  commit(self)
end

local function submit(self)
  takeComposition(self)
  local text = self.private.editor.text
  if self.clearOnSubmit then
    self.private.editor = Editor.new("", self.lines > 1)
    commit(self)
  end
  if self.onSubmit then self.onSubmit(text) end
end

local function isEcho(self, event)
  local ui = self:ui()
  local last = taken[ui]
  if event.type == "keydown" or event.text and event.text ~= "" then taken[ui] = nil end
  return last and event.type == "text" and event.text == last.text and ui.time - last.time < ECHO_SECONDS
end

local function dragTo(self, x, y, isStart, extends)
  local own = self.private
  local editor, layout = own.editor, own.view.layout
  x, y = own.view:toLayout(x, y)
  if own.clicks >= 3 then
    editor:select(1, math.huge)
  elseif own.clicks == 2 then
    local first, after = selection.wordAt(layout, x, y)
    if isStart then own.wordFirst, own.wordAfter = first, after end
    if first < own.wordFirst then editor:select(own.wordAfter, first) else editor:select(own.wordFirst, after) end
  else
    local index = layout:hit(x, y)
    editor:select(isStart and not extends and index or editor.anchor, index)
  end
  show(self)
end

-- A drag that rests past an end goes on in steps, each as long as the mouse is far.
local function continueDrag(self, dt)
  local own, x, y = self.private, self:pointer()
  own.overrun = x and own.clicks and self:isPressed() and not own.view:contains(x, y) and own.overrun + dt or 0
  if own.overrun < SCROLL_SECONDS then return end
  own.overrun = own.overrun % SCROLL_SECONDS
  dragTo(self, x, y)
end

-- Tells the input method where the caret is, when that has changed.
local function placeInputMethod(self)
  local own, win, _, height = self.private, self:window(), self:dimensions()
  local view = own.view
  if not win or height == 0 then return end
  local x, y = view:origin()
  local top, bottom = 0, height
  if view.hasLines then top, bottom = y + view.caretY, y + view.caretY + view.caretHeight end
  local left, upper = self:toWindow(x + view.caretX, top)
  if not left or left == own.areaLeft and upper == own.areaTop then return end
  own.areaLeft, own.areaTop = left, upper
  win:setTextArea(left, upper, 1, math.abs(select(2, self:toWindow(x + view.caretX, bottom)) - upper))
end

local function pressKey(self, event)
  local key, hasLines = event.key, self.lines > 1
  local lines = hasLines and (key == "up" and -1 or key == "down" and 1 or key == "pageup" and -self.lines
    or key == "pagedown" and self.lines)
  if lines then return keys.moveByLines(self, lines, event.shift) end
  if PASSED[key] or key:find "^f%d" then return false end
  if not RETURNS[key] then
    keys.press(self, event)
  elseif hasLines and not (event.ctrl or event.gui) then
    self.private.editor:insert("\n", self.maxLength, "typing")
  elseif not event.isRepeat then
    submit(self)
  end
  return true
end

local function takeInput(self, event)
  local own = self.private
  if event.type == "text" then
    own.composition = nil
    own.editor:insert(event.text, self.maxLength, "typing")
  elseif event.type == "compose" then
    own.composition = event.text ~= "" and event or nil
  elseif event.type ~= "keydown" or not own.composition and not pressKey(self, event) then
    return false
  end
  commit(self)
  return true
end

local function openKeyboard(self)
  local own = self.private
  if not self:ui() then check.fail("hud.field: a keyboard needs the field to be in a HUD") end
  if own.keyboard or self:isDisabled() then return end
  own.keyboard = keyboard.open(self, function(event) takeInput(self, event) end, function()
    own.keyboard, own.isFocused = nil, self:hasFocus()
    show(self)
  end)
  own.isFocused = true
  show(self)
end

-- Text that the script gives in answer to an edit, such as its capitals, leaves the caret and the history alone.
local function followText(self, key)
  local own = self.private
  if key == "text" and own.isJustEdited then
    own.editor:amend(self.text)
  else
    own.editor = Editor.new(self.text, self.lines > 1)
  end
  own.known, own.composition = self.text, nil
  show(self)
end

return define {
  name = "hud.field", extends = skinned.control(), main = "text", focusable = true, takesText = true,
  properties = {
    text = property(check.string, "", "draw"), placeholder = property(check.content, "", "draw"),
    lines = property(check.count, 1), maxLength = property(check.count, 1000, "none"), font = property(check.font),
    size = property(check.positive), onChange = property(check.callback), onSubmit = property(check.callback),
    clearOnSubmit = property(check.boolean, false, "none"), keyboard = property(keyboard.PAGES, true, "none"),
    solid = true,
  },

  methods = {
    openKeyboard = openKeyboard,
    selection = function(self) return self.private.editor:range() end,
    select = function(self, from, to)
      check.value("hud.field", "from", check.number, from)
      self.private.editor:select(from, check.value("hud.field", "to", check.number, to or from))
      show(self)
    end,
  },

  init = function(self)
    local own = self.private
    own.editor, own.view, own.known, own.blink, own.overrun = Editor.new("", false), View.new(), "", 0, 0
    own.showState = function(_, _, color) own.view.textColor = color end
  end,

  changed = function(self, key)
    if key == "lines" or key == "text" and self.text ~= self.private.known then followText(self, key) end
  end,

  restyle = function(self, look)
    local own = self.private
    own.view:restyle(self, look, skinned.usePart(self, look.skin.field))
    own.view:resize(self:dimensions())
    show(self)
  end,

  measure = function(self)
    local view, usual = self.private.view, self.private.part.width
    local least, ascent = math.floor(usual * 2 / 7), view.font:metrics(view.style.size).ascent
    return self.width == "fill" and least or usual, self.lines * view.lineHeight + view.top + view.bottom,
      view.top + ascent, least
  end,

  arrange = function(self, width, height)
    self.private.view:resize(width, height)
    show(self)
    if self:hasFocus() then placeInputMethod(self) end
  end,

  update = function(self, dt)
    local own = self.private
    own.isJustEdited = false
    if not own.isFocused then return false end
    continueDrag(self, dt)
    own.blink = (own.blink + dt) % BLINK_SECONDS
    if own.isLit ~= (own.blink < BLINK_SECONDS * LIT_SHARE) then self:redraw() end
    placeInputMethod(self)
    return true
  end,

  draw = function(self, win, width, height)
    local own = self.private
    own.isLit = own.blink < BLINK_SECONDS * LIT_SHARE
    skinned.draw(self, win, width, height)
    own.view:draw(win, self, width, height, own.isFocused and own.isLit)
  end,

  stateChanged = function(self)
    local opened = self.private.keyboard
    if opened and self:isDisabled() then self:ui():close(opened) end
  end,

  -- Its border shows the focus.
  drawOver = function() end,

  onFocus = function(self)
    self.private.areaLeft, self.private.isFocused, self.private.isTypedIn = nil, true, false
    show(self)
  end,

  onBlur = function(self)
    self.private.isFocused = false
    self:redraw()
    takeComposition(self)
  end,

  onPointer = function(self, event, x, y)
    local own = self.private
    if event.type == "wheel" then
      self:redraw()
      return own.view.hasLines and own.view:scroll((event.dy or 0) * LINES_A_NOTCH * own.view.lineHeight)
    elseif event.type == "mousedown" and event.button == "left" then
      takeComposition(self)
      own.clicks = event.clicks
      dragTo(self, x, y, true, event.shift)
    elseif event.type == "mousemove" and own.clicks and self:isPressed() then
      dragTo(self, x, y)
    elseif event.type == "mouseup" and event.button == "left" and own.clicks then
      own.clicks = nil
    else
      return false
    end
    return true
  end,

  onInput = function(self, event)
    if event.type == "text" then self.private.isTypedIn = true end
    return isEcho(self, event) or takeInput(self, event)
  end,

  onAction = function(self, action, event)
    if action == "accept" then
      -- A player who has typed here has a keyboard already, such as the system's.
      local needsKeyboard = self.keyboard and event.type == "controllerdown" and not self.private.isTypedIn
      if needsKeyboard then openKeyboard(self) else submit(self) end
      return true
    end
    local lines = self.lines > 1 and (action == "up" and -1 or action == "down" and 1)
    if not lines then return false end
    takeComposition(self)
    if not keys.moveByLines(self, lines) then return false end
    show(self)
    return true
  end,

  shownText = function(self)
    return self.text ~= "" and self.text or self.placeholder, self.private.view.font
  end,

  save = function(self) return self.text end,
  restore = function(self, text) self:set("text", text) end,
}
