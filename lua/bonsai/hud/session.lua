-- One HUD while it runs: its clock, its scale, its input and its layers.
local bonsai = require "bonsai"
local check = require "bonsai.hud.check"
local containers = require "bonsai.hud.containers"
local native = require "bonsai.hud.native"
local pollLoop = require "bonsai.hud.poll_loop"
local Actions = require "bonsai.hud.actions"
local Drag = require "bonsai.hud.drag"
local Focus = require "bonsai.hud.focus"
local Keys = require "bonsai.hud.keys"
local Layers = require "bonsai.hud.layers"
local Pointer = require "bonsai.hud.pointer"
local Tooltips = require "bonsai.hud.tooltips"
local Tweens = require "bonsai.hud.tweens"

---@class bonsai.hud.Session
---@field ui bonsai.hud.Root
---@field top bonsai.hud.Widget holds the HUD and its layers, inside the safe area
---@field win? bonsai.Window
---@field time number
---@field width? number in units; nil until it has been laid out
---@field height number
---@field zoom number logical pixels to a unit
---@field inset number[] the safe area's sides
---@field language? string
---@field device "mouse"|"keyboard"|"controller" that was used last
---@field controller? integer the one that was used last
---@field isDirty boolean the focus or the layers have changed, which the core does not know
---@field needsRescale? boolean
---@field revealing? table[] widgets, each with a part of it, to scroll to after the next layout
---@field [string] any
local Session = {}
Session.__index = Session

local recordOf = native.recordOf
local NONE = {}
local MOUSE_EVENTS = { mousemove = true, mousedown = true, mouseup = true, wheel = true }
local DEVICES = { keydown = "keyboard", controllerdown = "controller", mousedown = "mouse", wheel = "mouse" }

-- A round of `maintain` may move the focus, scroll or place a layer, and so change the layout again.
local MOST_ROUNDS = 6

-- All HUDs share these, since a controller tells its name only once, when it is plugged in.
local controllerNames = {}

---@param ui bonsai.hud.Root
---@return bonsai.hud.Session
function Session.new(ui)
  local top = containers.stack()
  local self = setmetatable({
    ui = ui, top = top, time = 0, zoom = 1, height = 0, inset = { 0, 0, 0, 0 }, device = "keyboard",
    isDirty = true, actions = Actions.new(), tweens = Tweens.new(),
    deviceFollowers = setmetatable({}, { __mode = "k" }),
  }, Session)
  self.focus, self.keys, self.pointer = Focus.new(self), Keys.new(self), Pointer.new(self)
  self.drag, self.layers, self.tooltips = Drag.new(self), Layers.new(self), Tooltips.new(self)
  recordOf(top).session = self
  native.startHud(top, pollLoop)
  native.insert(top, ui, "child")
  return self
end

---@param widget bonsai.hud.Widget
---@return boolean
function Session:holds(widget)
  local top = native.top(widget)
  return top ~= nil and top.session == self
end

---Does the HUD's part for a widget that is about to be styled.
---@param widget bonsai.hud.Widget
---@param record bonsai.hud.Record
function Session:beforeRestyle(widget, record)
  native.setRounding(widget, record.look.pixel or self.isWhole)
  if record.kind.followsDevice then self.deviceFollowers[widget] = true end
  local request = record.focusRequest
  record.focusRequest = nil
  if request and request > self.focus.lastRequest then
    self.focus.wanted, self.focus.lastRequest, self.isDirty = widget, request, true
  end
end

function Session:restyleDeviceFollowers()
  for widget in pairs(self.deviceFollowers) do native.restyle(widget) end
end

---Turns the window's text input on while a widget that takes text has the focus, and off when it loses it.
function Session:followTextInput()
  local widget = self.focus.widget
  local wantsText = widget and recordOf(widget).kind.takesText or false
  if not self.win or wantsText == (self.hasTextInput or false) or native.isClosed(self.win) then return end
  self.win:setTextInput(wantsText)
  self.hasTextInput = wantsText
end

---From the window's pixels to the HUD's units.
---@return number x, number y
function Session:toLocal(x, y)
  local viewport = self.viewport
  if viewport and self.width then
    x, y = (x - viewport[1]) * self.targetWidth / viewport[3], (y - viewport[2]) * self.targetHeight / viewport[4]
  end
  return native.targetToUnits(self.top, x, y)
end

---@return number x, number y
function Session:toWindow(x, y)
  local viewport = self.viewport
  x, y = native.unitsToTarget(self.top, x, y)
  if not viewport or not self.width then return x, y end
  return viewport[1] + x * viewport[3] / self.targetWidth, viewport[2] + y * viewport[4] / self.targetHeight
end

---@return number x, number y, number width, number height
function Session:safeBounds()
  local inset = self.inset
  return inset[1], inset[2], (self.width or 0) - inset[1] - inset[3], self.height - inset[2] - inset[4]
end

local function zoomFor(ui, width, height, density)
  local design, least = ui.design, ui.minScale or 0
  local zoom = math.max((design and math.min(width / design[1], height / design[2]) or 1) * ui.uiScale, least)
  if ui.scaling ~= "integer" then return math.max(math.min(zoom, 1e6), 1e-6) end
  -- It is device pixels that must come out whole.
  return math.min(math.max(math.floor(zoom * density + 1e-6), math.ceil(least * density), 1) / density, 1e6)
end

local function insetFor(area, width, height)
  if type(area) == "table" then return { area[1], area[2], area[3] or area[1], area[4] or area[2] } end
  local share = type(area) == "string" and tonumber(area:sub(1, -2)) / 100
  return share and { width * share, height * share, width * share, height * share } or { area, area, area, area }
end

function Session:rescale(width, height, density)
  local ui = self.ui
  self.targetWidth, self.targetHeight, self.density, self.needsRescale = width, height, density, false
  self.zoom, self.viewport = zoomFor(ui, math.max(width, 1), math.max(height, 1), density), ui.viewport
  self.width, self.height = width / self.zoom, height / self.zoom
  local isWhole = ui.scaling == "integer"
  if isWhole then self.width, self.height = math.floor(self.width), math.floor(self.height) end
  if isWhole ~= (self.isWhole or false) then native.restyleAll(self.top) end
  self.isWhole, self.inset, self.isDirty = isWhole, insetFor(ui.safeArea or 0, self.width, self.height), true
  self.top.padding = self.inset
  for _, layer in ipairs(self.layers.list) do self.layers:style(layer) end
end

---Follows the language of the HUD, or else that of the module.
function Session:followLanguage()
  local language, pseudo = self.ui.language --[[@as string?]] or bonsai.language(), bonsai.pseudoLanguage()
  if language == self.language and pseudo == self.pseudo then return end
  self.language, self.pseudo = language, pseudo
  local isMirrored = pseudo == "mirrored" or language and bonsai.direction(language) == "rtl"
  native.setDefault(self.ui, "direction", isMirrored and "rtl" or nil)
  native.restyleAll(self.top)
end

---Fits the HUD to what the window is drawing on. With no window it keeps its size, or takes its design size.
---@param win? bonsai.Window
function Session:fit(win)
  local width, height, density = self.targetWidth, self.targetHeight, self.density
  if win then
    width, height, density = native.targetSize(win)
  elseif not self.win then
    local design = self.ui.design or recordOf(self.ui).kind.properties.design.default
    width, height, density = design[1], design[2], 1
  end
  if self.needsRescale or width ~= self.targetWidth or height ~= self.targetHeight or density ~= self.density then
    self:rescale(width, height, density)
  end
  if win or not self.win then native.setView(self.top, self.width, self.height, self.zoom, win) end
  self:followLanguage()
end

local function scrollToShow(scroller, axis, start, finish, view)
  local margin = math.max(math.min(scroller.theme.gap, (view - (finish - start)) / 2), 0)
  if start < -0.01 or finish > view + 0.01 then
    local distance = start < 0 and start - margin or math.min(finish - view + margin, start)
    recordOf(scroller).kind.scrollBy(scroller, axis, distance)
  end
end

local function scrollAround(widget, x, y, width, height)
  if not x then x, y, width, height = 0, 0, native.dimensions(widget) end
  local scroller = native.parent(widget)
  while scroller do
    if recordOf(scroller).kind.scrollBy then
      local left, top = native.unitsToOwn(scroller, native.ownToUnits(widget, x, y))
      local right, bottom = native.unitsToOwn(scroller, native.ownToUnits(widget, x + width, y + height))
      local viewWidth, viewHeight = native.dimensions(scroller)
      if not check.number.accepts(left + top + right + bottom) then return end
      scrollToShow(scroller, "x", left, right, viewWidth)
      scrollToShow(scroller, "y", top, bottom, viewHeight)
    end
    scroller = native.parent(scroller)
  end
end

---Scrolls until a widget or a part of it shows, once the HUD has been laid out.
---@param widget bonsai.hud.Widget
function Session:reveal(widget, x, y, width, height)
  local revealing = self.revealing or {}
  revealing[#revealing + 1] = { widget, x, y or 0, width or 0, height or 0 }
  self.revealing, self.isDirty = revealing, true
end

function Session:maintain()
  self.isDirty = false
  self.layers:maintain()
  self.focus:maintain()
  self.drag:maintain()
  local revealing = self.revealing
  self.revealing = nil
  for _, part in ipairs(revealing or NONE) do
    if self:holds(part[1]) then scrollAround(part[1], part[2], part[3], part[4], part[5]) end
  end
  self.pointer:repick()
end

---Brings values, the layout and the focus up to date.
---@param dt? number nil calls no function of a property, and so costs nothing if nothing was changed
---@param win? bonsai.Window that it is about to be drawn on
function Session:advance(dt, win)
  local hasChanged = native.advance(self.top, dt)
  if hasChanged == nil then return end
  for _ = 1, MOST_ROUNDS do
    -- A function may have given the HUD a new scale or language just now.
    if self.needsRescale then
      self:fit(win)
    elseif hasChanged or self.isDirty then
      self:maintain()
    else
      return
    end
    hasChanged = native.advance(self.top)
  end
end

---Moves time on.
---@param dt number
---@param win? bonsai.Window
function Session:step(dt, win)
  self.time = self.time + dt
  if self.focus.flashed then self.focus:tick(dt) end
  self.keys:tick(dt)
  if self.tweens.list[1] then self.tweens:advance(dt, self.ui.theme) end
  self.tooltips:tick(dt)
  self:advance(dt, win)
end

function Session:noteDevice(event)
  local type = event.type
  local device = DEVICES[type] or type == "mousemove" and (event.x ~= self.pointer.x or event.y ~= self.pointer.y)
    and "mouse" or type == "controlleraxis" and math.abs(event.value or 0) > Actions.RELEASED and "controller"
  if not device then return end
  local controller = device == "controller" and event.controller or nil
  if (device == "controller") ~= (self.device == "controller") or controller ~= self.controller then
    self:restyleDeviceFollowers()
  end
  self.device, self.controller = device, controller
end

---@return string?
function Session:controllerName()
  return controllerNames[self.controller]
end

---@param event table an event, or as much of one as a script gave
---@return boolean used
function Session:handle(event)
  if event.type == "controlleradded" and event.controller then controllerNames[event.controller] = event.name end
  if not self.width then return false end
  -- What the script has changed since the last frame decides where the event goes.
  self:advance()
  self:noteDevice(event)
  if event.type == "focus" and not event.focused then self.pointer:abandonPresses() end
  if not (MOUSE_EVENTS[event.type] and self.pointer or self.keys):send(event) then return false end
  rawset(event, "handled", true)
  -- What this event opened or closed decides where the next one goes.
  if event.type ~= "mousemove" then self:advance(0) end
  return true
end

local function restoreLanguage(before, succeeded, result)
  bonsai.setLanguage(before)
  if not succeeded then error(result, 0) end
  return result
end

---Calls a function with the HUD's language as that of all text.
---@param action function
---@return any
function Session:withLanguage(action, ...)
  local language = self.ui.language --[[@as string?]]
  if not language then return action(self, ...) end
  return restoreLanguage(bonsai.setLanguage(language), pcall(action, self, ...))
end

return Session
