-- The commonest calls have fast routes of their own. Each must draw exactly what the general route draws.
local bonsai = require "bonsai"
local drawing = require "spec.support.drawing"
local files = require "spec.support.files"
local pictures = require "spec.support.pictures"
local routes = require "spec.support.routes"

local WORDS = {
  "office", "waffle", "fl", "AVATAR", "To", "9x22", "HP:", "120/300", "->", "!=", "Wave,", "é", "café", "Привет",
  "Ελλάδα", "你好", "i", "1", "f", " ", "\t", "\xC3", "שלום", "\0",
}

local function randomLabels(count)
  local labels = {}
  for i = 1, count do
    local words = {}
    for k = 1, math.random(5) do words[k] = WORDS[math.random(math.random(2) == 1 and 11 or #WORDS)] end
    labels[i] = table.concat(words, math.random(2) == 1 and " " or "")
  end
  return labels
end

-- Draws a frame by the general route, and then as often as a string takes to pass through every fast one. Each of
-- the routes that `expected` names must be taken.
local function agree(path, draw, expected, tolerance)
  local function frame() return (pictures.draw(path, 500, 400, draw)) end
  local general = routes.without(frame, "label", "cached quads", "moved glyphs")
  assert.is_true(general:count() > 1000)
  local taken = routes.taken(function()
    for _ = 1, 4 do drawing.same(general, frame(), tolerance) end
  end)
  for _, route in ipairs(expected) do assert.is_true(taken[route], route) end
end

local LABEL_ROUTES = { "label", "glyph table", "cached quads" }

describe("the dispatcher", function()
  local font = bonsai.loadFont(files.fonts.noto, 14)
  local DRAWING_ROUTES = { "label", "glyph table", "cached quads", "static batch", "per glyph", "general" }

  local function routesOf(...)
    local arguments, names = table.pack(...), {}
    local taken = routes.taken(function()
      pictures.draw("geometry", 500, 400, function(win)
        win:drawRect(0, 0, 1, 1) -- A label only joins a batch that is open.
        win:renderText(5, 5, table.unpack(arguments, 1, arguments.n))
      end)
    end)
    for _, name in ipairs(DRAWING_ROUTES) do names[#names + 1] = taken[name] and name or nil end
    return table.concat(names, ", ")
  end

  local function warmRoutesOf(...)
    for _ = 1, 4 do routesOf(...) end
    return routesOf(...)
  end

  it("takes a new label through a glyph table, and a recurring one through the cache", function()
    assert.equal("label, general", routesOf("0000 0000 0000", font))
    assert.equal("label, glyph table", routesOf("0000 0000", font))
    assert.equal("label, cached quads", (warmRoutesOf("0000 0000", font):gsub("glyph table, ", "")))
  end)

  it("keeps each key that the label route does not list off it", function()
    for _, style in ipairs {
      { underline = true }, { strike = true }, { highlight = "#f00" }, { gradient = { from = "#f00", to = "#00f" } },
      { rotation = 1 }, { scale = 2 }, { reveal = 3 }, { snap = false }, { size = 20 }, { anchor = "center" },
    } do
      assert.equal("cached quads", warmRoutesOf("Level up", font, style), (next(style)))
    end
    assert.equal("cached quads", warmRoutesOf(bonsai.markup "Level [b]up[/b]", font))
    assert.equal("cached quads", warmRoutesOf(bonsai.newText("Level up", font)))
  end)

  it("keeps a large Text in a static batch, and draws animation and vectors glyph by glyph", function()
    assert.equal("static batch", warmRoutesOf(bonsai.newText(("word "):rep(300), font, { width = 480 })))
    assert.equal("per glyph", warmRoutesOf("Level up", font, { wave = 2 }))
    assert.equal("per glyph", warmRoutesOf("Level up", font, { vector = true }))
  end)

  it("sends one quad for each further copy of an image", function()
    local image = drawing.image(2, 2, function() return 255, 255, 255, 255 end)
    local function bytesFor(count)
      return select(2, pictures.draw("geometry", 500, 400, function(win)
        for i = 1, count do win:drawImage(image, i, i) end
      end)).bytesUploaded
    end
    bytesFor(1)
    assert.equal(100 * 16, bytesFor(110) - bytesFor(10))
  end)

  it("leaves the fast routes when they are closed", function()
    assert.matches("^label", warmRoutesOf("Level up", font))
    routes.without(function()
      assert.equal("general", warmRoutesOf("Level up", font))
      assert.equal("general", warmRoutesOf(bonsai.newText(("word "):rep(300), font, { width = 480 })))
    end)
  end)
end)

for _, path in ipairs(pictures.paths) do
  describe("on the " .. path .. " path", function()
    for _, name in ipairs { "dejavu", "noto", "inter", "fira", "garamond" } do
      it("a label in " .. name .. " looks the same by every route", function()
        math.randomseed(#name)
        for _, case in ipairs {
          { size = 13, scale = 1 }, { size = 10.3, scale = 2 }, { size = 11, scale = 1.37 }, { size = 100, scale = 1 },
        } do
          local font <close> = bonsai.loadFont(files.fonts[name], case.size)
          local labels = randomLabels(40)
          agree(path, function(win)
            win:scale(case.scale)
            for i, label in ipairs(labels) do win:renderText(i * 1.3, i * 9.7 / case.scale, label, font, "#80c0ff") end
          end, LABEL_ROUTES)
        end
      end)
    end

    for name, case in pairs {
      outline = { { outline = { width = 1.5, color = "#00f" }, color = "#ff8" }, LABEL_ROUTES },
      outlines = { { outline = { { color = "#f00" }, { width = 2, color = "#0f0" } }, z = 1 }, LABEL_ROUTES },
      shadow = { { shadow = { x = -2.6, y = 1.4, color = "#f008" } }, LABEL_ROUTES },
      ["blur and glow"] = {
        { shadow = { x = 3, blur = 2, color = "#0ff" }, glow = { radius = 3 }, outline = {} }, LABEL_ROUTES,
      },
      ["wide blur"] = { { shadow = { blur = 17, color = "#0ff" } }, { "label", "cached quads" } },
      opacity = { { opacity = 0.6, color = "#8f8", outline = false }, LABEL_ROUTES },
      ["faded outline"] = { { opacity = 0.6, outline = { color = "#f0f" } }, { "cached quads" } },
      ["an anchor and a turn"] = { { anchor = "left", rotation = 0.4 }, { "cached quads" }, 1 },
      ["a wave"] = { { wave = 3, rainbow = 1, time = 0.3, outline = {}, shadow = {} }, { "moved glyphs" }, 1 },
      ["a turned shake"] = { { shake = 2, time = 1, rotation = 0.1, opacity = 0.7 }, { "moved glyphs" }, 1 },
      ["a squeeze"] = { { scale = { 1.3, 0.8 }, width = 133, align = "right" }, { "cached quads" } },
    } do
      it("a label with " .. name .. " looks the same by every route", function()
        math.randomseed(#name)
        for _, scale in ipairs { 1, 2 } do
          local font <close> = bonsai.loadFont(files.fonts.noto, 11.3)
          local labels = randomLabels(40)
          agree(path, function(win)
            win:scale(scale)
            for i, label in ipairs(labels) do win:renderText(i * 1.3 - 3, i * 7 / scale, label, font, case[1]) end
          end, case[2], case[3])
        end
      end)
    end

    it("a long run of new labels looks as each does by the general route, as do those that follow it", function()
      math.randomseed(7)
      local font <close> = bonsai.loadFont(files.fonts.noto, 9)
      for _ = 1, 4 do
        local labels = {}
        for i = 1, 120 do
          labels[i] = i > 100 and "still " .. i or ("fi %d"):format(math.random(10 ^ (i % 9 + 1) // 1)):sub(i % 4 + 1)
        end
        agree(path, function(win)
          for i, label in ipairs(labels) do win:renderText(i % 5 * 70.3, i * 2.4, label, font, "#fff") end
        end, { "glyph table" })
      end
    end)

    it("a label under a clip is cut as the same label is by the general route", function()
      math.randomseed(3)
      local font <close> = bonsai.loadFont(files.fonts.dejavu, 12)
      local labels = randomLabels(60)
      for _, style in ipairs { { color = "#fff" }, { shadow = { x = 4, y = -3, color = "#f00" } } } do
        local function draw(win)
          win:clip(20, 20, 200, 150)
          for i, label in ipairs(labels) do win:renderText(i % 6 * 35 + 15, i * 3, label, font, style) end
        end
        agree(path, draw, LABEL_ROUTES)
        local picture = pictures.draw(path, 500, 400, draw)
        assert.equal(picture:count(), picture:crop(20, 20, 200, 150):count())
      end
    end)

    it("a large Text looks the same from a static batch", function()
      local font <close> = bonsai.loadFont(files.fonts.noto, 12)
      local text <close> = bonsai.newText(table.concat(randomLabels(200), " "), font, { width = 480, outline = {} })
      agree(path, function(win) win:renderText(7, -33, text) end, { "static batch" })
    end)

    it("a plain rectangle and a plain image look the same as styled ones", function()
      local image = bonsai.loadImage { width = 2, height = 2, pixels = ("\255\0\0\255\0\255\0\128"):rep(2) }
      local function frame(paint)
        return pictures.draw(path, 60, 40, function(win)
          win:translate(0.4, -3)
          win:opacity(0.8)
          for i = -2, 12 do
            win:drawRect(i * 5.3, i * 2.5, 4.4, i % 2 == 0 and 0.2 or -7, paint)
            win:drawImage(image, i * 4.7, 30.5, paint)
          end
        end)
      end
      local plain = frame "#ffcc88"
      assert.is_true(plain:count() > 100)
      assert.equal(0, (pictures.difference(plain, frame { color = "#ffcc88" })))
    end)

    it("copies of an image look as styled ones do, among other images, tints and shapes", function()
      local images = {
        drawing.image(6, 5, function(x, y) return x * 40, y * 50, 90, 200 end),
        drawing.image(1500, 2, function(x) return x % 256, 0, 255, 255 end),
      }
      local function frame(paintOf)
        math.randomseed(5)
        return pictures.draw(path, 60, 40, function(win)
          for _ = 1, 200 do
            local tint = math.random(6) == 1 and "#f808" or "#fff"
            win:drawImage(images[math.random(9) // 9 + 1], math.random(-9, 62), math.random(-9, 42), paintOf(tint))
            if math.random(9) == 1 then win:drawRect(math.random(60), math.random(40), 5, 5, { z = -1 }) end
            if math.random(40) == 1 then win:flush() end
          end
        end)
      end
      drawing.same(frame(function(tint) return { color = tint } end), frame(function(tint) return tint end))
    end)

    it("a rounded rectangle from the atlas covers what its geometry says", function()
      for _, radius in ipairs { 3, 8, 20 } do
        local function frame(color, border)
          return pictures.draw(path, 100, 60, function(win)
            win:drawRect(10, 10, 70, 40, { radius = radius, color = color, border = { width = 2, color = border } })
          end)
        end
        local function area(inset) return (70 - 2 * inset) * (40 - 2 * inset) - (4 - math.pi) * (radius - inset) ^ 2 end
        local seamless, stats = frame("#fff", "#fff")
        assert.near(area(0), seamless:ink(), 1)
        assert.near(area(2), frame("#fff", "#000"):ink(), 1)
        assert.near(area(0) - area(2), frame("#0000", "#fff"):ink(), 1)
        assert.is_true(stats.quads <= 15)
      end
    end)
  end)
end
