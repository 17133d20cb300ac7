-- The shapes that widgets are made of. For pixel art, each is built from rectangles on whole units, since the window's
-- own curves are smooth at the display's resolution.
local shapes = {}

local floor, sqrt, min, max, abs = math.floor, math.sqrt, math.min, math.max, math.abs
local atan = rawget(math, "atan2") or math.atan
local NOON, TURN = -math.pi / 2, 2 * math.pi

---@param value number
---@return integer
function shapes.round(value)
  return floor(value + 0.5)
end
local round = shapes.round

-- How far a row of a rounded box starts from the box's side.
local function indent(row, height, radius)
  local above = radius - min(row, height - 1 - row) - 0.5
  return above > 0 and round(radius - sqrt(radius * radius - above * above)) or 0
end

local paint = {}

local function span(win, left, right, top, height, color, opacity)
  if right <= left then return end
  paint.color, paint.opacity = color, opacity
  win:drawRect(left, top, right - left, height, paint)
end

---A box with stepped corners, on whole units.
---@param win bonsai.Window
---@param style bonsai.RectStyle with a plain `color`, a `radius`, a `border` and an `opacity`
function shapes.steppedBox(win, x, y, width, height, style)
  local left, top = round(x), round(y)
  width, height = round(x + width) - left, round(y + height) - top
  local radius, border = min(style.radius or 0, width / 2, height / 2), style.border
  local rim = border and min(max(round(border.width), 1), floor(min(width, height) / 2)) or 0
  local curved, row = max(math.ceil(radius), rim), 0
  while row < height do
    local rows = row == curved and max(height - 2 * curved, 1) or 1
    local outer = indent(row, height, radius)
    local inner = (row < rim or row >= height - rim) and width / 2
      or rim + indent(row - rim, height - 2 * rim, max(radius - rim, 0))
    if style.color then span(win, left + outer, left + width - outer, top + row, rows, style.color, style.opacity) end
    if border and rim > 0 then
      inner = floor(max(inner, outer + 1))
      span(win, left + outer, left + inner, top + row, rows, border.color, style.opacity)
      span(win, left + max(width - inner, inner), left + width - outer, top + row, rows, border.color, style.opacity)
    end
    row = row + rows
  end
end

---The angle of a direction, clockwise from the right.
---@param dx number
---@param dy number
---@return number
function shapes.angle(dx, dy)
  return atan(dy, dx)
end

-- By a square's size: the share of a turn from noon, clockwise, at which each of its pixels lies, row by row.
local bearings = setmetatable({}, { __mode = "v" })

local function bearingsOf(size)
  local turns = bearings[size] or {}
  for i = #turns, size * size - 1 do
    turns[i + 1] = (atan(floor(i / size) + 0.5 - size / 2, i % size + 0.5 - size / 2) - NOON) / TURN % 1
  end
  bearings[size] = turns
  return turns
end

local function steppedSector(win, x, y, size, radius, from, to, thickness, color)
  local half, turns = size / 2, bearingsOf(size)
  for row = 0, size - 1 do
    local outer, start = indent(row, size, radius), nil
    local inner = thickness and row >= thickness and row < size - thickness
      and thickness + indent(row - thickness, size - 2 * thickness, max(radius - thickness, 0)) or half
    for column = outer, size - outer do
      local turn = column < size - outer and (column < inner or column >= size - inner)
        and turns[row * size + column + 1]
      local isLit = turn and turn >= from and turn < to
      if start and not isLit then span(win, x + start, x + column, y + row, 1, color, 1) end
      start = isLit and (start or column) or nil
    end
  end
end

local arc = {}

---The part of a circle or a square between two shares of a turn, clockwise from noon: filled, or only its edge.
---@param win bonsai.Window
---@param look bonsai.hud.Look
---@param isSquare boolean
---@param thickness? number of the edge
function shapes.sector(win, look, x, y, size, isSquare, from, to, thickness, color)
  if to <= from then return end
  if look.pixel then
    size, thickness = round(size), thickness and max(round(thickness), 1)
    return steppedSector(win, round(x), round(y), size, isSquare and 0 or size / 2, from, to, thickness, color)
  end
  local middleX, middleY, first, last = x + size / 2, y + size / 2, NOON + TURN * from, NOON + TURN * to
  arc.color, arc.width = color, not isSquare and thickness or nil
  if not isSquare then return win:drawArc(middleX, middleY, size / 2, first, last, arc) end
  -- A slice of a larger circle is cut to the square, or to each of its four sides.
  for side = 1, thickness and 4 or 1 do
    win:push()
    if not thickness then
      win:clip(x, y, size, size)
    elseif side <= 2 then
      win:clip(x, side == 1 and y or y + size - thickness, size, thickness)
    else
      win:clip(side == 3 and x or x + size - thickness, y + thickness, thickness, size - 2 * thickness)
    end
    win:drawArc(middleX, middleY, size, first, last, arc)
    win:pop()
  end
end

---@param dx number
---@param dy number
---@return integer dx, integer dy
function shapes.nearestAxis(dx, dy)
  if abs(dx) > abs(dy) then return dx > 0 and 1 or -1, 0 end
  return 0, dy > 0 and 1 or -1
end

local stroke = { cap = "round" }

---An arrowhead about a point, `size` wide. It points in a direction of length 1: for pixel art, along the nearer axis.
---@param win bonsai.Window
---@param look bonsai.hud.Look
---@param dx number
---@param dy number
function shapes.chevron(win, look, x, y, size, dx, dy, color)
  local half = size / 2
  if look.pixel then
    local steps = max(round(half), 2)
    dx, dy = shapes.nearestAxis(dx, dy)
    x, y = floor(x - dx * (steps - 1) / 2), floor(y - dy * (steps - 1) / 2)
    for step = 0, steps - 1 do
      local spread = steps - 1 - step
      local left, top = x + dx * step - abs(dy) * spread, y + dy * step - abs(dx) * spread
      span(win, left, left + 1 + 2 * spread * abs(dy), top, 1 + 2 * spread * abs(dx), color, 1)
    end
    return
  end
  stroke.color, stroke.width = color, size / 5
  local tipX, tipY = x + dx * half / 2, y + dy * half / 2
  for side = -1, 1, 2 do
    win:drawLine(tipX - dx * half + side * dy * half, tipY - dy * half - side * dx * half, tipX, tipY, stroke)
  end
end

return shapes
