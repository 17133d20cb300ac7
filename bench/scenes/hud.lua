-- A HUD of 40 panels, each with a name, two bars and a row of three labels: 320 widgets. native/imgui_hud.cpp draws the
-- same with Dear ImGui. `imguiTarget` is how many times faster than that it should be.
local paths = require "bench.paths"

local PANELS_IN_ROW = 8

local function panelFor(hud, unit, isBound)
  local function value(key)
    return isBound and function() return unit[key] end or unit[key]
  end
  return hud.panel { padding = 8, gap = 4,
    hud.label(unit.name),
    hud.bar { value "health", max = 100, width = 130 },
    hud.bar { value "mana", max = 100, width = 130, color = "info" },
    hud.row { hud.label { "Level", color = "muted" }, hud.label(unit.level), hud.label(value "gold") },
  }
end

-- In each frame, one unit in `every` is hit and paid.
local function scene(name, panels, isBound, every, imguiTarget)
  local function bonsai(labels, win)
    local hud = require "bonsai.hud" -- LÖVE reads this file too, and cannot load it
    local units, grid, frame, row = {}, hud.column(), 0, nil
    for i = 1, panels do
      units[i] = { name = "Unit " .. i, health = 99 - i % 50, mana = 40 + i % 50, level = i % 50, gold = 1000 + i }
      row = i % PANELS_IN_ROW == 1 and grid:add(hud.row()) or row
      row:add(panelFor(hud, units[i], isBound))
    end
    local ui = hud.new { theme = { font = labels[1].font }, grid }
    return function()
      frame = frame + 1
      for i = every and frame % every + 1 or panels + 1, panels, every or 1 do
        local unit = units[i]
        unit.health, unit.gold = (unit.health - 1) % 100, (unit.gold + 7) % 9000 + 1000
      end
      ui:draw(win, 1 / 60)
    end
  end
  return {
    name = name, count = 1, text = tostring, room = { 2, 2 }, fonts = { { path = paths.sans, size = 14 } }, warmUp = 8,
    bonsai = bonsai, love = false, panels = panels, every = every, imguiTarget = imguiTarget,
  }
end

return {
  scene("hud-idle", 40, false, nil, 5),
  scene("hud-bound", 40, true, nil, 3),
  scene("hud-busy", 40, true, 10, 2),
  scene("hud-storm", 40, true, 1, 1),
  -- Nine tenths of these are below the window.
  scene("hud-bound-400", 400, true),
  scene("hud-storm-400", 400, true, 1),
}
