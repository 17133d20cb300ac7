-- What each key does in a text field.

local function copy(field)
  local selected = field.editor:selected()
  if selected ~= "" then field.ui.win:setClipboard(selected) end
end

local COMMANDS = {
  a = function(field) field.editor:select(1, math.huge) end,
  c = copy,
  x = function(field)
    copy(field)
    field.editor:delete(field.editor.caret)
  end,
  v = function(field)
    local pasted = field.ui.win:clipboard()
    if pasted ~= "" then field.editor:insert(pasted, field.maxLength) end
  end,
  y = function(field) field.editor:redo() end,
  z = function(field, event)
    if event.shift then field.editor:redo() else field.editor:undo() end
  end,
}

-- Each key's motion, and its motion by words.
local MOVES = {
  left = { "left", "wordleft" }, right = { "right", "wordright" },
  home = { "linestart", "linestart" }, ["end"] = { "lineend", "lineend" },
}
local DELETES = { backspace = { "previous", "previousword" }, delete = { "next", "nextword" } }

local function move(editor, layout, motion, extends)
  local caret = layout:move(editor.caret, motion)
  if not extends and editor.anchor ~= editor.caret and (motion == "left" or motion == "right") then
    -- An arrow drops a selection at whichever end is on that side of the screen.
    local isAnchorLeft = layout:caret(editor.anchor) < layout:caret(editor.caret)
    caret = isAnchorLeft == (motion == "left") and editor.anchor or editor.caret
  end
  editor:select(extends and editor.anchor or caret, caret)
end

---@param field bonsai.hud.Field
---@param event bonsai.Event
return function(field, event)
  local key, editor, layout = event.key, field.editor, field.layout
  local reach = (event.ctrl or event.alt) and 2 or 1
  if MOVES[key] then return move(editor, layout, MOVES[key][reach], event.shift) end
  if DELETES[key] then return editor:delete(layout:move(editor.caret, DELETES[key][reach])) end
  -- Ctrl with Alt is AltGr, which types. On a layout with no Latin letters, shortcuts go by the key's place.
  local command = COMMANDS[key:find "^[\128-\255]" and event.scancode or key]
  if command and (event.gui or event.ctrl and not event.alt) then command(field, event) end
end
