-- 500 labels a frame, each a phrase of about 16 characters and a new number, through the system's "sans" and its
-- fallbacks. The first scene is plain Latin, which the others are held to a multiple of.
local calls = require "bench.calls"
local texts = require "bench.texts"
local translations = require "bench.translations"

local DEFAULTS = {
  count = 500, renew = 1, room = { 260, 30 }, fonts = { { family = "sans", size = 14 } }, warmUp = 12, love = false,
}

local threeWords = texts.wordsOf(3)

local EMOJI = texts.split "😀 🎉 ❤️ 👍🏽 🔥 🐉 ⚔️ 🇯🇵 👨‍👩‍👧 💎 ⭐ 🏆 🍎 🚀 🎯"

local function numbered(phrase)
  return phrase .. " " .. texts.random(0, 99999)
end

local function english()
  return (threeWords() .. " " .. threeWords()):sub(1, 16)
end

local function latin()
  return numbered(english())
end

local function withEmoji()
  return numbered(english() .. " " .. texts.pick(EMOJI))
end

local function anyOf(phrases)
  return texts.pick(phrases)
end

-- Three letters from each of five phrases, which make words that no cache has met.
local function mixtureOf(phrases)
  local pieces = {}
  for i = 1, 5 do
    local phrase, first = texts.pick(phrases), texts.random(1, 13)
    pieces[i] = phrase:sub(utf8.offset(phrase, first), utf8.offset(phrase, first + 3) - 1)
  end
  return table.concat(pieces)
end

local function translated(name, language, multiple, choose)
  local phrases
  local function text()
    phrases = phrases or translations.phrases(language)
    return numbered(choose(phrases))
  end
  return { name = name, multiple = multiple, text = text, pango = true, warmUp = 40 }
end

local function styled(name, multiple, style)
  local function drawer(labels, win)
    for _, label in ipairs(labels) do label.color = style end
    return calls(win, labels)
  end
  return { name = "new-" .. name, multiple = multiple, text = latin, bonsai = drawer }
end

local scenes = {
  { name = "new-latin", text = latin, pango = true },
  { name = "new-emoji", multiple = 6, text = withEmoji, pango = true },
  styled("gradient", 6, { gradient = { from = { 1, 1, 1 }, to = { 1, 0.6, 0 } } }),
  styled("shake", 6, { shake = 2 }),
  styled("wave", 6, { wave = 2 }),
  styled("letter-spacing", 4, { letterSpacing = 1 }),
  styled("min-size", 12, { minSize = 6, width = 120, wrap = false }),
  styled("faded", nil, { opacity = 0.5 }),
  styled("faded-outline", 60, { outline = { width = 1 }, opacity = 0.5 }),
}

for _, row in ipairs {
  { "japanese", "ja", 6 }, { "korean", "ko", 6 }, { "hebrew", "he", 12 }, { "arabic", "ar", 12 }, { "hindi", "hi", 12 },
  { "thai", "th", 12 },
} do
  local name, language, multiple = row[1], row[2], row[3]
  if translations.exist(language) then
    scenes[#scenes + 1] = translated("new-" .. name, language, multiple, anyOf)
    scenes[#scenes + 1] = translated("unseen-" .. name, language, nil, mixtureOf)
  end
end

for _, scene in ipairs(scenes) do setmetatable(scene, { __index = DEFAULTS }) end
return scenes
