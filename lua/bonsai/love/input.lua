---A window's keyboard, mouse and loop methods, in terms of LÖVE's.
local love = rawget(_G, "love")

local input = {}

input.MOUSE_BUTTONS = { "left", "right", "middle", "back", "forward" }

local ourKeyNames, loveKeyNames = { kpenter = "keypad enter", mode = "modeswitch" }, {}
for _, key in ipairs { "shift", "ctrl", "alt", "gui" } do
  ourKeyNames["l" .. key], ourKeyNames["r" .. key] = "left " .. key, "right " .. key
end
for key in ("0123456789.,/*-+="):gmatch "." do ourKeyNames["kp" .. key] = "keypad " .. key end
for theirs, ours in pairs(ourKeyNames) do loveKeyNames[ours] = theirs end

---@param key string LÖVE's name for a key or a scancode
---@return string
function input.keyName(key)
  return ourKeyNames[key] or key
end

---The game's own settings, while a field has taken over the keyboard.
---@type { textInput: boolean, keyRepeat: boolean }?
local gameSettings
local textArea = { 0, 0, 0, 0 }

local function showTextArea()
  love.keyboard.setTextInput(true, textArea[1], textArea[2], textArea[3], textArea[4])
end

---A field needs text and repeating keys. Afterwards the game gets its own settings back.
---@param enabled boolean
function input.setTextInput(enabled)
  local keyboard = love.keyboard
  if enabled and keyboard and not gameSettings then
    gameSettings = { textInput = keyboard.hasTextInput(), keyRepeat = keyboard.hasKeyRepeat() }
    keyboard.setKeyRepeat(true)
    showTextArea()
  elseif not enabled and gameSettings then
    keyboard.setKeyRepeat(gameSettings.keyRepeat)
    keyboard.setTextInput(gameSettings.textInput)
    gameSettings = nil
  end
end

---@param x integer
---@param y integer
---@param width integer
---@param height integer
function input.setTextArea(x, y, width, height)
  textArea[1], textArea[2], textArea[3], textArea[4] = x, y, width, height
  if love.keyboard and love.keyboard.hasTextInput() then showTextArea() end
end

---Whether keys repeat only for a field's sake.
---@return boolean
function input.hidesRepeats()
  return gameSettings ~= nil and not gameSettings.keyRepeat
end

local METHODS = {
  isKeyDown = function(_, key) return love.keyboard.isDown(loveKeyNames[key] or key) end,
  isScancodeDown = function(_, key) return love.keyboard.isScancodeDown(loveKeyNames[key] or key) end,
  mouse = function() return math.floor(love.mouse.getX()), math.floor(love.mouse.getY()) end,
  hasFocus = function() return love.window.hasFocus() end,
  quit = function() love.event.quit() end,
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
