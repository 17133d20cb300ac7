local pango = require "bench.native.pango"
local engine = require "bench.native"(pango, true)

function engine.loadFont(font)
  return pango.loadFont(font.family, font.size)
end

return engine
