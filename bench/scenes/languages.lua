-- Wide scenes: scripts and kinds of font. A tenth of the labels are new in each frame, unless all are. LÖVE does not
-- shape, and draws no colour emoji.
local paths = require "bench.paths"
local texts = require "bench.texts"

local function language(name, font, words, inLove)
  local scene = { name = name, renew = 10, fonts = { font }, text = texts.wordsOf(3, words and texts.split(words)) }
  if not inLove then scene.love = false end
  return scene
end

local twoWords = texts.wordsOf(2)

local function allNew(scene)
  local words = scene.text
  scene.renew, scene.text = 1, function() return words() .. " " .. texts.random(0, 9999) end
  return scene
end

return {
  allNew(language("japanese", { path = paths.cjk, size = 14 }, [[
    ゲームの 得点を 獲得した 勇者は レベルが 上がった HP 魔法を 使う 宝箱を 開けた スライムが 現れた]], true)),
  allNew { name = "two-lines", room = { 200, 50 }, text = function() return twoWords() .. "\n" .. twoWords() end },
  language("russian", { path = paths.sans, size = 14 }, [[
    игра очки жизнь меч щит золото уровень дракон замок лес река огонь вода ночь день путь враг друг сила магия
    карта ключ дверь башня король деревня зелье броня стрела победа]], true),
  language("arabic", { path = paths.arabic, size = 14 }, [[
    لعبة نقاط حياة سيف درع ذهب مستوى تنين قلعة غابة نهر نار ماء ليل يوم طريق عدو صديق قوة سحر خريطة مفتاح باب برج
    ملك قرية جرعة سهم نصر السلام]]),
  language("hindi", { path = paths.hindi, size = 14 }, [[
    खेल अंक जीवन तलवार ढाल सोना स्तर किला जंगल नदी आग पानी रात दिन रास्ता शत्रु मित्र शक्ति जादू नक्शा चाबी
    द्वार मीनार राजा गाँव औषधि कवच तीर विजय प्रश्न]]),
  language("emoji", { path = paths.sans, size = 14 }, [[
    gg nice wow run help gold loot boss heal team 😀 🎉 ❤️ 👍🏽 🔥 🐉 ⚔️ 🇯🇵 👨‍👩‍👧 💎 ⭐ 🏆 🍎 🚀 🎯]]),
  language("fallback", { path = paths.sans, size = 14, fallback = paths.cjk }, [[
    Sword Shield Quest Tower Valley Dragon Wizard Armor Potion Village 游戏 分数 生命 宝剑 盾牌 金币 等级 城堡 森林
    こんにちは ありがとう 勝利]], true),
  language("bmfont", { path = paths.bmfont, page = paths.strip }, nil, true),
  language("grid", { path = paths.strip, strip = paths.stripCharacters }, nil, true),
}
