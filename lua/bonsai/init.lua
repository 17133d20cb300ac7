---Text and HUDs with OpenGL. The functions are written in C; their types are in `types/`.
---@type bonsai
local bonsai = require "bonsai.core"

return bonsai
