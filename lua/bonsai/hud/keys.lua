-- Sends the events of the keyboard and of controllers to the focus, first as they are and then as actions.
local check = require "bonsai.hud.check"
local native = require "bonsai.hud.native"
local tree = require "bonsai.hud.tree"
local Actions = require "bonsai.hud.actions"

---@class bonsai.hud.Keys
---@field session bonsai.hud.Session
---@field taken table<string, table<any, boolean>> whether the HUD used the press of each key and button that is down
---@field keyedAt? bonsai.hud.Widget|false what had the focus, if the last event was a key that also gives text
---@field shortcut? string the key of the last event, if that was in this frame and had Ctrl or Command
local Keys = {}
Keys.__index = Keys

local recordOf = native.recordOf
local PAGES = { nextPage = "next", previousPage = "previous" }
local PRESSES = { keydown = "keys", controllerdown = "buttons" }
local RELEASES = { keyup = "keys", controllerup = "buttons" }
local INPUT = {
  keydown = true, keyup = true, text = true, compose = true, controllerdown = true, controllerup = true,
  controlleraxis = true,
}
local REPEAT = { type = "repeat" }

-- In the theme's text sizes, in a second.
local STICK_SPEED = 45

---@param session bonsai.hud.Session
function Keys.new(session)
  return setmetatable({ session = session, taken = { keys = {}, buttons = {} } }, Keys)
end

-- With no focus, input goes to what the modal layer shows, or to the HUD itself.
function Keys:receivers(focused)
  local modal = self.session.layers:modal()
  return tree.lineOf(focused or modal and modal.widget or self.session.ui)
end

local function bubble(line, name, ...)
  for _, widget in ipairs(line) do
    if tree.offer(widget, name, ...) then return true end
  end
  return false
end

function Keys:accept(widget)
  local session = self.session
  if session.drag:accept(widget) then return true end
  if not tree.isClickable(widget) then return false end
  session.focus:flash(widget)
  tree.click(widget)
  return true
end

function Keys:cancel(focused)
  local session = self.session
  if session.layers:dismissTop() then return true end
  if not focused or focused.autofocus or session.layers:modal() then return false end
  session.focus:give(nil)
  return true
end

function Keys:turnPage(action, event)
  local session = self.session
  local pages = tree.find(session.top, function(widget, record)
    return record.kind.turnsPages and not session.layers:blocks(widget)
  end, native.isReachable)
  return pages and tree.offer(pages, "onAction", action, event)
end

---@param action string
---@param event bonsai.Event|table
---@return boolean used
function Keys:act(action, event)
  local session, focus = self.session, self.session.focus
  if action == "cancel" and session.drag:cancel() then return true end
  -- A click in the middle of moving about by keys does not end that.
  if focus.isByClick and focus.hadKeys and Actions.DIRECTIONS[action] then focus:give(focus.widget) end
  local focused = not focus.isByClick and focus.widget or nil
  if action == "accept" and focused and session.drag.source then return session.drag:accept(focused) end
  local line = self:receivers(focused)
  for i, widget in ipairs(line) do
    if tree.offer(widget, "onAction", action, event) then return true end
    if i == 1 and action == "accept" and focused and focus.widget == focused and self:accept(focused) then
      return true
    end
  end
  if action == "cancel" then return self:cancel(focused) end
  if PAGES[action] and self:turnPage(action, event) then return true end
  local direction = PAGES[action] or action
  if direction == "next" or direction == "previous" then return focus:move(direction) end
  return focused ~= nil and Actions.DIRECTIONS[action] == true and focus:move(action)
end

---@param actions string[]
---@param event bonsai.Event
---@return boolean used
function Keys:actOnAny(actions, event)
  for _, action in ipairs(actions) do
    if self:act(action, event) then return true end
  end
  return false
end

local function canScroll(widget)
  return recordOf(widget).kind.scrollBy and select(2, widget:scrollRange "y") + select(2, widget:scrollRange "x") > 0
end

-- The widgets that the right stick may scroll: those around the focus or under the mouse, or else the first one.
function Keys:scrollers()
  local session = self.session
  for _, line in ipairs { session.focus.line, session.pointer.under } do
    for _, widget in ipairs(line) do
      if canScroll(widget) then return line end
    end
  end
  local modal = session.layers:modal()
  if not modal and not session.focus.widget then return {} end
  return { tree.find(modal and modal.widget or session.ui, canScroll, native.isReachable) }
end

function Keys:route(event, actions)
  local session = self.session
  local modal = session.layers:modal()
  if bubble(self:receivers(session.focus.widget), "onInput", event) or self:actOnAny(actions, event) then
    return true
  end
  if event.type ~= "controlleraxis" then return modal ~= nil end
  -- A stick that comes back to rest must reach the game, which may have seen it pushed.
  if math.abs(event.value) < Actions.RELEASED then return false end
  return modal ~= nil or (event.axis == "rightx" or event.axis == "righty") and self:scrollers()[1] ~= nil
end

-- An event that a script made may lack what a window's has.
local function complete(event)
  local type = event.type
  if type == "keydown" or type == "keyup" then
    event.key = check.value("an event", "key", check.string, event.key or event.scancode or "")
  elseif type == "text" or type == "compose" then
    event.text = check.value("an event", "text", check.string, event.text or "")
  elseif type == "controlleraxis" then
    event.value = check.value("an event", "value", check.number, event.value or 0)
  end
end

-- Some hosts follow Ctrl+C with the key's letter as text, which on a Russian layout is not the key's name.
local function isEchoOf(shortcut, text)
  return shortcut ~= nil and (text:lower() == shortcut or text:find "^[\194-\244][\128-\191]+$" ~= nil)
end

---@param event bonsai.Event
---@return boolean used
function Keys:send(event)
  complete(event)
  local type, before, keyedAt = event.type, self.session.focus.widget, self.keyedAt
  local actions, name = self.session.actions:read(event), event.key or event.button or ""
  local isEcho = type == "text" and isEchoOf(self.shortcut, event.text)
  self.keyedAt, self.shortcut = nil, type == "keydown" and (event.gui or event.ctrl and not event.alt) and name or nil
  if isEcho then return before ~= nil and recordOf(before).kind.takesText == true end
  -- A key that has moved the focus to a field must not also be typed there.
  if type == "text" and keyedAt ~= nil and keyedAt ~= (before or false) then return true end
  if not INPUT[type] then return false end
  local isUsed = self:route(event, actions)
  if PRESSES[type] then
    if not event.isRepeat then self.taken[PRESSES[type]][name] = isUsed end
    local givesText = type == "keydown" and (name == "space" or #name == 1)
    if isUsed and givesText then self.keyedAt = before or false end
  elseif RELEASES[type] then
    -- A release goes where its press went.
    local taken = self.taken[RELEASES[type]]
    isUsed, taken[name] = taken[name] or false, nil
  end
  return isUsed
end

---Repeats a held direction, and scrolls by the right stick.
---@param dt number
function Keys:tick(dt)
  local actions = self.session.actions
  local action = actions:repeated(dt)
  self.shortcut = nil
  if action then self:act(action, REPEAT) end
  if actions.stickX == 0 and actions.stickY == 0 then return end
  for _, widget in ipairs(self:scrollers()) do
    local scrollBy, distance = recordOf(widget).kind.scrollBy, STICK_SPEED * widget.theme.size * dt
    local movedAcross = scrollBy and scrollBy(widget, "x", actions.stickX * distance)
    if scrollBy and scrollBy(widget, "y", actions.stickY * distance) or movedAcross then return end
  end
end

return Keys
