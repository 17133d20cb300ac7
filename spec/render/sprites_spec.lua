-- Shapes and images.
local drawing = require "spec.support.drawing"
local pictures = require "spec.support.pictures"

local expect, same, inBox = drawing.expect, drawing.same, drawing.inBox

-- The coverage of a pixel whose centre is that far outside a straight or gently curved edge.
local function covered(distance)
  return 255 * math.max(0, math.min(1, 0.5 - distance))
end

local function roundedDistance(x, y, left, top, width, height, radius)
  local dx = math.abs(x + 0.5 - left - width / 2) - width / 2 + radius
  local dy = math.abs(y + 0.5 - top - height / 2) - height / 2 + radius
  return math.sqrt(math.max(dx, 0) ^ 2 + math.max(dy, 0) ^ 2) + math.min(math.max(dx, dy), 0) - radius
end

for _, path in ipairs(pictures.paths) do
  local win, frame = drawing.on(path)

  describe("shapes on the " .. path .. " path", function()
    it("snap a rectangle to whole pixels, with its border inside", function()
      expect(frame(function()
        win:drawRect(10.2, 9.7, 30, 20, { color = "#ff000080", border = { width = 3, color = "#0000ff80" } })
        win:drawRect(90, 30, -30, -20, { border = { width = 2, color = "#fff" } })
        win:drawRect(120, 10, 0.2, 20)
        win:drawRect(130, 10, 0, 20)
      end), function(x, y)
        if inBox(x, y, 13, 13, 24, 14) then return 128, 0, 0 end
        if inBox(x, y, 10, 10, 30, 20) then return 0, 0, 128 end
        local isLit = inBox(x, y, 60, 10, 30, 20) and not inBox(x, y, 62, 12, 26, 16) or inBox(x, y, 120, 10, 1, 20)
        return isLit and 255 or 0
      end)
    end)

    it("run a gradient from edge to edge, also when clipped", function()
      expect(frame(function()
        win:clip(20, 0, 100, 80)
        win:drawRect(0, 0, 200, 50, { gradient = { from = "#f00", to = "#00f", horizontal = true } })
        win:drawRect(0, 50, 200, 50, { gradient = { from = "#0f0", to = "#0000" } })
      end), function(x, y)
        if not inBox(x, y, 20, 0, 100, 80) then return 0 end
        if y < 50 then return 255 * (1 - (x + 0.5) / 200), 0, 255 * (x + 0.5) / 200 end
        return 0, 255 * (1 - (y - 49.5) / 50), 0
      end, 2)
    end)

    it("round corners and circles", function()
      expect(frame(function()
        win:drawRect(10, 10, 80, 60, { radius = 16 })
        win:drawCircle(140.3, 50.6, 35)
      end), function(x, y)
        local fromCircle = roundedDistance(x, y, 105.3, 15.6, 70, 70, 35)
        return covered(math.min(roundedDistance(x, y, 10, 10, 80, 60, 16), fromCircle))
      end, 30)
    end)

    it("leave no seam between a translucent border and its fill", function()
      local style = { color = "#fff", radius = 20, border = { width = 5, color = "#fff" }, opacity = 0.8 }
      for _, snap in ipairs { true, false } do
        style.snap = snap
        expect(frame(function() win:drawRect(10, 10, 80, 60, style) end),
          function(x, y) return roundedDistance(x, y, 10, 10, 80, 60, 20) < -1 and 204 end, 2)
      end
    end)

    it("turn a rectangle about its anchor", function()
      local expected = drawing.coverage({ { -40, -15, 40, -15, 40, 15, -40, 15 } }, drawing.turning(0.3, 100, 50))
      local style = { anchor = "center", rotation = 0.3, scale = 2 }
      local picture = frame(function() win:drawRect(100, 50, 40, 15, style) end)
      assert.near(0, drawing.mismatch(picture, expected), 0.005)
    end)

    it("give lines their width and their caps", function()
      for _, case in ipairs { { 0.4, "flat" }, { 1, "flat" }, { 8, "flat" }, { 8, "round" } } do
        local width, cap = table.unpack(case)
        local area, x, y = frame(function() win:drawLine(20, 20, 100, 80, { width = width, cap = cap }) end):ink()
        assert.near(100 * width + (cap == "round" and math.pi * width ^ 2 / 4 or 0), area, 0.03 * area)
        assert.near(60, x, 0.2)
        assert.near(50, y, 0.2)
      end
      expect(frame(function() win:drawLine(10, 20, 50, 20, { width = 2 }) end),
        function(x, y) return inBox(x, y, 10, 19, 40, 2) and 255 or 0 end)
    end)

    it("sweep an arc clockwise from the right", function()
      for _, case in ipairs { { 0, math.pi / 2, 10 }, { 4, -1, 6 }, { 1, 3 }, { 0, 9, 12 } } do
        local from, to, width = table.unpack(case)
        local start, sweep, loop = math.min(from, to), math.min(math.abs(to - from), 2 * math.pi), {}
        for i = 0, 129 do
          local radius, angle = i <= 64 and 40 or 40 - (width or 40), start + sweep * math.min(i, 129 - i) / 64
          loop[#loop + 1], loop[#loop + 2] = radius * math.cos(angle), radius * math.sin(angle)
        end
        local picture = frame(function() win:drawArc(100, 50, 40, from, to, { width = width }) end)
        assert.near(0, drawing.mismatch(picture, drawing.coverage({ loop }, drawing.turning(0, 100, 50))), 0.025)
      end
    end)
  end)

  describe("images on the " .. path .. " path", function()
    local function texel(x, y) return x * 8 % 256, y * 8 % 256, (x * 7 + y * 13) % 256, 255 end
    local image = drawing.image(30, 20, texel)

    -- `source(x, y)` takes a pixel of the box, at (10, 10), to the texel that it should show.
    local function expectTexels(style, width, height, source, x, y)
      expect(frame(function() win:drawImage(image, x or 10, y or 10, style) end), function(column, row)
        if inBox(column, row, 10, 10, width, height) then return texel(source(column - 10, row - 10)) end
        return 0
      end)
    end

    it("are drawn at a list of positions as they are one by one", function()
      math.randomseed(1)
      local positions = {}
      for i = 1, 2 * 70 do positions[i] = math.random(-400, 2000) / 10 end
      local canvas <close> = win:newCanvas(9, 9)
      frame(function()
        win:setCanvas(canvas)
        win:clear "#0f08"
        win:setCanvas()
      end)
      for _, case in ipairs {
        { image }, { image, { 1, 0.5, 0, 0.5 } }, { image, { source = { 2, 3, 9, 8 }, rotation = 1 } }, { canvas },
      } do
        local each = frame(function()
          for i = 1, #positions, 2 do win:drawImage(case[1], positions[i], positions[i + 1], case[2]) end
        end)
        assert.is_true(each:count() > 1000)
        same(each, frame(function() win:drawImages(case[1], positions, case[2]) end))
      end
      assert.equal(0, frame(function() win:drawImages(image, {}) end):count())
    end)

    it("name the fault in a list of positions", function()
      assert.error_matches(function() win:drawImages(image, 1, 2) end, "'positions' must be a list")
      assert.error_matches(function() win:drawImages(image, { 1, 2, 3 }) end, "has 3 numbers")
      assert.error_matches(function() win:drawImages(image, { 1, "2" }) end, "'positions%[2%]' must be a number")
      assert.error_matches(function() win:drawImages(image, { 1, 2, 0 / 0, 4 }) end, "'positions%[3%]' .* got NaN")
    end)

    it("are exact at their own size, flipped, cut, turned or enlarged", function()
      expectTexels(nil, 30, 20, function(x, y) return x, y end, 10.3, 9.8)
      expectTexels({ flipX = true }, 30, 20, function(x, y) return 29 - x, y end)
      expectTexels({ flipY = true, source = { 4, 5, 10, 8 } }, 10, 8, function(x, y) return 4 + x, 12 - y end)
      expectTexels({ rotation = math.pi / 2 }, 20, 30, function(x, y) return y, 19 - x end, 30, 10)
      expectTexels({ anchor = "bottomright" }, 30, 20, function(x, y) return x, y end, 40, 30)
      expectTexels({ width = 90, filter = "nearest" }, 90, 60, function(x, y) return x // 3, y // 3 end)
      expectTexels({ scale = { 4, 2 }, filter = "nearest" }, 120, 40, function(x, y) return x // 4, y // 2 end)
    end)

    it("keep a nine-slice's borders", function()
      local function sliced(at, size, own, first, last)
        if at < first then return at end
        if at >= size - last then return own - (size - at) end
        return first + math.floor((at - first + 0.5) * (own - first - last) / (size - first - last))
      end
      expectTexels({ slice = { 3, 4, 7, 6 }, width = 110, height = 40, filter = "nearest" }, 110, 40,
        function(x, y) return sliced(x, 110, 30, 3, 7), sliced(y, 40, 20, 4, 6) end)
    end)

    it("leave no seam in a translucent nine-slice at any place or scale", function()
      local grey = drawing.image(9, 9, function() return 255, 255, 255, 128 end)
      for _, more in ipairs { { scale = 1.37 }, { snap = false }, { rotation = 0.1 } } do
        local style = setmetatable({ slice = 3, width = 101.3, height = 47.7 }, { __index = more })
        local picture = frame(function() win:drawImage(grey, 20.4, 10.6, style) end)
        expect(picture:crop(30, 25, 80, 30), function() return 128 end, 1)
        assert.equal(0, picture:count(function(r) return r > 129 end))
      end
    end)

    it("take a tint and an opacity", function()
      expect(frame(function() win:drawImage(image, 0, 0, { color = "#ff8000", opacity = 0.5 }) end):crop(0, 0, 30, 20),
        function(x, y) return x * 4, y * 2, 0 end, 1)
    end)

    it("blend between texels when enlarged, and never with a sheet's neighbours or clear black", function()
      local ramp = drawing.image(2, 1, function(x) return x * 255, x * 255, x * 255, 255 end)
      expect(frame(function() win:drawImage(ramp, 0, 0, { width = 200, height = 100 }) end),
        function(x) return math.max(0, math.min(255, (x + 0.5 - 50) * 2.55)) end, 2)
      local function cell(x, y) return inBox(x, y, 8, 8, 8, 8) and 255 or 0 end
      local sheet = drawing.image(24, 24, function(x, y) return cell(x, y), cell(x, y), cell(x, y), 255 end)
      local spot = drawing.image(24, 24, function(x, y) return cell(x, y), cell(x, y), cell(x, y), cell(x, y) end)
      local canvas <close> = win:newCanvas(24, 24)
      expect(frame(function()
        win:setCanvas(canvas)
        win:drawImage(sheet, 0, 0)
        win:setCanvas()
        win:clear "#fff"
        for i, scale in ipairs { 0.3, 1.1, 5.5 } do
          win:drawImage(sheet, 30 * i, 5, { source = { 8, 8, 8, 8 }, scale = scale, rotation = 0.2 })
          win:drawImage(canvas, 30 * i, 50, { source = { 8, 8, 8, 8 }, scale = scale, rotation = 0.2 })
          win:drawImage(spot, 30 * i, 0, { scale = scale })
        end
      end), function() return 255 end, 1)
    end)

    it("average out when they shrink", function()
      local checks = drawing.image(256, 256, function(x, y)
        local value = (x + y) % 2 * 255
        return value, value, value, 255
      end)
      for _, size in ipairs { 90, 64, 37, 9 } do
        expect(frame(function() win:drawImage(checks, 0, 0, { width = size }) end):crop(0, 0, size, size),
          function() return 127.5 end, 2)
      end
    end)

    it("have no seam when larger than a page", function()
      local function ramp(x) return math.abs(x % 128 - 64) * 3 end
      local wide = drawing.image(2200, 3, function(x) return ramp(x), 0, 255, 255 end)
      expect(frame(function() win:drawImage(wide, -2000, 0) end):crop(0, 0, 200, 3),
        function(x) return ramp(x + 2000), 0, 255 end)
      expect(frame(function() win:drawImage(wide, -4000, 0, { scale = 4 }) end):crop(0, 0, 200, 12), function(x)
        local at = (x + 4000.5) / 4 - 0.5
        return ramp(at // 1) * (1 - at % 1) + ramp(at // 1 + 1) * (at % 1), 0, 255
      end, 2)
    end)

    it("are drawn after they are closed, if they were open at the call", function()
      local brief = drawing.image(30, 20, texel)
      same(frame(function() win:drawImage(image, 5, 5) end), frame(function()
        win:drawImage(brief, 5, 5)
        brief:close()
      end))
    end)

    it("share a draw call with text and shapes", function()
      frame(function()
        for i = 0, 4 do
          win:drawImage(image, i * 40, 0, { rotation = i / 50 })
          win:renderText(i * 40, 50, "Hi")
          win:drawArc(i * 40, 90, 5, 0, 2)
        end
      end)
      assert.equal(path == "geometry" and 1 or 2, win:stats().drawCalls)
    end)
  end)
end
