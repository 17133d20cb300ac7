local files = require "spec.support.files"
local hud = require "bonsai.hud"
local huds = require "spec.support.huds"
local pictures = require "spec.support.pictures"
local process = require "spec.support.process"
local widgets = require "spec.support.widgets"

local step = huds.step

-- The whole message, with the place that `assert.error_matches` would take off.
local function errorOf(action) return (select(2, pcall(action))) end

describe("hud.define", function()
  local draws
  local Dial = hud.define {
    name = "dial", properties = { value = 0 }, focusable = true,
    measure = function() return 100, 20 end,
    draw = function(self, win, _, height)
      draws = draws + 1
      win:drawRect(0, 0, self.value, height, "#00f")
    end,
    onAction = function(self, action)
      if action ~= "right" then return false end
      self.value = self.value + 10
      return true
    end,
  }
  before_each(function() draws = 0 end)

  for _, path in ipairs(pictures.paths) do
    it("makes a kind that is drawn again only when a property changes, on " .. path, function()
      local dial = Dial { value = 10, anchor = "center" }
      local ui = huds.new { dial }
      local function seen() return huds.picture(ui, path):bounds(huds.isBlue) end
      for _ = 1, 4 do assert.same({ left = 150, top = 140, right = 160, bottom = 160 }, seen()) end
      dial.x, dial.opacity, dial.value = 5, 0.9, 10
      assert.same({ 155, 1 }, { seen().left, draws })
      dial:focus()
      assert.same({ true, false }, { ui:press "right", ui:press "left" })
      assert.equal(175, seen().right)
      assert.is_true(huds.picture(ui, path):count(huds.isRed) > 200, "there is no focus ring")
    end)
  end

  it("checks properties by their defaults or their kinds, and lets each follow a function", function()
    local Tag = hud.define { name = "tag", extends = Dial, main = "value",
      properties = { side = hud.property(hud.check.keyOf { a = true, b = true }, "a") } }
    local tag = Tag { function() return 30 end }
    assert.equal(30, huds.picture(huds.new { tag }):bounds().right)
    assert.error_matches(function() tag.side = "c" end, "tag: 'side' must be one of a, b")
    assert.error_matches(function() Tag { value = "9" } end, "'value' must be a finite number")
    assert.error_matches(function() hud.define { drwa = print } end, "hud.define has no key 'drwa'")
    assert.matches("^spec.hud.define_spec.lua:%d+: k: 'measure' must return a width and a height",
      errorOf(function() huds.new { hud.define { name = "k", measure = function() end }() }:step() end))
  end)

  it("lets a property have any name that the toolkit uses inside", function()
    local properties = {}
    for name in ([[kind look session owner content node hooks members box record madeAt remove focus bounds measure
      redraw hasFocus isShown add size text max input __index __gc]]):gmatch "%S+" do properties[name] = "mine" end
    local clicks = 0
    local odd = hud.define { properties = properties, extends = Dial } { onClick = function() clicks = clicks + 1 end }
    local ui = huds.new { odd }
    huds.click(ui, 10, 10)
    huds.press(ui, "tab return")
    assert.same({ 2, "mine", "mine" }, { clicks, odd.look, odd.remove })
    assert.matches("focused", ui:dump())
    ui:clear()
    assert.is_nil(ui:focused())
  end)

  it("measures again in less room, and lets a free layout place its children", function()
    local Area = hud.define { measure = function(_, room)
      local width = math.min(room, 300)
      return width, 6000 / width, nil, 50
    end }
    local Diagonal = hud.define { layout = "free", measure = function() return 100, 100 end,
      arrange = function(self)
        for i, child in ipairs(self.children) do child:place(i * 10, i * 20, child:measure()) end
      end }
    local area, second = Area(), huds.box(5, 6)
    step(huds.new { hud.row { width = 200, gap = 0, align = "start", area, Diagonal { huds.box(1, 1), second } } })
    assert.same({ 0, 0, 100, 60 }, { area:bounds() })
    assert.same({ 120, 40, 5, 6 }, { second:bounds() })
  end)

  it("runs update until it rests, and again after a change", function()
    local times = {}
    local timer = hud.define { properties = { left = 0.2 }, update = function(self, dt)
      times[#times + 1], self.private.total = dt, (self.private.total or 0) + dt
      return self.private.total < self.left
    end }()
    local ui = huds.new { timer }
    for _ = 1, 5 do step(ui, 0.125) end
    timer.left = 0
    for _ = 1, 5 do step(ui, 0.5) end
    assert.same({ 0.125, 0.125, 0.5 }, times)
  end)
end)

describe("a widget's fields", function()
  it("refuse a name that is no property, on every kind, and point to data", function()
    for name, widget in pairs(widgets.oneOfEach()) do
      for _, field in ipairs { "txet", "input", "private", "parent", "bounds", 1 } do
        assert.matches("^spec.hud.define_spec.lua:%d+: .* in 'data'$", errorOf(function() widget[field] = "a" end))
      end
      widget.data = print
      assert.same({ print, false }, { widget.data, getmetatable(widget) }, name)
    end
  end)

  it("blame the line that made the widget when a function gives a wrong value", function()
    for key, value in pairs { value = 0 / 0, x = math.huge, width = -1, color = "golden", anchor = true } do
      local line, bar = debug.getinfo(1, "l").currentline, hud.bar { [key] = function() return value end }
      assert.matches(("^spec.hud.define_spec.lua:%d: hud.bar: '%s' must be"):format(line, key),
        errorOf(function() step(huds.new { bar }) end))
    end
  end)
end)

describe("a HUD with its own font", function()
  it("works where the system has none, and fontconfig prints nothing", function()
    local scratch <close> = files.scratch()
    assert.same({ "drawn\n", true }, { process.code([[
      local bonsai, hud = require "bonsai", require "bonsai.hud"
      local win = bonsai.createWindow { headless = true, width = 400, height = 300 }
      local ui = hud.new { theme = { font = bonsai.loadFont(arg[1]) }, debug = true,
        hud.panel { title = "A", hud.button { "B", tooltip = "C", autofocus = true }, hud.field "D", hud.menu { "E" },
          hud.bar { text = "F" }, hud.counter(5), hud.cooldown { key = "G" }, hud.select { options = { "H" } },
          hud.log(), hud.toasts(), hud.dialogue(), hud.floaters(), hud.prompt "accept", hud.performance() } }
      for _ = 1, 3 do ui:draw(win, 1) end
      print "drawn"
    ]], { args = { files.fonts.mono }, env = { FONTCONFIG_FILE = scratch "none.conf" } }) })
  end)
end)
