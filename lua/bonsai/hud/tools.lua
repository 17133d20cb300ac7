-- What the `bonsai` command does to the HUDs of a script, which it has no other way to reach.
local native = require "bonsai.hud.native"
local tree = require "bonsai.hud.tree"
local Widget = require "bonsai.hud.widget"

local tools = {
  ---Every HUD shows its inspector.
  isInspecting = false,
}

-- The HUDs that have been drawn, each with its place in the order of that.
local drawn, drawnCount = setmetatable({}, { __mode = "k" }), 0

-- What the widgets of the script's last run saved, by id, until a widget of this run takes it.
local kept = {}

---The HUDs that have been drawn since the last reload.
---@return bonsai.hud.Root[]
function tools.huds()
  local list = {}
  for ui in pairs(drawn) do list[#list + 1] = ui end
  table.sort(list, function(a, b) return drawn[a] < drawn[b] end)
  return list
end

---Notes the state of every widget that has an id, for the HUDs that the script makes next.
function tools.keepState()
  for _, ui in ipairs(tools.huds()) do
    local session = native.recordOf(ui).session
    tree.find(session.top, function(widget, record)
      if widget.id == nil then return end
      local succeeded, saved = pcall(record.kind.save, widget)
      if not succeeded then saved = nil end
      kept[widget.id] = { name = record.kind.name, saved = saved, hasFocus = session.focus.widget == widget,
        isQuiet = session.focus.isQuiet }
    end)
    drawn[ui] = nil
  end
end

-- It lays out before each widget is restored, since an offset needs its range, and a tab's page shows only now.
local function restore(session)
  local focused, isQuiet
  session:advance(0)
  tree.find(session.top, function(widget, record)
    local state = widget.id ~= nil and kept[widget.id]
    if not state then return end
    kept[widget.id] = nil
    if state.hasFocus then focused, isQuiet = widget, state.isQuiet end
    if state.saved == nil or state.name ~= record.kind.name or not record.kind.restore then return end
    record.kind.restore(widget, state.saved)
    session:advance(0)
  end)
  if not session.focus:accepts(focused) then return end
  Widget.focus(focused)
  session.focus:give(focused, nil, isQuiet)
  session.revealing = nil
end

---Called when a HUD is first drawn.
---@param session bonsai.hud.Session
function tools.welcome(session)
  drawnCount = drawnCount + 1
  drawn[session.ui] = drawnCount
  if next(kept) then restore(session) end
end

---Draws a HUD's inspector, or drops it once it is turned off.
---@param session bonsai.hud.Session
---@param win bonsai.Window
function tools.inspect(session, win)
  local isOn = session.isDebugged or tools.isInspecting
  native.setProfiling(session.top, isOn)
  session.inspector = isOn and (session.inspector or require("bonsai.hud.inspector").new(session)) or nil
  if isOn then session.inspector:draw(win) end
end

return tools
