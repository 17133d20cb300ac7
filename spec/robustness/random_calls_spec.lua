local files = require "spec.support.files"
local process = require "spec.support.process"

describe("random calls", function()
  local unreached

  for seed = 1, math.tointeger(os.getenv "SEEDS" or 2) do
    it("with seed " .. seed .. " leave the process and its pictures whole", function()
      local scratch <close> = files.scratch()
      local output, succeeded = process.script(process.root .. "/spec/support/random_calls.lua",
        { folder = scratch.path, args = { seed, 5000 }, timeout = 300 })
      assert(succeeded, output)
      local still = {}
      for name in assert(output:match "never: (.*)"):gmatch "%S+" do still[name] = not unreached or unreached[name] end
      unreached = still
    end)
  end

  it("get past the argument checks of every function", function()
    assert.same({}, unreached)
  end)
end)

describe("a HUD that is changed at random, also by its own callbacks,", function()
  for seed = 1, math.tointeger(os.getenv "SEEDS" or 3) do
    it("with seed " .. seed .. " gives only clear errors, and works afterwards", function()
      local output, succeeded = process.script("spec/support/random_hud.lua", { args = { seed, 1500 }, timeout = 300 })
      assert(succeeded, output)
      assert.is_true(tonumber(output:match "(%d+) steps succeeded") > 1000)
    end)
  end
end)
