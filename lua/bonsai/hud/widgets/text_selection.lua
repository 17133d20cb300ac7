-- What a mouse selects in laid-out text, for a field and a log.
local selection = {}

---The word, or the gap between words, under a point.
---@param layout bonsai.Text
---@param x number
---@param y number
---@return integer first, integer after
function selection.wordAt(layout, x, y)
  local index = layout:hit(x, y)
  local first, last = layout:word(index)
  for _, rect in ipairs(layout:selection(first, last + 1)) do
    if x >= rect.x and x < rect.x + rect.width then return first, last + 1 end
  end
  -- The nearest caret is the one after the word.
  first, last = layout:word(layout:move(index, "previous"))
  return first, last + 1
end

return selection
