-- A whole HUD: a stack the size of the window, with the theme, the clock and the input.
local check = require "bonsai.hud.check"
local theme = require "bonsai.hud.theme"
local tweens = require "bonsai.hud.tweens"
local Actions = require "bonsai.hud.actions"
local Focus = require "bonsai.hud.focus"
local Pointer = require "bonsai.hud.pointer"
local Stack = require "bonsai.hud.stack"
local Tooltip = require "bonsai.hud.tooltip"
local View = require "bonsai.hud.view"

---@class bonsai.hud.RootProps: bonsai.hud.StackProps
---@field design? number[]|false the window size at which a unit is a pixel: { 1280, 720 } by default
---@field theme? bonsai.hud.Theme

local DESIGN = check.kind("{ width, height } or false", function(value)
  local isPositive = check.positive.accepts
  return value == false or type(value) == "table" and isPositive(value[1]) and isPositive(value[2])
end)

---@class bonsai.hud.Root: bonsai.hud.Stack, bonsai.hud.RootProps
---@field time number seconds that it has been drawn for
---@field zoom number
---@field win bonsai.Window
---@field look bonsai.hud.Look
---@field view bonsai.hud.View
---@field mouse bonsai.hud.Pointer
---@field focused bonsai.hud.Focus
---@field actions bonsai.hud.Actions
---@field tip bonsai.hud.Tooltip
local Root = Stack:extend("hud.new", { design = DESIGN, theme = check.table })
Root.design, Root.time, Root.zoom, Root.width, Root.height = { 1280, 720 }, 0, 1, "fill", "fill"

local MOUSE_EVENTS = { mousemove = true, mousedown = true, mouseup = true, wheel = true }
local REPEAT = { type = "repeat" }

function Root:init()
  Stack.init(self)
  self.ui, self.tweens, self.tip, self.view = self, {}, Tooltip:new(), View.new()
  self.focused, self.mouse, self.actions = Focus.new(), Pointer.new(self), Actions.new()
  self:applyTheme()
end

function Root:applyTheme()
  self.look = theme.new(self.theme)
  self:attach(self)
  self.tip:attach(self)
end

function Root:store(key, value)
  Stack.store(self, key, value)
  if key == "theme" then self:applyTheme() end
end

---From window pixels to the HUD's units, as it was last drawn.
---@param x number
---@param y number
---@return number x, number y
function Root:toLocal(x, y)
  x, y = self.view:toLocal(x, y)
  return x / self.zoom, y / self.zoom
end

---Moves fields of a widget, or of any table, to new numbers or colours.
---@param target table
---@param goals table
---@param options? number|bonsai.hud.TweenOptions seconds, or a table
---@return bonsai.hud.Tween
function Root:tween(target, goals, options)
  local tween = tweens.new(target, goals, options)
  self.tweens[#self.tweens + 1] = tween
  return tween
end

-- Brings values, the focus and the layout up to date.
function Root:advance(dt)
  local width, height = self.win:size()
  local design = self.design
  self.zoom = design and math.min(math.max(width, 1) / design[1], math.max(height, 1) / design[2]) or 1
  width, height = width / self.zoom, height / self.zoom
  self.focused:startFrame()
  self:update(dt)
  self.focused:endFrame()
  if not self.isDirty and width == self.room and height == self.depth then return end
  self.depth = height
  self:measure(width)
  self:place(0, 0, width, height, 0, 0)
  self.mouse:repick()
end

---Gives the HUD an event. Returns whether it used it, and then also sets `event.handled`.
---@param event bonsai.Event
---@return boolean
function Root:handle(event)
  if not self.win then return false end
  local isUsed, focused, isSpaceSpent = true, self.focused.widget, self.isSpaceSpent
  self.isSpaceSpent = false
  if MOUSE_EVENTS[event.type] then
    isUsed = self.mouse:send(event)
  elseif not (isSpaceSpent and event.type == "text") then
    isUsed = self.focused:send(event, self.actions:read(event))
  end
  if not isUsed then return false end
  rawset(event, "handled", true)
  -- What this event opened or closed decides where the next one goes.
  if event.type ~= "mousemove" then self:advance(0) end
  -- A space that moved the focus to a field must not also be typed there.
  self.isSpaceSpent = event.key == "space" and self.focused.widget ~= focused
  return true
end

---Handles the events, moves time on, and draws.
---@param win bonsai.Window
---@param dt? number `win:deltaTime()` by default
---@param events? bonsai.Event[]
function Root:draw(win, dt, events)
  check.value("ui:draw", "win", check.window, win)
  dt = check.value("ui:draw", "dt", check.length, dt or win:deltaTime())
  self.win, self.time = win, self.time + dt
  if self.view:capture(win) then self.mouse:repick() end
  if events and events[1] then
    if not self.room then self:advance(0) end
    for _, event in ipairs(events) do self:handle(event) end
  end
  local action = self.actions:repeated(dt)
  if action then self.focused:send(REPEAT, action) end
  tweens.advance(self.tweens, dt, self.look)
  self:advance(dt)
  if not self.visible then return end
  win:push()
  win:scale(self.zoom)
  self:render(win)
  self.tip:follow(win, dt)
  win:pop()
end

return Root
