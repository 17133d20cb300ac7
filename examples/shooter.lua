-- A shooter's HUD over a game that plays itself. Run it with: bonsai run examples/shooter.lua
local bonsai = require "bonsai"
local hud = require "bonsai.hud"
local scenery = require "scenery"

local game = { time = 0, health = 86, shield = 60, ammo = 30, score = 48200, shots = 0 }
local TARGETS = { "Scout", "Gunship", "Interceptor" }
local heavy = bonsai.systemFont("sans", { size = 40, bold = true, features = { tnum = true } })
local small = heavy:withSize(14)

local function dronePlace(i)
  return 640 + math.sin(game.time * 0.35 + i * 2.1) * 330, 255 + math.cos(game.time * 0.6 + i * 1.7) * 55
end

local function drawWorld(win)
  scenery.desert(win, game.time)
  for i = 1, 3 do
    local x, y = dronePlace(i)
    scenery.drone(win, x, y, 30 - i * 5)
  end
  local x, y = dronePlace(1)
  for quarter = 0, 3 do
    local angle = game.time + quarter * math.pi / 2
    win:drawArc(x, y, 62, angle, angle + 0.9, { width = 2, color = "#ffffffd0" })
  end
end

local function drawCompass(win, width)
  local heading = 20 + math.sin(game.time * 0.35) * 25
  for degrees = -90, 135, 15 do
    local offset = (degrees - heading) * 3.4
    local style = { anchor = "top", opacity = math.min(2.5 - 5 * math.abs(offset) / width, 1) }
    local name = ({ "N", "NE", "E", "SE", "S", "SW", "W", "NW" })[degrees % 360 / 45 + 1]
    if style.opacity > 0 then
      win:drawRect(width / 2 + offset, 0, 2, name and 12 or 6, style)
      win:renderText(width / 2 + offset, 15, name or degrees % 360, name and small or small:withSize(11), style)
    end
  end
  win:drawRect(width / 2, -4, 3, 18, { anchor = "top", color = "#ffc857" })
end

local function drawRadar(win, size)
  local radius, sweep = size / 2, game.time * 2
  win:drawCircle(radius, radius, radius, { color = "#0b1024c0", border = { width = 2, color = "#35e0ff90" } })
  for ring = 1, 2 do win:drawCircle(radius, radius, radius * ring / 3, { border = { color = "#35e0ff40" } }) end
  for trail = 1, 8 do win:drawArc(radius, radius, radius - 2, sweep - trail / 8, sweep, "#35e0ff0c") end
  for i = 1, 3 do
    local x, y = dronePlace(i)
    win:drawCircle(radius + (x - 640) / 8, y / 3 - 42, 4, "#ff4d5e")
  end
  win:drawCircle(radius, radius, 4)
end

local function gauge(name, key, color, segments)
  return hud.row {
    hud.label { name, font = small, size = 13, color = "muted", width = 62 },
    hud.bar { function() return game[key] end, max = 100, color = color, segments = segments, width = 220 },
    hud.label { function() return game[key] end, font = heavy, size = 20, width = 40, align = "right" },
  }
end

local function ability(icon, key, seconds)
  return hud.cooldown { function() return math.max(seconds - game.time % (seconds + 2), 0) end,
    max = seconds, icon = icon, key = key }
end

local hits = hud.floaters { font = heavy, size = 24 }
local feed = hud.toasts { anchor = "topright", y = 90, limit = 3 }
local ui = hud.new {
  theme = { panel = "#0b1024d0", info = "#35e0ff" },
  hud.custom { anchor = "topleft", width = 150, height = 150, draw = drawRadar },
  hud.custom { anchor = "top", width = 460, height = 40, draw = drawCompass },
  hud.column { anchor = "topright", align = "end", gap = 0,
    hud.label { "SCORE", font = small, color = "muted" },
    hud.counter { function() return game.score end, font = heavy, color = "accent" },
  },
  hud.panel { anchor = "bottomleft", gap = 2, gauge("SHIELD", "shield", "info", 5), gauge("HEALTH", "health", "good") },
  hud.row { anchor = "bottom", gap = 12, ability("⚡", "Q", 2), ability("🛡️", "E", 7), ability("🚀", "F", 11) },
  hud.panel { anchor = "bottomright", width = 260, gap = 2,
    hud.row { width = "fill",
      hud.label { "PULSE RIFLE", font = small, color = "muted", width = "fill" },
      hud.label { function() return game.ammo end, format = "%02d", font = heavy },
    },
    hud.bar { function() return game.ammo end, max = 30, segments = 15, color = "accent", width = "fill", height = 8 },
  },
  feed, hits,
}

local function fire(win)
  game.shots, game.ammo = game.shots + 1, (game.ammo - 1) % 31
  local isCritical, x, y = game.shots % 4 == 0, dronePlace(1)
  x, y = ui:toLocal(win:toScreen(x + (game.shots % 3 - 1) * 95, y - 45 - game.shots % 3 % 2 * 30))
  hits:push(x, y, isCritical and "240!" or math.random(40, 90), isCritical and { color = "accent", size = 40 } or nil)
  if game.shots % 5 == 0 then
    game.score = game.score + 250
    feed:push(bonsai.markup("{1} down  [b][color=#ffc857]+250[/color][/b]", { TARGETS[game.shots % 3 + 1] }),
      { icon = "🎯" })
  elseif game.shots % 6 == 0 then
    game.health, game.shield = (game.health - 34) % 80 + 20, math.random(2, 5) * 20
  end
end

return function(win, dt, events)
  game.time = game.time + dt
  scenery.cover(win, drawWorld)
  ui:draw(win, dt, events)
  if game.time > game.shots * 0.33 then scenery.cover(win, fire) end
end
