-- The bonsai command: picks a subcommand, and turns its failure into a message and an exit code.
local bonsai = require "bonsai"
local arguments = require "bonsai.cli.arguments"
local failure = require "bonsai.cli.failure"
local help = require "bonsai.cli.help"

---@type bonsai.cli.Command[]
local commands = {}
for i, name in ipairs { "new", "run", "shot", "bake", "info", "demo" } do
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
local function dispatch(words)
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

---@param words string[] what follows `bonsai`
---@return integer exitCode
return function(words)
  local succeeded, problem = pcall(dispatch, words)
  return succeeded and 0 or failure.report(problem)
end
