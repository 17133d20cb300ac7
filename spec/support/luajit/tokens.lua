-- Splits Lua source into tokens. Each has its `text`, its `kind` ("name", "string", "literal", or the text itself for a
-- keyword or a symbol), and the `space` and comments before it. The last one's kind is "eof".
local KEYWORDS = {}
for word in ([[and break do else elseif end for function goto if in local not or repeat return then until while]])
  :gmatch "%a+" do KEYWORDS[word] = word end
KEYWORDS["nil"], KEYWORDS["true"], KEYWORDS["false"] = "literal", "literal", "literal"

local SYMBOLS = { "...", "..", "::", "//", "<<", ">>", "<=", ">=", "==", "~=" }

-- Each of these returns the position after what starts at `at`.

local function afterLongBracket(source, at)
  local level = source:match("^%[(=*)%[", at)
  return level and select(2, assert(source:find("]" .. level .. "]", at, true))) + 1
end

local function afterSpace(source, at)
  at = source:match("^%s*()", at)
  if source:sub(at, at + 1) ~= "--" then return at end
  return afterSpace(source, afterLongBracket(source, at + 2) or source:match("^[^\n]*()", at))
end

local function afterString(source, at)
  local stops = "[\\" .. source:sub(at, at) .. "]"
  at = assert(source:find(stops, at + 1))
  while source:sub(at, at) == "\\" do at = assert(source:find(stops, at + 2)) end
  return at + 1
end

local function afterNumber(source, at)
  local exponent = source:find("^0[xX]", at) and "^[pP][-+]" or "^[eE][-+]"
  at = source:match("^[%w.]+()", at)
  return source:find(exponent, at - 1) and source:match("^%d*()", at + 1) or at
end

local function scan(source, at)
  local name = source:match("^[%a_][%w_]*", at)
  if name then return at + #name, KEYWORDS[name] or "name" end
  if source:find("^%.?%d", at) then return afterNumber(source, at), "literal" end
  if source:find("^[\"']", at) then return afterString(source, at), "string" end
  if source:find("^%[=*%[", at) then return afterLongBracket(source, at), "string" end
  for _, symbol in ipairs(SYMBOLS) do
    if source:sub(at, at + #symbol - 1) == symbol then return at + #symbol, symbol end
  end
  return at + 1, at > #source and "eof" or source:sub(at, at)
end

return function(source)
  local tokens, at = {}, 1
  repeat
    local start = afterSpace(source, at)
    local stop, kind = scan(source, start)
    tokens[#tokens + 1] = { space = source:sub(at, start - 1), text = source:sub(start, stop - 1), kind = kind }
    at = stop
  until kind == "eof"
  return tokens
end
