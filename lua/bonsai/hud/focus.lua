-- Which widget has the keyboard and the controller. The core says which can have them, and what lies where.
local native = require "bonsai.hud.native"
local tree = require "bonsai.hud.tree"

---@class bonsai.hud.Focus
---@field session bonsai.hud.Session
---@field widget? bonsai.hud.Widget
---@field isByClick boolean it came by a click, so the keys are still the game's
---@field hadKeys boolean the keys were the HUD's before that click
---@field line bonsai.hud.Widget[] the widget and its ancestors, when it got the focus
---@field box number[] where it was last seen
---@field takeovers { taker: any, before: any, wasByClick: boolean }[] who took the focus from whom, oldest first
---@field wanted? bonsai.hud.Widget one that the script asked for, and that has not been seen to accept it yet
---@field lastRequest integer
---@field automatic bonsai.hud.Widget[] the visible widgets with `autofocus`
---@field arrived table<bonsai.hud.Widget, true> those of them that have had their turn
---@field told? bonsai.hud.Widget the last to hear `onFocus`, until it hears `onBlur`
---@field flashed? bonsai.hud.Widget one that looks pressed, for `flashSeconds` more
---@field flashSeconds number
local Focus = {}
Focus.__index = Focus

local recordOf = native.recordOf
local MOST_TAKEOVERS, FLASH_SECONDS = 32, 0.12

---@param session bonsai.hud.Session
function Focus.new(session)
  return setmetatable({
    session = session, isByClick = false, hadKeys = false, line = {}, box = { 0, 0, 0, 0 }, takeovers = {},
    lastRequest = 0, automatic = {}, arrived = {}, flashSeconds = 0,
  }, Focus)
end

function Focus:accepts(widget)
  return widget and self.session:holds(widget) and native.acceptsFocus(widget)
end

---The widget inside which the focus moves from this one.
---@param widget bonsai.hud.Widget?
---@return bonsai.hud.Widget
function Focus:scopeOf(widget)
  while widget and not widget.focusScope do widget = native.parent(widget) end
  return widget or self.session.top
end

function Focus:noteBox()
  local box = self.box
  box[1], box[2], box[3], box[4] = native.seenBox(self.widget)
end

function Focus:show()
  for _, widget in ipairs(self.line) do native.changeState(widget) end
  local widget = self.line[1]
  local kind = widget and recordOf(widget).kind
  -- A kind with either of these hooks shows the focus in its own way.
  if kind and not kind.drawOver and not kind.stateChanged then
    tree.ring(widget, widget == self.widget and not self.isByClick)
  end
end

local function tell(widget, name, ...)
  local hook = recordOf(widget).kind[name]
  if hook then hook(widget, ...) end
  if widget[name] then widget[name]() end
end

---@param widget bonsai.hud.Widget?
---@param action? string that moved it
---@param isByClick? boolean
function Focus:give(widget, action, isByClick)
  local before = self.widget
  self.hadKeys = isByClick and before and (self.hadKeys or not self.isByClick) or false
  self.isByClick, self.wanted, self.session.isDirty = isByClick or false, nil, true
  if widget == before then return self:show() end
  self.widget = widget
  self:show()
  self.line = tree.lineOf(widget)
  self:show()
  if widget then self:noteBox() end
  if widget and not isByClick then self.session:reveal(widget) end
  local told = self.told
  self.told = nil
  if told then tell(told, "onBlur") end
  -- The callback may have moved the focus again.
  if self.widget and not self.told then
    self.told = self.widget
    tell(self.widget, "onFocus", action)
  end
  self.session:followTextInput()
end

---Gives the focus, and notes where it goes back to when `taker` is gone.
function Focus:takeOver(taker, widget)
  local takeovers = self.takeovers
  if self.widget and self.widget ~= widget then
    if #takeovers == MOST_TAKEOVERS then table.remove(takeovers, 1) end
    takeovers[#takeovers + 1] = { taker = taker, before = self.widget, wasByClick = self.isByClick }
  end
  self:give(widget)
end

local function isEnabled(widget) return widget.visible ~= false and not native.isDisabled(widget) end
local function isAutomatic(widget) return widget.autofocus and native.isFocusable(widget) end

---The control that stands for a widget, going only by properties, since it may have no place yet.
local function controlIn(widget)
  if native.isFocusable(widget) then return isEnabled(widget) and widget or nil end
  return tree.find(widget, isAutomatic, isEnabled) or tree.find(widget, native.isFocusable, isEnabled)
end

---@param widget bonsai.hud.Widget
---@param number? integer of the call of `focus`, so that the last one wins
---@return boolean hasFocus
function Focus:request(widget, number)
  if number and number < self.lastRequest then return false end
  self.lastRequest, self.session.isDirty = number or self.lastRequest, true
  local control = native.isShown(widget) and not self.session.layers:blocks(widget) and controlIn(widget)
  if control then self:takeOver(widget, control) end
  if control and self.widget ~= control then return false end
  self.wanted = (control or not native.isShown(widget) or native.isFocusable(widget) or widget.onLink) and widget or nil
  return control and true or false
end

-- The widget that had the focus before one that is now gone.
function Focus:lastHolder()
  local takeovers, session = self.takeovers, self.session
  for i = #takeovers, 1, -1 do
    local taker = takeovers[i].taker
    local isGone = not session:holds(taker) or not native.isReachable(taker)
    if isGone and self:accepts(takeovers[i].before) then return i end
  end
end

-- Looks for the nearest control in the containers that are still there. Only a control that has itself gone or been
-- covered passes the focus to anything else in the HUD. A menu that closes leaves the keys to the game.
function Focus:neighborOfLost(holder)
  local line, box, session = self.line, self.box, self.session
  local lost, wentAlone = line[1], line[2] and session:holds(line[2]) and native.isReachable(line[2])
  if not lost or self.isByClick or holder and lost.autofocus then return nil end
  for i = 2, #line do
    local container = line[i]
    local isWholeHud = container == session.ui or container == session.top
    if isWholeHud and (lost.autofocus or not wentAlone) then return nil end
    if holder and not wentAlone and native.isWithin(holder, container) then return nil end
    local found = session:holds(container) and native.findNearest(container, box[1], box[2], box[3], box[4])
    if found then return found end
  end
end

-- The first control of a screen that has appeared just as the one with the focus went.
function Focus:replacement()
  for _, screen in ipairs(self.isByClick and {} or native.children(self.session.ui)) do
    local control = native.hasJustAppeared(screen) and native.findFocus(screen, nil, "next")
    if control then return control end
  end
end

function Focus:recover(mayBeReplaced)
  local at = self:lastHolder()
  local takeover = at and self.takeovers[at]
  local neighbor = self:neighborOfLost(takeover and takeover.before)
    or mayBeReplaced and not takeover and self:replacement() or nil
  if neighbor or not takeover then return self:give(neighbor) end
  for i = #self.takeovers, at, -1 do self.takeovers[i] = nil end
  self:give(takeover.before, nil, takeover.wasByClick)
end

---Returns the focus, at once, to whatever had it before a layer that has just closed.
function Focus:giveBack()
  self.line = { self.widget }
  self:recover()
end

-- The last widget with `autofocus` that has just appeared, and the last of them all that accepts the focus.
function Focus:surveyAutomatic()
  local arrived, newcomer, last = self.arrived, nil, nil
  for widget in pairs(arrived) do
    if not self.session:holds(widget) or not native.isReachable(widget) then arrived[widget] = nil end
  end
  native.listAutofocus(self.session.top, self.automatic)
  for _, widget in ipairs(self.automatic) do
    local control = native.isFocusable(widget) and widget or native.findFocus(widget, nil, "next")
    if self:accepts(control) then
      newcomer, last, arrived[widget] = not arrived[widget] and widget or newcomer, control, true
    end
  end
  return newcomer, last
end

---Follows a change in the HUD, which has been laid out.
function Focus:maintain()
  local newcomer, automatic = self:surveyAutomatic()
  local wanted, request = self.wanted, self.lastRequest
  if wanted and not self.session:holds(wanted) then wanted = nil end
  local control = wanted and native.isShown(wanted) and controlIn(wanted)
  if self:accepts(control) then
    self:takeOver(wanted, control)
    wanted = nil
  elseif newcomer then
    self:takeOver(newcomer, controlIn(newcomer))
  elseif self.widget and not self:accepts(self.widget) then
    self:recover(true)
  end
  if not self.widget then
    local first = automatic or self.session.layers:modal() and native.findFocus(self.session.top, nil, "next")
    if first then self:give(first) end
  end
  if self.lastRequest == request then self.wanted = wanted end
  if self.widget then self:noteBox() end
end

---@param direction string a direction, "next" or "previous"
---@return boolean hasMoved
function Focus:move(direction)
  local target = native.findFocus(self:scopeOf(self.widget), self.widget, direction)
  if not target or target == self.widget and not self.isByClick then return false end
  self:give(target, direction)
  return true
end

---Makes a widget look pressed for a moment.
---@param widget bonsai.hud.Widget?
function Focus:flash(widget)
  if self.flashed then native.changeState(self.flashed) end
  self.flashed, self.flashSeconds = widget, FLASH_SECONDS
  if widget then native.changeState(widget) end
end

---@param dt number
function Focus:tick(dt)
  self.flashSeconds = self.flashSeconds - dt
  if self.flashSeconds <= 0 then self:flash(nil) end
end

return Focus
