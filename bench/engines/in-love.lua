-- bonsai inside LÖVE, through bonsai.love. LÖVE clears and shows the frame, as it does for its own text.
-- luacheck: std luajit
local engine = require "bench.bonsai" "geometry"
local host = require "bench.engines.love"

local win

function engine.open(width, height)
  host.open(width, height)
  win = require("bonsai.love").attach()
  engine.use(win)
end

engine.clear, engine.screenshot = host.clear, host.screenshot

-- An empty frame has no call of ours, so that the whole cost of sharing the context is counted.
local drawer = engine.drawer
function engine.drawer(...)
  local draw = drawer(...)
  return function()
    draw()
    win:present()
  end
end

engine.present = host.present

return engine
