-- bonsai.attach, inside the example host.
local bonsai = require "bonsai"
local drawing = require "spec.support.drawing"
local files = require "spec.support.files"
local pictures = require "spec.support.pictures"
local process = require "spec.support.process"
local scene = require "spec.support.scene"

describe("a host's context", function()
  -- The host's own Lua must be told how to load the specs' code, if it is LuaJIT.
  local function start(profile, script, picture, options)
    local scratch <close> = files.scratch()
    local loader = files.write(scratch "main.lua",
      ("if jit then require 'spec.support.luajit.init' end return assert(loadfile %q)(...)"):format(script))
    options.args = { profile, loader, picture }
    local output, succeeded = process.run(process.build "examples/host/host.c", options)
    assert(succeeded, output)
    return output
  end

  local function run(profile, script, env)
    local scratch <close> = files.scratch()
    local variables = { GL_STATE_LIBRARY = process.build("spec/support/gl_state.c", ".so") }
    for name, value in pairs(env or {}) do variables[name] = value end
    local output = start(profile, script, scratch "host.png", { env = variables })
    return output, files.exists(scratch "host.png") and pictures.new(bonsai.loadImage(scratch "host.png"):pixels())
  end

  local function runCode(profile, code)
    local scratch <close> = files.scratch()
    return run(profile, files.write(scratch "hud.lua", 'local bonsai = require "bonsai"\n' .. code))
  end

  local settings = {
    { name = "core", profile = "core", path = "geometry" },
    { name = "compatibility", path = "geometry" },
    { name = "compatibility, on the immediate path", env = { BONSAI_PATH = "immediate" } },
  }
  for _, hardware in ipairs(drawing.oldHardware) do
    settings[#settings + 1] = { name = "OpenGL " .. hardware.version, env = hardware.env }
  end

  for _, setting in ipairs(settings) do
    it("gets the right picture and keeps its state: " .. setting.name, function()
      local output, picture = run(setting.profile or "compatibility", "spec/support/hostile_hud.lua", setting.env)
      assert.equal((setting.path or "immediate") .. "\n", output)
      drawing.same(pictures.draw("geometry", drawing.WIDTH, drawing.HEIGHT, scene), picture, 2)
    end)
  end

  it("shows the example's HUD over its cube", function()
    local _, core = run("core", "examples/host/hud.lua")
    local _, old = run("compatibility", "examples/host/hud.lua", drawing.oldHardware[3].env)
    for _, picture in ipairs { core, old } do
      local r, g, b = picture:at(320, 240)
      assert.is_true(b > 140 and b > g and g > r)
      assert.is_true(picture:crop(20, 14, 280, 36):count(function(red) return red > 240 end) > 300)
    end
  end)

  it("forwards the example's mouse, keys, text, clipboard and pad to a menu and a field", function()
    local scratch <close> = files.scratch()
    local script = files.write(scratch "player.lua", ([[
      local desktop, devices = require "spec.support.desktop", package.loadlib(%q, "luaopen_devices")()
      local frame, said = assert(loadfile "examples/host/hud.lua")(...), nil
      function print(...) said = table.concat({ ... }, " ") end
      local function hear(wanted)
        local deadline = require("bonsai").now() + 20
        while said ~= wanted do
          assert(require("bonsai").now() < deadline, ("heard %%s, not %%s"):format(said, wanted))
          coroutine.yield()
        end
      end
      local player = coroutine.wrap(function()
        local id = desktop.windowId "Host"
        desktop.xdotool("windowfocus --sync " .. id .. " key Down Return")
        hear "color Ruby"
        local pad = devices.idOf(devices.plugIn())
        for _ = 1, 3 do coroutine.yield() end
        for _, button in ipairs { "dpdown", "a" } do
          devices.setButton(pad, button, true)
          coroutine.yield()
          devices.setButton(pad, button, false)
          coroutine.yield()
        end
        hear "color Jade"
        desktop.xdotool("mousemove --window " .. id .. " 545 270 click 1")
        for _ = 1, 3 do coroutine.yield() end
        desktop.xdotool "type Loot"
        desktop.xdotool "key Return"
        hear "name Loot"
        for _, keys in ipairs { "ctrl+a", "ctrl+c", "End", "ctrl+v", "Return" } do desktop.xdotool("key " .. keys) end
        hear "name LootLoot"
        io.write(devices.clipboard())
        return true
      end)
      return function(...)
        frame(...)
        return player()
      end]]):format(process.build("spec/support/devices.c", ".so")))
    assert.matches("Loot$", start("core", script, nil, { display = true }))
  end)

  it("scales by dpiScale, with the same line breaks", function()
    local code = [[
      return function(_, _, picture)
        local hud, zoom = bonsai.attach { dpiScale = %g }, %g
        print(hud:size())
        hud:scale(zoom)
        hud:renderText(10, 10, "AVAffff AVAffff AVAffff", nil, { width = 130, outline = { color = "#f00" } })
        hud:screenshot(picture)
      end]]
    for scale, size in pairs { [1.5] = "427\t267\n", [2] = "320\t200\n" } do
      local output, picture = runCode("core", code:format(scale, 1))
      assert.equal(size, output)
      drawing.same(select(2, runCode("core", code:format(1, scale))), picture)
    end
  end)

  it("refuses what it cannot do", function()
    local output = runCode("core", [[
      return function()
        print(pcall(bonsai.attach, { path = "immediate" }))
        print(pcall(bonsai.attach().events, bonsai.attach()))
      end]])
    assert.matches("^false\t[^\n]*no fixed%-function[^\n]*\nfalse\t[^\n]*the host's", output)
    assert.matches("no OpenGL context", (process.code 'require "bonsai".attach()'))
  end)
end)
