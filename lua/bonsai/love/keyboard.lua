---Shares love.keyboard with the game: its names for keys, its key repeat and its text input.
local love = rawget(_G, "love")

local keyboard = {}

local ourNames, loveNames = { kpenter = "keypad enter", mode = "modeswitch" }, {}
for _, key in ipairs { "shift", "ctrl", "alt", "gui" } do
  ourNames["l" .. key], ourNames["r" .. key] = "left " .. key, "right " .. key
end
for _, key in ipairs { "search", "home", "back", "forward", "stop", "refresh", "bookmarks" } do
  ourNames["app" .. key] = "ac " .. key
end
for key in ("0123456789.,/*-+="):gmatch "." do ourNames["kp" .. key] = "keypad " .. key end
for theirs, ours in pairs(ourNames) do loveNames[ours] = theirs end

---@param key string LÖVE's name for a key or a scancode
---@return string
function keyboard.ourName(key)
  return ourNames[key] or key
end

---@param key string our name for a key or a scancode
---@return string
function keyboard.loveName(key)
  return loveNames[key:lower()] or key:lower()
end

local gameWantsRepeats = true

---Menus, sliders and fields need a held key to repeat, so LÖVE's repeat stays on. The game's setting is kept here.
function keyboard.startRepeats()
  if not love.keyboard then return end
  gameWantsRepeats = love.keyboard.hasKeyRepeat()
  love.keyboard.setKeyRepeat(true)
  love.keyboard.hasKeyRepeat = keyboard.gameWantsRepeats
  function love.keyboard.setKeyRepeat(enabled) gameWantsRepeats = not not enabled end
end

---@return boolean
function keyboard.gameWantsRepeats()
  return gameWantsRepeats
end

---The game's own setting, while a field has turned text input on.
---@type boolean?
local gameWantsText
local textArea = { 0, 0, 0, 0 }

local function startTextInput()
  love.keyboard.setTextInput(true, textArea[1], textArea[2], textArea[3], textArea[4])
end

---Turning it off gives the game its own setting back.
---@param enabled boolean
function keyboard.setTextInput(enabled)
  if enabled and love.keyboard and gameWantsText == nil then
    gameWantsText = love.keyboard.hasTextInput()
    startTextInput()
  elseif not enabled and gameWantsText ~= nil then
    love.keyboard.setTextInput(gameWantsText)
    gameWantsText = nil
  end
end

---@param x integer
---@param y integer
---@param width integer
---@param height integer
function keyboard.setTextArea(x, y, width, height)
  textArea[1], textArea[2], textArea[3], textArea[4] = x, y, width, height
  if love.keyboard and love.keyboard.hasTextInput() then startTextInput() end
end

return keyboard
