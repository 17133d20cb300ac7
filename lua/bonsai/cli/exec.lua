local compat = require "bonsai.compat"

---@type bonsai.cli.Command
return {
  name = "exec",
  about = "Run a program that has a loop of its own, as lua would",
  operands = { { name = "script", about = "a Lua file; the words after it are its arguments" } },
  options = {},
  passesOnRest = true,
  run = function(given)
    local chunk, problem = loadfile(given.script, "t")
    if not chunk then error(problem, 0) end
    given.rest[0] = given.script
    _G.arg = given.rest
    chunk(compat.unpack(given.rest))
  end,
}
