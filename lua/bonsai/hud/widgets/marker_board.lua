-- The boxes that a HUD's markers have taken in this frame, so that each later one can find a free place.

---@class bonsai.hud.MarkerBoard
---@field round integer counts the times that the markers have been placed
---@field columns table<integer, number[]> the boxes that touch each strip of the screen, four numbers each
---@field counts table<integer, integer> how many of each strip's numbers are in use
---@field fullIn table<integer, integer> by strip: the last round in which a marker that wanted it found no place
local Board = {}
Board.__index = Board

local STRIP = 96

function Board.new()
  return setmetatable({ round = 1, columns = {}, counts = {}, fullIn = {} }, Board)
end

function Board:clear()
  self.round = self.round + 1
  for strip in next, self.counts do self.counts[strip] = 0 end
end

local function take(self, x, y, width, height)
  for strip = math.floor(x / STRIP), math.floor((x + width) / STRIP) do
    local boxes, count = self.columns[strip] or {}, self.counts[strip] or 0
    boxes[count + 1], boxes[count + 2], boxes[count + 3], boxes[count + 4] = x, y, x + width, y + height
    self.columns[strip], self.counts[strip] = boxes, count + 4
  end
end

-- The top and bottom of a taken box that this one overlaps.
local function overlapped(self, x, y, width, height)
  local right, bottom = x + width - 0.01, y + height - 0.01
  for strip = math.floor(x / STRIP), math.floor(right / STRIP) do
    local boxes = self.columns[strip]
    for i = 1, self.counts[strip] or 0, 4 do
      if boxes[i + 1] < bottom and boxes[i + 3] > y + 0.01 and boxes[i] < right and boxes[i + 2] > x + 0.01 then
        return boxes[i + 1], boxes[i + 3]
      end
    end
  end
end

-- The first free place from `y`, going up or down, that is between the limits.
local function slide(self, x, y, width, height, isUp, least, most)
  while y >= least and y <= most do
    local top, bottom = overlapped(self, x, y, width, height)
    if not top then return y end
    y = isUp and top - height or bottom
  end
end

-- Places are sought this many boxes to each side.
local SIDE_STEPS = 3

-- The nearest free place for a box, above or below where it wants to be, or else to the side.
local function find(self, x, y, width, height, left, top, right, bottom)
  for step = 0, 2 * SIDE_STEPS do
    local across = x + math.ceil(step / 2) * (step % 2 == 0 and -width or width)
    if across >= left and across <= right then
      local above = slide(self, across, y, width, height, true, top, bottom)
      if above == y then return across, y end
      local below = slide(self, across, y, width, height, false, top, bottom)
      if above and (not below or y - above <= below - y + height) then return across, above end
      if below then return across, below end
    end
  end
end

---Takes the nearest free place between the limits. A box that finds none stays where it is, and takes nothing.
---@return number x, number y
function Board:claim(x, y, width, height, left, top, right, bottom)
  local strip = math.floor(x / STRIP)
  if self.fullIn[strip] == self.round then return x, y end
  local freeX, freeY = find(self, x, y, width, height, left, top, right, bottom)
  if freeX then take(self, freeX, freeY, width, height) else self.fullIn[strip] = self.round end
  return freeX or x, freeY or y
end

return Board
