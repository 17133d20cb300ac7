---Turns LÖVE's events into ours. It wraps love.handlers, so a game may define its callbacks at any time.
local love = rawget(_G, "love")
local input = require "bonsai.love.input"
local keyboard = require "bonsai.love.keyboard"

local events = {}

local MOST_UNREAD = 16384
local AXES = { triggerleft = "lefttrigger", triggerright = "righttrigger" }

local MODIFIERS = { shift = { "lshift", "rshift" }, ctrl = { "lctrl", "rctrl" }, alt = { "lalt", "ralt" },
  gui = { "lgui", "rgui" } }

---The keys that were down at the event being handled. love.keyboard.isDown is ahead, at the frame's last event.
local isHeld = {}

local function withModifiers(event)
  for name, keys in pairs(MODIFIERS) do event[name] = isHeld[keys[1]] or isHeld[keys[2]] or false end
  return event
end

local function keyEvent(type)
  return function(key, scancode, isRepeat)
    isHeld[key] = type == "keydown"
    -- LÖVE has no names for letters outside ASCII, so those keys go by their place, and Ctrl+C works in Russian.
    local name = keyboard.ourName(key == "unknown" and scancode or key)
    return withModifiers {
      type = type, key = name, scancode = keyboard.ourName(scancode), isRepeat = isRepeat or false,
    }
  end
end

local function atPointer(x, y, event)
  event.x, event.y = math.floor(x), math.floor(y)
  return withModifiers(event)
end

local function mouseButtonEvent(type)
  return function(x, y, number, _, clicks)
    local button = input.MOUSE_BUTTONS[number]
    return button and atPointer(x, y, { type = type, button = button, clicks = clicks or 1 })
  end
end

local function padButtonEvent(type)
  return function(pad, button) return { type = type, controller = pad:getID(), button = button } end
end

---The byte index after `count` characters.
local function indexAfter(text, count)
  local index = 1
  for _ = 1, count do index = text:match("^.[\128-\191]*()", index) or index end
  return index
end

---By the name of LÖVE's callback. Each makes an event from its arguments, or nothing.
local TRANSLATIONS = {
  keypressed = keyEvent "keydown",
  keyreleased = keyEvent "keyup",
  textinput = function(text) return { type = "text", text = text } end,
  textedited = function(text, start, length)
    local caret, selectionEnd = indexAfter(text, start), indexAfter(text, start + math.max(length, 0))
    return { type = "compose", text = text, caret = caret, selectionEnd = selectionEnd }
  end,
  mousemoved = function(x, y, dx, dy) return atPointer(x, y, { type = "mousemove", dx = dx, dy = dy }) end,
  mousepressed = mouseButtonEvent "mousedown",
  mousereleased = mouseButtonEvent "mouseup",
  wheelmoved = function(dx, dy)
    return love.mouse and atPointer(love.mouse.getX(), love.mouse.getY(), { type = "wheel", dx = dx, dy = dy })
  end,
  resize = function(width, height) return { type = "resize", width = width, height = height } end,
  focus = function(focused) return { type = "focus", focused = focused } end,
  joystickadded = function(pad)
    return pad:isGamepad() and { type = "controlleradded", controller = pad:getID(), name = pad:getName() }
  end,
  joystickremoved = function(pad) return { type = "controllerremoved", controller = pad:getID() } end,
  gamepadpressed = padButtonEvent "controllerdown",
  gamepadreleased = padButtonEvent "controllerup",
  gamepadaxis = function(pad, axis, value)
    return { type = "controlleraxis", controller = pad:getID(), axis = AXES[axis] or axis, value = value }
  end,
}

---One for each open window, whose methods keep it alive.
local listeners = setmetatable({}, { __mode = "k" })

local function subjectOf(event)
  return ("%s %s %s"):format(event.type, event.controller, event.scancode or event.button or event.axis)
end

---As in a window of ours, the last event of each key, button, axis and state stays.
local function dropOlderHalf(unread)
  local kept, lastOf = {}, {}
  for _, event in ipairs(unread) do lastOf[subjectOf(event)] = event end
  for i, event in ipairs(unread) do
    if i > MOST_UNREAD / 2 or lastOf[subjectOf(event)] == event then kept[#kept + 1] = event end
  end
  return kept
end

local function deliver(listener, event)
  if listener.onEvent and listener.onEvent(event) then return true end
  if not listener.unread then return false end
  if #listener.unread >= MOST_UNREAD then listener.unread = dropOlderHalf(listener.unread) end
  table.insert(listener.unread, event)
  return false
end

local hasWrapped = false

local function wrapHandlers()
  hasWrapped = true
  keyboard.startRepeats()
  for name, translate in pairs(TRANSLATIONS) do
    local handler = love.handlers[name]
    love.handlers[name] = function(...)
      local event = translate(...)
      local isUsed = event and event.isRepeat and not keyboard.gameWantsRepeats()
      for listener in pairs(listeners) do isUsed = event and deliver(listener, event) or isUsed end
      if not isUsed then return handler(...) end
    end
  end
end

---@param methods table the window's own
---@param onEvent? fun(event: bonsai.Event): any
function events.listen(methods, onEvent)
  if not hasWrapped then wrapHandlers() end
  local listener, hasRead = { onEvent = onEvent, unread = {} }, false
  listeners[listener] = true

  local function nextEvent()
    return table.remove(listener.unread, 1)
  end
  function methods:events()
    listener.unread, hasRead = listener.unread or {}, true
    return nextEvent, self
  end

  local present, close = methods.present, methods.close
  function methods:present()
    -- Most games never call win:events, so none are kept for a game that has drawn a frame without calling it.
    if not hasRead then listener.unread = nil end
    return present(self)
  end
  function methods:close()
    listeners[listener] = nil
    keyboard.setTextInput(false)
    close(self)
  end
  function methods.isOpen()
    return listeners[listener] == true
  end
end

return events
