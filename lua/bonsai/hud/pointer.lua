-- The mouse: what it is over, who holds it, and clicks.
local check = require "bonsai.hud.check"
local native = require "bonsai.hud.native"
local tree = require "bonsai.hud.tree"
local Widget = require "bonsai.hud.widget"

---A button that is down.
---@class bonsai.hud.Press
---@field isTaken boolean by the HUD, and not the game
---@field holder? bonsai.hud.Widget gets the mouse's events until the release
---@field target? bonsai.hud.Widget is clicked, if the release is on it
---@field link? any the link in the target's text that was pressed
---@field panned? bonsai.hud.Widget is being scrolled by dragging
---@field line? bonsai.hud.Widget[] what it went down on, while it may still become a drag
---@field x number in the HUD's units
---@field y number

---@class bonsai.hud.Pointer
---@field session bonsai.hud.Session
---@field x? number in window pixels
---@field y? number
---@field under bonsai.hud.Widget[] from front to back
---@field stopper? bonsai.hud.Widget the one of them that stops the mouse
---@field hovered table<bonsai.hud.Widget, boolean>
---@field presses table<string, bonsai.hud.Press> by button
local Pointer = {}
Pointer.__index = Pointer

local recordOf = native.recordOf

-- In window pixels.
local DRAG_THRESHOLD = 6

---@param session bonsai.hud.Session
function Pointer.new(session)
  return setmetatable({ session = session, under = {}, hovered = {}, presses = {} }, Pointer)
end

---Where the mouse is in a widget's box, or nothing if the widget is scaled to nothing.
---@param widget bonsai.hud.Widget
---@return number? x, number? y
function Pointer:positionIn(widget)
  if not self.x then return end
  local x, y = native.unitsToOwn(widget, self.session:toLocal(self.x, self.y))
  if check.number.accepts(x + y) then return x, y end
end

---@param widget bonsai.hud.Widget
---@return boolean
function Pointer:isPressing(widget)
  local press = self.presses.left
  return press ~= nil and (press.holder == widget or press.target == widget and self.hovered[widget] == true)
end

---Finds what is under the mouse.
function Pointer:repick()
  if not self.x then return end
  local session, hovered = self.session, self.hovered
  local x, y = session:toLocal(self.x, self.y)
  self.stopper = native.pick(session.top, x, y, self.under)
  for widget in pairs(hovered) do hovered[widget] = false end
  for _, widget in ipairs(self.under) do
    if hovered[widget] == nil then native.changeState(widget) end
    hovered[widget] = true
  end
  for widget, isHovered in pairs(hovered) do
    if not isHovered then
      hovered[widget] = nil
      native.changeState(widget)
    end
  end
end

function Pointer:offer(widget, event)
  local x, y = self:positionIn(widget)
  return x ~= nil and self.session:holds(widget) and tree.offer(widget, "onPointer", event, x, y)
end

-- A copy, since a callback may cause another pick.
function Pointer:line()
  return table.move(self.under, 1, #self.under, 1, {})
end

function Pointer:linkIn(widget)
  local listener = widget
  while listener and not listener.onLink do listener = native.parent(listener) end
  if not listener then return nil end
  local text, left, top = Widget.textObject(widget)
  local x, y = self:positionIn(widget)
  return text and x and text:link(x - left, y - top) or nil
end

-- A click takes the keys from the game only where they are what the player is about to use.
function Pointer:moveFocus(line)
  local session, focus = self.session, self.session.focus
  local isModal = session.layers:modal() ~= nil
  for _, widget in ipairs(line) do
    if native.isFocusable(widget) then
      if native.isDisabled(widget) then return end
      local takesKeys = recordOf(widget).kind.takesText or widget.autofocus or isModal
      focus:give(widget, nil, not takesKeys)
      session.revealing = nil
      return
    end
  end
  if focus.widget and not isModal and not focus.widget.autofocus then focus:give(nil) end
end

function Pointer:deliver(press, line, event)
  for _, widget in ipairs(line) do
    if self:offer(widget, event) then
      press.holder, press.line = widget, nil
      return true
    end
    if event.button == "left" and native.isShown(widget) then
      press.link = not native.isDisabled(widget) and self:linkIn(widget) or nil
      if press.link or tree.isClickable(widget) then
        press.target = not native.isDisabled(widget) and widget or nil
        return true
      end
    end
  end
  return false
end

function Pointer:pressDown(event)
  local session, line, isOverHud = self.session, self:line(), self.stopper ~= nil
  local x, y = session:toLocal(self.x, self.y)
  local press = { isTaken = true, x = x, y = y, line = event.button == "left" and line or nil }
  self:release(event.button)
  self.presses[event.button] = press
  if session.layers:dismissOutside(self.hovered) then return true end
  if event.button == "left" then self:moveFocus(line) end
  press.isTaken = self:deliver(press, line, event) or session.keys:actOnAny(session.actions:read(event), event)
    or isOverHud or session.layers:modal() ~= nil
  if press.holder or press.target then native.changeState(press.holder or press.target) end
  return press.isTaken
end

-- A press that has moved far enough drags the innermost widget that can be dragged, or scrolls what can scroll.
function Pointer:startDrag(press, x, y)
  local session = self.session
  if math.max(math.abs(x - press.x), math.abs(y - press.y)) * session.zoom < DRAG_THRESHOLD then return end
  for _, widget in ipairs(press.line) do
    local onPan, isOpen = recordOf(widget).kind.onPan, session:holds(widget) and native.isReachable(widget)
    local isDragged = isOpen and widget.drag and session.drag:start(widget, press.x, press.y)
    if isDragged or isOpen and onPan and onPan(widget, x - press.x, y - press.y) then
      if press.target then native.changeState(press.target) end
      press.panned, press.target, press.line = not isDragged and widget or nil, nil, nil
      press.x, press.y, press.isTaken = x, y, true
      return
    end
  end
end

function Pointer:move(event)
  local press, x, y = self.presses.left, self.session:toLocal(self.x, self.y)
  if press and check.number.accepts(x + y + press.x + press.y) then
    if press.panned and self.session:holds(press.panned) then
      recordOf(press.panned).kind.onPan(press.panned, x - press.x, y - press.y)
      press.x, press.y = x, y
    elseif press.line and press.isTaken then
      self:startDrag(press, x, y)
    end
    self.session.drag:followMouse(x, y)
  end
  local _, held = next(self.presses)
  held = press or held
  if held and held.holder then self:offer(held.holder, event) end
  -- A drag that began in the game's world stays the game's.
  if held and (held.holder or not held.isTaken) then return held.isTaken end
  return self:bubble(event) or held ~= nil or self.stopper ~= nil
end

function Pointer:bubble(event)
  for _, widget in ipairs(self:line()) do
    if self:offer(widget, event) then return true end
  end
  return self.session.layers:modal() ~= nil
end

---Forgets a press, and returns it.
---@return bonsai.hud.Press?
function Pointer:release(button)
  local press = self.presses[button]
  self.presses[button] = nil
  if press and (press.holder or press.target) then native.changeState(press.holder or press.target) end
  return press
end

---The window has lost the focus. Each button's release is still to come, and must not click or drop.
function Pointer:abandonPresses()
  for _, press in pairs(self.presses) do
    if press.target then native.changeState(press.target) end
    press.target, press.line, press.panned = nil, nil, nil
  end
  if self.session.drag.gripX then self.session.drag:cancel() end
end

function Pointer:liftUp(event)
  local press = self.presses[event.button]
  if not press then return false end
  -- The holder is still pressed while it hears of the release.
  local succeeded, problem = true, nil
  if press.holder then succeeded, problem = pcall(self.offer, self, press.holder, event) end
  self:release(event.button)
  if not succeeded then error(problem, 0) end
  if not press.isTaken or event.button == "left" and self.session.drag:dropAtMouse() then return press.isTaken end
  local target = press.target
  if not press.holder and not target then self:bubble(event) end
  if target then self:offer(target, event) end
  if not target or not self.hovered[target] or not native.isReachable(target) then return true end
  if not press.link then
    tree.click(target)
  elseif self:linkIn(target) == press.link then
    Widget.openLink(target, press.link)
  end
  return true
end

-- An event that a script made may lack what a window's has.
local function complete(event, x, y)
  local type = event.type
  event.x, event.y = event.x or x or 0, event.y or y or 0
  if type == "mousedown" or type == "mouseup" then
    event.button, event.clicks = event.button or "left", event.clicks or 1
  else
    event.dx, event.dy = event.dx or 0, event.dy or 0
  end
  for _, key in ipairs { "x", "y", event.clicks and "clicks" or "dx", event.dy and "dy" } do
    check.value("an event", key, check.number, event[key] or 0)
  end
end

---@param event bonsai.Event
---@return boolean used
function Pointer:send(event)
  complete(event, self.x, self.y)
  self.x, self.y = event.x, event.y
  self:repick()
  if event.type == "mousedown" then return self:pressDown(event) end
  if event.type == "mouseup" then return self:liftUp(event) end
  if event.type == "mousemove" then return self:move(event) end
  return self:bubble(event)
end

return Pointer
