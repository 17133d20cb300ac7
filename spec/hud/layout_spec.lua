local bonsai = require "bonsai"
local hud = require "bonsai.hud"
local huds = require "spec.support.huds"
local pictures = require "spec.support.pictures"

local function box(width, height, props)
  props = props or {}
  props.width, props.height, props.background = width, height, "#fff"
  return hud.stack(props)
end

local function laidOut(props)
  local ui = huds.new(props)
  huds.step(ui)
  return ui
end

for _, path in ipairs(pictures.paths) do
  describe("a HUD on the " .. path .. " path", function()
    it("puts a widget at each anchor, inside its margin", function()
      for anchor, at in pairs {
        topleft = { 10, 5 }, top = { 180, 5 }, topright = { 350, 5 }, left = { 10, 140 }, center = { 180, 140 },
        right = { 350, 140 }, bottomleft = { 10, 275 }, bottom = { 180, 275 }, bottomright = { 350, 275 },
      } do
        local picture = huds.picture(huds.new { box(40, 20, { anchor = anchor, margin = { 10, 5 } }) }, path)
        assert.same({ left = at[1], top = at[2], right = at[1] + 40, bottom = at[2] + 20 }, picture:bounds(), anchor)
      end
    end)

    it("scales by the tighter side, and keeps to the window's real edges", function()
      local ui = huds.new { design = { 200, 100 }, box(20, 10, { anchor = "bottomright", margin = 5 }) }
      assert.same({ left = 350, top = 270, right = 390, bottom = 290 }, huds.picture(ui, path):bounds())
      assert.same({ 50, 20 }, { ui:toLocal(100, 40) })
    end)

    it("fades and scales a widget about its centre", function()
      local picture = huds.picture(huds.new { box(40, 20, { anchor = "center", scale = 2, opacity = 0.2 }) }, path)
      assert.same({ left = 160, top = 130, right = 240, bottom = 170 }, picture:bounds())
      assert.same({ 51, 51, 51 }, picture:rgb(200, 150))
    end)

    it("draws a label as renderText does, and never parses it", function()
      local text = "[b]50%s {x}"
      local plain = pictures.frame(huds.window(path), function(win) win:renderText(30, 40, text, huds.font) end)
      assert.equal(0, pictures.difference(plain, huds.picture(huds.new { hud.label { text, x = 30, y = 40 } }, path)))
    end)

    it("fits an image to an icon, stretches one over a panel, and lends a box to the script", function()
      local image = bonsai.loadImage { width = 6, height = 3, pixels = ("\255"):rep(72), filter = "nearest" }
      local function bounds(widget) return huds.picture(huds.new { widget }, path):bounds() end
      assert.same({ left = 0, top = 15, right = 60, bottom = 45 }, bounds(hud.icon { image, size = 60 }))
      assert.same({ left = 0, top = 0, right = 90, bottom = 70 },
        bounds(hud.panel { image = image, width = 90, height = 70 }))
      local function draw(win, width, height) win:drawRect(0, 0, width, height, "#fff") end
      assert.same({ left = 370, top = 0, right = 400, bottom = 300 },
        bounds(hud.custom { anchor = "right", width = 30, height = "fill", draw = draw }))
    end)
  end)
end

describe("rows and columns", function()
  it("space their children, and skip hidden and missing ones", function()
    local a, hidden, b = box(30, 10), box(99, 99, { visible = false }), box(20, 40)
    local row = hud.row { a, hidden, false, nil, b, gap = 5, padding = { 1, 2, 3, 4 } }
    local ui = laidOut { row }
    assert.same({ { 0, 0, 59, 46 }, { 1, 17, 30, 10 }, { 36, 2, 20, 40 } },
      { { row:bounds() }, { a:bounds() }, { b:bounds() } })
    hidden.visible = true
    a:remove()
    huds.step(ui)
    assert.same({ 105, 31.5, 20, 40 }, { b:bounds() })
  end)

  it("share what is left among those that fill, and justify otherwise", function()
    local a, b, c = box("fill", "fill"), box("fill", 10), box(10, 10)
    laidOut {
      hud.row { box(40, 30), a, b, width = 200, gap = 10 },
      hud.column { c, width = 50, height = 100, justify = "end", align = "center" },
    }
    assert.same({ { 50, 0, 70, 30 }, { 130, 10, 70, 10 }, { 20, 90, 10, 10 } },
      { { a:bounds() }, { b:bounds() }, { c:bounds() } })
  end)

  it("are not widened by the usual size of what fills them, but hold its text", function()
    for _, kind in ipairs { "bar", "field", "log", "menu" } do
      local filler = hud[kind] { width = "fill" }
      laidOut { hud.panel { box(100, 10), filler } }
      assert.equal(100, (select(3, filler:bounds())), kind)
    end
    local log, bar = hud.log { height = "fill" }, hud.bar { width = "fill", text = ("H"):rep(20) }
    laidOut { hud.row { box(10, 60), log }, hud.column { bar } }
    assert.equal(60, (select(4, log:bounds())))
    assert.is_true(select(3, bar:bounds()) > 20 * huds.ADVANCE)
  end)

  it("move up for a label that grows, and one of a fixed width keeps its alignment", function()
    local grows, after, fixed = hud.label "H", box(9, 9), hud.label { "H", width = 100, align = "right" }
    local ui, alone = laidOut { hud.row { grows, after, gap = 0 } }, laidOut { fixed }
    grows.text, fixed.text = "HHH", "HHH"
    huds.step(ui)
    assert.near(3 * huds.ADVANCE, (after:bounds()), 0.5)
    assert.near(100 - 3 * huds.ADVANCE, huds.picture(alone):bounds().left, 2)
  end)

  it("wrap a label in the room that is left, and unwrap it when there is more", function()
    local label = hud.label "aaaa bbbb"
    local row = hud.row { box(40, 10), label, width = 120, gap = 0 }
    local ui = laidOut { row }
    assert.near(2 * huds.LINE, (select(4, label:bounds())), 1.5)
    row.width = 200
    huds.step(ui)
    assert.near(9 * huds.ADVANCE, select(3, label:bounds()), 0.5)
  end)
end)

describe("a property", function()
  it("follows a function, only while the widget shows, until a value replaces it", function()
    local boss
    local bar = box(function() return boss.width end, 10, { visible = function() return boss end })
    local ui = huds.new { bar }
    assert.is_nil(huds.picture(ui):bounds())
    boss = { width = 70 }
    assert.equal(70, huds.picture(ui):bounds().right)
    bar.width = 20
    assert.equal(20, huds.picture(ui):bounds().right)
  end)

  it("takes a colour from the theme, also after the theme is replaced", function()
    local ui = huds.new { hud.stack { width = 9, height = 9, margin = 0, background = "accent" } }
    assert.same({ 255, 0, 0 }, huds.picture(ui):rgb(4, 4))
    ui.theme = { accent = "#00f" }
    assert.same({ 0, 0, 255 }, huds.picture(ui):rgb(4, 4))
  end)

  it("is refused at the script's own line, with what would do", function()
    for expected, mistake in pairs {
      ["hud.label has no key 'colour': it takes align, anchor"] = function() hud.label { colour = "#fff" } end,
      ["hud.bar: 'value' must be a finite number, got \"9\""] = function() hud.bar().value = "9" end,
      ["'max' must be a finite number"] = function() huds.new { hud.bar { max = function() return 0 / 0 end } }
        :draw(huds.window()) end,
      ["'anchor' must be one of bottom, bottomleft"] = function() hud.row { anchor = "middle" } end,
      ["the theme has no key 'acent'"] = function() hud.new { theme = { acent = "#fff" } } end,
      ["'color' must be a colour"] = function() hud.label { color = "golden" } end,
      ["a child must be a widget or text"] = function() hud.row { { "text" } } end,
      ["hud.label has no use for item 2"] = function() hud.label { "a", "b" } end,
      ["cannot hold itself"] = function() local row = hud.row() row:add(hud.row()):add(row) end,
      ["the target has no 'width' to start from"] = function() hud.new():tween(hud.row(), { width = 1 }) end,
    } do
      local _, problem = pcall(mistake)
      assert.matches(expected, problem, 1, true)
      assert.matches("^spec.hud.layout_spec.lua:%d+:", problem)
    end
  end)
end)

describe("a tween", function()
  it("waits, eases, lands exactly and reports once", function()
    local ui, target, done = huds.new {}, { x = 10, tint = "#000" }, 0
    ui:tween(target, { x = 110, tint = "accent" },
      { seconds = 2, delay = 1, ease = "inQuad", onDone = function() done = done + 1 end })
    huds.step(ui, 0.5)
    assert.equal(10, target.x)
    huds.step(ui, 1.5)
    assert.same({ x = 35, tint = { 0.25, 0, 0, 1 } }, target)
    for _ = 1, 2 do huds.step(ui, 5) end
    assert.same({ { x = 110, tint = "accent" }, 1 }, { target, done })
  end)

  it("gives a key up to a later one, and can be cancelled", function()
    local ui, target = huds.new {}, { x = 0, y = 0 }
    local first = ui:tween(target, { x = 100, y = 100 }, { seconds = 4, ease = "linear" })
    huds.step(ui, 1)
    ui:tween(target, { x = -5 }, 0)
    for _ = 1, 2 do huds.step(ui, 1) end
    first:cancel()
    huds.step(ui, 1)
    assert.same({ x = -5, y = 75 }, target)
  end)

  it("has curves that run from 0 to 1", function()
    for name, curve in pairs(hud.ease) do
      assert.near(0, curve(0), 1e-9, name)
      assert.near(1, curve(1), 1e-9, name)
    end
  end)
end)
