-- Scenes that keep asking for glyphs that were never drawn before. Each runs for its number of `frames`.
local paths = require "bench.paths"
local texts = require "bench.texts"
local varying = require "bench.scenes.varying"

local streamed = 0

local function nextTenIdeographs()
  local characters = {}
  for i = 1, 10 do characters[i] = texts.ideograph((streamed + i - 1) % 31000 + 1) end
  streamed = streamed + 10
  return table.concat(characters)
end

return {
  {
    name = "stream", frames = 600, count = 5, renew = 1, text = nextTenIdeographs, room = { 160, 24 },
    fonts = { { path = paths.cjk, size = 16 } },
  },
  {
    name = "zoom", frames = 300, count = 200, text = texts.wordsOf(2), room = { 500, 100 },
    fonts = { { path = paths.sans, size = 14 } },
    bonsai = varying.bonsai("scale", function(frame) return 1 + frame / 75 end),
    love = varying.love("scale", function(frame) return 1 + frame / 75 end),
  },
}
