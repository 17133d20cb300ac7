-- Lets LuaJIT load the specs, which are written in Lua 5.4. What is installed with the rock is loaded as it is, and
-- cannot see the added library functions, so it is tested on plain LuaJIT.
-- luacheck: std luajit, globals loadfile dofile package.loaders
local translate = require "spec.support.luajit.translate"
require "spec.support.luajit.library"

local NAMES = "utf8, table, math, package, setmetatable, collectgarbage"
local HEADER = ("local LUA54 = require 'spec.support.luajit.library' local %s = %s; ")
  :format(NAMES, (NAMES:gsub("%w+", "LUA54.%0")))

local function isInstalled(path)
  return path:find "lua/bonsai/" or path:find "examples/" or path:find "bin/" or path:find "^/usr/"
end

-- LuaJIT's patterns end at a NUL, and have "%z" for it.
local find, gsub = string.find, string.gsub
for _, name in ipairs { "find", "match", "gmatch", "gsub" } do
  local plain = string[name]
  rawset(string, name, function(text, pattern, ...)
    local hasNul = type(pattern) == "string" and find(pattern, "\0", 1, true)
    if hasNul and not (name == "find" and select(2, ...)) and not isInstalled(debug.getinfo(2, "S").short_src) then
      pattern = gsub(gsub(pattern, "%z(%-[^%]])", "\0\001%1"), "%z", "%%z")
    end
    return plain(text, pattern, ...)
  end)
end

local plainLoadfile = loadfile

function loadfile(path, ...)
  local file = path and not isInstalled(path) and io.open(path, "rb")
  local isParsed, source = pcall(translate, file and file:read "*a")
  if file then file:close() end
  if not isParsed then return plainLoadfile(path, ...) end
  return load(HEADER .. source, "@" .. path, ...)
end

function dofile(path)
  return assert(loadfile(path))()
end

local plainSearch = package.loaders[2]

package.loaders[2] = function(name)
  local path = name:find "^spec%." and package.searchpath(name, package.path)
  return path and assert(loadfile(path)) or plainSearch(name)
end
