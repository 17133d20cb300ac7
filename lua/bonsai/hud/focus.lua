-- Which widget has the keyboard and the controller.

---@class bonsai.hud.Focus
---@field widget? bonsai.hud.Widget
---@field candidates bonsai.hud.Widget[] those that showed in this frame, in the tree's order
---@field frame integer
local Focus = {}
Focus.__index = Focus

local HEADINGS = { left = { -1, 0 }, right = { 1, 0 }, up = { 0, -1 }, down = { 0, 1 } }

function Focus.new()
  return setmetatable({ candidates = {}, frame = 0 }, Focus)
end

---@param widget bonsai.hud.Widget?
function Focus:give(widget)
  local before = self.widget
  if widget == before then return end
  self.widget = widget
  if before and before.focusChanged then before:focusChanged(false) end
  if widget and widget.focusChanged then widget:focusChanged(true) end
end

function Focus:startFrame()
  self.frame = self.frame + 1
  for i = #self.candidates, 1, -1 do self.candidates[i] = nil end
end

---@param widget bonsai.hud.Widget
function Focus:offer(widget)
  if widget.disabled then return end
  self.candidates[#self.candidates + 1] = widget
  local hasAppeared = widget.offeredIn ~= self.frame - 1
  if widget.wantsFocus or hasAppeared and widget.autofocus then self:give(widget) end
  widget.offeredIn, widget.wantsFocus = self.frame, false
end

function Focus:endFrame()
  if self.widget and self.widget.offeredIn == self.frame then return end
  for i = #self.candidates, 1, -1 do
    if self.candidates[i].autofocus then return self:give(self.candidates[i]) end
  end
  self:give(nil)
end

function Focus:inOrder(step)
  local candidates, at = self.candidates, step > 0 and 0 or 1
  for i, candidate in ipairs(candidates) do
    if candidate == self.widget then at = i end
  end
  return candidates[1] and candidates[(at + step - 1) % #candidates + 1]
end

-- The nearest in a direction. Being off to the side counts for more than being far.
function Focus:towards(heading)
  local from, best, least = self.widget, nil, math.huge
  for _, to in ipairs(from and self.candidates or {}) do
    ---@cast from -nil
    local dx, dy = to.left - from.left + (to.w - from.w) / 2, to.top - from.top + (to.h - from.h) / 2
    local ahead, aside = dx * heading[1] + dy * heading[2], math.abs(dx * heading[2] + dy * heading[1])
    if ahead > 1 and ahead + 3 * aside < least then best, least = to, ahead + 3 * aside end
  end
  return best
end

---Offers an event to the focused widget, and otherwise moves the focus by it.
---@param event bonsai.Event|table
---@param action bonsai.hud.Action?
---@return boolean used
function Focus:send(event, action)
  if self.widget and self.widget:input(event, action) then return true end
  if action == "cancel" and self.widget and not self.widget.autofocus then
    self:give(nil)
    return true
  end
  local target = HEADINGS[action] and self:towards(HEADINGS[action])
    or action == "next" and self:inOrder(1) or action == "previous" and self:inOrder(-1)
  if not target or target == self.widget then return false end
  self:give(target)
  return true
end

return Focus
