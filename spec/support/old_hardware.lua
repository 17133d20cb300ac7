-- A busted helper for `make drivers`: a spec that asks for what the driver lacks is pending.
local bonsai = require "bonsai"

local pend = require "busted.core"().pending -- the one that stops a spec, which only specs have in scope

local probe <close> = bonsai.createWindow { headless = true, width = 1, height = 1 }
local info, createWindow = probe:info(), bonsai.createWindow

if info.path ~= "geometry" then
  -- Each spec file loads its own copy.
  package.preload["spec.support.pictures"] = function()
    local pictures = dofile "spec/support/pictures.lua"
    pictures.paths = { "immediate" }
    return pictures
  end
end

-- A window that lacks something has a table of methods of its own.
function bonsai.createWindow(options)
  if type(options) == "table" and options.path == "geometry" and info.path ~= "geometry" then
    pend "needs geometry shaders"
  end
  local win = createWindow(options)
  for method, ability in pairs { newCanvas = "canvases", newShader = "shaders" } do
    if not info[ability] then getmetatable(win).__index[method] = function() pend("needs " .. ability) end end
  end
  return win
end
