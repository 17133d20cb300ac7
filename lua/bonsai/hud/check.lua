-- What the toolkit accepts, and the errors for what it does not.
local bonsai = require "bonsai"
local native = require "bonsai.hud.native"
local palette = require "bonsai.hud.palette"

local check = {}

---@class bonsai.hud.Kind
---@field wanted string
---@field accepts fun(value: any): any
---@field least? number with `most`, numbers that the core takes without calling `accepts`
---@field most? number
---@field takesStrings? boolean the core takes any string without calling `accepts`
---@field takesBooleans? boolean
---@field isCallback? boolean a function is a property's value, and is not followed

local FOLDER = debug.getinfo(1, "S").source:match "^(.*)[/\\]"
local LARGEST = 1e300

---The nearest line of the script that uses the toolkit, as "file:line".
---@return string?
function check.caller()
  return native.caller(FOLDER)
end

---@param place string? as "file:line"
---@param format string
---@return any never
function check.failAt(place, format, ...)
  error((place and place .. ": " or "") .. format:format(...), 0)
end

---Raises an error at the nearest line of the script that uses the toolkit.
---@param format string
---@return any never
function check.fail(format, ...)
  return check.failAt(check.caller(), format, ...)
end

---@param wanted string
---@param accepts fun(value: any): any
---@return bonsai.hud.Kind
function check.kind(wanted, accepts)
  return { wanted = wanted, accepts = accepts }
end

---Widens a kind to further values. The core still takes the kind's numbers and strings without asking Lua.
---@param wanted string
---@param kind bonsai.hud.Kind
---@param accepts fun(value: any): any
---@return bonsai.hud.Kind
function check.widen(wanted, kind, accepts)
  local wider = check.kind(wanted, function(value) return kind.accepts(value) or accepts(value) end)
  wider.least, wider.most, wider.takesStrings = kind.least, kind.most, kind.takesStrings
  return wider
end

---Whether a function of the module takes a value. Running out of memory is no answer, and is raised again.
---@param reader function
---@param value any
---@return boolean
function check.isTakenBy(reader, value)
  local succeeded, problem = pcall(reader, value)
  if problem == "not enough memory" then error(problem, 0) end
  return succeeded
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

-- The names are Lua's types, or those of our userdata.
local function ofType(wanted, ...)
  local types = {}
  for _, name in ipairs { ... } do types[name] = true end
  local kind = check.kind(wanted, function(value) return types[native.typeName(value) or type(value)] end)
  kind.takesStrings, kind.takesBooleans = types.string, types.boolean
  if types.number then kind.least, kind.most = -math.huge, math.huge end
  return kind
end

local function isFinite(value) return type(value) == "number" and value - value == 0 end
local function isLength(value) return isFinite(value) and value >= 0 end
local function isWhole(value) return isFinite(value) and value % 1 == 0 end
local function isPercentage(value) return type(value) == "string" and value:find "^%d+%.?%d*%%$" end

local function from(least, kind)
  kind.least, kind.most = least, LARGEST
  return kind
end

check.any = ofType("any value", "string", "number", "boolean")
check.any.accepts = function() return true end
check.number = from(-LARGEST, check.kind("a finite number", isFinite))
check.length = from(0, check.kind("a number, 0 or more", isLength))
check.positive = from(1 / LARGEST, check.kind("a number above 0", function(value)
  return isFinite(value) and value > 0
end))
check.integer = check.kind("a whole number", isWhole)
check.count = check.kind("a whole number, 1 or more", function(value) return isWhole(value) and value >= 1 end)
check.limit = from(0, check.kind('a number, 0 or more, or a percentage such as "50%"', function(value)
  return isLength(value) or isPercentage(value)
end))
check.extent = from(0, check.kind('a number, 0 or more, a percentage such as "50%", or "fill"', function(value)
  return value == "fill" or check.limit.accepts(value)
end))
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
check.callback.isCallback = true
check.content = ofType("a string, a number or markup", "string", "number", "bonsai.Markup")
check.literalColor = check.kind('a colour, such as "#fc0" or { 1, 0.8, 0 }', function(value)
  return check.isTakenBy(bonsai.color, value)
end)
check.color = check.kind(check.literalColor.wanted .. ", or one of " .. sortedKeys(palette), function(value)
  return palette[value] or check.literalColor.accepts(value)
end)
check.font = ofType("a font", "bonsai.Font")
check.image = ofType("an image", "bonsai.Image", "bonsai.Canvas")
check.widget = check.kind("a widget", function(value) return native.recordOf(value) ~= nil end)
check.window = check.kind("a window", function(value) return type(value) == "userdata" end)
check.picture = ofType("an image, or a string such as an emoji", "bonsai.Image", "bonsai.Canvas", "string")
check.contentOrWidget = check.widen("text or a widget", check.content, check.widget.accepts)

---@generic T
---@param owner string
---@param key string
---@param kind bonsai.hud.Kind
---@param value T
---@param place? string the line to blame, if not the caller's
---@return T
function check.value(owner, key, kind, value, place)
  if kind.accepts(value) then return value end
  local shown = type(value) == "string" and ('"%.40s"'):format(value) or type(value) == "number" and tostring(value)
    or check.widget.accepts(value) and "a widget" or native.typeName(value) or type(value)
  return check.failAt(place or check.caller(), "%s: '%s' must be %s, got %s", owner, key, kind.wanted, shown)
end

---@param owner string
---@param key any
---@param kinds table<string, any>
---@param hint? string
function check.key(owner, key, kinds, hint)
  return kinds[key]
    or check.fail("%s has no key '%s': it takes %s%s", owner, tostring(key), sortedKeys(kinds), hint or "")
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
