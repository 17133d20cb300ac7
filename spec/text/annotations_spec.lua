-- Ruby and emphasis dots. Every glyph of the font here is one em wide, so the right places are plain sums.
local bonsai = require "bonsai"
local pictures = require "spec.support.pictures"
local texts = require "spec.support.texts"

local markup, near = bonsai.markup, texts.near
local font = texts.font("cjk", 20)

local function lay(template, style)
  return bonsai.newText(markup(template), font, style)
end

-- Where the glyphs of the text, and of its annotations, start along the line.
local function places(text, axis)
  local own, annotations = {}, {}
  for _, glyph in ipairs(text:glyphs()) do table.insert(glyph.annotation and annotations or own, glyph[axis or "x"]) end
  return own, annotations
end

local function check(template, style, expectedOwn, expectedAnnotations)
  local own, annotations = places(lay(template, style))
  near(expectedOwn, own)
  near(expectedAnnotations, annotations)
end

describe("ruby", function()
  it("is no part of the plain text, and moves no caret", function()
    local text = lay "あ[ruby=かん]漢[/ruby]あ"
    assert.equal("あ漢あ", text:string())
    assert.equal(3, text:count())
    near({ 20, 40 }, { (text:caret(4)), (text:caret(7)) })
    assert.equal(7, text:hit(39, 0))
  end)

  it("is half the size of its base, and spreads over a wider one", function()
    check("[ruby=かんじ]漢字[/ruby]", nil, { 0, 20 }, { 5 / 3, 15, 85 / 3 })
    check("[size=40][ruby=かん]漢[/ruby][/size]", nil, { 0 }, { 0, 20 })
    local _, reading = places(lay "[ruby=ab]漢字[/ruby]")
    near((40 - font:measure("ab", { size = 10 })) / 2, reading[1])
  end)

  it("overhangs kana by half a character, and never an ideograph", function()
    check("あ[ruby=あああ]心[/ruby]あ", nil, { 0, 20, 40 }, { 15, 25, 35 })
    check("字[ruby=あああ]心[/ruby]字", nil, { 0, 25, 50 }, { 20, 30, 40 })
    check("あ[ruby=あああああ]承[/ruby]る", nil, { 0, 25, 50 }, { 10, 20, 30, 40, 50 })
    check("[ruby=あああ]心[/ruby]あ[ruby=あああ]心[/ruby]", nil, { 2.5, 25, 47.5 }, { 0, 10, 20, 40, 50, 60 })
  end)

  it("spreads its base where it cannot overhang, as at the ends of a line", function()
    check("[ruby=ああああああ]東京[/ruby]", nil, { 5, 35 }, { 0, 10, 20, 30, 40, 50 })
    check("ああ[ruby=あああ]心[/ruby]あ", { width = 50 }, { 0, 20, 2.5, 25 }, { 0, 10, 20 })
    check("[ruby=あああ]心[/ruby][ruby=あああ]心[/ruby]", nil, { 5, 35 }, { 0, 10, 20, 30, 40, 50 })
  end)

  it("keeps a space between neighbouring readings in Latin letters, and takes one that has spaces", function()
    local word = font:measure("zhuang", { size = 10 })
    local _, readings = places(lay "[ruby=zhuang]装[/ruby][ruby=zhuang]装[/ruby]")
    near({ 1.25, word + 3.75 }, { readings[1], readings[7] })
    assert.same(lay '[ruby="han zi"]漢字[/ruby]':glyphs(), lay "[ruby=han zi]漢字[/ruby]":glyphs())
  end)

  it("stays with its whole base when lines wrap or are cut", function()
    assert.same({ "ああ", "漢字あ" }, texts.lines(lay("ああ[ruby=かんじ]漢字[/ruby]あ", { width = 60 })))
    assert.same({ "ああ漢", "字あ" }, texts.lines(lay("ああ[ruby=かん]漢[/][ruby=じ]字[/]あ", { width = 60 })))
    check("ああ[ruby=かんじ]漢字[/ruby]ああ", { width = 80, maxLines = 1 }, { 0, 20, 40 }, {})
  end)

  it("shares its reading between the lines of a base that is wider than a line", function()
    local template = "[ruby=ああああああ]東京[/ruby]"
    check(template, { width = 40 }, { 5, 5 }, { 0, 10, 20, 0, 10, 20 })
    check("[ruby=ああ]東京都庁[/ruby]", { width = 40 }, { 0, 20, 0, 20 }, { 15, 15 })
    local narrow = lay(template, { width = 40 })
    assert.same({ "broken", 60 }, { narrow:overflow(), narrow:leastWidth() })
  end)

  it("has one reading over a base of several styles, also inside other markup and in a part of it", function()
    local rich = markup "[ruby=かんじ]漢[color=#f00]字[/color][/ruby]"
    for _, content in ipairs { rich, markup("{1}", { rich }), markup("あ{1}", { rich }):sub(4) } do
      near({ 5 / 3, 15, 85 / 3 }, select(2, places(bonsai.newText(content, font))))
    end
  end)

  it("is never taken from the cache for another reading", function()
    near(40, (font:measure(markup("[ruby={1}]心[/ruby]", { "ああああ" }))))
    near(60, (font:measure(markup { "心", ruby = "ああああああ" })))
  end)

  it("makes room in its own line only, and takes none from a line that has it", function()
    local plain = select(2, font:measure "あ")
    local heights = texts.column(lay "あ\n[ruby=かん]漢[/ruby]\nあ":lines(), "height")
    near({ plain, plain }, { heights[1], heights[3] })
    assert.is_true(heights[2] > plain + 3)
    near(2 * plain, select(2, lay("[ruby=かん]漢[/ruby]", { lineHeight = 2 }):size()))
  end)

  it("never meets another reading or leaves its box, in any text", function()
    math.randomseed(7)
    local pieces = { "あ", "字", "、", " ", "a", "[ruby=あ]字字[/]", "[ruby=あああ]字[/]", "[ruby=あああああああ]字字[/]", "\n" }
    for _ = 1, 400 do
      local template, length = texts.random(pieces, 14), math.random(75, 200)
      local style = { align = math.random(2) == 1 and "justify" or "start", letterSpacing = math.random(-1, 2) }
      local vertical = math.random(2) == 1
      style[vertical and "height" or "width"], style.direction = length, vertical and "ttb" or nil
      local text, last = lay(template, style), {}
      local origin = places(lay("あ", { size = 10, direction = style.direction }), vertical and "y")[1]
      local fits = text:leastWidth() <= length
      assert(not fits or not text:overflow(), template)
      for _, glyph in ipairs(fits and text:glyphs() or {}) do
        local start = (vertical and glyph.y or glyph.x) - origin
        if glyph.annotation then
          assert(start > (last[glyph.line] or 0) - 0.01 and start + 10 < length + 0.01, template)
          last[glyph.line] = start + 10
        end
      end
    end
  end)

  it("is refused inside ruby, and with no base", function()
    assert.error_matches(function() markup "[ruby=a][ruby=b]c[/][/]" end, "ruby cannot be inside other ruby")
    assert.error_matches(function() markup "[ruby=a][/ruby]" end, "ruby needs text under its reading")
    assert.error_matches(function() markup "[link=to kyo]東京[/link]" end, "put a value with spaces in quotes")
  end)
end)

describe("emphasis dots", function()
  it("are centred over each character but spaces and punctuation", function()
    local half = font:measure("•", { size = 10 }) / 2
    check("あ[dots]い、う[/dots]", nil, { 0, 20, 40, 60 }, { 30 - half, 70 - half })
    check("[dots]いう[/dots]", { letterSpacing = 6 }, { 0, 26 }, { 10 - half, 36 - half })
    local ligature = bonsai.newText(markup "[dots]fi e\u{301}[/dots]", texts.font "dejavu")
    assert.equal(3, #select(2, places(ligature)))
  end)

  it("go outside ruby, and under Chinese", function()
    local _, ys = places(lay "[dots][ruby=あ]字[/ruby][/dots]", "y")
    assert.is_true(ys[2] < ys[1] - 8)
    local base, dots = places(lay("[dots]字[/dots]", { language = "zh-Hans" }), "y")
    assert.is_true(dots[1] > base[1] + 5)
  end)
end)

for _, path in ipairs(pictures.paths) do
  describe("annotations on the " .. path .. " path", function()
    local function drawn(template, style)
      return pictures.draw(path, 200, 200, function(win) win:renderText(50, 50, markup(template), font, style) end)
    end

    for _, template in ipairs { "[ruby=かんじ]漢字[/ruby]", "[dots]漢字[/dots]" } do
      for _, direction in ipairs { "ltr", "ttb" } do
        it(template .. " is clear of its base and inside the box, " .. direction, function()
          local text = lay(template, { direction = direction })
          local box, picture = text:bounds(), drawn(template, { direction = direction })
          local ink = picture:bounds()
          assert(ink.left >= 50 and ink.top >= 50 and ink.right <= 51 + box.width and ink.bottom <= 51 + box.height)
          -- The base is 20 across, at the bottom or the left. One blank row or column must follow it.
          local lit = {}
          picture:eachLit(function(x, y) lit[direction == "ttb" and x - ink.left or ink.bottom - 1 - y] = true end)
          local gap = 15
          while lit[gap] do gap = gap + 1 end
          assert.is_true(gap <= 21 and (lit[gap + 4] or lit[gap + 6] or lit[gap + 8]), gap)
        end)
      end
    end

    it("a reading is revealed with its base", function()
      local both, first = drawn("[ruby=かんじじ]漢字[/ruby]", { reveal = 1 }), drawn "[ruby=かん]漢[/ruby]"
      assert.equal(0, (pictures.difference(both, first)))
      assert.is_nil(drawn("[ruby=かん]漢[/ruby]", { reveal = 0 }):bounds())
    end)
  end)
end
