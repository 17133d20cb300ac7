-- Turns keys, buttons and the left stick into actions, by bindings that a game can change.
local check = require "bonsai.hud.check"
local native = require "bonsai.hud.native"

---@class bonsai.hud.Binding
---@field keys? string[] such as "return", "shift+tab" or "mouse right"
---@field buttons? string[] a controller's, such as "a" or "lefttrigger"

---@class bonsai.hud.Actions
---@field bindings table<string, bonsai.hud.Binding>
---@field keys table<string, string[]> the actions of each key, with the HUD's own first
---@field buttons table<string, string[]>
---@field pulled table<string, boolean> the triggers that are down
---@field held? string the direction that a controller holds
---@field control? string the button or axis that holds it
---@field wait number until it repeats
---@field stickX number the right stick, which scrolls
---@field stickY number
local Actions = {}
Actions.__index = Actions

local DEFAULTS = {
  up = { keys = { "up" }, buttons = { "dpup" } },
  down = { keys = { "down" }, buttons = { "dpdown" } },
  left = { keys = { "left" }, buttons = { "dpleft" } },
  right = { keys = { "right" }, buttons = { "dpright" } },
  accept = { keys = { "return", "space", "keypad enter" }, buttons = { "a" } },
  cancel = { keys = { "escape" }, buttons = { "b" } },
  next = { keys = { "tab" }, buttons = {} },
  previous = { keys = { "shift+tab" }, buttons = {} },
  nextPage = { keys = { "ctrl+tab" }, buttons = { "rightshoulder" } },
  previousPage = { keys = { "ctrl+shift+tab" }, buttons = { "leftshoulder" } },
}
local DIRECTIONS = { up = true, down = true, left = true, right = true }
local REPEATS = { up = true, down = true, left = true, right = true, next = true, previous = true }
local AXES = { leftx = { { "left" }, { "right" } }, lefty = { { "up" }, { "down" } } }
local NONE = {}

-- A stick lets go nearer its centre than it takes hold, so that it does not chatter.
local PUSHED, RELEASED, DEAD_ZONE = 0.6, 0.4, 0.2
local FIRST_REPEAT, NEXT_REPEAT = 0.4, 0.12

Actions.DIRECTIONS, Actions.RELEASED = DIRECTIONS, RELEASED

local NAMES = check.kind("a list of names", function(value)
  if type(value) ~= "table" then return false end
  for key, name in pairs(value) do
    if type(key) ~= "number" or type(name) ~= "string" then return false end
  end
  return true
end)

local function chordOf(held)
  return (held.ctrl and "ctrl+" or "") .. (held.alt and "alt+" or "") .. (held.shift and "shift+" or "")
end

local function copy(list)
  return table.move(list, 1, #list, 1, {})
end

-- A name's modifiers in one order, and the rest as events have it: in lower case whatever the locale.
local function normalized(name)
  local held = {}
  name = name:gsub("[A-Z]", function(letter) return string.char(letter:byte() + 32) end)
  name = name:gsub("(%a+)%+", function(word)
    held[word] = word == "ctrl" or word == "alt" or word == "shift"
    return held[word] and "" or nil
  end)
  return chordOf(held), name
end

---@param list "keys"|"buttons"
---@param name string
---@return boolean
function Actions.canBind(list, name)
  local chord, input = normalized(name)
  return (chord == "" or list == "keys") and native.isInputName(list, input)
end

local EXAMPLES = {
  keys = '"w", "return", "left shift", "ctrl+s" or "mouse right"', buttons = '"a", "dpup", "start" or "lefttrigger"',
}

---Raises at a mistake in a table of bindings.
---@param given table
---@return true
function Actions.check(given)
  for action, binding in pairs(given) do
    check.value("the actions", "name", check.string, action)
    check.options(("the action '%s'"):format(action), binding, { keys = NAMES, buttons = NAMES })
    for list, examples in pairs(EXAMPLES) do
      for _, name in ipairs(binding[list] or NONE) do
        if not Actions.canBind(list, name) then
          check.fail("unknown name '%s' in the %s of the action '%s' (names are like %s)", name, list, action, examples)
        end
      end
    end
  end
  return true
end

local function index(bindings, list)
  local byName = {}
  for action, binding in pairs(bindings) do
    for _, given in ipairs(binding[list]) do
      local name = table.concat { normalized(given) }
      byName[name] = byName[name] or {}
      table.insert(byName[name], action)
    end
  end
  for _, actions in pairs(byName) do
    table.sort(actions, function(a, b)
      if (DEFAULTS[a] == nil) ~= (DEFAULTS[b] == nil) then return DEFAULTS[b] == nil end
      return a < b
    end)
  end
  return byName
end

---Changes the bindings that are given. One that lacks `keys` or `buttons` keeps those that it had.
---@param changes table<string, bonsai.hud.Binding>
function Actions:bind(changes)
  for action, binding in pairs(changes) do
    local old = self.bindings[action] or NONE
    self.bindings[action] = {
      keys = copy(binding.keys or old.keys or NONE), buttons = copy(binding.buttons or old.buttons or NONE),
    }
  end
  self.keys, self.buttons = index(self.bindings, "keys"), index(self.bindings, "buttons")
end

---@param changes? table<string, bonsai.hud.Binding> to the defaults
function Actions:reset(changes)
  self.bindings = {}
  self:bind(DEFAULTS)
  self:bind(changes or NONE)
end

---@return bonsai.hud.Actions
function Actions.new()
  local actions = setmetatable({ wait = 0, stickX = 0, stickY = 0, pulled = {} }, Actions)
  actions:reset()
  return actions
end

---@param action string
---@return bonsai.hud.Binding?
function Actions:copyOf(action)
  local binding = self.bindings[action]
  return binding and { keys = copy(binding.keys), buttons = copy(binding.buttons) }
end

---The actions that an event is bound to.
---@param event bonsai.Event
---@return string[]
function Actions:boundTo(event)
  local type, keys = event.type, self.keys
  if type == "keydown" or type == "keyup" then
    return keys[chordOf(event) .. tostring(event.key)] or keys[event.key] or NONE
  elseif type == "mousedown" or type == "mouseup" then
    local name = "mouse " .. (event.button or "left")
    return keys[chordOf(event) .. name] or keys[name] or NONE
  elseif type == "controllerdown" or type == "controllerup" then
    return self.buttons[event.button] or NONE
  end
  return type == "controlleraxis" and (event.value or 0) > PUSHED and self.buttons[event.axis] or NONE
end

function Actions:hold(control, direction)
  self.control, self.held, self.wait = control, direction, FIRST_REPEAT
end

function Actions:tilt(event)
  local axis, value = event.axis, event.value or 0
  local amount = math.abs(value)
  if axis == "rightx" or axis == "righty" then
    self[axis == "rightx" and "stickX" or "stickY"] = amount > DEAD_ZONE and math.max(math.min(value, 1), -1) or 0
    return NONE
  elseif not AXES[axis] then
    local wasPulled = self.pulled[axis or ""]
    self.pulled[axis or ""] = value > (wasPulled and RELEASED or PUSHED)
    return not wasPulled and self:boundTo(event) or NONE
  end
  local actions = AXES[axis][value < 0 and 1 or 2]
  if self.control == axis and (amount < RELEASED or actions[1] ~= self.held) then self:hold() end
  if amount <= PUSHED or self.held then return NONE end
  self:hold(axis, actions[1])
  return actions
end

---The actions that an event starts.
---@param event bonsai.Event
---@return string[]
function Actions:read(event)
  local type = event.type
  if type == "controlleraxis" then return self:tilt(event) end
  if type == "controllerremoved" or type == "focus" then self.stickX, self.stickY = 0, 0 end
  if type == "controllerup" and event.button == self.control or type == "controllerremoved" or type == "focus" then
    self:hold()
  end
  if type ~= "keydown" and type ~= "controllerdown" and type ~= "mousedown" then return NONE end
  local actions = self:boundTo(event)
  if type == "controllerdown" and DIRECTIONS[actions[1]] then self:hold(event.button, actions[1]) end
  return (not event.isRepeat or REPEATS[actions[1]]) and actions or NONE
end

---The held direction, each time that it is due again.
---@param dt number
---@return string?
function Actions:repeated(dt)
  if not self.held then return end
  self.wait = self.wait - dt
  if self.wait > 0 then return end
  self.wait = NEXT_REPEAT
  return self.held
end

return Actions
