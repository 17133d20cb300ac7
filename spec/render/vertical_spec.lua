-- Vertical text, ruby and dots take every effect.
local bonsai = require "bonsai"
local drawing = require "spec.support.drawing"
local pictures = require "spec.support.pictures"

local font = drawing.font(24, "cjk")
local SIDE = 160

local function vertical(style)
  return setmetatable({ direction = "ttb", language = "ja" }, { __index = style })
end

local function with(style, more)
  return setmetatable(more, { __index = style })
end

local function trimmed(picture)
  local box = picture:bounds()
  return picture:crop(box.left, box.top, box.right - box.left, box.bottom - box.top)
end

local function turnedClockwise(picture)
  local bytes = {}
  for y = 0, picture.width - 1 do
    for x = 0, picture.height - 1 do bytes[#bytes + 1] = string.char(picture:at(y, picture.height - 1 - x)) end
  end
  return pictures.new(table.concat(bytes), picture.height, picture.width)
end

local function onlyIn(channel)
  return function(r, g, b) return select(channel, r, g, b) > 200 and r + g + b < 280 end
end

for _, path in ipairs(pictures.paths) do
  local win, frame = drawing.on(path, SIDE, SIDE)

  local function label(text, style)
    return frame(function() win:renderText(80, 20, text, font, with(style, { anchor = "top" })) end)
  end

  describe("vertical text on the " .. path .. " path", function()
    local mixed = bonsai.markup "[ruby=ゆう]勇[/ruby]Ab[dots]強[/dots][u]い[/u]"

    it("turns Latin a quarter clockwise, and leaves an ideograph upright", function()
      local latin = frame(function() win:renderText(20, 20, "Fig", font) end)
      drawing.same(turnedClockwise(trimmed(latin)), trimmed(label("Fig", vertical {})), 1)
      local area, x, y = trimmed(label("下", {})):ink()
      local uprightArea, uprightX, uprightY = trimmed(label("下", vertical {})):ink()
      assert.near(area, uprightArea, 1)
      assert.near(x, uprightX, 0.8)
      assert.near(y, uprightY, 0.1)
    end)

    it("casts its shadow in the screen's direction", function()
      for _, more in ipairs { {}, { wave = 0.001, time = 0 }, { vector = true } } do
        local _, x, y = label(mixed, vertical(more)):ink()
        local style = with(more, { color = "#0000", shadow = { x = 7, y = -3, color = "#fff" } })
        local _, shadowX, shadowY = label(mixed, vertical(style)):ink()
        assert.near(x + 7, shadowX, 0.1)
        assert.near(y - 3, shadowY, 0.1)
      end
    end)

    it("runs a gradient down its box, or across its line", function()
      local _, height = font:measure("口HH口", vertical {})
      for _, more in ipairs { {}, { wave = 0.001, time = 0 }, { outline = {}, opacity = 0.999 } } do
        local white = label("口HH口", vertical(more))
        local gradient = { from = "#f00", to = "#00f" }
        local style = vertical(with(more, { gradient = gradient }))
        drawing.expect(label("口HH口", style), function(x, y)
          local amount = (y + 0.5 - 20) / height
          return white:at(x, y) >= 254 and 255 * (1 - amount), 0, 255 * amount
        end, 5)
        gradient.horizontal = true
        drawing.expect(label("口HH口", style), function(x, y)
          local metrics = font:metrics()
          local amount = 0.5 + (x + 0.5 - 80) / (metrics.ascent + metrics.descent)
          return white:at(x, y) >= 254 and 255 * (1 - amount), 0, 255 * amount
        end, 8)
      end
    end)

    it("is underlined on its left and struck through its middle", function()
      local plain = label("口口", vertical {}):bounds()
      assert.is_true(label("\u{3000}\u{3000}", vertical { underline = true }):bounds().right <= plain.left)
      local strike = label("\u{3000}\u{3000}", vertical { strike = true }):bounds()
      assert.near(80, (strike.left + strike.right) / 2, 0.6)
      assert.same({ 20, 68 }, { strike.top, strike.bottom })
    end)

    it("keeps an icon upright", function()
      local icon = drawing.image(2, 2, function(x) return 255 * (1 - x), 0, 255 * x, 255 end, "nearest")
      local picture = label(bonsai.markup("口{1}", { icon }), vertical {})
      assert.equal(picture:bounds(onlyIn(1)).right, picture:bounds(onlyIn(3)).left)
    end)

    it("looks the same at rest when animated, and half as strong when faded", function()
      for _, direction in ipairs { "ttb", "ltr" } do
        local style = { direction = direction, outline = { color = "#f00" }, shadow = { x = 3, color = "#00f" } }
        local plain = label(mixed, style)
        drawing.same(plain, label(mixed, with(style, { animate = function() end })), 1)
        drawing.expect(label(mixed, with(style, { opacity = 0.5 })), function(x, y)
          local r, g, b = plain:at(x, y)
          return r / 2, g / 2, b / 2
        end, 3)
      end
    end)

    it("waves sideways", function()
      local _, x, y = label("口", vertical {}):ink()
      local _, wavedX, wavedY = label("口", vertical { wave = 8, time = 0.25 }):ink()
      assert.near(8, math.abs(wavedX - x), 0.1)
      assert.near(y, wavedY, 0.1)
    end)

    it("shows the right columns of a long text that is scrolled", function()
      local columns = {}
      for i = 1, 2000 do columns[i] = drawing.ideographs(i, 3) .. "Ab" end
      local long = bonsai.newText(table.concat(columns, "\n"), font, vertical { anchor = "topright" })
      local few = bonsai.newText(table.concat(columns, "\n", 1501, 1510), font, vertical { anchor = "topright" })
      local step = long:size() / 2000
      local _, x, y = frame(function() win:renderText(SIDE, 10, few) end):ink()
      local _, longX, longY = frame(function() win:renderText(SIDE + 1500 * step, 10, long) end):ink()
      assert.near(x, longX, 1)
      assert.near(y, longY, 0.1)
    end)
  end)

  describe("a long text in perspective on the " .. path .. " path", function()
    it("shows its far lines when they are scrolled into view, with the horizon in sight", function()
      local crawl = bonsai.newText(("HHH\n"):rep(3000), font, { anchor = "top" })
      local _, height = crawl:size()
      assert.is_true(frame(function()
        win:translate(80, 100)
        win:perspective(100)
        win:rotateX(1)
        win:renderText(0, 200 - height, crawl)
      end):count() > 100)
    end)
  end)
end
