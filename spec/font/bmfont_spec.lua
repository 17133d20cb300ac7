local bonsai = require "bonsai"
local files = require "spec.support.files"
local sheets = require "spec.support.sheets"

local PAGE = { "#.#.###.", "###..#..", "#.#..#..", "........" } -- H and T
local HT = { ".......", "#.####.", "###.#..", "#.#.#..", "......." } -- with T kerned against H

-- The rows of a font of those two letters. `changes` has fields to set by row number, with false to remove one.
local function rows(changes, ...)
  local list = {
    { "info", face = "Two Letters", size = 4 },
    { "common", lineHeight = 5, base = 4, scaleW = 8, scaleH = 4 },
    { "page", id = 0, file = "page.tga" },
    { "char", id = 72, x = 0, y = 0, width = 3, height = 3, xoffset = 0, yoffset = 1, xadvance = 4, chnl = 15 },
    { "char", id = 84, x = 4, y = 0, width = 3, height = 3, xoffset = 0, yoffset = 1, xadvance = 4, chnl = 15 },
    { "kerning", first = 72, second = 84, amount = -1 },
    ...,
  }
  for number, fields in pairs(changes or {}) do
    for key, value in pairs(fields) do list[number][key] = value or nil end
  end
  return list
end

local function load(descriptor, page, options)
  if type(descriptor) == "table" then descriptor = sheets.forms.text(descriptor) end
  return sheets.load({ ["font.fnt"] = descriptor, ["page.tga"] = page or sheets.picture(PAGE) }, options)
end

local function blank(id, advance)
  return { "char", id = id, x = 0, y = 0, width = 0, height = 0, xadvance = advance }
end

local function recolored(look, letter)
  local result = {}
  for i, row in ipairs(look) do result[i] = row:gsub("#", letter) end
  return result
end

describe("a BMFont descriptor", function()
  local function utf16(format)
    return function(text)
      return string.pack(format, 0xFEFF) .. text:gsub(".", function(ascii) return string.pack(format, ascii:byte()) end)
    end
  end

  for how, resave in pairs {
    ["a byte order mark"] = function(text) return "\u{FEFF}" .. text end,
    ["CRLF"] = function(text) return (text:gsub("\n", "\r\n")) end,
    ["CR alone"] = function(text) return (text:gsub("\n", "\r")) end,
    ["blank lines around it"] = function(text) return "\n \n" .. text .. "\n\t\n\n" end,
    ["no last line break"] = function(text) return text:sub(1, -2) end,
    ["a face name in Latin-1"] = function(text) return (text:gsub("Two", "Tw\xF6")) end,
    ["UTF-16, little end first"] = utf16 "<I2",
    ["UTF-16, big end first"] = utf16 ">I2",
  } do
    it("measures the same when saved with " .. how, function()
      for _, form in ipairs { "text", "xml", "json" } do
        assert.same({ 11, 5 }, { load(resave(sheets.forms[form](rows()))):measure "HTH" }, form)
      end
    end)
  end

  it("tells its face, format and size", function()
    for _, form in pairs(sheets.forms) do
      local info = load(form(rows { { size = -4 } })):info()
      assert.same({ "Two Letters", "BMFont", 4 }, { info.family, info.format, info.nativeSize })
    end
  end)

  it("reads text with unescaped quotes, empty values, tabs and wrong counts", function()
    local font = load [[
info face=plain size=4 charset= unicode=
common	lineHeight=5	base=4 pages=9
page id=0 file=page.tga
chars count=4000000000
char letter=""" id=34 x=0 y=0 width=3 height=3 xadvance=1
char letter="\" id=92 x=0 y=0 width=3 height=3 xadvance=10
char letter=" " id=32 x=0 y=0 width=0 height=0 xadvance=100
char letter="=" id=61 x=0 y=0 width=3 height=3 xadvance=1000,5
kernings count=-1
]]
    assert.equal(1111.5, (font:measure '"\\ ='))
  end)

  it("reads JSON that was converted from XML", function()
    local font = load [[{"font": {"common": {"lineHeight": "5"}, "pages": {"page": {"id": "0", "file": "page.tga"}},
      "chars": {"count": "1",
      "char": [{"id": "72", "x": "0", "y": "0", "width": "3", "height": "3", "xadvance": "4"}]}}}]]
    assert.same({ 8, 5 }, { font:measure "HH" })
  end)

  it("keeps fractional advances and kerning, and the last of repeated rows", function()
    local font = load(rows({ [4] = { xadvance = 4.125 } }, { "kerning", first = 72, second = 84, amount = -0.75 }))
    assert.equal(4.125 - 0.75 + 4, (font:measure "HT"))
    assert.equal(9, (load(rows(nil, blank(84, 9))):measure "T"))
  end)

  it("gets a space, a line height, a baseline and a size if it has none", function()
    assert.equal(12, (load(rows()):measure "H H"), "monospaced")
    assert.equal(4 + 5 + 4, (load(rows { { size = 20 }, [5] = { xadvance = 6 } }):measure "H H"))
    for _, height in ipairs { false, 1 } do
      assert.equal(4, load(rows { [2] = { lineHeight = height } }):metrics().lineHeight)
    end
    assert.equal(3, load(rows { [2] = { base = false }, [4] = { yoffset = 0 } }):metrics().ascent)
    assert.equal(5, load(rows { { size = false } }):size())
  end)

  it("joins Arabic with its presentation forms, although it lacks the plain letters", function()
    local font = load(rows(nil, blank(0xFE8F, 1), blank(0xFE90, 10), blank(0xFE91, 100), blank(0xFE92, 1000)))
    assert.equal(1, (font:measure "ب"))
    assert.equal(100 + 1000 + 10, (font:measure "ببب"))
  end)

  it("finds a page by the last part of a path from another machine, or by the pages option", function()
    assert.equal(4, (load(rows { [3] = { file = [[C:\Users\Art Team\page.tga]] } }):measure "H"))
    local scratch <close> = files.scratch()
    local renamed = files.write(scratch "renamed.tga", sheets.picture(PAGE))
    for _, name in ipairs { "old.png", "" } do
      assert.equal(4, (load(rows { [3] = { file = name } }, nil, { pages = { renamed } }):measure "H"))
    end
  end)

  local binary = sheets.forms.binary(rows())
  for fault, case in pairs {
    ["a missing page"] = { rows { [3] = { file = "gone.png" } }, "/gone%.png' is missing.*'pages' option" },
    ["a page that it does not name"] = { rows { [5] = { page = 3 } }, "page 3 but names no file" },
    ["too short a list of pages"] = { rows { [5] = { page = 1 } }, "'pages' lists only 1", { pages = { "page.tga" } } },
    ["a wrong path in pages"] = { rows(), "no file 'typo%.png'", { pages = { "typo.png" } } },
    ["a page past the limit"] = { rows { [3] = { id = 2000000000 } }, "line 3: a page's 'id' must be from 0 to 1023" },
    ["a word for a number"] = { rows { [5] = { x = "four" } }, "line 5: 'x' must be a number, got \"four\"" },
    ["the same in XML"] = { "\n" .. sheets.forms.xml(rows { [5] = { x = "four" } }), "line 8: 'x' must be a number" },
    ["a huge number"] = { rows { [4] = { width = 1e300 } }, "line 4: 'width' must be from" },
    ["a missing field"] = { rows { [4] = { xadvance = false } }, "line 4: a char has no 'xadvance'" },
    ["the same in JSON"] = {
      sheets.forms.json(rows { [5] = { y = false } }), "entry 2 of \"chars\": a char has no 'y'" },
    ["XML cut short"] = { sheets.forms.xml(rows()):sub(1, -20), "line 8: bad XML" },
    ["JSON cut short"] = { '{\n"chars": [', "line 2: bad JSON" },
    ["a binary file cut short"] = { binary:sub(1, -2), "ends inside the block at byte %d+" },
    ["a block of a huge size"] = { "BMF\3\4\255\255\255\255", "ends inside the block at byte 4" },
    ["an old binary version"] = { "BMF\2" .. binary:sub(5), "version 2" },
    ["no characters"] = { "<font></font>", "lists no characters" },
    ["a glyph off its page"] = { rows { [5] = { x = 400 } }, "char 84 is at 400, 0, outside page 0" },
    ["the grid option"] = { rows(), "'grid' is for a picture", { grid = { width = 3, height = 3 } } },
  } do
    it("names the file and the cause for " .. fault, function()
      assert.matches("font%.fnt'.*" .. case[2], sheets.failure(load, case[1], nil, case[3]))
    end)
  end

  it("has options that an outline font refuses", function()
    assert.matches("takes no 'pages'", sheets.failure(bonsai.loadFont, files.fonts.dejavu, { pages = { "a.png" } }))
  end)
end)

for _, path in ipairs(sheets.PATHS) do
  describe("a BMFont on the " .. path .. " path", function()
    local win
    setup(function() win = sheets.window(path, 256, 256) end)
    teardown(function() win:close() end)

    local function look(font, style)
      return sheets.look(win, "HT", font, style)
    end

    it("draws its page's pixels from every form", function()
      for name, form in pairs(sheets.forms) do assert.same(HT, look(load(form(rows()))), name) end
    end)

    it("is exact at whole scales", function()
      for _, scale in ipairs { 2, 3, 7 } do
        assert.same(sheets.enlarged(HT, scale), look(load(rows()), { size = 4 * scale }))
      end
    end)

    it("draws both pages of a font of negative size that is loaded from a string", function()
      local scratch <close> = files.scratch()
      files.write(scratch "page.tga", sheets.picture { "#.#", "###", "#.#" })
      files.write(scratch "second.tga", sheets.picture { "###", ".#.", ".#." })
      local list = rows({ { size = -16 }, [5] = { x = 0, page = 1 } }, { "page", id = 1, file = "second.tga" })
      local font = bonsai.loadFont(scratch "unwritten.fnt", { data = sheets.forms.text(list) })
      assert.equal(16, font:size())
      assert.same(HT, look(font))
    end)

    for kind, swaps in pairs {
      ["white in alpha"] = {},
      ["black in alpha"] = { ["#"] = "k" },
      ["white on black"] = { ["."] = "k" },
      ["black on white"] = { ["#"] = "k", ["."] = "#" },
      ["white on magenta"] = { ["."] = "m" },
    } do
      it("gives the text's colour to " .. kind, function()
        assert.same(recolored(HT, "r"), look(load(rows(), sheets.picture(PAGE, swaps)), { color = "#ff0000" }))
      end)
    end

    it("keeps a page's colours, and multiplies them by the text's", function()
      local font = load(rows(), sheets.picture(PAGE, { ["#"] = "y" }))
      assert.same(recolored(HT, "y"), look(font))
      assert.same(recolored(HT, "g"), look(font, { color = "#00ffff" }))
    end)

    it("takes each glyph of a packed page from its channel, whether or not the file says packed", function()
      local page = sheets.tga(3, 3, function(x, y)
        local function ink(left) return PAGE[y + 1]:sub(left + x, left + x) == "#" and 255 or 0 end
        return 255, 0, ink(1), ink(5)
      end)
      for packed = 0, 1 do
        local list = rows { [2] = { packed = packed }, [4] = { chnl = 1 }, [5] = { x = 0, chnl = 8 } }
        assert.same(HT, look(load(list, page)))
      end
    end)

    it("decodes a glyph and its outline from one channel", function()
      local font = load(rows { { outline = 1 }, { alphaChnl = 2 } }, sheets.picture { "#+......" })
      win:clear "#ff0000"
      win:renderText(0, -1, "H", font)
      local fill, _, _, _, outline, _, _, _, ground = win:readPixels():byte(1, 9)
      assert.same({ 255, true, 255 }, { fill, outline <= 2, ground })
    end)

    it("draws its missing-glyph entry where no font has the character", function()
      for _, id in ipairs { -1, 0 } do
        local font = load(rows { [5] = { id = id } }, nil, { fallback = false })
        assert.same({ "....", "###.", ".#..", ".#..", "...." }, sheets.look(win, "Q", font))
      end
    end)

    it("stands on its baseline when offsets are measured from there", function()
      assert.same(HT, look(load(rows { [4] = { yoffset = -3 }, [5] = { yoffset = -3 } })))
    end)

    it("reads a page that was scaled down", function()
      local list = rows()
      for _, row in ipairs(list) do
        for key, value in pairs(row) do
          if math.type(value) and not ("id first second chnl"):find(key, 1, true) then row[key] = value * 4 end
        end
      end
      assert.same(HT, look(load(list), { size = 4 }))
    end)

    describe("with a distance field", function()
      -- A disc of radius 10 in the middle of 32 by 32 pixels.
      local DISC = {
        { "info", size = 32 }, { "common", lineHeight = 32, base = 26 }, { "page", id = 0, file = "page.tga" },
        { "char", id = 79, x = 0, y = 0, width = 32, height = 32, xadvance = 32 },
      }

      local function page(profile, channels)
        return sheets.tga(32, 32, function(x, y)
          local inside = 10 - math.sqrt((x - 15.5) ^ 2 + (y - 15.5) ^ 2)
          return channels(math.floor(math.min(math.max(profile(inside), 0), 1) * 255 + 0.5), x)
        end)
      end

      local function ramp(range) return function(inside) return 0.5 + inside / range end end
      local function inAlpha(value) return 255, 255, 255, value end

      -- How many pixels, at 8 times the size and more than one from the disc's edge, are not solid or empty.
      local function wrongPixels(font)
        local pixelAt, wrong = sheets.draw(win, 0, 0, "O", font, { size = 256 }), 0
        for y = 0, 255 do
          for x = 0, 255 do
            local inside = 80 - math.sqrt((x - 127.5) ^ 2 + (y - 127.5) ^ 2)
            if math.abs(inside) > 1 and pixelAt(x, y) ~= (inside > 0 and 255 or 0) then wrong = wrong + 1 end
          end
        end
        return wrong
      end

      for kind, channels in pairs {
        ["in alpha"] = inAlpha,
        ["in grey"] = function(value) return value, value, value, 255 end,
        ["inverted"] = function(value) return 255 - value, 255 - value, 255 - value, 255 end,
        ["in three channels"] = function(value, x) return x < 16 and 0 or 255, value, value, 255 end,
      } do
        it("is sharp at 8 times its size, undeclared and " .. kind, function()
          assert.equal(0, wrongPixels(load(DISC, page(ramp(6), channels))))
        end)
      end

      it("leaves a blurred glyph soft", function()
        local blurred = page(function(inside) return 1 / (1 + math.exp(-inside)) end, inAlpha)
        assert.is_true(wrongPixels(load(DISC, blurred)) > 10000)
      end)

      it("takes the option's or the file's word over its own guess", function()
        assert.is_true(wrongPixels(load(DISC, page(ramp(6), inAlpha), { distanceField = false })) > 10000)
        local steep = page(ramp(2), inAlpha)
        assert.is_true(wrongPixels(load(DISC, steep)) > 1000)
        assert.equal(0, wrongPixels(load(DISC, steep, { distanceField = "sdf" })))
        assert.equal(0, wrongPixels(load({ { "distanceField", fieldType = "sdf" }, table.unpack(DISC) }, steep)))
      end)
    end)
  end)
end

describe("a BMFont whose page is declared thousands of times too large", function()
  it("does not blow a few pixels up into a huge glyph", function()
    local font = load(rows {
      [2] = { scaleW = 16000, scaleH = 8000 },
      [4] = { width = 6000, height = 6000 },
    })
    local _, ink = font:bounds "H"
    assert.is_true(ink.width <= 8 and ink.height <= 4)
  end)
end)
