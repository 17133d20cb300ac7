-- 500 labels a frame, each a phrase of about 16 characters and a new number, through the system's "sans" and its
-- fallbacks. The first scene is plain Latin, which the others are held to a multiple of.
local calls = require "bench.calls"
local texts = require "bench.texts"

local DEFAULTS = {
  count = 500, renew = 1, room = { 260, 30 }, fonts = { { family = "sans", size = 14 } }, warmUp = 12, love = false,
}

local threeWords = texts.wordsOf(3)

local function latin()
  return (threeWords() .. " " .. threeWords()):sub(1, 16) .. " " .. texts.random(0, 99999)
end

local function styled(name, multiple, style)
  local function drawer(labels, win)
    for _, label in ipairs(labels) do label.color = style end
    return calls(win, labels)
  end
  return { name = "new-" .. name, multiple = multiple, text = latin, bonsai = drawer }
end

local scenes = {
  { name = "new-latin", text = latin },
  styled("gradient", 6, { gradient = { from = { 1, 1, 1 }, to = { 1, 0.6, 0 } } }),
  styled("shake", 6, { shake = 2 }),
  styled("wave", 6, { wave = 2 }),
  styled("letter-spacing", 4, { letterSpacing = 1 }),
  styled("min-size", 12, { minSize = 6, width = 120, wrap = false }),
  styled("faded", nil, { opacity = 0.5 }),
  styled("faded-outline", 60, { outline = { width = 1 }, opacity = 0.5 }),
}

for _, scene in ipairs(scenes) do setmetatable(scene, { __index = DEFAULTS }) end
return scenes
