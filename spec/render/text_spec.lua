-- renderText with no effects: glyphs, colours, places and costs.
local bonsai = require "bonsai"
local drawing = require "spec.support.drawing"
local files = require "spec.support.files"
local pictures = require "spec.support.pictures"

local expect, same = drawing.expect, drawing.same
local font = drawing.font(16)

for _, path in ipairs(pictures.paths) do
  describe("text on the " .. path .. " path", function()
    local win, frame = drawing.on(path)

    local function label(text, style, x, y)
      return frame(function() win:renderText(x or 10, y or 10, text, font, style) end)
    end

    it("has FreeType's own pixels", function()
      for _, case in ipairs { { "dejavu", 13, "g" }, { "inter", 17.5, "R" }, { "cjk", 48, "鬱" } } do
        local name, size, character = table.unpack(case)
        local own, glyph = drawing.font(size, name), drawing.freetype(files.fonts[name], size, character)
        local baseline = 10 + math.floor(drawing.baseline(character, own) + 0.5)
        local picture = frame(function() win:renderText(20, 10, character, own) end)
        expect(picture, function(x, y) return glyph(x - 20, y - baseline) end)
      end
    end)

    it("has them from A to Z at 200 pixels", function()
      local large, big, bigFrame = drawing.font(200), drawing.on(path, 210, 200)
      local baseline = math.floor(drawing.baseline("A", large) + 0.5) - 25
      for code = ("A"):byte(), ("Z"):byte() do
        local letter = string.char(code)
        local picture = bigFrame(function() big:renderText(12, -25, letter, large) end)
        local glyph = drawing.freetype(files.fonts.dejavu, 200, letter)
        expect(picture, function(x, y) return (x + y) % 7 == 0 and glyph(x - 12, y - baseline) end)
      end
    end)

    it("takes every form of colour", function()
      local white = label "Hg"
      for _, color in ipairs {
        { 1, 0.8, 0.2 }, { 1, 0.8, 0.2, 1 }, { 1.2, 0.8, 0.2, 1.01 }, "#fc3", "#FC3F", "#ffcc33", "#ffcc33ff", 0xFFCC33,
        bonsai.rgba(0xFFCC33FF), bonsai.color "#fc3", { color = "#fc3" }, { color = { 1, 0.8, 0.2 } },
        setmetatable({}, { __index = { color = 0xFFCC33 } }),
      } do
        expect(label("Hg", color):crop(0, 0, 40, 30), function(x, y)
          local coverage = white:at(x, y)
          return coverage, coverage * 0.8, coverage * 0.2
        end, 1)
      end
      for _, color in ipairs { { 1, 1, 1, 0.4 }, "#fff6", "#ffffff66", bonsai.rgba(0xFFFFFF66), { opacity = 0.4 } } do
        expect(label("Hg", color):crop(0, 0, 40, 30), function(x, y) return white:at(x, y) * 0.4 end, 1)
      end
    end)

    it("sees a colour or a style that has changed since the last call", function()
      local color, style = { 1, 0, 0 }, { color = { 1, 0, 0 }, outline = { width = 1, color = "#00f" } }
      for _ = 1, 3 do
        label("Hg", color)
        label("Hg", style)
      end
      same(frame(function()
        win:renderText(10, 10, "Hg", font, "#f00")
        win:renderText(50, 10, "Hg", font, "#ff0")
        win:renderText(10, 50, "Hg", font, { color = "#f00", outline = { width = 1, color = "#00f" } })
        win:renderText(50, 50, "Hg", font, { color = "#f0f", size = 24, outline = { width = 3, color = "#0f0" } })
      end), frame(function()
        win:renderText(10, 10, "Hg", font, color)
        color[2] = 1
        win:renderText(50, 10, "Hg", font, color)
        win:renderText(10, 50, "Hg", font, style)
        style.color[3], style.size, style.outline.width, style.outline.color = 1, 24, 3, "#0f0"
        win:renderText(50, 50, "Hg", font, style)
      end))
    end)

    it("shows bad bytes as U+FFFD, goes on past a NUL, and writes numbers as Lua does", function()
      same(label "caf\u{FFFD}", label "caf\xC3")
      same(label "ab", label "a\0b")
      for _, number in ipairs { 1200, -0.5, 3.0, 1e100, math.mininteger } do
        same(label(tostring(number)), label(number))
      end
    end)

    it("is the system's sans at 16 by default", function()
      same(frame(function() win:renderText(10, 10, "Hg", bonsai.systemFont("sans", 16), "#fff") end),
        frame(function() win:renderText(10, 10, "Hg") end))
    end)

    it("leaves white white, directly and through a transparent canvas", function()
      local canvas <close> = win:newCanvas(200, 100)
      local function draw()
        win:renderText(5, 5, "White on white", font)
        win:renderText(5, 30, "Turned", font, { rotation = 0.2, opacity = 0.6, outline = { color = "#fff" } })
        win:renderText(100, 30, "Soft", font, { glow = {}, snap = false, vector = true, size = 40 })
      end
      expect(frame(function()
        win:setCanvas(canvas)
        draw()
        win:setCanvas()
        win:clear "#fff"
        draw()
        win:drawImage(canvas, 0, 0)
        win:drawImage(canvas, 3, 3, { scale = 1.7 })
      end), function() return 255 end, 1)
    end)

    it("fills the box that was measured, at a size other than the font's own", function()
      local style = { size = 25, highlight = "#fff" }
      local width, height = font:measure("a\nb\nc", style)
      local box = label("a\nb\nc", style, 10, 5):bounds()
      assert.same({ 10, 5 }, { box.left, box.top })
      assert.near(width, box.right - box.left, 1)
      assert.near(height, box.bottom - box.top, 1)
      same(frame(function() win:renderText(10, 5, "a\nb\nc", drawing.font(25)) end),
        label("a\nb\nc", { size = 25 }, 10, 5))
    end)

    it("spaces letters evenly, by their unrounded advances", function()
      local picture, advance = label "llllllll", font:measure "l"
      local _, first = label "l":ink()
      for i = 0, 7 do
        local left = math.floor(first + (i - 0.5) * advance + 0.5)
        local _, middle = picture:crop(left, 0, math.floor(advance), 40):ink()
        assert.near(first + i * advance, left + middle, 0.25)
      end
    end)

    it("stays crisp as it moves a tenth of a pixel at a time", function()
      for at = 10.01, 11.1, 0.1 do
        local whole = math.floor(at + 0.5)
        same(label("Hello", nil, whole, whole), label("Hello", nil, at, at))
      end
    end)

    it("glides on request, and loses no rows", function()
      local area, across, down = label "Hello":ink()
      for step = 0, 10 do
        local movedArea, x, y = label("Hello", { snap = false }, 10 + step / 10, 10 + step / 10):ink()
        assert.near(area, movedArea, area / 100)
        assert.near(across + step / 10, x, 0.03)
        assert.near(down + step / 10, y, 0.03)
      end
      same(label("Hello", { snap = false }, 10.3), frame(function()
        win:snap(false)
        win:renderText(10.3, 10, "Hello", font)
      end))
    end)

    it("reveals whole characters where the full text has them", function()
      local text, style = "Ab e\u{301}\u{323} 👨\u{200D}👩\u{200D}👧 wraps", { width = 80 }
      for count, shown in pairs { [1] = "A", [4] = "Ab e\u{301}\u{323}", [9] = text:sub(1, -4) } do
        local hidden = bonsai.markup { shown, { text:sub(#shown + 1), color = "#0000" } }
        same(label(hidden, style), label(text, { width = 80, reveal = count + 0.9 }))
      end
      assert.is_nil(label(text, { reveal = 0 }):bounds())
      same(label(text, style), label(text, { width = 80, reveal = 99 }))
      assert.equal(label "שלום":bounds().right, label("שלום", { reveal = 1 }):bounds().right)
    end)

    it("draws the same from a Text, and whether or not its quads are cached", function()
      local text = "Fresh AV 你好 😀\n" .. path
      for _, style in ipairs {
        {}, { width = 70, align = "right" }, { outline = { width = 2, color = "#f00" }, shadow = { color = "#00f" } },
        { outline = { color = "#f00" }, opacity = 0.5 }, { rotation = 0.3 }, { underline = true, reveal = 7 },
        { gradient = { from = "#f00", to = "#00f" } }, { gradient = { from = "#f00", to = "#00f", horizontal = true } },
      } do
        local first = label(text, style, -3, -4)
        for _ = 1, 3 do same(first, label(text, style, -3, -4)) end
        same(first, frame(function() win:renderText(-3, -4, bonsai.newText(text, font, style)) end))
      end
    end)

    it("follows a Text's changes", function()
      local text = bonsai.newText("one", font, "#f00")
      local function draw(style) return frame(function() win:renderText(10, 10, text, style) end) end
      for _ = 1, 3 do draw() end
      text:set "two"
      same(label("two", "#f00"), draw())
      same(label("two", "#0f0"), draw "#0f0")
      text:setStyle { size = 30 }
      same(label("two", { size = 30 }), draw())
    end)

    it("draws a frame of labels in one call, with a quad for each glyph that has ink", function()
      frame(function()
        for i = 1, 100 do
          win:drawRect(i, 0, 5, 5, "#888")
          win:renderText(i, i % 80, "a b c", font, { i / 100, 1, 1 })
        end
      end)
      assert.same({ 1, 400 }, { win:stats().drawCalls, win:stats().quads })
    end)

    it("makes no Lua garbage in a warm frame", function()
      local into, image = {}, drawing.image(4, 4, function() return 9, 9, 9, 255 end)
      local panel, turned = { radius = 4, border = {} }, { rotation = 1 }
      local text = bonsai.newText(bonsai.markup "[u]a[/u] 😀", font)
      local styles = {
        { 1, 0, 0 }, { animate = function(i) return 0, i end, wave = 1 }, { outline = { width = 2 }, opacity = 0.5 },
      }
      local function draw(count)
        win:clear()
        for _, style in ipairs(styles) do win:renderText(0, 0, count, font, style) end
        win:push()
        win:translate(count, 0)
        win:clip(0, 0, 50, 50)
        win:drawRect(0, 0, 40, 20, panel)
        win:drawImage(image, 0, 0, turned)
        win:renderText(0, 0, text)
        win:pop()
        win:present()
        win:stats(into)
      end
      collectgarbage "stop"
      finally(function() collectgarbage "restart" end)
      draw(0)
      local before = collectgarbage "count"
      for count = 1, 20 do draw(count * 1.5) end
      local after = collectgarbage "count"
      assert.equal(before, after)
    end)
  end)
end
