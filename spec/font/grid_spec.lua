local bonsai = require "bonsai"
local files = require "spec.support.files"
local pictures = require "spec.support.pictures"
local sheets = require "spec.support.sheets"

local function load(picture, grid)
  return bonsai.loadFont("sheet.tga", { data = picture, grid = grid, fallback = false })
end

-- A cell of 4 by 4 that spells a byte: one dot, then the byte's bits, the lowest first, over two rows.
local function spelled(code)
  local bits = ""
  for bit = 0, 7 do bits = bits .. (code >> bit & 1 == 1 and "#" or ".") end
  return { "#...", bits:sub(1, 4), bits:sub(5), "...." }
end

-- `codeAt(column, row)` gives each cell's byte, or nil for a blank cell.
local function sheet(columns, rowCount, codeAt, swaps)
  local rows = {}
  for row = 0, rowCount - 1 do
    for column = 0, columns - 1 do
      local code = codeAt(column, row)
      local cell = code and code ~= 0 and code ~= 32 and spelled(code) or {}
      for y = 1, 4 do rows[row * 4 + y] = (rows[row * 4 + y] or "") .. (cell[y] or "....") end
    end
  end
  return sheets.picture(rows, swaps)
end

local function fromSpace(column, row) return 32 + row * 16 + column end
local function fromZero(column, row) return row * 16 + column end
local function byColumn(column, row) return column * 16 + row end
local function cells(more)
  more = more or {}
  more.width, more.height = 4, 4
  return more
end

describe("a grid sheet", function()
  it("is as large as its cells, with spacing added to each advance", function()
    local font = load(sheet(16, 6, fromSpace), cells { spacing = 2 })
    assert.same({ 4, 18, 8 }, { font:size(), font:measure "A B\nC" })
  end)

  it("is the same font from an image as from its file, and needs the image no longer", function()
    local scratch <close> = files.scratch()
    local picture = sheet(16, 6, fromSpace)
    local image = bonsai.loadImage(files.write(scratch "sheet.tga", picture))
    local font = bonsai.loadFont(image, { grid = cells(), fallback = false })
    assert.error_matches(function() bonsai.loadFont(image, { grid = { width = 99, height = 4 } }) end,
      "cannot make a font of the image: a cell of 99 by 4 is larger")
    image:close()
    assert.error_matches(function() bonsai.loadFont(image, { grid = cells() }) end, "closed")
    local function drawn(with)
      return (pictures.frame(pictures.window("geometry", 64, 8), function(win) win:renderText(0, 0, "A z~", with) end))
    end
    -- Each letter has a dot, and one for each of its bits: 2, 5 and 6.
    assert.equal(16, drawn(font):count())
    assert.equal(0, pictures.difference(drawn(load(picture, cells())), drawn(font)))
  end)

  it("leaves letters that were never drawn to other fonts", function()
    local font = load(sheet(16, 6, function(column, row) return row < 4 and fromSpace(column, row) or nil end), cells())
    assert.same({ true, false }, { font:has "A Z", font:has "a" })
  end)

  it("parts the letters of a strip that has no margins, unless it is told a spacing", function()
    local function width(glyph, spacing)
      local picture = sheets.picture { ("m" .. glyph):rep(26) }
      return (load(picture, { chars = "ABCDEFGHIJKLMNOPQRSTUVWXYZ", spacing = spacing }):measure "AZ")
    end
    assert.same({ 8, 6, 6 }, { width "#.#", width("#.#", 0), width "##." })
  end)

  for fault, case in pairs {
    ["no grid option"] = { nil, "sheet%.tga'.*give grid = { width =, height = }" },
    ["one side alone"] = { { width = 4 }, "needs both 'width' and 'height'" },
    ["too large a cell"] = { { width = 4, height = 99 }, "4 by 99 is larger than the picture, which is 64 by 24" },
    ["too many characters"] = { cells { chars = ("x"):rep(97) }, "lists 97 characters, but the picture has 96 cells" },
    ["characters that are not UTF-8"] = { cells { chars = "ab\xE9" }, "not UTF%-8 at byte 3" },
    ["an unknown key"] = { cells { colums = 4 }, "unknown key 'colums' in grid" },
  } do
    it("explains " .. fault, function()
      assert.matches(case[2], sheets.failure(load, sheet(16, 6, fromSpace), case[1]))
    end)
  end
end)

for _, path in ipairs(sheets.PATHS) do
  describe("a picture font on the " .. path .. " path", function()
    local win
    setup(function() win = sheets.window(path, 128, 64) end)
    teardown(function() win:close() end)

    local function latin1(column, row) return (row < 8 or row > 9) and fromZero(column, row) or nil end
    for order, case in pairs {
      ["ASCII from the space"] = { sheet(16, 6, fromSpace), cells(), { A = 65, ["~"] = 126 } },
      ["one long row"] = { sheet(128, 1, fromSpace), cells(), { A = 65 } },
      ["ASCII from 0"] = { sheet(16, 8, fromZero), cells(), { A = 65, ["!"] = 33 } },
      ["CP437"] = {
        sheet(16, 16, fromZero), cells(), { ["☺"] = 1, ["▼"] = 31, ["é"] = 130, ["█"] = 219, ["■"] = 254 } },
      ["Latin-1"] = { sheet(16, 16, latin1), cells(), { A = 65, ["é"] = 233 } },
      ["columns"] = { sheet(16, 16, byColumn), cells(), { A = 65, ["é"] = 130 } },
      ["a named order"] = { sheet(16, 8, fromZero), cells { chars = "cp437" }, { ["☺"] = 1 } },
      ["ASCII, as it is told"] = { sheet(16, 8, fromZero), cells { chars = "ascii", order = "rows" }, { A = 33 } },
      ["a list"] = { sheet(2, 2, fromZero), cells { chars = " 你\r\n好你" }, { ["你"] = 1, ["好"] = 16 } },
      ["a list by columns"] = { sheet(2, 2, fromZero), cells { chars = " ab", order = "columns" }, { a = 16, b = 1 } },
    } do
      it("reads " .. order, function()
        local font = load(case[1], case[2])
        for character, code in pairs(case[3]) do
          assert.same(spelled(code), sheets.look(win, character, font), character)
        end
      end)
    end

    for kind, swaps in pairs {
      ["black in alpha"] = { ["#"] = "k" },
      ["white on black"] = { ["."] = "k" },
      ["black on white"] = { ["#"] = "k", ["."] = "#" },
      ["green on magenta"] = { ["#"] = "g", ["."] = "m" },
    } do
      it("draws " .. kind .. " as white, exactly at whole scales", function()
        local font = load(sheet(16, 6, fromSpace, swaps), cells())
        for _, scale in ipairs { 1, 3 } do
          assert.same(sheets.enlarged(spelled(75), scale), sheets.look(win, "K", font, { size = 4 * scale }))
        end
      end)
    end

    it("keeps several inks, antialiasing, and the colours beside a key", function()
      local function look(rows, key)
        return sheets.look(win, "a", load(sheets.picture(rows), { width = 3, height = 1, chars = " a", key = key }))
      end
      assert.same({ "r.g" }, look { "mmmrmg" })
      assert.same({ "#h#" }, look { "###khk" })
      assert.same({ "m.m" }, look({ "mmmmgm" }, "#00ff00"))
    end)

    it("finds the background by the listed space, or else by the commonest colour", function()
      local function look(row, chars)
        return sheets.look(win, "ab", load(sheets.picture { row }, { width = 2, height = 1, chars = chars }))
      end
      assert.same({ "###." }, look("###k##kk", "abé "))
      assert.same({ "###." }, look("###kkkkk", "abcd"))
    end)

    it("cuts a strip at its separator, in one row or several", function()
      for _, rows in ipairs {
        { "m#m#.#mm..m", "m.m###mm..m" },
        { "m#m#.#mm..m", "...###....." },
        { "rrrrrrr", "r#r#.#r", "r.r###r", "rrrrrrr", "r..rrrr", "r..rrrr" },
        { "m#m#k#mkk", "mkm###mkk" },
      } do
        local font = load(sheets.picture(rows), { chars = "iu ", spacing = 1 })
        assert.same({ "#.#.#....#.", "..###......" }, sheets.look(win, "iu i", font))
      end
    end)

    describe("from the corpus", function()
      if not files.hasCorpus then return pending "needs ../shared/corpus" end
      local CELLS_OF_R = { terminal_8x8_column_major = { 5, 2 } }
      local BOXES_OF_R = { pico8_love_imagefont = { 173, 0, 3, 5 }, xna_separator_multirow = { 24, 41, 10, 13 } }
      for _, entry in ipairs(files.readTable(files.corpus "grid/INDEX.tsv")) do
        it("draws the pixels of " .. entry.file, function()
          local name, file = entry.file:match "^[^.]*", files.corpus("grid/" .. entry.file)
          local pixels, pictureWidth = bonsai.loadImage(file):pixels()
          local width, height = entry.cell:match "^(%d+)x(%d+)$"
          width, height = tonumber(width), tonumber(height)
          local font = bonsai.loadFont(file, {
            grid = width and { width = width, height = height } or { chars = entry.character_order },
          })
          local cell = CELLS_OF_R[name] or { 2, 5 }
          local box = width and { cell[1] * width, cell[2] * height, width, height } or BOXES_OF_R[name]
          local ink = entry.note:find "BLACK ink" and "\0\0\0\255" or "\255\255\255\255"
          local expected, gap = {}, entry.note:find "extra spacing 1" and "." or ""
          for y = 0, box[4] - 1 do
            local at = ((box[2] + y) * pictureWidth + box[1]) * 4
            expected[y + 1] = pixels:sub(at + 1, at + box[3] * 4):gsub("....", function(pixel)
              return pixel == ink and "#" or "."
            end) .. gap
          end
          assert.same(expected, sheets.look(win, "R", font))
          assert.same(sheets.enlarged(expected, 3), sheets.look(win, "R", font, { size = box[4] * 3 }))
        end)
      end
    end)
  end)
end
