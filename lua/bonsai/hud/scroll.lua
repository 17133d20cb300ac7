-- A column that clips and scrolls. A kind that extends it may keep its own offsets, by replacing the methods
-- `scrollRange` and `setScroll`.
local check = require "bonsai.hud.check"
local containers = require "bonsai.hud.containers"
local define = require "bonsai.hud.define"
local native = require "bonsai.hud.native"
local properties = require "bonsai.hud.properties"
local theme = require "bonsai.hud.theme"
local Widget = require "bonsai.hud.widget"

---@class bonsai.hud.ScrollProps: bonsai.hud.FlowProps
---@field axis? "x"|"y"|"both"

---@class bonsai.hud.Scroll: bonsai.hud.Flow, bonsai.hud.ScrollProps
---@field scrollTo fun(self, goal: bonsai.hud.Widget|number) shows a widget, or goes to an offset
---@field scrollRange fun(self, axis: "x"|"y"): number, number its offset, and the most that that can be
---@field setScroll fun(self, axis: "x"|"y", offset: number)
---@field barInset fun(self): number, number how far its bars keep from the ends, and from the edge

local AXES = { "y", "x" }
local GOAL = check.kind("a widget or an offset", function(value)
  return check.widget.accepts(value) or check.number.accepts(value)
end)

-- In the theme's text sizes.
local NOTCH, SHORTEST_THUMB = 3, 1.5

local function scrollBy(self, axis, distance)
  local offset, most = self:scrollRange(axis)
  if axis == "x" and native.isMirrored(self) then distance = -distance end
  local goal = math.max(math.min(offset + distance, most), 0)
  if goal ~= offset then self:setScroll(axis, goal) end
  return goal ~= offset
end

-- Where the thumb starts, its length and the track's; or nothing if there is no bar.
local function thumbOf(self, axis)
  local offset, most = self:scrollRange(axis)
  if most <= 0 then return end
  local look, width, height = self.theme, native.dimensions(self)
  local view = axis == "x" and width or height
  local track = view - 2 * self:barInset()
  if track <= 0 then return end
  local length = math.min(math.max(track * view / (view + most), SHORTEST_THUMB * look.size), track * 0.9)
  local start = (track - length) * math.max(math.min(offset / most, 1), 0)
  if look.pixel then start, length = math.floor(start + 0.5), math.floor(length) end
  return start, length, track
end

-- A point's distance along a bar, and from the edge that the bar lies on.
local function onBar(self, axis, x, y)
  local width, height = native.dimensions(self)
  if native.isMirrored(self) then x = width - x end
  local fromEnds, fromEdge = self:barInset()
  if axis == "x" then return x - fromEnds, height - y - fromEdge end
  return y - fromEnds, width - x - fromEdge
end

local function barAt(self, x, y)
  for _, axis in ipairs(AXES) do
    local _, inward = onBar(self, axis, x, y)
    if math.abs(inward) <= 2 * theme.scrollBar(self.theme, "normal") and thumbOf(self, axis) then return axis end
  end
end

local function dragThumb(self, record, x, y)
  local axis = record.heldBar
  local _, length, track = thumbOf(self, axis)
  if not length then return end
  local fraction = (onBar(self, axis, x, y) - record.grip * length) / (track - length)
  self:setScroll(axis, math.max(math.min(fraction, 1), 0) * select(2, self:scrollRange(axis)))
end

-- A press beside the thumb brings the thumb's middle there.
local function pressBar(self, record, x, y)
  record.heldBar = barAt(self, x, y)
  if not record.heldBar then return false end
  local start, length = thumbOf(self, record.heldBar)
  local grip = (onBar(self, record.heldBar, x, y) - start) / length
  record.grip = grip >= 0 and grip <= 1 and grip or 0.5
  dragThumb(self, record, x, y)
  return true
end

local function turnWheel(self, event)
  local notch = NOTCH * self.theme.size
  local dx, dy = event.dx * notch, -event.dy * notch
  if event.shift or self.axis == "x" then dx, dy = dx + (native.isMirrored(self) and -dy or dy), 0 end
  local movedAcross = scrollBy(self, "x", dx)
  return scrollBy(self, "y", dy) or movedAcross
end

local function drawBar(self, win, axis, width, height)
  local start, length, track = thumbOf(self, axis)
  if not start then return end
  local record = native.recordOf(self)
  local state = record.heldBar == axis and Widget.isPressed(self) and "pressed"
    or record.hoveredBar == axis and Widget.isHovered(self) and "hover" or "normal"
  local thickness, drawThumb, drawTrack = theme.scrollBar(self.theme, state)
  local fromEnds, fromEdge = self:barInset()
  start = start + fromEnds
  if axis == "y" then
    local x = native.isMirrored(self) and fromEdge or width - thickness - fromEdge
    if drawTrack then drawTrack(win, x, fromEnds, thickness, track) end
    drawThumb(win, x, start, thickness, length)
  else
    local y = height - thickness - fromEdge
    if drawTrack then drawTrack(win, fromEnds, y, track, thickness) end
    drawThumb(win, native.isMirrored(self) and width - start - length or start, y, length, thickness)
  end
end

return define.with({
  name = "hud.scroll", extends = containers.column,
  properties = { axis = properties.new(check.keyOf { x = true, y = true, both = true }, "y", "style", "axis"),
    clip = true },

  methods = {
    scrollRange = native.scrollRange,
    barInset = function() return 0, 0 end,
    setScroll = function(self, axis, offset)
      native.setScroll(self, axis, offset)
      native.redraw(self)
    end,
    scrollTo = function(self, goal)
      check.value("hud.scroll", "goal", GOAL, goal)
      if type(goal) == "table" and not native.isWithin(goal, self) then
        check.fail("hud.scroll: it can only scroll to a widget that is inside it")
      end
      -- It goes there again after the next layout, since the widget may have no place yet.
      native.recordOf(self).scrollGoal = goal
      native.relayout(self)
      if type(goal) == "table" then return Widget.scrollIntoView(goal) end
      self:setScroll(self.axis == "x" and "x" or "y", goal)
    end,
  },

  arrange = function(self)
    local record, look = native.recordOf(self), self.theme
    local goal, gutter = record.scrollGoal, theme.scrollBar(look, "normal") + math.floor(look.gap * 0.75)
    local scrollsDown, scrollsAcross = thumbOf(self, "y") ~= nil, thumbOf(self, "x") ~= nil
    native.setGutters(self, scrollsDown and gutter or 0, scrollsAcross and gutter or 0)
    native.redraw(self)
    record.scrollGoal = nil
    if type(goal) == "number" then self:setScroll(self.axis == "x" and "x" or "y", goal) end
  end,

  drawOver = function(self, win, width, height)
    for _, axis in ipairs(AXES) do drawBar(self, win, axis, width, height) end
    if Widget.showsFocus(self) and native.recordOf(self).kind.layout ~= "free" then
      theme.drawFocus(self.theme, win, width, height)
    end
  end,

  onPointer = function(self, event, x, y)
    local record = native.recordOf(self)
    if event.type == "wheel" then return turnWheel(self, event) end
    if event.type == "mousedown" then return event.button == "left" and pressBar(self, record, x, y) end
    local bar, isHeld = barAt(self, x, y), record.heldBar and Widget.isPressed(self)
    if bar ~= record.hoveredBar then native.redraw(self) end
    if isHeld then dragThumb(self, record, x, y) end
    record.hoveredBar, record.heldBar = bar, isHeld and event.type ~= "mouseup" and record.heldBar or nil
    return isHeld
  end,

  onPan = function(self, dx, dy)
    local movedAcross = scrollBy(self, "x", -dx)
    return scrollBy(self, "y", -dy) or movedAcross
  end,

  -- One that was made focusable, for text with no controls in it, scrolls before it lets the focus go.
  onAction = function(self, action)
    if not Widget.hasFocus(self) or native.recordOf(self).kind.layout == "free" then return false end
    local axis = (action == "up" or action == "down") and "y" or (action == "left" or action == "right") and "x"
    return axis and scrollBy(self, axis, NOTCH * self.theme.size * ((action == "up" or action == "left") and -1 or 1))
  end,

  save = function(self) return { x = (self:scrollRange "x"), y = (self:scrollRange "y") } end,

  restore = function(self, saved)
    for _, axis in ipairs(AXES) do self:setScroll(axis, saved[axis]) end
  end,
}, { scrollBy = scrollBy })
