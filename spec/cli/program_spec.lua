-- Programs that open their own window: `bonsai exec`, and the main.lua beside a shipped command.
local command = require "spec.support.command"
local files = require "spec.support.files"
local process = require "spec.support.process"

describe("bonsai exec", function()
  it("hands a program the words after its name, options too", function()
    local scratch <close> = files.scratch()
    files.write(scratch "game.lua", 'io.write(arg[0], ":", #arg, ":", table.concat({ ... }, "|"))')
    assert.same({ 0, "game.lua:2:--help|a b", "" }, { command.run(scratch.path, "exec", "game.lua", "--help", "a b") })
  end)

  it("fails with the program's error", function()
    local scratch <close> = files.scratch()
    files.write(scratch "game.lua", '\nerror "no level"')
    assert.same({ 1, "", "bonsai: game.lua:2: no level\n" }, { command.run(scratch.path, "exec", "game.lua") })
  end)
end)

describe("a shipped main.lua", function()
  local function start(source, ...)
    local scratch <close> = files.scratch()
    files.write(scratch "level.lua", 'io.write "loaded " return "cave"')
    local launcher = ('os.exit(require "bonsai.cli"(arg, %q))'):format(files.write(scratch "main.lua", source))
    return process.code(launcher, { args = { ... }, env = { BONSAI_HEADLESS = "1" } })
  end

  it("runs once, in its own folder, if it opens a window", function()
    assert.same({ "loaded cave 30", true }, { start [[
      local level = require "level"
      io.write(level, " ", ("%d"):format(require "bonsai".createWindow { width = 30, height = 20 }:size()))
    ]] })
  end)

  it("gets a window and frames if it returns a function", function()
    assert.same({ "loaded loaded cave 1280", true }, { start [[
      local level, _, win = require "level", ...
      local width = win:size()
      return function() io.write(level, " ", ("%d"):format(width)) win:quit() end
    ]] })
  end)

  it("fails with an error that comes after its window", function()
    local output, succeeded = start 'require "bonsai".createWindow {} error "no level"'
    assert.same({ "bonsai: main.lua:1: no level\n", false }, { (output:gsub("\r", "")), succeeded })
  end)

  it("leaves the commands as they are", function()
    assert.matches("^bonsai %d", (start('error "ran"', "--version")))
  end)
end)
