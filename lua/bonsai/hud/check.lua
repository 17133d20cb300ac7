-- What the toolkit accepts, and the errors for what it does not.
local bonsai = require "bonsai"
local palette = require "bonsai.hud.palette"

local check = {}

---@class bonsai.hud.Kind
---@field wanted string
---@field accepts fun(value: any): any

---Raises an error at the nearest line of the script that uses the toolkit.
---@param format string
function check.fail(format, ...)
  local level = 2
  while ((debug.getinfo(level, "S") or {}).source or ""):find "bonsai[/\\]hud[/\\]" do level = level + 1 end
  error(format:format(...), level)
end

---@param wanted string
---@param accepts fun(value: any): any
---@return bonsai.hud.Kind
function check.kind(wanted, accepts)
  return { wanted = wanted, accepts = accepts }
end

local function sortedKeys(set)
  local keys = {}
  for key in pairs(set) do keys[#keys + 1] = key end
  table.sort(keys)
  return table.concat(keys, ", ")
end

---@param set table<string, any>
function check.keyOf(set)
  return check.kind("one of " .. sortedKeys(set), function(value) return set[value] end)
end

local function ofType(wanted, ...)
  local types = {}
  for _, name in ipairs { ... } do types[name] = true end
  return check.kind(wanted, function(value) return types[type(value)] end)
end

local function isFinite(value) return type(value) == "number" and value - value == 0 end
local function isLength(value) return isFinite(value) and value >= 0 end

check.number = check.kind("a finite number", isFinite)
check.length = check.kind("a number, 0 or more", isLength)
check.positive = check.kind("a number above 0", function(value) return isFinite(value) and value > 0 end)
check.count = check.kind("a whole number, 1 or more", function(value)
  return isFinite(value) and value >= 1 and value % 1 == 0
end)
check.extent = check.kind('a number, 0 or more, or "fill"', function(value)
  return value == "fill" or isLength(value)
end)
check.sides = check.kind("a number, { x, y } or { left, top, right, bottom }", function(value)
  if type(value) ~= "table" then return isFinite(value) end
  for _, side in ipairs(value) do
    if not isFinite(side) then return false end
  end
  return #value == 2 or #value == 4
end)
check.boolean = ofType("true or false", "boolean")
check.string = ofType("a string", "string")
check.table = ofType("a table", "table")
check.callback = ofType("a function", "function")
check.content = ofType("a string, a number or markup", "string", "number", "userdata")
check.literalColor = check.kind('a colour, such as "#fc0" or { 1, 0.8, 0 }', function(value)
  return (pcall(bonsai.color, value))
end)
check.color = check.kind(check.literalColor.wanted .. ", or one of " .. sortedKeys(palette), function(value)
  return palette[value] or check.literalColor.accepts(value)
end)
check.font = ofType("a font", "userdata")
check.image = ofType("an image", "userdata")
check.widget = check.kind("a widget", function(value) return type(value) == "table" and value.props end)
check.window = ofType("a window", "userdata")
check.picture = ofType("an image, or a string such as an emoji", "userdata", "string")
check.contentOrWidget = check.kind("text or a widget", function(value)
  return check.content.accepts(value) or check.widget.accepts(value)
end)

---@generic T
---@param owner string
---@param key string
---@param kind bonsai.hud.Kind
---@param value T
---@return T
function check.value(owner, key, kind, value)
  if kind.accepts(value) then return value end
  local shown = type(value) == "string" and ('"%.40s"'):format(value) or type(value) == "number" and value
  return check.fail("%s: '%s' must be %s, got %s", owner, key, kind.wanted, shown or type(value))
end

---@param owner string
---@param key any
---@param kinds table<string, bonsai.hud.Kind>
function check.key(owner, key, kinds)
  return kinds[key] or check.fail("%s has no key '%s': it takes %s", owner, key, sortedKeys(kinds))
end

local NONE = {}

---@param owner string
---@param options table?
---@param kinds table<string, bonsai.hud.Kind>
---@return table
function check.options(owner, options, kinds)
  for key, value in pairs(check.value(owner, "options", check.table, options or NONE)) do
    check.value(owner, key, check.key(owner, key, kinds), value)
  end
  return options or NONE
end

return check
