-- Real windows under Xvfb. Each script starts with a focused window, `win`, and no unread events.
local files = require "spec.support.files"
local process = require "spec.support.process"

local PRELUDE = [[
local assert, bonsai, desktop = require "luassert", require "bonsai", require "spec.support.desktop"
local devices = package.loadlib(..., "luaopen_devices")()
local xdotool, await = desktop.xdotool, desktop.await
local win <close> = bonsai.createWindow { title = "First", width = 320, height = 200, resizable = true }
local id = desktop.windowId "First"
desktop.focus(win, "First")
for _ in win:events() do end
]]

local function onDesktop(script, options)
  local env = options and options.env or {}
  env.BONSAI_HEADLESS = false
  local output, succeeded = process.code(PRELUDE:gsub("\n", " ") .. script, {
    display = true,
    args = { process.build("spec/support/devices.c", ".so") },
    env = env,
    wrapper = options and options.wrapper,
  })
  assert(succeeded, output)
end

describe("a window on a display", function()
  it("takes keys, with modifiers, repeats and state", function()
    onDesktop [[
      xdotool "key Escape"
      local escape = { key = "escape", scancode = "escape", isRepeat = false, shift = false, ctrl = false, alt = false,
        gui = false, type = "keydown" }
      assert.same(escape, await(win, "keydown"))
      escape.type = "keyup"
      assert.same(escape, await(win, "keyup"))

      xdotool "key ctrl+shift+z"
      assert.equal("left ctrl", await(win, "keydown").key)
      assert.equal("left shift", await(win, "keydown").key)
      local undo = await(win, "keydown")
      assert.same({ "z", true, true, false }, { undo.key, undo.ctrl, undo.shift, undo.alt })

      xdotool "keydown Left"
      assert.is_false(await(win, "keydown").isRepeat)
      assert.same({ true, true, false }, { win:isKeyDown "left", win:isScancodeDown "left", win:isKeyDown "a" })
      assert.is_true(await(win, "keydown").isRepeat)
      xdotool "keyup Left"
      await(win, "keyup")
      assert.is_false(win:isKeyDown "left")
    ]]
  end)

  it("takes text and compositions, only while text input is on", function()
    onDesktop [[
      xdotool "type aB"
      assert.equal("aB", await(win, "text").text .. await(win, "text").text)

      win:setTextInput(false)
      xdotool "key x"
      desktop.waitUntil(function()
        for event in win:events() do
          assert.not_equal("text", event.type)
          if event.type == "keyup" and event.key == "x" then return true end
        end
      end, "x")
      win:setTextInput(true)
      win:setTextArea(10, 20, 100, 16)
      xdotool "key y"
      assert.equal("y", await(win, "text").text)

      devices.compose("にほんご", 1, 2)
      assert.same({ type = "compose", text = "にほんご", caret = 4, selectionEnd = 10 }, await(win, "compose"))
      devices.compose(("語"):rep(40), 99, 99)
      assert.same({ type = "compose", text = ("語"):rep(40), caret = 121, selectionEnd = 121 }, await(win, "compose"))
    ]]
  end)

  it("takes the mouse and the wheel", function()
    onDesktop [[
      xdotool("mousemove --window " .. id .. " 30 40 mousedown 3")
      local down = await(win, "mousedown")
      assert.same({ 30, 40, "right", 1 }, { down.x, down.y, down.button, down.clicks })
      assert.same({ true, false }, { win:isMouseDown "right", win:isMouseDown() })

      xdotool "mousemove_relative 5 1 mousemove_relative 5 1 mouseup 3"
      desktop.waitUntil(function() return win:isOpen() and not win:isMouseDown "right" end, "the button")
      local move = await(win, "mousemove")
      assert.same({ 40, 42, 10, 2 }, { move.x, move.y, move.dx, move.dy })
      assert.same({ 40, 42 }, { win:mouse() })

      xdotool "click 4 click 5"
      local wheel = await(win, "wheel")
      assert.same({ 40, 42, 0, 1 }, { wheel.x, wheel.y, wheel.dx, wheel.dy })
      assert.equal(-1, await(win, "wheel").dy)
    ]]
  end)

  it("is resized by the user and by the script, and draws to its new corner", function()
    onDesktop [[
      local function assertSize(width, height)
        assert.same({ type = "resize", width = width, height = height }, await(win, "resize"))
        assert.same({ width, height }, { win:size() })
        win:clear "#000000"
        win:drawRect(width - 1, height - 1, 1, 1, "#ff0000")
        local pixels = win:readPixels()
        assert.equal(width * height * 4, #pixels)
        assert.equal("\0\0\0\255\255\0\0\255", pixels:sub(-8))
        win:present()
      end
      xdotool("windowsize --sync " .. id .. " 500 300")
      assertSize(500, 300)
      win:setSize(200, 400)
      assertSize(200, 400)
      assert.matches("200x400", xdotool("getwindowgeometry " .. id))
    ]]
  end)

  it("has a title and the clipboard", function()
    onDesktop [[
      win:setTitle "100%s é"
      assert.equal("100%s é\n", xdotool("getwindowname " .. id))
      assert.equal("", win:clipboard())
      win:setClipboard "héllo 你好"
      assert.equal("héllo 你好", win:clipboard())
    ]]
  end)

  it("gets only its own events, beside other windows, a headless one and another Lua state's", function()
    onDesktop [=[
      local second <close> = bonsai.createWindow { title = "Second", width = 100, height = 100 }
      local hidden <close> = bonsai.createWindow { width = 2, height = 1, headless = true }
      devices.runInOtherState [[third = require("bonsai").createWindow { title = "Third", width = 100, height = 100 }]]

      xdotool("windowfocus --sync " .. desktop.windowId "Third" .. " key c")
      desktop.focus(second, "Second")
      xdotool "key b"
      assert.equal("b", await(second, "keydown").key)
      assert.is_false(await(win, "focus").focused)
      devices.pressCloseButton()
      assert.same({ true, false, true }, { win:isOpen(), second:isOpen(), hidden:isOpen() })
      assert.equal("c", devices.runInOtherState [[return require("spec.support.desktop").await(third, "keydown").key]])
      devices.closeOtherState()

      desktop.focus(win, "First")
      xdotool "key a"
      assert.equal("a", await(win, "keydown").key)
      for event in hidden:events() do error("a hidden window got " .. event.type) end
      hidden:clear "#00ff00"
      assert.equal(("\0\255\0\255"):rep(2), (hidden:readPixels()))
    ]=]
  end)

  it("keeps thousands of unread events, and a composition of any length", function()
    onDesktop [[
      for i = 1, 5000 do devices.compose(tostring(i), 0, 0) end
      local texts = {}
      for event in win:events() do texts[#texts + 1] = event.text end
      assert.same({ 5000, "1", "5000" }, { #texts, texts[1], texts[#texts] })
      devices.compose(("語"):rep(400), 0, 0)
      assert.equal(("語"):rep(400), await(win, "compose").text)
    ]]
  end)

  it("keeps each release and the request to quit, however many events follow unread", function()
    onDesktop [[
      xdotool("mousemove --window " .. id .. " 30 40 mousedown 1 keydown Shift_L")
      await(win, "keydown")
      xdotool "mouseup 1 keyup Shift_L"
      desktop.waitUntil(function() return win:isOpen() and not win:isKeyDown "left shift" end, "the key")
      win:quit()
      devices.turnWheel(40000)
      local others, wheels = {}, 0
      for event in win:events() do
        if event.type == "wheel" then wheels = wheels + 1 else others[#others + 1] = event.type end
      end
      assert.same({ "mouseup", "keyup", "quit" }, others)
      assert.is_true(wheels >= 8192 and wheels <= 16384)
    ]]
  end)

  it("gets the release of each press, after the focus has gone to another window", function()
    onDesktop [[
      devices.plugIn()
      local pad = await(win, "controlleradded").controller
      local other <close> = bonsai.createWindow { title = "Other", width = 100, height = 100 }
      desktop.focus(win, "First")
      devices.setButton(pad, "a", true)
      await(win, "controllerdown")
      devices.setAxis(pad, "leftx", 32767)
      desktop.waitUntil(function() return await(win, "controlleraxis").value == 1 end, "the stick")
      xdotool "keydown w"
      await(win, "keydown")

      desktop.focus(other, "Other")
      devices.setButton(pad, "a", false)
      xdotool "keyup w"
      local seen = {}
      desktop.waitUntil(function()
        for event in win:events() do
          local name = event.axis or event.button or event.key
          if name then seen[name] = event.value or event.type end
        end
        return seen.a and seen.w == "keyup"
      end, "the releases")
      assert.same({ "controllerup", 0 }, { seen.a, seen.leftx })
      for event in other:events() do assert.not_equal("controllerup", event.type) end
    ]]
  end)

  it("releases the mouse's buttons when it loses the focus or is hidden, and takes the next click", function()
    onDesktop [[
      local other <close> = bonsai.createWindow { title = "Other", width = 100, height = 100 }
      for _, leave in ipairs { "windowfocus --sync " .. desktop.windowId "Other", "windowunmap --sync " .. id } do
        desktop.focus(win, "First")
        xdotool("mousemove --window " .. id .. " 10 10 mousedown 3")
        await(win, "mousedown")
        xdotool(leave)
        assert.equal("right", await(win, "mouseup").button)
        assert.is_false(win:isMouseDown "right")
        xdotool("mousemove 1 1 mouseup 3 windowmap --sync " .. id)
        desktop.focus(win, "First")
        xdotool("mousemove --window " .. id .. " 12 12 click 3")
        assert.same({ 12, 12 }, { await(win, "mousedown").x, await(win, "mouseup").x })
      end
    ]]
  end)

  it("releases a key under the name of its press, after the layout has changed", function()
    onDesktop [[
      xdotool "keydown w"
      await(win, "keydown")
      os.execute "setxkbmap ru"
      xdotool "key 38"
      desktop.waitUntil(function() return await(win, "keyup").key == "ф" end, "the layout")
      assert.is_true(win:isKeyDown "w")
      xdotool "keyup 25"
      assert.equal("w", await(win, "keyup").key)
    ]]
  end)

  it("sends no text for a shortcut", function()
    onDesktop([[
      xdotool "key ctrl+54 ctrl+10 super+54 38"
      assert.equal("ф", await(win, "text").text)
    ]], { wrapper = [[sh -c 'setxkbmap ru && exec "$@"' sh]] })
  end)

  it("hears of more than 16 controllers, and of the release of a button held on one that is pulled out", function()
    onDesktop [[
      win:isOpen()
      local pads, device = {}, nil
      for i = 1, 17 do
        device = devices.plugIn()
        pads[i] = await(win, "controlleradded").controller
      end
      devices.setButton(pads[17], "x", true)
      assert.equal(pads[17], await(win, "controllerdown").controller)
      devices.pullOut(device)
      assert.equal("x", await(win, "controllerup").button)
      assert.equal(pads[17], await(win, "controllerremoved").controller)
    ]]
  end)

  it("names keys in lower case, on any layout and in any locale", function()
    local scratch <close> = files.scratch()
    files.run("localedef -i tr_TR -f UTF-8 " .. scratch "tr_TR.UTF-8")
    onDesktop([[
      assert(os.setlocale "tr_TR.UTF-8")
      xdotool "keydown Insert keydown odiaeresis"
      assert.equal("insert", await(win, "keydown").key)
      local umlaut = await(win, "keydown")
      assert.same({ "ö", ";" }, { umlaut.key, umlaut.scancode })
      for _, name in ipairs { "insert", "INSERT", "ö", "Ö" } do assert.is_true(win:isKeyDown(name)) end
      assert.same({ true, true, false, false },
        { win:isScancodeDown "insert", win:isScancodeDown ";", win:isScancodeDown "i", win:isKeyDown "I" })
      xdotool "key 108"
      desktop.waitUntil(function() return await(win, "keydown").key == "right alt" end, "AltGr")
    ]], { wrapper = [[sh -c 'setxkbmap de && exec "$@"' sh]], env = { LOCPATH = scratch.path } })
  end)

  it("holds the display's rate where a swap does not wait, unless vsync is off or it is headless", function()
    onDesktop [[
      local function secondsFor30Frames(window)
        window:present()
        local start = bonsai.now()
        for _ = 1, 30 do window:present() end
        return bonsai.now() - start
      end
      assert.is_true(secondsFor30Frames(win) > 27 / 61)
      for _, options in ipairs { { vsync = false }, { headless = true } } do
        options.width, options.height = 8, 8
        local free <close> = bonsai.createWindow(options)
        desktop.waitUntil(function() return secondsFor30Frames(free) < 27 / 61 end, "30 quick frames")
      end
    ]]
  end)

  it("asks SDL for Windows's own scale and its list of an input method's candidates", function()
    onDesktop [[
      assert.same({ "1", "1" }, { devices.hint "SDL_IME_SHOW_UI", devices.hint "SDL_WINDOWS_DPI_SCALING" })
    ]]
  end)

  it("takes a game controller that is plugged in and pulled out", function()
    onDesktop [[
      local device = devices.plugIn()
      local pad = await(win, "controlleradded").controller
      devices.setButton(pad, "dpup", true)
      assert.same({ type = "controllerdown", controller = pad, button = "dpup" }, await(win, "controllerdown"))
      devices.setButton(pad, "dpup", false)
      assert.equal("dpup", await(win, "controllerup").button)
      for _ in win:events() do end
      devices.setAxis(pad, "leftx", -32768)
      local moved = await(win, "controlleraxis")
      assert.same({ pad, "leftx", -1 }, { moved.controller, moved.axis, moved.value })
      devices.pullOut(device)
      assert.equal(pad, await(win, "controllerremoved").controller)
    ]]
  end)
end)

describe("a window on a HiDPI desktop", function()
  local AT_TWICE_THE_SIZE = [[
    local assert, bonsai, desktop = require "luassert", require "bonsai", require "spec.support.desktop"
    local win <close> = bonsai.createWindow { width = 200, height = 100 }
    desktop.waitUntil(function()
      win:clear()
      win:present()
      return win:isOpen() and win:dpiScale() == 2
    end, "the scale")
    assert.same({ 200, 100 }, { win:size() })
    win:clear "#000000"
    win:drawRect(1, 0, 1, 1, "#ff0000")
    local pixels, width, height = win:readPixels()
    assert.same({ 400, 200 }, { width, height })
    local black, red = "\0\0\0\255", "\255\0\0\255"
    assert.equal(black:rep(2) .. red:rep(2) .. black, pixels:sub(1, 20))

    local hidden <close> = bonsai.createWindow { width = 3, height = 5, headless = true }
    hidden:present()
    assert.same({ 1, 3, 5 }, { hidden:dpiScale(), select(2, hidden:readPixels()) })
  ]]

  local function withXftDpi(dpi)
    return ([[sh -c 'echo "Xft.dpi: %d" | xrdb -nocpp && exec "$@"' sh]]):format(dpi)
  end

  for name, wrapper in pairs { Wayland = "spec/support/under-weston", X11 = withXftDpi(192) } do
    it("is laid out in logical pixels and drawn in device pixels, on " .. name, function()
      local output, succeeded = process.code(AT_TWICE_THE_SIZE, {
        display = true,
        wrapper = wrapper,
        env = { BONSAI_HEADLESS = false, ASAN_OPTIONS = "detect_leaks=0" }, -- SDL's Wayland driver leaks its modes
      })
      assert(succeeded, output)
    end)
  end

  it("takes the mouse and sizes in logical pixels, at a scale of 1.5", function()
    onDesktop([[
      assert.same({ 1.5, 320, 200 }, { win:dpiScale(), win:size() })
      xdotool("mousemove --window " .. id .. " 150 90 click 1")
      local down = await(win, "mousedown")
      assert.same({ 100, 60 }, { down.x, down.y })
      win:setSize(201, 101)
      assert.same({ type = "resize", width = 201, height = 101 }, await(win, "resize"))
      assert.same({ 1.5, 201, 101 }, { win:dpiScale(), win:size() })
      assert.matches("302x152", xdotool("getwindowgeometry " .. id))
    ]], { wrapper = withXftDpi(144) })
  end)
end)
