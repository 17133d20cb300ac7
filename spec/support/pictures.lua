-- Draws in headless windows, and asks questions about the pixels. Coordinates start at 0.
local bonsai = require "bonsai"
local files = require "spec.support.files"

local pictures = { paths = { "geometry", "immediate" } }

local Picture = {}
Picture.__index = Picture

-- Takes what readPixels returns.
function pictures.new(rgba, width, height)
  return setmetatable({ rgba = rgba, width = width, height = height }, Picture)
end

function Picture:at(x, y)
  local first = (y * self.width + x) * 4 + 1
  return self.rgba:byte(first, first + 3)
end

function Picture:rgb(x, y)
  local r, g, b = self:at(x, y)
  return { r, g, b }
end

-- Calls visit(x, y, r, g, b, a) for each pixel that is not opaque black.
function Picture:eachLit(visit)
  local stride = self.width * 4
  local dark = ("\0\0\0\255"):rep(self.width)
  for y = 0, self.height - 1 do
    local row = self.rgba:sub(y * stride + 1, (y + 1) * stride)
    if row ~= dark then
      for x = 0, self.width - 1 do
        local r, g, b, a = row:byte(x * 4 + 1, x * 4 + 4)
        if r + g + b > 0 or a < 255 then visit(x, y, r, g, b, a) end
      end
    end
  end
end

-- The box around the lit pixels that `accepts(r, g, b, a)`, with right and bottom one past; nil if there are none.
function Picture:bounds(accepts)
  local box
  self:eachLit(function(x, y, ...)
    if accepts and not accepts(...) then return end
    box = box or { left = x, top = y, right = x + 1 }
    box.left, box.right, box.bottom = math.min(box.left, x), math.max(box.right, x + 1), y + 1
  end)
  return box
end

-- How many lit pixels `accepts(r, g, b, a)`.
function Picture:count(accepts)
  local count = 0
  self:eachLit(function(_, _, ...)
    if not accepts or accepts(...) then count = count + 1 end
  end)
  return count
end

-- The area, in pixels, that white on black covers; and its centre.
function Picture:ink()
  local total, across, down = 0, 0, 0
  self:eachLit(function(x, y, r)
    total, across, down = total + r, across + r * (x + 0.5), down + r * (y + 0.5)
  end)
  return total / 255, across / total, down / total
end

function Picture:crop(x, y, width, height)
  local rows = {}
  for row = y, y + height - 1 do
    local first = (row * self.width + x) * 4
    rows[#rows + 1] = self.rgba:sub(first + 1, first + width * 4)
  end
  return pictures.new(table.concat(rows), width, height)
end

-- The largest difference in any channel, and how many channels differ by more than `tolerance`.
function pictures.difference(a, b, tolerance)
  assert(a.width == b.width and a.height == b.height, "the pictures differ in size")
  local largest, count, stride = 0, 0, a.width * 4
  for start = 1, #a.rgba, stride do
    local first, second = a.rgba:sub(start, start + stride - 1), b.rgba:sub(start, start + stride - 1)
    for i = 1, first == second and 0 or stride do
      local difference = math.abs(first:byte(i) - second:byte(i))
      largest = math.max(largest, difference)
      if difference > (tolerance or 0) then count = count + 1 end
    end
  end
  return largest, count
end

local shared = {}

-- A window that specs share, because opening one links shaders. Do not close it.
function pictures.window(path, width, height)
  width, height = width or 200, height or 100
  local key = ("%s %dx%d"):format(path, width, height)
  shared[key] = shared[key] or bonsai.createWindow { headless = true, path = path, width = width, height = height }
  return shared[key]
end

-- One frame on black: the picture that draw(win) makes, and the frame's statistics.
function pictures.frame(win, draw)
  win:clear()
  local drew, problem = pcall(draw, win)
  win:setCanvas()
  local picture = pictures.new(win:readPixels())
  win:present()
  if not drew then error(problem, 0) end
  return picture, win:stats()
end

function pictures.draw(path, width, height, draw)
  return pictures.frame(pictures.window(path, width, height), draw)
end

-- A window to attach to. On Windows a headless one draws on a canvas, which an attached context does not see.
function pictures.hostWindow(width, height)
  return bonsai.createWindow { width = width, height = height, headless = not files.onWindows }
end

return pictures
