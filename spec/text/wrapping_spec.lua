-- Hyphens, unbroken stretches, indents, and what a text tells about its fit.
local bonsai = require "bonsai"
local texts = require "spec.support.texts"

local markup, near = bonsai.markup, texts.near
local mono = texts.font("mono", 20)
local CELL, LINE = mono:measure "a"

local function lay(content, cells, style)
  style = style or {}
  style.width = cells * CELL
  return bonsai.newText(content, mono, style)
end

-- Where each line starts, in cells.
local function starts(text)
  local xs = texts.column(text:lines(), "x")
  for i, x in ipairs(xs) do xs[i] = x / CELL end
  return xs
end

describe("hyphenation", function()
  local patterns = bonsai.loadHyphenation("syllables", { data = "UTF-8\n1ba\n1ko\n1mi\n" })
  local function hyphenated(content, cells, style)
    style = style or {}
    style.hyphenation = patterns
    return lay(content, cells, style)
  end

  it("fills a line with the syllables that fit beside a hyphen", function()
    local text = hyphenated("so bakomiba so", 8)
    assert.same({ "so bako", "miba so" }, texts.lines(text))
    near(8 * CELL, text:lines()[1].width)
    assert.equal(bonsai.newText("-", mono):glyphs()[1].id, text:glyphs()[8].id)
    assert.is_nil(text:overflow())
    assert.same({ "so ba", "komiba ", "so" }, texts.lines(hyphenated("so bakomiba so", 7)))
    assert.same({ "bakomi", "ba," }, texts.lines(hyphenated("bakomiba,", 8)))
    assert.same({ "so ", "bakomiba" }, texts.lines(lay("so bakomiba", 8, { hyphenation = false })))
  end)

  it("leaves alone what is held together, or in another language", function()
    assert.same({ "so ", "bakomiba" }, texts.lines(hyphenated(markup "so [nobr]bakomiba[/]", 8)))
    local quoted = markup "so [lang=fr]bakomiba[/]"
    assert.same({ "so ", "bakomiba" }, texts.lines(hyphenated(quoted, 8, { language = "de" })))
  end)

  it("makes the least width that of a syllable and its hyphen", function()
    near(5 * CELL, hyphenated("so bakooomiba", 99):leastWidth())
  end)
end)

describe("[nobr]", function()
  it("moves its text to the next line whole", function()
    assert.same({ "a ", "50 gold" }, texts.lines(lay(markup "a [nobr]50 [b]gold[/b][/nobr]", 8)))
    assert.same({ "a ", "50 gold" }, texts.lines(lay(markup { "a ", { markup "50 [u]gold[/]", nobr = true } }, 8)))
  end)

  it("lets a line break between two of them", function()
    assert.same({ "a b ", "c d" }, texts.lines(lay(markup "[nobr]a b [/nobr][nobr]c d[/nobr]", 6)))
  end)

  it("breaks at its spaces before its letters when it is wider than a line, and says so", function()
    local text = lay(markup "[nobr]one two three[/nobr]", 9)
    assert.same({ "one two ", "three" }, texts.lines(text))
    assert.equal("broken", text:overflow())
    near(13 * CELL, text:leastWidth())
  end)
end)

describe("[indent]", function()
  it("starts later lines under its own start, until it closes", function()
    local text = lay(markup "-> [indent]one two three\nfour[/indent]\nfive", 10)
    assert.same({ "-> one two ", "three", "four", "five" }, texts.lines(text))
    near({ 0, 3, 3, 0 }, starts(text))
    near(3 * CELL, (text:caret(12)))
  end)

  it("hangs each paragraph from its bullet when it opens a line", function()
    near({ 0, 2, 0, 4 }, starts(lay(markup "[indent]• one two three\n10. four five[/indent]", 10)))
    near({ 0, 20 / CELL }, starts(lay(markup "[indent]one two three[/indent]", 10)))
  end)

  it("nests", function()
    near({ 0, 2, 4, 2 }, starts(lay(markup "* [indent]a\n- [indent]one two three[/indent]\nb[/indent]", 12)))
  end)

  it("is on the right in a right-to-left paragraph, and is justified within", function()
    local line = lay(markup "-> [indent]one two three[/indent]", 10, { direction = "rtl" }):lines()[2]
    near(7 * CELL, line.x + line.width)
    line = lay(markup "=>[indent]one two a b three[/indent]", 10, { align = "justify" }):lines()[2]
    near({ 2 * CELL, 8 * CELL }, { line.x, line.width })
  end)

  it("takes at most half of the width, and gives way before a word is broken", function()
    near({ 0, 5, 0 }, starts(lay(markup "Someone: [indent]a b marvellous[/indent]", 10)))
  end)
end)

describe("a text's fit", function()
  it("is told by its worst overflow", function()
    for _, case in ipairs {
      { "one two", 7, {} },
      { "one two", 3, {} },
      { "one two", 2, {}, "broken" },
      { "one two", 3, { maxLines = 1 }, "cut" },
      { "one two", 5, { wrap = false }, "cut" },
      { "one\ntwo", 5, { maxLines = 1, ellipsis = false }, "cut" },
      { "one two", 3, { height = 1.5 * LINE }, "spills" },
      { "one", 3, { height = LINE / 2 }, "spills" },
      { "one", 3, { height = LINE } },
      { "a", 0.5, {}, "spills" },
      { "one two", 5, { maxLines = 1, minSize = 8 } },
      { "one two", 2, { maxLines = 1, minSize = 8 }, "cut" },
    } do
      assert.equal(case[4], lay(case[1], case[2], case[3]):overflow())
      assert.equal(case[4], mono:overflow(case[1], case[3]))
    end
  end)

  it("has a least width, at which nothing overflows and below which something does", function()
    near(5 * CELL, mono:leastWidth "a three-legged\ncat" - CELL)
    assert.equal(0, mono:leastWidth "")
    math.randomseed(11)
    local font = texts.font "noto"
    for _ = 1, 300 do
      local string, spacing = texts.random(texts.VISIBLE, 12), math.random(0, 1) * 2
      local least = font:leastWidth(string, { letterSpacing = spacing })
      assert.is_nil(font:overflow(string, { width = least, letterSpacing = spacing }), string)
      assert(least < 4 or font:overflow(string, { width = least - 4, letterSpacing = spacing }), string)
    end
  end)

  it("shrinks to the largest quarter pixel that fits", function()
    math.randomseed(12)
    local font, words = texts.font("dejavu", 24), { "a ", "sword ", "of ", "lightning ", "12 ", "\n" }
    for _ = 1, 200 do
      local string = texts.random(words, 6) .. "x"
      local style = { width = math.random(30, 200), height = math.random(10, 90), maxLines = math.random(3), size = 24 }
      while style.size > 6 and font:overflow(string, style) do style.size = style.size - 0.25 end
      local expected = { font:measure(string, style) }
      style.size, style.minSize = nil, 6
      near(expected, { font:measure(string, style) })
    end
  end)

  it("lists the characters that it draws as boxes", function()
    local alone = texts.font("dejavu", { size = 16, fallback = { system = false } })
    assert.same({ "你", "好" }, bonsai.newText("a你\t好你\n", alone):missing())
    assert.same({ "かな" }, bonsai.newText(markup "[ruby=かな]a[/ruby]", alone):missing())
    assert.same({}, bonsai.newText("a你", mono):missing())
  end)

  it("has bounds for some of its lines", function()
    local text = lay("a\nbbb\ncc", 9)
    local box, ink = text:bounds(2, 3)
    near({ LINE, 3 * CELL, 2 * LINE }, { box.y, box.width, box.height })
    assert.is_true(ink.y > LINE)
    near(2 * CELL, text:bounds(3).width)
    assert.error_matches(function() text:bounds(4) end, "'first' must be from 1 to 3")
  end)
end)
