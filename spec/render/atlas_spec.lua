-- The atlas's budget, and large texts.
local bonsai = require "bonsai"
local drawing = require "spec.support.drawing"
local files = require "spec.support.files"
local pictures = require "spec.support.pictures"
local scene = require "spec.support.scene"

local same, ideographs = drawing.same, drawing.ideographs
local MIB, WIDTH, HEIGHT = 1 << 20, 640, 400
local font, cjk = drawing.font(14), drawing.font(24, "cjk")

local function numbered(first, last)
  local lines = {}
  for i = first, last do lines[#lines + 1] = ("Line %d of the log, with some words"):format(i) end
  return table.concat(lines, "\n")
end

for _, path in ipairs(pictures.paths) do
  local roomy, roomyFrame = drawing.on(path, WIDTH, HEIGHT)
  local tight = bonsai.createWindow { headless = true, path = path, width = WIDTH, height = HEIGHT, atlasBudget = MIB }

  local function sameInBoth(draw, tolerance)
    -- Softpipe blends in floats and rounds only as it flushes, which passes do more often.
    local rounding = tight:info().renderer == "softpipe" and 2 or 0
    same(roomyFrame(draw), (pictures.frame(tight, draw)), (tolerance or 0) + rounding)
    assert.is_true(tight:stats().atlasBytes <= MIB)
  end

  -- The rows overlap, so that 3,000 fit.
  local function flood(win, first, rows, style)
    for row = 0, rows - 1 do
      win:renderText(0, row % 16 * 24 + row // 16, ideographs(first + row * 25, 25), cjk, style)
    end
  end

  describe("the atlas budget on the " .. path .. " path", function()
    it("changes nothing when one frame has 3,000 ideographs", function()
      for _ = 1, 3 do sameInBoth(function(win) flood(win, 0, 120, "#ffffff40") end) end
      assert.is_true(tight:stats().drawCalls > 2)
      sameInBoth(scene)
    end)

    it("changes nothing as pages are evicted from under cached text", function()
      local long = bonsai.newText(numbered(1, 100), font, "#0f0")
      for step = 0, 14 do
        sameInBoth(function(win)
          flood(win, step % 9 * 200, 8)
          if step % 7 < 3 then
            win:renderText(300, 0, long)
            scene(win)
          end
        end)
      end
    end)

    it("changes nothing for z, large Texts, images, canvases and shaders in an overflowing frame", function()
      local long = bonsai.newText(numbered(1, 100), font, { color = "#0f0", z = 1 })
      local image = drawing.image(300, 40, function(x, y) return x % 256, y * 6, 99, 200 end)
      sameInBoth(function(win)
        local canvas <close> = win:newCanvas(300, 200)
        win:setCanvas(canvas)
        flood(win, 0, 70, "#f0f4")
        win:setCanvas()
        win:renderText(200, 0, long)
        win:drawImage(canvas, 100, 100, { z = 2, opacity = 0.6 })
        win:drawImage(image, 20, 20, { z = 3 })
        scene(win)
        flood(win, 0, 70, { z = -1, color = "#fff4" })
        local shader <close> = win:newShader "vec4 effect(vec4 color, vec2 uv, vec2 p) { return color.gbra; }"
        win:setShader(shader)
        win:renderText(300, 300, "Shaded 😀", font, "#f00")
      end, 1)
    end)

    it("changes nothing for glyphs and faded text that are larger than a page", function()
      for _, rotation in ipairs { 0, 0.1 } do
        sameInBoth(function(win)
          win:renderText(0, -60, "W😀", font, { size = rotation == 0 and 390 or 250, rotation = rotation })
          win:renderText(0, 200, "A wide, faded line", font,
            { size = 60, outline = { width = 4, color = "#f00" }, opacity = 0.5, rotation = rotation })
        end, rotation == 0 and 0 or 3)
      end
    end)

    it("holds while a size or a zoom is animated", function()
      local peak = 0
      for step = 1, 250 do
        tight:clear()
        tight:renderText(0, 0, "Size", font, { size = 10 + step * 0.76 })
        tight:renderText(0, 0, "Zoom", font, { scale = 0.25 * 1.0214 ^ step })
        tight:present()
        peak = math.max(peak, tight:stats().atlasBytes)
      end
      assert.is_true(peak <= MIB)
      sameInBoth(scene)
    end)

    it("is not filled by a zoom, which reuses a few sizes", function()
      local uploaded = 0
      for step = 1, 120 do
        roomy:renderText(0, 0, "Zoom", cjk, { scale = 2 + math.sin(step / 10) / 2 })
        roomy:present()
        if step > 65 then uploaded = math.max(uploaded, roomy:stats().bytesUploaded) end
      end
      assert.is_true(uploaded < 400, uploaded .. " bytes")
    end)

    it("uploads nothing more for text that was preloaded, and no old page when it grows", function()
      local big, style = drawing.font(60, "cjk"), { outline = {} }
      local before = roomy:stats().atlasBytes
      for part = 0, 5 do
        roomy:preload(ideographs(5000 + part * 25, 25), big, style)
        assert.is_nil(roomyFrame(function() end):bounds())
        assert.is_true(roomy:stats().bytesUploaded < MIB)
      end
      assert.is_true(roomy:stats().atlasBytes > before)
      roomyFrame(function() roomy:renderText(0.3, 0, ideographs(5000, 9), big, style) end)
      assert.is_true(roomy:stats().bytesUploaded <= 18 * 80)
    end)

    it("can be saved as pictures", function()
      local scratch <close> = files.scratch()
      local win <close> = bonsai.createWindow { headless = true, path = path, height = 40, atlasBudget = MIB }
      local area = pictures.frame(win, function() win:renderText(5, 5, "H", font) end):ink()
      win:renderText(0, 0, "😀", font)
      local paths = win:saveAtlas(scratch "page")
      assert.same({ scratch "page-coverage-1.png", scratch "page-color-1.png" }, paths)
      local total = 0
      pictures.new(bonsai.loadImage(paths[1]):pixels()):eachLit(function(_, _, r, _, _, a) total = total + r * a end)
      assert.near(area + 4, total / 255 ^ 2, 0.01) -- with the white corner that solids use
    end)
  end)

  describe("a large text on the " .. path .. " path", function()
    local win, frame = drawing.on(path)
    local COUNT, LINE = 20000, 20
    local style = { lineHeight = LINE / font:metrics().lineHeight }
    local source = numbered(1, COUNT)
    local long = bonsai.newText(source, font, style)

    local function lines(first, x, y, paint)
      paint = setmetatable(paint or {}, { __index = style })
      for i = 0, 6 do win:renderText(x, y + i * LINE, numbered(first + i, first + i), font, paint) end
    end

    it("is right however far it has scrolled, as a Text or a string", function()
      for _, first in ipairs { 1, 7, 1234, COUNT - 6 } do
        local expected, y = frame(function() lines(first, -30, -7) end), -7 - (first - 1) * LINE
        same(expected, frame(function() win:renderText(-30, y, long) end))
        if first == 1234 then same(expected, frame(function() win:renderText(-30, y, source, font, style) end)) end
      end
    end)

    it("stays on the GPU, and costs quads only near what shows", function()
      for step = 1, 3 do frame(function() win:renderText(step, -100000 - step, long) end) end
      assert.same({ 0, 1 }, { win:stats().bytesUploaded, win:stats().drawCalls })
      assert.is_true(win:stats().quads > 100 and win:stats().quads < 700)
      frame(function() win:renderText(0, 400, long) end)
      assert.equal(0, win:stats().quads)
    end)

    it("is clipped, tinted, faded and revealed", function()
      for _, paint in ipairs {
        { color = "#f80" }, { outline = { color = "#00f" }, opacity = 0.5 },
        { underline = true, shadow = { color = "#f00" } },
      } do
        local function clipped(draw)
          return frame(function()
            win:clip(21, 13, 120, 70)
            draw()
          end)
        end
        local picture = clipped(function() win:renderText(3, -5 - 499 * LINE, long, paint) end)
        same(clipped(function() lines(500, 3, -5, paint) end), picture)
      end
      same(frame(function() win:renderText(0, 0, source:sub(1, 45), font, style) end),
        frame(function() win:renderText(0, 0, long, { reveal = 45 }) end))
    end)

    it("is right when turned or enlarged", function()
      for _, paint in ipairs { { scale = 2 }, { rotation = 0.05 } } do
        local short = numbered(1, 8)
        same(frame(function() win:renderText(0, 0, bonsai.newText(short, font, style), paint) end),
          frame(function() win:renderText(0, 0, long, paint) end), 3)
      end
    end)

    it("is right at the far end of one long line", function()
      local mono = bonsai.loadFont(files.fonts.mono, 2048 / 1233 * 8)
      local text = bonsai.newText(("0123456789"):rep(2000), mono)
      local area, x = frame(function() win:renderText(0, 0, ("0123456789"):rep(3), mono) end):ink()
      local farArea, farX = frame(function() win:renderText(-text:caret(19001), 0, text) end):ink()
      assert.near(area, farArea, 3)
      assert.near(x, farX, 0.6)
      assert.is_true(win:stats().quads < 80)
    end)
  end)
end
