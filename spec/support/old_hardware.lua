-- A busted helper for `make drivers`: a spec that asks for what the driver lacks is pending.
local bonsai = require "bonsai"

local function pend(ability)
  error(setmetatable({ message = "needs " .. ability }, { __type = "pending" })) -- as busted's own `pending` does
end

local probe <close> = bonsai.createWindow { headless = true, width = 1, height = 1 }
local info, methods, createWindow = probe:info(), getmetatable(probe).__index, bonsai.createWindow

function bonsai.createWindow(options)
  if info.path ~= "geometry" and type(options) == "table" and options.path == "geometry" then
    pend "geometry shaders"
  end
  return createWindow(options)
end

for method, ability in pairs { newCanvas = "canvases", newShader = "shaders" } do
  if not info[ability] then methods[method] = function() pend(ability) end end
end
