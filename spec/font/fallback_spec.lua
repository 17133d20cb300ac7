local bonsai = require "bonsai"
local bdf = require "spec.support.bdf"
local files = require "spec.support.files"

local fonts = files.fonts
local withCorpus = files.hasCorpus and it or pending
local EMOJI = "Noto Color Emoji"

local function fontOf(family, characters, fallback)
  local data = bdf(family, { utf8.codepoint(characters, 1, -1) })
  return bonsai.loadFont(family, { data = data, fallback = fallback })
end

describe("fallback", function()
  it("tries the font, its list with their lists, and then the system", function()
    local last = fontOf("Last", "abc")
    local font = fontOf("Own", "a", { fontOf("First", "ab", { last }), fontOf("Second", "cd") })
    last:close()
    collectgarbage()
    for character, family in pairs { a = "Own", b = "First", c = "Last", d = "Second", ["ก"] = "Thai" } do
      assert.matches(family, font:familyFor(character))
    end
    assert.same({ true, false }, { font:has "a\n", font:has "ab" })
    assert.same({ "\u{10FFFD}" }, font:missing "a\u{10FFFD}d你\u{10FFFD}")
  end)

  it("can be turned off, which leaves boxes that take room", function()
    local font = bonsai.loadFont(fonts.noto, { fallback = false })
    assert.same({ "你", "😀" }, font:missing "a你😀")
    local glyph = bonsai.newText("你", font):glyphs()[1]
    assert.equal(0, glyph.id)
    assert.is_true(glyph.advance > 4)
  end)

  it("keeps a base and its marks in one font, composed or not", function()
    local whole = fontOf("Whole", "e\u{301}\u{327}x")
    assert.equal("Whole", fontOf("Base", "e", { whole }):familyFor "e\u{301}")
    assert.equal("Whole", fontOf("Mark", "\u{301}", { whole }):familyFor "x\u{301}")
    assert.equal("Composed", fontOf("Composed", "eé", { whole }):familyFor "e\u{301}")
    assert.equal("Parts", fontOf("Parts", "e\u{301}", { fontOf("Other", "é") }):familyFor "é")
    assert.equal("Base", fontOf("None", "z", { fontOf("Base", "e") }):familyFor "e\u{1AFE}")
  end)

  it("ends a syllable of decomposed Hangul where its composed form ends", function()
    local font = bonsai.loadFont(fonts.dejavu, 20)
    for _, after in ipairs { "12", " 12", "(" } do
      assert.same({ font:measure("한" .. after) }, { font:measure("\u{1112}\u{1161}\u{11AB}" .. after) })
    end
  end)

  it("follows the language", function()
    local font = bonsai.loadFont(fonts.dejavu)
    for language, region in pairs {
      ja = "JP", ["ko-KR"] = "KR", zh = "SC", ["zh-SG"] = "SC", ["zh-Hant"] = "TC", ["zh-HK"] = "HK",
    } do
      assert.equal("Noto Sans CJK " .. region, font:familyFor("骨", language))
    end
  end)

  it("honours emoji presentation", function()
    local font = bonsai.loadFont(fonts.dejavu) -- which has plain versions of all four
    for _, character in ipairs { "❤", "😀\u{FE0E}", "1", "☝" } do
      assert.equal("DejaVu Sans", font:familyFor(character))
    end
    for _, emoji in ipairs { "❤\u{FE0F}", "😀", "1\u{FE0F}\u{20E3}", "☝🏽", "🇯🇵", "👨\u{200D}👩\u{200D}👧" } do
      assert.equal(EMOJI, font:familyFor(emoji))
      assert.equal(1, #bonsai.newText(emoji, font):glyphs())
    end
    assert.equal("DejaVu Sans", bonsai.loadFont(fonts.dejavu, { fallback = false }):familyFor "😀")
  end)

  it("takes an emoji from a pixel font that has it, but a sequence from a font that joins it", function()
    local font = fontOf("Pixels", "a👨👩👧")
    assert.equal("Pixels", font:familyFor "👨")
    assert.equal(EMOJI, font:familyFor "👨\u{200D}👩\u{200D}👧")
  end)

  it("puts fonts of unequal ascent on one baseline", function()
    local glyphs = bonsai.newText("Hx你好😀", bonsai.loadFont(fonts.dejavu, 30)):glyphs()
    assert.equal(5, #glyphs)
    for _, glyph in ipairs(glyphs) do
      assert.are_not.equal(0, glyph.id)
      assert.equal(glyphs[1].y, glyph.y)
    end
    assert.equal(30, glyphs[3].advance)
  end)

  withCorpus("passes over SVG glyphs, and says why", function()
    local font = bonsai.loadFont(files.corpus "fonts/twemoji_smiley-picosvg.ttf")
    assert.is_false(font:has "😊")
    assert.equal(EMOJI, font:familyFor "😊")
    assert.matches("SVG", font:info().unsupported)
    assert.matches("sbix", bonsai.loadFont(files.corpus "fonts/twemoji_smiley-sbix.ttf"):familyFor "😊")
  end)
end)
