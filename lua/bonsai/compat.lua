---What Lua 5.4 and 5.5 have and LuaJIT lacks, or has under another name.
local compat = {}

-- luacheck: read globals unpack package.loaders

---@diagnostic disable-next-line: deprecated
compat.unpack = table.unpack or unpack

---@diagnostic disable-next-line: deprecated
compat.searchers = package.searchers or package.loaders

---Matches one code point of UTF-8 text.
compat.charpattern = "[^\128-\191][\128-\191]*"

---The values as a list, with their number as `n`.
---@return table
function compat.pack(...)
  return { n = select("#", ...), ... }
end

---Whether the value is a whole number, such as 3 or 3.0. LuaJIT cannot tell those two apart.
---@param value any
---@return boolean
function compat.isWhole(value)
  return type(value) == "number" and value % 1 == 0
end

return compat
