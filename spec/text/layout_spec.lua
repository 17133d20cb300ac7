local bonsai = require "bonsai"
local files = require "spec.support.files"
local texts = require "spec.support.texts"

local column = texts.column

local function near(expected, actual)
  assert.near(expected, actual, 0.01)
end

describe("layout", function()
  local font, mono = texts.font "dejavu", texts.font("mono", 20)
  local CELL = 1233 / 2048 * 20 -- DejaVu Sans Mono's advance
  local LINE = (1901 + 483) / 2048 * 20 -- and its ascent and descent

  local function lines(string, style, inFont)
    return texts.lines(bonsai.newText(string, inFont or mono, style))
  end

  local function glyphs(string, style, inFont)
    return bonsai.newText(string, inFont or font, style):glyphs()
  end

  local function ids(...)
    return column(glyphs(...), "id")
  end

  local function firstLine(string, style)
    return bonsai.newText(string, mono, style):lines()[1]
  end

  describe("of odd input", function()
    it("reads bad bytes as U+FFFD", function()
      assert.same(ids "caf\u{FFFD}", ids "caf\xC3")
      assert.same(ids "\u{FFFD}a\u{FFFD}", ids "\xE2\x82a\x80")
    end)

    it("goes on past a NUL", function()
      assert.same({ 1, 3 }, column(glyphs "a\0b", "index"))
      near(2 * CELL, (mono:measure "a\0b"))
    end)

    it("gives empty text one line", function()
      assert.same({ 0, LINE }, { mono:measure "" })
      assert.same({ "a", "" }, lines "a\n")
    end)

    it("ends lines at every kind of line ending", function()
      assert.same({ "a", "b", "c", "d", "e", "f" }, lines "a\r\nb\rc\u{2028}d\u{2029}e\u{85}f")
    end)

    it("gives invisible characters no glyph and no room", function()
      assert.same({ 4, 7 }, column(glyphs "\u{FEFF}a\u{AD}b\u{200B}\u{200E}", "index"))
      near(2 * CELL, (mono:measure "\u{FEFF}a\u{AD}b\u{200B}\u{200E}"))
    end)

    it("spells numbers as tostring does #lua54", function()
      for _, number in ipairs { 0, -7, math.mininteger, math.maxinteger, 1.0, -0.0, 0.1, 1e100, 1 / 0, 2 ^ 53 } do
        assert.equal(tostring(number), bonsai.newText(number, font):string())
      end
    end)

    it("refuses what is not text, and text past the limit", function()
      assert.error_matches(function() font:measure {} end, "'text' must be a string, a number or markup, got table")
      assert.error_matches(function() font:measure(("x"):rep(1024):rep(65537)) end, "limit of 64 MiB")
    end)
  end)

  describe("of scripts", function()
    it("agrees with hb-shape", function()
      for _, sample in ipairs { "AVAffff To", "مرحبا بالعالم", "e\u{301}q\u{323}\u{307}" } do
        local listing = files.run(("hb-shape --no-glyph-names --no-clusters --no-advances %s %s")
          :format(files.fonts.dejavu, files.quote(sample)))
        local text = bonsai.newText(sample, font, { size = 2048 })
        local found = {}
        for i, glyph in ipairs(text:glyphs()) do
          local y = text:lines()[1].baseline - glyph.y
          found[i] = ("%d@%d,%d"):format(glyph.id, glyph.x, y):gsub("@0,0$", "")
        end
        assert.equal(listing, "[" .. table.concat(found, "|") .. "]\n")
      end
    end)

    it("runs Hebrew right to left, and not the digits in it", function()
      assert.same({ 14, 15, 13, 10, 11, 12, 9, 7, 5, 3, 1 }, column(glyphs "שלום 120 HP", "index"))
      assert.same({ 10, 11, 12, 9, 7, 5, 3, 1, 13, 14, 15 },
        column(glyphs("שלום 120 HP", { direction = "ltr" }), "index"))
      assert.same({ 3, 1, 2 }, column(glyphs("Hi!", { direction = "rtl" }), "index"))
    end)

    it("keeps Arabic joined across a colour change and a forced break", function()
      local joined = ids "ببب"
      assert.same(joined, ids(bonsai.markup "ب[color=#f00]ب[/color]ب"))
      assert.same(joined, ids(bonsai.markup "ب[size=30]ب[/size]ب"))
      assert.same({ joined[3], joined[2], joined[1] }, ids("ببب", { width = 0 }))
    end)

    it("shapes a line again where a break undoes a kern or a ligature", function()
      assert.same({ ids "f"[1], ids "f"[1], ids "i"[1] }, ids("ffi", { width = 0 }))
      near(font:measure "A-", bonsai.newText("A-Y", font, { width = 18 }):lines()[1].width)
    end)

    it("follows the language", function()
      local cjk = texts.font "cjk"
      assert.are_not.same(ids("直", { language = "ja" }, cjk), ids("直", { language = "zh-Hans" }, cjk))
    end)

    it("puts fonts of unequal ascent on one baseline", function()
      local text = bonsai.newText("Hx你好", font)
      local baseline = text:lines()[1].baseline
      assert.same({ baseline, baseline, baseline, baseline }, column(text:glyphs(), "y"))
    end)

    it("makes one glyph of each emoji sequence, about as large as the text", function()
      for _, emoji in ipairs { "❤\u{FE0F}", texts.FAMILY, "🇯🇵", "👍🏽" } do
        assert.equal(1, #glyphs(emoji))
        assert.near(18, font:measure(emoji), 3)
      end
    end)
  end)

  describe("wrapping", function()
    it("fits text in its own width", function()
      assert.same({ "Game over" }, lines("Game over", { width = font:measure "Game over" }, font))
      local garamond = bonsai.loadFont((files.fonts.garamond:gsub("Regular", "Italic")))
      assert.is_true(glyphs("f ", nil, garamond)[1].advance > garamond:measure "f")
      assert.same({ "a of ", "b" }, lines("a of b", { width = garamond:measure "a of" }, garamond))
    end)

    it("gives the space at a wrap no room, in either direction", function()
      local text = bonsai.newText("aa bb cc", mono, { width = 6 * CELL, align = "right" })
      assert.same({ "aa bb ", "cc" }, texts.lines(text))
      near(CELL, text:glyphs()[1].x)
      near(5 * CELL, (text:size()))
      local hebrew = bonsai.newText("אב גד", font, { width = 25, align = "left" }):glyphs()
      assert.same({ 5, 3, 1, 8, 6 }, column(hebrew, "index"))
      near(0, hebrew[2].x)
    end)

    it("counts spaces at a paragraph's end while they fit", function()
      near(3 * CELL, (mono:measure("a  ", { width = 100 })))
      assert.same({ CELL, LINE }, { mono:measure("a  ", { width = 2 * CELL }) })
    end)

    it("breaks between ideographs, and never before a full stop", function()
      assert.same({ "HP 你", "好世", "界。再", "见" }, lines("HP 你好世界。再见", { width = 50 }, font))
      for width = 0, 120, 4 do
        for _, line in ipairs(lines("HP 你好世界。再见", { width = width }, font)) do assert.not_matches("^。", line) end
      end
    end)

    it("breaks Thai between words", function()
      assert.same({ "สวัสดี", "ครับ" }, lines("สวัสดีครับ", { width = font:measure "สวัสดีคร" }, font))
    end)

    it("breaks a word only when it is wider than a line", function()
      assert.same({ "W", "W", "W" }, lines("WWW", { width = 5 }))
      assert.same({ "a ", "bcde", "fg h" }, lines("a bcdefg h", { width = 4 * CELL }))
      assert.same({ "e\u{301}", texts.FAMILY }, lines("e\u{301}" .. texts.FAMILY, { width = 0 }))
    end)

    it("breaks at a zero-width space, and not at a no-break one", function()
      assert.same({ "ab\u{200B}", "cd" }, lines("ab\u{200B}cd", { width = 3 * CELL }))
      assert.same({ "a ", "b\u{A0}c" }, lines("a b\u{A0}c", { width = 4 * CELL }))
    end)

    it("shows a soft hyphen at a break, and makes room for it", function()
      assert.same(ids("ab-cde", nil, mono), ids("ab\u{AD}cde", { width = 4 * CELL }, mono))
      assert.same({ "a\u{AD}", "bcd\u{AD}", "ef" }, lines("a\u{AD}bcd\u{AD}ef", { width = 4 * CELL }))
    end)
  end)

  describe("in a box", function()
    it("stacks lines at the style's size and line height", function()
      near(3 * 2 * LINE, select(2, mono:measure("a\nb\nc", { size = 40 })))
      local spaced = bonsai.newText("a\n你", mono, { lineHeight = 2 }):lines()
      assert.same({ 2 * LINE, 2 * LINE }, column(spaced, "height"))
      near(firstLine "a".baseline + LINE / 2, spaced[1].baseline)
    end)

    it("aligns, with start and end following the direction", function()
      for align, shares in pairs {
        left = { 0, 0 }, center = { 0.5, 0.5 }, right = { 1, 1 },
        start = { 0, 1 }, ["end"] = { 1, 0 }, justify = { 0, 1 },
      } do
        near((100 - CELL) * shares[1], firstLine("a", { width = 100, align = align }).x)
        near((100 - CELL) * shares[2], firstLine("a", { width = 100, align = align, direction = "rtl" }).x)
      end
      near(CELL, firstLine("a\nbcd", { align = "center" }).x)
    end)

    it("justifies all but a paragraph's last line, at spaces and between ideographs", function()
      local placed = glyphs("a b c ddd e", { width = 8 * CELL, align = "justify" }, mono)
      near(3.5 * CELL, placed[3].x)
      near(7 * CELL, placed[5].x)
      near(4 * CELL, placed[11].x)
      local cjk = glyphs("你好世界", { width = 58, align = "justify" })
      for i, x in ipairs { 0, 21, 42, 0 } do near(x, cjk[i].x) end
    end)

    it("anchors", function()
      local centred = firstLine("ab", { anchor = "center" })
      near(-CELL, centred.x)
      near(-LINE / 2, centred.y)
      near(-100, firstLine("ab", { anchor = "topright", width = 100 }).x)
      near(0, firstLine("a\nb", { anchor = "baseline" }).baseline)
      local _, ink = mono:bounds("H", { anchor = "capcenter" })
      assert.near(0, ink.y + ink.height / 2, 1) -- ink bounds are whole pixels
      assert.same({ 0, 0 }, { firstLine "ab".x, firstLine "ab".y })
    end)

    it("aligns vertically", function()
      near((100 - LINE) / 2, firstLine("a", { height = 100, valign = "middle" }).y)
      near(-2 * LINE, firstLine("a\nb", { height = 100, valign = "bottom", anchor = "bottomleft" }).y)
    end)

    it("spaces letters, but not after the last, a mark or a joined letter", function()
      near(3 * CELL + 10, (mono:measure("aq\u{301}c", { letterSpacing = 5 })))
      assert.equal(3, #glyphs("ffi", { letterSpacing = 1 }))
      near(font:measure "مرحبا", (font:measure("مرحبا", { letterSpacing = 5 })))
      assert.same({ "ab ", "c" }, lines("ab c", { letterSpacing = 5, width = 4 * CELL + 14 }))
    end)

    it("lines up tabs", function()
      local placed = glyphs("a\tX\r\nabc\tY", nil, mono)
      near(8 * CELL, placed[3].x)
      near(8 * CELL, placed[8].x)
      near(16 * CELL, glyphs("12345678\tX", nil, mono)[10].x)
      near(60, glyphs("\t\tX", { tabs = 30 }, mono)[3].x)
      near(70, glyphs("a\tb\tX", { tabs = { 30, 70 } }, mono)[5].x)
      local hebrew = glyphs("א\tב", { tabs = 50, width = 200 })[1]
      near(150, hebrew.x + hebrew.advance)
    end)

    it("ends cut text with an ellipsis that fits", function()
      local style = { width = 6 * CELL, maxLines = 2 }
      assert.same(ids("one two t…", nil, mono), ids("one two three", style, mono))
      assert.same(ids("ab…", nil, mono), ids("a\nb \nc", style, mono))
      assert.same(ids("ab", nil, mono), ids("a\nb\n", style, mono))
      assert.same({ "one ", "two " }, lines("one two three", { width = 6 * CELL, maxLines = 2, ellipsis = false }))
      assert.same(ids("one…ab", nil, mono), ids("one two\nab", { width = 5 * CELL, wrap = false }, mono))
      assert.equal(ids "…"[1], ids("שלום עולם גדול", { width = 60, maxLines = 1 })[1])
    end)

    it("shrinks to fit, down to a limit", function()
      near(10 * CELL / 2, (mono:measure("0123456789", { width = 5 * CELL, minSize = 4 })))
      near(LINE, select(2, mono:measure("a\nb", { height = LINE, minSize = 4 })))
      near(LINE * 0.75, select(2, mono:measure("0123456789", { width = 5 * CELL, minSize = 15, wrap = false })))
      near(CELL, (mono:measure("a", { width = 100, minSize = 4 })))
    end)

    it("gives ink bounds that include effects", function()
      local box, ink = font:bounds "J"
      assert.same({ font:measure "J" }, { box.width, box.height })
      assert.equal(math.floor(-106 / 2048 * 16), ink.x) -- the glyph's left side bearing
      local _, reach = font:bounds("J", { outline = { width = 8 }, shadow = { x = 3 } })
      near(ink.x - 8, reach.x)
      near(ink.width + 19, reach.width)
      near(ink.height + 4, select(2, font:bounds(bonsai.markup "[outline=2]J[/outline]")).height)
      assert.equal(0, select(2, font:bounds(" ", { outline = { width = 8 } })).width)
    end)
  end)

  it("stays exact in text too large for the cache", function()
    local long = ("word "):rep(60000)
    for _, case in ipairs { { long, 30000 }, { long, 30000 }, { long .. "x", 30001 }, { "word", 1 } } do
      local width, height = mono:measure(case[1], { width = 9 * CELL })
      near((case[2] > 1 and 9 or 4) * CELL, width)
      assert.near(case[2] * LINE, height, 0.1)
    end
  end)
end)
