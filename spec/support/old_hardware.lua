-- A busted helper for `make drivers`: a spec that asks for what the driver lacks is pending.
local bonsai = require "bonsai"
local busted = require "busted"

local probe <close> = bonsai.createWindow { headless = true, width = 1, height = 1 }
local info, methods, createWindow = probe:info(), getmetatable(probe).__index, bonsai.createWindow

function bonsai.createWindow(options)
  if info.path ~= "geometry" and type(options) == "table" and options.path == "geometry" then
    busted.pending "needs geometry shaders"
  end
  return createWindow(options)
end

for method, ability in pairs { newCanvas = "canvases", newShader = "shaders" } do
  if not info[ability] then methods[method] = function() busted.pending("needs " .. ability) end end
end
