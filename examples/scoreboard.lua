-- A scoreboard of 1,000 players, with a chat. Run it with: bonsai run examples/scoreboard.lua
local bonsai = require "bonsai"
local hud = require "bonsai.hud"
local scenery = require "scenery"

local state = ...
local NAMES = { "Amélie", "さくら", "Layla", "Дима", "आरव", "민준", "Noa", "มะลิ", "Jonas", "Inês", "ليلى", "Oyin" }
local FLAGS = { "🇫🇷", "🇯🇵", "🇪🇬", "🇰🇿", "🇮🇳", "🇰🇷", "🇮🇱", "🇹🇭", "🇩🇪", "🇵🇹", "🇲🇦", "🇳🇬" }
local QUICK_CHAT = { "Good game!", "Well played", "Rematch?" }
local MEDALS, YOU = { "🥇", "🥈", "🥉" }, 618

local players = {}
for i = 1, 1000 do
  local kind, kills = i * 7 % #NAMES + 1, math.floor(scenery.noise(i) ^ 2 * 60)
  players[i] = { index = i, name = NAMES[kind] .. " " .. i, flag = FLAGS[kind], kills = kills,
    score = kills * 100 + math.floor(scenery.noise(i + 0.3) * 20) * 25,
    ping = math.floor(12 + scenery.noise(i + 0.6) ^ 3 * 180) }
end
players[YOU].name = "You"
local scores = {}
for i, player in ipairs(players) do scores[i] = player.score end
for rank, i in ipairs(bonsai.sortOrder(scores, { descending = true })) do players[i].rank = MEDALS[rank] or rank end
state.commended, state.said = state.commended or {}, state.said or {}

local board

local function find(player)
  board.selected = player.index
  board:scrollTo(player.index)
end

local chat = hud.log { id = "chat", width = "fill", height = "fill", background = "#0000", onLink = find }

-- What players write goes in as values, so it is never taken for markup.
local function post(player, text)
  chat:push(bonsai.markup("[link={player}][u][color={color}]{name}[/color][/u][/link]  {text}",
    { player = player, color = player.index == YOU and "#ffc857" or "#4db5ff", name = player.name, text = text }))
end

local function say(text)
  if text == "" then return end
  state.said[#state.said + 1] = text
  post(players[YOU], text)
end

local function commend(index, player)
  state.commended[index] = true
  chat:push(bonsai.markup("You commended {name} 👏", player), "good")
end

local function nameCell(player)
  return hud.row { hud.icon { player.flag, size = 20 },
    hud.label { player.name, color = player.index == YOU and "accent" or nil, maxLines = 1,
      style = { lineHeight = 1 } },
    hud.icon { "👏", size = 18, visible = function() return state.commended[player.index] end } }
end

board = hud.table { id = "board", rows = players, sortBy = "score", descending = true, width = "fill", height = "fill",
  autofocus = true, onSelect = commend,
  columns = {
    { key = "rank", width = 40, align = "center", color = "muted", sortable = false },
    { title = "Player", key = "name", cell = nameCell },
    { title = "Score", key = "score", width = 70, align = "end" },
    { title = "Kills", key = "kills", width = 52, align = "end" },
    { title = "Ping", key = "ping", width = 76, align = "end", format = "%d ms", color = "muted" },
  },
}

for i, text in ipairs { "gg", "ナイスファイト！", "ما هذه المباراة الرائعة", "Кто на реванш?", "[b]lag[/b] again…" } do
  post(players[i * 43], text)
end

local quick = hud.row { width = "fill", wrap = true, gap = 6 }
for _, text in ipairs(QUICK_CHAT) do
  quick:add(hud.button { hud.label { text, size = 14 }, id = text, padding = { 10, 6 }, grow = 1,
    onClick = function() say(text) end })
end

local ui = hud.new { minScale = 0.75, theme = { panel = "#0b1024f8" },
  hud.row { anchor = "center", width = "fill", height = "fill", maxWidth = 1120, maxHeight = 620, gap = 16,
    hud.panel { width = "fill", height = "fill", gap = 10,
      hud.row { width = "fill", gap = 16,
        hud.label { "Final standings", size = 24, bold = true, width = "fill" },
        hud.button { "Find me", id = "find", onClick = function() find(players[YOU]) end },
      },
      board,
      hud.prompt { "accept", text = "Commend" },
    },
    hud.panel { title = "Chat", width = "34%", height = "fill", chat, quick,
      hud.field { id = "message", placeholder = "Say something", width = "fill", maxLength = 200, clearOnSubmit = true,
        onSubmit = say },
    },
  },
}

return function(win, dt, events)
  scenery.cover(win, scenery.desert, ui.time)
  ui:draw(win, dt, events)
end
