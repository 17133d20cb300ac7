-- Ten scripts and emoji, each from one plain renderText call.
-- Usage: lua5.4 examples/languages.lua [picture.png]
local bonsai = require "bonsai"

local SAMPLES = {
  { "Latin", "The officer’s fjord voyage costs 1,200 gold — très cher." },
  { "Greek", "Βρήκες ένα σπάνιο ξίφος μέσα στο παλιό σεντούκι." },
  { "Cyrillic", "Вы нашли редкий меч в старом сундуке." },
  { "Arabic", "وجدتَ سيفًا نادرًا و120 قطعة ذهبية (Level 3) في الصندوق القديم بجوار باب القلعة." },
  { "Hebrew", "מצאת חרב נדירה ו־120 HP בתיבה הישנה." },
  { "Devanagari", "आपको पुराने संदूक में एक दुर्लभ तलवार और शक्ति मिली।" },
  { "Tamil", "பழைய பெட்டியில் ஓர் அரிய வாள் கிடைத்தது." },
  { "Thai", "คุณพบดาบหายากในหีบเก่าที่ซ่อนอยู่ใต้น้ำตกใกล้ประตูปราสาททางทิศเหนือของหมู่บ้าน" },
  { "Japanese", "古い宝箱の中から、珍しい剣を見つけた。「勇者の剣」を装備しますか？", "ja" },
  { "Korean", "낡은 상자에서 희귀한 검을 찾았습니다.", "ko" },
  { "Emoji", "gg 👋🏽 👨\u{200D}👩\u{200D}👧 ❤\u{FE0F} 🇯🇵 1\u{FE0F}\u{20E3}" },
}

local picture = arg[1]
local win = bonsai.createWindow { title = "Languages", width = 720, height = 590, headless = picture and true }
local font, small = bonsai.systemFont("sans", 20), bonsai.systemFont("sans", 13)

local function draw()
  win:clear "#101820"
  local y = 16
  for _, sample in ipairs(SAMPLES) do
    local script, text, language = sample[1], sample[2], sample[3]
    local style = { width = win:size() - 140, language = language }
    win:renderText(20, y + 6, script, small, "#8fa3b8")
    win:renderText(120, y, text, font, style)
    y = y + select(2, font:measure(text, style)) + 14
  end
end

if picture then
  draw()
  return win:screenshot(picture)
end

while win:isOpen() do
  for event in win:events() do
    if event.type == "keydown" and event.key == "escape" then return end
  end
  draw()
  win:present()
end
