local bonsai = require "bonsai"
local files = require "spec.support.files"
local hud = require "bonsai.hud"
local huds = require "spec.support.huds"
local pictures = require "spec.support.pictures"
local widgets = require "spec.support.widgets"

local everyWidget, isMadeOfSquares, plain, step = widgets.oneOfEach, widgets.isMadeOfSquares, widgets.plain, huds.step

for _, path in ipairs(pictures.paths) do
  describe("a skin on the " .. path .. " path", function()
    local function rgbAt(ui, dt, x, y) return huds.picture(ui, path, dt):rgb(x or 30, y or 30) end
    local function withButton(part)
      local button = hud.button { width = 60, height = 60 }
      local ui = hud.new { button, design = false, theme = { margin = 0, seconds = 1, skin = { button = part } } }
      step(ui)
      return ui, button
    end

    it("colours a part by state, and fades from one to the next", function()
      local ui, button = withButton { color = "#f00", sheen = 0, hover = { color = "#00f" },
        pressed = { color = "#0f0" }, focused = { color = "#ff0" }, disabled = { color = "#fff", opacity = 0.2 } }
      assert.same({ 255, 0, 0 }, rgbAt(ui, 0))
      step(ui, 0, huds.mouse("mousemove", 30, 30))
      assert.same({ 204, 0, 51 }, rgbAt(ui, 0.2))
      assert.same({ 0, 0, 255 }, rgbAt(ui, 1))
      step(ui, 0, huds.mouse("mousedown", 30, 30))
      assert.same({ 0, 255, 0 }, rgbAt(ui, 1))
      step(ui, 0, huds.mouse("mousemove", 99, 99), huds.mouse("mouseup", 99, 99))
      button:focus()
      assert.same({ 255, 255, 0 }, rgbAt(ui, 1))
      button.disabled = true
      assert.same({ 51, 51, 51 }, rgbAt(ui, 1))
    end)

    it("gives states to what is no control, too", function()
      for _, kind in ipairs { "panel", "bar", "cooldown", "log", "list" } do
        local ui = huds.new { hud[kind] { width = 60, height = 60, skin = { sheen = 0, hover = { color = "#0f0" } } } }
        step(ui, 0, huds.mouse("mousemove", 30, 30))
        assert.same({ 0, 255, 0 }, rgbAt(ui, 1), kind)
      end
    end)

    it("shows a panel as focused while a control in it is", function()
      local toggle = hud.toggle()
      local ui = huds.new { hud.panel { toggle, height = 99, skin = { sheen = 0, focused = { color = "#0f0" } } } }
      assert.same({ 0, 0, 0 }, rgbAt(ui, 1, 30, 90))
      toggle:focus()
      assert.same({ 0, 255, 0 }, rgbAt(ui, 1, 30, 90))
    end)

    it("draws a box behind a title, a speaker's name and a portrait, and colours a field's text by state", function()
      local talk = hud.dialogue()
      talk:say { "", speaker = "H", portrait = "" }
      for part, widget in pairs { title = hud.panel { title = "H" }, speaker = talk, portrait = talk } do
        local ui = huds.new { hud.stack { widget, theme = { skin = { [part] = { color = "#00f", padding = 5 } } } } }
        local box = huds.picture(ui, path):bounds(huds.isBlue)
        assert.near((part == "portrait" and 96 or huds.ADVANCE) + 10, box.right - box.left, 1, part)
      end
      local field = hud.field { "H", skin = { focused = { text = "#00f" } } }
      local ui = huds.new { field }
      assert.equal(0, huds.picture(ui, path, 1):count(huds.isBlue))
      field:focus()
      assert.is_true(huds.picture(ui, path, 1):count(huds.isBlue) > 20)
    end)

    it("fades a bar's fill from state to state", function()
      local fill = { color = "#f00", sheen = 0, hover = { color = "#00f" }, disabled = { color = "#0f0" } }
      local bar = hud.bar { 1, width = 60, height = 60 }
      local ui = hud.new { bar, design = false, theme = { margin = 0, seconds = 1, skin = { barFill = fill } } }
      assert.same({ 255, 0, 0 }, rgbAt(ui, 0))
      step(ui, 0, huds.mouse("mousemove", 30, 30))
      assert.same({ 204, 0, 51 }, rgbAt(ui, 0.2))
      bar.disabled = true
      assert.same({ 0, 255, 0 }, rgbAt(ui, 1))
      bar.disabled, bar.color = false, "#ff0"
      step(ui, 0, huds.mouse("mousemove", 99, 99))
      assert.same({ 255, 255, 0 }, rgbAt(ui, 1))
    end)

    it("puts an image in a box's place, untinted, and cross-fades it", function()
      local ui = withButton { image = plain(200, 0, 0, 9), slice = 3, hover = { image = plain(0, 0, 200, 9) } }
      assert.same({ { 200, 0, 0 }, { 200, 0, 0 } }, { rgbAt(ui, 0), rgbAt(ui, 0, 0, 0) })
      step(ui, 0, huds.mouse("mousemove", 30, 30))
      local red, _, blue = table.unpack(rgbAt(ui, 0.25))
      assert.near(100, red, 1)
      assert.near(100, blue, 1)
      assert.same({ 0, 0, 200 }, rgbAt(ui, 1))
    end)

    it("colours a control's text by state", function()
      local ui = huds.new { hud.button { "H", skin = { color = "#0000", hover = { text = "#f00" } } } }
      assert.is_nil(huds.picture(ui, path):bounds(huds.isRed))
      step(ui, 0, huds.mouse("mousemove", 9, 9))
      local picture = huds.picture(ui, path, 1)
      assert.same({ true, 0 }, { picture:count(huds.isRed) > 30, picture:count(huds.isWhite) })
    end)

    it("fills a bar in any direction, with a colour or an image, and mirrors it", function()
      for _, case in ipairs {
        { "right", "ltr", 0, 0, 25, 100 }, { "left", "ltr", 75, 0, 100, 100 }, { "up", "ltr", 0, 75, 100, 100 },
        { "down", "ltr", 0, 0, 100, 25 }, { "right", "rtl", 375, 0, 400, 100 }, { "up", "rtl", 300, 75, 400, 100 },
      } do
        for _, image in ipairs { false, plain(255, 0, 0, 100) } do
          local bar = hud.bar { 0.25, fills = case[1], width = 100, height = 100, skin = { padding = 0 },
            image = image or nil, color = not image and "#f00" or nil }
          assert.same({ left = case[3], top = case[4], right = case[5], bottom = case[6] },
            huds.picture(huds.new { bar, direction = case[2] }, path):bounds(huds.isRed), case[1] .. " " .. case[2])
        end
      end
    end)

    it("keeps a cooldown's key inside it, a small one's icon in view, and a square one's corners", function()
      local slot = hud.cooldown { 3, max = 4, key = "Shift", x = 20, y = 20 }
      local drawn = huds.picture(huds.new { slot }, path):bounds()
      assert.is_true(drawn.left >= 20 and drawn.top >= 20 and drawn.right <= 76 and drawn.bottom <= 76)
      local small = hud.cooldown { 3, max = 4, size = 24, key = "Q", icon = plain(0, 0, 255, 1) }
      assert.is_true(huds.picture(huds.new { small }, path):count(huds.isBlue) > 150)
      local square = huds.picture(huds.new { hud.cooldown { 3, max = 4, size = 90, shape = "square" } }, path)
      assert.same({ left = 45, top = 0, right = 90, bottom = 45 }, square:bounds(huds.isRed))
      assert.same({ 255, 0, 0 }, square:rgb(89, 1))
    end)

    it("keeps a long key and a long wait inside a cooldown", function()
      for _, size in ipairs { 24, 40, 56 } do
        local ui = huds.new { hud.cooldown { 12345, max = 1e9, key = "Left Shift", size = size, x = 50 } }
        local ink = huds.picture(ui, path):bounds(huds.isWhite)
        assert.is_true(ink.left >= 50 and ink.right <= 50 + size)
      end
    end)

    it("draws every widget in whole art pixels for a pixel font at an integer scale", function()
      local font = dofile "examples/pixel_font.lua"
      for _, radius in ipairs { 0, 5 } do
        for name, widget in pairs(everyWidget()) do
          widget.anchor = name ~= "marker" and "center" or nil
          local ui = hud.new { widget, design = { 133, 100 }, scaling = "integer",
            theme = { font = font, padding = 4, gap = 3, margin = 3, radius = radius, unit = 0.4 } }
          step(ui, 0.07)
          local picture = huds.picture(ui, path, 0.13)
          assert.is_true(name == "performance" or isMadeOfSquares(picture, 3), name)
        end
      end
    end)
  end)
end

describe("a theme", function()
  it("can be read, given again, and used in markup and in a custom box", function()
    local seen
    local ui = hud.new { theme = { accent = "#123456", skin = { button = { hover = { color = "#abc" } } } },
      hud.custom { draw = function(_, _, _, theme) seen = theme.accent end } }
    step(ui)
    assert.same({ "#123456", "#ff4d5e", "#abc", 220 },
      { seen, ui.theme.danger, ui.theme.skin.button.hover.color, ui.theme.skin.bar.width })
    assert.equal("a", bonsai.markup("[color={accent}]a[/color]", ui.theme):string())
    assert.equal("#abc", hud.new { theme = ui.theme }.theme.skin.button.hover.color)
  end)

  it("keeps its shadow under a text style, unless that is empty or has an effect of its own", function()
    local function shadowOf(style) return hud.new { theme = { textStyle = style } }.theme.textStyle.shadow end
    assert.same({ y = 1, blur = 2, color = "#000000b0" }, shadowOf { language = "ja" })
    assert.same({ [2] = false }, { shadowOf {}, shadowOf { shadow = false }, shadowOf { outline = { width = 1 } } })
  end)

  it("lends its colours' names to a text's effects", function()
    local ui = huds.new { hud.label { "H", style = { outline = { { width = 2, color = "info" } } } } }
    assert.is_true(huds.picture(ui):count(huds.isBlue) > 20)
    assert.error_matches(function() hud.label { style = { 1, 0, 0 } } end, "'style' must be a table of named keys")
  end)

  it("of one widget changes what that holds, and keeps the rest of the HUD's", function()
    local inner, outer = hud.bar(), hud.bar()
    step(hud.new { hud.column { inner, theme = { size = 36 } }, outer, theme = { good = "#00f" } })
    assert.same({ 440, 220, "#00f" }, { (inner:dimensions()), (outer:dimensions()), inner.theme.good })
  end)

  it("names what is wrong in a skin", function()
    assert.error_matches(function() hud.new { theme = { skin = { icon = { hover = {} } } } } end, "icon has one look")
    for expected, skin in pairs {
      ["has no key 'buton'"] = { buton = {} }, ["skin.button has no key 'hovered'"] = { button = { hovered = {} } },
      ["skin.tab.hover: 'color' must be a colour"] = { tab = { hover = { color = "gold" } } },
    } do
      assert.error_matches(function() hud.new { theme = { skin = skin } } end, expected, nil, true)
    end
  end)

  it("sets every widget's size: twice its lengths give twice the size", function()
    local font = bonsai.loadFont(files.fonts.mono, { hinting = "none" })
    local function sizes(scale)
      local found = {}
      for name, widget in pairs(everyWidget()) do
        local ui = hud.new { widget, design = { 4000, 3000 },
          theme = { font = font, size = 18 * scale, padding = 14 * scale, gap = 8 * scale } }
        step(ui, 1)
        step(ui, 1)
        found[name] = { widget:dimensions() }
      end
      return found
    end
    local small, large = sizes(1), sizes(2)
    for name, size in pairs(small) do
      for side = 1, 2 do assert.near(2, large[name][side] / size[side], 0.06, name) end
    end
  end)
end)

describe("an idle frame", function()
  it("makes no garbage with any widget", function()
    for name, widget in pairs(everyWidget()) do
      local ui, win = hud.new { widget, design = false }, huds.window()
      for _ = 1, 5 do step(ui, 1) end
      local function garbage(frames)
        local before = collectgarbage "count"
        for _ = 1, frames do
          ui:draw(win, 1 / 10)
          win:present()
        end
        return collectgarbage "count" - before
      end
      collectgarbage "stop"
      garbage(12)
      local made = garbage(12)
      collectgarbage "restart"
      if name ~= "performance" then assert.equal(0, made, name) end
    end
  end)
end)
