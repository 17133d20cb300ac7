---@meta

---@class bonsai
local bonsai = {}

---The script's arguments in UTF-8. On Windows, `arg` itself has only what fits the system's code page.
---@param arguments string[] Lua's `arg`
---@return string[]
function bonsai.utf8Arguments(arguments) end
