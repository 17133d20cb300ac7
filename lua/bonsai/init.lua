---Text and HUDs with OpenGL. The functions are written in C; their types are in `types/`.
---@class bonsai
local bonsai = require "bonsai.core"

bonsai.version = "0.2.0"

return bonsai
