-- Each feature at its count and at a tenth of it. Unless it says otherwise: 1,000 three-word labels that stay the same.
local paths = require "bench.paths"
local texts = require "bench.texts"

local DEFAULTS = {
  count = 1000, text = texts.wordsOf(3), room = { 200, 30 }, fonts = { { path = paths.sans, size = 14 } },
}

local GROUPS = { "effects", "languages", "typography", "objects", "targets", "loading", "examples" }

local scenes = {}
for _, group in ipairs(GROUPS) do
  for _, feature in ipairs(require("bench.scenes." .. group)) do
    setmetatable(feature, { __index = DEFAULTS })
    for _, count in ipairs(feature.count < 10 and { feature.count } or { feature.count / 10, feature.count }) do
      local scene = { name = ("%s/%d"):format(feature.name, count), count = math.floor(count) }
      scenes[#scenes + 1] = setmetatable(scene, { __index = feature })
    end
  end
end
return scenes
