---A window's keyboard, mouse and loop methods, in terms of LÖVE's.
local love = rawget(_G, "love")
local keyboard = require "bonsai.love.keyboard"

local input = {}

input.MOUSE_BUTTONS = { "left", "right", "middle", "back", "forward" }

local METHODS = {
  isKeyDown = function(_, key) return love.keyboard.isDown(keyboard.loveName(key)) end,
  isScancodeDown = function(_, key) return love.keyboard.isScancodeDown(keyboard.loveName(key)) end,
  mouse = function() return math.floor(love.mouse.getX()), math.floor(love.mouse.getY()) end,
  hasFocus = function() return love.window.hasFocus() end,
  quit = function() love.event.quit() end,
  setTitle = function(_, title) love.window.setTitle(title) end,
  setSize = function(_, width, height) love.window.updateMode(width, height, {}) end,
  setFullscreen = function(_, isOn) love.window.setFullscreen(isOn, "desktop") end,
}

function METHODS.isMouseDown(_, button)
  for number, name in ipairs(input.MOUSE_BUTTONS) do
    if name == (button or "left") then return love.mouse.isDown(number) end
  end
  error(("'button' must be one of %s, got %s"):format(table.concat(input.MOUSE_BUTTONS, ", "), button), 2)
end

---@param methods table the window's own
function input.addMethods(methods)
  for name, method in pairs(METHODS) do methods[name] = method end

  -- One of LÖVE's frames may have several of our presents.
  local deltaTime, setTimeStep, hasStep = methods.deltaTime, methods.setTimeStep, false
  function methods:setTimeStep(seconds)
    setTimeStep(self, seconds)
    hasStep = seconds ~= nil
  end
  function methods:deltaTime()
    return not hasStep and love.timer and love.timer.getDelta() or deltaTime(self)
  end
end

return input
