-- Translucent text has one tone, wherever its glyphs and layers overlap.
local bonsai = require "bonsai"
local drawing = require "spec.support.drawing"
local pictures = require "spec.support.pictures"

local NOTO = "/usr/share/fonts/truetype/noto/"
local arabic = bonsai.loadFont(NOTO .. "NotoSansArabic-Regular.ttf", 48)
local hindi = bonsai.loadFont(NOTO .. "NotoSansDevanagari-Regular.ttf", 48)
local latin = drawing.font(32)
local ARABIC, HINDI = "السلام عليكم", "नमस्ते दुनिया"

local function with(style, more)
  return setmetatable(more, { __index = style })
end

for _, path in ipairs(pictures.paths) do
  local win, frame = drawing.on(path, 320, 120)

  local function label(text, font, style)
    return frame(function() win:renderText(20, 20, text, font, style) end)
  end

  local function expectOneTone(picture)
    assert.equal(0, picture:count(function(r) return r > 131 end))
    assert.is_true(picture:count(function(r) return r > 125 end) > 100)
  end

  -- Smoothed edges that only meet are left as they are, and come out a little stronger.
  local function expectHalfOf(opaque, picture)
    expectOneTone(picture)
    drawing.expect(picture, function(x, y) return opaque:at(x, y) / 2 end, 18)
  end

  describe("translucent text on the " .. path .. " path", function()
    it("has no darker joins, however it is faded and however often it is drawn", function()
      for text, font in pairs { [ARABIC] = arabic, [HINDI] = hindi } do
        local opaque = label(text, font)
        for _ = 1, 3 do
          expectHalfOf(opaque, label(text, font, { opacity = 0.5 }))
          expectOneTone(label(text, font, "#ffffff80"))
          expectOneTone(frame(function()
            win:drawRect(0, 0, 1, 1, "#000")
            win:opacity(0.5)
            win:renderText(20, 20, text, font)
          end))
        end
      end
    end)

    it("has none when turned, animated, revealed, in vectors or in perspective", function()
      for _, style in ipairs {
        { rotation = 0.1 }, { wave = 1, time = 0 }, { reveal = 9 }, { vector = true },
        { scale = 10, anchor = "center" }, { direction = "ttb" },
        { gradient = { from = "#fff", to = "#fff" } }, { animate = function() return 0, 0, 1.2 end },
      } do
        expectOneTone(label(ARABIC, arabic, with(style, { opacity = 0.5 })))
      end
      expectOneTone(frame(function()
        win:perspective(300)
        win:rotateY(0.3)
        win:renderText(20, 20, HINDI, hindi, { opacity = 0.5 })
      end))
    end)

    it("has none between spans, in a shadow, under a line or in tight Latin", function()
      expectOneTone(label(bonsai.markup "علي[color=#ffff00]كم[/color]", arabic, { opacity = 0.5 }))
      expectOneTone(label(bonsai.markup("[color=#ffffff80]" .. HINDI .. "[/color]"), hindi))
      expectOneTone(label(HINDI, hindi, { color = "#0000", shadow = { x = 3, color = "#ffffff80" } }))
      expectOneTone(label("gypsy", latin, { color = "#ffffff80", underline = true, strike = true }))
      expectOneTone(label("MMMM", latin, { opacity = 0.5, letterSpacing = -9 }))
    end)

    it("has none between close lines, or between characters that fade on their own", function()
      expectOneTone(label("MMMM\nWWWW", latin, { opacity = 0.5, lineHeight = 0.4 }))
      local lines = bonsai.newText("gjpq\nHHHH", latin, { lineHeight = 0.6 })
      expectOneTone(frame(function() win:renderText(20, 20, lines, "#ffffff80") end))
      for text, font in pairs { [ARABIC] = arabic, [HINDI] = hindi } do
        expectOneTone(label(text, font, { reveal = 500, fadeIn = 1000 }))
        expectOneTone(label(text, font, { animate = function() return 0, 0, 1, 0, nil, 0.5 end }))
      end
    end)

    it("follows a change of colour where spans were merged", function()
      local text = bonsai.markup "علي[color=#0000ff]كم[/color]"
      for _ = 1, 3 do label(text, arabic, { opacity = 0.5, color = "#f00" }) end
      assert.equal(0, label(text, arabic, { opacity = 0.5, color = "#0f0" }):count(function(r) return r > 0 end))
    end)

    it("keeps a quad for each glyph that overlaps nothing", function()
      label("Level 12", latin, { opacity = 0.5 })
      assert.equal(7, win:stats().quads)
    end)

    it("has an even outline while it is animated", function()
      local outline, translucent = { width = 6, color = "#fff" }, { width = 6, color = "#ffffff80" }
      for _, style in ipairs {
        { wave = 4, time = 0.2 }, { shake = 2, time = 1 }, { wave = 3, time = 0, rotation = 0.1, underline = true },
        { animate = function(index) return 0, 0, 1 + index / 10, index / 9 end }, { reveal = 3.5, fadeIn = 1 },
      } do
        local opaque = label("WWWW", latin, with(style, { color = "#0000", outline = outline }))
        local tolerance = (style.rotation or style.fadeIn) and 64 or 3
        for _, faded in ipairs { { outline = translucent }, { outline = outline, opacity = 0.5 } } do
          faded.color = "#0000"
          local picture = label("WWWW", latin, with(style, faded))
          expectOneTone(picture)
          drawing.expect(picture, function(x, y) return opaque:at(x, y) / 2 end, tolerance)
        end
      end
    end)

    it("has no seam where its picture is cut into tiles", function()
      local small <close> = bonsai.createWindow {
        headless = true, path = path, width = 700, height = 100, atlasBudget = 1024 * 1024,
      }
      for _, rotation in ipairs { 0, 0.02 } do
        local picture = pictures.frame(small, function()
          small:renderText(5, 20, ("W"):rep(22), latin, { highlight = "#fff", opacity = 0.5, rotation = rotation })
        end)
        assert.is_true(small:stats().quads > 1)
        drawing.expect(picture, function(x, y) return x > 10 and x < 690 and y == 44 and 128 end, 2)
      end
    end)
  end)
end

describe("text that fades as one", function()
  it("is whole on a target of any size", function()
    local win <close> = bonsai.createWindow { headless = true, width = 8300, height = 8080 }
    local text = "W" .. ("\n"):rep(210) .. ("\t"):rep(2) .. "W"
    local style = { outline = { width = 2, color = "#fff" }, opacity = 0.5, tabs = 4100 }
    win:renderText(10, 10, text, latin, style)
    win:renderText(10, 10, "W", latin, style)
    win:present()
    assert.equal(3, win:stats().quads)
  end)
end)
