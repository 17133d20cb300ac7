-- Drag and drop: by the mouse, or by accept, a move of the focus, and accept.
local native = require "bonsai.hud.native"
local tree = require "bonsai.hud.tree"

---@class bonsai.hud.Drag
---@field session bonsai.hud.Session
---@field source? bonsai.hud.Widget
---@field payload any
---@field gripX? number where the mouse holds the source; nil if keys carry it
---@field gripY? number
---@field target? bonsai.hud.Widget what it would be dropped on by the mouse
---@field shownX? number where the focus was when what keys carry was last moved
---@field shownY? number
local Drag = {}
Drag.__index = Drag

-- What keys carry lies this far from the focus, as a share of its size.
local CARRIED_OFFSET = 0.25

---@param session bonsai.hud.Session
function Drag.new(session)
  return setmetatable({ session = session }, Drag)
end

---@param source bonsai.hud.Widget
---@param x? number the mouse, in the HUD's units
---@param y? number
---@return true
function Drag:start(source, x, y)
  self:cancel()
  local left, top = native.bounds(source)
  self.source, self.payload, self.gripX, self.gripY = source, source.drag, x and x - left, y and y - top
  self.session.isDirty = true
  return true
end

function Drag:aimAt(target)
  if self.target == target then return end
  if self.target then tree.ring(self.target, false) end
  self.target = target
  if target then tree.ring(target, true) end
end

---@return boolean wasDragging
function Drag:cancel()
  if not self.source then return false end
  self:aimAt(nil)
  self.source, self.payload, self.gripX, self.gripY, self.shownX = nil, nil, nil, nil, nil
  native.setGhost(self.session.top, nil)
  return true
end

-- The first of the widgets that takes the payload, unless the source comes before it.
function Drag:targetAmong(widgets)
  local source, payload = self.source, self.payload
  for _, widget in ipairs(widgets) do
    if widget == source then return nil end
    if widget.onDrop and native.isReachable(widget) and (not widget.canDrop or widget.canDrop(payload)) then
      return widget
    end
  end
end

function Drag:dropOn(target)
  local source, payload = self.source, self.payload
  self:cancel()
  if source and target and target.onDrop then target.onDrop(payload, source) end
end

---@param x number in the HUD's units
---@param y number
function Drag:followMouse(x, y)
  if not self.gripX then return end
  native.setGhost(self.session.top, self.source, x - self.gripX, y - self.gripY)
  local target = self:targetAmong(self.session.pointer:line())
  if self.source then self:aimAt(target) end
end

---@return boolean wasDragging
function Drag:dropAtMouse()
  if not self.gripX then return false end
  self:dropOn(self:targetAmong(self.session.pointer:line()))
  return true
end

---Picks the focused widget up, or drops what is carried on it. Accept on the source puts that back.
---@param focused bonsai.hud.Widget
---@return boolean used
function Drag:accept(focused)
  if not self.source then return focused.drag and self:start(focused) or false end
  local target = self:targetAmong(tree.lineOf(focused))
  if target or focused == self.source then self:dropOn(target) end
  return true
end

---Follows a change in the HUD. What the mouse drags may leave the HUD on its way, as a list's row does.
function Drag:maintain()
  local source, focus = self.source, self.session.focus
  if not source or self.gripX then return end
  if not focus.widget or focus.isByClick or self.session.layers:blocks(source) then return self:cancel() end
  local x, y = native.bounds(focus.widget)
  local width, height = native.dimensions(source)
  local offset = math.min(width, height) * CARRIED_OFFSET
  if x ~= self.shownX or y ~= self.shownY then
    native.setGhost(self.session.top, source, x + offset, y - offset)
  end
  self.shownX, self.shownY = x, y
end

return Drag
