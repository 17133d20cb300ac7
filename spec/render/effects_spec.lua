-- Outlines, shadows, glows, gradients, fading, animation, and markup's paint.
local bonsai = require "bonsai"
local distance = require("spec.support.shapes").distance
local drawing = require "spec.support.drawing"
local pictures = require "spec.support.pictures"

local expect, same = drawing.expect, drawing.same
local font = drawing.font(24)
local LEFT, TOP = 30, 30
local BASELINE = TOP + math.floor(drawing.baseline("H", font) + 0.5)

local function with(style, more)
  return setmetatable(more, { __index = style })
end

for _, path in ipairs(pictures.paths) do
  local win, frame = drawing.on(path)

  local function label(text, style, x, y)
    return frame(function() win:renderText(x or LEFT, y or TOP, text, font, style) end)
  end

  describe("effects on the " .. path .. " path", function()
    it("stack outlines from the inside out, each as wide as asked", function()
      local loops = font:glyphOutline "L"
      local picture = label("L", { outline = { { width = 4, color = "#f00" }, { width = 7, color = "#00f" } } })
      expect(picture:crop(0, 0, 70, 80), function(x, y)
        local away = distance(loops, x + 0.5 - LEFT, y + 0.5 - BASELINE)
        if away > 1.3 and away < 2.7 then return 255, 0, 0 end
        if away > 5.3 and away < 9.7 then return 0, 0, 255 end
        return away > 12.3 and 0
      end, 3)
    end)

    it("keep a wide outline solid, and off every fill", function()
      local fill, picture = label "80%", label("80%", { outline = { width = 12, color = "#f00" } })
      local box = fill:bounds()
      expect(picture, function(x, y)
        local coverage = fill:at(x, y)
        return x >= box.left and x < box.right and y >= box.top - 4 and y < box.bottom + 4 and 255, coverage, coverage
      end, 1)
    end)

    it("stay within the ink bounds", function()
      for _, style in ipairs {
        { outline = { width = 8, color = "#f00" } }, { shadow = { x = -7, y = 9, blur = 6, color = "#f00" } },
        { glow = { radius = 12 }, outline = {} }, { wave = 6, shake = 2, time = 0.3, underline = true },
      } do
        local _, ink = font:bounds("J", style)
        same(label("J", style), frame(function()
          win:clip(LEFT + ink.x, TOP + ink.y, ink.width, ink.height)
          win:renderText(LEFT, TOP, "J", font, style)
        end))
      end
    end)

    it("put a hard shadow under the text and its outline", function()
      local outline = { width = 2, color = "#f00" }
      same(frame(function()
        win:renderText(LEFT + 5, TOP - 3, "Ag", font, { color = "#0000", outline = { width = 2, color = "#00f" } })
        win:renderText(LEFT, TOP, "Ag", font, { outline = outline })
      end), label("Ag", { outline = outline, shadow = { x = 5, y = -3, color = "#00f" } }))
    end)

    it("spread a blurred shadow without moving it or changing its weight", function()
      local area, x, y = label "H":ink()
      for _, blur in ipairs { 3, 10, 24 } do
        local picture = label("H", { color = "#0000", shadow = { x = 20, y = 4, blur = blur, color = "#fff" } })
        local blurredArea, blurredX, blurredY = picture:ink()
        assert.near(area, blurredArea, area * 0.06)
        assert.near(x + 20, blurredX, 0.4)
        assert.near(y + 4, blurredY, 0.4)
        assert.equal(0, picture:count(function(r) return r > 240 end))
      end
    end)

    it("fade a glow steadily to nothing at its radius", function()
      local right, picture = label "I":bounds().right, label("I", { glow = { radius = 12, color = "#0f0" } })
      local row, before = BASELINE - 9, 255
      assert.is_true(picture:rgb(right, row)[2] > 100)
      for x = right, right + 13 do
        assert.is_true(picture:rgb(x, row)[2] <= before)
        before = picture:rgb(x, row)[2]
      end
      assert.equal(0, before)
    end)

    describe("run a gradient", function()
      local variants = {
        {}, { wave = 0.001, time = 0 }, { reveal = 2 }, { vector = true }, { outline = {}, opacity = 0.999 },
      }

      local function expectRamp(text, gradient, amountAt)
        for _, variant in ipairs(variants) do
          local white, picture = label(text, variant), label(text, with(variant, { gradient = gradient }))
          expect(picture, function(x, y)
            local amount = math.max(0, math.min(1, amountAt(x + 0.5, y + 0.5)))
            return white:at(x, y) >= 254 and 255 * (1 - amount), 0, 255 * amount
          end, 5)
        end
      end

      it("from the capitals' top to the baseline", function()
        local cap = font:metrics().capHeight
        expectRamp("HxE", { from = "#f00", to = "#00f" }, function(_, y) return 1 - (BASELINE - y) / cap end)
        local tail = label("p", { gradient = { from = "#f00", to = "#00f" } }):crop(0, BASELINE, 200, 9)
        assert.same({ true, 0 }, { tail:count() > 0, tail:count(function(r) return r > 0 end) })
      end)

      it("across the whole text, however it is drawn", function()
        local width = font:measure "HIH你H"
        expectRamp("HIH你H", { from = "#f00", to = "#00f", horizontal = true },
          function(x) return (x - LEFT) / width end)
      end)

      it("across a span, through the tags inside it", function()
        local style = { gradient = { from = "#f00", to = "#00f", horizontal = true } }
        same(label(bonsai.markup "H[u]H[/u]H", style):crop(0, 0, 200, 80), label(bonsai.markup(
          "[gradient from=#f00 to=#00f horizontal]H[u]H[/u]H[/gradient]    ")):crop(0, 0, 200, 80), 1)
      end)
    end)

    describe("fade as one object", function()
      local style = { outline = { width = 6, color = "#f00" }, shadow = { x = 4, y = 4, color = "#00f" } }

      local function halfOver(grey, draw)
        local function over(opacity)
          return frame(function()
            win:clear { grey, grey, grey }
            draw(opacity)
          end)
        end
        local opaque, middle = over(1), grey * 255 / 2
        return over(0.5), function(x, y)
          local r, g, b = opaque:at(x, y)
          return r / 2 + middle, g / 2 + middle, b / 2 + middle
        end
      end

      it("by the style's opacity or the stack's", function()
        for _, text in ipairs { "WWW", "W😀W", bonsai.markup "[u]W[/u][highlight=#0f0]W[/highlight]" } do
          local picture, expected = halfOver(0.4, function(opacity)
            win:renderText(LEFT, TOP, text, font, with(style, { opacity = opacity }))
          end)
          expect(picture, expected, 3)
          same(picture, frame(function()
            win:clear { 0.4, 0.4, 0.4 }
            win:opacity(0.5)
            win:renderText(LEFT, TOP, text, font, style)
          end))
        end
      end)

      it("when turned, in perspective, as vectors or enormous", function()
        for _, case in ipairs { { rotation = 0.2 }, { tilt = 0.4 }, { vector = true }, { scale = 20 } } do
          local picture = halfOver(0, function(opacity)
            win:translate(100, 50)
            win:perspective(300)
            win:rotateY(case.tilt or 0)
            win:renderText(0, 0, "WWW", font, {
              anchor = "center", outline = { width = 6, color = "#fff" }, shadow = { x = 4, color = "#fff" },
              rotation = case.rotation, vector = case.vector, scale = case.scale, opacity = opacity,
            })
          end)
          assert.equal(0, picture:count(function(r) return r > 129 end))
          assert.is_true(picture:count(function(r) return r > 125 end) > 1500)
        end
      end)

      it("with a translucent outline, which is no darker where it overlaps", function()
        local picture = label("WWW", { color = "#0000", outline = { width = 6, color = "#ffffff80" } })
        local opaque = label("WWW", { color = "#0000", outline = { width = 6, color = "#fff" } })
        expect(picture, function(x, y) return opaque:at(x, y) / 2 end, 2)
      end)

      it("200 at a time in a draw call or two, uploading no pixels once warm", function()
        for step = 1, 3 do
          frame(function()
            for i = 1, 200 do
              win:renderText(i % 20 * 9, i // 20 * 8, 100 + i, font, with(style, { opacity = (i + step) / 210 }))
            end
          end)
        end
        local stats = win:stats()
        assert.is_true(stats.drawCalls <= 2)
        assert.equal(200, stats.quads)
        assert.is_true(stats.bytesUploaded <= 200 * 80)
      end)
    end)

    it("draw 1,000 shadowed labels in three fonts, with emoji and icons, in one call", function()
      local fonts = { drawing.font(12), drawing.font(13, "mono"), drawing.font(14, "inter") }
      local text = bonsai.markup("Hi 😀{1}", { drawing.image(4, 4, function() return 0, 255, 0, 255 end) })
      local large, largeFrame = drawing.on(path, 1600, 1000)
      largeFrame(function()
        for i = 0, 999 do large:renderText(i % 25 * 64, i // 25 * 25, text, fonts[i % 3 + 1], { shadow = {} }) end
      end)
      local stats = large:stats()
      -- The immediate path needs a run for each page, and more where those may overlap.
      assert.is_true(stats.drawCalls <= (path == "geometry" and 1 or 8), stats.drawCalls .. " calls")
      assert.is_true(stats.quads >= 6000)
    end)
  end)

  describe("animation on the " .. path .. " path", function()
    local function still() end

    it("looks like plain text at rest", function()
      local text, style = "AV fi e\u{301} 😀", { outline = { width = 2, color = "#f00" }, underline = true }
      same(label(text, style), label(text, with(style, { animate = still })))
    end)

    it("calls back for each character that shows, with the time", function()
      local calls = {}
      local function record(...) calls[#calls + 1] = { ... } end
      label("ae\u{301}👨\u{200D}👩cd", { reveal = 3, time = 2.5, animate = record })
      assert.same({ { 1, 2.5 }, { 2, 2.5 }, { 3, 2.5 } }, calls)
    end)

    it("moves, colours and fades a character", function()
      same(frame(function()
        win:renderText(LEFT, TOP, "HH", font, { reveal = 1 })
        win:renderText(LEFT + 7, TOP - 9, bonsai.markup "[color=#0000]H[/color]H", font, "#00ff0080")
      end), label("HH", { animate = function(index)
        if index == 2 then return 7, -9, nil, nil, "#0f0", 0.5 end
      end }), 1)
    end)

    it("scales and turns a character about its middle", function()
      local area, x, y = label "H":ink()
      local bigArea, bigX, bigY = label("H", { animate = function() return 0, 0, 2, math.pi / 2 end }):ink()
      assert.near(4 * area, bigArea, area * 0.2)
      assert.near(x, bigX, 1)
      assert.near(y, bigY, 1)
    end)

    it("waves by its amplitude, once a second", function()
      local _, _, rest = label "H":ink()
      for _, time in ipairs { 0, 0.1, 0.25, 0.75, 1.25 } do
        local _, _, y = label("H", { wave = 8, time = time }):ink()
        assert.near(rest - 8 * math.sin(2 * math.pi * time), y, 0.1)
      end
    end)

    it("shakes within its amplitude, the same way at the same time", function()
      local _, restX, restY = label "H":ink()
      local farthest = 0
      for step = 1, 12 do
        local _, x, y = label("H", { shake = 3, time = step / 10 }):ink()
        farthest = math.max(farthest, math.abs(x - restX), math.abs(y - restY))
      end
      assert.near(2.5, farthest, 0.6)
      same(label("HH", { shake = 3, time = 1 }), label("HH", { shake = 3, time = 1 }))
    end)

    it("cycles a rainbow through red, green and blue", function()
      local leading = {}
      for step = 0, 2 do
        local rgb = label("█", { rainbow = 0.5, time = step * 2 / 3 }):rgb(LEFT + 8, BASELINE - 8)
        for channel, value in ipairs(rgb) do leading[channel] = leading[channel] or value == 255 end
        assert.is_true(rgb[1] + rgb[2] + rgb[3] < 400)
      end
      assert.same({ true, true, true }, leading)
    end)

    it("fades in the end of a reveal", function()
      local picture, advance = label("██████", { reveal = 4.5, fadeIn = 3 }), font:measure "█"
      for index, share in ipairs { 1, 1, 2.5 / 3, 1.5 / 3, 0.5 / 3, 0 } do
        assert.near(255 * share, picture:at(LEFT + math.floor((index - 0.5) * advance), BASELINE - 8), 1)
      end
    end)

    it("survives a callback that draws, or changes or closes what is being drawn", function()
      local text = bonsai.newText("abc", font)
      same(label "longer text", frame(function()
        win:renderText(LEFT, TOP, text, { animate = function()
          win:renderText(-500, 0, "inner", font, { animate = function() return 0, 9 end })
          text:set "longer text"
        end })
      end))
      local closing = { animate = function() text:close() end }
      assert.error_matches(function() win:renderText(0, 0, text, closing) end, "closed")
    end)
  end)

  describe("markup's paint on the " .. path .. " path", function()
    local start, width = LEFT + font:measure "H", font:measure "HH"

    local function marked(tag)
      return bonsai.markup(("H[%s]HH[/]H"):format(tag))
    end

    local function onlyIn(channel)
      return function(...) return select(channel, ...) == 255 and math.min(...) == 0 end
    end

    it("colours only its span", function()
      local white = label "HHHH"
      expect(label(marked "color=#0f0", "#f00"), function(x, y)
        local coverage, inside = white:at(x, y), x >= start and x < start + width
        return inside and 0 or coverage, inside and coverage or 0, 0
      end)
    end)

    it("underlines, strikes and highlights from end to end", function()
      local plain, metrics = label "HHHH", font:metrics()
      local function added(tag)
        local picture, box = label(marked(tag)), nil
        picture:eachLit(function(x, y, r)
          if r == 255 and plain:at(x, y) == 0 then
            box = box or { left = x, top = y }
            box.right, box.bottom = x + 1, y + 1
          end
        end)
        assert.near(start, box.left, 0.51)
        assert.near(start + width, box.right, 0.51)
        return box.top - BASELINE, box.bottom - BASELINE
      end
      local top, bottom = added "u"
      assert.is_true(top >= 0 and bottom <= metrics.descent and bottom - top <= 2)
      assert.near(-metrics.xHeight / 2, (added "s"), 2)
      top, bottom = added "highlight=#fff"
      assert.near(-metrics.ascent, top, 1)
      assert.near(metrics.descent, bottom, 1)
    end)

    it("gives effects to only its span", function()
      for _, tag in ipairs { "outline=2 color=#00f", "shadow=#00f x=0 y=20" } do
        local box = label(marked(tag)):bounds(onlyIn(3))
        assert.near(start, box.left, 4)
        assert.near(start + width, box.right, 4)
      end
      local plain, waving = label "HHHH", label(marked "wave=9", { time = 0 })
      same(plain:crop(0, 0, math.floor(start), 100), waving:crop(0, 0, math.floor(start), 100))
      assert.is_true(waving:bounds().bottom > plain:bounds().bottom + 5)
    end)

    it("draws an icon an em high and an emoji, both in their own colours", function()
      local icon = drawing.image(6, 3, function() return 0, 0, 255, 255 end)
      local box = label(bonsai.markup("H{1}H", { icon }), "#f00"):bounds(onlyIn(3))
      assert.same({ 48, 24 }, { box.right - box.left, box.bottom - box.top })
      assert.near(start, box.left, 0.51)
      same(label "😀", label("😀", "#f00"))
    end)

    it("antialiases a turned highlight, with no seam between its runs", function()
      local text, map = bonsai.markup "[highlight=#fff]HH[u]H[/u]H[/highlight]", drawing.turning(0.2, LEFT, TOP)
      local right, bottom = font:measure(text)
      local picture = label(text, { rotation = 0.2 })
      assert.is_true(picture:count(function(r) return r < 230 end) > 1.2 * right)
      local inner = drawing.coverage({ { 2, 2, right - 2, 2, right - 2, bottom - 2, 2, bottom - 2 } }, map)
      expect(picture, function(x, y) return inner(x, y) > 0 and 255 end, 10)
    end)
  end)
end
