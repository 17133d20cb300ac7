-- The properties that every widget has.
local check = require "bonsai.hud.check"

---@alias bonsai.hud.Number number|fun(): number?
---@alias bonsai.hud.Boolean boolean|fun(): any
---@alias bonsai.hud.Content bonsai.Content|fun(): bonsai.Content?
---@alias bonsai.hud.Paint bonsai.hud.Color|fun(): bonsai.hud.Color?
---@alias bonsai.hud.Anchor "topleft"|"top"|"topright"|"left"|"center"|"right"|"bottomleft"|"bottom"|"bottomright"
---A number, or a percentage such as "50%".
---@alias bonsai.hud.Size number|string|fun(): (number|string)?
---@alias bonsai.hud.Changes "none"|"draw"|"layout"|"style"

---@class bonsai.hud.Props
---@field id? string|number for `ui:find`, and to keep its state over a reload
---@field data? any the script's own
---@field anchor? bonsai.hud.Anchor|fun(): bonsai.hud.Anchor?
---@field margin? number|number[]
---@field x? bonsai.hud.Number
---@field y? bonsai.hud.Number
---@field width? bonsai.hud.Size|"fill"
---@field height? bonsai.hud.Size|"fill"
---@field minWidth? bonsai.hud.Size
---@field minHeight? bonsai.hud.Size
---@field maxWidth? bonsai.hud.Size
---@field maxHeight? bonsai.hud.Size
---@field aspect? bonsai.hud.Number its width over its height
---@field grow? bonsai.hud.Number
---@field shrink? bonsai.hud.Number
---@field clip? bonsai.hud.Boolean
---@field visible? bonsai.hud.Boolean
---@field opacity? bonsai.hud.Number
---@field scale? bonsai.hud.Number
---@field theme? bonsai.hud.Theme changes to the theme, for it and all inside it
---@field direction? "ltr"|"rtl"|fun(): string?
---@field tooltip? bonsai.hud.Content|bonsai.hud.Widget|fun(): bonsai.hud.Widget?
---@field disabled? bonsai.hud.Boolean
---@field focusable? bonsai.hud.Boolean
---@field autofocus? bonsai.hud.Boolean takes the focus when it appears, and whenever nothing else has it
---@field focusScope? bonsai.hud.Boolean keeps the focus inside it
---@field solid? bonsai.hud.Boolean stops the mouse
---@field ignoresMouse? bonsai.hud.Boolean with all inside it
---@field drag? any what it carries when it is dragged
---@field canDrop? fun(payload: any): any
---@field onDrop? fun(payload: any, source: bonsai.hud.Widget)
---@field onClick? fun()
---@field onPointer? fun(event: bonsai.Event, x: number, y: number): any
---@field onAction? fun(action: string, event: bonsai.Event): any
---@field onInput? fun(event: bonsai.Event): any
---@field onFocus? fun()
---@field onBlur? fun()
---@field onLink? fun(link: any)

---@class bonsai.hud.Property
---@field kind bonsai.hud.Kind
---@field default any
---@field changes bonsai.hud.Changes
---@field field? string the name that the core knows it by, if the core reads it

local properties = {}

---The metatable that tells a property from a bare default.
properties.Property = {}

---@param kind bonsai.hud.Kind
---@param default? any
---@param changes? bonsai.hud.Changes
---@param field? string
---@return bonsai.hud.Property
function properties.new(kind, default, changes, field)
  return setmetatable({ kind = kind, default = default, changes = changes or "style", field = field },
    properties.Property)
end

---Makes properties that the core reads, from a table of each one's kind, default and cost.
---@param list table<string, table>
---@return table<string, bonsai.hud.Property>
function properties.forCore(list)
  local result = {}
  for key, parts in pairs(list) do result[key] = properties.new(parts[1], parts[2], parts[3], key) end
  return result
end

local ANCHOR = check.keyOf {
  topleft = true, top = true, topright = true, left = true, center = true, right = true, bottomleft = true,
  bottom = true, bottomright = true,
}
local ID = check.kind("a string or a number", function(value)
  return type(value) == "string" or check.number.accepts(value)
end)

local DATA = check.kind(check.any.wanted, check.any.accepts)
DATA.isCallback = true

local shared = properties.forCore {
  anchor = { ANCHOR, nil, "style" }, margin = { check.sides, nil, "none" },
  x = { check.number, 0, "none" }, y = { check.number, 0, "none" },
  width = { check.extent, nil, "layout" }, height = { check.extent, nil, "layout" },
  minWidth = { check.limit, nil, "none" }, minHeight = { check.limit, nil, "none" },
  maxWidth = { check.limit, nil, "none" }, maxHeight = { check.limit, nil, "none" },
  aspect = { check.positive, nil, "none" }, grow = { check.length, 0, "none" }, shrink = { check.length, nil, "none" },
  clip = { check.boolean, nil, "none" }, visible = { check.boolean, true, "none" },
  opacity = { check.number, 1, "none" }, scale = { check.number, 1, "none" },
  theme = { check.table }, direction = { check.keyOf { ltr = true, rtl = true }, nil, "none" },
  disabled = { check.boolean, false, "none" }, focusable = { check.boolean, nil, "none" },
  autofocus = { check.boolean, nil, "none" }, solid = { check.boolean, nil, "none" },
  ignoresMouse = { check.boolean, nil, "none" }, drag = { check.any, nil, "none" },
  onClick = { check.callback, nil, "none" }, onDrop = { check.callback, nil, "none" },
}
shared.id = properties.new(ID, nil, "none")
shared.data = properties.new(DATA, nil, "none")
shared.tooltip = properties.new(check.contentOrWidget, nil, "none")
shared.focusScope = properties.new(check.boolean, nil, "none")
shared.onLink = properties.new(check.callback)
for _, key in ipairs { "canDrop", "onPointer", "onAction", "onInput", "onFocus", "onBlur" } do
  shared[key] = properties.new(check.callback, nil, "none")
end
properties.shared = shared

return properties
