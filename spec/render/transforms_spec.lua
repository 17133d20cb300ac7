-- The stack, clips, z, 3D, zooming and vector glyphs.
local bonsai = require "bonsai"
local drawing = require "spec.support.drawing"
local files = require "spec.support.files"
local pictures = require "spec.support.pictures"

local expect, same, inBox = drawing.expect, drawing.same, drawing.inBox
local font = drawing.font(16)
local withCorpus = files.hasCorpus and it or pending

for _, path in ipairs(pictures.paths) do
  local win, frame = drawing.on(path)

  -- How far a glyph, drawn with its origin at the current one, is from its outline mapped by `toScreen`.
  local function glyphMismatch(face, character, transform, style)
    local expected
    local picture = frame(function()
      transform()
      local own = setmetatable({ anchor = "baseline" }, { __index = style })
      win:renderText(0, 0, character, face, own)
      local loops = face:glyphOutline(character, { tolerance = 0.005, grow = (own.outline or {}).width })
      expected = drawing.coverage(loops, function(x, y) return win:toScreen(x, y) end)
    end)
    return drawing.mismatch(picture, expected), picture, expected
  end

  describe("the stack on the " .. path .. " path", function()
    it("nests, and is reset by present", function()
      local expected = frame(function()
        win:renderText(30, 24, "Hg", font, { size = 32, opacity = 0.25 })
        win:renderText(10, 4, "Hg", font, { opacity = 0.5 })
        win:renderText(100, 0, "Hg", font)
      end)
      frame(function()
        win:push()
        win:scale(9)
        win:clip(0, 0, 1, 1)
        win:blend "multiply"
      end)
      same(expected, frame(function()
        win:push()
        win:translate(10, 4)
        win:opacity(0.5)
        win:push()
        win:scale(2)
        win:opacity(0.5)
        win:renderText(10, 10, "Hg", font)
        win:pop()
        win:renderText(0, 0, "Hg", font)
        win:pop()
        assert.has_error(function() win:pop() end)
        win:renderText(100, 0, "Hg", font)
      end))
    end)

    it("snaps under any transform that keeps the axes", function()
      same(frame(function() win:renderText(19, 9, "Crisp", font, { size = 24 }) end), frame(function()
        win:translate(3.3, 1.2)
        win:scale(1.5)
        win:renderText(10.2, 5.3, "Crisp", font)
      end))
      local upright = frame(function() win:renderText(10, 10, "Crisp", font) end)
      expect(frame(function() win:renderText(190.2, 10, "Crisp", font, { scale = { -1, 1 } }) end),
        function(x, y) return upright:at(199 - x, y) end)
      expect(frame(function() win:renderText(90.2, 10, "Crisp", font, { rotation = math.pi / 2 }) end),
        function(x, y) return x < 100 and upright:at(y, 99 - x) end)
    end)

    it("turns and scales one call about its anchor", function()
      local function spin(style) return frame(function() win:renderText(100, 50, "Spin", font, style) end):ink() end
      local area, x, y = spin { anchor = "bottomright" }
      local turnedArea, turnedX, turnedY = spin { anchor = "bottomright", rotation = 0.2, scale = { 2, 1.5 } }
      x, y = drawing.turning(0.2, 100, 50)((x - 100) * 2, (y - 50) * 1.5)
      assert.near(area * 3, turnedArea, area * 0.15)
      assert.near(x, turnedX, 0.7)
      assert.near(y, turnedY, 0.7)
    end)

    it("maps points both ways", function()
      local function at(x, y, ...)
        assert.near(x, (...), 1e-2)
        assert.near(y, select(2, ...), 1e-2)
      end
      frame(function()
        win:translate(100, 50)
        win:push()
        win:rotate(math.pi / 2)
        win:scale(2)
        at(94, 60, win:toScreen(5, 3))
        at(5, 3, win:toLocal(94, 60))
        win:pop()
        win:perspective(100)
        win:push()
        win:rotateY(math.pi / 6)
        local shrink = 100 / (100 + 20)
        at(100 + 40 * math.cos(math.pi / 6) * shrink, 50 + 12 * shrink, win:toScreen(40, 12))
        at(40, 12, win:toLocal(win:toScreen(40, 12)))
        win:pop()
        win:rotateX(math.pi / 2)
        at(120, 50, win:toScreen(10, 50))
        assert.is_false(select(3, win:toScreen(0, 101)))
        win:origin()
        win:transform { 2, 0, 0, 7, 0, 3, 0, 9, 0, 0, 1, 0, 0, 0, 0, 1 }
        at(9, 12, win:toScreen(1, 1))
        win:origin()
        win:world(-10, 5, 10, -5)
        at(150, 25, win:toScreen(5, 2.5))
        win:origin()
        win:camera { 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, 0, 0, 0, -1, 0 }
        at(150, 25, win:toScreen(2, 2, -4))
      end)
    end)

    it("takes no pixels from a glyph's neighbours in the atlas", function()
      local map, baseline = drawing.turning(math.rad(10), 30, 5), drawing.baseline("i", font)
      local loops = {}
      for _, glyph in ipairs(bonsai.newText("█i█", font):glyphs()) do
        local shape = font:glyphOutline(glyph.id, { grow = 0.45 })
        loops[#loops + 1] = drawing.coverage(shape, function(x, y)
          return map((glyph.x + x) * 3.7, (baseline + y) * 3.7)
        end)
      end
      local style = { scale = 3.7, rotation = math.rad(10) }
      local picture = frame(function() win:renderText(30, 5, "█i█", font, style) end)
      expect(picture, function(x, y) return loops[1](x, y) + loops[2](x, y) + loops[3](x, y) == 0 and 0 end)
      assert.is_true(picture:ink() > 6000)
    end)

    it("draws all of this in one call", function()
      frame(function()
        for i = 1, 20 do
          win:push()
          win:translate(i * 5, i)
          win:perspective(300)
          win:rotateY(i % 2 / 3)
          win:rotate(i % 3 / 5)
          win:clip(0, 0, 20, 12)
          win:opacity(i / 20)
          win:renderText(0, 0, "Panel", font, { z = i % 4 })
          win:drawCircle(0, 0, 5)
          win:pop()
        end
      end)
      assert.equal(1, win:stats().drawCalls)
    end)
  end)

  describe("a clip on the " .. path .. " path", function()
    it("hides even what spans it when it misses the clip before it, or the window", function()
      local image = drawing.image(190, 90, function() return 255, 255, 255, 255 end)
      local large = drawing.font(120)
      for _, clips in ipairs {
        { { 20, 20, 10, 50 }, { 40, 20, 10, 50 } }, { { 20, 20, 50, 10 }, { 20, 40, 50, 10 } },
        { { -30, -30, 10, 10 } },
      } do
        assert.equal(0, frame(function()
          for _, clip in ipairs(clips) do win:clip(table.unpack(clip)) end
          for _, at in ipairs { 0, -50 } do
            win:drawImage(image, at, at)
            win:drawRect(at, at, 190, 90, { radius = 30 })
            for _ = 1, 3 do win:renderText(at, at - 20, "M", large) end
          end
        end):count())
      end
    end)

    local image = drawing.image(20, 20, function(x, y) return x * 12, y * 12, 255, 255 end)

    local function content()
      win:drawRect(-50, -50, 300, 300, "#200")
      win:renderText(-6, -5, "Clipped text\nsecond line", font, { outline = { color = "#00f" }, underline = true })
      win:renderText(20, 5, "Turned", font, { rotation = 0.5 })
      win:renderText(30, -20, "g", font, { size = 60, vector = true })
      win:drawImage(image, -10, 15, { scale = 1.5 })
      win:drawCircle(60, 0, 12, "#0f0")
    end

    it("moves with its panel, and nests", function()
      local whole = frame(function()
        win:translate(40, 30)
        content()
      end)
      expect(frame(function()
        win:translate(40, 30)
        win:clip(0, -20, 60, 50)
        win:push()
        win:clip(-20, 0, 200, 200)
        content()
        win:pop()
      end), function(x, y)
        if inBox(x, y, 40, 30, 60, 30) then return whole:at(x, y) end
        return 0
      end, 4)
    end)

    it("turns with it", function()
      local function panel(clips)
        return frame(function()
          win:translate(60, 20)
          win:rotate(0.4)
          if clips then win:clip(0, 0, 60, 30) end
          content()
        end)
      end
      local whole = panel(false)
      local share = drawing.coverage({ { 0, 0, 60, 0, 60, 30, 0, 30 } }, drawing.turning(0.4, 60, 20))
      expect(panel(true), function(x, y)
        if share(x, y) > 254 then return whole:at(x, y) end
        return share(x, y) == 0 and 0
      end, 6)
    end)

    it("hides everything when it is empty", function()
      assert.is_nil(frame(function()
        win:clip(10, 10, 0, 50)
        content()
      end):bounds())
    end)
  end)

  describe("z on the " .. path .. " path", function()
    local green = drawing.image(20, 20, function() return 0, 255, 0, 255 end)
    local long = bonsai.newText(("█"):rep(1200), font, { width = 200, color = "#0ff" })
    local layers = {
      function(z) win:renderText(0, 40, long, { z = z }) end,
      function(z) win:drawRect(10, 10, 60, 60, { color = "#f008", z = z }) end,
      function(z) win:drawImage(green, 20, 30, { z = z, opacity = 0.7 }) end,
      function(z) win:renderText(15, 30, "Text", font, z and { z = z }) end,
      function(z) win:renderText(15, 10, "V", font, { size = 50, vector = true, color = "#00f", z = z }) end,
      function(z) win:drawArc(40, 40, 20, 0, 4, { width = 4, color = "#ff0", z = z }) end,
    }

    it("sorts every kind of drawing, and keeps call order among equals", function()
      local expected = frame(function()
        for _, layer in ipairs(layers) do layer() end
      end)
      same(expected, frame(function()
        for i = #layers, 1, -1 do layers[i](i ~= 4 and (i - 4) / 2 or nil) end
      end))
      same(expected, frame(function()
        for _, i in ipairs { 4, 1, 5, 2, 6, 3 } do layers[i](i > 3 and 7 or -7) end
      end))
    end)

    it("does not reach across a flush", function()
      assert.same({ 0, 255, 0 }, frame(function()
        win:drawRect(0, 0, 9, 9, { color = "#f00", z = 5 })
        win:flush()
        win:drawRect(0, 0, 9, 9, "#0f0")
      end):rgb(4, 4))
    end)
  end)

  describe("zoomed text on the " .. path .. " path", function()
    local unhinted = bonsai.loadFont(files.fonts.dejavu, { size = 40, hinting = "none" })

    it("is sharp from a quarter to fifty times", function()
      for _, scale in ipairs { 0.25, 0.6, 1, 2.3, 7, 12, 50 } do
        local function place()
          win:translate(100 - math.floor(6 * scale), 50 + math.floor(14 * scale))
          win:scale(scale)
        end
        assert.near(0, glyphMismatch(unhinted, "R", place), 0.06, "upright at " .. scale)
        assert.near(0, glyphMismatch(unhinted, "R", function()
          win:translate(100, 50)
          win:rotate(0.3)
          win:scale(scale)
          win:translate(-6, 14)
        end), math.min(0.02 + 0.1 / scale, 0.35), "turned at " .. scale)
      end
    end)

    it("is sharp at both ends of a perspective", function()
      for _, depth in ipairs { -150, 150 } do
        assert.near(0, glyphMismatch(unhinted, "R", function()
          win:translate(60, 85)
          win:perspective(250)
          win:translate(0, 0, depth)
          win:rotateY(0.5)
        end), depth > 0 and 0.08 or 0.25)
      end
    end)

    it("has the right pixels at 4,000", function()
      local mismatch, picture = glyphMismatch(drawing.font(4000), "W", function() win:translate(-1900, 2400) end)
      assert.near(0, mismatch, 0.005)
      assert.near(10000, picture:ink(), 9000)
    end)

    it("does not pop as it grows through every size of bitmap, and into triangles", function()
      for text, first in pairs { ["os"] = 0.5, ["·"] = 2.6 } do
        local before
        for step = 0, 55 do
          local scale = first * 1.03 ^ step
          local area, x, y = frame(function()
            win:renderText(100, 50, text, unhinted, { scale = scale, anchor = "center" })
          end):ink()
          local now = { area / scale ^ 2, (x - 100) / scale, (y - 50) / scale }
          -- A new bitmap may move a glyph by a fraction of a pixel, and filtering varies a small one's weight.
          if step > 1 then
            assert.near(before[1], now[1], before[1] * (0.01 + 0.07 / math.max(scale, 2)))
            assert.near(before[2], now[2], 0.4 / scale)
            assert.near(before[3], now[3], 0.4 / scale)
          end
          before = now
        end
      end
    end)
  end)

  describe("vector glyphs on the " .. path .. " path", function()
    local function place(scale)
      return function()
        win:translate(40.3, 88.6)
        win:scale(scale)
        win:snap(false)
      end
    end

    it("cover their outlines, with smooth edges and open holes", function()
      for _, character in ipairs { "B", "8", "@", "鬱" } do
        local mismatch, picture, expected = glyphMismatch(font, character, place(5), { vector = true })
        assert.near(0, mismatch, 0.04, character)
        expect(picture, expected, 128)
      end
    end)

    withCorpus("have no holes or seams where contours overlap", function()
      local file = files.corpus "fonts/MutatorSans.ttf"
      local mutator = bonsai.loadFont(file, { size = 10, variations = { wght = 600 } })
      for _, outline in ipairs { false, { width = 0.5, color = "#fff" } } do
        local _, picture, expected = glyphMismatch(mutator, "A", place(10), { vector = true, outline = outline })
        expect(picture, function(x, y)
          for dy = -1, 1 do
            for dx = -1, 1 do
              if math.abs(expected(x + dx, y + dy) - expected(x, y)) > 0.1 then return nil end
            end
          end
          return expected(x, y)
        end, 1)
      end
      local _, translucent = glyphMismatch(mutator, "A", place(10), { vector = true, color = "#ffffff80" })
      assert.equal(0, translucent:count(function(r) return r > 140 end))
    end)

    it("are uploaded once, whatever their place and colour", function()
      for step = 1, 3 do
        frame(function() win:renderText(step, 0, "Mesh", font, { size = 60, vector = true, color = step * 80 }) end)
      end
      assert.equal(0, win:stats().bytesUploaded)
    end)

    it("share one draw call, and keep their order among other drawing", function()
      local function label(i)
        win:renderText(i * 7, i * 3, "Mesh", font, { size = 30, vector = true, color = 0x102030 * i })
      end
      local function stripe(i) win:drawRect(i * 7 + 9, 0, 3, 100, "#f00") end
      local function drawn(between)
        return frame(function()
          for i = 1, 7 do
            label(i)
            between(i)
          end
        end)
      end
      local shared = drawn(function() end)
      assert.equal(1, win:stats().drawCalls)
      same(drawn(function() win:flush() end), shared, 2)
      same(drawn(function(i) stripe(i) win:flush() end), drawn(stripe), 2)
    end)

    it("leave colour glyphs as pictures", function()
      same(frame(function() win:renderText(5, 5, "😀", font) end),
        frame(function() win:renderText(5, 5, "😀", font, { vector = true }) end))
    end)
  end)
end
