-- LÖVE with love.graphics.print for every label, also where a scene would keep a Text.
local engine = require "bench.engines.love"

local drawer = engine.drawer

function engine.drawer(scene, labels)
  return drawer(setmetatable({ love = false }, { __index = scene }), labels)
end

return engine
