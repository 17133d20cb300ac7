-- What a window gives back. Each script runs in a process of its own, and prints growth in MiB.
local pictures = require "spec.support.pictures"
local process = require "spec.support.process"

local PRELUDE = [[
  local bonsai, probes = require "bonsai", require "spec.support.probes"
  local win = bonsai.createWindow { headless = true, width = 64, height = 64 }
  win:drawRect(0, 0, 1, 1)
  win:present()
  local start, most = probes.heapBytes(), 0
  local function grown() return (probes.heapBytes() - start) / 2 ^ 20 end
  local function repeated(times, act)
    for i = 1, times do
      act(i)
      if i % (times / 50) == 0 then most = math.max(most, grown()) end
    end
    print(most)
  end
]]

-- llvmpipe would keep about 20 MiB of its own after a large frame.
local function growth(path, code)
  local output = process.code(PRELUDE .. code, { env = { BONSAI_PATH = path, GALLIUM_DRIVER = "softpipe" } })
  return assert(tonumber(output), output)
end

describe("memory", function()
  local makers = {
    shaders = { 150, 'win:newShader(("vec4 effect(vec4 c, vec2 u, vec2 p) { return c * %d.0; }"):format(i))' },
    ["small canvases"] = { 10000, "win:newCanvas(4, 4)" },
    ["large canvases"] = { 100, "win:newCanvas(512, 512)" },
    recordings = { 500, "win:record(function() for x = 1, 2000 do win:drawRect(x, 0, 1, 1, {}) end end)" },
  }
  for name, maker in pairs(makers) do
    it("stays bounded while " .. name .. " are made and dropped, with no frame", function()
      if not pictures.window(pictures.paths[1]):info().canvases then return pending "the hardware has no canvases" end
      assert.is_true(growth(pictures.paths[1], ("repeated(%d, function(i) %s end)"):format(maker[1], maker[2])) < 40)
    end)
  end
end)

for _, path in ipairs(pictures.paths) do
  describe("memory on the " .. path .. " path", function()
    it("goes back after one huge frame", function()
      local left = growth(path, [[
        for i = 1, 300000 do win:drawRect(i % 64, 0, 1, 1, "#fff0") end
        win:present()
        assert(grown() > 14)
        for _ = 1, 300 do
          win:drawRect(0, 0, 1, 1)
          win:present()
        end
        print(grown())
      ]])
      assert.is_true(left < 4, left .. " MiB stay")
    end)
  end)
end
