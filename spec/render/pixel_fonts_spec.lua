-- A pixel font at a whole multiple of its design size has hard edges, however it is placed.
local bonsai = require "bonsai"
local corpus = require "spec.support.corpus_fonts"
local drawing = require "spec.support.drawing"
local pictures = require "spec.support.pictures"

local FONTS = { ["kenney_mini_square.ttf"] = 8, ["press-start-2p-latin-400-normal.woff2"] = 16 }

local function isGrey(r, g, b)
  return r % 255 > 0 or g % 255 > 0 or b % 255 > 0
end

local function trimmed(picture)
  local box = picture:bounds()
  return picture:crop(box.left, box.top, box.right - box.left, box.bottom - box.top)
end

for _, path in ipairs(pictures.paths) do
  local win, frame = drawing.on(path, 400, 160)

  for name, size in pairs(FONTS) do
    describe(name .. " on the " .. path .. " path", function()
      local reason = corpus.obstacle(name)
      if reason then return pending(reason) end
      local font = bonsai.loadFont("../shared/corpus/fonts/" .. name, size)

      local function label(style, text)
        return frame(function() win:renderText(130.3, 60.5, text or "New game", font, style) end)
      end

      it("has the same pixels wherever it is anchored or aligned", function()
        local plain = trimmed(label())
        for _, style in ipairs {
          { anchor = "center" }, { anchor = { 0.37, 0.41 } }, { width = 201, align = "center" }, { vector = true },
          { width = 200.6, align = "right" }, { anchor = "center", animate = function() return 0.4, 0.4 end },
        } do
          drawing.same(plain, trimmed(label(style)))
        end
      end)

      it("has no grey pixel with any hard effect, animation or whole scale", function()
        for _, style in ipairs {
          { bold = true }, { italic = true }, { outline = { width = 1, color = "#f00" } }, { letterSpacing = 0.4 },
          { shadow = { x = 1.5, y = 0.5, color = "#00f" } }, { underline = true, strike = true }, { scale = 2 },
          { scale = { 1, 3 } }, { size = size * 2 }, { rotation = math.pi / 2 }, { wave = 2.5, time = 0.3 },
          { shake = 1.5, time = 1 }, { lineHeight = 1.37 }, { direction = "ttb" },
          { size = 416, anchor = { 0.1, 0.3 } },
        } do
          local key = next(style)
          style.anchor = style.anchor or "center"
          local picture = label(style, "New\ngame")
          assert.is_true(picture:count() > 50, key)
          assert.equal(0, picture:count(isGrey), key)
        end
      end)

      it("is hard at once when a zoom reaches a whole scale", function()
        for step = 3, 1, -1 do label { scale = 2 - step / 100, anchor = "center" } end
        assert.equal(0, label { scale = 2, anchor = "center" }:count(isGrey))
      end)
    end)
  end
end
