-- A chat in many languages: type, and press Return. Run it with: bonsai run examples/chat.lua
local bonsai = require "bonsai"
local hud = require "bonsai.hud"
local scenery = require "scenery"

local PARTY = {
  { name = "Amélie", flag = "🇫🇷", color = "#ff9ecb", says = "On attaque le dragon à l’aube ? 🐉" },
  { name = "さくら", flag = "🇯🇵", color = "#ffc857", says = "回復は任せて！ポーションも持っていくね ✨" },
  { name = "Layla", flag = "🇪🇬", color = "#4cd787", says = "سأحرس البوابة الشمالية مع 12 من الرماة 🏹" },
  { name = "Дима", flag = "🇰🇿", color = "#4db5ff", says = "Щит починил, буду через пять минут." },
  { name = "आरव", flag = "🇮🇳", color = "#ff9f43", says = "मेरे पास गुफा का नक्शा है 🗺️" },
  { name = "민준", flag = "🇰🇷", color = "#b79cff", says = "좋아요, 다리 앞에서 만나요 👍🏽" },
  { name = "Noa", flag = "🇮🇱", color = "#5eead4", says = "יש לי 300 HP וחרב חדשה ⚔️" },
  { name = "มะลิ", flag = "🇹🇭", color = "#fda4af", says = "รอด้วยนะ กำลังข้ามแม่น้ำอยู่ 🛶" },
}

local log = hud.log { width = "fill", height = "fill", size = 26, background = "#0000" }

-- What players type goes in as a value, so it is never taken for markup, and runs in its own direction.
local function post(player, text)
  log:push(bonsai.markup("[b][color={color}]{name}[/color][/b]  {text}",
    { color = player.color, name = player.name, text = text }))
end

local members = hud.panel { title = "Party", width = 220, height = "fill", gap = 17 }
for _, player in ipairs(PARTY) do
  members:add(hud.row { gap = 12, hud.icon(player.flag), hud.label { player.name, size = 20, color = player.color } })
  post(player, player.says)
end

local ui = hud.new {
  theme = { panel = "#0e1626" },
  hud.row { anchor = "center", width = 1080, height = 440, gap = 16,
    members,
    hud.panel { title = "Dragon raid", width = "fill", height = "fill", gap = 12,
      log,
      hud.field { placeholder = "Say something, in any language", width = "fill", size = 22, autofocus = true,
        clearOnSubmit = true, onSubmit = function(text) post({ name = "You", color = "#fff" }, text) end },
    },
  },
}

return function(win, dt, events)
  scenery.cover(win, scenery.forest, ui.time)
  ui:draw(win, dt, events)
end
