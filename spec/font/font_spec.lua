local bonsai = require "bonsai"
local bdf = require "spec.support.bdf"
local corpus = require "spec.support.corpus_fonts"
local files = require "spec.support.files"

local fonts = files.fonts
local withCorpus = files.hasCorpus and it or pending

local function fails(message, ...)
  local ok, raised = pcall(...)
  assert.is_false(ok, message)
  assert.matches(message, raised, 1, true)
end

-- The glyph ids and advances, in font units, that HarfBuzz's own program gives.
local function hbShape(path, text, flags)
  local output = files.run(("hb-shape --no-glyph-names --no-clusters %s %s %s"):format(flags or "", path, text))
  local glyphs = {}
  for id, advance in output:gmatch "[[|](%d+)[^+]*%+(%d+)" do
    glyphs[#glyphs + 1] = { tonumber(id), tonumber(advance) }
  end
  assert(#glyphs > 0, output)
  return glyphs
end

local function shape(font, text)
  local glyphs = {}
  for i, glyph in ipairs(bonsai.newText(text, font):glyphs()) do
    glyphs[i] = { glyph.id, math.floor(glyph.advance + 0.5) }
  end
  return glyphs
end

describe("loadFont", function()
  it("reads a font's facts and metrics", function()
    local font = bonsai.loadFont(fonts.dejavu, 2048)
    local info, metrics = font:info(), font:metrics()
    assert.same({ "DejaVu Sans", "Book", "TrueType", 1, false },
      { info.family, info.style, info.format, info.faces, info.color })
    assert.is_true(info.features.kern)
    assert.same({ 1901, 483, 2384, 1493, 1120 },
      { metrics.ascent, metrics.descent, metrics.lineHeight, metrics.capHeight, metrics.xHeight })
    assert.equal(1901 / 2, font:metrics(1024).ascent)
  end)

  it("takes a size in each way", function()
    assert.equal(16, bonsai.loadFont(fonts.dejavu):size())
    assert.equal(12.5, bonsai.loadFont(fonts.dejavu, { size = 12.5 }):size())
    local small = bonsai.loadFont(fonts.dejavu, 10)
    local large = small:withSize(40)
    local width = small:measure "Wave"
    small:close()
    assert.near(width * 4, large:measure "Wave", 0.01)
  end)

  it("reads a font from a string", function()
    local font = bonsai.loadFont("in memory", { data = files.read(fonts.inter), size = 20 })
    collectgarbage()
    assert.same(shape(bonsai.loadFont(fonts.inter, 20), "To AV"), shape(font, "To AV"))
  end)

  it("picks a face of a collection", function()
    assert.equal("Noto Sans CJK JP", bonsai.loadFont(fonts.cjk):info().family)
    local third = bonsai.loadFont(fonts.cjk, { face = 3, size = 1000 })
    assert.equal("Noto Sans CJK SC", third:info().family)
    assert.same(hbShape(fonts.cjk, "骨直", "--face-index=2"), shape(third, "骨直"))
    fails("'face' is 99, but the file has only " .. third:info().faces, bonsai.loadFont, fonts.cjk, { face = 99 })
  end)

  it("applies features, and keeps fonts that differ in them apart", function()
    local plain = bonsai.loadFont(fonts.noto, 1000)
    local changed = bonsai.loadFont(fonts.noto, { size = 1000, features = { liga = false, pnum = true } })
    assert.same(hbShape(fonts.noto, "fi11"), shape(plain, "fi11"))
    assert.same(hbShape(fonts.noto, "fi11", "--features=-liga,pnum"), shape(changed, "fi11"))
    assert.are_not.same(shape(plain, "fi11"), shape(changed, "fi11"))
  end)

  it("measures the same whatever the hinting", function()
    local width = bonsai.loadFont(fonts.dejavu, 11):measure "Hamburgefonts"
    for _, hinting in ipairs { "none", "full" } do
      assert.equal(width, (bonsai.loadFont(fonts.dejavu, { size = 11, hinting = hinting }):measure "Hamburgefonts"))
    end
  end)

  it("maps BDF fonts in legacy encodings", function()
    local russian = bonsai.loadFont("koi8", { data = bdf("Russian", { 65, 0xC1 }, "KOI8", "R") })
    assert.same({ true, false }, { russian:has "A\u{430}", russian:has "\u{C1}" })
    local japanese = bonsai.loadFont("jis", { data = bdf("Japanese", { 0x2422 }, "JISX0208.1983", "0") })
    assert.same({ true, false }, { japanese:has "あ", japanese:has "\u{2422}" })
    assert.same({ 8, 5, 8 }, { japanese:size(), japanese:measure "あ" })
  end)

  withCorpus("opens WOFF, BDF, icon and colour fonts", function()
    for name, sample in pairs {
      ["chromacheck-colr.woff"] = { "\u{E900}", 2, true },
      ["open-iconic.ttf"] = { "\u{E0DE}", 226, false },
      ["twemoji_smiley-sbix.ttf"] = { "😊", 17, true },
      ["Tamzen5x9r.bdf"] = { "é", 190, false },
    } do
      local font = bonsai.loadFont(files.corpus("fonts/" .. name), { fallback = false })
      assert.same({ true, sample[2], sample[3] }, { font:has(sample[1]), font:info().glyphs, font:info().color }, name)
      assert.is_true(font:measure(sample[1]) > 0, name)
    end
  end)

  corpus.it("opens WOFF2", { "sample_compressed.woff2" }, function()
    local font = corpus.font("sample_compressed.woff2", { fallback = false })
    assert.same({ true, 676 }, { font:has "\u{E800}", font:info().glyphs })
  end)

  withCorpus("sets variation axes", function()
    local path = files.corpus "fonts/MutatorSans.ttf"
    local font = bonsai.loadFont(path, { size = 1000, variations = { wght = 400, wdth = 5000 } })
    assert.same(hbShape(path, "HAT", "--variations=wght=400,wdth=1000"), shape(font, "HAT"))
    assert.same({ min = 0, default = 0, max = 1000, value = 400 }, font:info().axes.wght)
    fails("no variation axis 'slnt' (it has wdth, wght)", bonsai.loadFont, path, { variations = { slnt = 1 } })
  end)
end)

describe("bold and italic", function()
  it("are the family's own faces where it has them", function()
    assert.equal("Bold Italic", bonsai.systemFont("Noto Sans", { bold = true, italic = true }):info().style)
    local real = bonsai.loadFont((fonts.dejavu:gsub("%.ttf", "-Bold.ttf")))
    assert.equal(real:measure "Bold", (bonsai.systemFont "dejavu sans":measure("Bold", { bold = true })))
  end)

  it("are synthesised for a file, a pixel font by whole pixels", function()
    local width = bonsai.loadFont(fonts.noto, 180):measure "HH"
    assert.near(width + 20, bonsai.loadFont(fonts.noto, { size = 180, bold = true }):measure "HH", 0.5)
    assert.equal(width, (bonsai.loadFont(fonts.noto, { size = 180, italic = true }):measure "HH"))
    assert.equal(12, (bonsai.loadFont("pixels", { data = bdf("Pixels", { 65 }), bold = true }):measure "AA"))
  end)

  withCorpus("use a variable font's weight axis", function()
    local font = bonsai.loadFont(files.corpus "fonts/Selawik-variable.ttf", { bold = true })
    assert.equal(700, font:info().axes.wght.value)
  end)
end)

describe("a file that changes on disk", function()
  it("leaves the loaded font whole, and loads anew", function()
    local scratch <close> = files.scratch()
    local path = files.write(scratch "font.ttf", files.read(fonts.dejavu))
    local old = bonsai.loadFont(path)
    files.write(path, files.read(fonts.noto))
    assert.equal("Noto Sans", bonsai.loadFont(path):info().family)
    assert.same(bonsai.loadFont(fonts.dejavu):glyphOutline "g", old:glyphOutline "g")
  end)

  it("leaves a large font whole too, when it is overwritten in place", function()
    local scratch <close> = files.scratch()
    local path = files.write(scratch "font.ttf", files.read(fonts.noto) .. ("\0"):rep(5 << 20))
    local old = bonsai.loadFont(path, { fallback = false })
    files.write(path, "")
    assert.same(bonsai.loadFont(fonts.noto):glyphOutline "Ж", old:glyphOutline "Ж")
    files.write(path, files.read(fonts.emoji))
    assert.equal("Noto Color Emoji", bonsai.loadFont(path):info().family)
  end)
end)

describe("bad input to a font", function()
  it("names the file and what is wrong with it", function()
    local scratch <close> = files.scratch()
    fails("nothing.ttf': No such file", bonsai.loadFont, scratch "nothing.ttf")
    fails("it is a folder", bonsai.loadFont, scratch.path)
    fails("empty.ttf': the file is empty", bonsai.loadFont, files.write(scratch "empty.ttf", ""))
    fails("page.ttf': it is not a font", bonsai.loadFont, files.write(scratch "page.ttf", ("Not found. "):rep(99)))
    for _, page in ipairs { "<!DOCTYPE html>\n<html><body>404<br></body></html>", '{ "message": "Not Found" }' } do
      fails("it is not a font", bonsai.loadFont, "page.ttf", { data = page })
    end
  end)

  it("refuses a file that is cut anywhere", function()
    local whole = { files.read(fonts.dejavu), files.read(fonts.inter) }
    if files.hasCorpus then whole[3] = files.read(files.corpus "fonts/sample_compressed.woff2") end
    for _, bytes in ipairs(whole) do
      for _, length in ipairs { 5, 40, 1000, #bytes // 2, #bytes - 8 } do
        fails("'cut': the file is truncated", bonsai.loadFont, "cut", { data = bytes:sub(1, length) })
      end
    end
    local text = bdf("Cut", { 65, 66, 67 })
    fails("cut short", bonsai.loadFont, "cut", { data = text:sub(1, -60) })
  end)

  it("names the option", function()
    local closed = bonsai.loadFont(fonts.mono)
    closed:close()
    for message, options in pairs {
      ["'size' must be from 0.01 to 16384, got 0"] = 0,
      ["got 1000000000"] = 1e9,
      ["got NaN"] = { size = 0 / 0 },
      ["'size' must be a number or a table"] = true,
      ["unknown key 'sise'"] = { sise = 3 },
      ["'hinting' must be one of"] = { hinting = "some" },
      ["'data' must be a string"] = { data = 5 },
      ["'features' must be OpenType tags"] = { features = { "tnum" } },
      ["'wght' must be a number"] = { variations = { wght = "bold" } },
      ["no variation axis 'wght' (it has none)"] = { variations = { wght = 1 } },
      ["'fallback' must be a list"] = { fallback = closed },
      ["entry 1 of 'fallback' must be an open font"] = { fallback = { closed } },
    } do
      fails(message, bonsai.loadFont, fonts.dejavu, options)
    end
    fails("the font is closed", closed.metrics, closed)
    fails("no font of the family 'No Such Family'", bonsai.systemFont, "No Such Family")
  end)
end)

describe("legacy text", function()
  it("is decoded", function()
    assert.equal("你好", bonsai.decode("\xC4\xE3\xBA\xC3", "GBK"))
    assert.equal("龍劍", bonsai.decode("\xC0\x73\xBC\x43", "Big5"))
    assert.equal("ｱあ\0a", bonsai.decode("\xB1\x82\xA0\0a", "Shift-JIS"))
    assert.equal("😀", bonsai.decode("\xFF\xFE\x3D\xD8\x00\xDE", "UTF-16"))
    assert.equal("a\u{FFFD}", bonsai.decode("a\x82", "Shift_JIS"))
    assert.equal("", bonsai.decode("", "GBK"))
    fails('unknown encoding "elvish"', bonsai.decode, "a", "elvish")
    fails('unknown encoding ""', bonsai.decode, "a", "")
  end)

  it("changes between Traditional and Simplified", function()
    assert.equal("龙剑 x2 😀", bonsai.toSimplified "龍劍 x2 😀")
    assert.equal("龍劍", bonsai.toTraditional "龙剑")
    assert.equal("", bonsai.toTraditional "")
  end)
end)
