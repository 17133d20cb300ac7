-- A player's input, for tests. It goes in as events, so it reaches only what a player could reach.
local check = require "bonsai.hud.check"
local compat = require "bonsai.compat"
local native = require "bonsai.hud.native"

local simulate = {}

local function find(session, caller, given)
  if type(given) == "string" or type(given) == "number" then
    return session.ui:find(given) or check.fail("%s: no widget has the id '%s'", caller, given)
  end
  if not session:holds(check.value(caller, "widget", check.widget, given)) then
    check.fail("%s: the widget is not in this HUD", caller)
  end
  return given
end

---A point of a widget in window pixels, once it has been scrolled into view. Nothing if it does not show.
---@param session bonsai.hud.Session
---@param widget bonsai.hud.Widget
---@param x? number in its box; the middle of what shows by default
---@param y? number
---@return number? x, number? y
function simulate.pointOn(session, widget, x, y)
  if not native.isShown(widget) then return end
  session:reveal(widget)
  session:advance(0)
  if x then return session:toWindow(native.ownToUnits(widget, x, y)) end
  local left, top, width, height = native.seenBox(widget, true)
  if width < 0 or height < 0 then return end
  return session:toWindow(left + width / 2, top + height / 2)
end

local function pointOn(session, caller, given, x, y)
  if x or y then
    check.value(caller, "x", check.number, x)
    check.value(caller, "y", check.number, y)
  end
  return simulate.pointOn(session, find(session, caller, given), x, y)
end

local function send(session, type, x, y)
  return x ~= nil and session:handle { type = type, x = x, y = y }
end

---@param session bonsai.hud.Session
---@return boolean used
function simulate.hover(session, widget, x, y)
  return send(session, "mousemove", pointOn(session, "ui:hover", widget, x, y))
end

---@param session bonsai.hud.Session
---@return boolean used
function simulate.click(session, widget, x, y)
  x, y = pointOn(session, "ui:click", widget, x, y)
  send(session, "mousemove", x, y)
  send(session, "mousedown", x, y)
  return send(session, "mouseup", x, y)
end

---@param session bonsai.hud.Session
---@return boolean used
function simulate.drag(session, from, to)
  find(session, "ui:dragTo", to)
  local x, y = pointOn(session, "ui:dragTo", from)
  send(session, "mousemove", x, y)
  if not send(session, "mousedown", x, y) then return send(session, "mouseup", x, y) end
  local endX, endY = pointOn(session, "ui:dragTo", to)
  send(session, "mousemove", endX, endY)
  return send(session, "mouseup", endX or x, endY or y)
end

---@param session bonsai.hud.Session
---@param action string
---@return boolean used
function simulate.press(session, action)
  check.value("ui:press", "action", check.keyOf(session.actions.bindings), action)
  if session.device == "mouse" then session.device = "keyboard" end
  local isUsed = session.keys:act(action, { type = "action" }) or session.layers:modal() ~= nil
  session:advance(0)
  return isUsed
end

---@param session bonsai.hud.Session
---@param text string
---@return boolean used
function simulate.type(session, text)
  local isUsed = false
  session.keys.keyedAt, session.keys.shortcut = nil, nil
  for character in check.value("ui:type", "text", check.string, text):gmatch(compat.charpattern) do
    if character == "\n" then
      isUsed = session:handle { type = "keydown", key = "return", scancode = "return" } or isUsed
      session:handle { type = "keyup", key = "return", scancode = "return" }
    else
      isUsed = session:handle { type = "text", text = character } or isUsed
    end
  end
  return isUsed
end

return simulate
