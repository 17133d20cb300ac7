local bonsai = require "bonsai"
local files = require "spec.support.files"
local sheets = require "spec.support.sheets"

local function load(bytes)
  local scratch <close> = files.scratch()
  return bonsai.loadImage(files.write(scratch "picture.dat", bytes))
end

local function dds(width, height, flags, bits, masks, pixels, code)
  return string.pack("<c4 I4I4I4I4 c56 I4I4c4I4 I4I4I4I4 c20", "DDS ", 124, 0, height, width, "", 32, flags, code or "",
    bits, masks[1], masks[2], masks[3], masks[4], "") .. pixels
end

local function tga(mapped, kind, entries, entryBits, width, height, bits, rest)
  return string.pack("<BBB xxI2B xxxx I2I2 BB", 0, mapped, kind, entries, entryBits, width, height, bits, 0) .. rest
end

local function chunk(kind, body)
  local crc = 0xFFFFFFFF
  for _, byte in ipairs { (kind .. body):byte(1, -1) } do
    crc = crc ~ byte
    for _ = 1, 8 do crc = crc >> 1 ~ (crc & 1) * 0xEDB88320 end
  end
  return string.pack(">I4", #body) .. kind .. body .. string.pack(">I4", crc ~ 0xFFFFFFFF)
end

-- Grey, with one byte of pixels, stored without compression, and a transparent level.
local function png(width, height, depth, byte, key)
  local stored = "\x78\1\1" .. string.pack("<I2I2BB>I2I2", 2, 0xFFFD, 0, byte, byte + 2, byte + 1)
  return "\x89PNG\r\n\x1a\n" .. chunk("IHDR", string.pack(">I4I4Bxxxx", width, height, depth))
    .. chunk("tRNS", string.pack(">I2", key)) .. chunk("IDAT", stored) .. chunk("IEND", "")
end

local function segment(marker, body)
  return string.pack(">BBI2", 0xFF, marker, #body + 2) .. body
end

-- Grey, 16 by 8: a block of 192 and then one of 128. The codes are 0 for a change of 7 bits, and 0 for a block's end.
local function jpeg(exif)
  local function codes(class, symbol) return segment(0xC4, string.pack("BBc15B", class, 1, "", symbol)) end
  return "\xFF\xD8" .. segment(0xE1, exif) .. segment(0xDB, "\0" .. ("\8"):rep(64))
    .. segment(0xC0, string.pack(">BI2I2BBBB", 8, 8, 16, 1, 1, 0x11, 0)) .. codes(0, 7) .. codes(0x10, 0)
    .. segment(0xDA, "\1\1\0\0\63\0") .. "\x40\x1F\xBF\xFF\xD9"
end

local function exif(order, orientation)
  local mark = order == "<" and "II" or "MM"
  return string.pack(order .. "c2I2I4 I2 I2I2I4I2xx I4", mark, 42, 8, 1, 0x112, 3, 1, orientation, 0)
end

describe("a picture with an Exif orientation", function()
  it("is turned upright, from a JPEG", function()
    -- The size, and whether the top left is the bright block.
    for orientation, expected in pairs { { 16, true }, { 16, false }, [6] = { 8, true }, [8] = { 8, false } } do
      local pixels, width = load(jpeg("Exif\0\0" .. exif(orientation > 2 and ">" or "<", orientation))):pixels()
      assert.same(expected, { width, pixels:byte() > 160 }, orientation)
    end
  end)

  it("is turned and mirrored in each of the eight ways, from a PNG", function()
    local stored = "\x78\1\1" .. string.pack("<I2I2", 6, 0xFFF9) .. "\0ab\0cd" .. string.pack(">I2I2", 1181, 395)
    for orientation, expected in ipairs { "abcd", "badc", "dcba", "cdab", "acbd", "cadb", "dbca", "bdac" } do
      local file = "\x89PNG\r\n\x1a\n" .. chunk("IHDR", string.pack(">I4I4Bxxxx", 2, 2, 8))
        .. chunk("eXIf", exif(">", orientation)) .. chunk("IDAT", stored) .. chunk("IEND", "")
      assert.equal(expected, (load(file):pixels():gsub("(.)...", "%1")), orientation)
    end
  end)
end)

describe("an image", function()
  local RED, GREEN, CLEAR, VEIL = "\255\0\0\255", "\0\255\0\255", "\0\0\0\0", "\255\255\255\128"

  it("gives back the pixels that it was made of, with straight alpha", function()
    local image <close> = bonsai.loadImage { width = 3, height = 1, pixels = RED .. VEIL .. CLEAR, filter = "nearest" }
    assert.same({ 3, 1 }, { image:size() })
    assert.same({ RED .. VEIL .. CLEAR, 3, 1 }, { image:pixels() })
  end)

  for name, case in pairs {
    ["a grey PNG whose black is transparent"] = { png(2, 1, 1, 0x80, 0), "\255\255\255\255" .. CLEAR },
    ["a grey PNG whose white is transparent"] = { png(2, 1, 4, 0xF1, 15), CLEAR .. "\17\17\17\255" },
    ["a TGA"] = { sheets.picture { "r+", ".g" }, RED .. VEIL .. CLEAR .. GREEN },
    ["a run-length TGA with alpha in its colour map, bottom row first"] = {
      tga(1, 9, 2, 32, 2, 2, 8, "\0\0\255\255" .. VEIL .. "\129\0" .. "\1\1\0"), VEIL .. RED .. RED .. RED },
    ["a BMP"] = {
      string.pack("<c2I4xxxxI4 I4i4i4I2I2 c24", "BM", 62, 54, 40, 2, 1, 1, 24, "") .. "\0\0\255\0\255\0\0\0",
      RED .. GREEN },
    ["an ARGB DDS"] = {
      dds(2, 1, 0x41, 32, { 0xFF0000, 0xFF00, 0xFF, 0xFF000000 }, "\0\0\255\255" .. VEIL), RED .. VEIL },
    ["a 5-6-5 DDS"] = { dds(2, 1, 0x40, 16, { 0xF800, 0x7E0, 0x1F, 0 }, "\0\xF8\xE0\7"), RED .. GREEN },
    ["a DDS of alpha alone"] = { dds(2, 1, 2, 8, { 0, 0, 0, 0xFF }, "\128\0"), VEIL .. CLEAR },
    ["a DDS of alpha with the wrong flag"] = { dds(1, 1, 1, 8, { 0, 0, 0, 0xFF }, "\128"), VEIL },
    ["a grey DDS"] = { dds(1, 1, 0x20000, 8, { 0xFF, 0, 0, 0 }, "\7"), "\7\7\7\255" },
    ["a DDS with a DX10 header"] = {
      dds(1, 1, 4, 0, { 0, 0, 0, 0 }, string.pack("<I4c16", 28, "") .. RED, "DX10"), RED },
  } do
    it("loads from " .. name, function()
      assert.equal(case[2], (load(case[1]):pixels()))
    end)
  end

  for name, case in pairs {
    ["is no image"] = { ("hello "):rep(9), "is not a PNG" },
    ["is empty"] = { "", "is not a PNG" },
    ["is a PNG whose header is not first"] = {
      "\x89PNG\r\n\x1a\n" .. chunk("prVt", string.pack(">I4I4xx", 1, 1)) .. png(1, 1, 8, 0, 0):sub(9), "is not a PNG" },
    ["declares a size past the limit"] = { png(100000, 100000, 8, 0, 0), "100000 by 100000 pixels is past the limit" },
    ["declares more pixels than it can hold"] = { png(8000, 8000, 8, 0, 0), "ends before its pixels" },
    ["is a JPEG that does so"] = {
      "\xFF\xD8\xFF\xC0" .. string.pack(">I2BI2I2", 17, 8, 8000, 8000) .. ("\0"):rep(20), "ends before its pixels" },
    ["is a JPEG cut short"] = { jpeg(""):sub(1, -4), "ends before its pixels" },
    ["is a CMYK JPEG"] = {
      "\xFF\xD8\xFF\xC0" .. string.pack(">I2BI2I2B", 20, 8, 8, 8, 4) .. ("\0"):rep(12) .. "\xFF\xD9", "CMYK.*as RGB" },
    ["is a TGA cut short"] = { sheets.picture { "rr", "gg" }:sub(1, -2), "ends before its pixels" },
    ["is a run-length TGA cut short"] = { tga(0, 10, 0, 0, 200, 1, 24, "\255abc"), "ends before its pixels" },
    ["is a DDS cut short"] = { dds(8000, 8000, 2, 8, { 0, 0, 0, 0xFF }, "abc"), "ends before its 8000 by 8000" },
    ["is a compressed DDS"] = { dds(4, 4, 4, 0, { 0, 0, 0, 0 }, ("\0"):rep(16), "DXT5"), "uncompressed DDS" },
  } do
    it("is refused, by name, if the file " .. name, function()
      assert.matches("picture%.dat.*" .. case[2], sheets.failure(load, case[1]))
    end)
  end

  it("says what is wrong with its arguments", function()
    local scratch <close> = files.scratch()
    assert.matches("none.png': No such file", sheets.failure(bonsai.loadImage, scratch "none.png"))
    assert.matches("is a folder", sheets.failure(bonsai.loadImage, scratch.path))
    assert.matches("'filter' must be one of", sheets.failure(bonsai.loadImage, "a.png", { filter = "cubic" }))
    assert.matches("must be 8 bytes", sheets.failure(bonsai.loadImage, { width = 2, height = 1, pixels = RED }))
    assert.matches("'height' must be", sheets.failure(bonsai.loadImage, { width = 1, pixels = RED }))
    local image = bonsai.loadImage { width = 1, height = 1, pixels = RED }
    image:close()
    assert.matches("image is closed", sheets.failure(image.pixels, image))
  end)
end)
