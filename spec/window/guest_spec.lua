-- createWindow in a process that is not the script's alone: inside a host, and beside other threads.
local files = require "spec.support.files"
local process = require "spec.support.process"

local PRELUDE = [[
local assert, bonsai, desktop = require "luassert", require "bonsai", require "spec.support.desktop"
local host = package.loadlib(..., "luaopen_foreign_hosts")()
]]

local function run(script, hasDisplay, ...)
  local output, succeeded = process.code(PRELUDE:gsub("\n", " ") .. script, {
    display = hasDisplay,
    args = { process.build("spec/support/foreign_hosts.c", ".so"), ... },
    env = { BONSAI_HEADLESS = false, ASAN_OPTIONS = "detect_leaks=0" }, -- the host never closes its context
  })
  assert(succeeded, output)
end

describe("a window that a host's script opens", function()
  local hosts = { { "SDL" }, { "EGL" }, { "SDL", true }, { "EGL", true }, { "GLX", true } }
  for _, case in ipairs(files.onWindows and { { "WGL" } } or hosts) do
    it(("draws in a context of its own, in a host of %s%s"):format(case[1], case[2] and " on X11" or ""), function()
      run([[
        local _, kind, hasDisplay = ...
        host.open(kind)
        local function isUntouched() assert.same({ true, "\0\0\255", 0 }, { host.state() }) end
        for _, path in ipairs { "geometry", "immediate" } do
          local win = bonsai.createWindow { width = 4, height = 4, path = path, headless = hasDisplay == "nil" }
          isUntouched()
          local other = bonsai.createWindow { width = 1, height = 1, headless = true }
          for _, step in ipairs {
            function() win:clear "#ff0000" win:flush() end,
            function() other:clear "#00ff00" other:present() end,
            function() assert.equal(("\255\0\0\255"):rep(16), (win:readPixels())) end,
            function() win:setCanvas(win:newCanvas(2, 2)) end,
            function() win:newShader "vec4 effect(vec4 color, vec2 uv, vec2 position) { return color; }" end,
            function() assert.has_error(function() win:newShader "wrong" end) end,
            function() win:present() end,
            function() other:setSize(2, 1) end,
            function() other:clear "#00ff00" assert.equal(("\0\255\0\255"):rep(2), (other:readPixels())) end,
            function() other:close() end,
            function() win:close() end,
          } do
            step()
            isUntouched()
          end
        end
        local attached = bonsai.attach()
        attached:clear "#ffffff"
        attached:present()
        assert.same({ true, "\255\255\255", 0 }, { host.state() })
      ]], case[2], case[1], tostring(case[2]))
    end)
  end

  it("leaves an SDL host its events and its settings", function()
    files.needUnix "a shared SDL"
    run([[
      host.open "SDL"
      host.sendUserEventAndQuit()
      local win = bonsai.createWindow { width = 4, height = 4, headless = true }
      for _ in win:events() do end
      assert.is_true(win:isOpen())
      assert.same({ "user", "quit" }, host.pollEvents())
      assert.same({ 3, 4 }, { host.settings() })

      -- SDL would send the host SDL_QUIT, were its window the only one.
      host.pressCloseButton()
      assert.same({ "quit" }, host.pollEvents())
    ]])
  end)

  it("shares the keyboard with an SDL host, by which window has the focus", function()
    run([[
      host.open "SDL"
      local win = bonsai.createWindow { title = "Ours", width = 100, height = 100 }
      desktop.focus(win, "Ours")
      win:setTextInput(false)
      desktop.xdotool "key a"
      assert.equal("a", desktop.await(win, "keydown").key)
      desktop.xdotool("windowfocus --sync " .. desktop.windowId "Host" .. " key b")
      local seen = {}
      desktop.waitUntil(function()
        for event in win:events() do assert.not_equal("keydown", event.type) end
        for _, name in ipairs(host.pollEvents()) do seen[#seen + 1] = #name == 1 and name or nil end
        return #seen > 0
      end, "the host's key")
      assert.same({ "B" }, seen)
      desktop.waitUntil(function() return win:isOpen() and host.isTakingText() end, "the host's text input")
    ]], true)
  end)
end)

describe("windows in several threads", function()
  for _, hasDisplay in ipairs { false, true } do
    it("each draw their own pictures" .. (hasDisplay and ", on a display" or ""), function()
      run([=[
        local script = [[
          local bonsai, red = require "bonsai", %d
          local font = bonsai.systemFont("sans", 12)
          for round = 1, 3 do
            local win = bonsai.createWindow { width = 32, height = 16, headless = true }
            for frame = 1, 5 do
              for _ in win:events() do end
              win:clear(red * 0x10000)
              win:renderText(4, 0, frame, font, "#00ff00")
              local pixels = win:readPixels()
              local greenest = 0
              for i = 2, #pixels, 4 do greenest = math.max(greenest, pixels:byte(i)) end
              assert(pixels:byte(1) == red and greenest > 128, "it has another picture")
              win:present()
            end
            if round == 2 then win:setSize(40, 20) end
            if round < 3 then win:close() end
          end]]
        assert.equal(0, host.runInThreads(script:format(10), script:format(20), script:format(30)))
      ]=], hasDisplay)
    end)
  end
end)
