-- Loads a user's script and draws its frames. An error in it becomes a text with a traceback.
local bonsai = require "bonsai"
local failure = require "bonsai.cli.failure"

---@alias bonsai.Frame fun(win: bonsai.Window, dt: number, events: bonsai.Event[], state: table)

---@class bonsai.cli.Script
---@field name string its file
---@field win bonsai.Window
---@field state table
---@field frame? bonsai.Frame
---@field problem? string why there is no frame function
local Script = {}
Script.__index = Script

local BACKGROUND = "#101820"
local OWN_FOLDER = debug.getinfo(1, "S").source:match "^(.*[/\\])"

---The calls in the user's code and the libraries that it uses, without those of the command.
local function traceback()
  local MOST_LEVELS, lines = 24, {}
  for level = 3, MOST_LEVELS do
    local call = debug.getinfo(level, "Sln")
    if not call then break end
    if call.currentline > 0 and call.source:sub(1, #OWN_FOLDER) ~= OWN_FOLDER and call.source ~= "@" .. arg[0] then
      local place = call.what == "main" and "the top level" or call.name and "'" .. call.name .. "'" or "a function"
      lines[#lines + 1] = ("\n  %s:%d: in %s"):format(call.short_src, call.currentline, place)
    end
  end
  return table.concat(lines)
end

local function describe(problem)
  return failure.isInterrupt(problem) and problem or tostring(problem) .. traceback()
end

function Script:attempt(action, ...)
  local succeeded, problem = xpcall(action, describe, self, ...)
  if succeeded then return end
  if failure.isInterrupt(problem) then error(problem, 0) end
  self.frame, self.problem = nil, tostring(problem)
end

local function refuseWindow()
  error("a script that opens its own window runs with 'bonsai exec'; for this command, return a frame function", 2)
end

local function runTopLevel(self)
  local chunk, problem = loadfile(self.name, "t")
  if not chunk then error(problem, 0) end
  local frame = chunk(self.state, self.win)
  if type(frame) ~= "function" then
    error(("%s must end with 'return function(win, dt, events, state) ... end', but returned %s")
      :format(self.name, frame == nil and "nothing" or "a " .. type(frame)), 0)
  end
  self.frame = frame
end

---Runs the top level, again if it has run before.
function Script:load()
  local createWindow = bonsai.createWindow
  self.frame, self.problem, bonsai.createWindow = nil, nil, refuseWindow
  self:attempt(runTopLevel)
  bonsai.createWindow = createWindow
end

local function runFrame(self, events, finish)
  local win = self.win
  win:clear(BACKGROUND)
  self.frame(win, win:deltaTime(), events, self.state)
  finish(win)
end

---Clears the window and calls the frame function.
---@param events bonsai.Event[]
---@param finish fun(win: bonsai.Window) ends the frame; drawing's errors, which are the script's, show there
function Script:draw(events, finish)
  self:attempt(runFrame, events, finish)
end

---Ends a frame without making its pixels, which resets the stack and moves the clock.
---@param win bonsai.Window
function Script.skipFrame(win)
  win:setCanvas()
  win:clear()
  win:present()
end

---@param name string
---@param win bonsai.Window
---@return bonsai.cli.Script
function Script.new(name, win)
  return setmetatable({ name = name, win = win, state = {} }, Script)
end

return Script
