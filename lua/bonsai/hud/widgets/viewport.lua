-- A view of a long list whose items' heights are not known. It is held by the item at its top, and not by a distance
-- from the list's start, so that nothing out of view is ever measured.

---@class bonsai.hud.Viewport
---@field first integer the list's first item
---@field last integer
---@field top integer the first item in view
---@field bottom integer the last
---@field hidden number how much of the top one is above the view; below 0, the room left over by a short list
---@field overhang number how much of the bottom one is below it
---@field height number of the view
---@field usual number the height that items out of view are taken to have
---@field pending number the distance that it has yet to move
---@field offset number how far it seems to be from the start
---@field most number and the largest that that can be
---@field isAtEnd boolean
---@field staysAtEnd boolean whether it follows items that are added while it is at the end
---@field goal? integer an item to bring into view
---@field side? "top"|"bottom" where that goes; the nearer without it
local Viewport = {}
Viewport.__index = Viewport

---@param staysAtEnd boolean
---@return bonsai.hud.Viewport
function Viewport.new(staysAtEnd)
  return setmetatable({
    first = 1, last = 0, top = 1, bottom = 0, hidden = 0, height = 0, usual = 1, pending = 0, offset = 0, most = 0,
    overhang = 0, isAtEnd = staysAtEnd, staysAtEnd = staysAtEnd,
  }, Viewport)
end

---@return number offset, number most
function Viewport:range()
  return math.max(math.min(self.offset + self.pending, self.most), 0), self.most
end

---@param offset number
function Viewport:moveTo(offset)
  if offset <= 0 then return self:reveal(self.first, "top") end
  if offset >= self.most then return self:reveal(self.last, "bottom") end
  self.goal, self.pending = nil, offset - self.offset
end

---@param item integer
---@param side? "top"|"bottom"
function Viewport:reveal(item, side)
  self.goal, self.side, self.pending = item, side, 0
end

---By how many items Page Up, Page Down, Home or End moves a selection.
---@param key string
---@return integer?
function Viewport:stepOf(key)
  local page, all = math.max(self.bottom - self.top, 1), self.last - self.first + 1
  return key == "pageup" and -page or key == "pagedown" and page or key == "home" and -all or key == "end" and all
    or nil
end

---Whether an item is in view, or about to be.
---@param item integer?
---@return boolean
function Viewport:shows(item)
  return item ~= nil and (item == self.goal or item >= self.top and item <= self.bottom)
end

local function clamp(self, item)
  return math.max(math.min(item, self.last), self.first)
end

-- Where the view starts before it is fitted to the list: an item, and a distance from that item's top.
local function start(self, heightOf)
  local goal, side = self.goal, self.side
  if not goal and self.staysAtEnd and self.isAtEnd then goal, side = self.last, "bottom" end
  if goal then
    goal = clamp(self, goal)
    side = side or goal <= self.top and "top" or (goal > self.bottom or goal == self.bottom and self.overhang > 0)
      and "bottom"
    if side then return goal, side == "top" and 0 or heightOf(goal) - self.height end
  end
  return clamp(self, self.top), self.top >= self.first and math.max(self.hidden, 0) or 0
end

local function walk(self, heightOf, top, hidden)
  while hidden < 0 and top > self.first do top, hidden = top - 1, hidden + heightOf(top - 1) end
  while top < self.last and hidden >= heightOf(top) do top, hidden = top + 1, hidden - heightOf(top) end
  return top, hidden
end

local function fill(self, heightOf, top, hidden)
  local bottom, filled = top, heightOf(top) - hidden
  while filled < self.height and bottom < self.last do bottom, filled = bottom + 1, filled + heightOf(bottom + 1) end
  return bottom, filled - self.height
end

---Carries out the moves that were asked for, and finds what is in view.
---@param heightOf fun(item: integer): number above 0
function Viewport:settle(heightOf)
  if self.last < self.first then
    self.top, self.bottom, self.hidden, self.offset, self.most = self.first, self.last, 0, 0, 0
    self.pending, self.isAtEnd = 0, true
    return
  end
  local top, hidden = start(self, heightOf)
  -- A long way is reckoned in items, so that what it passes need not be measured.
  if math.abs(self.pending) > 2 * self.height then
    local items = math.floor((hidden + self.pending) / self.usual)
    local reached = clamp(self, top + items)
    top, hidden = reached, reached == top + items and hidden + self.pending - items * self.usual or 0
  else
    hidden = hidden + self.pending
  end
  top, hidden = walk(self, heightOf, top, hidden)
  hidden = math.max(hidden, 0)
  local bottom, overhang = fill(self, heightOf, top, hidden)
  if overhang < 0 then
    top, hidden = walk(self, heightOf, top, hidden + overhang)
    overhang = 0
  end
  self.top, self.bottom, self.hidden, self.overhang, self.pending, self.goal = top, bottom, hidden, overhang, 0, nil
  self.isAtEnd = bottom == self.last and overhang < 0.01
  self.offset = (top - self.first) * self.usual + math.max(hidden, 0)
  self.most = self.offset + (self.isAtEnd and 0 or overhang + (self.last - bottom) * self.usual)
end

return Viewport
