-- Reads a subcommand's words by its declaration.
local failure = require "bonsai.cli.failure"

---@class bonsai.cli.Parameter
---@field name string its key in the result; an option is written `--name`
---@field about string
---@field value? string what stands for an option's value in the help; a switch has none
---@field read? fun(word: string): any, string? the value, or nil and what was expected
---@field optional? boolean for an operand

---@class bonsai.cli.Command
---@field name string
---@field about string
---@field operands bonsai.cli.Parameter[]
---@field options bonsai.cli.Parameter[]
---@field passesOnRest? boolean the words after its operands are not read, but given as `rest`
---@field run fun(given: table<string, any>)

local arguments = {}

---@param least number
---@param most number
---@return fun(word: string): number?, string?
function arguments.number(least, most)
  return function(word)
    local number = tonumber(word)
    if number and number >= least and number <= most then return number end
    return nil, ("a number from %g to %g"):format(least, most)
  end
end

---For a file to write: a slip in the operands' order then cannot overwrite a script or a font.
---@param extension string
---@return fun(word: string): string?, string?
function arguments.fileEndingIn(extension)
  return function(word)
    if word:sub(-#extension):lower() == extension then return word end
    return nil, "a file name that ends in " .. extension
  end
end

---@type bonsai.cli.Parameter
arguments.script = { name = "script", about = "a Lua file that returns its frame function" }

---@type bonsai.cli.Parameter
arguments.size = {
  name = "size", value = "WxH", about = "in pixels (1280x720)",
  read = function(word)
    local width, height = word:match "^([1-9]%d*)[xX]([1-9]%d*)$"
    return width and { width = tonumber(width), height = tonumber(height) }, "a width and a height, as in 1280x720"
  end,
}

---@type bonsai.cli.Parameter
arguments.path = {
  name = "path", value = "NAME", about = "auto, geometry or immediate: how OpenGL draws (auto)",
  read = function(word)
    return (word == "auto" or word == "geometry" or word == "immediate") and word or nil, "auto, geometry or immediate"
  end,
}

---@param command bonsai.cli.Command
---@param message string
---@return any
local function refuse(command, message, ...)
  return failure.usage(("%s; see 'bonsai %s --help'"):format(message:format(...), command.name))
end

local function readValue(command, parameter, label, word)
  if not parameter.read then return word end
  local value, expected = parameter.read(word)
  return value or refuse(command, "%s must be %s, got '%s'", label, expected, word)
end

---Takes its value from `words`, unless it was written `--name=value`.
local function readOption(command, word, words)
  local label, value = word:match "^([^=]*)=(.*)$"
  label = label or word
  for _, option in ipairs(command.options) do
    if label == "--" .. option.name then
      if not option.value then return option.name, not value or refuse(command, "%s takes no value", label) end
      value = value or table.remove(words, 1) or refuse(command, "%s needs a value", label)
      return option.name, readValue(command, option, label, value)
    end
  end
  return refuse(command, "there is no option %s", label)
end

---@param command bonsai.cli.Command
---@param words string[] emptied
---@return table<string, any> given by name; only `help` if that was asked for
function arguments.parse(command, words)
  local given, operands, takesOptions = {}, {}, true
  while words[1] and not (command.passesOnRest and #operands == #command.operands) do
    local word = table.remove(words, 1)
    if not takesOptions or not word:find "^%-." then
      operands[#operands + 1] = word
    elseif word == "--" then
      takesOptions = false
    elseif word == "--help" or word == "-h" then
      return { help = true }
    else
      local name, value = readOption(command, word, words)
      given[name] = value
    end
  end
  given.rest = words
  local extra = operands[#command.operands + 1]
  if extra then refuse(command, "'%s' is one argument too many", extra) end
  for i, operand in ipairs(command.operands) do
    if operands[i] then
      given[operand.name] = readValue(command, operand, operand.name:upper(), operands[i])
    elseif not operand.optional then
      refuse(command, "%s is missing", operand.name:upper())
    end
  end
  return given
end

return arguments
