-- A label's `format`: that of `string.format`, with the numbered arguments, such as "%2$s", that translations use.
local check = require "bonsai.hud.check"

local CONVERSION = "%%(%d*%$?)([-+ #%d.]*)(.?)"
local WHOLE = { d = true, i = true, x = true, X = true, o = true, c = true }
local LEFT_TO_RIGHT_ISOLATE, END_ISOLATE = "\u{2066}", "\u{2069}"

local function spell(flags, letter, value, isMirrored)
  if type(value) == "userdata" then value = value:string() end
  -- Lua refuses "%d" a fraction, and a game's numbers often have one.
  if WHOLE[letter] and type(value) == "number" and value % 1 ~= 0 then value = math.floor(value + 0.5) end
  local text = ("%" .. flags .. letter):format(value)
  -- In right-to-left text a sign would go to the number's other side.
  if isMirrored and text:find "^ *[-+]%d" then return LEFT_TO_RIGHT_ISOLATE .. text .. END_ISOLATE end
  return text
end

local function apply(format, values, isMirrored)
  local used = 0
  return (format:gsub(CONVERSION, function(place, flags, letter)
    if letter == "%" then return "%" end
    local index = tonumber(place:match "^(%d+)%$$")
    if not index then used, index, flags = used + 1, used + 1, place .. flags end
    if values[index] == nil then error(("there is no argument %d"):format(index), 0) end
    return spell(flags, letter, values[index], isMirrored)
  end))
end

---@param record bonsai.hud.Record of the widget, which errors name
---@param format string
---@param text any one argument, or a list of them
---@param isMirrored boolean
---@return string
return function(record, format, text, isMirrored)
  if text == "" or text == nil then return "" end
  local succeeded, result = pcall(apply, format, type(text) == "table" and text or { text }, isMirrored)
  if succeeded then return result end
  local shown = type(text) == "table" and "its arguments" or "'" .. tostring(text) .. "'"
  return check.failAt(record.madeAt, "%s: format %q does not suit %s: %s", record.kind.name, format, shown,
    (tostring(result):gsub("^.-:%d+: ", "")))
end
