-- The loop that src/bind/hud/poll.c runs over a HUD's functions. It is in Lua because calls from there cost less.
local storeResult = require "bonsai.hud.native".storeResult

-- An entry is a function, its last result, its widget's record and its property's index.
local ENTRY_SIZE = 4

---@param list any[]
---@param length integer
return function(list, length)
  for entry = 1, length, ENTRY_SIZE do
    local source = list[entry]
    local result = source()
    if result ~= list[entry + 1] then
      if not storeResult(source, list[entry + 2], list[entry + 3], result) then return end
      list[entry + 1] = result
    end
  end
end
