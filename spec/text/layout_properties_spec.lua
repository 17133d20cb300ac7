-- What must hold for any text, tried on seeded random ones.
local bonsai = require "bonsai"
local routes = require "spec.support.routes"
local texts = require "spec.support.texts"

local function pick(list)
  return list[math.random(#list)]
end

local function describeCase(string, style)
  local fields = {}
  for key, value in pairs(style) do fields[#fields + 1] = key .. " = " .. tostring(value) end
  return ("%q with { %s }"):format(string, table.concat(fields, ", "))
end

-- Calls `holds(text, string, style)` on random texts, and fails with the first for which it gives a complaint.
local function forAll(pieces, makeStyle, holds)
  math.randomseed(4)
  local fonts = { texts.font "dejavu", texts.font "noto", texts.font "garamond" }
  for _ = 1, 600 do
    local string, style = texts.random(pieces, 24), makeStyle()
    local text <close> = bonsai.newText(string, pick(fonts), style)
    local complaint = holds(text, string, style)
    if complaint then error(complaint .. " in " .. describeCase(string, style)) end
  end
end

local function wrappingStyle()
  return {
    width = pick { 0, 20, math.random() * 300, math.random() * 300, math.huge },
    align = pick { "start", "end", "left", "center", "right", "justify" },
    direction = pick { "auto", "auto", "ltr", "rtl" },
    letterSpacing = pick { 0, 0, 1.5 },
  }
end

local function anyStyle()
  local style = wrappingStyle()
  style.maxLines = pick { 1, 2, 1000 }
  style.ellipsis, style.wrap = math.random(3) > 1, math.random(3) > 1
  style.minSize = pick { 6, 16, 16 }
  style.height = pick { 30, math.huge }
  style.letterSpacing = pick { 0, 0, 2, -20 }
  style.anchor = pick { "topleft", "center", "baselineright" }
  return style
end

describe("any text", function()
  it("loses no character to wrapping", function()
    forAll(texts.ANY, wrappingStyle, function(text, string)
      local unbroken = string:gsub("[\r\n]", ""):gsub("\u{2028}", "")
      if table.concat(texts.lines(text)) ~= unbroken then return "bytes are lost" end
    end)
    forAll(texts.VISIBLE, wrappingStyle, function(text)
      local drawn = {}
      for _, glyph in ipairs(text:glyphs()) do drawn[glyph.index] = true end
      for _, line in ipairs(text:lines()) do
        if line.last >= line.first and not drawn[line.first] then return "a line's start has no glyph" end
      end
    end)
  end)

  it("has no line wider than the box, but for one character and its full stop", function()
    forAll(texts.VISIBLE, wrappingStyle, function(text, string, style)
      for _, line in ipairs(text:lines()) do
        local rest = string:sub(line.first, line.last):gsub(" +$", ""):gsub("。$", "")
        if line.width > style.width + 0.01 and #bonsai.breaks(rest, "character") > 2 then return "a line overflows" end
      end
    end)
  end)

  it("keeps its lines when wrapped to its own width", function()
    local function style() return { letterSpacing = pick { 0, 1.5 }, size = 5 + math.random() * 50 } end
    forAll(texts.VISIBLE, style, function(text, _, given)
      local count = #text:lines()
      given.width = text:size()
      text:setStyle(given)
      if #text:lines() ~= count then return "it wraps" end
    end)
  end)

  it("measures as its Text does, the first time and from the cache", function()
    local font = texts.font "noto"
    forAll(texts.ANY, anyStyle, function(text, string, style)
      text:setFont(font)
      local width, height = text:size()
      for _ = 1, 2 do
        local measuredWidth, measuredHeight = font:measure(string, style)
        if measuredWidth ~= width or measuredHeight ~= height then return "the sizes differ" end
      end
    end)
  end)

  it("is placed alike however it is coloured", function()
    forAll(texts.VISIBLE, wrappingStyle, function(text, string)
      local plain, spans = text:glyphs(), {}
      for character in string:gmatch(utf8.charpattern) do
        spans[#spans + 1] = { character, color = math.random(0, 1) }
      end
      text:set(bonsai.markup(spans))
      local coloured = text:glyphs()
      if #coloured ~= #plain then return "the counts differ" end
      for i, glyph in ipairs(coloured) do
        if glyph.id ~= plain[i].id or math.abs(glyph.x - plain[i].x) > 0.01 then return "glyph " .. i .. " differs" end
      end
    end)
  end)

  it("hits each caret where it is", function()
    forAll(texts.VISIBLE, wrappingStyle, function(text, string)
      for _, index in ipairs(bonsai.breaks(string, "character")) do
        local x, y, height = text:caret(index)
        local hit = text:hit(x, y + height / 2)
        if hit ~= index then return ("caret %d is hit as %d"):format(index, hit) end
      end
    end)
  end)

  it("reaches every caret with the arrow keys", function()
    local function style() return { width = math.random() * 300, direction = pick { "ltr", "rtl" } } end
    forAll(texts.ANY, style, function(text, string, given)
      local forward, back = "right", "left"
      if given.direction == "rtl" then forward, back = back, forward end
      local index = 1
      for _ = 1, text:count() do
        local moved = text:move(index, forward)
        if moved == index or text:move(moved, back) ~= index then return "no way on from " .. index end
        index = moved
      end
      if index ~= #string + 1 then return "it ends at " .. index end
    end)
  end)

  it("answers every question with finite numbers, whatever its bytes and style", function()
    local bytes = { table.unpack(texts.ANY) }
    for byte = 0, 255, 3 do bytes[#bytes + 1] = string.char(byte) end
    local motions = { "left", "right", "previous", "next", "wordleft", "nextword", "up", "down", "lineend" }
    forAll(bytes, anyStyle, function(text, string)
      local index = math.random(#string + 1)
      local sum = text:caret(index) + text:word(index) + select(2, text:bounds()).width
      for _, glyph in ipairs(text:glyphs()) do sum = sum + glyph.x + glyph.y + glyph.advance end
      for _, rect in ipairs(text:selection(index, math.random(#string + 1))) do sum = sum + rect.width end
      for _, motion in ipairs(motions) do sum = sum + text:caret(text:move(index, motion)) end
      sum = sum + text:caret(text:hit(math.random(-50, 300), math.random(-50, 100)))
      if sum - sum ~= 0 then return "a number is not finite" end
    end)
  end)
end)

describe("any rich text, in either direction", function()
  local OPENERS = { "[dots]", "[nobr]", "[indent]", "[size=150%]", "[lang=ja]", "[b]", "[ruby=か]", "[ruby=ながいよみかた]" }
  local patterns = bonsai.loadHyphenation("any", { data = "UTF-8\n1f\n1c\n1и\n" })

  local function template(pieces, depth, isUnderRuby)
    local parts = {}
    for i = 1, math.random(4) do
      local opener = depth > 0 and math.random(2) == 1 and OPENERS[math.random(#OPENERS - (isUnderRuby and 2 or 0))]
      parts[i] = opener and opener .. template(pieces, depth - 1, isUnderRuby or opener:find "ruby") .. "[/]"
        or pick(pieces) .. texts.random(pieces, 3)
    end
    return table.concat(parts)
  end

  local function forAllRich(pieces, makeStyle, holds)
    math.randomseed(5)
    local font = texts.font "noto"
    for _ = 1, 400 do
      local source, style = template(pieces, 3), makeStyle()
      style.hyphenation, style.case = pick { patterns, false }, pick { "none", "none", "upper" }
      if math.random(2) == 1 then style.direction, style.width, style.height = "ttb", style.height, style.width end
      local complaint = holds(bonsai.newText(bonsai.markup(source), font, style), style)
      if complaint then error(complaint .. " in " .. describeCase(source, style)) end
    end
  end

  it("loses no character, and hits each caret where it is", function()
    forAllRich(texts.VISIBLE, wrappingStyle, function(text, style)
      if table.concat(texts.lines(text)) ~= text:string():gsub("\n", "") then return "bytes are lost" end
      for _, index in ipairs(bonsai.breaks(text:string(), "character")) do
        local x, y, length = text:caret(index)
        if style.direction == "ttb" then x = x + length / 2 else y = y + length / 2 end
        if text:hit(x, y) ~= index then return ("caret %d is hit as %d"):format(index, text:hit(x, y)) end
      end
    end)
  end)

  it("is inside its box unless it says that it spills, and has finite glyphs", function()
    forAllRich(texts.ANY, anyStyle, function(text, style)
      local sum = text:leastWidth() + select(2, text:bounds()).width
      for _, glyph in ipairs(text:glyphs()) do sum = sum + glyph.x + glyph.y + glyph.advance end
      if sum - sum ~= 0 then return "a number is not finite" end
      local width, height = text:size()
      if not text:overflow() and math.max(width - style.width, height - style.height) > 0.01 then return "it spills" end
    end)
  end)
end)

describe("a short plain label", function()
  -- Returns whether it took the route.
  local function agrees(route, string, font, style)
    local function lay() return bonsai.newText(string, font, style) end
    local expected, actual = routes.without(lay, "label layout"), nil
    local isTaken = routes.taken(function() actual = lay() end)[route]
    local succeeded, problem = pcall(function()
      assert.same({ texts.lines(expected), expected:overflow() }, { texts.lines(actual), actual:overflow() })
      texts.near({ expected:size() }, { actual:size() })
      for _, key in ipairs { "id", "x", "y", "advance", "index" } do
        texts.near(texts.column(expected:glyphs(), key), texts.column(actual:glyphs(), key))
      end
    end)
    assert(succeeded, ("%s in %s"):format(tostring(problem), describeCase(string, style)))
    return isTaken
  end

  it("has the layout of the general route, under every key", function()
    math.randomseed(6)
    local font, taken = texts.font "noto", 0
    for _ = 1, 600 do
      local string, style = texts.random({ "office", " ", "AV", "12", "привет", "\n", "é" }, 5), anyStyle()
      style.direction, style.width, style.case = nil, pick { 60, 900, math.huge }, pick { "none", "none", "upper" }
      taken = taken + (agrees("label layout", string, font, style) and 1 or 0)
    end
    assert.is_true(taken > 100)
  end)

  it("has it too with phrases from fallback fonts, whatever stands beside them", function()
    math.randomseed(7)
    local ordinary = {
      "AV", "To", "f", "11", "7.", "(", " ", " ", "\n", "日本語", "ゲーム", "열쇠", "ไปที่", "हिन्दी", "🎉", "🇯🇵",
    }
    local odd = {
      "é", "Ж", "’", "…", "。", "।", "™", "❤", "#", "👨‍👩‍👧", "🏽", "שלום", "٣", "\u{301}", "\u{FE0F}", "\u{20E3}",
      "\u{200D}", "\u{200B}", "\u{A0}", "\u{AD}", "\u{85}", "\u{2028}", "\u{202E}", "\u{202A}", "\u{2067}", "\u{D4E}",
      "\u{E33}", "\u{1100}", "\u{11A8}", "\u{10FFFD}", "\xE6\x97", "\x80", "\t",
    }
    local fonts, taken = { texts.font "dejavu", texts.font "noto", texts.font "garamond", texts.font "pcf" }, 0
    for _ = 1, tonumber(os.getenv "LABELS" or 1000) do
      local parts = {}
      for i = 1, math.random(2, 7) do parts[i] = pick(math.random(5) == 1 and odd or ordinary) end
      local style = math.random(3) == 1 and {} or {
        size = pick { 16, 21.5 }, language = pick { "ja", "ko", "zh-Hans", "hi", "tr" }, bold = math.random(4) == 1,
        lineHeight = math.random(3) == 1 and 1.5 or nil, width = pick { 90, 900 }, align = pick { "start", "center" },
      }
      taken = taken + (agrees("label phrases", table.concat(parts), pick(fonts), style) and 1 or 0)
    end
    assert.is_true(taken > 250)
  end)

  it("has it where a phrase's neighbours change its order, its kerning or its font", function()
    for _, string in ipairs { "🎉שלום🎉 12", "語\u{202E}語 12", "語ÁV", "A™語", "T®語", "語é’s" } do
      for _, name in ipairs { "dejavu", "noto", "garamond", "inter" } do
        assert.is_nil(agrees("label phrases", string, texts.font(name), { language = "ja" }))
      end
    end
  end)

  it("has it at any number of phrases", function()
    for count = 1, 130, 3 do agrees("label phrases", ("語a"):rep(count), texts.font "dejavu", {}) end
    assert.is_true(agrees("label phrases", ("\u{E01}\u{E33}"):rep(80) .. " 12", texts.font "dejavu", {}))
  end)
end)
