-- The one panel that shows the `tooltip` of the widget under the mouse.
local Panel = require "bonsai.hud.panel"
local Label = require "bonsai.hud.label"
local theme = require "bonsai.hud.theme"

---@class bonsai.hud.Tooltip: bonsai.hud.Panel
local Tooltip = Panel:extend("a tooltip", {})
Tooltip.padding, Tooltip.rested = { 12, 8 }, 0

local DELAY, FADE, WIDEST, GAP = 0.35, 0.12, 320, 8

function Tooltip:init()
  Panel.init(self)
  self.label = Label:new()
end

function Tooltip:restyle(look)
  self.background, self.radius = theme.shade(look, "panel", -0.3, 1.1), look.radius * 0.6
  self.label.size = look.smallSize
  Panel.restyle(self, look)
end

function Tooltip:fill(content)
  local child = type(content) == "table" and content or self.label
  if child == self.label then child.text = content end
  if child.parent == self then return end
  self:clear()
  self:add(child)
end

-- Where a point of a widget's layout is drawn.
local function shown(widget, x, y)
  if not widget then return x, y end
  return shown(widget.parent, widget:scalePoint(x, y, widget.scale))
end

---Shows it above its owner, or below where there is no room, and inside the window.
---@param win bonsai.Window
---@param dt number
function Tooltip:follow(win, dt)
  local ui = self.ui
  local owner = not ui.mouse.held and ui.mouse:innermost "tooltip"
  self.rested, self.owner = owner == self.owner and self.rested + dt or 0, owner
  if not owner or self.rested < DELAY then return end
  self:fill(owner.tooltip)
  self.opacity = math.min((self.rested - DELAY) / FADE, 1)
  self:update(dt)
  local width, height = self:measure(math.min(WIDEST, ui.w - 2 * GAP))
  local middle, above = shown(owner, owner.left + owner.w / 2, owner.top)
  local _, below = shown(owner, owner.left, owner.top + owner.h)
  local left = math.max(math.min(middle - width / 2, ui.w - width - GAP), GAP)
  local top = above - height - GAP
  if top < GAP then top = math.min(below + GAP, ui.h - height - GAP) end
  self:place(left, top, width, height, 0, 0)
  self:render(win)
end

return Tooltip
