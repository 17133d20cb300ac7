-- What each key does in a text field.
local bonsai = require "bonsai"

local keys = {}

local function copy(field)
  local selected, win = field.private.editor:selected(), field:window()
  if selected ~= "" and win then win:setClipboard(selected) end
end

local COMMANDS = {
  a = function(_, editor) editor:select(1, math.huge) end,
  c = copy,
  x = function(field, editor)
    copy(field)
    editor:delete(editor.caret)
  end,
  v = function(field, editor)
    local pasted = field:window() and field:window():clipboard() or ""
    if pasted ~= "" then editor:insert(pasted, field.maxLength) end
  end,
  y = function(_, editor) editor:redo() end,
  z = function(_, editor, event)
    if event.shift then editor:redo() else editor:undo() end
  end,
}

---The letter of the shortcut that a key press is, such as "c" for Ctrl+C and for Ctrl+Insert.
---@param event bonsai.Event
---@return string?
function keys.shortcut(event)
  local key = event.key
  if key == "insert" then return event.shift and "v" or event.ctrl and "c" or nil end
  if key == "delete" and event.shift and not event.ctrl then return "x" end
  -- Ctrl with Alt is AltGr, which types. On a layout with no Latin letters, shortcuts go by the key's place.
  if event.gui or event.ctrl and not event.alt then return key:find "^[\128-\255]" and event.scancode or key end
end

-- Each key's motion, without and with Ctrl or Alt.
local MOVES = {
  left = { character = "left", word = "wordleft" }, right = { character = "right", word = "wordright" },
  home = { character = "linestart", word = "start" }, ["end"] = { character = "lineend", word = "end" },
}
local DELETES = {
  backspace = { character = "previous", word = "previousword" }, delete = { character = "next", word = "nextword" },
}

local function moveTo(editor, caret, extends)
  editor:select(extends and editor.anchor or caret, caret)
end

local function move(editor, layout, motion, extends)
  local caret = motion == "start" and 1 or motion == "end" and math.huge or layout:move(editor.caret, motion)
  if not extends and editor.anchor ~= editor.caret and (motion == "left" or motion == "right") then
    -- An arrow drops a selection at whichever end is on that side of the screen.
    local anchorX, anchorY = layout:caret(editor.anchor)
    local caretX, caretY = layout:caret(editor.caret)
    local isAnchorLeft = anchorY == caretY and anchorX < caretX or anchorY < caretY
    caret = isAnchorLeft == (motion == "left") and editor.anchor or editor.caret
  end
  moveTo(editor, caret, extends)
end

---Moves the caret by lines, towards the column in which such moves began. Returns whether it moved.
---@param field bonsai.hud.Field
---@param lines integer negative goes up
---@param extends? boolean
---@return boolean
function keys.moveByLines(field, lines, extends)
  local own = field.private
  local editor, layout = own.editor, own.view.layout
  local x, startY = layout:caret(editor.caret)
  local column, caret = own.columnAt == editor.caret and own.column or x, editor.caret
  for _ = 1, math.abs(lines) do caret = layout:move(caret, lines < 0 and "up" or "down", column) end
  if not extends and select(2, layout:caret(caret)) == startY then return false end
  moveTo(editor, caret, extends)
  own.column, own.columnAt = column, editor.caret
  return true
end

---@param field bonsai.hud.Field
---@param event bonsai.Event
function keys.press(field, event)
  local key, editor, layout = event.key, field.private.editor, field.private.view.layout
  local command, unit = COMMANDS[keys.shortcut(event)], (event.ctrl or event.alt) and "word" or "character"
  if command then return command(field, editor, event) end
  if MOVES[key] then return move(editor, layout, MOVES[key][unit], event.shift) end
  if key == "backspace" and unit == "character" then
    return editor:delete(bonsai.backspace(editor.text, editor.caret))
  end
  if DELETES[key] then return editor:delete(layout:move(editor.caret, DELETES[key][unit])) end
end

return keys
