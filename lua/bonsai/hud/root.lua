-- `hud.new`: a stack the size of the window, and the methods of a whole HUD.
local bonsai = require "bonsai"
local check = require "bonsai.hud.check"
local compat = require "bonsai.compat"
local containers = require "bonsai.hud.containers"
local define = require "bonsai.hud.define"
local native = require "bonsai.hud.native"
local reload = require "bonsai.hud.reload"
local report = require "bonsai.hud.report"
local simulate = require "bonsai.hud.simulate"
local tools = require "bonsai.hud.tools"
local tree = require "bonsai.hud.tree"
local Actions = require "bonsai.hud.actions"
local Session = require "bonsai.hud.session"

---@class bonsai.hud.RootProps: bonsai.hud.StackProps
---@field design? number[]|false the size at which a unit is a pixel: { 1280, 720 } by default
---@field scaling? "smooth"|"integer"
---@field uiScale? bonsai.hud.Number multiplies the scale
---@field minScale? bonsai.hud.Number
---@field safeArea? number|number[]|string|function the room to leave at the edges, or a percentage of each side
---@field viewport? number[]|function { x, y, width, height } where its canvas is shown in the window
---@field actions? table<string, bonsai.hud.Binding>
---@field language? string|fun(): string?
---@field debug? bonsai.hud.Boolean shows the inspector

---@class bonsai.hud.Root: bonsai.hud.Stack, bonsai.hud.RootProps
---@field time number the sum of every `dt`
local Root = {}

local property = define.property

local DESIGN = check.kind("{ width, height } or false", function(value)
  local isPositive = check.positive.accepts
  return value == false or type(value) == "table" and isPositive(value[1]) and isPositive(value[2])
end)
local SAFE_AREA = check.kind(check.sides.wanted .. ', or a percentage such as "5%"', function(value)
  return check.sides.accepts(value) or check.limit.accepts(value)
end)
local VIEWPORT = check.kind("{ x, y, width, height }", function(value)
  return type(value) == "table" and check.sides.accepts(value) and #value == 4 and value[3] > 0 and value[4] > 0
end)
local LANGUAGE = check.kind('a language tag, such as "de" or "zh-Hans"', function(value)
  return type(value) == "string" and check.isTakenBy(bonsai.direction, value)
end)
local ACTIONS = check.kind("a table of bindings", function(value)
  return type(value) == "table" and Actions.check(value)
end)
local SETS_VIEW = {
  design = true, scaling = true, uiScale = true, minScale = true, safeArea = true, viewport = true, language = true,
}

---@return bonsai.hud.Session
local function sessionOf(ui)
  local record = native.recordOf(ui)
  return record and record.session or check.fail("this is a method of a HUD: call it with a colon, as in ui:draw(win)")
end

local function drawFrame(session, win, dt, events)
  local isFirst = session.win ~= win
  session.win = win
  session:fit(win)
  if isFirst then reload.restore(session) end
  if events and events[1] then
    if isFirst then session:advance(0, win) end
    for _, event in ipairs(events) do session:handle(check.value("ui:draw", "event", check.table, event)) end
  end
  session:step(dt, win)
  if native.isClosed(win) then return end -- by a callback
  session:followTextInput()
  if not native.paint(session.top, win) then check.fail("ui:draw: a HUD cannot be drawn by one of its own widgets") end
  tools.afterDraw(session, win)
end

---Handles the events, moves time on, and draws.
---@param win bonsai.Window
---@param dt? number `win:deltaTime()` by default
---@param events? bonsai.Event[]
function Root:draw(win, dt, events)
  local session = sessionOf(self)
  if win ~= session.win or not win then check.value("ui:draw", "win", check.window, win) end
  if events ~= nil then check.value("ui:draw", "events", check.table, events) end
  session:withLanguage(drawFrame, win, check.value("ui:draw", "dt", check.length, dt or win:deltaTime()), events)
end

---Gives the HUD an event. Returns whether it used it, and then also sets `event.handled`.
---@param event table a window's event, or one with only the fields that matter
---@return boolean
function Root:handle(event)
  local session = sessionOf(self)
  check.value("ui:handle", "event", check.table, event)
  return session:withLanguage(session.handle, event)
end

---From window pixels to the HUD's units, as it was last drawn.
---@param x number
---@param y number
---@return number x, number y
function Root:toLocal(x, y)
  return sessionOf(self):toLocal(check.value("ui:toLocal", "x", check.number, x),
    check.value("ui:toLocal", "y", check.number, y))
end

---The part of the HUD that is inside the safe area.
---@return number x, number y, number width, number height
function Root:safeBounds()
  return sessionOf(self):safeBounds()
end

---Logical pixels to a unit.
---@return number
function Root:pixelScale()
  return sessionOf(self).zoom
end

---Moves fields of a widget, or of any table, to new numbers or colours.
---@param target table
---@param goals table
---@param options? number|bonsai.hud.TweenOptions seconds, or a table
---@return bonsai.hud.Tween
function Root:tween(target, goals, options)
  return sessionOf(self).tweens:add(target, goals, options)
end

---Shows a widget in a layer above the rest, and returns it.
---@generic T: bonsai.hud.Widget
---@param widget T
---@param options? bonsai.hud.LayerOptions
---@return T
function Root:open(widget, options)
  sessionOf(self).layers:open(widget, options)
  return widget
end

---Closes the layer that shows a widget, if there is one.
---@param widget bonsai.hud.Widget
function Root:close(widget)
  sessionOf(self).layers:close(check.value("ui:close", "widget", check.widget, widget))
end

---@return bonsai.hud.Widget?
function Root:focused()
  local session = sessionOf(self)
  if not session.width then session:fit() end
  session:withLanguage(session.advance)
  local widget = session.focus.widget
  return widget and session:holds(widget) and widget or nil
end

---What is being dragged, and the widget that it comes from.
---@return any payload, bonsai.hud.Widget? source
function Root:dragged()
  local drag = sessionOf(self).drag
  return drag.payload, drag.source
end

---The first widget with this `id`, hidden or in a layer too.
---@param id string|number
---@return any
function Root:find(id)
  return id ~= nil and tree.find(sessionOf(self).top, function(widget) return widget.id == id end) or nil
end

---The device that the player last used, and a controller's name if it is known.
---@return "mouse"|"keyboard"|"controller", string?
function Root:device()
  local session = sessionOf(self)
  return session.device, session:controllerName()
end

---A copy of an action's binding, or with no argument of them all, by name.
---@param action? string
---@return any
function Root:bindings(action)
  local actions, all = sessionOf(self).actions, {}
  if action then return actions:copyOf(action) end
  for name in pairs(actions.bindings) do all[name] = actions:copyOf(name) end
  return all
end

---Changes one action's keys, its buttons or both.
---@param action string
---@param binding bonsai.hud.Binding
function Root:bind(action, binding)
  local session = sessionOf(self)
  local changes = { [check.value("ui:bind", "action", check.string, action)] = binding or false }
  check.value("ui:bind", "binding", check.table, binding)
  Actions.check(changes)
  session.actions:bind(changes)
  session:restyleDeviceFollowers()
end

---The actions that a press or a release is bound to: the game's own first.
---@param event table
---@return string ...
function Root:actionOf(event)
  local bound, reversed = sessionOf(self).actions:boundTo(check.value("ui:actionOf", "event", check.table, event)), {}
  for i, action in ipairs(bound) do reversed[#bound + 1 - i] = action end
  return compat.unpack(reversed)
end

-- These bring the HUD up to date first, so they work before it is drawn, and with no window at all.
local function settled(action)
  local function run(session, ...)
    session:fit()
    session:advance(0)
    return action(session, ...)
  end
  return function(self, ...) return sessionOf(self):withLanguage(run, ...) end
end

---The tree as text, with a line for each widget.
---@type fun(self: bonsai.hud.Root): string
Root.dump = settled(report.dump)

---Text that is cut, broken inside a word or outside its box, and children outside their parents.
---@type fun(self: bonsai.hud.Root): bonsai.hud.Problem[]
Root.overflows = settled(report.overflows)

---Text that has characters which no font has.
---@type fun(self: bonsai.hud.Root): bonsai.hud.Problem[]
Root.missingGlyphs = settled(report.missingGlyphs)

---Clicks the middle of a widget, or a point of its box, as a player would. Returns whether the HUD used that.
---@type fun(self: bonsai.hud.Root, widget: bonsai.hud.Widget|string, x?: number, y?: number): boolean
Root.click = settled(simulate.click)

---@type fun(self: bonsai.hud.Root, widget: bonsai.hud.Widget|string, x?: number, y?: number): boolean
Root.hover = settled(simulate.hover)

---Drags one widget onto another with the mouse.
---@type fun(self: bonsai.hud.Root, from: bonsai.hud.Widget|string, to: bonsai.hud.Widget|string): boolean
Root.dragTo = settled(simulate.drag)

---Does an action, such as "down" or "accept".
---@type fun(self: bonsai.hud.Root, action: string): boolean
Root.press = settled(simulate.press)

---Types text into whatever has the focus.
---@type fun(self: bonsai.hud.Root, text: string): boolean
Root.type = settled(simulate.type)

---Moves time on without drawing.
---@type fun(self: bonsai.hud.Root, dt?: number)
Root.step = settled(function(session, dt) session:step(check.value("ui:step", "dt", check.length, dt or 0)) end)

return define.with({
  name = "hud.new", extends = containers.stack, methods = Root,
  properties = {
    width = "fill", height = "fill", design = property(DESIGN, { 1280, 720 }, "none"),
    scaling = property(check.keyOf { smooth = true, integer = true }, "smooth", "none"),
    uiScale = property(check.positive, 1, "none"), minScale = property(check.positive, nil, "none"),
    safeArea = property(SAFE_AREA, nil, "none"), viewport = property(VIEWPORT, nil, "none"),
    actions = property(ACTIONS, nil, "none"), language = property(LANGUAGE, nil, "none"),
    debug = property(check.boolean, false, "none"),
  },

  init = function(self) native.recordOf(self).session = Session.new(self) end,

  changed = function(self, key, value)
    local session = sessionOf(self)
    if SETS_VIEW[key] then session.needsRescale = true end
    if key == "language" then session:followLanguage() end
    if key == "debug" then session.isDebugged = value end
    if key == "actions" then
      session.actions:reset(value)
      session:restyleDeviceFollowers()
    end
  end,

  restyle = function(self, look)
    native.setChildMargin(self, look.margin)
    sessionOf(self).layers:restyle()
  end,
}, { isRoot = true, readers = { time = function(_, record) return record.session.time end } })
