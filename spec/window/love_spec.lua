-- bonsai.love, in LÖVE itself under Xvfb. LÖVE runs on LuaJIT, so `make luajit` runs these.
local bonsai = require "bonsai"
local files = require "spec.support.files"
local process = require "spec.support.process"

local CONF = [[
function love.conf(config)
  config.window.title, config.window.width, config.window.height, config.window.vsync = "Game", 320, 200, 0
  config.modules.audio, config.modules.sound = false, false
  %s
end]]

-- The script runs as a coroutine in love.draw, where `frame()` waits for the next frame.
local MAIN = [=[
function love.errorhandler(message) print(message) os.exit(1) end
require "spec.support.luajit.init"
local assert, bonsai, desktop = require "luassert", require "bonsai", require "spec.support.desktop"
local graphics, xdotool, frame = love.graphics, desktop.xdotool, coroutine.yield

local function waitUntil(condition)
  local deadline = bonsai.now() + 20
  while not condition() do
    assert(bonsai.now() < deadline, "gave up waiting")
    frame()
  end
end

local function screen()
  local image
  graphics.captureScreenshot(function(captured) image = captured end)
  waitUntil(function() return image end)
  return image
end

local function colorAt(image, x, y)
  local r, g, b = image:getPixel(x, y)
  return ("%%02x%%02x%%02x"):format(r * 255 + 0.5, g * 255 + 0.5, b * 255 + 0.5)
end

local function focus()
  local id = desktop.windowId "Game"
  xdotool("windowfocus --sync " .. id)
  waitUntil(love.window.hasFocus)
  return id
end

local script = coroutine.create(function() %s
end)
function love.draw()
  local succeeded, message = coroutine.resume(script)
  if not succeeded then error(debug.traceback(script, tostring(message))) end
  if coroutine.status(script) == "dead" then print "finished" love.event.quit() end
end]=]

local function play(script, options)
  options = options or {}
  local scratch <close> = files.scratch()
  local game = files.makeFolder(scratch "game")
  files.write(game .. "/conf.lua", CONF:format(options.conf or ""))
  files.write(game .. "/main.lua", MAIN:format(script))
  if options.prepare then game = options.prepare(game) or game end
  local output, succeeded = process.run("love", {
    args = { game, options.argument }, display = true, wrapper = options.wrapper,
    env = { XDG_DATA_HOME = scratch "saves", SDL_VIDEODRIVER = options.driver, BONSAI_PATH = false },
  })
  assert(succeeded and output:find "finished", output)
end

describe("bonsai.love", function()
  if not rawget(_G, "jit") then return pending "needs the module built for LuaJIT: make luajit" end

  -- The text is the same, to the byte, as in a window of ours of that scale.
  local SAME_AS_OUR_WINDOW = [[
    local function scene(target)
      target:drawRect(0, 0, 100, 40, "#203040")
      target:renderText(4, 4, "Wave 2 ✓", nil, { size = 20, outline = { color = "#f00" } })
    end
    local function assertScene(image, scale, tolerance)
      local own = bonsai.createWindow { width = 100 * scale, height = 40 * scale, headless = true }
      own:scale(scale)
      scene(own)
      local pixels, width, height = own:readPixels()
      own:close()
      local worst = 0
      for i = 0, width * height - 1 do
        local found = { image:getPixel(i % width, math.floor(i / width)) }
        for c = 1, 3 do worst = math.max(worst, math.abs(found[c] * 255 - pixels:byte(i * 4 + c))) end
      end
      assert(worst <= (tolerance or 1.01), "a pixel is off by " .. worst)
    end
  ]]

  it("draws between LÖVE's drawing, and leaves LÖVE's state as it was", function()
    play(SAME_AS_OUR_WINDOW .. [[
      local win = require("bonsai.love").attach()
      local function draw(withOurs)
        graphics.push "all"
        graphics.setColor(0, 1, 0)
        graphics.rectangle("fill", 0, 0, 120, 60)
        graphics.translate(150, 100)
        graphics.setScissor(150, 100, 60, 60)
        graphics.setBlendMode "add"
        graphics.setShader(graphics.newShader
          "vec4 effect(vec4 color, Image image, vec2 uv, vec2 at) { return color.gbra * Texel(image, uv); }")
        graphics.print("Before", 0, 0)
        if withOurs then
          scene(win)
          win:present()
        end
        graphics.print("After, and long enough to be cut", 0, 20)
        graphics.circle("fill", 10, 55, 12)
        graphics.pop()
        return screen()
      end
      local plain, mixed = draw(false), draw(true)
      assertScene(mixed, 1)
      plain:paste(mixed, 0, 0, 0, 0, 100, 40)
      assert.is_true(plain:getString() == mixed:getString())
      assert.same({ "00ff00", "ff0000" }, { colorAt(mixed, 110, 50), colorAt(mixed, 160, 155) })
      assert.same({ 320, 200 }, { win:size() })
    ]])
  end)

  it("draws upright on LÖVE's canvases, at each one's scale, however it is set", function()
    play(SAME_AS_OUR_WINDOW .. [[
      local win = require("bonsai.love").attach()
      for _, settings in ipairs { { dpiscale = 1 }, { dpiscale = 2 }, { dpiscale = 1, msaa = 4 } } do
        for _, drawOn in ipairs {
          function(canvas) graphics.setCanvas(canvas) scene(win) win:present() graphics.setCanvas() end,
          function(canvas) graphics.setCanvas { canvas, stencil = true } scene(win) graphics.reset() end,
          function(canvas) canvas:renderTo(function() scene(win) end) end,
          function(canvas) pcall(canvas.renderTo, canvas, function() scene(win) error "stop" end) end,
          function(canvas)
            graphics.push "all"
            graphics.push()
            graphics.setCanvas(canvas)
            graphics.pop()
            assert.same({ 150, 70 }, { win:size() })
            scene(win)
            graphics.pop()
          end,
        } do
          local canvas = graphics.newCanvas(150, 70, settings)
          win:drawRect(200, 0, 10, 10, "#0000ff")
          drawOn(canvas)
          win:drawRect(200, 190, 10, 10, "#ff0000")
          win:present()
          assertScene(canvas:newImageData(), settings.dpiscale)
          local image = screen()
          assert.same({ "0000ff", "ff0000", "000000" },
            { colorAt(image, 205, 5), colorAt(image, 205, 195), colorAt(image, 5, 5) })
        end
      end
    ]])
  end)

  it("has the right colours on the screen and through any canvas, in a game that is gamma-correct or not", function()
    local script = [[
      local win = require("bonsai.love").attach()
      for _, format in ipairs { false, "normal", "rgba16f", "srgba8" } do
        local canvas = format and graphics.newCanvas(20, 20, { format = format })
        graphics.setCanvas(canvas or nil)
        win:drawRect(0, 0, 20, 20, "#804020")
        win:present()
        graphics.setCanvas()
        if canvas then graphics.draw(canvas) end
        assert.equal("804020", colorAt(screen(), 10, 10), tostring(format))
      end
    ]]
    play(script)
    play(script, { conf = "config.gammacorrect = true" })
  end)

  it("is sharp at high DPI", function()
    play(SAME_AS_OUR_WINDOW .. [[
      local win = require("bonsai.love").attach()
      waitUntil(function() win:present() return graphics.getDPIScale() == 2 end)
      assert.same({ 2, 320, 200 }, { win:dpiScale(), win:size() })
      scene(win)
      win:present()
      assertScene(screen(), 2)
    ]], { conf = "config.window.highdpi = true", wrapper = "spec/support/under-weston", driver = "wayland" })
  end)

  it("goes on after love.window.setMode has replaced the context, with the same HUD", function()
    play(SAME_AS_OUR_WINDOW .. [[
      local win, hud = require("bonsai.love").attach(), require "bonsai.hud"
      local ui = hud.new { design = false, hud.label { "Ammo", margin = 0, y = 50 } }
      local function draw()
        scene(win)
        ui:draw(win)
        win:present()
        local image, corner = screen(), love.image.newImageData(100, 80)
        assertScene(image, 1)
        corner:paste(image, 0, 0, 0, 0, 100, 80)
        return corner:getString()
      end
      local before = draw()
      love.window.setMode(400, 300, { msaa = 2 })
      frame()
      assert.is_true(before == draw())
      assert.same({ 400, 300 }, { win:size() })
      win:setSize(200, 150)
      frame()
      assert.is_true(before == draw())
      assert.same({ 200, 150 }, { graphics.getDimensions() })
      assert.matches("^main.lua:%d+: bad argument #1 to 'setMode'",
        select(2, pcall(function() love.window.setMode "large" end)))
    ]])
  end)

  it("turns real input into events, beside the game's own callbacks", function()
    play([[
      local devices = package.loadlib(arg[2], "luaopen_devices")()
      local win, pressed = require("bonsai.love").attach(), {}
      function love.keypressed(key) pressed[#pressed + 1] = key end
      local function await(type)
        local found
        waitUntil(function()
          for event in win:events() do
            if event.type == type then found = event return true end
          end
        end)
        return found
      end
      local id = focus()
      xdotool "key ctrl+z keydown KP_Enter"
      assert.equal("left ctrl", await("keydown").key)
      assert.same({ type = "keydown", key = "z", scancode = "z", isRepeat = false, ctrl = true, shift = false,
        alt = false, gui = false }, await "keydown")
      assert.equal("keypad enter", await("keydown").key)
      assert.same({ true, false }, { win:isKeyDown "keypad enter", win:isScancodeDown "left shift" })
      assert.same({ "lctrl", "z", "kpenter" }, pressed)

      xdotool("keyup KP_Enter mousemove --window " .. id .. " 30 40 mousedown 3 click 5 key a")
      local down = await "mousedown"
      assert.same({ 30, 40, "right", 1 }, { down.x, down.y, down.button, down.clicks })
      assert.same({ true, false, 30, 40 }, { win:isMouseDown "right", win:isMouseDown(), win:mouse() })
      assert.equal(-1, await("wheel").dy)
      assert.equal("a", await("text").text)
      devices.compose("にほんご", 1, 2)
      assert.same({ type = "compose", text = "にほんご", caret = 4, selectionEnd = 10 }, await "compose")

      local pad = devices.idOf(devices.plugIn())
      local controller = await("controlleradded").controller
      devices.setButton(pad, "dpup", true)
      assert.same({ type = "controllerdown", controller = controller, button = "dpup" }, await "controllerdown")
      devices.setAxis(pad, "lefttrigger", 32767)
      waitUntil(function()
        local moved = await "controlleraxis"
        return moved.axis == "lefttrigger" and moved.value == 1
      end)
    ]], { argument = process.build("spec/support/devices.c", ".so") })
  end)

  it("edits a field with LÖVE's clipboard, and keeps what the HUD uses from the game", function()
    play([[
      local hud, pressed = require "bonsai.hud", {}
      local field = hud.field { anchor = "center" }
      local ui = hud.new { design = false, field }
      local win = require("bonsai.love").attach { onEvent = function(event) return ui:handle(event) end }
      function love.keypressed(key) pressed[key] = true end
      local function drawUntil(condition)
        waitUntil(function()
          ui:draw(win)
          win:present()
          return condition()
        end)
      end
      love.keyboard.setTextInput(false)
      love.system.setClipboardText "é!"
      local id = focus()
      drawUntil(function() return ui.time > 0 end)
      xdotool("mousemove --window " .. id .. " 160 100 click 1")
      drawUntil(love.keyboard.hasTextInput)
      xdotool "key w x ctrl+v"
      drawUntil(function() return field.text == "wxé!" end)
      xdotool "keydown BackSpace"
      drawUntil(function() return field.text == "" end)
      xdotool "keyup BackSpace mousemove_relative 0 80 click 1 key j"
      drawUntil(function() return pressed.j and not love.keyboard.hasTextInput() end)
      assert.same({ false }, { love.keyboard.hasKeyRepeat(), pressed.w, pressed.backspace })
    ]])
  end)

  it("takes shortcuts on a layout with no Latin letters", function()
    play([[
      local win = require("bonsai.love").attach()
      win:events()
      focus()
      xdotool "key ctrl+54"
      waitUntil(function()
        for event in win:events() do
          if event.key == "c" then return event.ctrl end
        end
      end)
    ]], { wrapper = [[sh -c 'setxkbmap ru && exec "$@"' sh]] })
  end)

  it("repeats a held key for the HUD, and for the game only if it has asked", function()
    play([[
      local hud, gameRepeats = require "bonsai.hud", 0
      local slider = hud.slider { 0, max = 100, step = 1, autofocus = true }
      local ui, repeats = hud.new { slider }, 0
      local win = require("bonsai.love").attach { onEvent = function(event)
        if event.isRepeat then repeats = repeats + 1 end
        return ui:handle(event)
      end }
      function love.keypressed(_, _, isRepeat) gameRepeats = gameRepeats + (isRepeat and 1 or 0) end
      ui:draw(win)
      focus()
      xdotool "keydown Right"
      waitUntil(function() return slider.value > 3 end)
      xdotool "keyup Right keydown j"
      waitUntil(function() return win:isKeyDown "j" end)
      local before = repeats
      waitUntil(function() return repeats > before + 3 end)
      assert.same({ 0, false }, { gameRepeats, love.keyboard.hasKeyRepeat() })
      love.keyboard.setKeyRepeat(true)
      waitUntil(function() return gameRepeats > 0 end)
    ]])
  end)

  it("runs the manual's games with the folder that `make love` builds, loose and packed", function()
    local scratch <close> = files.scratch()
    local folder = files.makeFolder(scratch "game")
    local output, succeeded = files.run("env -u MAKEFLAGS -u BUILD make -s love LOVE_FOLDER=" .. files.quote(folder))
    assert(succeeded, output)
    files.write(folder .. "/conf.lua", CONF:format "")
    local count = 0
    for game in files.read("docs/from-love.md"):gmatch "```text\n(.-)```" do
      if game:find "bonsai.love" then
        count = count + 1
        files.write(folder .. "/main.lua", "function love.errorhandler(message) print(message) os.exit(1) end " .. game
          .. "function love.update() if win:stats().quads > 5 then print 'drawn' love.event.quit() end end")
        assert(select(2, files.run(("cd %s && zip -qr0 ../game.love ."):format(files.quote(folder)))))
        for _, source in ipairs { "game", "game.love" } do
          assert.matches("drawn", (process.run("love " .. source, { display = true, folder = scratch.path,
            env = { LUA_PATH = false, LUA_CPATH = false, XDG_DATA_HOME = scratch "saves" } })))
        end
      end
    end
    assert.equal(2, count)
  end)

  it("reads fonts, their pages and images from a .love archive", function()
    play([[
      require "bonsai.love"
      assert.equal("DejaVu Sans", bonsai.loadFont("./fonts/../fonts/Title.ttf", 20):info().family)
      assert.is_true(bonsai.loadFont("fonts/baked.fnt", { fallback = false }):has "Abc")
      assert.same({ 3, 2 }, { bonsai.loadImage("coin.png"):size() })
      assert.equal("DejaVu Sans Mono", bonsai.loadFont(arg[2], 12):info().family)
      assert.error_matches(function() bonsai.loadFont "fonts/Gone.ttf" end, "fonts/Gone.ttf")
    ]], { argument = files.fonts.mono, prepare = function(game)
      files.write(files.makeFolder(game .. "/fonts") .. "/Title.ttf", files.read(files.fonts.dejavu))
      bonsai.loadFont(files.fonts.mono, 12):bake(game .. "/fonts/baked.fnt")
      local win <close> = bonsai.createWindow { width = 3, height = 2, headless = true }
      win:screenshot(game .. "/coin.png")
      local output, succeeded = files.run(("cd %s && zip -qrm ../game.love ."):format(files.quote(game)))
      assert(succeeded, output)
      return game .. ".love"
    end })
  end)
end)
