-- The commonest calls have quick routes of their own. Each must draw exactly what the general route draws.
local bonsai = require "bonsai"
local files = require "spec.support.files"
local pictures = require "spec.support.pictures"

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

-- `reveal` keeps a style off the quick routes, and keeps its stamps apart.
local function byGeneralRoute(style)
  return setmetatable({ reveal = 1000 }, { __index = style })
end

for _, path in ipairs(pictures.paths) do
  describe("on the " .. path .. " path", function()
    for _, name in ipairs { "dejavu", "noto", "inter", "fira", "garamond" } do
      it("a label in " .. name .. " looks the same when new, when seen again and when styled", function()
        math.randomseed(#name)
        for _, case in ipairs {
          { size = 13, scale = 1 }, { size = 10.3, scale = 2 }, { size = 11, scale = 1.37 }, { size = 100, scale = 1 },
        } do
          local font <close> = bonsai.loadFont(files.fonts[name], case.size)
          local labels = randomLabels(40)
          local function frame(color)
            return pictures.draw(path, 600, 400, function(win)
              win:scale(case.scale)
              for i, label in ipairs(labels) do win:renderText(i * 1.3, i * 9.7 / case.scale, label, font, color) end
            end)
          end
          local styled = frame { color = "#80c0ff", underline = false }
          assert.is_not.equal(pictures.draw(path, 600, 400, function() end).rgba, styled.rgba)
          for sight = 1, 3 do assert.equal(0, (pictures.difference(styled, frame "#80c0ff")), "sight " .. sight) end
        end
      end)
    end

    for name, style in pairs {
      outline = { outline = { width = 1.5, color = "#00f" }, color = "#ff8" },
      outlines = { outline = { { width = 1, color = "#f00" }, { width = 2, color = "#0f0" } }, z = 1 },
      shadow = { shadow = { x = -2.6, y = 1.4, color = "#f008" } },
      ["blur and glow"] = { shadow = { x = 3, blur = 2, color = "#0ff" }, glow = { radius = 3 }, outline = {} },
      ["wide blur"] = { shadow = { blur = 17, color = "#0ff" } },
      opacity = { opacity = 0.6, color = "#8f8", outline = false },
      ["faded outline"] = { opacity = 0.6, outline = { color = "#f0f" } },
    } do
      it("a label with " .. name .. " looks the same when new, when seen again and by the general route", function()
        math.randomseed(#name)
        for _, scale in ipairs { 1, 2 } do
          local font <close> = bonsai.loadFont(files.fonts.noto, 11.3)
          local labels = randomLabels(40)
          local function frame(paint)
            return pictures.draw(path, 400, 300, function(win)
              win:scale(scale)
              for i, label in ipairs(labels) do win:renderText(i * 1.3 - 3, i * 7 / scale, label, font, paint) end
            end)
          end
          local general = frame(byGeneralRoute(style))
          assert.is_true(general:count() > 1000)
          for sight = 1, 4 do assert.equal(0, (pictures.difference(general, frame(style))), "sight " .. sight) end
        end
      end)
    end

    it("a long run of new labels looks as each does by the general route, as do those that follow it", function()
      math.randomseed(7)
      local font <close> = bonsai.loadFont(files.fonts.noto, 9)
      for round = 1, 6 do
        local labels = {}
        for i = 1, 120 do
          labels[i] = i > 100 and "still " .. i or ("fi %d"):format(math.random(10 ^ (i % 9 + 1) // 1)):sub(i % 4 + 1)
        end
        local function frame(paint)
          return pictures.draw(path, 400, 300, function(win)
            for i, label in ipairs(labels) do win:renderText(i % 5 * 70.3, i * 2.4, label, font, paint) end
          end)
        end
        local quick = frame "#fff"
        assert.equal(0, (pictures.difference(frame(byGeneralRoute {}), quick)), "round " .. round)
      end
    end)

    it("a label under a clip is cut as the same label is by the general route", function()
      math.randomseed(3)
      local font <close> = bonsai.loadFont(files.fonts.dejavu, 12)
      local labels = randomLabels(60)
      for _, style in ipairs { { color = "#fff" }, { shadow = { x = 4, y = -3, color = "#f00" } } } do
        local function frame(paint)
          return pictures.draw(path, 300, 200, function(win)
            win:clip(20, 20, 200, 150)
            for i, label in ipairs(labels) do win:renderText(i % 6 * 35 + 15, i * 3, label, font, paint) end
          end)
        end
        local general = frame(byGeneralRoute(style))
        assert.is_true(general:count() > 1000)
        assert.equal(general:count(), general:crop(20, 20, 200, 150):count())
        for sight = 1, 3 do assert.equal(0, (pictures.difference(general, frame(style))), "sight " .. sight) end
      end
    end)

    it("one run that is anchored, turned or squeezed looks as it does by the general route", function()
      math.randomseed(5)
      local font <close> = bonsai.loadFont(files.fonts.noto, 15)
      local labels = randomLabels(20)
      for _, style in ipairs {
        { anchor = "center" }, { anchor = "right", rotation = 0.4 },
        { scale = { 1.3, 0.8 }, width = 333, align = "right" },
      } do
        local function frame(paint)
          return pictures.draw(path, 500, 400, function(win)
            for i, label in ipairs(labels) do win:renderText(150 + i * 0.3, i * 18.2, label, font, paint) end
          end)
        end
        local general = frame(byGeneralRoute(style))
        assert.is_true(general:count() > 1000)
        assert.equal(0, (pictures.difference(general, frame(style))))
      end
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
