-- `hud.define`, the one way to make a kind of widget.
local check = require "bonsai.hud.check"
local compat = require "bonsai.compat"
local format = require "bonsai.hud.format"
local looks = require "bonsai.hud.looks"
local native = require "bonsai.hud.native"
local properties = require "bonsai.hud.properties"
local theme = require "bonsai.hud.theme"
local Widget = require "bonsai.hud.widget"

---@class bonsai.hud.Definition
---@field name? string for errors
---@field extends? function the maker of the kind that it starts from
---@field layout? "stack"|"row"|"column"|"grid"|"free" how it places children; without one it has none
---@field properties? table<string, any> each a default, or what `hud.property` returns
---@field methods? table<string, function>
---@field main? string|false the property that may be given without its name
---@field text? string|false the property that the core shows as text
---@field focusable? boolean
---@field takesText? boolean a click gives it the keyboard, and the window's text input follows its focus
---@field turnsPages? boolean gets "nextPage" and "previousPage" while nothing has the focus
---@field followsDevice? boolean is restyled when the last device or the bindings change
---@field live? boolean `draw` runs in every frame
---@field unbounded? boolean it may draw far outside its box
---@field init? fun(self: any)
---@field ready? fun(self: any)
---@field changed? fun(self: any, key: string, value: any)
---@field restyle? fun(self: any, look: bonsai.hud.Look)
---@field stateChanged? fun(self: any)
---@field update? fun(self: any, dt: number): any
---@field measure? fun(self: any, room: number): number, number, number?, number?
---@field arrange? fun(self: any, width: number, height: number)
---@field draw? fun(self: any, win: bonsai.Window, width: number, height: number)
---@field drawOver? fun(self: any, win: bonsai.Window, width: number, height: number)
---@field onPointer? fun(self: any, event: bonsai.Event, x: number, y: number): any
---@field onPan? fun(self: any, dx: number, dy: number): any
---@field onInput? fun(self: any, event: bonsai.Event): any
---@field onAction? fun(self: any, action: string, event: bonsai.Event): any
---@field onClick? fun(self: any)
---@field onFocus? fun(self: any, action: string?)
---@field onBlur? fun(self: any)
---@field makeChild? fun(self: any, item: any): bonsai.hud.Widget
---@field added? fun(self: any, child: any)
---@field removed? fun(self: any, child: any)
---@field save? fun(self: any): any
---@field restore? fun(self: any, saved: any)
---@field focusedPart? fun(self: any): bonsai.hud.Widget? the one inside it whose tooltip shows while it has the focus
---@field overflow? fun(self: any): string?
---@field shownText? fun(self: any): bonsai.Content?, bonsai.Font?

---@class bonsai.hud.Define
---@overload fun(definition: bonsai.hud.Definition): fun(props?: any): any
local define = {}

local merge = theme.merge

local function baseFirst(base, own)
  return function(...)
    local baseResult = base(...)
    return own(...) or baseResult
  end
end

local function ownFirst(base, own)
  return function(...) return own(...) or base(...) end
end

local function ownOnly(_, own) return own end

-- How a hook joins that of the kind which it extends.
local HOOKS = {}
for join, names in pairs {
  [baseFirst] = "init ready changed restyle stateChanged update onFocus onBlur added removed",
  [ownFirst] = "onPointer onPan onInput onAction",
  [ownOnly] = "measure arrange draw drawOver onClick makeChild save restore overflow shownText focusedPart",
} do
  for name in names:gmatch "%a+" do HOOKS[name] = join end
end

local NAME = check.kind("a property's name, or false", function(value) return not value or type(value) == "string" end)
local KEYS = {
  name = check.string, extends = check.callback, properties = check.table, methods = check.table, main = NAME,
  layout = check.keyOf { stack = true, row = true, column = true, grid = true, free = true },
  text = NAME, focusable = check.boolean, takesText = check.boolean, turnsPages = check.boolean,
  followsDevice = check.boolean, live = check.boolean, unbounded = check.boolean,
}
for name in pairs(HOOKS) do KEYS[name] = check.callback end

local CHANGES = check.keyOf { none = true, draw = true, layout = true, style = true }
local KIND = check.kind("a kind of value from hud.check", function(value)
  return type(value) == "table" and type(value.accepts) == "function" and type(value.wanted) == "string"
end)

-- These members are worked out at each reading.
local READERS = {
  private = function(_, record)
    record.private = record.private or {}
    return record.private
  end,
  parent = function(widget, record)
    return record.owner or not record.kind.isRoot and native.parent(widget) or nil
  end,
  children = function(widget, record)
    return record.kind.layout and native.children(record.content or widget)
  end,
}

-- Nothing in a kind refers to its maker, so a kind goes with its maker on every Lua.
local kindOfMaker = setmetatable({}, { __mode = "k" })

---Describes a property.
---@param kind bonsai.hud.Kind what it accepts
---@param default? any
---@param changes? bonsai.hud.Changes what a change costs; "style" by default
---@return bonsai.hud.Property
function define.property(kind, default, changes)
  check.value("hud.property", "kind", KIND, kind)
  if default ~= nil then check.value("hud.property", "default", kind, default) end
  return properties.new(kind, default, changes and check.value("hud.property", "changes", CHANGES, changes))
end

---Stands for a property that a kind does not take over from the one that it extends.
define.removed = {}

---The hooks of a kind, for one that extends it to call.
---@param maker function
---@return table
function define.of(maker)
  return kindOfMaker[maker] or check.fail("hud.define: 'extends' must be a function that makes a kind of widget")
end

local function propertyFor(name, key, given, inherited)
  if type(key) ~= "string" or READERS[key] then
    check.fail("%s: '%s' cannot be a property's name", name, tostring(key))
  end
  if given == define.removed then return nil end
  if getmetatable(given) == properties.Property then
    return properties.new(given.kind, given.default, given.changes, given.field or inherited and inherited.field)
  end
  if inherited then
    return properties.new(inherited.kind, check.value(name, key, inherited.kind, given), inherited.changes,
      inherited.field)
  end
  if key:find "^on%u" or type(given) == "function" then return properties.new(check.callback, given or nil, "none") end
  return properties.new(type(given) == "number" and check.number or given == true and check.boolean or check.any, given)
end

local function inherit(definition)
  local base = definition.extends and define.of(definition.extends) or { properties = properties.shared }
  local kind = merge({ name = "a widget" }, base, definition)
  for name, join in pairs(HOOKS) do
    if base[name] and definition[name] then kind[name] = join(base[name], definition[name]) end
  end
  kind.extends, kind.methods = nil, merge({}, base.methods or Widget, definition.methods)
  kind.readers, kind.properties = merge({}, base.readers), merge({}, base.properties)
  local given = merge({ focusable = definition.focusable }, definition.properties)
  if definition.onClick and given.solid == nil then given.solid = true end
  for key, value in pairs(given) do kind.properties[key] = propertyFor(kind.name, key, value, kind.properties[key]) end
  for _, role in ipairs { "main", "text" } do
    if kind[role] and not kind.properties[kind[role]] then
      if definition[role] then check.fail("%s: '%s' must name one of its properties", kind.name, role) end
      kind[role] = nil
    end
  end
  return kind
end

local function fieldOf(kind, key, property)
  if kind.text and (key == kind.text or key == "format") then return key == kind.text and "text" or key end
  if key == "padding" and property.kind == check.sides then return key end
  if (key == "value" or key == "max") and property.kind.least then return key end
  return property.field
end

local function checkedMeasure(kind)
  return function(self, room)
    local width, height, baseline, least = kind.measure(self, room)
    if not (check.number.accepts(width) and check.number.accepts(height)) then
      check.failAt(native.recordOf(self).madeAt, "%s: 'measure' must return a width and a height, got %s and %s",
        kind.name, tostring(width), tostring(height))
    end
    return width, height, baseline, least
  end
end

-- The hooks that the core runs, which add what every kind needs to the kind's own.
local function hooksForCore(kind, keys)
  local hooks = {
    layout = kind.layout, live = kind.live, unbounded = kind.unbounded, drawsOver = kind.drawOver ~= nil,
    stateChanged = kind.stateChanged, update = kind.update, arrange = kind.arrange, draw = kind.draw,
    measure = kind.measure and checkedMeasure(kind),
    changed = kind.changed and function(self, index, value) kind.changed(self, keys[index], value) end,
  }
  function hooks.validate(self, index, value, isFromFunction)
    if not index then check.key(kind.name, value, kind.properties, "; keep your own values in 'data'") end
    local key, record = keys[index], native.recordOf(self)
    check.value(kind.name, key, kind.properties[key].kind, value, isFromFunction and record.madeAt or nil)
    if key == "theme" then looks.replace(record, value) end
  end
  function hooks.restyle(self, record)
    record.look = looks.find(self, record)
    local top = native.top(self)
    if top then top.session:beforeRestyle(self, record) end
    if kind.restyle then kind.restyle(self, record.look) end
  end
  function hooks.drawOver(self, win, width, height)
    if kind.drawOver then kind.drawOver(self, win, width, height) end
    if native.recordOf(self).isRinged then theme.drawFocus(self.theme, win, width, height) end
  end
  function hooks.format(self, text)
    return format(native.recordOf(self), self.format --[[@as string]], text)
  end
  function hooks.drawText(self, win)
    local text, x, y = Widget.textObject(self)
    if text then win:renderText(x, y, text, native.recordOf(self).animate) end
  end
  return hooks
end

-- Gives the kind its `members` and its `box`, which are what the core reads.
local function compile(kind)
  local keys, list, members = {}, {}, merge({}, kind.methods)
  for key in pairs(kind.properties) do keys[#keys + 1] = key end
  table.sort(keys)
  for index, key in ipairs(keys) do
    local property = kind.properties[key]
    local accepted = property.kind
    members[key], members[index] = index, property.default
    list[index] = {
      field = fieldOf(kind, key, property), changes = property.changes, least = accepted.least, most = accepted.most,
      takesStrings = accepted.takesStrings, takesBooleans = accepted.takesBooleans,
      isCallback = accepted.isCallback, isSwitch = accepted == check.boolean,
    }
  end
  for key, reader in pairs(merge({ theme = looks.of }, READERS, kind.readers)) do
    members[key] = { reader, kind.properties[key] and members[key] }
  end
  kind.keys, kind.members, kind.hooks = keys, members, hooksForCore(kind, keys)
  kind.box = native.newKind(kind.hooks, list)
end

local function takeItems(widget, kind, given, count)
  for position = 1, count do
    local item = given[position]
    if position == 1 and kind.main then
      if item ~= nil then widget[kind.main] = item end
    elseif not kind.layout then
      check.fail("%s has no use for item %d in its table", kind.name, position)
    elseif item then
      kind.methods.add(widget, item)
    end
  end
end

local function make(kind, given)
  local widget, record = native.newWidget(kind.hooks, kind.box, kind.members)
  record.__index, record.__newindex, record.__metatable, record.__name = native.index, native.assign, false, kind.name
  record.kind, record.madeAt = kind, check.caller()
  if kind.init then kind.init(widget) end
  if type(given) ~= "table" or native.recordOf(given) then given = { given } end
  local count = 0
  for key, value in pairs(given) do
    if compat.isWhole(key) and key >= 1 and key < 2 ^ 24 then count = math.max(count, key) else widget[key] = value end
  end
  takeItems(widget, kind, given, count)
  if kind.ready then kind.ready(widget) end
  return widget
end

---`define`, with further fields of the kind that only the toolkit's own have.
---@param definition bonsai.hud.Definition
---@param extras? table
---@return function
function define.with(definition, extras)
  local kind = merge(inherit(check.options("hud.define", check.value("hud.define", "definition", check.table,
    definition), KEYS)), extras)
  compile(kind)
  local function maker(given)
    local widget = make(kind, given) -- A tail call would hide the script's line on LuaJIT.
    return widget
  end
  kindOfMaker[maker] = kind
  return maker
end

---@diagnostic disable-next-line: param-type-mismatch
return setmetatable(define, { __call = function(_, definition) return define.with(definition) end })
