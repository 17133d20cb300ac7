local bonsai = require "bonsai"
local hud = require "bonsai.hud"
local huds = require "spec.support.huds"
local pictures = require "spec.support.pictures"
local play = require("spec.support.widgets").play

local function recorder()
  local calls = {}
  return calls, function(value) calls[#calls + 1] = value end
end

describe("a slider", function()
  it("moves in tidy steps, stops at its ends, and reports each change once", function()
    local seen, note = recorder()
    local player = play { hud.slider { 0.1, max = 0.35, step = 0.1, onChange = note, autofocus = true } }
    player:pad "dpright*5 dpleft*6"
    assert.same({ 0.2, 0.3, 0.35, 0.3, 0.2, 0.1, 0 }, seen)
  end)

  it("moves a twentieth of the way with no step, and to its ends by Home and End", function()
    local slider = hud.slider { 0.5, autofocus = true }
    local player, ui = play { slider }
    player:pad "dpright*3"
    assert.equal(0.65, slider.value)
    huds.press(ui, "end")
    assert.equal(1, slider.value)
  end)

  it("follows a drag, also outside itself, in each direction that it runs", function()
    for _, case in ipairs { { {}, "ltr", 75, 100 }, { {}, "rtl", 25, 0 }, { { vertical = true }, "ltr", 25, 0 } } do
      local slider = hud.slider { 0, max = 100, step = 1, vertical = case[1].vertical, anchor = "center" }
      local player = play { slider, direction = case[2] }
      -- The thumb's centre runs from 10 to 210.
      local function at(share) return player:point(slider, slider.vertical and 0.5 or share, share) end
      local x, y = at(160 / 220)
      player:clickAt(x, y)
      assert.equal(case[3], slider.value)
      player:drag(x, y, at(1.15))
      assert.equal(case[4], slider.value)
    end
  end)

  it("grows to the left in a mirrored HUD", function()
    local slider = hud.slider { 0.25, autofocus = true }
    local player, ui = play { slider, direction = "rtl" }
    player:pad "dpleft*5"
    assert.equal(0.5, slider.value)
    slider:blur()
    slider.autofocus = false
    assert.equal(huds.WIDTH, huds.picture(ui, nil, 1):bounds(huds.isRed).right)
  end)
end)

describe("a toggle", function()
  it("turns by click and accept, and writes to the value that it follows", function()
    local settings = { on = false }
    local toggle = hud.toggle { function() return settings.on end, text = "On", autofocus = true,
      onChange = function(on) settings.on = on end }
    local player = play { toggle }
    player:pad "a"
    assert.is_true(settings.on)
    player:click(toggle, 0.9)
    assert.same({ false, false }, { settings.on, toggle.value })
    toggle.disabled = true
    player:click(toggle)
    assert.is_false(settings.on)
  end)

  for _, path in ipairs(pictures.paths) do
    it("slides its knob across, on " .. path, function()
      local toggle = hud.toggle { theme = { muted = "#fff" } }
      local ui = huds.new { toggle }
      local function knob(dt) return huds.picture(ui, path, dt):bounds(huds.isWhite).left end
      assert.near(3, knob(0), 1)
      toggle.value = true
      assert.near(13, knob(0.06), 1.5)
      assert.near(23, knob(0.06), 1)
    end)
  end
end)

describe("a select", function()
  local select, player, seen
  before_each(function()
    local note
    seen, note = recorder()
    select = hud.select { options = { "Low", "Medium", "High" }, onChange = note, autofocus = true }
    player = play { select }
  end)

  it("opens, moves and chooses by controller, and keeps its width and the focus", function()
    local width = select:dimensions()
    player:pad "a dpdown*2"
    assert.equal(1, select.selected)
    player:pad "a"
    assert.same({ 3, { 3 }, true, width }, { select.selected, seen, select:hasFocus(), (select:dimensions()) })
  end)

  it("is left as it was by cancel, and by a click outside", function()
    player:pad "a dpdown b"
    player:click(select)
    player:clickAt(390, 290)
    assert.same({ 1, {} }, { select.selected, seen })
  end)

  it("stays open while a function gives it equal options, and closes when they differ", function()
    local last = "High"
    select.options = function() return { "Low", bonsai.markup(last) } end
    player:pad "a dpdown a a"
    assert.same({ 2, false }, { select.selected, select:hasFocus() })
    last = "Hoch"
    player:wait(0)
    assert.is_true(select:hasFocus())
  end)

  it("chooses by mouse", function()
    player:click(select)
    player:click(player.ui:focused().children[2])
    assert.same({ 2 }, seen)
  end)
end)

describe("tabs", function()
  local tabs, player, seen
  before_each(function()
    local note
    seen, note = recorder()
    tabs = hud.tabs { width = 390, onChange = note,
      { title = "A", hud.button { "1", id = "a" } },
      { title = "B", disabled = true },
      hud.panel { title = "C", hud.button { "3", id = "c" } },
    }
    player = play { tabs }
  end)

  it("turn by the shoulder buttons with no focus, past disabled pages and round the ends", function()
    player:pad "rightshoulder*2 leftshoulder"
    assert.same({ 3, 1, 3 }, seen)
    assert.same({ false, true }, { player.ui:find "a":isShown(), player.ui:find "c":isShown() })
  end)

  it("take the focus along to the new page", function()
    player.ui:find "a":focus()
    player:pad "rightshoulder"
    assert.is_true(player.ui:find "c":hasFocus())
  end)

  it("turn by a click, and by left and right on the bar", function()
    player:clickAt(4 + 2 * (36 + huds.ADVANCE + 4) + 20, 20)
    tabs:focus()
    player:pad "dpleft"
    assert.same({ 3, 1 }, seen)
  end)

  it("pass over a page that is hidden, or disabled later", function()
    tabs:add { title = "D", visible = false }
    tabs:add { title = "E" }
    tabs.children[2].disabled = false
    player:pad "rightshoulder*3"
    tabs.children[1].disabled = true
    player:pad "rightshoulder"
    assert.same({ 2, 3, 5, 2 }, seen)
  end)

  it("leave a page that is disabled or hidden", function()
    tabs.children[1].disabled = true
    player:wait(0)
    local isShown = true
    local other = hud.tabs { { visible = false }, { visible = function() return isShown end }, {} }
    local otherPlayer = play { other }
    assert.same({ 3, 2 }, { tabs.selected, other.selected })
    isShown = false
    otherPlayer:wait(0)
    assert.equal(3, other.selected)
  end)

  it("show the whole focus ring of a page's first control", function()
    tabs:add({ title = "T", hud.toggle { id = "t" } }, 1)
    player.ui:find "t":focus()
    player:wait(0)
    local x, y, width, height = player.ui:find "t":bounds()
    local ring = huds.picture(player.ui):crop(0, math.floor(y) - 4, 100, height + 8):bounds(huds.isRed)
    assert.same({ x - 4, x + width + 4, 0 }, { ring.left, ring.right, ring.top })
  end)

  it("follow pages that are added and removed", function()
    tabs.selected = 3
    tabs.children[3]:remove()
    local page = tabs:add({ title = "New" }, 1)
    tabs.selected = 1
    player:wait(0)
    assert.same({ true, false }, { page:isShown(), player.ui:find "a":isShown() })
  end)
end)

describe("a keybind", function()
  local player, ui, jump
  before_each(function()
    jump = hud.keybind { "jump", autofocus = true }
    player, ui = play { jump, actions = {
      jump = { keys = { "space", "w" }, buttons = { "a" } }, use = { keys = { "e" }, buttons = { "x" } } } }
  end)

  it("takes a key, and gives the old one to the action that had it", function()
    huds.press(ui, "return e")
    assert.same({ { "e", "w" }, { "space" } }, { ui:bindings "jump".keys, ui:bindings "use".keys })
    assert.is_true(jump:hasFocus())
  end)

  it("waits on past a key that has no name", function()
    huds.press(ui, "return unknown q")
    assert.same({ "q", "w" }, ui:bindings "jump".keys)
  end)

  it("takes any of a controller's buttons, and leaves the HUD's own actions alone", function()
    player:pad "a b"
    assert.same({ { "b" }, { "b" } }, { ui:bindings "jump".buttons, ui:bindings "cancel".buttons })
    player:pad "a"
    player:send { type = "controlleraxis", controller = 1, axis = "righttrigger", value = 1 }
    assert.same({ "righttrigger" }, ui:bindings "jump".buttons)
  end)

  it("for the keyboard alone is cancelled from a controller", function()
    local keysOnly = hud.keybind { "cancel", device = "keyboard", autofocus = true }
    local pad, root = play { keysOnly }
    pad:pad "a x"
    assert.is_false(keysOnly:hasFocus())
    pad:pad "b"
    assert.same({ true, { "b" } }, { keysOnly:hasFocus(), root:bindings "cancel".buttons })
  end)

  it("takes a mouse button", function()
    player:click(jump)
    player:clickAt(5, 290, "right")
    assert.equal("mouse right", ui:bindings "jump".keys[1])
  end)

  it("gives up at Escape, a click beside its question, or after its time", function()
    huds.press(ui, "return escape q")
    player:click(jump)
    player:clickAt(5, 290)
    player:pad "a"
    player:wait(6)
    player:pad "y"
    assert.same({ keys = { "space", "w" }, buttons = { "a" } }, ui:bindings "jump")
  end)
end)

describe("a prompt", function()
  it("shows the binding on the device last used, by that controller's names", function()
    local player, ui = play { hud.prompt { "accept", text = "Open" } }
    assert.matches("Enter", ui:dump())
    player:send { type = "controlleradded", controller = 1, name = "PS5 Controller" }
    player:pad "x"
    assert.matches("✕", ui:dump())
    ui:bind("accept", { keys = { "left shift" }, buttons = { "rightshoulder" } })
    player:wait(0)
    assert.matches("R1", ui:dump())
    player:send(huds.key "q")
    assert.matches("Left Shift", ui:dump())
  end)
end)

describe("a button", function()
  it("has the text of its first label, which can be changed", function()
    local button = hud.button { hud.custom { width = 9 }, "Go" }
    local _, ui = play { button }
    assert.equal("Go", button.text)
    button.text = "Stop"
    assert.equal(0, pictures.difference(huds.picture(ui),
      huds.picture(huds.new { hud.button { hud.custom { width = 9 }, text = "Stop" } })))
    assert.near(40 + 9 + 8 + 4 * huds.ADVANCE, button:dimensions(), 1)
  end)
end)

describe("a menu", function()
  it("passes the focus on at its ends, and takes it back at the near one", function()
    local menu, after = hud.menu { "A", "B" }, hud.button "Back"
    local player = play { hud.column { menu, after } }
    player:pad "dpdown*2"
    assert.is_true(after:hasFocus())
    player:pad "dpup"
    assert.same({ true, 2 }, { menu:hasFocus(), menu.selected })
  end)

  it("jumps by Home, End and the page keys, short of disabled items", function()
    local seen, note = recorder()
    local menu = hud.menu { onChange = note }
    for i = 1, 20 do menu:add { i, disabled = i == 9 or i == 20 } end
    huds.press(select(2, play { menu }), "pagedown end pageup home")
    assert.same({ 8, 19, 11, 1 }, seen)
  end)

  it("moves off an item that is hidden or disabled", function()
    local menu = hud.menu { "A", "B", "C" }
    local player = play { menu }
    menu.children[1].visible = false
    player:wait(0)
    assert.equal(2, menu.selected)
    menu.children[2].disabled = true
    player:wait(0)
    assert.equal(3, menu.selected)
  end)
end)

describe("the tooltip of what is selected", function()
  it("shows in a menu, a list and a dialogue's choices while they have the focus", function()
    local talk = hud.dialogue()
    talk:say { "", choices = { "A", { "B", tooltip = "tip 2" } } }
    for _, widget in ipairs {
      talk, hud.menu { "A", { "B", tooltip = "tip 2" } },
      hud.list { count = 3, autofocus = true, row = function(i) return hud.label { i, tooltip = "tip " .. i } end },
    } do
      local player, ui = play { widget }
      player:pad "dpdown"
      player:wait(1)
      assert.equal("tip 2", ui:dump():match "tip %d")
    end
  end)
end)

describe("a link", function()
  local TEXT = bonsai.markup "[link=a]HH[/link] or [link=b]HH[/link]"
  for name, case in pairs {
    label = { 0, 0, "dpright a", function(onLink) return hud.label { TEXT, onLink = onLink, autofocus = true } end },
    log = { 12, 10, "dpup dpright*2 a", function(onLink)
      local log = hud.log { height = 20 + huds.LINE, onLink = onLink, autofocus = true }
      log:push(TEXT)
      return log
    end },
    dialogue = { 22, 16, "dpright*2 a", function(onLink)
      local talk = hud.dialogue { anchor = "topleft", onLink = onLink }
      talk:say(TEXT)
      return talk
    end },
  } do
    it("in a " .. name .. " is followed by controller and by mouse", function()
      local seen, note = recorder()
      local player = play { case[4](note) }
      player:wait(2)
      player:pad(case[3])
      player:clickAt(case[1] + huds.ADVANCE, case[2] + 10)
      assert.same({ "b", "a" }, seen)
    end)
  end

  it("in a toast or on a bar takes a click, and the rest of either leaves it to the game", function()
    local seen, note = recorder()
    local toasts, bar = hud.toasts(), hud.bar { 1, text = TEXT, anchor = "bottom" }
    local player, ui = play { toasts, bar, onLink = note }
    toasts:push(TEXT)
    player:wait(1)
    for _, widget in ipairs { toasts, bar } do
      local x, y = player:point(widget)
      player:clickAt(x - 3 * huds.ADVANCE, y)
      assert.is_false(ui:handle(huds.mouse("mousedown", x, y)))
    end
    assert.same({ "a", "a" }, seen)
  end)
end)
