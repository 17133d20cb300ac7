-- The selected stretch of a log, which runs from a byte of one message to a byte of another.
local texts = require "bonsai.hud.widgets.texts"

---@class bonsai.hud.LogSelection
---@field anchor? integer the message where it began; nil with nothing selected
---@field anchorByte integer
---@field caret integer the message where it ends
---@field caretByte integer
local Selection = {}
Selection.__index = Selection

---Stands for the end of any message.
Selection.END = 2 ^ 30

function Selection.new()
  return setmetatable({}, Selection)
end

function Selection:set(anchor, anchorByte, caret, caretByte)
  self.anchor, self.anchorByte, self.caret, self.caretByte = anchor, anchorByte, caret, caretByte
end

---Its two ends in order.
---@return integer first, integer from, integer last, integer to
function Selection:ends()
  if self.anchor < self.caret or self.anchor == self.caret and self.anchorByte <= self.caretByte then
    return self.anchor, self.anchorByte, self.caret, self.caretByte
  end
  return self.caret, self.caretByte, self.anchor, self.anchorByte
end

---The two carets between which a message is selected, or nothing.
---@param number integer
---@param length integer the message's, in bytes
---@return integer? from, integer? to
function Selection:within(number, length)
  if not self.anchor then return nil end
  local first, from, last, to = self:ends()
  if number < first or number > last then return nil end
  return number == first and math.min(from, length + 1) or 1, number == last and math.min(to, length + 1) or length + 1
end

---The selected text, with a line for each message.
---@param messages table<integer, bonsai.Content>
---@param oldest integer
---@return string
function Selection:text(messages, oldest)
  if not self.anchor then return "" end
  local lines, first, _, last = {}, self:ends()
  for number = math.max(first, oldest), last do
    local text = texts.plain(messages[number])
    local from, to = self:within(number, #text)
    -- An icon is no text.
    lines[#lines + 1] = text:sub(from or 1, to - 1):gsub("\u{FFFC}", "")
  end
  return table.concat(lines, "\n")
end

return Selection
