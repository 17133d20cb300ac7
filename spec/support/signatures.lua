-- Reads the LuaLS stubs. A type is the list of its alternatives, such as { "number", "bonsai.Outline[]", '"left"' }.
--   functions  by "bonsai.loadFont" or "Font:size": a list of forms, each a list of { name, type, optional }
--   classes    by name: a list of such fields, with the inherited ones
--   aliases    by name: a type
local files = require "spec.support.files"

local signatures = { functions = {}, classes = {}, aliases = {} }

local function readType(text)
  local alternatives = {}
  text = text:gsub("fun%b().*", "function"):gsub("table%b<>", "tags"):gsub("%b{}", "bonsai.Outline")
  for alternative in text:match "%S*":gmatch "[^|?]+" do alternatives[#alternatives + 1] = alternative end
  return alternatives
end

local function readField(text)
  local name, optional, rest = text:match "^%s*([^%s?:]+)(%??):?%s*(.*)"
  return { name = name, optional = optional == "?", type = readType(rest) }
end

local function readOverload(text)
  local form = {}
  for parameter in text:match "%b()":sub(2, -2):gmatch "[^,]+" do
    if not parameter:find "^self:" then form[#form + 1] = readField(parameter) end
  end
  return form
end

local parents = {}

local function readStubs(path)
  local forms, class, alias = { {} }, nil, nil
  for line in io.lines(path) do
    local tag, text = line:match "^%-%-%-([@|]%a*) (.*)"
    local name = line:match "^function ([%w.:]+)"
    if tag == "@class" then
      class = signatures.classes[text:match "[%w.]+"] or {}
      signatures.classes[text:match "[%w.]+"], parents[class] = class, text:match ": ([%w.]+)"
    elseif tag == "@field" then
      class[#class + 1] = readField(text)
    elseif tag == "@alias" then
      alias = readField(text).type
      signatures.aliases[text:match "%S+"] = alias
    elseif tag == "|" then
      table.move(readType(text), 1, #readType(text), #alias + 1, alias)
    elseif tag == "@param" then
      table.insert(forms[1], readField(text))
    elseif tag == "@overload" then
      forms[#forms + 1] = readOverload(text)
    elseif name then
      signatures.functions[name], forms = forms, { {} }
    end
  end
end

local folder = package.searchpath("bonsai", package.path):gsub("init%.lua$", "types")
for _, path in ipairs(files.list(folder)) do readStubs(path) end

local function inherit(class)
  local parent = signatures.classes[parents[class]]
  parents[class] = nil
  if parent then table.move(inherit(parent), 1, #parent, #class + 1, class) end
  return class
end
for _, class in pairs(signatures.classes) do inherit(class) end

return signatures
