-- Shows the `tooltip` of the widget that the mouse or the focus rests on.
local native = require "bonsai.hud.native"

---@class bonsai.hud.Tooltips
---@field session bonsai.hud.Session
---@field owner? bonsai.hud.Widget
---@field rested number seconds
---@field content any what is shown
---@field layer? bonsai.hud.Layer
local Tooltips = {}
Tooltips.__index = Tooltips

local DELAY, FADE = 0.35, 0.12

---@param session bonsai.hud.Session
function Tooltips.new(session)
  return setmetatable({ session = session, rested = 0 }, Tooltips)
end

function Tooltips:findOwner()
  local session = self.session
  if session.pointer.presses.left or session.drag.source then return nil end
  local line = session.device == "mouse" and session.pointer.under or session.focus.line
  if line == session.focus.line and session.focus.isByClick then return nil end
  local findPart = line == session.focus.line and line[1] and native.recordOf(line[1]).kind.focusedPart
  local part = findPart and findPart(line[1])
  if part and part.tooltip and session:holds(part) and native.isShown(part) then return part end
  for i = 1, #line do
    if line[i].tooltip then return session:holds(line[i]) and native.isShown(line[i]) and line[i] or nil end
  end
end

function Tooltips:hide()
  local layer = self.layer
  self.layer, self.content = nil, nil
  if layer then self.session.layers:close(layer.widget) end
end

---@param dt number
function Tooltips:tick(dt)
  local owner = self:findOwner()
  if owner ~= self.owner then self:hide() end
  self.rested, self.owner = owner == self.owner and self.rested + dt or 0, owner
  if not owner or self.rested < DELAY then return end
  local content = owner.tooltip
  if content ~= self.content or not native.parent(self.layer.frame) then
    self:hide()
    local widget = require "bonsai.hud.widgets.tooltip"(content)
    self.layer, self.content = self.session.layers:open(widget, { near = owner, side = "above" }), content
    self.layer.frame.ignoresMouse = true
  end
  native.setFade(self.layer.frame, math.min((self.rested - DELAY) / FADE, 1))
end

return Tooltips
