-- What a HUD costs, in counts that are the same on every machine.
local hud = require "bonsai.hud"
local huds = require "spec.support.huds"
local pictures = require "spec.support.pictures"

local box, step = huds.box, huds.step

-- In thousands of Lua's instructions.
local function work(action)
  local count = 0
  debug.sethook(function() count = count + 1 end, "", 1000)
  action()
  debug.sethook()
  return count
end

local function unitPanel(unit)
  return hud.panel { padding = 2, gap = 1, background = "#234", hud.label { function() return unit.gold end, size = 9 },
    hud.bar { function() return unit.health end, max = 100, width = 40, height = 8, color = "#0f0" } }
end

local function army(count)
  local units, panels = {}, hud.row { wrap = true, gap = 2 }
  for i = 1, count do
    units[i] = { gold = i, health = 100 }
    panels:add(unitPanel(units[i]))
  end
  return huds.new { hud.scroll { panels } }, units, panels
end

describe("a HUD", function()
  it("is one draw call, with no garbage at rest or while numbers change", function()
    local ui, units = army(60)
    local win = huds.window()
    for _, every in ipairs { 1000, 7, 1 } do
      local function garbageOf(frames)
        local before = collectgarbage "count"
        for frame = 1, frames do
          for i = frame % every + 1, every <= #units and #units or 0, every do
            units[i].health, units[i].gold = frame % 10 * 10, frame % 10
          end
          ui:draw(win, 1 / 60)
          if frame < frames then win:clear() end
          win:present()
        end
        return collectgarbage "count" - before
      end
      collectgarbage "stop"
      finally(function() collectgarbage "restart" end)
      garbageOf(70)
      assert.near(garbageOf(10), garbageOf(70), 0.5)
      assert.equal(1, win:stats().drawCalls)
    end
  end)

  for _, path in ipairs(pictures.paths) do
    it("shows the same after any changes and rests as one that is made afresh, on " .. path, function()
      math.randomseed(3)
      local ui, units, panels = army(24)
      local shift, opacity, hidden = 0, 1, {}
      local function shot(shown)
        return (pictures.frame(huds.window(path), function(win)
          win:translate(shift, 0)
          win:opacity(opacity)
          shown:draw(win, 9)
        end))
      end
      for round = 1, 60 do
        local unit, choice = units[math.random(#units)], math.random(8)
        if choice <= 3 then unit.gold, unit.health = math.random(999), math.min(unit.health + 9, 100) end
        if choice == 4 then shift = math.random(0, 9) end
        if choice == 5 then opacity = math.random(2) / 2 end
        if choice == 6 then
          local index = math.random(#units)
          hidden[index] = not hidden[index]
          panels.children[index].visible = not hidden[index]
        end
        local fresh, freshUnits, freshPanels = army(24)
        for i, child in ipairs(freshPanels.children) do
          freshUnits[i].gold, child.visible = units[i].gold, not hidden[i]
        end
        local expected = shot(fresh)
        for _ = 1, math.random(4) do assert.equal(0, (pictures.difference(expected, shot(ui))), "round " .. round) end
      end
    end)
  end

  it("calls no function and no draw hook of what is out of view, until that is scrolled in", function()
    local calls, draws = 0, 0
    local Row = hud.define { properties = { value = 0 }, measure = function() return 50, 20 end,
      draw = function() draws = draws + 1 end }
    local rows = hud.scroll { gap = 0 }
    for _ = 1, 1000 do rows:add(Row { value = function() calls = calls + 1 return calls end }) end
    local ui = huds.new { rows }
    for _, offset in ipairs { 0, 9000 } do
      rows:scrollTo(offset)
      for _ = 1, 4 do step(ui) end
      calls, draws = 0, 0
      step(ui)
      assert.is_true(calls >= 15 and calls <= 21 and draws == calls, calls .. " calls, " .. draws .. " draws")
    end
  end)

  it("calls a function once in a frame at rest, and never one that its parent's has just hidden", function()
    local boss, calls = { health = 1 }, 0
    local bar = hud.bar(function() calls = calls + 1 return boss.health end)
    local ui = huds.new { hud.stack { visible = function() return boss end, bar } }
    for _ = 1, 9 do step(ui) end
    bar:set("value", 0.5)
    step(ui)
    assert.same({ 10, 1 }, { calls, bar.value })
    boss = nil
    for _ = 1, 9 do step(ui) end
    boss = { health = 0.25 }
    step(ui)
    assert.same({ 11, 0.25 }, { calls, bar.value })
  end)

  for name, run in pairs {
    ["starting tweens"] = function(ui, widgets)
      for _, widget in ipairs(widgets) do ui:tween(widget, { x = 5, opacity = 0.5 }, 1) end
    end,
    ["removing widgets from the front"] = function(_, widgets)
      for _, widget in ipairs(widgets) do widget:remove() end
    end,
    ["clearing"] = function(_, widgets) widgets[1].parent:clear() end,
    ["giving the focus"] = function(_, widgets)
      for _, widget in ipairs(widgets) do widget:focus() end
    end,
  } do
    it("does ten times the work, and no more, for ten times as much " .. name, function()
      local function cost(count)
        local widgets = {}
        for i = 1, count do widgets[i] = box(2, 2, { focusable = true }) end
        local ui = huds.new { hud.scroll(widgets) }
        step(ui)
        return work(function()
          run(ui, widgets)
          step(ui, 0.1)
        end)
      end
      local small = cost(200)
      assert.is_true(small > 2 and cost(2000) <= 11 * small)
    end)
  end
end)
