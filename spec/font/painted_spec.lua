local bonsai = require "bonsai"
local corpus = require "spec.support.corpus_fonts"
local files = require "spec.support.files"
local pictures = require "spec.support.pictures"

local TESTS, SMILEYS = "test_glyphs-glyf_colr_1.ttf", "twemoji_smiley-glyf_colr_1.ttf"
local SIZE = 50

-- The picture of the hb-view that lies beside hb-shape, which paints through cairo.
local function reference(name, text)
  local scratch <close> = files.scratch()
  local output, succeeded = files.run(([["$(dirname "$(readlink -f "$(command -v hb-shape)")")/hb-view" ]]
    .. "--font-size=%d --margin=0 --logical --foreground=0080ff --background=ffffff -o %s %s %s")
    :format(SIZE, scratch "view.png", files.corpus("fonts/" .. name), files.quote(text)))
  assert(succeeded, output)
  return pictures.new(bonsai.loadImage(scratch "view.png"):pixels())
end

-- The mean difference of a channel in the worst glyph's cell. Cairo's sweeps are patches with stray colours next to
-- the angle 0, so only the left half of those is compared.
local function worstDifference(name, text, isSweep)
  local font, expected = corpus.font(name, { size = SIZE, fallback = false }), reference(name, text)
  local picture = pictures.draw(pictures.paths[1], 1300, 80, function(win)
    win:clear "#fff"
    win:renderText(0, 0, text, font, "#0080ff")
  end)
  local worst = 0
  for _, glyph in ipairs(bonsai.newText(text, font):glyphs()) do
    local sum, count = 0, 0
    for x = math.ceil(glyph.x), math.floor(glyph.x + glyph.advance * (isSweep and 0.45 or 1)) - 1 do
      for y = 0, expected.height - 1 do
        local red, green, blue = picture:at(x, y)
        local r, g, b = expected:at(x, y)
        sum, count = sum + math.abs(red - r) + math.abs(green - g) + math.abs(blue - b), count + 3
      end
    end
    worst = math.max(worst, sum / count)
  end
  return worst
end

local function characters(first, last)
  local list = {}
  for code = first, last do list[#list + 1] = utf8.char(code) end
  return table.concat(list)
end

describe("a COLRv1 glyph", function()
  for what, text in pairs {
    ["linear gradients"] = characters(0xF0100, 0xF0103),
    ["sweeps that pad"] = characters(0xF0200, 0xF020B),
    ["sweeps that reflect"] = characters(0xF020C, 0xF020D),
    ["sweeps that repeat"] = characters(0xF0218, 0xF0219),
    ["scaling"] = characters(0xF0300, 0xF0305),
    ["radial gradients"] = characters(0xF0500, 0xF0508),
    ["turning and skewing"] = characters(0xF0600, 0xF0603) .. characters(0xF0700, 0xF0705),
    ["compositing"] = characters(0xF0A00, 0xF0A0C),
    ["blending"] = characters(0xF0A0D, 0xF0A1B),
    ["the text's colour"] = "\u{F0B00}\u{F0B02}\u{F0B06}\u{F0B07}",
    ["clip boxes"] = characters(0xF0C00, 0xF0C04),
  } do
    corpus.it("looks as cairo paints it, with " .. what, { TESTS }, function()
      local isSweep = what:find "sweeps"
      assert.near(0, worstDifference(TESTS, text, isSweep), isSweep and 5 or 2)
    end)
  end

  corpus.it("of an emoji does too, and has no outline to ask for", { SMILEYS }, function()
    assert.near(0, worstDifference(SMILEYS, "😊😍🥰😎"), 5) -- cairo's baseline is between pixels
    local font = corpus.font(SMILEYS)
    assert.same({ true, true }, { font:has "😊", font:info().color })
    assert.matches("is a picture", select(2, pcall(font.glyphOutline, font, "😊")))
  end)

  corpus.it("that paints itself, or nothing, comes to an end", { TESTS }, function()
    local font = corpus.font(TESTS, { size = SIZE, fallback = false })
    local picture = pictures.draw(pictures.paths[1], 200, 80, function(win)
      win:renderText(0, 0, "\u{F1100}\u{F1101}\u{F0100}", font)
    end)
    assert.is_true(picture:bounds().left >= 2 * SIZE)
  end)
end)
