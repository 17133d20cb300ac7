local paths = require "bonsai.cli.paths"

---@type bonsai.cli.Command
return {
  name = "new",
  about = "Write a starter script",
  operands = { { name = "script", about = "a file that does not exist yet (hud.lua)", optional = true } },
  options = {},
  run = function(given)
    local path = given.script or "hud.lua"
    if paths.exists(path) then error(("'%s' already exists; give another name"):format(path), 0) end
    local starter = paths.read(paths.home .. "starter.lua")
    -- Appending cannot destroy a file that has appeared since.
    local file, problem = io.open(path, "ab")
    if not file then error("cannot write " .. problem, 0) end
    local _, writeProblem = file:write(starter)
    local _, closeProblem = file:close()
    if writeProblem or closeProblem then
      os.remove(path)
      error(("cannot write %s: %s"):format(path, writeProblem or closeProblem), 0)
    end
    print(("Wrote %s. Show it with 'bonsai run', then edit and save it."):format(path))
  end,
}
