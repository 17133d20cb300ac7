-- The loop, the clocks and the window system, with no display.
local bonsai = require "bonsai"
local files = require "spec.support.files"
local process = require "spec.support.process"

local function typesOf(win)
  local types = {}
  for event in win:events() do types[#types + 1] = event.type end
  return types
end

describe("a headless window", function()
  local win
  before_each(function() win = bonsai.createWindow { width = 8, height = 8, headless = true } end)
  after_each(function() win:close() end)

  it("is open until it is asked to quit, which is one event", function()
    assert.is_true(win:isOpen())
    win:quit()
    win:quit()
    assert.is_false(win:isOpen())
    assert.same({ "quit" }, typesOf(win))
  end)

  it("keeps the events that a loop did not reach", function()
    win:setSize(9, 9)
    win:quit()
    for event in win:events() do -- luacheck: ignore 512
      assert.equal("resize", event.type)
      break
    end
    assert.same({ "quit" }, typesOf(win))
  end)

  it("may be closed inside its loop", function()
    win:setSize(9, 9)
    win:quit()
    local seen = 0
    for _ in win:events() do
      seen = seen + 1
      win:close()
    end
    assert.same({ 1, false }, { seen, win:isOpen() })
    assert.error_matches(function() win:events() end, "closed")
  end)

  it("makes no garbage in a loop with no events", function()
    local function frames()
      local before = collectgarbage "count"
      for _ = 1, 100 do
        for event in win:events() do error(event.type) end
        win:isOpen()
      end
      return collectgarbage "count" - before
    end
    collectgarbage "stop"
    finally(function() collectgarbage "restart" end)
    frames()
    assert.equal(0, frames())
  end)

  it("draws to its new corner after setSize", function()
    win:setSize(40, 30)
    win:clear "#000000"
    win:drawRect(39, 29, 1, 1, "#ff0000")
    assert.same({ ("\0\0\0\255"):rep(40 * 30 - 1) .. "\255\0\0\255", 40, 30 }, { win:readPixels() })
  end)

  it("keeps its size in fullscreen", function()
    win:setFullscreen(true)
    assert.same({ 8, 8, 1 }, { (win:size()), select(2, win:size()), win:dpiScale() })
  end)

  it("has a clock that moves at present, in real time or by a fixed step", function()
    assert.same({ 0, 0 }, { win:time(), win:deltaTime() })
    win:setTimeStep(0.25)
    win:present()
    win:present()
    assert.same({ 0.5, 0.25 }, { win:time(), win:deltaTime() })
    win:setTimeStep(nil)
    bonsai.sleep(0.01)
    assert.equal(0.5, win:time())
    win:present()
    assert.is_true(win:deltaTime() > 0.009)
    assert.equal(0.5 + win:deltaTime(), win:time())
  end)

  it("names a wrong argument", function()
    assert.error_matches(function() win:isKeyDown "esc" end, 'unknown key "esc"')
    assert.error_matches(function() win:isScancodeDown "" end, "unknown key")
    assert.error_matches(function() win:isMouseDown(1) end, "'button' must be a string")
    assert.error_matches(function() win:setSize(0, 10) end, "'width' must be from 1")
    assert.error_matches(function() win:setTimeStep(0 / 0) end, "NaN")
    assert.error_matches(function() win:setTitle "a\0b" end, "NUL")
    assert.error_matches(function() win.isOpen {} end, "window expected")
  end)
end)

describe("with no display", function()
  local function failureOf(options, env)
    return (process.code("print(pcall(require('bonsai').createWindow, " .. options .. "))", { env = env }))
  end

  it("a window is an error that suggests headless, also while a headless one is open", function()
    files.needUnix "having no display"
    assert.matches("false.*no display.*headless = true", failureOf("{}", { BONSAI_HEADLESS = false }))
    local _ <close> = bonsai.createWindow { width = 8, height = 8, headless = true }
    assert.error_matches(function() bonsai.createWindow { headless = false } end, "no display")
  end)

  it("a headless window prints nothing", function()
    assert.same({ "", true }, { process.code "require('bonsai').createWindow { headless = true }" })
  end)

  it("a missing GL driver is an error that says so", function()
    files.needUnix "hiding the driver"
    assert.matches("false.*OpenGL driver", failureOf("{ headless = true }", { __EGL_VENDOR_LIBRARY_FILENAMES = "/" }))
  end)

  it("Ctrl-C and SIGTERM stop a script", function()
    for signal, ending in pairs { INT = "interrupted!.*status 1\n", TERM = "status 143" } do
      local output = process.code([[
        local bonsai = require "bonsai"
        local win <close> = bonsai.createWindow { width = 8, height = 8, headless = true }
        io.popen("kill -" .. ... .. " $PPID")
        while win:isOpen() do bonsai.sleep(0.01) end
      ]], { args = { signal }, wrapper = [[sh -c '"$@"; echo status $?' sh]] })
      assert.matches(ending, output)
    end
  end)
end)

describe("fileStamp", function()
  it("gives the time of the last change in nanoseconds, and the size", function()
    local scratch <close> = files.scratch()
    local path = files.write(scratch "hud.lua", "12345")
    files.run("touch -d @1700000000.123456789 " .. files.quote(path))
    assert.same({ 1700000000123456789, 5 }, { bonsai.fileStamp(path) })
    assert.error_matches(function() bonsai.fileStamp(scratch "gone.lua") end, "gone.lua': No such file")
  end)
end)

describe("sleep", function()
  it("lasts at least as long as it was asked to, and takes a negative time", function()
    local start = bonsai.now()
    bonsai.sleep(-5)
    bonsai.sleep(0.02)
    assert.is_true(bonsai.now() - start > 0.019)
  end)
end)
