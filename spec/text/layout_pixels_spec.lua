-- What is measured is what is drawn.
local bonsai = require "bonsai"
local files = require "spec.support.files"
local pictures = require "spec.support.pictures"
local texts = require "spec.support.texts"

local X, Y = 150, 100

-- The edges of what is not black, from (X, Y).
local function drawnEdges(win)
  local rgba, width, height = win:readPixels()
  local left, top, right, bottom = math.huge, math.huge, -math.huge, -math.huge
  for y = 0, height - 1 do
    local row = rgba:sub(y * width * 4 + 1, (y + 1) * width * 4)
    for at in row:gmatch "()[\1-\255]" do
      if at % 4 ~= 0 then
        left, right = math.min(left, (at - 1) // 4), math.max(right, (at - 1) // 4 + 1)
        top, bottom = math.min(top, y), y + 1
      end
    end
  end
  return { left - X, top - Y, right - X, bottom - Y }
end

for _, path in ipairs(require("spec.support.pictures").paths) do
  describe("on the " .. path .. " path", function()
    local win
    local font = texts.font "dejavu"
    setup(function() win = bonsai.createWindow { width = 400, height = 300, headless = true, path = path } end)
    teardown(function() win:close() end)

    it("lines of full blocks fill the measured box, at a size that is not the font's", function()
      local mono, style = texts.font "mono", { size = 40 }
      win:clear "#000"
      win:renderText(X, Y, "█\n███\n██", mono, style)
      local edges = drawnEdges(win)
      for i, expected in ipairs { 0, 0, mono:measure("█\n███\n██", style) } do assert.near(expected, edges[i], 2) end
    end)

    it("any text is drawn at its ink bounds, and as its Text is", function()
      math.randomseed(5)
      local aligns, anchors = { "start", "center", "end", "justify" }, { "topleft", "center", "baseline" }
      for round = 1, 12 do
        local string = "H" .. texts.random(texts.VISIBLE, 8) .. "H"
        local style = {
          size = 12 + math.random() * 8,
          width = math.random(80, 200),
          align = aligns[round % 4 + 1],
          anchor = anchors[round % 3 + 1],
          outline = round % 2 == 0 and { width = 3, color = "#f00" },
        }
        win:clear "#000"
        win:renderText(X, Y, string, font, style)
        local picture, edges, ink = win:readPixels(), drawnEdges(win), select(2, font:bounds(string, style))
        for i, expected in ipairs { ink.x, ink.y, ink.x + ink.width, ink.y + ink.height } do
          -- An emoji's bounds take in its picture's clear margin.
          local inside = (edges[i] - expected) * (i <= 2 and 1 or -1)
          assert.is_true(inside > -2 and inside < 4, string)
        end
        win:clear "#000"
        win:renderText(X, Y, bonsai.newText(string, font, style))
        assert.is_true(picture == win:readPixels(), string)
      end
    end)

    local function pictureOf(...)
      win:clear "#000"
      win:renderText(X, Y, ...)
      return (win:readPixels())
    end

    it("a typewriter shows whole characters where they will stay", function()
      local text = bonsai.newText("go q\u{301}uickly", font, { width = 60 })
      assert.is_true(pictureOf(text, { reveal = 4 }) == pictureOf("go\nq\u{301}", font))
      assert.is_true(pictureOf(text, { reveal = text:count() }) == pictureOf("go\nq\u{301}uickly", font))
    end)

    it("tags paint as style keys do", function()
      for tag, style in pairs {
        ["color=#fc0"] = { color = "#fc0" },
        ["color={red}"] = { color = "#f00" },
        ["s"] = { strike = true },
        ["gradient from=#f00 to=#00f horizontal"] = { gradient = { from = "#f00", to = "#00f", horizontal = true } },
        ["outline=2 color=#0f0"] = { outline = { width = 2, color = "#0f0" } },
        ["shadow=#f0f y=3"] = { shadow = { y = 3, color = "#f0f" } },
        ["rainbow=2"] = { rainbow = 2 },
      } do
        style.time = 0.2
        local tagged = pictureOf(bonsai.markup("[" .. tag .. "]Hi[/]", { red = { 1, 0, 0 } }), font, { time = 0.2 })
        assert.is_true(tagged == pictureOf("Hi", font, style), tag)
        assert.is_false(tagged == pictureOf("Hi", font), tag)
      end
    end)

    it("a Text is drawn anew after each change", function()
      local text = bonsai.newText(("a "):rep(300), font, { width = 200 })
      pictureOf(text)
      text:setStyle { width = 200, color = "#f00" }
      assert.is_true(pictureOf(text) == pictureOf(("a "):rep(300), font, { width = 200, color = "#f00" }))
      text:set "b"
      assert.is_true(pictureOf(text) == pictureOf("b", font, "#f00"))
    end)
  end)
end

describe("the ink bounds", function()
  it("hold all that is drawn, with at most two pixels to spare", function()
    math.randomseed(12)
    local letters = { "J", "x", "g", "É", "f", "_", "@", "W", "o", "你", "😀", "," }
    local function letter() return letters[math.random(#letters)] end
    for round = 1, 300 do
      local path = files.fonts[({ "dejavu", "noto", "garamond" })[round % 3 + 1]]
      local font <close> = bonsai.loadFont(path, 8 + math.random() * 22)
      local text = letter() .. (round % 7 == 0 and "\n" or letter()) .. letter()
      local style = { anchor = round % 2 == 0 and "center" or "topleft" }
      style.outline = round % 4 < 2 and { width = 0.5 + math.random() * 6, color = "#f00" }
      style.shadow = round % 5 < 2 and { x = math.random() * 8 - 4, y = math.random() * 8 - 4, color = "#00f" }
      local _, ink = font:bounds(text, style)
      local drawn = pictures.draw("geometry", 200, 170, function(win)
        win:renderText(80, 70, text, font, style)
      end):bounds()
      local spare = {
        drawn.left - 80 - ink.x, drawn.top - 70 - ink.y,
        ink.x + ink.width + 80 - drawn.right, ink.y + ink.height + 70 - drawn.bottom,
      }
      local least, most = math.min(table.unpack(spare)), math.max(table.unpack(spare))
      local hasMargins = text:find "😀"
      assert(least >= 0 and (most <= 2 or hasMargins), text .. ": " .. table.concat(spare, " "))
    end
  end)
end)
