-- A label's `format`: that of `string.format`, with the numbered arguments, such as "%2$s", that translations use.
-- As in markup, an argument keeps its styles and cannot change the direction of the sentence around it.
local bonsai = require "bonsai"
local check = require "bonsai.hud.check"

local CONVERSION = "^(.-)%%(%d*%$?)([-+ #%d.]*)(.?)()"
local WHOLE = { d = true, i = true, x = true, X = true, o = true, c = true }
-- In UTF-8, every right-to-left letter and direction control starts with one of these bytes.
local MAY_REORDER = "[\214-\226\239\240]"

-- By format: its pieces in order, which are strings and conversions.
local parsed = setmetatable({}, { __mode = "v" })

local function parse(format)
  local pieces, at, used = { mayReorder = format:find(MAY_REORDER) ~= nil }, 1, 0
  while format:find("%", at, true) do
    local before, place, flags, letter, after = format:match(CONVERSION, at)
    local index = tonumber(place:match "^(%d+)%$$")
    if not index and letter ~= "%" then used, index, flags = used + 1, used + 1, place .. flags end
    if before ~= "" then pieces[#pieces + 1] = before end
    pieces[#pieces + 1] = not index and "%"
      or { index = index, flags = flags, letter = letter, spec = "%" .. flags .. letter }
    at = after
  end
  pieces[#pieces + 1], parsed[format] = format:sub(at), pieces
  return pieces
end

-- Lua would count a width and a precision in bytes.
local function fit(text, flags)
  local side, width, most = flags:match "^(%-?)(%d?%d?)%.?(%d?%d?)$"
  if not side then error(("'%%%ss' is no conversion"):format(flags), 0) end
  local starts = bonsai.breaks(text, "character")
  local count = math.min(#starts - 1, tonumber(most) or math.huge)
  local kept, padding = text:sub(1, starts[count + 1] - 1), (" "):rep((tonumber(width) or 0) - count)
  return side == "-" and kept .. padding or padding .. kept
end

local function convert(conversion, value)
  if value == nil then error(("there is no argument %d"):format(conversion.index), 0) end
  if conversion.letter == "s" then
    local isRich = type(value) == "userdata"
    if conversion.flags == "" then return isRich and value or tostring(value) end
    return fit(isRich and value:string() or tostring(value), conversion.flags)
  end
  -- Lua refuses "%d" a fraction, and a game's numbers often have one.
  if WHOLE[conversion.letter] and type(value) == "number" and value % 1 ~= 0 then value = math.floor(value + 0.5) end
  return conversion.spec:format(value)
end

-- A number with no sign is left to run on, so that "%d/%d" stays one fraction in right-to-left text.
local function isolated(pieces, parts, values)
  for i, piece in ipairs(pieces) do
    local isValue = type(piece) == "table"
    if isValue and (type(values[piece.index]) ~= "number" or parts[i]:find "^ *[-+]") then
      parts[i] = { parts[i], isolate = true }
    end
  end
  return bonsai.markup(parts)
end

local function apply(format, values)
  local pieces, parts = parsed[format] or parse(format), {}
  local needsMarkup = pieces.mayReorder
  for i = 1, #pieces do
    local part = pieces[i]
    if type(part) == "table" then
      part = convert(part, values[part.index])
      needsMarkup = needsMarkup or type(part) ~= "string" or part:find(MAY_REORDER) ~= nil
    end
    parts[i] = part
  end
  return needsMarkup and isolated(pieces, parts, values) or table.concat(parts)
end

---@param record bonsai.hud.Record of the widget, which errors name
---@param format string
---@param text any one argument, or a list of them
---@return string|bonsai.Markup
return function(record, format, text)
  if text == "" or text == nil then return "" end
  local succeeded, result = pcall(apply, format, type(text) == "table" and text or { text })
  if not succeeded then
    local shown = type(text) == "table" and "its arguments" or "'" .. tostring(text) .. "'"
    check.failAt(record.madeAt, "%s: format %q does not suit %s: %s", record.kind.name, format, shown,
      (tostring(result):gsub("^.-:%d+: ", "")))
  end
  return result
end
