-- The framebuffers that engines draw on. The checks are in support/host_targets.lua, which needs its own process.
local pictures = require "spec.support.pictures"
local process = require "spec.support.process"

-- Asked to drop this extension, Mesa stops listing all those that it cannot turn off, as Apple's driver does.
local UNLISTED = { MESA_GL_VERSION_OVERRIDE = "3.3COMPAT", MESA_EXTENSION_OVERRIDE = "-GL_ARB_separate_shader_objects" }

for _, path in ipairs(pictures.paths) do
  local function check(name, env)
    return function()
      local output = process.code('loadfile "spec/support/host_targets.lua"(...)', {
        args = { process.build("spec/support/gl_host.c", ".so"), path, name }, env = env,
      })
      assert.matches("passed\n", output)
    end
  end

  describe("a host's target on the " .. path .. " path", function()
    it("is drawn on and read, multisampled or on any attachment", check "reading")
    it("keeps a program that the host has deleted", check "deletedProgram")
    it("leaves no program and no error where a deleted one cannot be kept", check("deletedProgram", UNLISTED))
    it("works on a driver that does not list its core functions as extensions", check("reading", UNLISTED))
    it("gets linear light when it is linear, sRGB or HDR", check "linear")
    it("hides what is behind its depth buffer", check "depth")
  end)
end
