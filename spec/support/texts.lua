-- What the layout specs share.
local bonsai = require "bonsai"
local files = require "spec.support.files"

local texts = {}

function texts.font(name, options)
  return bonsai.loadFont(files.fonts[name], options or 16)
end

-- Two numbers, or two lists of them, are the same to a hundredth.
function texts.near(expected, actual)
  if type(expected) == "number" then return texts.near({ expected }, { actual }) end
  local isNear = #expected == #actual
  for i, number in ipairs(expected) do isNear = isNear and math.abs(number - actual[i]) <= 0.01 end
  if not isNear then error("expected " .. table.concat(expected, " ") .. ", got " .. table.concat(actual, " "), 2) end
end

-- One field of each item of a list.
function texts.column(list, key)
  local column = {}
  for i, item in ipairs(list) do column[i] = item[key] end
  return column
end

-- The text of each line.
function texts.lines(text)
  local whole, lines = text:string(), {}
  for i, line in ipairs(text:lines()) do lines[i] = whole:sub(line.first, line.last) end
  return lines
end

function texts.fromHex(list)
  local characters = {}
  for hex in list:gmatch "%x+" do characters[#characters + 1] = utf8.char(tonumber(hex, 16)) end
  return table.concat(characters)
end

-- Up to `most` of the pieces, chosen by math.random.
function texts.random(pieces, most)
  local chosen = {}
  for i = 1, math.random(0, most) do chosen[i] = pieces[math.random(#pieces)] end
  return table.concat(chosen)
end

texts.FAMILY = "👨\u{200D}👩\u{200D}👧"

-- Pieces in which every character takes room.
texts.VISIBLE = {
  " ", " ", " ", " ", "office", "AV", "To", "a", "W", "12", "3.5", "-", ", ", "(", ")", "!", "e\u{301}", "привет",
  "שלום", "עולם", "مرحبا", "لا", "你好", "。", "こんにちは", "한글", "नमस्ते", "क्षि", "สวัสดี", "😀", "🇯🇵", texts.FAMILY, "\n",
}

texts.ANY = table.move(texts.VISIBLE, 1, #texts.VISIBLE, 1, {})
for _, piece in ipairs {
  "\t", "\r\n", "\r", "\0", "\u{AD}", "\u{200B}", "\u{200D}", "\u{A0}", "\u{301}", "\u{FE0F}", "\u{202E}", "\u{202C}",
  "\u{2067}", "\u{2069}", "\u{2028}", "\u{3000}", "\u{600}", "\xC3", "\xE2\x82", "\x80", "\xFF", "\xED\xA0\x80",
} do
  table.insert(texts.ANY, piece)
end

return texts
