-- A skinned pixel-art HUD, in which every pixel is a whole art pixel. Run it with: bonsai run examples/pixel.lua
local art = require "pixel_art"
local font = require "pixel_font"
local hud = require "bonsai.hud"

local state = ...
state.volume, state.gold = state.volume or 7, state.gold or 120
local hero, slime = { life = 70, mana = 100, waits = { 0, 0, 0 } }, { life = 30 }

local frame = { image = art.frame, slice = 4, padding = { 7, 5 } }
local well = { image = art.well, slice = 2 }
local THEME = {
  font = font, padding = 4, gap = 3, margin = 4, text = "#fff4d6", accent = "#f2c14e", muted = "#aab4c8",
  skin = {
    panel = frame, menu = frame, toast = frame, dialogue = { image = art.frame, slice = 4, padding = { 8, 6, 16, 6 } },
    button = { image = art.button, slice = 3, padding = { 6, 3 },
      hover = { image = art.hovered }, pressed = { image = art.pressed } },
    focus = { image = art.corners, slice = 3 },
    item = { padding = { 9, 1 }, selected = { color = "#0000" }, focused = { color = "#0000", text = "accent" } },
    itemCursor = { image = art.pointer, width = 4, height = 7 },
    bar = { image = art.well, slice = 2, padding = 1 }, slider = well, toggle = well, cooldown = well,
    sliderThumb = { image = art.knob, width = 5, height = 7 }, portrait = { width = 20 }, icon = { width = 8 },
    cooldownSweep = { color = "#1a1423a0", border = "#a8764b" },
  },
}

local hits, toasts, talk, ui = hud.floaters { rise = 16 }, hud.toasts(), hud.dialogue { lines = 2, speed = 30 }, nil

-- The slime and the hero stand either side of the screen's middle.
local function place(offset)
  local width, height = ui:dimensions()
  return math.floor(width / 2) + offset, math.floor(height / 2) - 10
end

local function reward()
  talk:say { "THE SLIME IS GONE! TAKE THIS FOR YOUR TROUBLE.", speaker = "SMITH", portrait = art.smith,
    choices = { { "THANK YOU", id = "thanks" }, "KEEP IT" }, onDone = function(choice)
      state.gold, state.isDone = state.gold + (choice == 1 and 80 or 0), true
      toasts:push("QUEST COMPLETE", { icon = art.coin })
    end }
end

local function ability(number, icon, seconds, damage, cost)
  local function use()
    if hero.waits[number] > 0 or slime.life <= 0 or hero.mana < cost then return end
    hero.waits[number], hero.mana = seconds, hero.mana - cost
    hero.life, slime.life = math.min(hero.life + math.max(-damage, 0), 100), slime.life - math.max(damage, 0)
    local x, y = place(damage > 0 and 30 or -30)
    hits:push(x + 4, y, ("%+d"):format(-damage), { color = damage > 0 and "accent" or "good" })
    if slime.life <= 0 then reward() end
  end
  return hud.cooldown { function() return hero.waits[number] end, id = "ability " .. number, max = seconds, icon = icon,
    shape = "square", size = 20, focusable = true, autofocus = number == 1, onClick = use }
end

local function pause()
  local options
  options = hud.panel { title = "PAUSED", gap = 5, align = "stretch",
    hud.row { "VOLUME", hud.slider { state.volume, id = "volume", max = 10, step = 1, width = 60,
      onChange = function(volume) state.volume = volume end } },
    hud.toggle { state.shakes, id = "shake", text = "SCREEN SHAKE", onChange = function(on) state.shakes = on end },
    hud.button { "RESUME", id = "resume", onClick = function() ui:close(options) end },
  }
  ui:open(options, { modal = true, dismiss = true })
end

local function drawWorld(win, width, height)
  art.meadow(win, width, height)
  win:drawImage(art.hero, place(-30))
  local x, y = place(30)
  if slime.life > 0 then win:drawImage(art.slime, x, y + 4 - math.floor(ui.time * 2 % 2)) end
end

ui = hud.new { design = { 320, 180 }, scaling = "integer", theme = THEME,
  hud.custom { draw = drawWorld, width = "fill", height = "fill", margin = 0 },
  hud.marker { camera = function(win) win:scale(ui:pixelScale()) end, visible = function() return slime.life > 0 end,
    at = function() return place(34) end, gap = 1,
    "SLIME", hud.bar { function() return slime.life end, max = 30, width = 30, height = 5, color = "danger" },
  },
  hud.panel { anchor = "topleft", hud.row { hud.icon(art.coin), hud.counter(function() return state.gold end) } },
  hud.button { "MENU", id = "menu", anchor = "topright", onClick = pause },
  hud.row { anchor = "bottom", align = "center", gap = 5,
    visible = function() return slime.life > 0 or state.isDone end,
    hud.bar { function() return hero.life end, max = 100, image = art.life, fills = "up" },
    ability(1, art.sword, 0.5, 6, 0), ability(2, art.flame, 3, 14, 35), ability(3, art.potion, 8, -25, 0),
    hud.bar { function() return hero.mana end, max = 100, image = art.mana, fills = "up" },
  },
  hits, talk, toasts,
}

return function(win, dt, events)
  for number, wait in ipairs(hero.waits) do hero.waits[number] = math.max(wait - dt, 0) end
  hero.mana = math.min(hero.mana + 2 * dt, 100)
  win:clear "#4f9447"
  ui:draw(win, dt, events)
end
