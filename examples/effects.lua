-- A gallery of effects.
-- Usage: lua5.4 examples/effects.lua [picture.png]
local bonsai = require "bonsai"

local COLUMNS, CARD_WIDTH, CARD_HEIGHT, GAP = 4, 270, 150, 12
local GOLD, INK = "#ffd24a", "#10141c"

local picture = arg[1]
local win = bonsai.createWindow {
  title = "Effects", width = COLUMNS * (CARD_WIDTH + GAP) + GAP, height = 4 * (CARD_HEIGHT + GAP) + GAP,
  headless = picture and true,
}
local font, small = bonsai.systemFont("sans", 20), bonsai.systemFont("sans", 13)

-- Big, bold and centred, unless the style says otherwise.
local function headline(style)
  return setmetatable(style, { __index = { size = 42, bold = true, anchor = "capcenter" } })
end

local function word(text, style)
  headline(style)
  return function(time)
    style.time = time
    win:renderText(0, 0, text, font, style)
  end
end

local function damageNumbers()
  local style = headline { color = "#fff", outline = { width = 3, color = "#b3202c" }, shadow = { y = 3 }, size = 28 }
  return function(time)
    for i = 1, 5 do
      local age = (time / 2 + i * 0.4) % 1
      style.opacity = math.min(1.6 * (1 - age), 1)
      win:renderText((i - 3) * 48, 36 - age * 72, -i * 37 % 89 - 100, font, style)
    end
  end
end

local function typewriter()
  local speech = bonsai.newText(bonsai.markup(
    "Take the [color=#ffd24a]old key[/color], and do [shake=1][b]not[/b][/shake] wake what sleeps [wave=2]below.[/wave]"
  ), font, { width = 230, anchor = "center", fadeIn = 6 })
  local style = {}
  return function(time)
    style.reveal, style.time = time * 18 % 100, time
    win:renderText(0, 0, speech, style)
  end
end

local function bounce(index, time)
  local lift = math.max(math.sin(time * 4 - index * 0.6), 0)
  return 0, -14 * lift, 1 + 0.15 * lift, -0.15 * lift, lift > 0.5 and GOLD or nil
end

local function crawl()
  local text = bonsai.newText("The siege has\nlasted a hundred\ndays, and the\nwells are dry.", font,
    { size = 26, bold = true, align = "center", anchor = "center", color = GOLD })
  return function(time)
    win:translate(0, -14)
    win:perspective(220)
    win:rotateX(0.85)
    win:rotate(0.08 * math.sin(time))
    win:renderText(0, 0, text)
  end
end

local function zoom()
  local style = headline { size = 16, outline = { width = 0.6, color = "#2f80ed" }, anchor = { 0.55, 0.55 } }
  return function(time)
    win:clip(-CARD_WIDTH / 2 + 8, -56, CARD_WIDTH - 16, 112)
    win:scale(2 ^ (2.5 + 3 * math.sin(time * 0.8 - 2.2)))
    win:renderText(0, 0, "Zoom", font, style)
  end
end

local function gauges()
  local track, ring = { border = { width = 8, color = "#ffffff20" } }, { width = 8, color = "#5ee08a" }
  local number, trough = headline { size = 20 }, { color = "#00000060", radius = 8, border = { color = "#ffffff50" } }
  local bars = {
    { gradient = { from = "#ff8a70", to = "#d8283c" }, radius = 5 },
    { gradient = { from = "#7fd0ff", to = "#2f60e0" }, radius = 5 },
  }
  return function(time)
    local share = 0.6 + 0.3 * math.sin(time)
    win:drawCircle(-70, 0, 42, track)
    win:drawArc(-70, 0, 42, -math.pi / 2, (share * 2 - 0.5) * math.pi, ring)
    win:renderText(-70, 0, math.floor(share * 100), font, number)
    for i, bar in ipairs(bars) do
      win:drawRect(-10, i * 28 - 51, 124, 18, trough)
      win:drawRect(-7, i * 28 - 48, 118 * share / i, 12, bar)
    end
  end
end

local function markup()
  local text = bonsai.newText(bonsai.markup(
    "[u]Sword[/u] of [gradient from=#fff to=#7fd0ff][b]Frost[/b][/gradient] ❄\u{FE0F}\n"
      .. "[color=#8fa3b8][s]120[/s][/color] [highlight=#8a1c28] 80 gold [/highlight]\n"
      .. "[glow=6 color=#a4f]Rare[/glow] 稀有"
  ), font, { anchor = "center", align = "center" })
  return function() win:renderText(0, 0, text) end
end

local function stamp()
  local frame = { border = { width = 4, color = "#ff6b6b" }, radius = 10, anchor = "center" }
  local style = headline { size = 34, color = "#ff6b6b", letterSpacing = 2 }
  return function(time)
    win:rotate(-0.2 + 0.05 * math.sin(time * 2))
    win:drawRect(0, 0, 190, 58, frame)
    win:renderText(0, 0, "WANTED", font, style)
  end
end

local CARDS = {
  { "outline", word("Victory", { color = GOLD, outline = { width = 3, color = INK } }) },
  { "stacked outlines", word("Smash!", {
    outline = { { width = 3, color = "#e0306a" }, { width = 3, color = INK }, { width = 2, color = "#fff" } },
  }) },
  { "hard shadow", word("Arcade", { color = "#7fe8d0", shadow = { x = 3, y = 3, color = "#101828" } }) },
  { "blurred shadow", word("Floating", { shadow = { y = 8, blur = 10 } }) },
  { "glow", word("Neon", { bold = false, size = 48, glow = { radius = 14, color = "#18b8ff" } }) },
  { "gradient", word("Legendary", {
    gradient = { from = "#fff6c0", to = "#f08a10" }, outline = { width = 2, color = "#502000" }, shadow = { y = 3 },
  }) },
  { "fading as one", damageNumbers() },
  { "markup", markup() },
  { "wave and rainbow", word("Bonus!", { wave = 6, rainbow = 0.4, outline = { width = 2, color = INK } }) },
  { "shake", word("Danger", { shake = 2, color = "#ff6b6b", glow = { radius = 8, color = "#a00000a0" } }) },
  { "a Lua callback", word("Level up", { animate = bounce, size = 38, letterSpacing = 2 }) },
  { "reveal and fadeIn", typewriter() },
  { "rotation", stamp() },
  { "perspective", crawl() },
  { "zoom, in a clip", zoom() },
  { "shapes", gauges() },
}
local CARD = { gradient = { from = "#35425a", to = "#283246" }, radius = 10 }

local function draw(time)
  win:clear(INK)
  for i, card in ipairs(CARDS) do
    win:push()
    local column, row = (i - 1) % COLUMNS, math.floor((i - 1) / COLUMNS)
    win:translate(GAP + column * (CARD_WIDTH + GAP), GAP + row * (CARD_HEIGHT + GAP))
    win:drawRect(0, 0, CARD_WIDTH, CARD_HEIGHT, CARD)
    win:renderText(12, 7, card[1], small, "#a8b8d0")
    win:translate(CARD_WIDTH / 2, CARD_HEIGHT / 2 + 10)
    card[2](time)
    win:pop()
  end
end

if picture then
  draw(2.6)
  return win:screenshot(picture)
end

while win:isOpen() do
  for event in win:events() do
    if event.type == "keydown" and event.key == "escape" then return end
  end
  draw(win:time())
  win:present()
end
