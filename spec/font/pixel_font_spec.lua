local bonsai = require "bonsai"
local corpus = require "spec.support.corpus_fonts"
local files = require "spec.support.files"
local pictures = require "spec.support.pictures"
local sfnt = require "spec.support.sfnt"

local KENNEY, PRESS_START = "kenney_mini_square.ttf", "press-start-2p-latin-400-normal.woff2"

local function draw(path, font, style)
  return pictures.draw(path, 260, 50, function(win) win:renderText(10, 8, "New game", font, style) end)
end

local function greys(picture)
  assert.is_true(picture:count() > 100)
  return picture:count(function(red) return red > 0 and red < 255 end)
end

describe("a pixel font of outlines", function()
  for name, size in pairs { [KENNEY] = 8, [PRESS_START] = 8, ["ProggyClean.ttf"] = 16 } do
    corpus.it("is known by its grid, in " .. name, { name }, function()
      local font = corpus.font(name, 2 * size)
      assert.same({ size, true, false },
        { font:info().pixelSize, font:info().isPixel, font:withSize(21):info().isPixel })
    end)

    corpus.it("has hard edges in every style, in " .. name, { name }, function()
      for _, path in ipairs(pictures.paths) do
        for i, style in ipairs {
          {}, { bold = true }, { italic = true }, { underline = true, strike = true },
          { outline = { width = 1, color = "#fff" } }, { bold = true, outline = { width = 2, color = "#fff" } },
        } do
          assert.equal(0, greys(draw(path, corpus.font(name, 16), style)), i)
        end
      end
    end)
  end

  corpus.it("is made bold by one of its own pixels", { KENNEY }, function()
    local function letter(style)
      local font = corpus.font(KENNEY, 24)
      return pictures.draw(pictures.paths[1], 60, 50, function(win) win:renderText(10, 8, "S", font, style) end)
    end
    local plain, bold = letter {}, letter { bold = true }
    for y = 0, 49 do
      for x = 3, 59 do assert.equal(math.max((plain:at(x, y)), (plain:at(x - 3, y))), (bold:at(x, y))) end
    end
  end)

  corpus.it("may have a pixel that is no whole part of its em", { KENNEY }, function()
    local bytes = files.read(files.corpus("fonts/" .. KENNEY))
    local head = sfnt.table(bytes, "head")
    local em = (">I2"):unpack(head, 19)
    local data = sfnt.change(bytes, { head = head:sub(1, 18) .. sfnt.words { em * 25 // 16 } .. head:sub(21) })
    local font = bonsai.loadFont("wider", { data = data, size = 25 })
    assert.equal(12.5, font:info().pixelSize)
    assert.equal(0, greys(draw(pictures.paths[1], font, { bold = true })))
  end)

  it("may have swollen pixels, half a pixel from the origin", function()
    local font = bonsai.loadFont(files.fonts.dotGothic, 16)
    assert.equal(16, font:info().pixelSize)
    for _, path in ipairs(pictures.paths) do
      assert.equal(0, greys(draw(path, font, { align = "center", width = 201 })))
      local picture, rows = pictures.draw(path, 40, 30, function(win) win:renderText(0, 0, "o-", font) end), {}
      for y = 0, 29 do
        local row = ""
        for x = 0, 15 do row = row .. (picture:at(x, y) > 0 and "#" or ".") end
        rows[#rows + 1] = row:find "#" and row or nil
      end
      -- In the file, the letter is 7 by 9 pixels of 62 units, and the hyphen is 6 long, 4 above the letter's foot.
      local cap, corner, side = "..###...........", ".#...#..........", "#.....#........."
      assert.same({ cap, corner, side, side, "#.....#..######.", side, side, corner, cap }, rows)
    end
  end)

  it("is never seen in an ordinary font", function()
    for _, name in ipairs { "dejavu", "mono", "inter", "emoji", "type1" } do
      assert.is_nil(bonsai.loadFont(files.fonts[name]):info().pixelSize, name)
    end
  end)
end)
