-- The loop that src/bind/hud/poll.c runs over a HUD's functions. It is in Lua because calls from there cost less.

-- An entry is a function, its last result, and two items for the core.
local ENTRY_SIZE = 4

---The first entry from `first` on whose function has a new result, and that result.
---@param list any[]
---@param first integer
---@param last integer
---@return integer? entry, any result
return function(list, first, last)
  for entry = first, last, ENTRY_SIZE do
    local result = list[entry]()
    if result ~= list[entry + 1] then return entry, result end
  end
end
