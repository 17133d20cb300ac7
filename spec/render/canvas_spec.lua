-- Canvases, blend modes and shaders.
local bonsai = require "bonsai"
local drawing = require "spec.support.drawing"
local pictures = require "spec.support.pictures"
local scene = require "spec.support.scene"

local expect, same, inBox = drawing.expect, drawing.same, drawing.inBox
local font = drawing.font(24)

local function effect(body, declarations)
  return (declarations or "") .. "\nvec4 effect(vec4 color, vec2 uv, vec2 position) {\n" .. body .. "\n}"
end

for _, path in ipairs(pictures.paths) do
  local win, frame = drawing.on(path)

  local function onCanvas(width, height, draw)
    local canvas = win:newCanvas(width, height)
    win:setCanvas(canvas)
    draw()
    win:setCanvas()
    return canvas
  end

  describe("a canvas on the " .. path .. " path", function()
    it("gives the same picture as drawing directly, and keeps it", function()
      local canvas <close> = onCanvas(200, 100, function() scene(win) end)
      same(frame(scene), frame(function() win:drawImage(canvas, 0, 0) end), 2)
      assert.same({ 200, 100 }, { canvas:size() })
    end)

    it("shows a long text to both ends, however tall or wide it is", function()
      local texts = { [("H\n"):rep(500)] = { 40, 12000 }, [("H "):rep(600)] = { 12000, 40 } }
      for text, size in pairs(texts) do
        for _, style in ipairs { {}, { opacity = 0.5, outline = { width = 1, color = "#f00" } } } do
          local function drawn(width, height, x, y)
            local picture
            local _ <close> = onCanvas(width, height, function()
              win:renderText(-x, -y, text, font, style)
              picture = pictures.new(win:readPixels())
            end)
            return picture
          end
          local whole = drawn(size[1], size[2], 0, 0)
          for _, corner in ipairs { { 0, 0 }, { size[1] - 40, size[2] - 40 } } do
            local part = drawn(40, 40, corner[1], corner[2])
            assert.is_true(part:count(function(_, _, _, alpha) return alpha > 0 end) > 20)
            same(part, whole:crop(corner[1], corner[2], 40, 40), 1)
          end
        end
      end
    end)

    it("has the right alpha", function()
      local function draw()
        win:drawRect(0, 0, 60, 60, "#ff000080")
        win:drawRect(30, 0, 60, 60, "#0000ff80")
        win:renderText(10, 40, "Soft", font, { glow = { color = "#0f0" } })
      end
      local own
      local canvas <close> = onCanvas(100, 80, function()
        win:clear "#f0f"
        win:clear()
        draw()
        own = pictures.new(win:readPixels())
      end)
      assert.same({ 100, 80, 0, 255, 0, 0, 128 }, { own.width, own.height, select(4, own:at(99, 0)), own:at(5, 5) })
      assert.near(192, select(4, own:at(40, 5)), 1)
      same(frame(function()
        win:clear "#888"
        draw()
      end), frame(function()
        win:clear "#888"
        win:drawImage(canvas, 0, 0)
      end), 3)
    end)

    it("starts with a fresh stack, and gives the window's back", function()
      expect(frame(function()
        win:translate(50, 20)
        win:clip(0, 0, 15, 100)
        win:drawImage(onCanvas(30, 30, function() win:drawRect(0, 0, 20, 10) end), 0, 0)
        collectgarbage()
      end), function(x, y) return inBox(x, y, 50, 20, 15, 10) and 255 or 0 end)
    end)

    it("shows what it held at each call, also inside another", function()
      expect(frame(function()
        local inner <close> = onCanvas(10, 10, function() win:clear "#f00" end)
        win:drawImage(inner, 0, 0)
        local outer <close> = onCanvas(10, 10, function() win:drawImage(inner, 0, 0) end)
        win:setCanvas(inner)
        win:clear "#0f0"
        win:setCanvas()
        win:drawImage(inner, 10, 0)
        win:drawImage(outer, 20, 0)
      end):crop(0, 0, 30, 10), function(x) return x // 10 == 1 and 0 or 255, x // 10 == 1 and 255 or 0, 0 end)
    end)

    it("is cut, flipped and enlarged like an image", function()
      local image = drawing.image(16, 12, function(x, y) return x * 16, y * 20, x * y, 255 end)
      local canvas <close> = onCanvas(16, 12, function() win:drawImage(image, 0, 0) end)
      for _, style in ipairs {
        { source = { 2, 3, 8, 6 }, flipY = true }, { scale = 5, filter = "nearest" }, { scale = 4.5, color = "#ff08" },
        { source = { 2, 3, 8, 6 }, scale = 7 }, { slice = 4, width = 90, height = 50 },
      } do
        same(frame(function() win:drawImage(image, 9, 9, style) end),
          frame(function() win:drawImage(canvas, 9, 9, style) end), 2)
      end
    end)

    it("averages out when it shrinks, after each change, and is still sharp beside that", function()
      local canvas <close> = win:newCanvas(128, 128)
      for _, grey in ipairs { 255, 100 } do
        expect(frame(function()
          win:setCanvas(canvas)
          win:clear "#000"
          for x = 0, 127, 2 do win:drawRect(x, 0, 1, 128, grey * 0x010101) end
          win:setCanvas()
          win:drawImage(canvas, 0, 0, { width = 37 })
          win:drawImage(canvas, 37, 0, { source = { 0, 0, 1, 1 }, width = 13, height = 37 })
          win:drawImage(canvas, 50, 0)
        end):crop(0, 0, 100, 37), function(x)
          return x < 37 and grey / 2 or x < 50 and grey or (x + 1) % 2 * grey
        end, 2)
      end
    end)

    it("refuses to be drawn on itself, on another window, or once closed", function()
      local canvas = win:newCanvas(8, 8)
      assert.error_matches(function()
        frame(function()
          win:setCanvas(canvas)
          win:drawImage(canvas, 0, 0)
        end)
      end, "on itself")
      assert.error_matches(function() pictures.window(path, 120, 120):drawImage(canvas, 0, 0) end, "another window")
      canvas:close()
      assert.error_matches(function() win:drawImage(canvas, 0, 0) end, "closed")
      assert.error_matches(function() win:newCanvas(0, 8) end, "width")
      assert.error_matches(function() win:newCanvas(16384, 16384) end, "limit")
    end)
  end)

  describe("blend modes on the " .. path .. " path", function()
    it("mix, add and multiply by coverage and alpha", function()
      local coverage = frame(function() win:renderText(10, 10, "Blend", font) end)
      for mode, blend in pairs {
        alpha = function(below, above, alpha) return below + (above - below) * alpha end,
        add = function(below, above, alpha) return math.min(below + above * alpha, 255) end,
        multiply = function(below, above, alpha) return below * (1 - alpha + alpha * above / 255) end,
      } do
        expect(frame(function()
          win:clear "#c08040"
          win:push()
          win:blend(mode)
          win:renderText(10, 10, "Blend", font, "#ff2060cc")
          win:pop()
          win:drawRect(0, 0, 200, 5, "#888")
        end):crop(0, 0, 100, 40), function(x, y)
          if y < 5 then return 0x88 end
          local alpha = coverage:at(x, y) / 255 * 0.8
          return blend(0xC0, 0xFF, alpha), blend(0x80, 0x20, alpha), blend(0x40, 0x60, alpha)
        end, 2)
      end
    end)
  end)

  describe("a shader on the " .. path .. " path", function()
    it("that passes its colour on changes nothing", function()
      local shader <close> = win:newShader(effect "return color;")
      same(frame(scene), frame(function()
        win:setShader(shader)
        scene(win)
      end), 2)
    end)

    it("gets uv across each call, and the position and resolution, on a window or a canvas", function()
      local shader <close> = win:newShader(effect "return vec4(uv, position.y / resolution.y, 1.0);")
      local function draw()
        win:setShader(shader)
        win:drawRect(0, 0, 50, 100)
        win:drawImage(drawing.image(1, 1, function() return 9, 9, 9, 9 end), 50, 0, { width = 150, height = 100 })
      end
      local function expected(x, y)
        return 255 * (x < 50 and (x + 0.5) / 50 or (x - 49.5) / 150), (y + 0.5) * 2.55, (y + 0.5) * 2.55
      end
      expect(frame(draw), expected, 1)
      expect(frame(function() win:drawImage(onCanvas(200, 100, draw), 0, 0) end), expected, 1)
    end)

    it("gets uv across a text's box, and straight alpha", function()
      local shader <close> = win:newShader(effect "return vec4(uv.x, color.g, 0.0, color.a);")
      local width, plain = font:measure "Shaded", frame(function() win:renderText(20, 10, "Shaded", font) end)
      for _ = 1, 3 do
        expect(frame(function()
          win:setShader(shader)
          win:renderText(20, 10, "Shaded", font)
        end), function(x, y) return plain:at(x, y) * (x - 19.5) / width, plain:at(x, y), 0 end, 1)
      end
    end)

    it("takes each kind of uniform, as it was at each call", function()
      local shader <close> = win:newShader(effect(
        "return vec4(on ? (turn * tint) * gain : vec3(pair, steps[1] * float(count)), 1.0);",
        "uniform bool on; uniform float gain, steps[2]; uniform int count; uniform vec2 pair; uniform vec3 tint;"
          .. "uniform mat3 turn;"))
      local picture = frame(function()
        win:setShader(shader)
        for name, value in pairs {
          on = true, gain = 0.5, tint = "#ff8000", turn = { 0, 1, 0, 0, 0, 1, 1, 0, 0 }, pair = { 0.2, 0.4 },
          steps = { 9, 0.2 }, count = 3,
        } do shader:set(name, value) end
        win:drawRect(0, 0, 5, 5)
        shader:set("on", false)
        win:drawRect(5, 0, 5, 5)
      end)
      expect(picture:crop(0, 0, 10, 5), function(x)
        if x < 5 then return 64, 0, 128 end
        return 51, 102, 153
      end, 1)
      assert.same({ true, false }, { shader:has "gain", shader:has "gian" })
      assert.error_matches(function() shader:set("gian", 1) end, "no uniform 'gian'")
      assert.error_matches(function() shader:set("pair", 1) end, "'pair' must be a list of 2")
    end)

    it("mixes an image and a canvas, both top row first", function()
      local shader <close> = win:newShader(effect("return uv.x < 0.5 ? pixel(left, uv) : pixel(right, uv);",
        "uniform sampler2D left, right;"))
      assert.error_matches(function()
        frame(function()
          win:setShader(shader)
          win:drawRect(0, 0, 9, 9)
        end)
      end, "has no image")
      shader:set("left", drawing.image(3, 2, function(_, y) return 255, 0, 0, 255 - y * 155 end, "nearest"))
      shader:set("right", onCanvas(200, 100, function() win:drawRect(0, 0, 200, 50, "#0f0") end))
      collectgarbage()
      win:present()
      expect(frame(function()
        win:setShader(shader)
        win:drawRect(0, 0, 200, 100)
      end), function(x, y)
        if x < 100 then return y < 50 and 255 or 100, 0, 0 end
        return 0, y < 50 and 255 or 0, 0
      end, 1)
    end)

    it("ends at pop, and outlives its closing until then", function()
      local picture = frame(function()
        win:push()
        local shader = win:newShader(effect "return color.gbra;")
        win:setShader(shader)
        shader:close()
        win:drawRect(0, 0, 5, 5, "#f00")
        win:pop()
        win:drawRect(5, 0, 5, 5, "#f00")
      end)
      assert.same({ { 0, 0, 255 }, { 255, 0, 0 } }, { picture:rgb(2, 2), picture:rgb(7, 2) })
    end)

    it("that does not compile names the script's own line", function()
      win:newShader(effect "float a = 1.0;\nreturn vec4(a);")
      assert.error_matches(function() win:newShader(effect "float a = 1.0;\nreturn missing;") end, ":4%(.*missing")
      assert.error_matches(function() win:newShader "float a;" end, "must define vec4 effect")
      same(frame(scene), frame(scene))
    end)
  end)
end

it("a canvas and a shader are safe after their window has closed", function()
  local win = bonsai.createWindow { headless = true, width = 8, height = 8, path = "immediate" }
  local canvas = win:newCanvas(4, 4)
  local shader = win:newShader(effect("return pixel(image, uv);", "uniform sampler2D image;"))
  shader:set("image", canvas)
  win:close()
  assert.error_matches(function() shader:set("image", canvas) end, "window is closed")
  assert.error_matches(function() pictures.window("immediate"):drawImage(canvas, 0, 0) end, "window is closed")
end)
