-- Runs one Lua block of the docs, given as a file, with the globals that the docs take for granted.
local bonsai = require "bonsai"

local MOST_FRAMES = 20

local win = bonsai.createWindow { width = 640, height = 360 }
_G.bonsai, _G.win, _G.font = bonsai, win, bonsai.loadFont("fonts/Title.ttf", 24)

-- Plays a user who closes each window before long, which ends a main loop.
local methods, frames = debug.getmetatable(win).__index, 0
local present = methods.present
function methods.present(window)
  present(window)
  frames = frames + 1
  if frames >= MOST_FRAMES then pcall(window.quit, window) end
end

local state = {}
local frame = assert(loadfile(arg[1]))(state, win)
if type(frame) == "function" then
  frame(win, 0, {}, state)
  frame(win, 1 / 60, { { type = "mousedown", x = 1, y = 1, button = "left", clicks = 1 } }, state)
end
if win:isOpen() then win:present() end
