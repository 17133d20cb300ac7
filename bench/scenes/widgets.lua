-- Wide scenes: the HUD toolkit. Ten labels stand for a unit's frame of ten widgets, four of which follow functions.
local A_UNIT, A_ROW = 10, 5

local function unitFrame(hud, unit)
  return hud.panel { padding = 8, gap = 4,
    hud.row { hud.icon { "🛡️", size = 20 }, hud.label(unit.name) },
    hud.bar { function() return unit.health end, max = 100, width = 200 },
    hud.bar { function() return unit.mana end, max = 100, width = 200, color = "info" },
    hud.row {
      hud.label { "Level", color = "muted" },
      hud.label(function() return unit.level end),
      hud.counter(function() return unit.gold end),
    },
  }
end

-- In each frame, one unit in `every` is hit and paid.
local function scene(name, every)
  local function bonsai(labels, win)
    local hud = require "bonsai.hud" -- LÖVE reads this file too, and cannot load it
    local units, grid, frame = {}, hud.column(), 0
    for i = 1, #labels / A_UNIT do
      units[i] = { name = "Unit " .. i, health = 100 - i, mana = 40 + i, level = i, gold = 1000 * i }
      local row = grid.children[math.ceil(i / A_ROW)] or grid:add(hud.row())
      row:add(unitFrame(hud, units[i]))
    end
    local ui = hud.new { grid }
    return function()
      frame = frame + 1
      for i = 1, every and #units or 0 do
        local unit = units[i]
        if (i + frame) % every == 0 then unit.health, unit.gold = (unit.health - 1) % 100, unit.gold + 7 end
      end
      ui:draw(win, 1 / 60)
    end
  end
  return { name = name, count = 200, bonsai = bonsai, love = false }
end

return { scene "widgets", scene("widgets-busy", 60) }
