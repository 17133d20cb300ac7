-- The bonsai command: picks a subcommand, and turns its failure into a message and an exit code.
local bonsai = require "bonsai"
local arguments = require "bonsai.cli.arguments"
local failure = require "bonsai.cli.failure"
local game = require "bonsai.cli.game"
local help = require "bonsai.cli.help"
local paths = require "bonsai.cli.paths"

---@type bonsai.cli.Command[]
local commands = {}
for i, name in ipairs { "new", "run", "shot", "exec", "bake", "info", "demo" } do
  commands[i] = require("bonsai.cli." .. name)
end

---@param name string
---@return bonsai.cli.Command
local function find(name)
  for _, command in ipairs(commands) do
    if command.name == name then return command end
  end
  return failure.usage(("there is no command '%s'; see 'bonsai --help'"):format(name))
end

---@param words string[]
---@param main? string
local function dispatch(words, main)
  if main and not words[1] and paths.exists(main) then return game(main) end
  local first = words[1] or failure.usage("give a command\n\n" .. help.overview(commands))
  if first == "--version" then return print("bonsai " .. bonsai.version) end
  if first == "--help" or first == "-h" or first == "help" then
    return print(words[2] and help.command(find(words[2])) or help.overview(commands))
  end
  local command = find(first)
  local given = arguments.parse(command, table.move(words, 2, #words, 1, {}))
  if given.help then return print(help.command(command)) end
  command.run(given)
end

---@param words string[] what follows `bonsai`, in UTF-8
---@param main? string the script to run if there are no words and it exists
---@return integer exitCode
return function(words, main)
  -- This makes Lua's own `io.open` and `loadfile` take UTF-8 paths.
  if paths.isWindows then os.setlocale(".UTF8", "ctype") end
  io.stderr:setvbuf "no" -- Windows buffers it when it is not a console
  local succeeded, problem = pcall(dispatch, words, main)
  return succeeded and 0 or failure.report(problem)
end
