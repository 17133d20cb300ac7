-- The toolkit's half in C, which is in src/bind/hud. Loading the module registers it.
require "bonsai"

---@type table<string, function>
local native = package.loaded["bonsai.core.hud"]

return native
