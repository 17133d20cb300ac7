-- A text field's text, its selection and its history. Carets are byte indices, always between characters.
local bonsai = require "bonsai"

---@class bonsai.hud.Editor
---@field text string
---@field caret integer
---@field anchor integer the selection's other end
---@field lineEnd string
---@field undos table[]
---@field redos table[]
---@field run? string the kind of edit that the newest undo step is still gathering
local Editor = {}
Editor.__index = Editor

local MOST_UNDOS = 200
-- Enough for the longest emoji, and it keeps a huge paste from being read whole.
local BYTES_A_CHARACTER = 64

-- Valid UTF-8 with no control characters, and with each kind of line ending as `lineEnd`.
local function clean(text, lineEnd)
  return (bonsai.decode(text, "UTF-8"):gsub("\r\n?", "\n"):gsub("\u{85}", "\n"):gsub("\226\128[\168\169]", "\n")
    :gsub("[^\n -~\128-\255]", " "):gsub("\n", lineEnd))
end

---@param text string
---@param hasLines boolean whether line breaks are kept, or become spaces
function Editor.new(text, hasLines)
  local lineEnd = hasLines and "\n" or " "
  text = clean(text, lineEnd)
  return setmetatable({
    text = text, caret = #text + 1, anchor = #text + 1, undos = {}, redos = {}, lineEnd = lineEnd,
  }, Editor)
end

-- The first caret position at or after a byte.
function Editor:snap(index)
  local text = self.text
  if index <= 1 or index > #text then return index <= 1 and 1 or #text + 1 end
  -- No character spans two ASCII bytes, so the search may start between any such pair.
  local from = math.floor(index)
  while from > 1 and (text:byte(from) > 127 or text:byte(from - 1) > 127) do from = from - 1 end
  if from == index then return from end
  for _, start in ipairs(bonsai.breaks(text:sub(from, text:find("\n", math.ceil(index), true) or -1), "character")) do
    if from + start - 1 >= index then return from + start - 1 end
  end
  return #text + 1
end

function Editor:select(anchor, caret)
  self.anchor, self.caret, self.run = self:snap(anchor), self:snap(caret), nil
end

---@return integer from, integer to
function Editor:range()
  return math.min(self.anchor, self.caret), math.max(self.anchor, self.caret)
end

function Editor:selected()
  local from, to = self:range()
  return self.text:sub(from, to - 1)
end

function Editor:snapshot()
  return { text = self.text, anchor = self.anchor, caret = self.caret }
end

-- Replaces the bytes from `from` up to `to`. Edits of the same `run` in a row are one undo step.
function Editor:splice(from, to, insert, run)
  if from == to and insert == "" then return end
  if not run or run ~= self.run then
    self.undos[#self.undos + 1] = self:snapshot()
    if #self.undos > MOST_UNDOS then table.remove(self.undos, 1) end
  end
  self.text, self.redos = self.text:sub(1, from - 1) .. insert .. self.text:sub(to), {}
  self:select(from + #insert, from + #insert)
  self.run = run
end

---Puts text in the selection's place, as much of it as keeps the text within `most` characters.
---@param insert string
---@param most integer
---@param run? string
function Editor:insert(insert, most, run)
  local from, to = self:range()
  insert = clean(insert:sub(1, (most + 1) * BYTES_A_CHARACTER), self.lineEnd)
  local whole = self.text:sub(1, from - 1) .. insert .. self.text:sub(to)
  local excess = #whole > most and #bonsai.breaks(whole, "character") - 1 - most or 0
  if excess > 0 then
    local starts = bonsai.breaks(insert, "character")
    insert = insert:sub(1, starts[math.max(#starts - excess, 1)] - 1)
  end
  self:splice(from, to, insert, run)
  if insert == " " or insert == "\n" then self.run = nil end
end

---Replaces the text, and keeps the caret as far from its end as it was.
---@param text string
function Editor:amend(text)
  local after = #self.text + 1 - self.caret
  self.text = clean(text, self.lineEnd)
  self.caret = self:snap(#self.text + 1 - after)
  self.anchor = self.caret
end

---Deletes the selection, or else from the caret to an index.
---@param index integer
function Editor:delete(index)
  local from, to = self:range()
  if from < to then return self:splice(from, to, "") end
  self:splice(math.min(from, index), math.max(from, index), "", "deleting")
end

function Editor:travel(from, to)
  local state = table.remove(from)
  if not state then return end
  to[#to + 1] = self:snapshot()
  self.text = state.text
  self:select(state.anchor, state.caret)
end

function Editor:undo() self:travel(self.undos, self.redos) end
function Editor:redo() self:travel(self.redos, self.undos) end

return Editor
