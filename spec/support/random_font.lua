-- A font of seven characters with random OpenType rules of every kind and format, and no outlines.
-- A table is written as a list of 16-bit numbers, in which a nested list stands for an offset to it.
local sfnt = require "spec.support.sfnt"

local random = math.random

local LETTERS, GLYPHS = 7, 11

local function pack(fields)
  local head, tail = {}, ""
  for i, field in ipairs(fields) do
    local nested = type(field) == "table"
    head[i] = (">I2"):pack(nested and 2 * #fields + #tail or field & 0xFFFF)
    if nested then tail = tail .. pack(field) end
  end
  return table.concat(head) .. tail
end

local function join(...)
  local all = {}
  for _, list in ipairs { ... } do table.move(list, 1, #list, #all + 1, all) end
  return all
end

local function many(count, make)
  local list = {}
  for i = 1, count do list[i] = make(i) end
  return list
end

local function counted(count, make) return join({ count }, many(count, make)) end
local function glyph() return random(random(2) == 1 and LETTERS or GLYPHS) end
local function class() return random(0, 3) end
local function value() return random(3) == 1 and 0 or random(-90, 90) end
local function classes() return join({ 1, 1 }, counted(GLYPHS, class)) end

-- Two glyphs, as a list or as a range.
local function coverage()
  local first = random(GLYPHS - 1)
  return random(2) == 1 and { 1, 2, first, random(first + 1, GLYPHS) } or { 2, 1, first, first + 1, 0 }
end

-- Rules call only earlier lookups, so none calls itself.
local function rule(chained, item, earlier)
  local length = random(3)
  local input = many(item == coverage and length or length - 1, item)
  local action = random(5) == 1 and {} or { random(0, length - 1), random(0, earlier - 1) }
  if not chained then return join({ length, #action // 2 }, input, action) end
  return join(counted(random(0, 2), item), { length }, input, counted(random(0, 2), item), { #action // 2 }, action)
end

local function context(chained)
  return function(earlier)
    local function sets(count, item)
      return counted(count, function() return counted(2, function() return rule(chained, item, earlier) end) end)
    end
    local format = random(3)
    if format == 1 then return join({ 1, coverage() }, sets(2, glyph)) end
    if format == 2 then return join({ 2, coverage() }, many(chained and 3 or 1, classes), sets(4, class)) end
    return join({ 3 }, rule(chained, coverage, earlier))
  end
end

local function single()
  if random(2) == 1 then return { 2, coverage(), 2, glyph(), glyph() } end
  local from = glyph()
  return { 1, { 1, 1, from }, glyph() - from }
end

local function ligatures()
  local function ligature()
    local length = random(2, 3)
    return join({ glyph(), length }, many(length - 1, glyph))
  end
  return { 1, coverage(), 2, counted(2, ligature), counted(2, ligature) }
end

local function multiple() return { 1, { 1, 1, glyph() }, 1, counted(random(2), glyph) } end

local function reverse()
  return join({ 1, coverage() }, counted(random(0, 1), coverage), counted(random(0, 2), coverage), counted(2, glyph))
end

local X_ADVANCE = 4

local function adjustment() return { 1, coverage(), X_ADVANCE, value() } end

local function kerning()
  local values = random(5) == 1 and 2 or 1
  local head = { coverage(), X_ADVANCE, values == 2 and X_ADVANCE or 0 }
  if random(2) == 1 then return join({ 2 }, head, { classes(), classes(), 4, 4 }, many(16 * values, value)) end
  return join({ 1 }, head, counted(2, function() return join({ 1, glyph() }, many(values, value)) end))
end

-- Lookup types and their makers. The first two of each list call no other lookup.
local SUBSTITUTIONS = {
  { 1, single }, { 4, ligatures }, { 2, multiple }, { 5, context(false) }, { 6, context(true) }, { 8, reverse },
}
local POSITIONS = { { 1, adjustment }, { 2, kerning }, { 2, kerning }, { 7, context(false) }, { 8, context(true) } }
local FLAGS = { 0, 0, 0, 0, 0, 2, 4, 8 }

local function record(tag, child)
  local high, low = (">I2I2"):unpack(tag)
  return { 1, high, low, child }
end

local function layout(feature, kinds)
  local applied = {}
  local lookups = counted(random(5), function(i)
    local kind = kinds[random(i == 1 and 2 or #kinds)]
    if random(3) > 1 then applied[#applied + 1] = i - 1 end
    return join({ kind[1], FLAGS[random(#FLAGS)] }, counted(random(2), function() return kind[2](i - 1) end))
  end)
  return { 1, 0, record("DFLT", { { 0, 0xFFFF, 1, 0 }, 0 }), record(feature, join({ 0, #applied }, applied)), lookups }
end

-- `characters` are in rising order.
local function characterMap(characters)
  local codes, glyphs = { utf8.codepoint(characters, 1, -1) }, {}
  for i, code in ipairs(codes) do glyphs[code - codes[1] + 1] = i end
  local count = codes[LETTERS] - codes[1] + 1
  local ids = counted(count, function(i) return glyphs[i] or 0 end)
  return join({ 0, 1, 3, 1, 0, 12, 6, 10 + 2 * count, 0, codes[1] }, ids)
end

return function(seed, characters)
  math.randomseed(seed)
  local oldKerning = random(3) == 1
  local basesAndLigatures = join({ 1, 1 }, counted(GLYPHS, function() return random(2) end))
  local twoPairs = { random(3), glyph(), value(), random(4, 7), glyph(), value() }
  local tables = {
    { "GDEF", { 1, 0, random(4) > 1 and basesAndLigatures or 0, 0, 0, 0 } },
    { "GPOS", layout(oldKerning and "dist" or "kern", POSITIONS) },
    { "GSUB", layout("calt", SUBSTITUTIONS) },
    { "cmap", characterMap(characters or "abcdefg") },
    { "hhea", join({ 1 }, many(16, function() return 0 end), { GLYPHS + 1 }) },
    { "hmtx", many(2 * GLYPHS + 2, function() return random(500, 900) end) },
    { "kern", join({ 0, oldKerning and 1 or 0, 0, 26, 1, 2, 0, 0, 0 }, twoPairs) },
    { "maxp", { 0, 0x5000, GLYPHS + 1 } },
  }
  local packed = {}
  for _, entry in ipairs(tables) do packed[entry[1]] = pack(entry[2]) end
  return sfnt.build(packed)
end
