-- Puts TrueType files together from their tables, by tag.
local sfnt = {}

function sfnt.words(list)
  local words = {}
  for i, word in ipairs(list) do words[i] = (">I2"):pack(word & 0xFFFF) end
  return table.concat(words)
end

function sfnt.build(tables)
  local tags = {}
  for tag, bytes in pairs(tables) do tags[#tags + 1] = bytes and tag or nil end
  table.sort(tags)
  local directory, data = sfnt.words { 1, 0, #tags, 0, 0, 0 }, ""
  for _, tag in ipairs(tags) do
    directory = directory .. (">c4I4I4I4"):pack(tag, 0, 12 + 16 * #tags + #data, #tables[tag])
    data = data .. tables[tag] .. ("\0"):rep(-#tables[tag] % 4)
  end
  return directory .. data
end

function sfnt.table(bytes, wanted)
  for i = 1, (">I2"):unpack(bytes, 5) do
    local tag, _, offset, size = (">c4I4I4I4"):unpack(bytes, 16 * i - 3)
    if tag == wanted then return bytes:sub(offset + 1, offset + size) end
  end
end

-- A font's bytes with some tables replaced, or taken out by `false`.
function sfnt.change(bytes, tables)
  for i = 1, (">I2"):unpack(bytes, 5) do
    local tag, _, offset, size = (">c4I4I4I4"):unpack(bytes, 16 * i - 3)
    if tables[tag] == nil then tables[tag] = bytes:sub(offset + 1, offset + size) end
  end
  return sfnt.build(tables)
end

return sfnt
