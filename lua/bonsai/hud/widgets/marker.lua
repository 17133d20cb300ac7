-- A column that stands over a point of the game's world, stays on screen and keeps clear of other markers.
local check = require "bonsai.hud.check"
local containers = require "bonsai.hud.containers"
local define = require "bonsai.hud.define"
local sizes = require "bonsai.hud.widgets.sizes"
local skinned = require "bonsai.hud.widgets.skinned"
local Board = require "bonsai.hud.widgets.marker_board"

---@class bonsai.hud.MarkerProps: bonsai.hud.FlowProps
---@field at? table|fun(): number?, number?, number? the point: a table with x, y and perhaps z, read in each frame
---@field camera? fun(win: bonsai.Window) applies the world's transform; without it the point is in window pixels
---@field clamp? bonsai.hud.Boolean false hides it while its point is off screen
---@field avoid? bonsai.hud.Boolean false lets it lie over other markers
---@field color? bonsai.hud.Paint of its arrow

---@class bonsai.hud.Marker: bonsai.hud.Flow, bonsai.hud.MarkerProps
---@field isOnScreen fun(self: bonsai.hud.Marker): boolean whether its point is

local property, snap = define.property, sizes.snap

local POINT = check.kind("a table with x and y, or a function that returns them", function(value)
  return type(value) == "table" or type(value) == "function"
end)
POINT.isCallback = true

local boards = setmetatable({}, { __mode = "k" })
-- Far enough outside any window to be clamped, and near enough to keep its direction.
local FAR = 1e6

-- The point in the HUD's units, and whether it is in front of the camera. Nothing if there is no point.
local function project(self, ui)
  local at, win, x, y, z = self.at, self:window(), nil, nil, nil
  if type(at) == "function" then x, y, z = at() elseif at then x, y, z = at.x or at[1], at.y or at[2], at.z or at[3] end
  if x == nil then return end
  check.value("hud.marker", "at's x", check.number, x)
  check.value("hud.marker", "at's y", check.number, y)
  local isInFront = true
  if self.camera and win then
    win:push()
    win:origin()
    self.camera(win)
    x, y, isInFront = win:toScreen(x, y, z)
    win:pop()
  end
  x, y = ui:toLocal(x, y)
  if check.number.accepts(x + y) then return x, y, isInFront end
end

-- Where the marker's middle wants to be, and the way that its arrow points.
local function aim(self, x, y, isInFront, left, top, right, bottom)
  local own, _, height = self.private, self:dimensions()
  local middleX, middleY = (left + right) / 2, (top + bottom) / 2
  if own.isOnScreen then return x, y - height / 2 - own.arrowRoom, 0, 1 end
  local dx, dy = x - middleX, y - middleY
  -- What is behind the camera is projected to the opposite side.
  if not isInFront then dx, dy = -dx, dx == 0 and dy == 0 and FAR or -dy end
  local length = math.sqrt(dx * dx + dy * dy)
  local share = math.min(dx ~= 0 and (right - middleX) / math.abs(dx) or FAR,
    dy ~= 0 and (bottom - middleY) / math.abs(dy) or FAR)
  return middleX + dx * share, middleY + dy * share, dx / length, dy / length
end

local function place(self)
  local own, ui, look, width, height = self.private, self:ui(), self.theme, self:dimensions()
  local board = boards[ui] or Board.new()
  boards[ui] = board
  -- A marker that comes round again starts the next frame's placing.
  if own.board == board and own.round == board.round then board:clear() end
  own.board, own.round = board, board.round
  local left, top, across, down = ui:safeBounds()
  local x, y, isInFront = project(self, ui)
  own.isOnScreen = x and isInFront and x >= left and x <= left + across and y >= top and y <= top + down or false
  self:setFade((own.isOnScreen or x and self.clamp) and 1 or 0)
  if not x or not own.isOnScreen and not self.clamp then return end

  local room, gap = own.arrowRoom, own.arrow.gap
  local right, bottom = math.max(left + across - width - room, left + room), top + down - height - room
  left, top, bottom = left + room, top + room, math.max(bottom, top + room)
  local middleX, middleY, dx, dy = aim(self, x, y, isInFront, left + width / 2, top + height / 2, right + width / 2,
    bottom + height / 2)
  x = snap(look, math.max(math.min(middleX - width / 2, right), left))
  y = snap(look, math.max(math.min(middleY - height / 2, bottom), top))
  if self.avoid then x, y = board:claim(x, y, width + gap, height + room, left, top, right, bottom) end
  local atX, atY = self:bounds()
  own.offsetX, own.offsetY = own.offsetX + x - atX, own.offsetY + y - atY
  self:setOffset(own.offsetX, own.offsetY)
  if dx == own.dx and dy == own.dy then return end
  own.dx, own.dy = dx, dy
  self:redraw()
end

return define {
  name = "hud.marker", extends = containers.column, unbounded = true,
  properties = {
    at = property(POINT, nil, "none"), camera = property(check.callback), clamp = property(check.boolean, true, "none"),
    avoid = property(check.boolean, true, "none"), color = property(check.color), align = "center", margin = 0,
  },

  methods = { isOnScreen = function(self) return self.private.isOnScreen or false end },

  init = function(self) self.private.offsetX, self.private.offsetY = 0, 0 end,

  restyle = function(self, look)
    local own = self.private
    own.arrow = look.skin.marker:with { color = self.color }
    own.arrowRoom = own.arrow.width + own.arrow.gap
    self:setDefault("gap", own.arrow.gap)
  end,

  update = function(self)
    if self.private.board then place(self) end
    return true
  end,

  -- Its first place needs its size.
  arrange = function(self)
    if not self.private.board then place(self) end
  end,

  drawOver = function(self, win, width, height)
    local own = self.private
    if not own.dx then return end
    local share = math.min(own.dx ~= 0 and (width + own.arrowRoom) / 2 / math.abs(own.dx) or FAR,
      own.dy ~= 0 and (height + own.arrowRoom) / 2 / math.abs(own.dy) or FAR)
    skinned.drawArrow(win, self.theme, width / 2 + own.dx * share, height / 2 + own.dy * share, own.dx, own.dy,
      own.arrow)
  end,
}
