local bonsai = require "bonsai"
local bdf = require "spec.support.bdf"
local distance = require("spec.support.shapes").distance
local files = require "spec.support.files"
local pictures = require "spec.support.pictures"
local process = require "spec.support.process"
local routes = require "spec.support.routes"
local sfnt = require "spec.support.sfnt"

local fonts = files.fonts
local withCorpus = files.hasCorpus and it or pending

local SIDE, LEFT, BASELINE = 200, 40, 140

local function pixelFont(size)
  return bonsai.loadFont("pixels", { data = bdf("F", { 70 }), size = size })
end

describe("a font's pixels", function()
  -- Draws on black, and returns a function from a place, relative to the first glyph's origin, to its colour.
  local function draw(text, font, style)
    local baseline = math.floor(bonsai.newText(text, font):lines()[1].baseline + 0.5)
    local picture = pictures.draw(pictures.paths[1], SIDE, SIDE, function(win)
      win:renderText(LEFT, BASELINE - baseline, text, font, style)
    end)
    return function(x, y)
      local red, green, blue = picture:at(LEFT + x, BASELINE + y)
      return red, green, blue
    end
  end

  local function eachPixel(visit)
    for y = -BASELINE, SIDE - BASELINE - 1 do
      for x = -LEFT, SIDE - LEFT - 1 do visit(x, y) end
    end
  end

  local function assertPicture(picture, expected, slack)
    eachPixel(function(x, y)
      local want, got = expected(x, y), picture(x, y)
      if want and math.abs(got - want) > (slack or 0) then
        error(("the pixel at %d, %d is %d, not %g"):format(x, y, got, want))
      end
    end)
  end

  local function inkOf(picture)
    local box, sum = { left = math.huge, top = math.huge, right = -math.huge, bottom = -math.huge }, 0
    eachPixel(function(x, y)
      local value = math.max(picture(x, y))
      if value > 0 then
        box.left, box.right = math.min(box.left, x), math.max(box.right, x + 1)
        box.top, box.bottom = math.min(box.top, y), math.max(box.bottom, y + 1)
        sum = sum + value / 255
      end
    end)
    return box, sum
  end

  local function freetype(program, path, size, character, mode, shift)
    local output = process.run(program, { args = { path, size, utf8.codepoint(character), mode, shift } })
    local numbers = {}
    for number in output:gmatch "%S+" do numbers[#numbers + 1] = assert(tonumber(number), output) end
    local left, top, width, height = table.unpack(numbers, 1, 4)
    return function(x, y)
      x, y = x - left, y - top
      return x >= 0 and y >= 0 and x < width and y < height and numbers[5 + y * width + x] or 0
    end
  end

  it("are FreeType's own in each mode", function()
    local program = process.build "spec/support/freetype_glyph.c"
    for _, case in ipairs {
      { fonts.dejavu, "g", "light", { size = 13 } },
      { fonts.dejavu, "g", "full", { size = 13, hinting = "full" } },
      { fonts.dejavu, "g", "mono", { size = 13, antialias = false } },
      { fonts.inter, "R", "light", { size = 17.5 } },
      { fonts.cjk, "鬱", "light", { size = 24 } },
      { fonts.type1, "R", "light", { size = 19 } },
      { fonts.pcf, "Ж", "mono", { size = 16 } },
      { fonts.strikes, "g", "mono", { size = 14 } },
      { fonts.strikes, "g", "mono", { size = 24 } },
      files.hasCorpus and {
        files.corpus "shaping/fonts/TestHVAROne.otf", "A", "light", { size = 21, variations = { wght = 0 } },
      } or nil,
    } do
      local path, character, mode, options = table.unpack(case)
      local expected = freetype(program, path, options.size, character, mode)
      assertPicture(draw(character, bonsai.loadFont(path, options)), expected)
    end
  end)

  it("are FreeType's own at each subpixel phase", function()
    local program, font = process.build "spec/support/freetype_glyph.c", bonsai.loadFont(fonts.dejavu, 13)
    for _, shift in ipairs { 0.25, 0.5, 0.75 } do
      local expected = freetype(program, fonts.dejavu, 13, "g", "light", shift)
      assertPicture(draw("\tg", font, { tabs = 7 + shift }), function(x, y) return expected(x - 7, y) end)
    end
  end)

  it("take the text's colour in the COLRv0 layers that ask for it, in their order", function()
    local plain = bonsai.loadFont(fonts.dejavu, 100)
    local function id(character) return bonsai.newText(character, plain):glyphs()[1].id end
    local TEXT, GREEN = 0xFFFF, 0
    local font = bonsai.loadFont("layered", { size = 100, data = sfnt.change(files.read(fonts.dejavu), {
      COLR = sfnt.words { 0, 1, 0, 14, 0, 20, 3, id "A", 0, 3, id "█", GREEN, id "I", TEXT, id "-", GREEN },
      CPAL = sfnt.words { 0, 1, 1, 1, 0, 14, 0, 0x00FF, 0x00FF },
    }) })
    for _, style in ipairs { { color = "#f00" }, { color = "#00f", outline = {}, bold = true } } do
      local picture = draw("A", font, style)
      assert.same({ 0, 255, 0 }, { picture(50, -60) })
      assert.same(style.bold and { 0, 0, 255 } or { 255, 0, 0 }, { picture(15, -60) })
      assert.same({ 0, 255, 0 }, { picture(15, -27) })
    end
  end)

  it("are drawn for a glyph of any width, with any hinting", function()
    local bytes = files.read(fonts.dejavu)
    local head = sfnt.table(bytes, "head")
    local tiny = sfnt.change(bytes, { head = head:sub(1, 18) .. sfnt.words { 64 } .. head:sub(21) })
    local expected = draw("W", bonsai.loadFont(fonts.dejavu, { size = 128, hinting = "none" }))
    local picture = draw("W", bonsai.loadFont("32 ems wide", { data = tiny, size = 4, hinting = "none" }))
    assert.is_true(select(2, inkOf(expected)) > 3000)
    assertPicture(picture, expected)
  end)

  it("are an error for a damaged glyph, and never a box", function()
    local bytes = files.read(fonts.mono)
    local font = bonsai.loadFont("damaged", { data = sfnt.change(bytes, {
      glyf = ("\127"):rep(#sfnt.table(bytes, "glyf")) }) })
    assert.matches("glyph 36 of the font 'DejaVu Sans Mono' is damaged", select(2, pcall(draw, "A", font)))
  end)

  it("leave a tab blank in a font with no space", function()
    local font = bonsai.loadFont("pixels", { data = bdf("F", { 70 }), fallback = false })
    local letter = draw("F", font)
    assert.equal(45, (font:measure("\tF", { tabs = 40 })))
    for _, vector in ipairs { false, true } do
      assertPicture(draw("\tF", font, { tabs = 40, vector = vector }), function(x, y)
        return x >= 0 and letter(x - 40, y) or 0
      end)
    end
    assert.equal(41, select(2, font:bounds("\tF", { tabs = 40 })).x)
  end)

  it("are on or off without antialiasing, in fallbacks too", function()
    local picture = draw("a你", bonsai.loadFont(fonts.dejavu, { size = 20, antialias = false }))
    assert.is_true(inkOf(picture).right > 28)
    assertPicture(picture, function(x, y) return picture(x, y) > 127 and 255 or 0 end)
  end)

  describe("of a pixel font", function()
    local ROWS = { "###", "#", "##", "#" }
    local function letter(scale)
      return function(x, y)
        local row, column = ROWS[y // scale + 5] or "", x // scale
        return column >= 1 and row:sub(column, column) == "#" and 255 or 0
      end
    end

    it("are exact at whole scales", function()
      for _, scale in ipairs { 1, 2, 7 } do
        assertPicture(draw("F", pixelFont(8 * scale)), letter(scale))
      end
    end)

    it("take a square outline and a bold of whole pixels", function()
      local font, plain = pixelFont(24), letter(3)
      local function spread(left, right, up)
        return function(x, y)
          for dy = -up, up do
            for dx = -left, right do
              if plain(x - dx, y - dy) > 0 then return 255 end
            end
          end
          return 0
        end
      end
      assertPicture(draw("F", font, { outline = { width = 3, color = "#ffffff" } }), spread(3, 3, 3))
      assertPicture(draw("F", font, { bold = true }), spread(0, 3, 0))
    end)

    withCorpus("are exact in TrueType too", function()
      local path = files.corpus "fonts/ProggyClean.ttf"
      local small = draw("@g&", bonsai.loadFont(path, 16))
      assertPicture(draw("@g&", bonsai.loadFont(path, 48)), function(x, y)
        return small(x // 3, y // 3) > 127 and 255 or 0
      end)
    end)
  end)

  it("keep an emoji's colours at the text's size, whatever the tint", function()
    local picture = draw("😀", bonsai.loadFont(fonts.dejavu, 16), "#ff0000")
    local box = inkOf(picture)
    assert.near(19, box.right - box.left, 2)
    assert.near(19, box.bottom - box.top, 2)
    local red, green, blue = picture(10, -11)
    assert.is_true(red > 230 and green > 190 and blue < 110)
  end)

  it("are the same for an emoji whether its palette is scaled or FreeType's colours", function()
    local all = {}
    for codepoint = 0x1F300, 0x1F64F, 7 do all[#all + 1] = utf8.char(codepoint) end
    for _, size in ipairs { 11, 16.5, 40, 150 } do
      local function picture()
        local font <close> = bonsai.loadFont(fonts.emoji, { size = size, fallback = false })
        return pictures.draw(pictures.paths[1], 600, 400, function(win)
          win:renderText(0, 0, "🇯🇵🇧🇷" .. table.concat(all), font, { width = 600 })
        end)
      end
      local quick
      assert.is_true(routes.taken(function() quick = picture() end)["indexed png"])
      assert.is_true(quick:ink() > 0)
      assert.equal(0, (pictures.difference(routes.without(picture, "indexed png"), quick)))
    end
  end)

  withCorpus("show COLRv0 layers, sbix pictures, and a box for what cannot be drawn", function()
    local function only(name, character)
      return draw(character, bonsai.loadFont(files.corpus("fonts/" .. name), { size = 64, fallback = false }))
    end
    assert.same({ 200, 0, 0 }, { only("chromacheck-colr.woff", "\u{E900}")(32, -32) })
    assert.same({ 255, 204, 77 }, { only("twemoji_smiley-sbix.ttf", "😊")(40, -48) })
    local picture = only("twemoji_smiley-picosvg.ttf", "😊")
    local box = inkOf(picture)
    assert.same({ 255, 0 }, { picture(box.left, box.top), (picture((box.left + box.right) // 2, box.top // 2)) })
  end)

  local function assertOutlineIsSolid(font, character, width)
    local loops = font:glyphOutline(character, { tolerance = 0.2 })
    local picture = draw(character, font, { color = "#ffffff", outline = { width = width, color = "#ffffff" } })
    assertPicture(picture, function(x, y)
      if (x + 2 * y) % 5 > 0 then return nil end
      local past = distance(loops, x + 0.5, y + 0.5) - width
      return past < -1 and 255 or past > 1 and 0 or nil
    end)
  end

  it("take a solid outline, wider than a counter or not", function()
    local font = bonsai.loadFont(fonts.dejavu, { size = 24, hinting = "none" })
    for _, character in ipairs { "8", "%" } do assertOutlineIsSolid(font, character, 12) end
    assertOutlineIsSolid(font:withSize(100), "e", 4)
  end)

  withCorpus("take an outline with no seam on overlapping contours", function()
    local font = bonsai.loadFont(files.corpus "fonts/MutatorSans.ttf", { size = 160, hinting = "none" })
    assertOutlineIsSolid(font, "A", 5)
  end)

  it("take a round outline on an emoji", function()
    local font = bonsai.loadFont(fonts.emoji, 40)
    local box = inkOf(draw("🔴", font))
    local radius, cx, cy = (box.right - box.left) / 2, (box.left + box.right) / 2, (box.top + box.bottom) / 2
    assertPicture(draw("🔴", font, { outline = { width = 20, color = "#ffffff" } }), function(x, y)
      local past = math.sqrt((x + 0.5 - cx) ^ 2 + (y + 0.5 - cy) ^ 2) - radius
      return past > 2 and past < 18 and 255 or past > 21.5 and 0 or nil
    end)
  end)

  it("blur as a Gaussian with a deviation of half the reach", function()
    local font = pixelFont(64)
    local function share(at, from, to, deviation)
      local sum = 0
      for pixel = from, to - 1 do sum = sum + math.exp(-((at - pixel) / deviation) ^ 2 / 2) end
      return sum / deviation / math.sqrt(2 * math.pi)
    end
    for _, blur in ipairs { 3, 13 } do
      local shadow = { x = 0, y = 0, blur = blur, color = "#ffffff" }
      local picture = draw("F", font, { color = "#00000000", shadow = shadow })
      assertPicture(picture, function(x, y)
        if x % 3 > 0 then return nil end
        local sum = 0
        for row, width in ipairs { 3, 1, 2, 1 } do
          sum = sum + share(x, 8, 8 + 8 * width, blur / 2) * share(y, 8 * row - 40, 8 * row - 32, blur / 2)
        end
        return 255 * sum
      end, 9)
    end
  end)

  withCorpus("cost no more memory as a weight axis is animated", function()
    local output = process.code(([[
      local bonsai = require "bonsai"
      local win = bonsai.createWindow { width = 64, height = 64, headless = true, atlasBudget = 1 << 20 }
      local function residentAfter(first, last)
        for frame = first, last do
          win:clear()
          win:renderText(0, 0, "HAT", bonsai.loadFont(%q, { variations = { wght = frame / 2 } }))
          win:present()
        end
        return io.open "/proc/self/status":read "a":match "VmRSS:%%s*(%%d+)"
      end
      print(-residentAfter(1, 400) + residentAfter(401, 1000))
    ]]):format(files.corpus "fonts/MutatorSans.ttf"), { env = { ASAN_OPTIONS = "quarantine_size_mb=1" } })
    assert.is_true(assert(tonumber(output), output) < 5000, output) -- kilobytes: keeping the fonts costs far more
  end)
end)
