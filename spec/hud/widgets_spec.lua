local bonsai = require "bonsai"
local hud = require "bonsai.hud"
local huds = require "spec.support.huds"
local pictures = require "spec.support.pictures"

local isRed, isWhite, step = huds.isRed, huds.isWhite, huds.step

-- How many letters wide the white text is.
local function letters(picture)
  local box = picture:bounds(isWhite)
  return box and math.ceil((box.right - box.left - 1) / huds.ADVANCE) or 0
end

for _, path in ipairs(pictures.paths) do
  local function shot(ui, dt) return huds.picture(ui, path, dt) end
  local function assertShows(text, ui, dt)
    assert.equal(0, pictures.difference(shot(huds.new { hud.label { text, bold = true } }), shot(ui, dt)), text)
  end

  describe("on the " .. path .. " path", function()
    it("a bar fills, holds what it lost, and then drains it", function()
      local bar = hud.bar { 75, max = 100, width = 204, color = "#f00", trail = "#00f" }
      local ui = huds.new { bar }
      assert.same({ left = 2, top = 2, right = 152, bottom = 12 }, shot(ui):bounds())
      bar.value = 25
      local picture = shot(ui, 0.5)
      assert.same({ 52, 152 }, { picture:bounds(isRed).right, picture:bounds(huds.isBlue).right })
      assert.equal(112, shot(ui, 0.25):bounds(huds.isBlue).right)
      assert.is_nil(shot(ui, 1):bounds(huds.isBlue))
      bar.value = 900
      assert.equal(202, shot(ui):bounds().right)
      bar.value, bar.max = 0, 0
      assert.is_nil(shot(ui):bounds(isRed))
    end)

    it("a cooldown's ring runs clockwise from the top", function()
      local slot = hud.cooldown { 3, max = 4, size = 100 }
      local ui = huds.new { slot }
      assert.same({ left = 50, top = 0, right = 100, bottom = 50 }, shot(ui):bounds(isRed))
      assert.near(50, select(2, shot(ui):crop(20, 20, 60, 60):ink()) + 20, 3)
      slot.value = 0
      local ready = shot(ui, 1)
      assert.same({ left = 0, top = 0, right = 100, bottom = 100 }, ready:bounds(isRed))
      assert.equal(0, letters(ready))
    end)

    it("a counter rolls, groups and pads", function()
      local counter = hud.counter { 1000, seconds = 1 }
      local ui = huds.new { counter }
      assertShows("1,000", ui)
      counter.value = 9000
      assertShows("8,000", ui, 0.5)
      counter.value = -1234567
      assertShows("-1,234,567", ui, 1)
      counter.value, counter.digits, counter.separator, counter.format = 42, 5, "", "%s g"
      assertShows("00042 g", ui, 1)
    end)

    it("a label rounds for %d", function()
      assertShows("73 HP", huds.new { hud.label { 72.6, format = "%d HP", bold = true } })
    end)

    it("a floater rises from a point in the HUD's units, and goes", function()
      local hits = hud.floaters { rise = 40 }
      local ui = huds.new { hits, design = { 200, 150 } }
      hits:push(100, 100, "H", { color = "#f00" })
      local box = shot(ui, 0.5):bounds(isRed)
      assert.near(200, (box.left + box.right) / 2, 2)
      assert.near(200 - 2 * 35, (box.top + box.bottom) / 2, 3)
      assert.is_nil(shot(ui, 0.5):bounds())
    end)

    it("floaters keep only their newest while they are hidden", function()
      local floaters = hud.floaters { visible = false }
      local ui = huds.new { floaters }
      for i = 1, 1000 do floaters:push(i == 1 and 50 or 350, 200, "H") end
      floaters.visible = true
      assert.is_true(huds.picture(ui, path, 0.1):bounds(huds.isWhite).left > 250)
    end)

    it("toasts wait their turn, and go", function()
      local toasts = hud.toasts { limit = 1, seconds = 1 }
      local ui = huds.new { toasts }
      toasts:push "HHH"
      toasts:push "HHHHHH"
      assert.equal(3, letters(shot(ui, 0.5)))
      assert.equal(0, letters(shot(ui, 2)))
      assert.equal(6, letters(shot(ui, 0.5)))
      assert.is_nil(shot(ui, 2):bounds())
    end)

    it("toasts line up on their anchor's side, unless they are given another", function()
      for _, case in ipairs { { "topleft", 0 }, { "top", 0.5 }, { "bottomright", 1 }, { "right", 0, "start" } } do
        local toasts = hud.toasts { anchor = case[1], align = case[3] }
        toasts:push "H"
        toasts:push "HHHHH"
        local picture = shot(huds.new { toasts }, 0.5)
        local text = picture:bounds(isWhite)
        local first = picture:crop(0, text.top, huds.WIDTH, 5):bounds(isWhite)
        assert.near(case[2] * 4 * huds.ADVANCE, first.left - text.left, 1, case[1])
      end
    end)

    it("a box with a transparent background has no border, unless it is given one", function()
      local function isDrawn(widget) return shot(hud.new { widget, design = false }):bounds() ~= nil end
      for _, kind in ipairs { "log", "panel", "menu", "button" } do
        assert.is_false(isDrawn(hud[kind] { background = "#0000", width = 50, height = 50 }), kind)
      end
      assert.is_true(isDrawn(hud.log { background = "#0000", border = "accent" }))
    end)

    it("a tooltip comes after a rest, and stays in the window", function()
      local ui = huds.new { hud.custom { anchor = "topright", width = 20, height = 20, tooltip = "HHHHH" } }
      step(ui, 0, huds.mouse("mousemove", 390, 10))
      assert.equal(0, letters(shot(ui, 0.2)))
      local picture = shot(ui, 1)
      assert.equal(5, letters(picture))
      assert.is_true(picture:bounds(isWhite).top > 20)
      step(ui, 0, huds.mouse("mousemove", 100, 10))
      assert.equal(0, letters(shot(ui, 1)))
    end)

    it("a log follows its newest line, and holds still when scrolled back", function()
      local log = hud.log { height = 20 + 3 * huds.LINE, limit = 50 }
      local ui = huds.new { log }
      for i = 1, 60 do log:push("H", (i == 11 or i == 60) and "#f00" or nil) end
      local function redRow()
        local box = shot(ui):bounds(isRed)
        return box and (box.top - 10) // huds.LINE + 1
      end
      assert.same({ 50, 3 }, { log:count(), redRow() })
      step(ui, 0, { type = "wheel", x = 50, y = 50, dy = 1 })
      assert.is_nil(redRow())
      log:scroll(1e9)
      assert.equal(1, redRow())
      log.limit = 100
      log:push "H"
      assert.equal(1, redRow())
      huds.click(ui, log:dimensions() - 3, 89)
      assert.equal(2, redRow())
      log:clear()
      assert.is_nil(shot(ui):bounds(isWhite))
    end)

    it("a dialogue types, pauses and turns pages", function()
      local talk = hud.dialogue { speed = 10, lines = 1, width = 58 + 8.5 * huds.ADVANCE }
      local ui = huds.new { talk }
      talk:say { "HH", 1, "HHHH HHHHH" }
      step(ui)
      assert.equal(2, letters(shot(ui, 0.15)))
      assert.equal(2, letters(shot(ui, 1)))
      assert.equal(3, letters(shot(ui, 0.1)))
      huds.press(ui, "space")
      assert.same({ 6, false }, { letters(shot(ui, 9)), talk:isTyping() })
      huds.click(ui, huds.middle(talk))
      assert.equal(5, letters(shot(ui, 9)))
      huds.press(ui, "return")
      assert.is_nil(shot(ui):bounds())
    end)

    it("the overlay reports the window's frames", function()
      local win <close> = bonsai.createWindow { headless = true, path = path, width = 300, height = 200 }
      local overlay = hud.performance()
      local ui = hud.new { overlay, design = false, theme = { danger = "#f00" } }
      win:setTimeStep(0.05)
      local picture
      for _ = 1, 11 do picture = pictures.frame(win, function() ui:draw(win) end) end
      local shown = overlay.private
      assert.same({ 50, path, 1 }, { shown.mean.text, shown.path.text, shown.calls.text })
      assert.equal(win:stats().atlasBytes, shown.atlas.text * 2 ^ 20)
      assert.equal(10 * 2 * 32, picture:count(isRed))
    end)
  end)
end

describe("a dialogue", function()
  it("offers choices once it is read, and plays the reply before what was queued", function()
    local talk, heard = hud.dialogue(), {}
    local function note(name) return function() heard[#heard + 1] = name end end
    local ui = huds.new { talk }
    talk:say { "Well?", choices = { "Yes", "No" }, onDone = function(choice)
      talk:say { "So.", onDone = note("reply to " .. choice) }
    end }
    talk:say { "", onDone = note "later" }
    huds.press(ui, "down return down return return return return")
    assert.same({ "reply to 2", "later" }, heard)
  end)
end)

describe("the cost of a frame", function()
  -- A collection between two runs would shrink Lua's stack, which the second then grows again.
  before_each(function() collectgarbage "stop" end)
  after_each(function() collectgarbage "restart" end)

  -- Lua instructions, and the bytes that Lua allocates.
  local function cost(ui, frames)
    local win, instructions = huds.window(), 0
    debug.sethook(function() instructions = instructions + 1 end, "", 1)
    local before = collectgarbage "count"
    for _ = 1, frames do
      ui:draw(win, 1 / 60)
      win:present()
    end
    local bytes = (collectgarbage "count" - before) * 1024
    debug.sethook()
    return instructions, bytes
  end

  it("has no garbage while a HUD of every widget is idle", function()
    local log, talk, field = hud.log(), hud.dialogue(), hud.field "שלום 120 HP"
    local ui = hud.new { log, talk, hud.floaters(), hud.toasts(), hud.menu { "A", "B" }, hud.button "Go", field }
    for i = 1, 30 do
      log:push("Line " .. i, "good")
      ui:add(hud.panel { title = "Unit", tooltip = "Tip", x = i,
        hud.label { function() return i end, format = "Level %d" }, hud.icon "⭐", hud.counter(i * 1000),
        hud.bar { function() return 0.5 end, text = "Half" }, hud.cooldown { 0.5, key = "Q" },
      })
    end
    talk:say { "Hello", choices = { "Bye" } }
    field:focus()
    field:select(1, 5)
    step(ui, 0, huds.mouse("mousemove", 30, 30))
    for _ = 1, 3 do step(ui, 1) end
    cost(ui, 2)
    assert.equal(0, select(2, cost(ui, 5)))
  end)

  it("is the same for a log of 100,000 lines as for one of 1,000, also when it is resized or scrolled", function()
    local function costs(count)
      local log = hud.log()
      local ui = huds.new { log }
      for _ = 1, count do log:push "The quick brown fox jumps over the lazy dog" end
      step(ui)
      local idle = cost(ui, 1)
      log.width = 200
      local resized = cost(ui, 1)
      log:scroll(1e9)
      return { idle, resized, (cost(ui, 1)) }
    end
    assert.same(costs(1000), costs(100000))
  end)
end)
