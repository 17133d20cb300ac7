-- Seeded strings for comparing ways of shaping.
local samples = {}

local function words(text)
  local list = {}
  for word in text:gmatch "%S+" do list[#list + 1] = word end
  return list
end

local function characters(text)
  local list = {}
  for character in text:gmatch(utf8.charpattern) do list[#list + 1] = character end
  return list
end

local function range(first, last)
  local list = {}
  for code = first, last do list[#list + 1] = utf8.char(code) end
  return list
end

local function pick(list) return list[math.random(#list)] end

local function several(count, make, separator)
  local list = {}
  for i = 1, count do list[i] = make() end
  return table.concat(list, separator)
end

local function sentences(text)
  local list = words(text)
  return function() return several(6, function() return pick(list) end, " ") end
end

-- Pieces come from a few of the lists, and repeat, so that long rules get to match.
local function jumbles(...)
  local lists = { ... }
  return function()
    local pieces = {}
    for i = 1, math.random(2, 8) do pieces[i] = pick(pick(lists)) end
    return several(math.random(1, 14), function() return pick(pieces) end)
  end
end

local labels = {
  "HP: %d/%d", "Score: %d", "x%d", "%d", "Ammo %d | %d", "Level %d-%d", "+%d XP", "-%d", "%d.%d ms", "%d:%d",
  "Gold (%d)", "%d%%", "[%d, %d]", "FPS %d", "%dx%d", "Wave #%d!",
}

-- What games print: the shortcut should take nearly all of it.
samples.ordinary = {
  labels = function() return pick(labels):format(math.random(0, 999), math.random(0, 9999)) end,
  english = sentences [[The first officer flew off to find a different fjord, but Quentin's staff waffled.
    "Why?" asked Ava. You've been awfully quiet; it was a well-known (and difficult) journey through the west.
    Take five arrows: WAVE AT Tom! “Fifty-fifty,” she said — just enough, if they follow its tracks…]],
  accented = sentences [[Où est l'été déjà fini? Größe über Straße, mañana ¿qué? Żółć łódź příliš žluťoučký
    kůň İstanbul ığdır şoför Ærø blåbær São João «affiché» cœur]],
  cyrillic = sentences "Герой нашёл Уровень 12, щит и «Дух» — Гілка їжак ђак бег где ТАМ (здоровье): 40%",
  greek = sentences "Ο ήρωας βρήκε Υγεία 12, ασπίδα και «Ψυχή» γλώσσα ΑΥΤΟ προϊόν (λόγος): 40%",
  chinese = jumbles(range(0x4E00, 0x5A00), characters "，。、「」！？12"),
  kana = jumbles(range(0x3041, 0x3096), characters "ー、。「」！？12"),
  korean = jumbles(range(0xAC00, 0xD7A3), characters " .,!?12"),
}

local ascii = range(0x20, 0x7E)
local symbols = characters "-=<>!|:.+*/\\#_~&?;()[]{}$%^@ 0123456789"
local ligatures = words "f ff fi fl ffi ffl fj ft ct st sp Th Qu tt www x 9x22 0xF -> <= => 1/2 :) 1st No. l·l ij"

-- Made to set off ligatures and contextual rules, and to stray outside what the shortcut may take.
samples.provoking = {
  ascii = jumbles(ascii),
  symbols = jumbles(symbols),
  ligatures = jumbles(ligatures, symbols, characters "fiAVTaoy "),
  latin = jumbles(ligatures, ascii, range(0xA1, 0xAC), range(0xAE, 0x24F), range(0x1E00, 0x1EFF),
    range(0x2010, 0x2027)),
  fractions = jumbles(characters "0123 /\u{2044}½a"),
  marks = jumbles(characters "aijfAV ",
    words "a\u{300} i\u{301}\u{308} j\u{30C} f\u{323}\u{302} V\u{308} A\u{30A}\u{301}"),
  cyrillic = jumbles(range(0x400, 0x482), symbols),
  greek = jumbles(range(0x3A3, 0x3CE), range(0x1F60, 0x1F7D), symbols),
  katakana = jumbles(range(0x30A1, 0x30FC), characters "〜—…、。「」（）\u{3099}"),
  jamo = jumbles(characters "가나각한 ", characters "\u{1100}\u{1161}\u{11A8}\u{302E}"),
}

local spaces, digits = characters "   ", characters "0123456789 .,:%/"
local joiners = characters "\u{200C}\u{200D}\u{25CC}\u{A0} "

-- Words and spaces in scripts that HarfBuzz joins or reorders, by the names that Noto's files have.
samples.complex = {
  { name = "Arabic", make = jumbles(range(0x621, 0x652), range(0x627, 0x63A), spaces, joiners, words "لا الله في") },
  { name = "Hebrew", make = jumbles(range(0x5D0, 0x5EA), range(0x5B0, 0x5C2), spaces, joiners) },
  { name = "Devanagari", make = jumbles(range(0x901, 0x94D), words "क्ष र् कि श्री ्", spaces, digits, joiners) },
  { name = "Bengali", make = jumbles(range(0x995, 0x9A8), range(0x9BE, 0x9CD), words "ক্ষ র্ কে", spaces, digits) },
  { name = "Tamil", make = jumbles(range(0xBA8, 0xBB9), range(0xBBE, 0xBCD), spaces, digits) },
  { name = "Thai", make = jumbles(range(0xE01, 0xE3A), range(0xE40, 0xE4E), words "ป่ำ ญู", spaces, digits) },
  { name = "Khmer", make = jumbles(range(0x1780, 0x17A2), range(0x17B6, 0x17D2), spaces, digits) },
}

-- For the fonts of random_font.lua.
function samples.lettersOf(alphabet)
  local list = characters(alphabet)
  return function() return several(math.random(pick { 6, 14, 40 }), function() return pick(list) end) end
end

function samples.make(generator, count)
  math.randomseed(7)
  local lines = {}
  for i = 1, count do lines[i] = generator() end
  return lines
end

return samples
