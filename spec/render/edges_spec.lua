-- Edges: even thickness at fractional scales, and smooth outlines for what is turned.
local drawing = require "spec.support.drawing"
local pictures = require "spec.support.pictures"

local function white(width, height, filter)
  return drawing.image(width, height, function() return 255, 255, 255, 255 end, filter)
end

-- The lengths of the runs of white pixels along a row or a column. Any grey fails.
local function runs(picture, x, y, dx, dy)
  local lengths, length = {}, 0
  while x < picture.width and y < picture.height do
    local red = picture:at(x, y)
    assert(red == 0 or red == 255, ("the pixel at %d, %d is grey"):format(x, y))
    if red == 0 and length > 0 then lengths[#lengths + 1] = length end
    length = red == 255 and length + 1 or 0
    x, y = x + dx, y + dy
  end
  return lengths
end

local function sixOf(value) return { value, value, value, value, value, value } end

for _, path in ipairs(pictures.paths) do
  local win, frame = drawing.on(path)

  describe("rules at a fractional scale on the " .. path .. " path", function()
    local kinds = {
      rectangles = function(at, width) win:drawRect(at, 2, width, 30) end,
      ["styled rectangles"] = function(at, width) win:drawRect(at, 2, width, 30, { z = 1 }) end,
      lines = function(at, width) win:drawLine(at, 2, at, 32, { width = width }) end,
      ["lines drawn upwards"] = function(at, width) win:drawLine(at, 32, at, 2, { width = width }) end,
    }
    for name, draw in pairs(kinds) do
      it("are equally thick as " .. name, function()
        for _, case in ipairs { { 1.5, 1, 2 }, { 1.25, 1, 1 }, { 1.75, 1, 2 }, { 1.25, 2, 3 }, { 1.1, 3, 3 } } do
          local scale, width, pixels = case[1], case[2], case[3]
          local function six(setUp)
            return frame(function()
              setUp()
              win:scale(scale)
              for i = 0, 5 do draw(3 + i * 9, width) end
            end)
          end
          assert.same(sixOf(pixels), runs(six(function() end), 0, 20, 1, 0))
          assert.same(sixOf(pixels), runs(six(function() win:world(200, 0, 0, 100) end), 0, 20, 1, 0))
          local turned = six(function()
            win:translate(100, 0)
            win:rotate(math.pi / 2)
          end)
          assert.same(sixOf(pixels), runs(turned, 80, 0, 0, 1))
        end
      end)
    end

    it("are equal as wide lines and as dots", function()
      local picture = frame(function()
        win:scale(1.5)
        for i = 0, 5 do
          win:drawLine(10 + i * 15, 0, 10 + i * 15, 9, { width = 9 })
          win:drawRect(10 + i * 15, 20, 1, 1)
        end
      end)
      assert.same({ sixOf(14), sixOf(2) }, { runs(picture, 0, 5, 1, 0), runs(picture, 0, 30, 1, 0) })
    end)

    it("tile with no gap or overlap where they meet", function()
      for _, scale in ipairs { 1.25, 1.5 } do
        for _, cell in ipairs { { 1, 48 }, { 48, 1 }, { 3, 3 }, { 1, 1 }, { 6, 12 } } do
          for _, step in ipairs { 1, -1 } do
            local picture = frame(function()
              win:scale(scale)
              local width, height, first = cell[1], cell[2], step > 0 and 0 or 48
              for y = first, 48 - first, step * height do
                for x = first, 48 - first, step * width do win:drawRect(x, y, width, height, "#ffffff80") end
              end
            end)
            drawing.expect(picture, function(x, y) return x > 1 and y > 1 and x < 58 and y < 58 and 128 or nil end)
          end
        end
      end
    end)

    it("give a nine-slice equal borders", function()
      local image = drawing.image(5, 5, function(x)
        local level = (x == 0 or x == 4) and 255 or 0
        return level, level, level, 255
      end, "nearest")
      for x = 1, 2 do
        local picture = frame(function()
          win:scale(1.5)
          win:drawImage(image, x, 0, { width = 40, height = 20, slice = 1 })
        end)
        assert.same({ 2, 2 }, runs(picture, 0, 9, 1, 0))
      end
    end)

    it("keep a gradient's direction when they are mirrored or turned", function()
      local style = { gradient = { from = "#f00", to = "#00f" } }
      local picture = frame(function()
        win:translate(50, 50)
        win:scale(1, -1)
        win:drawRect(0, 0, 10, 40, style)
        win:rotate(math.pi / 2)
        win:drawRect(-20, 0, 10, 40, style)
      end)
      for _, ends in ipairs { { 55, 49, 55, 10 }, { 49, 65, 10, 65 } } do
        assert.is_true(picture:rgb(ends[1], ends[2])[1] > 245 and picture:rgb(ends[3], ends[4])[3] > 245)
      end
    end)
  end)

  describe("turned edges on the " .. path .. " path", function()
    local box = { { -40, -20, 40, -20, 40, 20, -40, 20 } }
    local function canvas(width, height)
      local made = win:newCanvas(width, height)
      win:setCanvas(made)
      win:clear "#fff"
      win:setCanvas()
      return made
    end
    local function picture(make, width, height, style)
      return function()
        style.width, style.height = 80, 40
        win:drawImage(make(width, height), -40, -20, style)
      end
    end
    local kinds = {
      ["an image"] = picture(white, 80, 40, {}),
      ["an enlarged image"] = picture(white, 4, 2, {}),
      ["a shrunken image"] = picture(white, 320, 160, {}),
      ["an image of several tiles"] = picture(white, 1280, 8, { flipX = true }),
      ["a sheet's cell"] = picture(white, 60, 60, { source = { 9, 9, 20, 10 } }),
      ["a nine-slice"] = picture(white, 12, 12, { slice = 4 }),
      ["a canvas"] = picture(canvas, 80, 40, {}),
      ["part of a canvas"] = picture(canvas, 60, 60, { source = { 9, 9, 20, 10 } }),
      ["a clip"] = function()
        win:clip(-40, -20, 80, 40)
        win:drawRect(-200, -200, 400, 400)
      end,
      ["a clip that is given three times"] = function()
        for _ = 1, 3 do win:clip(-40, -20, 80, 40) end
        win:origin()
        win:drawRect(0, 0, 200, 100)
      end,
    }
    for name, draw in pairs(kinds) do
      it("have the true coverage for " .. name, function()
        if name:find "canvas" and not win:info().canvases then return pending "the hardware has no canvases" end
        for _, angle in ipairs { 0.1, 0.5 } do
          local seen = frame(function()
            win:translate(100, 50)
            win:rotate(angle)
            draw()
          end)
          -- A hard edge is off by up to 127.
          drawing.expect(seen, drawing.coverage(box, drawing.turning(angle, 100, 50)), 50)
          assert.near(80 * 40, seen:ink(), 4)
        end
      end)
    end

    it("are smooth in perspective", function()
      for _, name in ipairs { "an image", "a clip" } do
        local seen = frame(function()
          win:translate(100, 50)
          win:perspective(200)
          win:rotateY(0.6)
          kinds[name]()
        end)
        drawing.expect(seen, drawing.coverage(box, function(x, y)
          local w = 1 + x * math.sin(0.6) / 200
          return 100 + x * math.cos(0.6) / w, 50 + y / w
        end), 50)
      end
    end)

    it("stay hard for pixel art", function()
      local seen = frame(function() win:drawImage(white(8, 4, "nearest"), 60, 20, { scale = 9, rotation = 0.3 }) end)
      assert.equal(0, seen:count(function(red) return red < 255 end))
      assert.near(72 * 36, seen:count(), 12)
    end)
  end)
end
