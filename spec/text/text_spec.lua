local bonsai = require "bonsai"
local files = require "spec.support.files"
local sfnt = require "spec.support.sfnt"
local texts = require "spec.support.texts"

local near = texts.near

-- The positions that repeating a motion passes through.
local function walk(text, index, motion)
  local passed = {}
  while text:move(index, motion) ~= index do
    index = text:move(index, motion)
    passed[#passed + 1] = index
  end
  return passed
end

describe("a Text", function()
  local font, mono = texts.font "dejavu", texts.font("mono", 20)
  local CELL, LINE = mono:measure "a"

  it("takes new content, a new font and a new style", function()
    local text = bonsai.newText("a", font, { width = 3 * CELL })
    text:setFont(mono)
    text:set "aa bb"
    assert.same({ 2 * CELL, 2 * LINE }, { text:size() })
    text:setStyle { size = 40 }
    assert.same({ 10 * CELL, 2 * LINE }, { text:size() })
    near(2 * CELL, (text:caret(2)))
  end)

  it("stays as it was after a bad call", function()
    local text = bonsai.newText("abc", mono)
    assert.error_matches(function() text:set(true) end, "'text' must be")
    assert.error_matches(function() text:setStyle { size = 30, widht = 5 } end, "unknown key 'widht'")
    assert.error_matches(function() text:caret(5) end, "'index' must be from 1 to 4")
    assert.error_matches(function() text:hit(0 / 0, 0) end, "NaN")
    assert.error_matches(function() text:move(1, "sideways") end, "'motion' must be one of left, right")
    near(3 * CELL, (text:size()))
    text:close()
    assert.error_matches(function() text:size() end, "the text is closed")
  end)

  it("outlives its font", function()
    local own = texts.font("mono", 20)
    local text = bonsai.newText("a", own)
    own:close()
    text:set "abc"
    near(3 * CELL, (text:size()))
  end)

  it("raises if a style closes it while being read", function()
    local text = bonsai.newText("a", font)
    local style = setmetatable({}, { __index = function() text:close() end })
    assert.error_matches(function() text:setStyle(style) end, "the text is closed")
  end)

  it("counts characters as a reader does", function()
    assert.equal(5, bonsai.newText("e\u{301}🇯🇵\r\n" .. texts.FAMILY .. "x", font):count())
  end)

  describe("has carets", function()
    it("at glyph origins in right-aligned, kerned text", function()
      local text = bonsai.newText("To AV", font, { width = 200, align = "right" })
      for _, glyph in ipairs(text:glyphs()) do
        near(glyph.x, (text:caret(glyph.index)))
        assert.equal(glyph.index, text:hit(glyph.x + 1, 5))
      end
      near(200, (text:caret(6)))
    end)

    it("inside a ligature where its font puts them", function()
      local ligature = bonsai.newText("ffi", texts.font "dejavu"):glyphs()[1].id
      -- A GDEF table with only a list of carets: for that glyph, at 400 and 1,500 units.
      local gdef = sfnt.words { 1, 0, 0, 0, 12, 0, 6, 1, 12, 1, 1, ligature, 2, 6, 10, 1, 400, 1, 1500 }
      local data = sfnt.change(files.read(files.fonts.dejavu), { GDEF = gdef })
      local text = bonsai.newText("ffi", bonsai.loadFont("carets", { data = data, size = 20.48 }))
      texts.near({ 4, 15 }, { text:caret(2), (text:caret(3)) })
      assert.equal(3, text:hit(10, 0))
    end)

    it("inside a ligature, in either direction", function()
      local text = bonsai.newText("ffi", font)
      assert.equal(1, #text:glyphs())
      for index = 1, 4 do near(text:size() * (index - 1) / 3, (text:caret(index))) end
      text:set "لا"
      assert.equal(1, #text:glyphs())
      for index = 1, 5, 2 do near(text:size() * (5 - index) / 4, (text:caret(index))) end
    end)

    it("only between characters", function()
      local text = bonsai.newText("q\u{301}\u{200B}b", mono)
      for index, cells in ipairs { 0, 0, 0, 1, 1, 1, 1, 2 } do near(cells * CELL, (text:caret(index))) end
    end)

    it("on the next line at a wrap, and on empty lines", function()
      local text = bonsai.newText("aa bb\n\n", mono, { width = 3 * CELL })
      assert.same({ 0, LINE, LINE }, { text:caret(4) })
      assert.same({ 0, 3 * LINE, LINE }, { text:caret(8) })
      assert.same({ 3, 6, 7, 8, 1 },
        { text:hit(99, 0), text:hit(99, LINE), text:hit(99, 2 * LINE), text:hit(0, 999), text:hit(-9, -9) })
    end)

    it("before the ellipsis for text that is cut", function()
      near(2 * CELL, (bonsai.newText("abcdef", mono, { width = 3 * CELL, maxLines = 1 }):caret(6)))
    end)
  end)

  describe("moves a caret", function()
    it("on the screen, or through the text, in mixed direction", function()
      local text = bonsai.newText("a אבג b", font)
      assert.same({ 2, 3, 7, 5, 9, 10, 11 }, walk(text, 1, "right"))
      assert.same({ 10, 9, 7, 5, 3, 2, 1 }, walk(text, 11, "previous"))
      assert.same({ 3, 5 }, walk(bonsai.newText("אב", font), 1, "left"))
    end)

    it("by word", function()
      local text = bonsai.newText("don't stop, 3.5 สวัสดีครับ", font)
      assert.same({ 6, 11, 16, 35, 47 }, walk(text, 1, "nextword"))
      assert.same({ 35, 17, 13, 7, 1 }, walk(text, 47, "wordleft"))
      assert.same({ 7, 10 }, { text:word(9) })
      assert.same({ 5, 10 }, walk(bonsai.newText("אב גד", font), 1, "wordleft"))
      assert.same({ 1, 0 }, { bonsai.newText("", font):word(1) })
    end)

    it("by line, keeping to a column if given one", function()
      local text = bonsai.newText("abcd\ne\nfghi jk", mono, { width = 5 * CELL })
      assert.same({ 7, 9, 14, 15 }, walk(text, 4, "down"))
      assert.equal(11, text:move(7, "down", text:caret(4)))
      assert.equal(1, text:move(3, "up"))
      assert.same({ 8, 12, 5 }, { text:move(10, "linestart"), text:move(10, "lineend"), text:move(1, "lineend") })
    end)
  end)

  it("gives a selection one rectangle for each stretch on the screen", function()
    local text = bonsai.newText("abc\ndef", mono)
    assert.same({
      { x = CELL, y = 0, width = 2 * CELL, height = LINE },
      { x = 0, y = LINE, width = CELL, height = LINE },
    }, text:selection(6, 2))
    assert.same({}, text:selection(2, 2))

    text = bonsai.newText("aאבb", font)
    local glyphs, rects = text:glyphs(), text:selection(1, 4)
    assert.equal(2, #rects)
    near(glyphs[3].x, rects[2].x)
    near(glyphs[3].advance, rects[2].width)
    assert.equal(1, #text:selection(1, 7))
  end)
end)
