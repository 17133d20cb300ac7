-- Chat messages of 2,000 bytes that nobody means to be read. Each kind is a function that returns a new one.
local texts = require "bench.texts"

local SIZE = 2000

local function filledWith(nextPiece)
  return function()
    local pieces, size = {}, 0
    for piece in nextPiece do
      size = size + #piece
      if size > SIZE then break end
      pieces[#pieces + 1] = piece
    end
    return table.concat(pieces)
  end
end

-- The ranges are pairs of a first and a last code point.
local function randomIn(ranges)
  local range = texts.pick(ranges)
  return utf8.char(texts.random(range[1], range[2]))
end

local function charactersIn(...)
  local ranges = { ... }
  return filledWith(function() return randomIn(ranges) end)
end

local SYMBOLS = { { 0x21, 0x2F }, { 0x3A, 0x40 }, { 0x5B, 0x60 }, { 0x7B, 0x7E } }
local EMOJI = { { 0x1F300, 0x1F64F }, { 0x1F680, 0x1F6C5 }, { 0x1F90C, 0x1F9FF } }

return {
  symbols = filledWith(function() return randomIn(SYMBOLS) end),
  unassigned = charactersIn({ 0x40000, 0xDFFFF }, { 0x2FE0, 0x2FEF }, { 0x1FC00, 0x1FFFD }),
  emoji = filledWith(function() return randomIn(EMOJI) end),
  sequences = filledWith(function() return randomIn(EMOJI) .. "\226\128\141" .. randomIn(EMOJI) end),
  scripts = charactersIn({ 0x370, 0x1FFF }, { 0xA000, 0xABFF }, { 0x10000, 0x11FFF }),
  ideographs = charactersIn { 0x4E00, 0x9FFF },
  marks = filledWith(function() return texts.random(1, 20) == 1 and "Z" or randomIn { { 0x300, 0x36F } } end),
  directions = charactersIn({ 0x202A, 0x202E }, { 0x2066, 0x2069 }, { 0x5D0, 0x5EA }, { 0x28, 0x29 }, { 0x30, 0x39 }),
  bytes = filledWith(function() return string.char(texts.random(0x20, 0xFF)) end),
}
