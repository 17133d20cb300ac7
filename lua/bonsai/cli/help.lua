-- The --help texts, made from the subcommands' declarations.
local help = {}

local function row(term, about)
  return ("  %-22s %s"):format(term, about)
end

---@param command bonsai.cli.Command
local function synopsis(command)
  local words = { command.name }
  for _, operand in ipairs(command.operands) do
    words[#words + 1] = (operand.optional and "[%s]" or "%s"):format(operand.name:upper())
  end
  return table.concat(words, " ")
end

---@param commands bonsai.cli.Command[]
---@return string
function help.overview(commands)
  local lines = { "Usage: bonsai COMMAND [options]", "" }
  for _, command in ipairs(commands) do lines[#lines + 1] = row(synopsis(command), command.about) end
  lines[#lines + 1] = ""
  lines[#lines + 1] = row("COMMAND --help", "Show a command's options")
  lines[#lines + 1] = row("--version", "Show the version")
  return table.concat(lines, "\n")
end

---@param command bonsai.cli.Command
---@return string
function help.command(command)
  local lines = { "Usage: bonsai " .. synopsis(command) .. (command.options[1] and " [options]" or ""), "",
    command.about .. ".", "" }
  for _, operand in ipairs(command.operands) do lines[#lines + 1] = row(operand.name:upper(), operand.about) end
  for _, option in ipairs(command.options) do
    lines[#lines + 1] = row(("--%s %s"):format(option.name, option.value or ""), option.about)
  end
  return table.concat(lines, "\n")
end

return help
