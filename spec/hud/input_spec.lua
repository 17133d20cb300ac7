local hud = require "bonsai.hud"
local huds = require "spec.support.huds"
local pictures = require "spec.support.pictures"
local process = require "spec.support.process"

local click, key, mouse, press, step = huds.click, huds.key, huds.mouse, huds.press, huds.step

describe("a button", function()
  it("takes a click that starts and ends on it, unless it is disabled or covered", function()
    local clicks = 0
    local button = hud.button { "Go", anchor = "center", onClick = function() clicks = clicks + 1 end }
    local ui = huds.new { button, design = { 200, 150 } }
    click(ui, 200, 150)
    step(ui, 0, mouse("mousedown", 200, 150), mouse("mouseup", 5, 5))
    step(ui, 0, mouse("mousedown", 5, 5), mouse("mouseup", 200, 150))
    button.disabled = true
    click(ui, 200, 150)
    button.disabled = false
    ui:add(hud.panel { width = "fill", height = "fill" })
    step(ui)
    click(ui, 200, 150)
    assert.equal(1, clicks)
  end)

  it("leaves the game its input until it has the focus, which moves by Tab and by direction", function()
    local a, b, c = hud.button "A", hud.button { "B", anchor = "topright" }, hud.button { "C", anchor = "bottomright" }
    local ui = huds.new { a, b, c }
    step(ui)
    assert.same({ false, false, false },
      { ui:handle(key "down"), ui:handle(key "space"), ui:handle(mouse("mousedown", 200, 150)) })
    press(ui, "tab right down")
    assert.is_true(c:hasFocus())
    press(ui, "shift+tab")
    assert.is_true(b:hasFocus())
    local escape = key "escape"
    step(ui, 0, escape)
    assert.same({ true, false }, { escape.handled, b:hasFocus() })
  end)
end)

describe("the mouse", function()
  for name, transform in pairs {
    ["no transform"] = function() end,
    ["a turn"] = function(win) win:translate(200, 20) win:rotate(0.7) win:scale(0.5, 0.7) end,
    perspective = function(win) win:translate(90, 60) win:perspective(300) win:rotateY(0.6) win:rotateX(-0.3) end,
  } do
    it("hits a scaled button in a scaled stack just where it shows, under " .. name, function()
      local clicks = 0
      local button = hud.button { x = 30, scale = 2, padding = 0, onClick = function() clicks = clicks + 1 end,
        hud.stack { width = 40, height = 20, background = "#fff" } }
      local ui = huds.new { design = { 200, 150 }, hud.stack { button, anchor = "center", width = 90, scale = 0.8 } }
      local picture = pictures.frame(huds.window(), function(win)
        transform(win)
        ui:draw(win, 0)
      end)
      for y = 0, huds.HEIGHT - 1, 7 do
        for x = 0, huds.WIDTH - 1, 7 do
          local light, before = picture:at(x, y), clicks
          ui:handle(mouse("mousedown", x + 0.5, y + 0.5))
          ui:handle(mouse("mouseup", x + 0.5, y + 0.5))
          if light == 0 or light > 200 then assert.equal(light > 0, clicks > before, x .. ", " .. y) end
        end
      end
      assert.is_true(clicks > 20)
    end)
  end

  it("drags in a scaled field, and stops when that is scaled to nothing", function()
    local field = hud.field { "one two three", scale = 0.5 }
    local ui = huds.new { field }
    local function at(letters) return 70 + (12 + letters * huds.ADVANCE) / 2 end
    step(ui, 0, mouse("mousedown", at(1), 20), mouse("mousemove", at(5), 20))
    field.scale = 0
    step(ui, 1, mouse("mousemove", at(9), 20))
    assert.same({ 2, 6 }, { field:selection() })
  end)
end)

describe("a menu with too little room", function()
  local ROW = huds.LINE + 14
  for name, case in pairs {
    ["its height"] = { 120, function(menu) menu.height = 120 return menu end },
    ["the window"] = { 300, function(menu) return menu end },
    ["a column in a row"] = { 250, function(menu)
      return hud.row { hud.column { menu, hud.custom { height = 50 }, gap = 0 } }
    end },
  } do
    it("in " .. name .. " keeps the selected item in view, and takes a click on what shows", function()
      local chosen
      local menu = hud.menu { onSelect = function(index) chosen = index end }
      for _ = 1, 20 do menu:add "H" end
      local ui, height = huds.new { case[2](menu) }, case[1]
      local function markerY()
        local picture = huds.picture(ui, nil, 1)
        assert.is_true(picture:bounds().bottom <= height)
        local marker = picture:bounds(huds.isRed)
        assert.near(huds.LINE - 2, marker.bottom - marker.top, 2)
        return (marker.top + marker.bottom) / 2
      end
      assert.near(8 + ROW / 2, markerY(), 2)
      press(ui, "up")
      assert.near(height - 8 - ROW / 2, markerY(), 2)
      click(ui, 50, height - 8 - 2.2 * ROW)
      assert.equal(18, chosen)
      menu.selected = 9
      step(ui)
      markerY()
    end)
  end
end)

describe("a menu", function()
  local menu, ui, chosen
  before_each(function()
    chosen = {}
    menu = hud.menu { "A", { "B", disabled = true }, "C", "D", onSelect = function(...) chosen = { ... } end }
    ui = huds.new { menu }
  end)

  for _, path in ipairs(pictures.paths) do
    it("marks the item that the keys reach, past disabled ones and round the ends, on " .. path, function()
      for _, move in ipairs { { "down", 3 }, { "down down", 1 }, { "up", 4 } } do
        press(ui, move[1])
        local marker = huds.picture(ui, path, 1):bounds(huds.isRed)
        assert.near(8 + (move[2] - 0.5) * (huds.LINE + 14), (marker.top + marker.bottom) / 2, 3)
      end
      press(ui, "return")
      assert.same({ 4, "D" }, chosen)
    end)
  end

  it("moves once for a push of the stick, and again while it is held", function()
    local function tilt(value) return { type = "controlleraxis", axis = "lefty", value = value } end
    step(ui, 0, tilt(0.3), tilt(0.7), tilt(0.55), tilt(0.9))
    assert.equal(3, menu.selected)
    step(ui, 0.45)
    assert.equal(4, menu.selected)
    step(ui, 1, tilt(0.1))
    assert.equal(4, menu.selected)
  end)

  it("gets the focus back from one that opened over it, and types no space in a field that it opens", function()
    local field = ui:add(hud.field { visible = false, autofocus = true })
    menu.onSelect = function() field.visible = true end
    step(ui, 0, key "space", { type = "text", text = " " }, { type = "text", text = "x" })
    assert.equal("x", field.text)
    field.visible = false
    step(ui)
    assert.is_true(menu:hasFocus())
  end)
end)

describe("a text field", function()
  local field, ui
  local function open(props)
    props.autofocus = true
    field = hud.field(props)
    ui = huds.new { field }
    step(ui)
  end
  local function type(text)
    for character in text:gmatch(utf8.charpattern) do step(ui, 0, { type = "text", text = character }) end
  end
  local function at(letters) return 12 + letters * huds.ADVANCE end

  it("takes each emoji as one step and one backspace", function()
    for _, emoji in ipairs { "❤️", "👨‍👩‍👧‍👦", "🇯🇵", "👍🏽" } do
      open { maxLength = 3 }
      type("a" .. emoji .. "bc")
      press(ui, "left shift+left")
      assert.same({ 2, 2 + #emoji }, { field:selection() })
      press(ui, "right backspace")
      assert.equal("ab", field.text)
    end
  end)

  it("undoes a word at a time, and redoes until something new is typed", function()
    open {}
    type "one two"
    press(ui, "backspace backspace ctrl+z")
    assert.equal("one two", field.text)
    press(ui, "ctrl+z")
    assert.equal("one ", field.text)
    press(ui, "ctrl+shift+z ctrl+backspace")
    type "x"
    press(ui, "ctrl+y")
    assert.equal("one x", field.text)
  end)

  it("selects by dragging, and by double and triple clicks", function()
    open { "one two three" }
    step(ui, 0, mouse("mousedown", at(1), 20), mouse("mousemove", at(5), 200), mouse("mouseup", at(5), 200))
    assert.same({ 2, 6 }, { field:selection() })
    click(ui, at(5), 20, 2)
    assert.same({ 5, 8 }, { field:selection() })
    click(ui, at(6.8), 20, 2)
    assert.same({ 5, 8 }, { field:selection() })
    click(ui, at(5), 20, 3)
    assert.same({ 1, 14 }, { field:selection() })
  end)

  it("goes on selecting while a drag rests past either end, until it is let go", function()
    open { ("H"):rep(60), x = 50 }
    local function rest(frames)
      for _ = 1, frames do step(ui, 0.05) end
      return { field:selection() }
    end
    press(ui, "home")
    step(ui, 0, mouse("mousedown", 50 + at(5), 20), mouse("mousemove", 350, 20))
    assert.same({ 6, 61 }, rest(20))
    step(ui, 0, mouse("mousemove", 30, 20))
    assert.same({ 1, 6 }, rest(20))
    step(ui, 0, mouse("mousemove", 350, 20), mouse("mouseup", 350, 20))
    assert.same({ 6, 25 }, rest(5))
  end)

  it("keeps to one clean line, reports changes, and submits", function()
    local seen = {}
    local function note(text) seen[#seen + 1] = text end
    open { onChange = note, onSubmit = note, clearOnSubmit = true }
    step(ui, 0, { type = "text", text = "a\r\nb\u{2028}\255" }, key "return")
    assert.same({ "a b \u{FFFD}", "", "a b \u{FFFD}" }, seen)
  end)

  for _, path in ipairs(pictures.paths) do
    local function shot() return huds.picture(ui, path) end
    -- The field's own edge has the accent too.
    local function caretX() return shot():crop(4, 10, 272, 20):bounds(huds.isRed).left + 4 end

    it("moves across the screen through mixed directions, on " .. path, function()
      open { "ab مرحبا 12 cd" }
      press(ui, "home")
      for letters = 0, 14 do
        assert.near(at(letters), caretX(), 1.5)
        press(ui, "right")
      end
      field.text = "مرحبا"
      press(ui, "home")
      assert.near(280 - 12, caretX(), 1.5)
    end)

    it("shows its selection, and scrolls to keep the caret in view, on " .. path, function()
      open { ("H"):rep(60) }
      assert.near(280 - 12, caretX(), 1.5)
      assert.is_true(shot():bounds(huds.isWhite).left >= 6)
      press(ui, "home right shift+right shift+right")
      local wash = shot():bounds(huds.isBlue)
      assert.near(at(1), wash.left, 1)
      assert.near(at(3), wash.right, 1.5)
      assert.is_true(shot():bounds(huds.isWhite).right <= 274)
    end)

    it("underlines a composition in place, and takes only what is committed, on " .. path, function()
      open { "ad" }
      press(ui, "left")
      step(ui, 0, { type = "compose", text = "nnn", caret = 3, selectionEnd = 3 }, key "backspace", key "return")
      assert.equal("ad", field.text)
      assert.near(at(3), caretX(), 1.5)
      local underline = shot():crop(0, 29, 280, 5):bounds(huds.isWhite)
      assert.near(at(1), underline.left, 1)
      assert.near(at(4), underline.right, 1)
      type "你好"
      assert.equal("a你好d", field.text)
    end)
  end

  it("tells the input method where its caret is, in window pixels", function()
    local win, area = huds.window(), nil
    local methods = debug.getmetatable(win).__index
    local real = methods.setTextArea
    finally(function() methods.setTextArea = real end)
    methods.setTextArea = function(_, ...) area = { ... } end
    step(huds.new { design = { 200, 150 }, hud.field { "abc", autofocus = true, y = 50, width = 150, height = 40 } })
    assert.near(2 * at(3), area[1], 1)
    assert.same({ 100, 1, 80 }, { table.unpack(area, 2) })
  end)
end)

describe("a HUD on a display", function()
  local PRELUDE = [[
    local assert, bonsai, desktop = require "luassert", require "bonsai", require "spec.support.desktop"
    local hud, huds = require "bonsai.hud", require "spec.support.huds"
    local devices = package.loadlib(..., "luaopen_devices")()
    local win <close> = bonsai.createWindow { title = "HUD", width = 400, height = 300 }
    local ui, id, xdotool = huds.new {}, desktop.windowId "HUD", desktop.xdotool
    desktop.focus(win, "HUD")
    local function runUntil(condition, what)
      desktop.waitUntil(function()
        for event in win:events() do ui:handle(event) end
        win:clear() ui:draw(win, 0) win:present()
        return condition()
      end, what)
    end
    local function pointAt(x, y) return ("mousemove --window %s %d %d "):format(id, x // 1, y // 1) end
  ]]

  local function onDesktop(script)
    local output, succeeded = process.code(PRELUDE:gsub("\n", " ") .. script, {
      display = true, args = { process.build("spec/support/devices.c", ".so") }, env = { BONSAI_HEADLESS = false },
    })
    assert(succeeded, output)
  end

  it("edits a field with the real keyboard, mouse, clipboard and input method", function()
    onDesktop [[
      local field = ui:add(hud.field())
      local function expect(text) runUntil(function() return field.text == text end, text) end
      expect ""
      xdotool(pointAt(100, 20) .. "click 1")
      runUntil(function() return field:hasFocus() end, "the focus")
      xdotool "type 'Hello world'"
      expect "Hello world"
      xdotool "key ctrl+shift+Left ctrl+x Home ctrl+v"
      expect "worldHello "
      assert.equal("world", win:clipboard())
      xdotool "key ctrl+z ctrl+z"
      expect "Hello world"
      xdotool(pointAt(12, 20) .. "mousedown 1 " .. pointAt(12 + 6 * huds.ADVANCE, 20) .. "mouseup 1 key Delete")
      expect "world"
      win:setClipboard "🇯🇵\n👍🏽"
      xdotool "key ctrl+v BackSpace"
      expect "🇯🇵 world"
      devices.compose("にほん", 3, 0)
      runUntil(function() return field.private.view.layout:string() == "🇯🇵 にほんworld" end, "the composition")
      xdotool "type x"
      expect "🇯🇵 xworld"
    ]]
  end)

  it("works a menu with the real keyboard, mouse and controller", function()
    onDesktop [[
      local chosen
      local menu = ui:add(hud.menu { "A", { "B", disabled = true }, "C", anchor = "bottomleft",
        onSelect = function(_, text) chosen = text end, onCancel = function() chosen = "nothing" end })
      local last = menu:add "D"
      local function expect(text) runUntil(function() return chosen == text end, text) end
      expect(nil)
      xdotool "key Down Return"
      expect "C"
      xdotool(pointAt(huds.middle(last)) .. "click 1")
      expect "D"
      xdotool "key Escape"
      expect "nothing"
      devices.plugIn()
      local pad = desktop.await(win, "controlleradded").controller
      devices.setButton(pad, "dpdown", true)
      runUntil(function() return menu.selected == 1 end, "the pad")
      devices.setButton(pad, "a", true)
      expect "A"
    ]]
  end)
end)
