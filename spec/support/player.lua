-- Plays a HUD with the events that a window would give, by controller or by mouse.
local Player = {}
Player.__index = Player

-- `frame(dt, events)` runs one frame of the HUD.
function Player.new(ui, frame)
  local player = setmetatable({ ui = ui, frame = frame }, Player)
  player:wait(0)
  return player
end

function Player:wait(seconds)
  for _ = 1, 4 do self.frame(seconds / 4, {}) end
end

function Player:send(...)
  for _, event in ipairs { ... } do self.frame(1 / 60, { event }) end
  self.frame(1 / 60, {})
end

-- As in "dpdown*3 a".
function Player:pad(buttons)
  for button, times in buttons:gmatch "(%a+)%*?(%d*)" do
    for _ = 1, tonumber(times) or 1 do
      self:send({ type = "controllerdown", controller = 1, button = button },
        { type = "controllerup", controller = 1, button = button })
    end
  end
end

-- A point of a widget, or of the one with an id, in window pixels. It is the middle by default.
function Player:point(widget, across, down)
  widget = type(widget) == "string" and assert(self.ui:find(widget), widget) or widget
  local width, height = widget:dimensions()
  return widget:toWindow(width * (across or 0.5), height * (down or 0.5))
end

function Player:mouse(type, x, y, button)
  local isButton = type ~= "mousemove" or nil
  self:send { type = type, x = x, y = y, button = isButton and (button or "left"), clicks = isButton and 1 }
end

function Player:clickAt(x, y, button)
  self:mouse("mousemove", x, y)
  self:mouse("mousedown", x, y, button)
  self:mouse("mouseup", x, y, button)
end

function Player:click(...)
  self:clickAt(self:point(...))
end

function Player:drag(fromX, fromY, toX, toY)
  self:mouse("mousemove", fromX, fromY)
  self:mouse("mousedown", fromX, fromY)
  self:mouse("mousemove", (fromX + toX) / 2, (fromY + toY) / 2)
  self:mouse("mousemove", toX, toY)
  self:mouse("mouseup", toX, toY)
end

function Player:wheel(widget, notches)
  local x, y = self:point(widget)
  self:send { type = "wheel", x = x, y = y, dx = 0, dy = notches }
  self:wait(1)
end

return Player
