-- Carries the focus, and what each widget with an `id` saves, from one run of a script to the next.
local native = require "bonsai.hud.native"
local tree = require "bonsai.hud.tree"

local reload = {}

---@class bonsai.hud.SavedWidget
---@field kind string
---@field state any what its `save` hook returned
---@field hasFocus boolean
---@field isByClick boolean how it got the focus

-- The sessions that this run has drawn, each with its place in the order of that.
local drawn, drawnCount = setmetatable({}, { __mode = "k" }), 0

-- By id, the widgets of the last run in the order of their HUDs. Each is dropped once it has been restored.
---@type table<string|number, bonsai.hud.SavedWidget[]>
local saved = {}

local function saveHud(session)
  local focus = session.focus
  tree.find(session.top, function(widget, record)
    if widget.id == nil then return end
    local succeeded, state = pcall(record.kind.save, widget)
    if not succeeded then state = nil end
    saved[widget.id] = saved[widget.id] or {}
    table.insert(saved[widget.id],
      { kind = record.kind.name, state = state, hasFocus = focus.widget == widget, isByClick = focus.isByClick })
  end)
end

---Ends a run. One that failed before it drew a HUD leaves what the one before it saved.
function reload.save()
  local sessions = {}
  for session in pairs(drawn) do sessions[#sessions + 1] = session end
  table.sort(sessions, function(a, b) return drawn[a] < drawn[b] end)
  if sessions[1] then saved = {} end
  for _, session in ipairs(sessions) do
    drawn[session] = nil
    saveHud(session)
  end
end

-- It lays out after each widget is restored, since an offset needs its range, and a tab's page shows only then.
local function restoreHud(session)
  local focused, isByClick
  session:advance(0)
  tree.find(session.top, function(widget, record)
    local old = widget.id ~= nil and saved[widget.id] and table.remove(saved[widget.id], 1)
    if not old then return end
    if old.hasFocus then focused, isByClick = widget, old.isByClick end
    if old.state == nil or old.kind ~= record.kind.name or not record.kind.restore then return end
    record.kind.restore(widget, old.state)
    session:advance(0)
  end)
  if not focused or not session:holds(focused) or not native.acceptsFocus(focused) then return end
  session.focus:give(focused, nil, isByClick)
  -- The restored offsets already show what the player was looking at.
  session.revealing = nil
end

---Is called when a HUD is first drawn.
---@param session bonsai.hud.Session
function reload.restore(session)
  drawnCount = drawnCount + 1
  drawn[session] = drawnCount
  if next(saved) then restoreHud(session) end
end

return reload
