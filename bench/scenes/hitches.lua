-- Scenes that keep asking for glyphs that were never drawn before. Each runs for its number of `frames`.
local oddMessages = require "bench.odd_messages"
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

-- Each frame lays out and draws one new message, which has 5 ms for the first and 16 for the second.
local function chat(name, font)
  local kinds, received = {}, 0
  for kind in pairs(oddMessages) do kinds[#kinds + 1] = kind end
  table.sort(kinds)
  local function receive()
    received = received + 1
    return received <= 3 and "hello" or oddMessages[kinds[received % #kinds + 1]]() -- two frames are not timed
  end
  return {
    name = name, frames = 5 * #kinds, count = 1, renew = 1, text = receive, wrap = 1200, room = { 1270, 710 },
    fonts = { font }, budget = 5 + 16, love = false,
  }
end

return {
  -- The sizes differ, so that no scene finds the glyphs of the one before.
  chat("chat", { family = "sans", size = 16 }),
  chat("chat-inter", { path = paths.inter, size = 17 }),
  chat("chat-fira", { path = paths.fira, size = 15 }),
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
