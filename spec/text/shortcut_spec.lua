local bonsai = require "bonsai"
local files = require "spec.support.files"
local process = require "spec.support.process"
local randomFont = require "spec.support.random_font"
local routes = require "spec.support.routes"
local samples = require "spec.support.shaping_samples"
local sfnt = require "spec.support.sfnt"

local fonts = files.fonts
local RANDOM_FONTS = tonumber(os.getenv "RANDOM_FONTS" or 100)
local FAMILIES = { "dejavu", "mono", "noto", "cjk", "inter", "fira", "garamond" }

local function linesOf(generators, count)
  local names, lines = {}, {}
  for name in pairs(generators) do names[#names + 1] = name end
  table.sort(names)
  for _, name in ipairs(names) do table.move(samples.make(generators[name], count), 1, count, #lines + 1, lines) end
  return lines
end

describe("the shaping shortcut", function()
  local scratch, checker

  setup(function() scratch = files.scratch() end)

  teardown(function()
    local _ <close> = scratch
  end)

  local function saved(lines) return files.write(scratch "lines", table.concat(lines, "\n") .. "\n") end

  -- Fails at a line that the shortcut shapes unlike HarfBuzz, and returns the share that it takes and each verdict.
  local function check(path, lines, options, route)
    checker = checker or files.quote(process.build "spec/support/shortcut_check.c")
    local output, succeeded = process.run(("%s %s %s %s < %s")
      :format(checker, route or "tables", files.quote(path), options or '""', files.quote(saved(lines))))
    assert(succeeded, output)
    local verdicts, taken = {}, 0
    for verdict in output:gmatch "%a+" do
      verdicts[#verdicts + 1] = verdict
      if verdict == "different" then error(("%s %s: %q"):format(path, options or "", lines[#verdicts])) end
      if verdict == "same" then taken = taken + 1 end
    end
    assert.equal(#lines, #verdicts)
    return taken / #lines, verdicts
  end

  it("takes all ordinary text", function()
    local european = { "labels", "english", "accented", "cyrillic", "greek" }
    for _, family in ipairs(FAMILIES) do
      for _, kind in ipairs(family == "cjk" and { "labels", "english", "chinese", "kana", "korean" } or european) do
        assert.equal(1, check(fonts[family], samples.make(samples.ordinary[kind], 60)), family .. ", " .. kind)
      end
    end
  end)

  local function mixed(kinds, count)
    local parts, lines = {}, {}
    for i, kind in ipairs(kinds) do parts[i] = samples.make(samples.ordinary[kind], count) end
    for i = 1, count do
      local pieces = {}
      for k = 1, math.random(2, 6) do
        local part = parts[math.random(#kinds)][math.random(count)]
        pieces[k] = part:sub(1, (utf8.offset(part, math.random(2, 7)) or #part + 1) - 1)
      end
      lines[i] = table.concat(pieces)
    end
    return lines
  end

  local function mixedFor(family, count)
    return mixed(family == "cjk" and { "labels", "chinese", "kana", "korean" }
      or { "labels", "english", "cyrillic", "greek" }, count)
  end

  it("takes text that mixes scripts, run by run", function()
    for _, family in ipairs(FAMILIES) do assert.equal(1, check(fonts[family], mixedFor(family, 100)), family) end
  end)

  it("declines what is more than plain runs", function()
    assert.equal(0, check(fonts.dejavu, {
      "", "a\tb", "a\rb", "a\u{2028}b", "e\u{301}", "so\u{AD}ft", "a\u{200D}b", "a\u{202E}b", "abc אב", "12 \u{661}",
      "abc г\u{483}", "abc\u{483}", "1\u{2044}2", "hot \u{2615}", "a😀", "a中",
      "a\xFF", "a\xC3", "\xC1\x81", "\xED\xA0\x80",
    }))
    assert.equal(1 / 5, check(fonts.cjk, { "一丁\u{3099}", "一丁\xE4\xB8", "一丁\xE0\x81\x81", "一丁\xE4\xB8\x01", "一丁一" }))
  end)

  it("equals one call of HarfBuzz with features and languages", function()
    local lines = linesOf(samples.provoking, 25)
    for _, family in ipairs(FAMILIES) do
      for _, options in ipairs { '""', "tr tnum smcp", "sr dlig hlig ss01 ss02 onum", "ca frac ordn case -kern" } do
        assert.is_true(check(fonts[family], lines, options) > 0.3, family .. " " .. options)
      end
    end
  end)

  it("equals one call of HarfBuzz on fonts of random rules", function()
    local lines, taken, count = samples.make(samples.lettersOf "abcdefg", 200), 0, RANDOM_FONTS
    for seed = 1, count do
      local path = files.write(scratch(seed .. ".ttf"), randomFont(seed))
      taken = taken + check(path, lines)
    end
    assert.is_true(taken / count > 0.8)
  end)

  it("equals one call of HarfBuzz with optional ligatures off", function()
    local lines = linesOf(samples.provoking, 25)
    for _, family in ipairs(FAMILIES) do assert.is_true(check(fonts[family], lines, nil, "spaced") > 0.3, family) end
  end)

  it("puts words together as one call of HarfBuzz shapes them, in complex scripts", function()
    local split = {}
    for _, script in ipairs(samples.complex) do
      local lines = samples.make(script.make, 300)
      for _, family in ipairs { "Sans", "Serif", "Naskh", "Kufi", "Looped", "Rashi" } do
        local path = fonts.noto:gsub("Sans", family .. script.name)
        split[family .. script.name] = files.exists(path) and check(path, lines, nil, "words") > 0.5
      end
      check(fonts.dejavu, lines, nil, "words")
    end
    check(fonts.noto:gsub("Sans", "NastaliqUrdu"), samples.make(samples.complex[1].make, 100), nil, "words")
    for _, name in ipairs { "SansArabic", "NaskhArabic", "SansHebrew", "SerifDevanagari", "SansTamil", "SansThai" } do
      assert.is_true(split[name], name)
    end
  end)

  it("puts words together as one call of HarfBuzz shapes them, on fonts of random rules", function()
    for _, alphabet in ipairs { " abcdef", " אבגדהו" } do
      local lines, taken = samples.make(samples.lettersOf(alphabet), 60), 0
      for seed = 1, RANDOM_FONTS do
        taken = taken + check(files.write(scratch(seed .. ".ttf"), randomFont(seed, alphabet)), lines, nil, "words")
      end
      assert.is_true(taken > 5)
    end
  end)

  it("equals one call of HarfBuzz on the corpus", function()
    if not files.hasCorpus then return pending "needs the corpus" end
    local lines, taken = linesOf(samples.provoking, 20), 0
    local listing = files.run("ls " .. files.corpus "fonts/*.ttf " .. files.corpus "shaping/fonts/*.?tf")
    for path in listing:gmatch "[^\n]+" do taken = taken + check(path, lines) end
    assert.is_true(taken > 1)
  end)

  it("stops learning when its table is full, and starts afresh if that keeps costing", function()
    local lines = {}
    for left = 0xC0, 0x17F do
      for right = 0xC0, 0x24F do lines[#lines + 1] = utf8.char(left, right) end
      for right = 0x1E00, 0x1EFF do lines[#lines + 1] = utf8.char(left, right) end
    end
    local filled = #lines
    lines[filled + 1] = lines[1]
    for i = filled + 2, filled + (1 << 18) do lines[i] = "AV" end
    local _, verdicts = check(fonts.noto, lines)
    assert.same({ "same", "declined", "same" }, { verdicts[filled + 1], verdicts[filled + 2], verdicts[#lines] })
  end)

  local function unitsPerEm(path)
    local bytes = files.read(path)
    return (">I2"):unpack(bytes, (">I4"):unpack(bytes, bytes:find("head", 1, true) + 8) + 19)
  end

  it("gives Text the glyphs that hb-shape prints", function()
    local lines = linesOf(samples.provoking, 20)
    table.move(linesOf(samples.ordinary, 10), 1, 80, #lines + 1, lines)
    for _, family in ipairs(FAMILIES) do
      local options = { size = unitsPerEm(fonts[family]), fallback = false, features = { dlig = true } }
      local font <close> = bonsai.loadFont(fonts[family], options)
      local output = files.run(
        ("hb-shape --no-glyph-names --utf8-clusters --features=dlig --language=ro --text-file=%s %s")
          :format(saved(lines), fonts[family]))
      local nextLine = output:gmatch "[^\n]+"
      for _, line in ipairs(lines) do
        local expected, actual, pen = {}, {}, 0
        for id, cluster, offset, advance in nextLine():gmatch "(%d+)=(%d+)@?(%-?%d*)[^+]*%+(%-?%d+)" do
          expected[#expected + 1] = { tonumber(id), cluster + 1, pen + (tonumber(offset) or 0) }
          pen = pen + advance
        end
        for i, glyph in ipairs(bonsai.newText(line, font, { language = "ro" }):glyphs()) do
          actual[i] = { glyph.id, glyph.index, glyph.x }
        end
        assert.same(expected, actual, family .. ": " .. line)
      end
    end
  end)

  local function assertSameAsGeneral(font, line)
    local function glyphs() return bonsai.newText(line, font):glyphs() end
    assert.same(routes.without(glyphs), glyphs(), line)
  end

  it("is taken for ordinary text, with or without letter spacing, and not when it is closed", function()
    local font <close> = bonsai.loadFont(fonts.noto, 16)
    for _, style in ipairs { {}, { letterSpacing = 1 }, { width = 30 }, { case = "upper" } } do
      local function layOut() bonsai.newText("An office", font, style) end
      layOut()
      assert.is_true(routes.taken(layOut)["shaping shortcut"])
      assert.is_nil(routes.without(function() return routes.taken(layOut) end)["shaping shortcut"])
    end
  end)

  it("learns only so much in one call, and the rest in later ones", function()
    local font <close> = bonsai.loadFont(fonts.fira, 16)
    local text, calls = table.concat(samples.make(samples.provoking.ascii, 60)), 0
    local expected = routes.without(function() return bonsai.newText(text, font):glyphs() end)
    repeat
      calls = calls + 1
      local glyphs
      local taken = routes.taken(function() glyphs = bonsai.newText(text, font):glyphs() end)
      assert.same(expected, glyphs)
    until taken["shaping shortcut"] or calls == 200
    assert.is_true(calls > 2 and calls < 200, calls)
  end)

  it("rounds as the general route does, however long the text", function()
    local font <close> = bonsai.loadFont(fonts.garamond, 17.3)
    local lines = samples.make(samples.ordinary.english, 400)
    for i = 1, 30 do assertSameAsGeneral(font, lines[i]) end
    assertSameAsGeneral(font, table.concat(lines, " "))
  end)

  it("lays out mixed scripts and several lines as the general route does", function()
    local function layoutOf(text, font, style)
      local object = bonsai.newText(text, font, style)
      return { object:glyphs(), object:lines(), object:size() }
    end
    for _, family in ipairs { "garamond", "cjk" } do
      local font <close> = bonsai.loadFont(fonts[family], 17.3)
      local lines = mixedFor(family, 60)
      for i = 1, #lines - 3 do
        local text = table.concat(lines, "\n", i, i + i % 3)
        for _, style in ipairs {
          {}, { align = "center", anchor = "bottomright", lineHeight = 1.3 }, { width = 150 },
          { width = 900, align = "right" }, { maxLines = 2, ellipsis = false }, { width = 90, letterSpacing = 1.5 },
        } do
          assert.same(routes.without(function() return layoutOf(text, font, style) end),
            layoutOf(text, font, style), text)
        end
      end
    end
  end)

  it("kerns as the general route does where half of a kern cancels an advance", function()
    local A, V, ADVANCE = 36, 57, 1401
    local font <close> = bonsai.loadFont("kerned", { data = sfnt.change(files.read(fonts.dejavu), {
      GPOS = false, kern = sfnt.words { 0, 1, 0, 20, 1, 1, 6, 0, 0, A, V, -2 * ADVANCE },
    }) })
    for _, text in ipairs { "AV i", "AV i\u{30A}" } do
      local glyphs = bonsai.newText(text, font):glyphs()
      assert.same({ -ADVANCE / 128, ADVANCE / 128 }, { glyphs[1].advance, glyphs[2].advance })
    end
  end)

  it("kerns a BMFont as the general route does", function()
    if not files.hasCorpus then return pending "needs the corpus" end
    local font <close> = bonsai.loadFont(files.corpus "bmfont/bmfont-text-2page/trebuchet-ms-text.fnt")
    assert.is_true(font:measure "AV" < font:measure "A" + font:measure "V")
    for _, line in ipairs(samples.make(samples.provoking.ligatures, 200)) do assertSameAsGeneral(font, line) end
  end)
end)
