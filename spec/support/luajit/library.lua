-- What translated code calls, and the parts of Lua 5.4's library that specs use and LuaJIT lacks.
-- luacheck: std luajit
local bit, ffi = require "bit", require "ffi"
local packing = require "compat53.string"

local library = { utf8 = require "compat53.utf8" }

local function pack(...) return { n = select("#", ...), ... } end

local function onIntegers(operation)
  return function(a, b)
    assert(a % 1 == 0 and b % 1 == 0, "number has no integer representation")
    return tonumber(operation(ffi.cast("int64_t", a), b))
  end
end

library.band, library.bor, library.bxor = onIntegers(bit.band), onIntegers(bit.bor), onIntegers(bit.bxor)
library.shiftLeft, library.shiftRight = onIntegers(bit.lshift), onIntegers(bit.rshift)

function library.floorDivide(a, b)
  return math.floor(a / b)
end

-- Calls `rest`, closes the value, and returns the results as a list.
function library.closing(value, rest, ...)
  local results = pack(pcall(rest, ...))
  if io.type(value) == "file" then
    value:close()
  elseif value and not io.type(value) then
    getmetatable(value).__close(value, not results[1] and results[2] or nil)
  end
  if not results[1] then error(results[2], 0) end
  return pack(unpack(results, 2, results.n))
end

local function extended(base, additions)
  return setmetatable(additions, { __index = base, __newindex = base })
end

library.table = extended(table, { pack = pack, unpack = unpack })
library.package = extended(package, { searchers = package.loaders })

library.math = extended(math, {
  maxinteger = 1e14 - 1, -- the largest that tostring writes in full
  mininteger = 1 - 1e14,
  tointeger = function(value)
    local number = tonumber(value)
    return number and number % 1 == 0 and number or nil
  end,
  type = function(value) return type(value) == "number" and (value % 1 == 0 and "integer" or "float") or nil end,
  atan = function(y, x) return math.atan2(y, x or 1) end,
})

-- These are also called as methods, so they go in the one table that all strings share.
for _, name in ipairs { "pack", "unpack", "packsize" } do rawset(string, name, packing[name]) end

-- LuaJIT has one mode, whose eagerness is set by the same two numbers as the incremental one's.
function library.collectgarbage(option, ...)
  if option ~= "incremental" and option ~= "generational" then return collectgarbage(option or "collect", ...) end
  local pause, speed = ...
  collectgarbage("setpause", option == "incremental" and pause or 110)
  collectgarbage("setstepmul", option == "incremental" and speed or 200)
  return "incremental"
end

-- Only a userdata can have a finaliser, so one is kept alive by the table's metatable.
function library.setmetatable(object, metatable)
  if not (metatable and rawget(metatable, "__gc")) then return setmetatable(object, metatable) end
  local own = { finaliser = newproxy(true) }
  for key, value in pairs(metatable) do own[key] = value end
  getmetatable(own.finaliser).__gc = function() metatable.__gc(object) end
  return setmetatable(object, own)
end

return library
