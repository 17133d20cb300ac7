local files = require "spec.support.files"
local process = require "spec.support.process"

describe("when an allocation fails, the call says so and the next is right", function()
  -- STRIDE=1 fails every one of them.
  for whose, stride in pairs { ours = 5, lua = 3 } do
    it("(" .. whose .. ")", function()
      local scratch <close> = files.scratch()
      local output, succeeded = process.script(process.root .. "/spec/support/out_of_memory.lua", {
        folder = scratch.path, timeout = 900, args = { whose, os.getenv "STRIDE" or stride },
        env = { LUA_CPATH = process.failingModule() },
      })
      assert(succeeded, output)
      assert.is_true(tonumber(output:match "(%d+) allocations failed") > 100)
    end)
  end
end)

describe("a warm frame of new strings, with a busy HUD and an idle one,", function()
  for _, path in ipairs { "geometry", "immediate" } do
    it("allocates nothing on the " .. path .. " path", function()
      local output = process.script(process.root .. "/spec/support/warm_frames.lua", {
        args = { path }, env = { LUA_CPATH = process.failingModule() },
      })
      assert.equal("cold\ttrue\nwarm\tfalse\n", output)
    end)
  end
end)
