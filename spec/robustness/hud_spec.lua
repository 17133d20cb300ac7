local bonsai = require "bonsai"
local hud = require "bonsai.hud"
local huds = require "spec.support.huds"
local pictures = require "spec.support.pictures"
local process = require "spec.support.process"

local box, step = huds.box, huds.step

describe("a HUD's tree", function()
  it("is refused past 200 levels, however it is put together, and works up to there", function()
    local function nest(count, inner)
      for i = 1, count do inner = (i % 2 == 0 and hud.row or hud.column) { inner } end
      return inner
    end
    local leaf = box(5, 5, { onClick = function() end })
    local ui = huds.new { nest(190, leaf) }
    assert.equal(25, huds.picture(ui):count())
    assert.is_true(ui:click(leaf))
    assert.error_matches(function() nest(100000, box(1, 1)) end, "too deep: the limit is 200 levels")
    assert.error_matches(function() leaf:add(nest(50, box(1, 1))) end, "too deep: the limit is 200 levels")
    assert.equal(25, huds.picture(ui):count())
  end)

  it("cannot hold itself or a HUD, and a widget that is refused stays where it was", function()
    local inner = box(5, 5)
    local outer = hud.panel { inner }
    local ui = huds.new { outer }
    for _, mistake in ipairs { function() inner:add(outer) end, function() outer:add(outer) end } do
      assert.error_matches(mistake, "hud.panel cannot hold itself")
    end
    assert.error_matches(function() inner:add(ui) end, "a HUD cannot go inside a widget")
    assert.error_matches(function() ui:open(ui) end, "a HUD cannot go inside a widget")
    local deep = box(1, 1)
    for _ = 1, 198 do deep = hud.stack { deep } end
    local holder = hud.stack { deep }
    assert.error_matches(function() inner:add(deep) end, "too deep")
    assert.is_true(deep.parent == holder and outer.parent == ui and inner.parent == outer)
  end)
end)

describe("a callback that raises", function()
  for _, hook in ipairs { "restyle", "stateChanged", "update", "measure", "arrange", "draw", "drawOver", "changed" } do
    it("in " .. hook .. " leaves the stack as it was, and the next frame right", function()
      local function screen(willFail)
        local fails = false
        local definition = { properties = { size = 0 }, measure = function(self) return self.size, 20 end,
          draw = function(_, win, width, height) win:drawRect(0, 0, width, height, "#f00") end }
        local own = definition[hook]
        definition[hook] = function(...)
          if fails then
            fails = false
            error "once"
          end
          if own then return own(...) end
        end
        local odd = hud.define(definition) { size = function() return 30 end, focusable = true, autofocus = true }
        fails = willFail
        return huds.new { hud.row { clip = true, opacity = 0.5, "a", odd, hud.bar(0.5), "b" } }
      end
      local ui, win = screen(true), huds.window()
      assert.error_matches(function() ui:draw(win, 0) end, "once")
      assert.error_matches(function() win:pop() end, "no matching push")
      win:present()
      assert.equal(0, (pictures.difference(huds.picture(screen(false)), huds.picture(ui))))
    end)
  end
end)

describe("a callback that closes the window", function()
  it("ends the frame quietly", function()
    local win = bonsai.createWindow { headless = true, width = 64, height = 64 }
    local field = hud.field { autofocus = true }
    function field.onSubmit()
      win:close()
      field:remove()
    end
    local ui = huds.new { field }
    ui:draw(win, 0, { huds.key "return" })
    assert.is_nil(field.parent)
    assert.error_matches(function() ui:draw(win, 0) end, "the window is closed")
  end)
end)

describe("an abandoned HUD", function()
  it("is collected, with callbacks that refer to it, a focus, a layer, a tween and a drag", function()
    local alive = setmetatable({}, { __mode = "k" })
    local function use()
      local ui
      local button = hud.button { function() return ui.time end, drag = 1, onClick = function() return ui end }
      local dialog = hud.panel { hud.prompt "accept", hud.field { autofocus = true } }
      ui = huds.new { button, debug = true }
      ui:tween(button, { x = 9 }, { seconds = 99, onDone = function() return ui end })
      for _ = 1, 4 do step(ui, 0.1, huds.mouse("mousedown", 9, 9), huds.mouse("mousemove", 40, 40)) end
      ui:open(dialog)
      step(ui)
      alive[ui], alive[button], alive[dialog] = true, true, true
    end
    use()
    for _ = 1, 3 do collectgarbage() end
    assert.is_nil(next(alive))
  end)

  it("is not needed to collect a widget that has been removed", function()
    local alive, ui = setmetatable({}, { __mode = "k" }), huds.new { hud.button "stays" }
    local function use()
      local button = ui:add(hud.button { function() return "Go" end, tooltip = "Tip", x = 200 })
      button:focus()
      for _ = 1, 4 do step(ui, 0.5, huds.mouse("mousemove", 210, 9)) end
      button:remove()
      alive[button] = true
    end
    use()
    for _ = 1, 3 do step(ui) end
    for _ = 1, 3 do collectgarbage() end
    assert.is_nil(next(alive))
  end)

  it("may still be used by a finaliser", function()
    assert.same({ "done\n", true }, { process.code [[
      local bonsai, hud = require "bonsai", require "bonsai.hud"
      local win = bonsai.createWindow { headless = true, width = 64, height = 64 }
      for order = 1, 4 do
        local ui, bars = hud.new {}, {}
        for i = 1, 3 do
          if i == order then setmetatable({}, { __gc = function()
            pcall(function() bars[1].value = 0 ui:draw(win, 0.1) bars[2]:remove() ui:draw(win, 0.1) end)
          end }) end
          bars[i] = ui:add(hud.panel { "Text" }):add(hud.bar(1))
        end
        for frame = 1, 5 do bars[3].value = 1 / frame ui:draw(win, 0.01) end
      end
      collectgarbage()
      print "done"
    ]] })
  end)
end)
