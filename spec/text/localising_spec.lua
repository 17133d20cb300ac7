-- What translated text needs of markup and of the defaults for all text.
local bonsai = require "bonsai"
local pictures = require "spec.support.pictures"
local texts = require "spec.support.texts"

local markup, near = bonsai.markup, texts.near
local font = texts.font "dejavu"

-- The ids of the glyphs, from left to right.
local function seen(content, style, inFont)
  return texts.column(bonsai.newText(content, inFont or font, style):glyphs(), "id")
end

describe("a value in a template", function()
  local function asIsolated(template, name)
    local rich = markup(template, { name = name })
    local before, after = template:match "(.*){name}(.*)"
    assert.equal(before .. name .. after, rich:string())
    assert.same(seen(before .. "\u{2068}" .. name .. "\u{2069}" .. after), seen(rich))
    assert.are_not.same(seen(rich:string()), seen(rich))
  end

  it("cannot reorder the template", function()
    asIsolated("{name} was killed by Bob", "Eve\u{202E}")
    asIsolated("Winner: {name} 100 pts", "محمد")
    asIsolated("{name} وارد بازی شد", "Bob")
  end)

  it("cannot close its own isolate, or leave one open", function()
    local tail = seen " was killed"
    for _, name in ipairs { "a\u{2069}\u{202E}", "a\u{2067}", "a\u{2067}\u{2067}\u{202E}" } do
      assert.same(tail, { table.unpack(seen(markup("{1} was killed", { name })), 2) })
    end
  end)

  it("is apart from the value beside it, at any depth", function()
    local expected = seen "x\u{2068}אב\u{2069} \u{2068}גד\u{2069}"
    local pair = markup("x{1} {2}", { "אב", "גד" })
    assert.same(expected, seen(pair))
    assert.same(expected, seen(markup("[u]{1}[/u]", { pair })))
    assert.same(expected, seen(markup { "x", { "אב", isolate = true }, " ", { "גד", isolate = true } }))
    for _ = 1, 300 do pair = markup("{1}", { pair }) end
    assert.equal("xאב גד", pair:string())
  end)

  it("gives its direction to a paragraph that it fills", function()
    assert.equal("rtl", bonsai.newText(markup("[b]{1}[/b]", { "مرحبا!" }), font):lines()[1].direction)
  end)
end)

describe("[lang]", function()
  it("chooses the letter forms of its own text only", function()
    local cjk = texts.font "cjk"
    local japanese, chinese = seen("直", { language = "ja" }, cjk)[1], seen("直", { language = "zh-Hans" }, cjk)[1]
    assert.are_not.equal(japanese, chinese)
    assert.same({ japanese, chinese }, seen(markup "直[lang=zh-Hans]直[/lang]", { language = "ja" }, cjk))
    assert.same({ chinese }, seen(markup { "直", language = "zh-Hans" }, nil, cjk))
    assert.error_matches(function() markup("[lang={1}]a[/]", { "no tag" }) end, "'language' must be a tag")
  end)
end)

describe("a typewriter's cues", function()
  local rich = markup("a[pause=0.1]b[speed=5]c[speed={1}]d[/speed][event=shake]e[/speed][event={2}]", { 50, print })
  local cues = {
    { index = 2, pause = 0.1 }, { index = 3, speed = 5 }, { index = 4, speed = 50 }, { index = 5, speed = 5 },
    { index = 5, event = "shake" }, { index = 6, speed = false }, { index = 6, event = print },
  }

  it("are listed in order, and leave the text alone", function()
    assert.same(cues, rich:cues())
    assert.equal("abcde", rich:string())
    assert.same({ font:measure "AV" }, { font:measure(markup "A[pause=1][speed=2]V[/speed]") })
    assert.same({ { index = 1, pause = 1 } }, markup "[pause=1]":cues())
    assert.same({ { index = 1, pause = 1 }, { index = 1, event = 7 } }, markup { "a", pause = 1, event = 7 }:cues())
  end)

  it("move with markup that is put inside other markup", function()
    local inner = markup "[speed=9][event=in]b[/speed]"
    assert.same({
      { index = 1, event = "out" }, { index = 1, speed = 2 }, { index = 2, speed = 9 }, { index = 2, event = "in" },
      { index = 3, speed = 2 }, { index = 4, speed = false },
    }, markup("[event=out][speed=2]a{1}c[/speed]", { inner }):cues())
  end)

  it("go with the part of the text that they come before", function()
    assert.same({ cues[1] }, rich:sub(1, 2):cues())
    assert.same({ { index = 1, speed = 5 }, { index = 1, speed = 50 }, { index = 2, speed = false } },
      rich:sub(4, 4):cues())
    assert.same(cues, rich:sub(1):cues())
  end)

  it("have no closing tags, but for a speed", function()
    assert.error_matches(function() markup "[pause=1]a[/pause]" end, "[pause] has no closing tag", 1, true)
    assert.error_matches(function() markup "[b][event=a][/event][/b]" end, "[event] has no closing tag", 1, true)
    assert.error_matches(function() markup "[speed=9]a" end, "[speed] is never closed", 1, true)
    assert.error_matches(function() markup "[speed=0]a[/]" end, "'speed' must be a number from 0.01")
    assert.error_matches(function() markup "[pause=-1]" end, "'pause' must be a number from 0")
  end)
end)

describe("a part of markup", function()
  it("keeps its styles and links", function()
    local rich = markup "a[link=x][size=40]b[u]c[/u][/size][/link][wave]d[/wave]"
    local part = bonsai.newText(rich:sub(2, 3), font)
    near({ font:measure("bc", { size = 40 }) }, { part:size() })
    assert.same({ { first = 1, last = 2, link = "x" } }, part:links())
    assert.same({ true, false }, { rich:isAnimated(), part:isAnimated() })
    assert.equal("", rich:sub(5):string())
    assert.error_matches(function() rich:sub(1, 5) end, "'last' must be from 0 to 4")
  end)
end)

describe("the defaults for all text", function()
  after_each(function()
    bonsai.setLanguage(nil)
    bonsai.setPseudoLanguage(nil)
  end)

  it("give a language to text that has none, and to a Text when it is next set", function()
    local text = bonsai.newText("i", font, { case = "upper" })
    assert.is_nil(bonsai.setLanguage "tr")
    assert.same(seen "İ", seen("i", { case = "upper" }))
    assert.same(seen "I", seen("i", { case = "upper", language = "en" }))
    text:set "i"
    assert.same(seen "İ", texts.column(text:glyphs(), "id"))
    assert.same({ "tr", "tr" }, { bonsai.language(), bonsai.setLanguage(nil) })
    text:set "i"
    assert.same(seen "I", texts.column(text:glyphs(), "id"))
  end)

  it("lengthen, accent or mirror text, and keep its indices", function()
    local long, accented, mirrored = seen "[Neew gaamee]", seen "Ñéŵ ğåmé", seen "12 emag weN"
    local width, plain = font:measure "[Neew gaamee]", seen "New game"
    bonsai.setPseudoLanguage "long"
    assert.same(long, seen "New game")
    near(width, (font:measure "New game"))
    near(width, (bonsai.newText("New game", font):caret(9)))
    assert.same(plain, seen("New game", { pseudo = "none" }))
    assert.equal("long", bonsai.setPseudoLanguage "accented")
    assert.same(accented, seen "New game")
    bonsai.setPseudoLanguage "mirrored"
    assert.same(mirrored, seen "New game 12")
    assert.equal("rtl", bonsai.newText "a":lines()[1].direction)
    assert.error_matches(function() bonsai.setPseudoLanguage "short" end, "must be one of long, accented, mirrored")
  end)

  for _, path in ipairs(pictures.paths) do
    it("reach a string that is drawn with only a colour, on the " .. path .. " path", function()
      local function drawn(string)
        return (pictures.draw(path, 200, 40, function(win) win:renderText(5, 5, string, font, "#fff") end))
      end
      local expected = drawn "[Saavee]"
      for _ = 1, 3 do drawn "Save" end
      bonsai.setPseudoLanguage "long"
      assert.equal(0, (pictures.difference(expected, drawn "Save")))
    end)
  end
end)
