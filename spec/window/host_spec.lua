-- bonsai.attach, inside the example host.
local bonsai = require "bonsai"
local drawing = require "spec.support.drawing"
local files = require "spec.support.files"
local pictures = require "spec.support.pictures"
local process = require "spec.support.process"
local scene = require "spec.support.scene"

describe("a host's context", function()
  local host, library = process.build "examples/host/host.c", process.build("spec/support/gl_state.c", ".so")

  local function run(profile, script, env)
    local scratch <close> = files.scratch()
    local variables = { GL_STATE_LIBRARY = library }
    for name, value in pairs(env or {}) do variables[name] = value end
    local output, succeeded = process.run(host, { args = { profile, script, scratch "host.png" }, env = variables })
    assert(succeeded, output)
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
