-- Which widget is under the mouse, and which one holds it.
local check = require "bonsai.hud.check"

---@class bonsai.hud.Pointer
---@field ui bonsai.hud.Root
---@field x? number in window pixels
---@field y? number
---@field over? bonsai.hud.Widget the topmost that stops the mouse, or has a tooltip
---@field held? bonsai.hud.Widget the one that the left button went down on
local Pointer = {}
Pointer.__index = Pointer

---@param ui bonsai.hud.Root
function Pointer.new(ui)
  return setmetatable({ ui = ui }, Pointer)
end

local function pick(widget, x, y)
  if not widget.visible or widget.opacity <= 0 or widget.ignoresMouse then return end
  x, y = widget:scalePoint(x, y, 1 / widget.scale)
  if widget.clips and not widget:contains(x, y) then return end
  local children = widget.children
  for i = children and #children or 0, 1, -1 do
    local found = pick(children[i], x, y)
    if found then return found end
  end
  if (widget.pointer or widget.face or widget.tooltip) and widget:contains(x, y) then return widget end
end

---The innermost widget under the mouse that has a field.
---@param field string
---@return bonsai.hud.Widget?
function Pointer:innermost(field)
  local widget = self.over
  while widget and not widget[field] do widget = widget.parent end
  return widget or nil
end

local function unscale(widget, x, y)
  if widget.parent then x, y = unscale(widget.parent, x, y) end
  return widget:scalePoint(x, y, 1 / widget.scale)
end

---Where the mouse is in a widget's layout, or nothing if the widget is scaled to nothing.
---@param widget bonsai.hud.Widget
---@return number? x, number? y
function Pointer:positionIn(widget)
  local x, y = unscale(widget, self.ui:toLocal(self.x, self.y))
  if check.number.accepts(x + y) then return x, y end
end

function Pointer:repick()
  self.over = self.x and pick(self.ui, self.ui:toLocal(self.x, self.y))
end

---@param event bonsai.Event
---@return boolean used
function Pointer:send(event)
  self.x, self.y = event.x, event.y
  self:repick()
  local target, isLeft = self.held or self:innermost "pointer", event.button == "left"
  local isUsed = (target or self:innermost "face") ~= nil
  if target and target.disabled then target = nil end
  if event.type == "mousedown" and isLeft then
    self.held = target
    self.ui.focused:give(target and self:innermost "input")
  end
  if target and (isLeft or not event.button) then
    local x, y = self:positionIn(target)
    if x then target:pointer(event, x, y) end
  end
  if event.type == "mouseup" and isLeft then self.held = nil end
  return isUsed
end

return Pointer
