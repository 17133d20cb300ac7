-- What the `bonsai` command asks of all the HUDs of a script, which it has no other way to reach.
local native = require "bonsai.hud.native"
local simulate = require "bonsai.hud.simulate"
local Inspector = require "bonsai.hud.inspector"

---@class bonsai.hud.Tools
---@field isInspecting boolean every HUD shows its inspector
---@field drawn? bonsai.hud.Session[] while this is set, each HUD that is drawn is added to it
local tools = { isInspecting = false }

---The middle of the widget with this id in the topmost of `drawn`, in window pixels, once it is scrolled into view.
---@param id string
---@return number? x, number? y
function tools.pointOf(id)
  for i = #tools.drawn, 1, -1 do
    local session = tools.drawn[i]
    local widget = session.ui:find(id) or session.ui:find(tonumber(id) or id)
    if widget and native.isShown(widget) then return simulate.pointOn(session, widget) end
  end
end

---Follows the drawing of a HUD.
---@param session bonsai.hud.Session
---@param win bonsai.Window
function tools.afterDraw(session, win)
  if tools.drawn then tools.drawn[#tools.drawn + 1] = session end
  local isInspected = session.isDebugged or tools.isInspecting
  if isInspected ~= (session.inspector ~= nil) then
    session.inspector = isInspected and Inspector.new(session) or nil
    native.setProfiling(session.top, isInspected)
  end
  if isInspected then session.inspector:draw(win) end
end

return tools
