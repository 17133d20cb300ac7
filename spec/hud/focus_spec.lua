local hud = require "bonsai.hud"
local huds = require "spec.support.huds"

local box, focusedId, key, pad, press, step = huds.box, huds.focusedId, huds.key, huds.pad, huds.press, huds.step

local clicked
before_each(function() clicked = {} end)

local function button(id, props)
  props = props or {}
  props[1], props.id, props.onClick = id, id, props.onClick or function() clicked[#clicked + 1] = id end
  return hud.button(props)
end

local function control(id, x, y, width, height)
  return box(width, height, { id = id, x = x, y = y, focusable = true })
end

-- The ids that the focus visits, from the first.
local function walk(ui, first, buttons)
  local visited = {}
  ui:find(first):focus()
  step(ui)
  for name in buttons:gmatch "%S+" do
    pad(ui, "dp" .. name)
    visited[#visited + 1] = focusedId(ui)
  end
  return table.concat(visited, " ")
end

describe("a direction", function()
  for _, align in ipairs { "start", "center", "end", "stretch" } do
    it("visits each button of a column that aligns by " .. align, function()
      local ui = huds.new { hud.column { align = align, button "Play", button "Load game", button "Quit" } }
      assert.equal("Load game Quit Quit Load game Play", walk(ui, "Play", "down down down up up"))
    end)
  end

  it("goes from a tab to the full-width rows, and not to a button under them", function()
    local ui = huds.new { hud.column { width = 380, hud.row { button "A", button "B" },
      button("one", { width = "fill" }), button("two", { width = "fill" }), button "OK" } }
    assert.equal("one two OK", walk(ui, "A", "down down down"))
    assert.equal("one two OK", walk(ui, "B", "down down down"))
  end)

  it("keeps to its row and column in a grid, and reaches a short last row", function()
    local grid = hud.grid { columns = 3 }
    for id = 1, 7 do grid:add(control(id, 0, 0, 40, 40)) end
    assert.equal("2 5 6 3 6 7 4 1", walk(huds.new { grid }, 1, "right down right up down down up up"))
  end)

  it("prefers what is in line to what is nearer and aside, and goes by where things are seen", function()
    local ui = huds.new { control("from", 0, 0, 50, 20), control("aside", 60, 25, 50, 20),
      control("below", 40, 200, 50, 20) }
    assert.equal("below", walk(ui, "from", "down"))
    ui:find "below".x = 300
    assert.equal("aside", walk(ui, "from", "down"))
  end)

  it("follows the screen in a mirrored HUD", function()
    local ui = huds.new { language = "ar", hud.row { button "1", button "2", button "3" } }
    assert.equal("2 3 2", walk(ui, "1", "left left right"))
  end)

  it("can reach every control of a random screen from the first", function()
    for seed = 1, 40 do
      math.randomseed(seed)
      local count = 0
      local function tree(depth)
        if depth == 0 or depth < 3 and math.random(4) == 1 then
          count = count + 1
          return control(count, 0, 0, math.random(10, 60), math.random(10, 30))
        end
        local aligns, kinds = { "start", "center", "end" }, { hud.row, hud.column, hud.grid }
        local container = kinds[math.random(3)] { align = aligns[math.random(3)], shrink = 0 }
        for _ = 1, math.random(2, 4) do container:add(tree(depth - 1)) end
        return container
      end
      local ui = huds.new { tree(3), design = { 4000, 3000 } }
      step(ui)
      local reached, seen = { ui:find(1) }, { true }
      for _, widget in ipairs(reached) do
        for _, direction in ipairs { "up", "down", "left", "right" } do
          local neighbor = widget:neighbor(direction)
          if neighbor and not seen[neighbor.id] then reached[#reached + 1], seen[neighbor.id] = neighbor, true end
        end
      end
      assert.equal(count, #reached, "seed " .. seed)
    end
  end)

  it("leaves a menu at its ends, unless the menu is alone", function()
    local menu = hud.menu { "A", "B", id = "menu" }
    local ui = huds.new { hud.column { menu, button "Back" } }
    assert.equal("menu Back menu", walk(ui, "menu", "down down up"))
    ui:find "Back":remove()
    assert.equal("menu menu menu", walk(ui, "menu", "down down up"))
  end)

  it("stays inside a scope, as Tab does", function()
    local ui = huds.new { hud.row { hud.column { focusScope = true, button "a", button "b" }, button "outside" } }
    assert.equal("b b b", walk(ui, "a", "down right down"))
    press(ui, "tab")
    assert.equal("a", focusedId(ui))
  end)
end)

describe("what cannot be seen or clicked", function()
  for name, spoil in pairs {
    ["under a panel"] = function(ui) ui:add(hud.panel { width = "fill", height = "fill" }) end,
    ["under a modal"] = function(ui) ui:open(hud.label "Wait", { modal = true }) end,
    transparent = function(_, widget) widget.opacity = 0 end,
    ["in a transparent parent"] = function(_, widget) widget.parent.opacity = 0 end,
    ["scaled to nothing"] = function(_, widget) widget.scale = 0 end,
    ["off the screen"] = function(_, widget) widget.parent.x = -500 end,
    ["clipped away"] = function(_, widget) widget.parent.clip, widget.y = true, 200 end,
    ["in a disabled parent"] = function(_, widget) widget.parent.disabled = true end,
    ["in a hidden parent"] = function(_, widget) widget.parent.visible = false end,
  } do
    for _, hadFocus in ipairs { false, true } do
      it(("does not fire when it is %s, with the focus before: %s"):format(name, hadFocus), function()
        local ui = huds.new { hud.column { button "Delete" } }
        if hadFocus then ui:find "Delete":focus() end
        step(ui)
        spoil(ui, ui:find "Delete")
        press(ui, "return tab return")
        pad(ui, "rightshoulder dpdown a")
        assert.same({}, clicked)
        assert.is_nil(ui:focused())
      end)
    end
  end

  it("includes nothing that a label or a small panel merely overlaps", function()
    local ui = huds.new { button "Go", hud.label "over it", box(10, 10) }
    press(ui, "tab return")
    assert.same({ "Go" }, clicked)
  end)
end)

describe("a click", function()
  it("leaves Space, Return, Escape, the arrows and the controller to the game", function()
    local ui = huds.new { hud.column { button "a", button "b" } }
    ui:click "a"
    for _, name in ipairs { "space", "return", "down", "escape" } do assert.is_false(ui:handle(key(name)), name) end
    assert.same({ false, false }, { pad(ui, "a"), pad(ui, "dpdown") })
    assert.same({ "a" }, clicked)
    press(ui, "tab return")
    assert.same({ "a", "b" }, clicked)
  end)

  it("on a slider, a toggle or anything focusable does so too", function()
    for _, widget in ipairs { hud.slider(), hud.toggle(), control("c", 0, 0, 40, 40) } do
      local ui = huds.new { widget }
      ui:click(widget)
      for _, name in ipairs { "space", "left", "right", "home" } do assert.is_false(ui:handle(key(name)), name) end
    end
  end)

  it("does not end moving about by controller", function()
    local ui = huds.new { hud.column { button("a", { autofocus = true }), button "b", button "c" } }
    ui:click "b"
    pad(ui, "dpdown a")
    assert.same({ "b", "c" }, clicked)
  end)
end)

describe("widget:focus", function()
  it("acts at once, the last call wins, and the callbacks follow in order", function()
    local heard = {}
    local function noting(id)
      return button(id, { onFocus = function() heard[#heard + 1] = "+" .. id end,
        onBlur = function() heard[#heard + 1] = "-" .. id end })
    end
    local a, b = noting "a", noting "b"
    local ui = huds.new { hud.row { a, b } }
    b:focus()
    assert.is_true(b:hasFocus())
    a:focus()
    assert.same({ true, false }, { a:hasFocus(), b:hasFocus() })
    step(ui)
    assert.equal(a, ui:focused())
    assert.same({ "+b", "-b", "+a" }, heard)
  end)

  it("before there is a HUD also lets the last call win, over a menu too", function()
    for _, order in ipairs { { "a", "b" }, { "b", "a" } } do
      local buttons = { a = button "a", b = button "b" }
      for _, id in ipairs(order) do buttons[id]:focus() end
      local ui = huds.new { hud.row { buttons.a, buttons.b, hud.menu { "item" } } }
      step(ui)
      step(ui)
      assert.equal(order[2], focusedId(ui))
    end
  end)

  it("shows in ui:focused with no frame between", function()
    local ui = huds.new { hud.column { button("a", { autofocus = true }), button "b" } }
    assert.equal("a", focusedId(ui))
    ui:find "a".visible = false
    assert.equal("b", focusedId(ui))
  end)

  it("waits for a widget to show, and takes the first control of a container", function()
    local page = hud.column { visible = false, "Title", button "first", button "second" }
    local ui = huds.new { page }
    assert.is_false(page:focus())
    step(ui)
    page.visible = true
    step(ui)
    assert.equal("first", focusedId(ui))
  end)
end)

describe("a lost focus", function()
  for name, lose in pairs {
    hides = function(widget) widget.visible = false end,
    disables = function(widget) widget.disabled = true end,
    removes = function(widget) widget:remove() end,
  } do
    it("goes to a neighbour when a button " .. name .. " itself", function()
      local ui
      ui = huds.new { button("far", { anchor = "bottomright" }),
        hud.column { button("a", { onClick = function() lose(ui:find "a") end }), button "b", button "c" } }
      ui:find "a":focus()
      pad(ui, "a a dpdown a")
      assert.same({ "b", "c" }, clicked)
    end)

    it("goes back to what had it when a menu " .. name .. " itself", function()
      local ui, menu
      ui = huds.new { hud.column { button "a", button("open", { onClick = function()
        menu = ui:add(hud.menu { "Close", anchor = "right", onSelect = function() lose(menu) end })
      end }), button "c" } }
      ui:find "open":focus()
      pad(ui, "a")
      assert.is_true(menu:hasFocus())
      pad(ui, "a")
      assert.equal("open", focusedId(ui))
    end)
  end

  it("goes to the screen that replaces its own", function()
    local ui
    ui = huds.new { hud.column { id = "title", button("Options", { onClick = function()
      ui:find "title".visible, ui:find "options".visible = false, true
    end }) }, hud.column { id = "options", visible = false, button "Sound", button "Back" } }
    ui:find "Options":focus()
    pad(ui, "a")
    assert.equal("Sound", focusedId(ui))
  end)

  it("leaves the keys to the game when the only menu closes", function()
    local menu = hud.menu { "Resume" }
    local ui = huds.new { menu, button("Map", { anchor = "bottomright" }) }
    menu.onSelect = function() menu.visible = false end
    pad(ui, "a")
    assert.is_false(pad(ui, "a"))
  end)
end)

describe("an action", function()
  it("bubbles from the focus until something uses it, and is the game's otherwise", function()
    local heard = {}
    local function listener(name, uses)
      return function(action)
        heard[#heard + 1] = name .. " " .. action
        return action == uses
      end
    end
    local ui = huds.new { onAction = listener "hud", actions = { map = { keys = { "m" } } },
      hud.column { onAction = listener("column", "cancel"), button("a", { onAction = listener("button", "left") }) } }
    ui:find "a":focus()
    step(ui)
    assert.same({ true, true, false }, { ui:handle(key "left"), ui:handle(key "escape"), ui:handle(key "m") })
    assert.same({ "button left", "button cancel", "column cancel", "button map", "column map", "hud map" }, heard)
    assert.same({ false, false }, { ui:handle(key "w"), ui:handle { type = "text", text = "w" } })
  end)

  it("can be given other keys and buttons, at the start or later", function()
    local ui = huds.new { hud.column { button("a", { autofocus = true }), button "b" },
      actions = { down = { keys = { "s" } }, accept = { keys = { "e" }, buttons = { "b" } },
        cancel = { buttons = { "a" } } } }
    press(ui, "down return e s e")
    pad(ui, "dpup a b")
    assert.same({ "a", "b", "a" }, clicked)
    ui:bind("accept", { keys = { "ctrl+f" } })
    press(ui, "e f ctrl+f")
    assert.same({ 4, { keys = { "ctrl+f" }, buttons = { "b" } } }, { #clicked, ui:bindings "accept" })
  end)

  it("may name its keys in any case, and its modifiers in any order", function()
    local ui = huds.new { actions = { redo = { keys = { "Shift+Ctrl+Z", "keypad +" }, buttons = { "Y" } } } }
    for _, event in ipairs { key "ctrl+shift+z", { type = "keydown", key = "keypad +" },
      { type = "controllerdown", button = "y" } } do
      assert.equal("redo", ui:actionOf(event))
    end
  end)

  it("binds a mouse button with modifiers", function()
    local ui = huds.new { actions = { fire = { keys = { "mouse left" } }, split = { keys = { "shift+mouse left" } } } }
    assert.equal("fire", ui:actionOf { type = "mousedown", button = "left" })
    assert.equal("split", ui:actionOf { type = "mousedown", button = "left", shift = true })
  end)

  it("refuses a name that no event has, and keeps the binding", function()
    local ui = huds.new { actions = { jump = { keys = { "ф", "+", "ctrl++" }, buttons = { "lefttrigger" } } } }
    local wrong = {
      keys = { "enter", "esc", "lshift", "cmd+s", "mouse 1", "" }, buttons = { "cross", "leftx", "ctrl+a", "return" },
    }
    for list, names in pairs(wrong) do
      for _, name in ipairs(names) do
        local message = ("unknown name '%s' in the %s of the action 'jump'"):format(name, list)
        assert.error_matches(function() ui:bind("jump", { [list] = { name } }) end, message, 1, true)
        assert.error_matches(function() hud.new { actions = { jump = { [list] = { name } } } } end, message, 1, true)
      end
    end
    assert.same({ keys = { "ф", "+", "ctrl++" }, buttons = { "lefttrigger" } }, ui:bindings "jump")
  end)

  it("takes a key's release only if it took the press", function()
    local ui = huds.new { button "a" }
    step(ui, 0, key "space")
    ui:find "a":focus()
    assert.is_false(ui:handle { type = "keyup", key = "space" })
    assert.is_true(ui:handle(key "space"))
    ui:find "a":remove()
    assert.is_true(ui:handle { type = "keyup", key = "space" })
  end)
end)

describe("a shortcut", function()
  it("types nothing when the host follows it with its letter, but AltGr types", function()
    local field = hud.field { "kept", autofocus = true }
    local ui = huds.new { field }
    local function text(typed) return { type = "text", text = typed } end
    step(ui, 0, key "ctrl+a", text "ф", key "gui+a", text "a", key "ctrl+1", text "1")
    assert.equal("kept", field.text)
    step(ui, 0, key "ctrl+alt+q", text "@", key "ctrl+1")
    step(ui, 0, text "1")
    assert.equal("@1", field.text)
  end)
end)

describe("a controller's name", function()
  it("is known to a HUD that was not drawn yet, and to one that is made later", function()
    huds.new {}:handle { type = "controlleradded", controller = 7, name = "PS5 Controller" }
    local ui = huds.new {}
    step(ui, 0, { type = "controllerdown", controller = 7, button = "x" })
    assert.same({ "controller", "PS5 Controller" }, { ui:device() })
  end)
end)
