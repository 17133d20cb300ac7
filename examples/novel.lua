-- A visual novel in Japanese, Arabic and German. Run it with: bonsai run examples/novel.lua
local bonsai = require "bonsai"
local cast = require "cast"
local hud = require "bonsai.hud"
local scenery = require "scenery"

-- Each translation carries its own pauses, speeds and events.
local STRINGS = {
  { language = "ja", name = "日本語", speaker = "ミラ", auto = "オート", backlog = "履歴", nights = "%s日目の夜",
    "[ruby=たびびと]旅人[/ruby]さん、[pause=0.4]こんな[ruby=よふ]夜更[/ruby]けにどこへ行くの？",
    "[event=flare]見て。[pause=0.5][speed=10][dots]炎[/dots]が揺れた……[/speed]森に何かいる。",
    "夜が明けるまで、ここにいてくれる？",
    choices = { "ここに残る", "先を急ぐ" }, replies = { "ありがとう。お茶をいれるね。", "そう……気をつけて。" } },
  { language = "ar", name = "العربية", speaker = "ميرا", auto = "تلقائي", backlog = "السجل", nights = "الليلة %s",
    "أيها المسافر، [pause=0.4]إلى أين تذهب في هذا الوقت المتأخر؟",
    "[event=flare]انظر. [pause=0.5][speed=10]لقد اهتزّت النار…[/speed] هناك شيء في الغابة.",
    "هل تبقى هنا حتى يطلع الفجر؟",
    choices = { "سأبقى", "عليّ أن أمضي" }, replies = { "شكرًا لك. سأعدّ الشاي.", "حسنًا… كن حذرًا." } },
  { language = "de", name = "Deutsch", speaker = "Mira", auto = "Automatisch", backlog = "Verlauf",
    nights = "%s. Nacht",
    "Wanderer, [pause=0.4]wohin gehst du so spät in der Nacht?",
    "[event=flare]Sieh nur. [pause=0.5][speed=10]Das Feuer flackert …[/speed] Da ist etwas im Wald.",
    "Bleibst du hier, bis der Morgen graut?",
    choices = { "Ich bleibe", "Ich muss weiter" },
    replies = { "Danke. Ich koche uns Tee.", "Dann … pass auf dich auf." } },
}

local state = ...
state.language, state.line = state.language or 1, state.line or 1
local fire, ui = { flare = 0 }, nil

local function translated(key) return function() return STRINGS[state.language][key] end end

local talk = hud.dialogue { id = "talk", backlog = true, speed = 28, size = 26,
  font = bonsai.systemFont "serif", skin = { color = "#0c1420e0", border = "#ffc85760" },
  auto = function() return state.isAuto and 1.5 or nil end,
  onEvent = function(name)
    fire[name] = 1
    ui:tween(fire, { [name] = 0 }, 1.5)
  end,
}

local function play()
  local strings = STRINGS[state.language]
  local isLast = state.line == #strings
  talk:say { bonsai.markup(strings[state.line]), speaker = strings.speaker, choices = isLast and strings.choices or nil,
    onDone = function(choice)
      state.line = state.line % #strings + 1
      state.choice = choice or state.choice
      if choice then talk:say { strings.replies[choice], speaker = strings.speaker } end
      play()
    end }
end

-- Japanese is set in columns at the right; Arabic mirrors the whole HUD.
local function switchTo(index)
  local isVertical = STRINGS[index].language == "ja"
  state.language, ui.language = index, STRINGS[index].language
  talk.vertical, talk.anchor, talk.lines = isVertical, isVertical and "bottomright" or "bottom", isVertical and 3 or 2
  talk:clear()
  play()
end

ui = hud.new { minScale = 0.75,
  talk,
  hud.panel { anchor = "topleft", padding = 12,
    hud.counter { 3, format = translated "nights", size = 24, color = "accent" },
    hud.row { gap = 14,
      hud.select { id = "language", options = { STRINGS[1].name, STRINGS[2].name, STRINGS[3].name },
        selected = state.language, onChange = switchTo },
      hud.button { translated "backlog", id = "backlog", onClick = function() talk:openBacklog() end },
      hud.toggle { state.isAuto, id = "auto", text = translated "auto", onChange = function(on) state.isAuto = on end },
      hud.prompt { "nextPage", visible = function() return ui:device() == "controller" end },
    },
  },
}
switchTo(state.language)

return function(win, dt, events)
  scenery.cover(win, cast.camp, ui.time, fire.flare)
  ui:draw(win, dt, events)
end
