local engine = require "bench.native"(require "bench.native.imgui", true)
local startHud = package.loadlib(package.searchpath("bench.native.imgui", package.cpath), "luaopen_imgui_hud")()

local labelDrawer = engine.drawer

function engine.drawer(scene, labels)
  local drawLabels = labelDrawer(scene, labels)
  return scene.panels and startHud(scene.panels, scene.every) or drawLabels
end

return engine
