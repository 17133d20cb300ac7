-- An RPG's dialogue: Return goes on, and the arrows choose. Run it with: bonsai run examples/dialogue.lua
local bonsai = require "bonsai"
local cast = require "cast"
local hud = require "bonsai.hud"
local scenery = require "scenery"

local serif = bonsai.systemFont("serif", 22)
bonsai.defineStyle("place", { color = "#8fd3ff", italic = true })
bonsai.defineStyle("item", { color = "#ffd772", bold = true, glow = { radius = 6, color = "#ff9f1c80" } })

local talk, toasts, purse = hud.dialogue(), hud.toasts(), { gold = 1240 }

local function say(template, choices, onDone)
  talk:say { bonsai.markup(template), speaker = "Mira", portrait = cast.portrait, choices = choices,
    onDone = onDone }
end

local function offerQuest()
  say("The [style=item]Moon Lantern[/style] has gone dark, and [wave=2]something stirs[/wave] beneath "
    .. "[style=place]Hollow Peak[/style]. Will you carry the flame?", { "I will go tonight.", "What does it pay?" },
    function(choice)
      if choice == 1 then
        toasts:push("Quest accepted", { icon = "📜", color = "accent" })
        say("Then keep to the path, and [shake=1]do not look back[/shake].", nil, offerQuest)
      else
        purse.gold = purse.gold + 200
        say("[style=item]200 gold[/style] now, and the thanks of all who hope to see the dawn.", nil, offerQuest)
      end
    end)
end
offerQuest()

local ui = hud.new {
  theme = { font = serif, panel = "#0c1420e8", border = "#ffc85760" },
  hud.column { anchor = "topleft", gap = 0,
    hud.label { "Whispering Pines", size = 34, style = { gradient = { from = "#ffffff", to = "#a9d6f5" } } },
    hud.label { "Night of the third day", size = 17, color = "muted", style = { italic = true } },
  },
  hud.panel { anchor = "topright",
    hud.row { hud.icon "🪙", hud.counter { function() return purse.gold end, color = "accent" } },
  },
  talk, toasts,
}

return function(win, dt, events)
  scenery.cover(win, cast.camp, ui.time)
  ui:draw(win, dt, events)
end
