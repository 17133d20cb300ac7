-- Remembers the transform that a HUD was drawn under, since events may come when it is no longer in force.
-- Where four corners of a square go settles any transform of a plane, also one with perspective.

---@class bonsai.hud.View
---@field [integer] number x and y of each corner, clockwise from the origin
local View = {}
View.__index = View

local SIDE = 1024
local SQUARE = { 0, 0, SIDE, 0, SIDE, SIDE, 0, SIDE }

---@return bonsai.hud.View
function View.new()
  return setmetatable({ table.unpack(SQUARE) }, View)
end

---@param win bonsai.Window
---@return boolean hasChanged
function View:capture(win)
  local hasChanged = false
  for i = 1, #SQUARE, 2 do
    local x, y = win:toLocal(SQUARE[i], SQUARE[i + 1])
    hasChanged = hasChanged or x ~= self[i] or y ~= self[i + 1]
    self[i], self[i + 1] = x, y
  end
  return hasChanged
end

---What `win:toLocal` gave at the capture.
---@param x number
---@param y number
---@return number x, number y
function View:toLocal(x, y)
  local x0, y0, x1, y1, x2, y2, x3, y3 = table.unpack(self)
  local skewX, skewY = x0 - x1 + x2 - x3, y0 - y1 + y2 - y3
  local area = (x1 - x2) * (y3 - y2) - (x3 - x2) * (y1 - y2)
  -- The weights of the corners beside the origin: 1 without perspective.
  local right = 1 + (skewX * (y3 - y2) - skewY * (x3 - x2)) / area
  local below = 1 + (skewY * (x1 - x2) - skewX * (y1 - y2)) / area
  local a, b, c = SIDE - x - y, x * right, y * below
  return (a * x0 + b * x1 + c * x3) / (a + b + c), (a * y0 + b * y1 + c * y3) / (a + b + c)
end

return View
