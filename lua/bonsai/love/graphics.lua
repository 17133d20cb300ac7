---Keeps attached windows in step with love.graphics: its batch, its canvas, its scale and its context.
local love = rawget(_G, "love")
local compat = require "bonsai.compat"

local graphics = {}

---The attached windows that are open.
local windows = setmetatable({}, { __mode = "k" })

local target = {}

local function describeTarget(win)
  local canvas = love.graphics.getCanvas()
  while type(canvas) == "table" do canvas = canvas[1] end
  target.dpiScale = canvas and canvas:getDPIScale() or love.graphics.getDPIScale()
  target.colorSpace = not canvas and "srgb" or love.graphics.isGammaCorrect() and "linear" or "raw"
  target.topDown = canvas ~= nil
  win:setTarget(target)
end

---What was drawn before LÖVE changes its target belongs on the old one.
local function beforeChange()
  if not love.graphics.isActive() then return end
  for win in pairs(windows) do win:flush() end
end

---The deepest level of LÖVE's stack at which its canvas was set. Only a `pop` from there can set it back.
local depthOfChange = 0

local function afterChange(...)
  if love.graphics.isActive() then
    depthOfChange = love.graphics.getStackDepth()
    for win in pairs(windows) do describeTarget(win) end
  end
  return ...
end

local function afterNewMode(...)
  if love.graphics.isActive() then
    for win in pairs(windows) do win:reattach() end
  end
  return afterChange(...)
end

---Returns what one of LÖVE's functions returned, or raises its error as if the game had called it directly.
local function passOn(name, succeeded, ...)
  if succeeded then return ... end
  local problem = ...
  if type(problem) ~= "string" or problem:find "^[^\n]-:%d+:" then error(problem, 0) end
  error((problem:gsub("'%?'", "'" .. name .. "'")), 2)
end

local function surround(owner, name, after)
  local original = owner[name]
  owner[name] = function(...)
    beforeChange()
    return passOn(name, after(pcall(original, ...)))
  end
end

---Canvas:renderTo sets the canvas from C, where love.graphics.setCanvas is not called.
local function watchRenderTo()
  local canvases = debug.getregistry().Canvas
  local renderTo = canvases.renderTo
  function canvases.renderTo(canvas, ...)
    local arguments, count = { ... }, select("#", ...)
    local place = type(arguments[1]) == "number" and 2 or 1
    local draw = arguments[place]
    if type(draw) == "function" then
      arguments[place] = function(...)
        afterChange()
        local succeeded, problem = pcall(draw, ...)
        beforeChange()
        if not succeeded then error(problem, 0) end
      end
    end
    return renderTo(canvas, compat.unpack(arguments, 1, count))
  end
  surround(canvases, "renderTo", afterChange)
end

local isWatching = false

local function watchLove()
  isWatching = true
  surround(love.graphics, "setCanvas", afterChange)
  surround(love.graphics, "reset", afterChange)
  surround(love.window, "setMode", afterNewMode)
  surround(love.window, "updateMode", afterNewMode)
  watchRenderTo()
  local pop = love.graphics.pop
  function love.graphics.pop()
    if depthOfChange == 0 or love.graphics.getStackDepth() > depthOfChange then return pop() end
    beforeChange()
    return afterChange(pop())
  end
end

---@param win bonsai.Window
---@param methods table the window's own
function graphics.follow(win, methods)
  if not isWatching then watchLove() end
  windows[win] = true
  afterChange()

  -- LÖVE holds back its latest shapes and text, which belong under ours.
  for _, name in ipairs { "flush", "present", "readPixels", "screenshot", "setCanvas" } do
    local method = methods[name]
    methods[name] = function(...)
      love.graphics.flushBatch()
      return method(...)
    end
  end

  local present, close = methods.present, methods.close
  function methods:present()
    present(self)
    describeTarget(self) -- the window may have moved to a display of another scale
  end
  function methods:close()
    windows[self] = nil
    close(self)
  end
end

return graphics
