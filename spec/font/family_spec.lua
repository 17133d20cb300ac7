local bonsai = require "bonsai"
local bdf = require "spec.support.bdf"
local failure = require("spec.support.sheets").failure
local files = require "spec.support.files"

local function fontOf(family, characters, options)
  options = options or {}
  options.data = bdf(family, { utf8.codepoint(characters, 1, -1) })
  return bonsai.loadFont(family, options)
end

describe("a family that a game ships", function()
  local function noto(style, options)
    return bonsai.loadFont((files.fonts.noto:gsub("Regular", style)), options)
  end

  it("draws each style with its own face, at the text's size", function()
    local bold = noto "Bold"
    local font = noto("Regular", {
      size = 40, boldFont = bold, italicFont = noto "Italic", boldItalicFont = noto "BoldItalic",
    })
    bold:close()
    for face, style in pairs { Regular = {}, Bold = { bold = true }, Italic = { italic = true },
      BoldItalic = { bold = true, italic = true } } do
      assert.equal(noto(face, 40):measure "Waffle", (font:measure("Waffle", style)), face)
    end
    assert.equal(noto("BoldItalic", 40):measure "af", (font:measure(bonsai.markup "[b][i]af[/i][/b]")))
    assert.equal(noto("Bold", 20):measure "af", (font:withSize(20):measure("af", { bold = true })))
  end)

  it("makes a missing style from the nearest face", function()
    local function outline(options)
      options.bold, options.italic = true, true
      return noto("Regular", options):glyphOutline "a"
    end
    assert.same(noto("Bold", { italic = true }):glyphOutline "a", outline { boldFont = noto "Bold" })
    assert.same(noto("Italic", { bold = true }):glyphOutline "a", outline { italicFont = noto "Italic" })
    assert.same(outline {}, outline { boldFont = noto("Regular", { bold = true }) })
  end)

  it("takes what its bold lacks from the regular, and is bold as a fallback too", function()
    local family = fontOf("Regular", "ab", { boldFont = fontOf("Bold", "a") })
    local font = fontOf("Own", "z", { fallback = { family }, bold = true })
    assert.same({ "Bold", "Regular" }, { font:familyFor "a", font:familyFor "b" })
    assert.equal(5 + 6, (font:measure "ab"))
  end)

  it("is made of open fonts", function()
    assert.matches("'boldFont' must be an open font, got string", failure(noto, "Regular", { boldFont = "Bold.ttf" }))
  end)
end)

describe("fallbacks by language", function()
  local function shipped(system)
    return fontOf("Own", "a", { fallback = {
      fontOf("Any", "骨b"), system = system,
      ja = { fontOf("First", "b"), fontOf("Japanese", "a骨の") },
      zh = { fontOf("Chinese", "骨") },
      ["zh-Hant"] = { fontOf("Traditional", "骨") },
      zh_HK = { fontOf("HongKong", "骨") },
    } })
  end

  it("come after the font itself and before the others, the closest match first", function()
    local font = shipped()
    for language, family in pairs {
      ja = "Japanese", ["ja-JP"] = "Japanese", zh = "Chinese", ["zh-Hans"] = "Chinese", ["zh-TW"] = "Traditional",
      ["zh-Hant-HK"] = "HongKong", ko = "Any", jam = "Any",
    } do
      assert.equal(family, font:familyFor("骨", language), language)
    end
    assert.same({ "Any", "Own", "First" }, { font:familyFor "骨", font:familyFor("a", "ja"), font:familyFor("b", "ja") })
    assert.equal("Japanese", fontOf("Outer", "z", { fallback = { font }, bold = true }):familyFor("骨", "ja"))
  end)

  it("are the last resort in other languages", function()
    assert.matches("CJK", shipped():familyFor("の", "en"))
    assert.equal("Japanese", shipped(false):familyFor("の", "en"))
  end)

  it("tell what every player will miss, without the system's fonts", function()
    assert.same({}, shipped():missing "a骨の鬱😀")
    assert.same({ "鬱", "😀" }, shipped(false):missing "a骨の鬱😀")
  end)

  it("refuse what is no language, list or font", function()
    local font = fontOf("Any", "a")
    for message, fallback in pairs {
      ["unknown key 'sytem' in 'fallback'"] = { sytem = false },
      ["unknown key 'japanese' in 'fallback'"] = { japanese = { font } },
      ["'fallback.ja' must be a list of fonts"] = { ja = font },
      ["entry 2 of 'fallback.ko' must be an open font, got number"] = { ko = { font, 1 } },
      ["'fallback.system' must be"] = { system = "no" },
      ["entry 1 of 'fallback' must be an open font, got nil"] = { [3] = font },
    } do
      assert.matches(message, failure(fontOf, "Own", "a", { fallback = fallback }), 1, true)
    end
  end)
end)
