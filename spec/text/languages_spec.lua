local bonsai = require "bonsai"
local files = require "spec.support.files"
local process = require "spec.support.process"
local sfnt = require "spec.support.sfnt"
local texts = require "spec.support.texts"

describe("bonsai.sortOrder", function()
  it("puts numbers first, then text as a dictionary does, then the rest, with equals as they were", function()
    local values = { "Zoe", false, "émile", 10, "Slot 10", -0.0, "slot 9", 0 / 0, "EMILE", -2.5, "emile", 0,
      bonsai.markup "[b]Дима[/b]", "" }
    assert.same({ 10, 6, 12, 4, 14, 9, 11, 3, 7, 5, 1, 13, 2, 8 }, bonsai.sortOrder(values))
    assert.same({ 4, 6, 12, 10, 13, 1, 5, 7, 3, 9, 11, 14, 2, 8 }, bonsai.sortOrder(values, { descending = true }))
    assert.same({}, bonsai.sortOrder {})
  end)

  it("equals Lua's sort on many numbers, and on words with long shared starts", function()
    math.randomseed(5)
    for _, make in ipairs {
      function() return math.random(-50, 50) * 10 ^ math.random(-9, 9) end,
      function() return ("a"):rep(math.random(0, 3) * 300) .. texts.random({ "b", "c", "d" }, 9) end,
    } do
      local values, expected = {}, {}
      for i = 1, 3000 do values[i], expected[i] = make(), i end
      table.sort(expected, function(a, b) return values[a] < values[b] or values[a] == values[b] and a < b end)
      assert.equal(table.concat(expected, " "), table.concat(bonsai.sortOrder(values), " "))
    end
  end)

  it("refuses what is no list", function()
    assert.error_matches(function() bonsai.sortOrder "abc" end, "'values' must be a list")
  end)
end)

describe("bonsai.formatNumber", function()
  it("writes a number as each language does", function()
    for language, expected in pairs {
      en = "1,234,567.5", de = "1.234.567,5", fr = "1\u{202F}234\u{202F}567,5", hi = "12,34,567.5",
      ["ar-EG"] = "١٬٢٣٤٬٥٦٧٫٥", ["ar-u-nu-latn"] = "1,234,567.5", pt_BR = "1.234.567,5", [""] = "1,234,567.5",
    } do
      assert.equal(expected, bonsai.formatNumber(1234567.5, language))
    end
    assert.equal("9,007,199,254,740,992", bonsai.formatNumber(2 ^ 53, "en"))
    assert.same({ "∞", "NaN", "0" },
      { bonsai.formatNumber(math.huge, "en"), bonsai.formatNumber(0 / 0, "en"), bonsai.formatNumber(-1e-9, "en") })
  end)

  it("takes options", function()
    for _, case in ipairs {
      { 2.5, { decimals = 0 }, "3" }, { 2, { decimals = 2 }, "2.00" }, { 1 / 3, { maxDecimals = 2 }, "0.33" },
      { 2.125, { minDecimals = 1 }, "2.125" }, { 2, { minDecimals = 1, maxDecimals = 2 }, "2.0" },
      { 1 / 3, {}, "0.333333" },
      { 7, { digits = 3 }, "007" }, { 12345, { grouping = false }, "12345" }, { 5, { sign = "always" }, "+5" },
      { 0.256, { style = "percent" }, "26%" }, { 0.256, { style = "percent", decimals = 1 }, "25.6%" },
      { 1234567, { style = "compact" }, "1.2M" },
    } do
      assert.equal(case[3], bonsai.formatNumber(case[1], "en", case[2]))
    end
    assert.equal("123万", bonsai.formatNumber(1234567, "ja", { style = "compact" }))
  end)

  it("never uses the system's locale", function()
    local output = process.code([[io.write(require("bonsai").formatNumber(1234.5, "xx"))]],
      { env = { LANG = "de_DE.UTF-8", LC_ALL = "de_DE.UTF-8" } })
    assert.equal("1,234.5", output)
  end)

  it("names what is wrong", function()
    assert.error_matches(function() bonsai.formatNumber("1", "en") end, "'number' must be a number")
    assert.error_matches(function() bonsai.formatNumber(1) end, "'language'")
    assert.error_matches(function() bonsai.formatNumber(1, "en", { decimal = 1 }) end, "decimal")
    assert.error_matches(function() bonsai.formatNumber(1, "en", { minDecimals = 3, maxDecimals = 2 }) end,
      "maxDecimals")
  end)
end)

describe("bonsai.plural", function()
  it("gives CLDR's categories", function()
    for language, categories in pairs {
      en = { [0] = "other", "one", "other", [1.5] = "other", [-1] = "one" },
      fr = { [0] = "one", "one", "other", [1.5] = "one" },
      ru = { "one", "few", [5] = "many", [11] = "many", [21] = "one", [22] = "few", [1.5] = "other" },
      ar = { [0] = "zero", "one", "two", "few", [11] = "many", [100] = "other" },
      ja = { "other" },
    } do
      for number, category in pairs(categories) do assert.equal(category, bonsai.plural(number, language)) end
    end
  end)

  it("goes by the number as it is written, and knows ordinals", function()
    assert.equal("other", bonsai.plural(1, "en", { decimals = 1 }))
    assert.equal("one", bonsai.plural(1.2, "en", { decimals = 0 }))
    assert.same({ "two", "other" }, { bonsai.plural(22, "en", { ordinal = true }),
      bonsai.plural(12, "en", { ordinal = true }) })
  end)
end)

describe("facts about text", function()
  it("give a language's direction", function()
    for _, language in ipairs { "ar", "he-IL", "fa", "ur", "az-Arab", "ckb" } do
      assert.equal("rtl", bonsai.direction(language))
    end
    for _, language in ipairs { "", "en", "ja", "az", "ar-Latn" } do assert.equal("ltr", bonsai.direction(language)) end
  end)

  it("tell what a character ends", function()
    for _, character in ipairs { ".", "!", "؟", "។", "\u{37E}", "।", "。", "…" } do
      assert.equal("sentence", bonsai.punctuation(character))
    end
    for _, character in ipairs { ",", ";", "،", "、" } do assert.equal("clause", bonsai.punctuation(character)) end
    for _, character in ipairs { "", "a", "-", "\xFF" } do assert.is_nil(bonsai.punctuation(character)) end
  end)

  it("tell what a backspace deletes", function()
    for text, left in pairs {
      ["ไปที่"] = "ไปที", ["कि"] = "क", ["بَ"] = "ب", ["ae\u{301}"] = "a", ["a" .. texts.FAMILY] = "a", ["🇯🇵🇫🇷"] = "🇯🇵",
      ["1\u{FE0F}\u{20E3}"] = "", ["a\r\n"] = "a", [""] = "",
    } do
      assert.equal(left, text:sub(1, bonsai.backspace(text, #text + 1) - 1))
    end
    assert.equal(1, bonsai.backspace("abc", 1))
  end)
end)

describe("hyphenation", function()
  local GERMAN, ENGLISH = "/usr/share/hyphen/hyph_de_DE.dic", "/usr/share/hyphen/hyph_en_US.dic"

  local function load(bytes) return bonsai.loadHyphenation("patterns.dic", { data = bytes }) end

  -- The word with a hyphen at each place where some width breaks it by the patterns.
  local function syllables(word, hyphenation)
    local font, cuts = texts.font("noto", 10), {}
    local lead = ("m"):rep(40) .. " "
    for width = math.floor(font:measure(lead)), font:measure(lead .. word), 1 do
      local second = bonsai.newText(lead .. word, font, { width = width, hyphenation = hyphenation }):lines()[2]
      if second and second.first > #lead + 1 then cuts[second.first - #lead] = true end
    end
    return (word:gsub("()(.)", function(at, byte) return cuts[at] and "-" .. byte end))
  end

  -- Under the sanitizers, this also shows that the replaced pattern does not leak.
  it("lets a pattern replace an earlier one for the same letters", function()
    assert.equal("abcd-efgh", syllables("abcdefgh", load "UTF-8\nc1de\ncd1e\n"))
  end)

  it("breaks words as the dictionary says, in any case and either form of accent", function()
    local german, english = bonsai.loadHyphenation(GERMAN), bonsai.loadHyphenation(ENGLISH)
    assert.equal("Ge-schwin-dig-keits-be-gren-zung", syllables("Geschwindigkeitsbegrenzung", german))
    assert.equal("Ver-grö-ße-rung,", syllables("Vergrößerung,", german))
    assert.equal("Ver-gro\u{308}-ße-rung", syllables("Vergro\u{308}ßerung", german))
    assert.equal("RÜS-TUN-GEN", syllables("RÜSTUNGEN", german))
    assert.equal("hy-phen-ation", syllables("hyphenation", english))
  end)

  it("leaves a word with a soft hyphen to that", function()
    assert.equal("Geschwindigkeits\u{AD}-begrenzung",
      syllables("Geschwindigkeits\u{AD}begrenzung", bonsai.loadHyphenation(GERMAN)))
  end)

  it("reads a file as people save it, in any encoding", function()
    for _, bytes in ipairs {
      "UTF-8\nр1т\n", "UTF-8\r\n% Russian\r\n\r\nр1т  \r\n", "\u{FEFF}UTF-8\nр1т", "utf-8 \rр1т\r",
      "KOI8-R\n\xD21\xD4\n",
      "microsoft-cp1251\n\xF01\xF2\n", "ISO8859-5\nLEFTHYPHENMIN 2\n\xE01\xE2\n",
    } do
      assert.equal("Кар-тина", syllables("Картина", load(bytes)), bytes)
    end
  end)

  it("passes over a break that would change the spelling", function()
    assert.equal("Zuckerwat-te", syllables("Zuckerwatte", load "UTF-8\nc1k/k=k,1,2\nt1t\nr1w/x=y,99,-99\n"))
  end)

  it("comes through the script's reader", function()
    bonsai.setReader(function(path) return path == "pack/de.dic" and files.read(GERMAN) or nil end)
    local _, german = pcall(bonsai.loadHyphenation, "pack/de.dic")
    bonsai.setReader(nil)
    assert.equal("Rüs-tung", syllables("Rüstung", german))
  end)

  it("says what is wrong with a file", function()
    for bytes, reason in pairs {
      [""] = "first line must name an encoding", ["a1b\nc1d\n"] = "first line must name an encoding",
      [files.read(files.fonts.mono):sub(1, 5000)] = "first line must name an encoding",
      ["UTF-8\n"] = "no hyphenation patterns",
      ["UTF-8\nhello\n"] = "no hyphenation patterns", ["UTF-8\na1b\n\xE41b\n"] = "line 3 is not in the encoding",
      ["UTF-8\na1b\0\n"] = "line 2 is not text", ["UTF-8\n" .. ("a1"):rep(99)] = "line 2 is longer than",
      ["UTF-8\na1b\nNEXTLEVEL\nNEXTLEVEL\n"] = "line 4 is a second",
    } do
      assert.error_matches(function() load(bytes) end, "cannot load hyphenation 'patterns.dic': .*" .. reason)
    end
    assert.error_matches(function() bonsai.loadHyphenation "no/such.dic" end, "no/such.dic")
  end)
end)

describe("carets in a ligature", function()
  it("are where the font puts them", function()
    local ligature = bonsai.newText("ffi", texts.font "noto"):glyphs()[1].id
    -- A GDEF table with one ligature, whose two carets are listed out of order.
    local GDEF = sfnt.words { 1, 0, 0, 0, 12, 0, 6, 1, 12, 1, 1, ligature, 2, 6, 10, 1, 700, 1, 100 }
    local font = bonsai.loadFont("carets",
      { size = 1000, data = sfnt.change(files.read(files.fonts.noto), { GDEF = GDEF }) })
    local text = bonsai.newText("ffi", font)
    assert.equal(1, #text:glyphs())
    assert.near(100, text:caret(2), 0.01)
    assert.near(700, text:caret(3), 0.01)
  end)
end)
