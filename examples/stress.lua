-- Thousands of moving labels; Up and Down double and halve them. Run it with: bonsai run examples/stress.lua
local bonsai = require "bonsai"
local hud = require "bonsai.hud"
local scenery = require "scenery"

local WORDS = { "star", "étoile", "звезда", "星", "별", "نجمة", "तारा", "αστέρι", "ดาว", "כוכב", "Stern", "yıldız" }
local state = ...
state.count = state.count or 2000

local font, styles = bonsai.systemFont "sans", {}
for i = 1, 32 do
  local far = i / 32
  local color = { 1.3 - far, 0.85 - far * 0.2, 0.3 + far, 0.9 }
  styles[i] = { anchor = "center", size = 9 + math.floor(i / 8) * 2, color = color }
end

local ui = hud.new {
  hud.performance { anchor = "topright" },
  hud.panel { anchor = "topleft", gap = 0,
    hud.counter { function() return state.count end, format = "%s labels", size = 28, bold = true },
    hud.label { "Up doubles them, Down halves them", size = 14, color = "muted" },
  },
}

local function drawGalaxy(win)
  win:drawRect(0, 0, 1280, 720, "#060714")
  scenery.light(win, 640, 370, 620, "#6a4dff60", 1.8)
  for i = 1, state.count do
    local far = math.sqrt(i / state.count)
    local angle = i % 3 * math.pi * 2 / 3 + far * 5 + scenery.noise(i) ^ 2 * 1.15 - ui.time * 0.15
    local x, y = 640 + math.cos(angle) * far * 700, 370 + math.sin(angle) * far * 390
    win:renderText(x, y, WORDS[math.floor(i / 3) % #WORDS + 1], font, styles[math.ceil(far * #styles)])
  end
  scenery.light(win, 640, 370, 200, "#fff0c8", 1.8)
end

return function(win, dt, events)
  for _, event in ipairs(events) do
    if event.type == "keydown" and event.key == "up" then state.count = math.min(state.count * 2, 256000) end
    if event.type == "keydown" and event.key == "down" then state.count = math.max(math.floor(state.count / 2), 125) end
  end
  scenery.cover(win, drawGalaxy)
  ui:draw(win, dt, events)
end
