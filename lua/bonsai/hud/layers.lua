-- Layers above the HUD: modals, pop-ups and tooltips.
local check = require "bonsai.hud.check"
local containers = require "bonsai.hud.containers"
local native = require "bonsai.hud.native"
local Widget = require "bonsai.hud.widget"

---@class bonsai.hud.LayerOptions
---@field modal? boolean takes all input and the focus
---@field near? bonsai.hud.Widget|number[] a widget, or { x, y [, width, height] } in the HUD's units
---@field side? "below"|"above"|"left"|"right" of that, where there is room
---@field matchWidth? boolean is at least as wide as what it is near
---@field dismiss? boolean a click outside it, or an unused cancel, closes it
---@field onClose? fun()

---@class bonsai.hud.Layer: bonsai.hud.LayerOptions
---@field widget bonsai.hud.Widget
---@field frame bonsai.hud.Widget what holds the widget
---@field backdrop? bonsai.hud.Widget a modal's, which keeps the mouse and the focus from all that is under it

---@class bonsai.hud.Layers
---@field session bonsai.hud.Session
---@field list bonsai.hud.Layer[] from the bottom up
local Layers = {}
Layers.__index = Layers

local recordOf = native.recordOf

local OPTIONS = {
  modal = check.boolean, matchWidth = check.boolean, dismiss = check.boolean, onClose = check.callback,
  side = check.keyOf { below = true, above = true, left = true, right = true },
  near = check.kind("a widget, { x, y } or { x, y, width, height }", function(value)
    return check.widget.accepts(value) or type(value) == "table" and check.sides.accepts(value)
  end),
}

---@param session bonsai.hud.Session
function Layers.new(session)
  return setmetatable({ session = session, list = {} }, Layers)
end

---The topmost modal layer that shows.
---@return bonsai.hud.Layer?, integer?
function Layers:modal()
  local list = self.list
  for i = #list, 1, -1 do
    if list[i].modal and list[i].widget.visible ~= false then return list[i], i end
  end
end

---Whether a modal layer lies over the widget.
---@param widget bonsai.hud.Widget
---@return boolean
function Layers:blocks(widget)
  local _, first = self:modal()
  if not first then return false end
  for i = first, #self.list do
    if native.isWithin(widget, self.list[i].frame) then return false end
  end
  return true
end

function Layers:addToTop(widget, looksLike)
  recordOf(widget).looksLike = looksLike
  native.insert(self.session.top, widget, "child")
  return widget
end

---@param widget bonsai.hud.Widget
---@param options? bonsai.hud.LayerOptions
---@return bonsai.hud.Layer
function Layers:open(widget, options)
  local session, layer = self.session, { widget = check.value("ui:open", "widget", check.widget, widget) }
  for key, value in pairs(check.options("ui:open", options, OPTIONS)) do layer[key] = value end
  local isNearWidget = check.widget.accepts(layer.near)
  if isNearWidget and (not session:holds(layer.near) or native.isWithin(layer.near, widget)) then
    check.fail("ui:open: 'near' must be a widget in this HUD, outside the one that opens")
  end
  self:close(widget)
  layer.frame = layer.near and containers.column { align = "stretch" }
    or containers.stack { width = "fill", height = "fill" }
  layer.frame:add(widget)
  recordOf(widget).owner = nil
  layer.backdrop = layer.modal and containers.stack { width = "fill", height = "fill" }
  -- It is listed first, so that it can be closed whatever fails.
  self.list[#self.list + 1], session.isDirty = layer, true
  if layer.backdrop then self:addToTop(layer.backdrop, session.ui) end
  self:addToTop(layer.frame, isNearWidget and layer.near or session.ui)
  if not layer.near and not widget.anchor then native.setDefault(widget, "anchor", "center") end
  self:style(layer)
  if layer.modal then
    session.focus:takeOver(layer.frame, nil)
    session.focus:request(layer.frame)
  end
  return layer
end

---@param widget bonsai.hud.Widget
function Layers:close(widget)
  for i, layer in ipairs(self.list) do
    if layer.widget == widget then
      local focus = self.session.focus
      local hadFocus = layer.modal and not focus.widget or Widget.hasFocusWithin(layer.frame)
      table.remove(self.list, i)
      native.detach(layer.frame)
      if layer.backdrop then native.detach(layer.backdrop) end
      if native.parent(widget) == layer.frame then Widget.remove(widget) end
      native.setDefault(widget, "anchor", nil)
      self.session.isDirty = true
      if hadFocus then focus:giveBack() end
      if layer.onClose then layer.onClose() end
      return
    end
  end
end

---Closes the topmost layer that asks to be dismissed, unless a modal lies over it.
---@return boolean hasClosed
function Layers:dismissTop()
  local _, lowest = self:modal()
  for i = #self.list, lowest or 1, -1 do
    if self.list[i].dismiss then
      self:close(self.list[i].widget)
      return true
    end
  end
  return false
end

---@param hovered table<bonsai.hud.Widget, boolean>
---@return boolean isUsed a press that closes a modal does nothing else
function Layers:dismissOutside(hovered)
  for i = #self.list, 1, -1 do
    local layer = self.list[i]
    if layer and hovered[layer.widget] then return false end
    if layer and layer.dismiss then self:close(layer.widget) end
    if layer and layer.modal and layer.widget.visible ~= false then return layer.dismiss == true end
  end
  return false
end

---Gives a layer what it takes from the HUD.
---@param layer bonsai.hud.Layer
function Layers:style(layer)
  local session, frame, backdrop = self.session, layer.frame, layer.backdrop
  local look, inset = frame.theme, session.inset
  frame.direction = native.isMirrored(recordOf(frame).looksLike) and "rtl" or "ltr"
  if layer.near then frame.margin = look.gap else native.setChildMargin(frame, look.margin) end
  if not backdrop then return end
  backdrop.solid, backdrop.background = true, not layer.near and look.backdrop or nil
  backdrop.margin = { -inset[1], -inset[2], -inset[3], -inset[4] }
end

function Layers:restyle()
  for _, layer in ipairs(self.list) do
    recordOf(layer.frame).look = nil
    native.restyleAll(layer.frame)
    self:style(layer)
  end
end

local function clamp(at, size, start, room)
  return math.max(math.min(at, start + room - size), start)
end

-- Before or after a span, as preferred unless the other side alone has room, or has more of it.
local function beside(start, length, size, least, room, gap, prefersBefore)
  local spareBefore, spareAfter = start - gap - size - least, least + room - (start + length + gap + size)
  local isBefore = spareBefore > spareAfter
  if (prefersBefore and spareBefore or spareAfter) >= 0 then isBefore = prefersBefore end
  return isBefore and start - gap - size or start + length + gap
end

function Layers:placeNear(layer)
  local near, frame, side = layer.near, layer.frame, layer.side or "below"
  local x, y, nearWidth, nearHeight = near[1], near[2], near[3] or 0, near[4] or 0
  if not x then x, y, nearWidth, nearHeight = native.seenBox(near) end
  if layer.matchWidth then frame.minWidth = nearWidth end
  local edge, left, top, roomWidth, roomHeight = frame.theme.gap, self.session:safeBounds()
  left, top, roomWidth, roomHeight = left + edge, top + edge, roomWidth - 2 * edge, roomHeight - 2 * edge
  local gap, width, height = layer.matchWidth and edge / 2 or edge, native.dimensions(frame)
  if side == "left" or side == "right" then
    x = beside(x, nearWidth, width, left, roomWidth, gap, (side == "left") ~= native.isMirrored(frame))
  else
    x, y = x + (nearWidth - width) / 2, beside(y, nearHeight, height, top, roomHeight, gap, side == "above")
  end
  local homeX, homeY = native.position(frame)
  native.setOffset(frame, clamp(x, width, left, roomWidth) - homeX, clamp(y, height, top, roomHeight) - homeY)
end

---Follows a change in the HUD, which has been laid out. A layer goes with its widget, or with what it is near.
function Layers:maintain()
  for i = #self.list, 1, -1 do
    local layer = self.list[i]
    local near = layer and layer.near
    local isOrphan = near and not near[1] and not (self.session:holds(near) and native.isShown(near))
    if layer and (isOrphan or native.parent(layer.widget) ~= layer.frame) then
      self:close(layer.widget)
    elseif layer then
      if layer.backdrop then layer.backdrop.visible = layer.widget.visible ~= false end
      if near then self:placeNear(layer) end
    end
  end
end

return Layers
