local bonsai = require "bonsai"
local files = require "spec.support.files"
local process = require "spec.support.process"
local routes = require "spec.support.routes"
local samples = require "spec.support.shaping_samples"
local texts = require "spec.support.texts"

local function sans() return bonsai.systemFont("sans", 20) end
local function glyphsOf(text, font, style) return bonsai.newText(text, font, style):glyphs() end
local function ids(text, font, style) return texts.column(glyphsOf(text, font, style), "id") end

describe("the choice of font", function()
  it("takes bare digits, # and * as text, whatever comes first among the fallbacks", function()
    local emoji, noto = texts.font("emoji", 20), texts.font("noto", 20)
    local thai = bonsai.loadFont(files.fonts.noto:gsub("Sans", "SansThai"), { size = 20, fallback = { emoji, noto } })
    for _, text in ipairs { "1200", "#", "*" } do
      assert.same(glyphsOf(text, noto)[1].id, glyphsOf(text, thai)[1].id)
    end
    assert.equal(noto:measure "1200", (thai:measure "1200"))
    assert.same(ids("1\u{FE0F}\u{20E3}", emoji), ids("1\u{FE0F}\u{20E3}", thai))
  end)

  it("gives Chinese and Japanese their own quotes, dashes and ellipses", function()
    local font = sans()
    for _, language in ipairs { "zh-Hans", "zh", "zh-TW" } do
      assert.near(220, font:measure("他说“等等……”就走了", { language = language }), 0.01)
    end
    assert.near(220, font:measure(bonsai.markup "[lang=zh]他说“等等……”就走了[/lang]"), 0.01)
    assert.near(40, font:measure("……", { language = "ja" }), 0.01)
    assert.near(40 + font:measure "OK", font:measure("“OK”", { language = "zh" }), 0.01)
  end)

  local function noto(name) return bonsai.loadFont(files.fonts.noto:gsub("Sans", "Sans" .. name), 20) end

  it("takes East Asian punctuation from an East Asian font, with no language too", function()
    for _, family in ipairs { "sans", "serif", "monospace" } do
      for character in ("、。「」『』，！？（）〜・《》"):gmatch(utf8.charpattern) do
        assert.matches("CJK JP", bonsai.systemFont(family):familyFor(character))
      end
    end
  end)

  it("takes punctuation that scripts share from the fallback of the letters before it", function()
    local fallback = { noto "Devanagari", noto "Bengali", noto "Arabic", noto "Thaana", system = false }
    local font = bonsai.loadFont(files.fonts.inter, { size = 20, fallback = fallback })
    for name, text in pairs { Devanagari = "खेल।", Bengali = "খেলা।॥", Arabic = "سيف،", Thaana = "ދިވެހި،" } do
      assert.same(ids(text, noto(name)), ids(text, font), name)
    end
  end)

  it("leaves Western text its own punctuation", function()
    local font = sans()
    assert.equal(font:measure "don’t", (font:measure("don’t", { language = "zh" })))
    for _, language in ipairs { "en", "ja-Latn" } do
      assert.equal(font:measure "“Wait…”", (font:measure("“Wait…”", { language = language })))
    end
  end)

  it("shapes a span by its own language", function()
    local font, plain = texts.font "noto", "бгд"
    local mixed = ids(bonsai.markup "б[lang=sr]б[/lang]", font)
    assert.same({ ids(plain, font)[1], ids(plain, font, { language = "sr" })[1] }, mixed)
    assert.are_not.equal(mixed[1], mixed[2])
    assert.same(ids("骨", sans(), { language = "zh" }),
      ids(bonsai.markup "[lang=zh]骨[/lang]", sans(), { language = "ja" }))
    assert.are_not.same(ids("骨", sans(), { language = "zh" }), ids("骨", sans(), { language = "ja" }))
  end)
end)

describe("a value in markup", function()
  -- The characters from left to right.
  local function shown(template, values)
    local text, characters = bonsai.newText(bonsai.markup(template, values), texts.font "dejavu"), {}
    for i, glyph in ipairs(text:glyphs()) do characters[i] = text:string():match(utf8.charpattern, glyph.index) end
    return table.concat(characters), text:lines()[1].direction
  end

  it("cannot reorder the template, whatever controls it has", function()
    for _, control in ipairs {
      "\u{202E}", "\u{202B}", "\u{2067}", "\u{2069}\u{202E}", "\u{2068}\u{2067}\u{202E}",
      "\u{202C}\u{2069}\u{2069}\u{202E}",
      ("\u{2067}"):rep(200), "\u{200F}", "\u{2067}\u{2069}\u{2069}\u{202E}",
    } do
      assert.equal("Eve was killed by 12 Bobs!", (shown("{name} was killed by 12 Bobs!", { name = "Eve" .. control })))
    end
  end)

  it("keeps the numbers after it in their place", function()
    assert.same({ "Winner: גבא 100 pts", "ltr" }, { shown("Winner: {name} 100 pts", { name = "אבג" }) })
  end)

  it("leaves the paragraph's direction to the template, unless it is the whole paragraph", function()
    assert.same({ "גבא Eve", "rtl" }, { shown("{name} אבג", { name = "Eve" }) })
    assert.same({ "גבא won", "ltr" }, { shown("{name} won", { name = "אבג" }) })
    assert.same({ "גבא: hi", "ltr" }, { shown("{name}: {said}", { name = "אבג", said = "hi" }) })
    assert.same({ "גבא 100", "ltr" }, { shown("{name} 100", { name = "אבג" }) })
    assert.same({ "!גבא", "rtl" }, { shown("[b]{said}[/b]", { said = "אבג!" }) })
    assert.same({ "גבא Eve", "rtl" }, { shown("{line}", { line = bonsai.markup("{name} אבג", { name = "Eve" }) }) })
  end)

  it("stays apart from a value that it touches", function()
    assert.equal("x באדג y", (shown("x {a}{b} y", { a = "אב", b = "גד" })))
    assert.equal("ב cdab א", (shown("א {a}{b} ב", { a = "ab", b = "cd" })))
  end)

  it("is isolated on each of its lines, and inside other values", function()
    assert.equal("a baבא 1 up", (shown("a {v} 1 up", { v = "\u{202E}ab\nאב" })))
    local inner = bonsai.markup("אב {name} 5", { name = "Eve\u{202E}" })
    assert.equal("x 5 Eve בא 7", (shown("x {inner} 7", { inner = inner })))
  end)
end)

describe("a pile of marks", function()
  it("is bounded", function()
    local serif = bonsai.systemFont("serif", 20)
    for _, font in ipairs { sans(), serif, texts.font("dejavu", 20), texts.font("inter", 20) } do
      for _, text in ipairs {
        "a" .. ("\u{301}"):rep(100), "a" .. ("\u{323}\u{30A}\u{330}\u{308}"):rep(25), "ก" .. ("\u{E49}"):rep(66),
        ("\u{301}"):rep(100), "a" .. ("\u{301}\u{301}\u{200D}"):rep(30), "ب" .. ("\u{64E}\u{650}"):rep(50),
        ("e" .. ("\u{302}"):rep(9)):rep(10), "a" .. ("\u{301}\u{200B}"):rep(40), "ក" .. ("្ក"):rep(33),
        "ب" .. ("\u{610}\u{610}\u{610}\u{610}\u{200E}"):rep(18),
      } do
        local box, ink = font:bounds(text)
        assert.is_true(ink.y > -15 and ink.y + ink.height < box.height + 15, text)
      end
    end
  end)

  it("is whole in real scripts", function()
    for file, text in pairs {
      NotoSans = "ệ ǟ o\u{323}\u{304}\u{301}\u{303}", NotoSerifTibetan = "ཧྐྵྨླྺྼྻྂ བསྒྲུབས",
      NotoSansHebrew = "שְּׁ֑֗ בְּרֵאשִׁ֖ית",
      NotoSansMyanmar = "လျှို့ ကြွှော်", NotoNastaliqUrdu = "پَیچِّیدَگِیٰ", NotoSansThai = "ที่ปู่",
      NotoSansKhmer = "ស្ត្រីក្ស្ម៊ុំ", NotoSansKannada = "ಲಕ್ಷ್ಮ್ಯೈಂ", NotoSansTelugu = "కార్త్స్న్యం",
    } do
      local path = files.fonts.noto:gsub("NotoSans", file)
      local printed = files.run(("hb-shape --no-glyph-names --no-positions --no-clusters %s %s"):format(path,
        files.quote(text)))
      local expected = {}
      for id in printed:gmatch "%d+" do expected[#expected + 1] = tonumber(id) end
      assert.same(expected, ids(text, bonsai.loadFont(path, { fallback = false })), file)
    end
  end)
end)

describe("a run that is shaped in windows", function()
  it("has the glyphs of one call of HarfBuzz", function()
    local scratch <close> = files.scratch()
    for file, text in pairs {
      NotoNaskhArabic = ("ب"):rep(5000), NotoSansDevanagari = ("क्षत्रियश्रीकि"):rep(300),
      NotoSans = ("AVoffi\u{301}"):rep(1500),
    } do
      local path = files.fonts.noto:gsub("NotoSans", file)
      local font = bonsai.loadFont(path, { size = 1000, fallback = false })
      local printed = files.run(("hb-shape --no-glyph-names --no-clusters --text-file=%s %s")
        :format(files.write(scratch "text", text), path))
      local expected, width = {}, 0
      for id, advance in printed:gmatch "(%d+)[^+|]*%+(%-?%d+)" do
        expected[#expected + 1], width = tonumber(id), width + advance
      end
      assert.equal(table.concat(expected, " "), table.concat(ids(text, font), " "), file)
      assert.equal(width, (font:measure(text)))
    end
  end)
end)

describe("the general route's caches", function()
  local function layoutOf(text, font, style)
    local object = bonsai.newText(text, font, style)
    return { object:glyphs(), object:lines() }
  end

  it("lay out complex scripts as HarfBuzz and ICU alone do", function()
    for _, script in ipairs(samples.complex) do
      for _, font in ipairs { sans(), bonsai.loadFont(files.fonts.noto:gsub("Sans", "Sans" .. script.name), 20) } do
        local lines = samples.make(script.make, 40)
        for i = 2, #lines do
          local text, style = lines[i - 1] .. " " .. lines[i] .. " " .. i, { width = i % 2 == 0 and 90 or nil }
          assert.same(routes.without(function() return layoutOf(text, font, style) end), layoutOf(text, font, style),
            text)
        end
      end
    end
  end)

  it("lay out a fallback's words and scripts as HarfBuzz alone does, on first sight and again", function()
    local font, parts = sans(), {}
    for i, kind in ipairs { "korean", "kana", "chinese", "labels" } do
      parts[i] = samples.make(samples.ordinary[kind], 60)
    end
    for i = 1, 60 do
      local pieces = {}
      for k = 1, 6 do
        local part = parts[math.random(#parts)][i]
        pieces[k] = part:sub(1, (utf8.offset(part, 4) or #part + 1) - 1) .. (math.random(2) == 1 and " " or "")
      end
      local text, style = table.concat(pieces), { width = i % 2 == 0 and 70 or nil }
      local expected = routes.without(function() return layoutOf(text, font, style) end)
      for _ = 1, 2 do assert.same(expected, layoutOf(text, font, style), text) end
    end
  end)

  it("give a fallback's words the spaces of the font itself, in each font", function()
    local korean = texts.font("cjk", 20)
    for _, name in ipairs { "dejavu", "mono", "inter" } do
      local own = texts.font(name, { size = 20, fallback = { korean } })
      assert.near(korean:measure "오래된열쇠" + own:measure " ", own:measure "오래된 열쇠", 0.001, name)
    end
  end)

  it("shape no word twice", function()
    local font = bonsai.loadFont(files.fonts.noto:gsub("Sans", "SansArabic"), 20)
    bonsai.newText("سيف درع ذهب ", font)
    local function layOut() bonsai.newText("ذهب سيف ", font) end
    assert.is_true(routes.taken(layOut)["word cache"])
    assert.is_nil(routes.without(function() return routes.taken(layOut) end)["word cache"])
  end)

  it("order simple text as ICU does", function()
    math.randomseed(3)
    local font, simple = texts.font("dejavu", { fallback = false }), 0
    local pieces = {
      "a", "א", "ب", "1", "2", "\u{661}", "+", "-", "%", "$", ",", ".", ":", " ", " ", "!", "\u{301}", "\u{200C}",
      "\u{200F}",
      "\u{200E}", "\u{A0}", "(", "😀",
    }
    for round = 1, 6000 do
      local text, style = texts.random(pieces, 9), { direction = ({ "auto", "ltr", "rtl" })[round % 3 + 1] }
      local function order()
        local object = bonsai.newText(text, font, style)
        return table.concat(texts.column(object:glyphs(), "index"), " ") .. object:lines()[1].direction
      end
      local quick
      if routes.taken(function() quick = order() end)["simple bidi"] then simple = simple + 1 end
      assert.equal(routes.without(order, "simple bidi"), quick, text)
    end
    assert.is_true(simple > 3000)
  end)
end)

describe("a failed allocation in HarfBuzz or ICU", function()
  it("is an error or changes no glyph, and leaves the font right", function()
    files.needUnix "LD_PRELOAD"
    local preloaded = os.getenv "LD_PRELOAD" or ""
    if preloaded:find "asan" then return pending "the sanitizer has an allocator of its own" end
    local library = process.build("spec/support/failing_libraries.c", ".so")
    local output = process.script(process.root .. "/spec/support/shaping_without_memory.lua",
      { args = { library }, env = { LD_PRELOAD = library .. " " .. preloaded } })
    local failed, raised, wrong = output:match "^(%d+)\t(%d+)\t(%d+)\n$"
    assert.equal("0", wrong, output)
    assert.is_true(tonumber(failed) > 100 and tonumber(raised) > 20, output)
  end)
end)

describe("vertical shaping", function()
  local VERTICAL = { direction = "ttb" }

  it("gives upright text the forms and advances that hb-shape does", function()
    local text, font = "「ラーメン」、ちょっと。（あ）", texts.font("cjk", 1000)
    local printed = files.run(("hb-shape --no-glyph-names --no-clusters --direction=ttb %s %s"):format(files.fonts.cjk,
      text))
    local expected, advances = {}, {}
    for id, advance in printed:gmatch "(%d+)@[^+]*%+0,%-(%d+)" do
      expected[#expected + 1], advances[#advances + 1] = tonumber(id), tonumber(advance)
    end
    assert.equal(utf8.len(text), #expected)
    assert.same(expected, ids(text, font, VERTICAL))
    assert.same(advances, texts.column(glyphsOf(text, font, VERTICAL), "advance"))
    assert.are_not.same(expected, ids(text, font))
  end)

  local function length(text, font) return select(2, (font or sans()):measure(text, VERTICAL)) end

  it("turns Latin, which keeps its length", function()
    for _, text in ipairs { "Office AV", "2024", "3.5", "Level 12", "1,000", "A4" } do
      assert.near(sans():measure(text), length(text), 0.001, text)
    end
  end)

  it("sets a number of one or two digits across the line, in one em", function()
    assert.near(100, length "第12話、3", 0.001)
    local one, two = table.unpack(glyphsOf("12", sans(), VERTICAL))
    assert.near(one.y, two.y, 0.001)
    assert.near(sans():measure "1", two.x - one.x, 0.001)
  end)

  it("turns a bracket that the font has no vertical form for", function()
    local font = texts.font("dejavu", { size = 20, fallback = false })
    assert.near(font:measure "\u{2329}", length("\u{2329}", font), 0.001)
  end)
end)

describe("case", function()
  it("draws what the language's rules give, at the indices of the text", function()
    local font = sans()
    for _, case in ipairs {
      { "upper", "de", "straße ﬁn", "STRASSE FIN", { 1, 2, 3, 4, 5, 5, 7, 8, 9, 9, 12 } },
      { "upper", "tr", "iı", "İI", { 1, 2 } },
      { "lower", "tr", "İI", "iı", { 1, 3 } },
      { "upper", "el", "ήλιος", "ΗΛΙΟΣ", { 1, 3, 5, 7, 9 } },
      { "upper", "el", "η\u{301}ν", "ΗΝ", { 1, 5 } },
      { "lower", "", "ΟΔΟΣ Σ", "οδος σ", { 1, 3, 5, 7, 9, 10 } },
      { "title", "nl", "ijs VRIJ", "IJs Vrij" },
      { "title", "en", "ßa don't", "Ssa Don't", { 1, 1, 3, 4, 5, 6, 7, 8, 9 } },
      { "upper", "", "a\xFF字é", "A\u{FFFD}字É", { 1, 2, 3, 6 } },
    } do
      local change, language, text, expected, indices = table.unpack(case)
      local glyphs = glyphsOf(text, font, { case = change, language = language })
      local plain = glyphsOf(expected, font, { language = language })
      assert.same(texts.column(plain, "id"), texts.column(glyphs, "id"), text)
      assert.same(texts.column(plain, "x"), texts.column(glyphs, "x"), text)
      if indices then assert.same(indices, texts.column(glyphs, "index"), text) end
      if not text:find "\xFF" then assert.equal(expected, bonsai.changeCase(text, change, language)) end
    end
  end)

  it("follows a span's language, and a word that crosses spans", function()
    local font = sans()
    assert.same(ids("Iİ", font), ids(bonsai.markup "i[lang=tr]i[/lang]", font, { case = "upper" }))
    assert.same(ids("Gold Bar", font), ids(bonsai.markup "g[color=#fc0]old b[/color]ar", font, { case = "title" }))
  end)

  it("wraps as the changed text does", function()
    local text = "große straßen führen nach süden"
    for width = 120, 300, 7 do
      local cased = bonsai.newText(text, sans(), { width = width, case = "upper" })
      local plain = bonsai.newText(bonsai.changeCase(text, "upper"), sans(), { width = width })
      assert.same(texts.column(plain:lines(), "width"), texts.column(cased:lines(), "width"))
    end
  end)

  it("keeps every index in order, in any text", function()
    math.randomseed(5)
    local pieces = table.move(texts.ANY, 1, #texts.ANY, 9, { "ß", "ŉ", "ΐ", "ᾳ", "\u{345}", "İ", "ǆ", "ᾲ" })
    for round = 1, 600 do
      local text = texts.random(pieces, 8)
      local style = { case = ({ "upper", "lower", "title" })[round % 3 + 1],
        language = ({ "", "el", "lt", "tr" })[round % 4 + 1] }
      local object = bonsai.newText(text, sans(), style)
      for _, glyph in ipairs(object:glyphs()) do
        local line = object:lines()[glyph.line]
        assert.is_true(glyph.index >= line.first and glyph.index <= line.last, text)
      end
      -- An iota subscript becomes a letter, which may belong to another font than the character that it was on.
      if not text:find "\u{345}" then
        local changed = bonsai.changeCase(text, style.case, style.language)
        assert.near(sans():measure(changed, { language = style.language }), object:size(), 3, text)
      end
    end
  end)
end)
