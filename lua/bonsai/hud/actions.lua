-- Turns keys, controller buttons and the left stick into the same few actions.

---@alias bonsai.hud.Action "up"|"down"|"left"|"right"|"accept"|"cancel"|"next"|"previous"

local KEYS = {
  up = "up", down = "down", left = "left", right = "right", ["return"] = "accept", ["keypad enter"] = "accept",
  space = "accept", escape = "cancel", tab = "next",
}
local DIRECTIONS = { dpup = "up", dpdown = "down", dpleft = "left", dpright = "right" }
local BUTTONS = { a = "accept", b = "cancel", rightshoulder = "next", leftshoulder = "previous" }
local AXES = { leftx = { "left", "right" }, lefty = { "up", "down" } }

-- A stick lets go nearer its centre than it takes hold, so that it does not chatter.
local PUSHED, RELEASED = 0.6, 0.4
local FIRST_REPEAT, NEXT_REPEAT = 0.4, 0.12

---@class bonsai.hud.Actions
---@field held? bonsai.hud.Action the direction that a controller holds
---@field control? string the button or axis that holds it
---@field wait number
local Actions = {}
Actions.__index = Actions

function Actions.new()
  return setmetatable({ wait = 0 }, Actions)
end

function Actions:hold(control, direction)
  self.control, self.held, self.wait = control, direction, FIRST_REPEAT
  return direction
end

function Actions:tilt(axis, value)
  if not AXES[axis] then return end
  local direction = AXES[axis][value < 0 and 1 or 2]
  if self.control == axis and (math.abs(value) < RELEASED or direction ~= self.held) then self:hold() end
  if math.abs(value) > PUSHED and not self.held then return self:hold(axis, direction) end
end

---@param event bonsai.Event
---@return bonsai.hud.Action?
function Actions:read(event)
  local type = event.type
  if type == "keydown" then
    local action = KEYS[event.key]
    if event.isRepeat and (action == "accept" or action == "cancel") then return end
    return action == "next" and event.shift and "previous" or action
  elseif type == "controllerdown" then
    return DIRECTIONS[event.button] and self:hold(event.button, DIRECTIONS[event.button]) or BUTTONS[event.button]
  elseif type == "controlleraxis" then
    return self:tilt(event.axis, event.value)
  elseif type == "controllerup" and event.button == self.control or type == "controllerremoved" or type == "focus" then
    self:hold()
  end
end

---The held direction, each time that it is due again.
---@param dt number
---@return bonsai.hud.Action?
function Actions:repeated(dt)
  if not self.held then return end
  self.wait = self.wait - dt
  if self.wait > 0 then return end
  self.wait = NEXT_REPEAT
  return self.held
end

return Actions
