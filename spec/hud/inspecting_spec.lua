-- Looking into a HUD, and playing it in a test.
local files = require "spec.support.files"
local hud = require "bonsai.hud"
local huds = require "spec.support.huds"
local pictures = require "spec.support.pictures"
local process = require "spec.support.process"
local Inspector = require "bonsai.hud.inspector"

local box, step = huds.box, huds.step

local HERE = debug.getinfo(1, "S").short_src .. ":"

describe("ui:dump", function()
  it("gives a line for each widget, with its id, text, box and state", function()
    local ui = huds.new { design = { 400, 300 }, hud.row { id = "bar", gap = 5, align = "start",
      box(10, 20, { disabled = true }), hud.label { "a\nb", width = 30, height = 50 },
      box(1, 1, { visible = false }) } }
    ui:open(box(40, 20, { focusable = true }), { modal = true })
    assert.equal([[
hud.new at 0,0 size 400x300
  hud.row #bar at 0,0 size 45x50
    hud.stack at 0,0 size 10x20 disabled
    hud.label "a\nb" at 15,0 size 30x50
    hud.stack hidden
a modal layer
  hud.stack at 180,140 size 40x20 focused]], ui:dump())
  end)
end)

describe("ui:overflows", function()
  local function reasons(widget)
    local list = {}
    for i, problem in ipairs(huds.new { widget, design = { 400, 300 } }:overflows()) do list[i] = problem.reason end
    return table.concat(list, "; ")
  end

  it("tells cut, broken and spilt text, and children outside their parents", function()
    assert.equal("its text is cut", reasons(hud.label { "one two", width = 60, maxLines = 1 }))
    assert.equal("its text is broken inside a word", reasons(hud.label { "Inventory", width = 60 }))
    assert.equal("its text is broken inside a word", reasons(hud.button { "Inventory", width = 80 }))
    assert.equal("its text is outside its box", reasons(hud.label { "one two", width = 60, height = 25 }))
    assert.equal("it is 20 outside its parent", reasons(hud.row { width = 100, gap = 0, box(60, 5), box(60, 5) }))
    assert.equal("it is 100 outside its parent", reasons(box(500, 5)))
  end)

  it("passes what wraps, shrinks, scrolls, is hidden or was moved on purpose", function()
    assert.equal("", reasons(hud.column { hud.label { "one two", width = 60 },
      hud.label { "Inventory", width = 80, minSize = 8 }, hud.scroll { height = 20, box(5, 500) },
      box(900, 5, { visible = false }), box(5, 5, { x = -50 }) }))
  end)

  it("looks at what is out of view too, and gives the widget and the line that made it", function()
    local line, label = debug.getinfo(1, "l").currentline, hud.label { function() return "Inventory" end, width = 60 }
    local ui = huds.new { hud.scroll { box(5, 5000), label } }
    step(ui)
    assert.same({ { widget = label, kind = "hud.label", text = "Inventory", reason = "its text is broken inside a word",
      where = HERE .. line } }, ui:overflows())
  end)
end)

describe("the inspector", function()
  for _, path in ipairs(pictures.paths) do
    it("shows the box and margins of what is under the mouse, and leaves no trace, on " .. path, function()
      local ui = huds.new { box(40, 20, { margin = { 10, 30, 0, 0 }, background = "#000" }) }
      step(ui, 0, huds.mouse("mousemove", 20, 40))
      ui.debug = true
      local corner = huds.picture(ui, path):crop(0, 0, 100, 60)
      local margins = corner:bounds(function(r, _, b) return r > b end)
      assert.same({ left = 0, top = 0, right = 50, bottom = 50 }, margins)
      assert.is_true(select(3, corner:at(30, 40)) > 60)
      ui.debug = false
      assert.is_nil(huds.picture(ui, path):bounds())
    end)
  end

  it("tells a widget's line, box, margins, cost and properties", function()
    local line, bar = debug.getinfo(1, "l").currentline, hud.bar { function() return 0.5 end, margin = 3, width = 90 }
    local ui = huds.new { hud.row { bar } }
    step(ui)
    local facts = Inspector.new(require "bonsai.hud.native".recordOf(ui).session):describe(bar)
    for _, fact in ipairs { "hud.row > hud.bar\n", "made at " .. HERE .. line, "box 3, 3, 90 x ",
      "margins 3, 3, 3, 3", " ms a frame", "value = 0.5 (from a function)", "width = 90" } do
      assert.matches(fact, facts, 1, true)
    end
  end)
end)

describe("a player's input", function()
  it("needs no window", function()
    assert.same({ "Ann é\t2\n", true }, { process.code [[
      local hud = require "bonsai.hud"
      require "bonsai".createWindow = nil
      local name, chosen
      local ui = hud.new { hud.column { hud.field { id = "name", onSubmit = function(text) name = text end },
        hud.menu { "A", "B", onSelect = function(index) chosen = index end } } }
      ui:click "name" ui:type "Ann é\n" ui:press "down" ui:press "down" ui:press "accept"
      print(name, chosen)
    ]] })
  end)

  it("passes the manual's busted example", function()
    local example = assert(files.read "docs/hud-testing.md":match "```lua busted\r?\n(.-)```")
    local output, succeeded = process.code([[
      local setUp, cleanUp
      assert, finally = require "luassert", function(action) cleanUp = action end
      describe, before_each = function(_, body) body() end, function(action) setUp = action end
      function it(_, test) setUp() test() print "passed" if cleanUp then cleanUp() end end
    ]] .. example)
    assert.same({ ("passed\n"):rep(4), true }, { output, succeeded })
  end)

  it("reaches only what a player could, after scrolling to it", function()
    local clicks = 0
    local button = hud.button { "Go", onClick = function() clicks = clicks + 1 end }
    local ui = huds.new { hud.scroll { box(5, 5000), button } }
    ui:click(button)
    for key, value in pairs { visible = false, disabled = true, opacity = 0 } do
      local before = button[key]
      button[key] = value
      ui:click(button)
      button[key] = before
    end
    ui:open(box(5, 5), { modal = true })
    ui:click(button)
    assert.equal(1, clicks)
  end)

  it("names a wrong id, widget or action", function()
    local ui = huds.new {}
    assert.error_matches(function() ui:click "play" end, "ui:click: no widget has the id 'play'")
    assert.error_matches(function() ui:click(box(1, 1)) end, "the widget is not in this HUD")
    assert.error_matches(function() ui:press "enter" end, "'action' must be one of accept, cancel")
  end)
end)
