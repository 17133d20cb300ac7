-- File names, and the working folder.
local bonsai = require "bonsai"
local failure = require "bonsai.cli.failure"

local paths = {}

paths.isWindows = package.config:sub(1, 1) == "\\"

---@param path string
---@return string folder with its last separator
---@return string name
function paths.split(path)
  local folder, name = path:match(paths.isWindows and "^(.*[/\\])(.*)$" or "^(.*/)(.*)$")
  return folder or "./", name or path
end

---@param path string
---@return boolean
function paths.exists(path)
  return (pcall(bonsai.fileStamp, path))
end

---@param path string
---@return string
function paths.absolute(path)
  if path:find "^[/\\]" or paths.isWindows and path:find "^%a:" then return path end
  return failure.call(bonsai.changeFolder, ".") .. "/" .. path
end

---Makes a script's folder the working one, and the first in which `require` looks.
---@param script string
---@return string name the script's path from there
function paths.enterFolderOf(script)
  failure.call(bonsai.fileStamp, script)
  local folder, name = paths.split(script)
  package.path = "./?.lua;./?/init.lua;" .. package.path:gsub("[^;]+", paths.absolute)
  package.cpath = (paths.isWindows and "./?.dll;" or "./?.so;") .. package.cpath:gsub("[^;]+", paths.absolute)
  failure.call(bonsai.changeFolder, folder)
  return name
end

---The folder of the command's own modules, taken before the working folder changes.
paths.home = paths.absolute((paths.split(debug.getinfo(1, "S").source:sub(2))))

---@param path string
---@return string bytes
function paths.read(path)
  local file, problem = io.open(path, "rb")
  if not file then error("cannot read " .. problem, 0) end
  local bytes, reason = file:read "*a"
  file:close()
  return bytes or error(("cannot read %s: %s"):format(path, reason), 0)
end

return paths
