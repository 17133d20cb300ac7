-- The seven scenes that every engine draws, with one call to a label.
local paths = require "bench.paths"
local texts = require "bench.texts"

local SANS = { { path = paths.sans, size = 14 } }
local words = texts.wordsOf
local STATS = texts.split "HP MP XP Gold Ammo Score Level Time Kills Speed"

local function stat(i)
  return ("%s %d"):format(STATS[i % #STATS + 1], texts.random(0, 99999))
end

local function counter(i)
  return ("%s: %d / %d"):format(STATS[i % #STATS + 1], texts.random(0, 99999), texts.random(0, 999))
end

-- LÖVE's users keep a string that never changes in a Text.
local function drawTexts(labels, graphics)
  for _, label in ipairs(labels) do label.retained = graphics.newText(label.font, label.text) end
  return function()
    for i = 1, #labels do
      local label = labels[i]
      graphics.setColor(label.color)
      graphics.draw(label.retained, label.x, label.y)
    end
  end
end

return {
  {
    name = "hud", target = 8, count = 300, text = stat, renew = 5, room = { 130, 26 },
    fonts = { SANS[1], { path = paths.bold, size = 18 }, { path = paths.mono, size = 13 } },
  },
  { name = "static", target = 7, count = 1000, text = words(4), fonts = SANS, room = { 220, 20 }, love = drawTexts },
  {
    name = "wrapped", target = 10, count = 30, text = words(90), renew = 10, fonts = SANS, room = { 400, 200 },
    wrap = 400,
  },
  {
    name = "cjk", target = 8, count = 400, renew = 10, fonts = { { path = paths.cjk, size = 16 } }, room = { 256, 24 },
    text = function() return texts.ideographs(16, 3000) end, ideographs = 3000,
  },
  {
    name = "outlined", target = 6, count = 500, renew = 4, fonts = { { path = paths.bold, size = 18 } },
    room = { 80, 26 }, text = function() return ("%d"):format(texts.random(0, 99999)) end, outline = 1,
  },
  { name = "counters", target = 6, count = 1000, text = counter, renew = 1, fonts = SANS, room = { 140, 20 } },
  { name = "prose", target = 6, count = 600, text = words(6), renew = 1, fonts = SANS, room = { 310, 20 } },
}
