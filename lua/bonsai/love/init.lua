---bonsai inside a LÖVE game: `local win = require("bonsai.love").attach()`.
---Once this is required, bonsai loads files through `love.filesystem`.
local love = rawget(_G, "love")
assert(love, "bonsai.love is for games that run in LÖVE")

local bonsai = require "bonsai"
local events = require "bonsai.love.events"
local graphics = require "bonsai.love.graphics"
local input = require "bonsai.love.input"
local keyboard = require "bonsai.love.keyboard"

bonsai.setReader(require "bonsai.love.read")

---@class bonsai.LoveOptions: bonsai.RendererOptions
---@field onEvent? fun(event: bonsai.Event): any gets each event first; LÖVE's callback is skipped if it returns true

local OPTIONS = { path = true, atlasBudget = true, onEvent = true }

local function checkOptions(options)
  if type(options) ~= "table" then error("the options must be a table, got " .. type(options), 3) end
  for key in pairs(options) do
    if not OPTIONS[key] then
      error(("unknown key '%s' in the options (its keys are path, atlasBudget, onEvent)"):format(key), 3)
    end
  end
  if options.onEvent ~= nil and type(options.onEvent) ~= "function" then
    error("'onEvent' must be a function, got " .. type(options.onEvent), 3)
  end
end

local function copyOf(original)
  local copy = {}
  for key, value in pairs(original) do copy[key] = value end
  return copy
end

---Gives the window methods of its own, to be changed. It stays a real window, which C functions accept.
local function ownMethods(win)
  local metatable = copyOf(debug.getmetatable(win))
  metatable.__index = copyOf(metatable.__index)
  debug.setmetatable(win, metatable)
  return metatable.__index
end

local bonsaiLove = {}

---A window that draws into LÖVE's.
---@param options? bonsai.LoveOptions
---@return bonsai.Window
function bonsaiLove.attach(options)
  options = options or {}
  checkOptions(options)
  if not (love.graphics and love.graphics.isActive()) then error("LÖVE has no window open yet", 2) end
  local win = bonsai.attach {
    path = options.path,
    atlasBudget = options.atlasBudget,
    clipboard = love.system and love.system.getClipboardText,
    setClipboard = love.system and love.system.setClipboardText,
    setTextInput = keyboard.setTextInput,
    setTextArea = keyboard.setTextArea,
  }
  local methods = ownMethods(win)
  graphics.follow(win, methods)
  events.listen(methods, options.onEvent)
  input.addMethods(methods)
  return win
end

return bonsaiLove
