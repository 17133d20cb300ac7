-- An inventory: drag items, or accept, move and accept. Run it with: bonsai run examples/inventory.lua
local cast = require "cast"
local hud = require "bonsai.hud"
local scenery = require "scenery"

local state = ...
local STATS, PLACES = { "Attack", "Defence", "Speed" }, { "Head", "Weapon", "Arm", "Feet" }
local ITEMS = {
  knife = { 3, 0, 2, icon = "🔪", name = "Kitchen Knife", place = "Weapon" },
  blade = { 14, 2, 1, icon = "🗡️", name = "Moon Blade", place = "Weapon", color = "#c58cff" },
  bow = { 9, 0, 3, icon = "🏹", name = "Yew Bow", place = "Weapon", color = "info" },
  axe = { 11, 0, -2, icon = "🪓", name = "Felling Axe", place = "Weapon", color = "good" },
  cap = { 0, 1, 0, icon = "🧢", name = "Old Cap", place = "Head" },
  crown = { 2, 6, 0, icon = "👑", name = "Lost Crown", place = "Head", color = "#c58cff" },
  shield = { 0, 8, -1, icon = "🛡️", name = "Oak Shield", place = "Arm", color = "good" },
  boots = { 0, 2, 4, icon = "🥾", name = "Trail Boots", place = "Feet", color = "info" },
  apple = { icon = "🍎", name = "Apple" },
  potion = { icon = "🧪", name = "Healing Draught" },
  key = { icon = "🗝️", name = "Cellar Key" },
}
-- By slot: a number in the bag, or a place on the body.
state.slots = state.slots or { "blade", "apple", "shield", "potion", "bow", [8] = "boots", [9] = "crown", [11] = "axe",
  [14] = "key", Weapon = "knife", Head = "cap" }

local toasts, slots = hud.toasts { anchor = "bottom" }, {}
local function itemIn(slot) return ITEMS[state.slots[slot]] end

local function card(shown, caption, worn)
  local panel = hud.panel { width = 190, gap = 2, background = "#0a0f1c", border = shown.color,
    hud.label { caption, size = 13, color = "muted" }, hud.label { shown.name, bold = true, color = shown.color } }
  for i, amount in ipairs(shown) do
    local gain = worn and amount - worn[i] or 0
    panel:add(hud.row { width = "fill", hud.label { STATS[i], size = 16, width = "fill" },
      gain ~= 0 and hud.label { gain, format = "%+d", size = 14, color = gain > 0 and "good" or "danger" },
      hud.label { amount, size = 16, bold = true, width = 26, align = "end" } })
  end
  return panel
end

-- An item in the bag is shown beside the one that it would replace.
local function describe(slot)
  local shown = itemIn(slot)
  local worn = shown and shown.place ~= slot and itemIn(shown.place)
  return shown and hud.row { align = "start", card(shown, shown.place or "Supplies", worn),
    worn and card(worn, "Equipped") or false }
end

local function refresh()
  for slot, button in pairs(slots) do
    local held = itemIn(slot)
    button.children[1].image, button.drag, button.tooltip = held and held.icon, held and slot, describe(slot)
    button.skin = { border = held and held.color }
  end
end

local function fits(held, slot) return not held or type(slot) == "number" or held.place == slot end

local function move(from, to)
  if not fits(itemIn(from), to) or not fits(itemIn(to), from) then
    return toasts:push("That is not worn there", { color = "danger" })
  end
  state.slots[from], state.slots[to] = state.slots[to], state.slots[from]
  refresh()
end

local function newSlot(slot)
  slots[slot] = hud.button { hud.icon { size = 40 }, id = "slot " .. slot, width = 62, height = 62, padding = 0,
    background = "#1c2640", autofocus = slot == 1, onDrop = function(from) move(from, slot) end }
  return slots[slot]
end

local body, bag, totals = hud.grid { columns = 2 }, hud.grid { columns = 6 }, hud.column { width = "fill", gap = 4 }
for _, place in ipairs(PLACES) do
  body:add(hud.column { align = "center", gap = 2, width = 84, newSlot(place),
    hud.label { place, size = 13, color = "muted" } })
end
for slot = 1, 24 do bag:add(newSlot(slot)) end
for i, stat in ipairs(STATS) do
  local function total()
    local sum = 10
    for _, place in ipairs(PLACES) do sum = sum + (itemIn(place) and itemIn(place)[i] or 0) end
    return sum
  end
  totals:add(hud.row { width = "fill", hud.label { stat, width = "fill", color = "muted" }, hud.counter(total) })
end
refresh()

local ui = hud.new { minScale = 0.75, theme = { panel = "#0e1626" },
  hud.row { anchor = "center", align = "stretch", gap = 16,
    hud.panel { title = "Ranger", justify = "between", body,
      hud.row { width = "fill", hud.icon { cast.hero, width = 48, height = 60 }, totals },
    },
    hud.panel { title = "Bag", bag,
      hud.row { width = "fill", gap = 16,
        hud.prompt { "accept", text = "Move" }, hud.prompt { "cancel", text = "Put back", width = "fill" },
        hud.icon { "🪙", size = 22 }, hud.counter { 1240, color = "accent" },
      },
    },
  },
  toasts,
}

return function(win, dt, events)
  scenery.cover(win, scenery.forest, ui.time)
  ui:draw(win, dt, events)
end
