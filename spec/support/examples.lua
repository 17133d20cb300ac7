-- Runs one of the examples' HUDs in this process, without its painted scenery.
local hud = require "bonsai.hud"

local examples = {}

-- Returns the script's frame function, its HUD and its state.
function examples.load(name, folder)
  folder = folder or "examples"
  local ui
  local modules = { ["bonsai.hud"] = setmetatable({ new = function(props)
    ui = hud.new(props)
    return ui
  end }, { __index = hud }) }
  local globals = setmetatable({}, { __index = _G })
  local function run(script, ...) return assert(loadfile(("%s/%s.lua"):format(folder, script), "t", globals))(...) end
  function globals.require(module)
    modules[module] = modules[module] or module:find "^bonsai" and require(module) or run(module)
    return modules[module]
  end
  globals.require("scenery").cover = function() end
  local state = {}
  local frame = run(name, state)
  return frame, ui, state
end

return examples
