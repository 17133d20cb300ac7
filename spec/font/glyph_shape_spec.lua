local bonsai = require "bonsai"
local files = require "spec.support.files"
local distance = require("spec.support.shapes").distance

local fonts = files.fonts
local withCorpus = files.hasCorpus and it or pending

-- Positive for points that run clockwise on the screen.
local function area(points, first, last)
  local twice, x, y = 0, points[last - 1], points[last]
  for i = first, last, 2 do
    twice = twice + x * points[i + 1] - y * points[i]
    x, y = points[i], points[i + 1]
  end
  return twice / 2
end

local function inkArea(loops)
  local sum = 0
  for _, loop in ipairs(loops) do sum = sum + area(loop, 1, #loop) end
  return sum
end

local function triangleArea(points)
  local sum = 0
  for i = 1, #points, 6 do sum = sum + math.abs(area(points, i, i + 5)) end
  return sum
end

local function assertGrowsExactly(font, character)
  local plain = font:glyphOutline(character)
  for _, width in ipairs { 1, 7, 18, 60 } do
    local grown = font:glyphOutline(character, { grow = width })
    assert.near(inkArea(grown), triangleArea(font:glyphTriangles(character, { grow = width })), 0.5)
    for _ = 1, 120 do
      local x, y = math.random() * (90 + 2 * width) - width, width + 10 - math.random() * (90 + 2 * width)
      local away = distance(plain, x, y)
      if math.abs(away - width) > 0.2 and (away < width) ~= (distance(grown, x, y) == 0) then
        error(("%s grown by %g is wrong at %g, %g"):format(character, width, x, y))
      end
    end
  end
end

describe("a glyph's shape", function()
  before_each(function() math.randomseed(7) end)

  it("has the font's own coordinates, y down", function()
    local font = bonsai.loadFont(fonts.dejavu, 2048)
    local loops = font:glyphOutline "I" -- a bar from (201, 0) to (403, 1493)
    assert.equal(1, #loops)
    assert.equal(202 * 1493, inkArea(loops))
    assert.same({ 0, 201 }, { distance(loops, 300, -1490), distance(loops, 0, -5) })
    assert.same(loops, font:glyphOutline(bonsai.newText("I", font):glyphs()[1].id))
    assert.near(202 * 1493 + 200 * (202 + 1493) + math.pi * 1e4, inkArea(font:glyphOutline("I", { grow = 100 })), 50)
    assert.same({}, font:glyphTriangles " ")
  end)

  it("has holes that run the other way, and triangles that fill just the ink, in both outline formats", function()
    for _, path in ipairs { fonts.dejavu, fonts.inter } do
      local font = bonsai.loadFont(path, 100)
      local holes = 0
      for _, loop in ipairs(font:glyphOutline "B") do holes = holes + (area(loop, 1, #loop) < 0 and 1 or 0) end
      assert.equal(2, holes)
      for character in ("B8%@gÅ鬱"):gmatch(utf8.charpattern) do
        assert.near(inkArea(font:glyphOutline(character)), triangleArea(font:glyphTriangles(character)), 0.05)
      end
    end
  end)

  it("grows by exactly the distance, past the width of its counters", function()
    for _, character in ipairs { "e", "8", "%" } do
      assertGrowsExactly(bonsai.loadFont(fonts.garamond, 100), character)
      assertGrowsExactly(bonsai.loadFont(fonts.dejavu, 100), character)
    end
  end)

  withCorpus("merges overlapping and touching contours", function()
    local font = bonsai.loadFont(files.corpus "fonts/MutatorSans.ttf", 100)
    assert.same({ 2, 1 }, { #font:glyphOutline "A", #font:glyphOutline "H" })
    assertGrowsExactly(font, "A")
    assertGrowsExactly(bonsai.loadFont(files.corpus "fonts/ProggyClean.ttf", 128), "@")
  end)

  it("leans for a synthetic italic", function()
    local loops = bonsai.loadFont(fonts.dejavu, { size = 2048, italic = true }):glyphOutline "I"
    assert.equal(0, distance(loops, 302 + 1400 * math.tan(math.rad(12)), -1400))
    assert.near(202 * 1493, inkArea(loops), 1500)
  end)

  it("is refused for a picture, a word and an id past the last", function()
    local font = bonsai.loadFont(fonts.dejavu)
    assert.error_matches(function() font:glyphOutline "😀" end, "is a picture")
    assert.error_matches(function() font:glyphOutline "ab" end, "exactly one glyph")
    assert.error_matches(function() font:glyphTriangles(70000) end, "'id' must be from 0 to")
  end)
end)
