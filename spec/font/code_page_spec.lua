local bonsai = require "bonsai"
local bdf = require "spec.support.bdf"
local sheets = require "spec.support.sheets"

local function rows(info, ids)
  info[1], info.size = "info", 8
  local list = { info, { "common", lineHeight = 8, base = 6 } }
  for i, id in ipairs(ids) do
    list[#list + 1] = { "char", id = id, x = 0, y = 0, width = 0, height = 0, xadvance = 10 * i }
  end
  list[#list + 1] = { "kerning", first = ids[1], second = ids[#ids], amount = -1 }
  return list
end

local function load(data)
  return bonsai.loadFont("font", { data = data, fallback = false })
end

describe("a BMFont that is not in Unicode", function()
  it("has the characters and kerning of its charset, in every form", function()
    for _, form in ipairs { "text", "xml", "json" } do
      local font = load(sheets.forms[form](rows({ charset = "RUSSIAN", unicode = 0 }, { 198, 192 })))
      assert.same({ 29, { "Æ" } }, { font:measure "ЖА", font:missing "ЖÆА" }, form)
    end
    local binary = sheets.forms.binary(rows({}, { 198, 192 }))
    assert.equal(29, (load(binary:sub(1, 12) .. "\204" .. binary:sub(14)):measure "ЖА"))
    assert.is_true(load(binary:sub(1, 11) .. "\64\204" .. binary:sub(14)):has "Æ")
  end)

  for charset, case in pairs {
    ANSI = { 128, "€" }, EASTEUROPE = { 0xA3, "Ł" }, Greek = { 0xD9, "Ω" }, THAI = { 0xA1, "ก" }, OEM = { 0xDB, "█" },
    SHIFTJIS = { 0x82A0, "あ" }, [204] = { 198, "Ж" }, ["windows-1251"] = { 198, "Ж" }, ["KOI8-R"] = { 0xF6, "Ж" },
    ["UTF-8"] = { 198, "Æ" }, SYMBOL = { 198, "Æ" }, elvish = { 198, "Æ" }, [""] = { 198, "Æ" },
  } do
    it(("reads id %d of the charset '%s'"):format(case[1], charset), function()
      assert.is_true(load(sheets.forms.text(rows({ charset = charset, unicode = 0 }, { case[1] }))):has(case[2]))
    end)
  end

  it("is in Unicode after all if it says so, or its ids do not fit", function()
    assert.is_true(load(sheets.forms.text(rows({ charset = "RUSSIAN", unicode = 1 }, { 198 }))):has "Æ")
    assert.is_true(load(sheets.forms.text(rows({ charset = "RUSSIAN", unicode = 0 }, { 198, 0x416 }))):has "ÆЖ")
  end)
end)

describe("a font of pixels in a code page", function()
  -- A Windows font resource, version 2, with one character of 8 by 1 pixels.
  local function fnt(charset, code)
    local header = string.pack("<I2I4c60 I2I2I2I2I2I2I2 BBB I2B I2I2B I2I2 BBBB I2 I4I4I4I4x",
      0x200, 158, "", 0, 1, 72, 72, 1, 0, 0, 0, 0, 0, 400, charset, 8, 1, 0, 8, 8, code, code, 0, 0, 2, 0, 128, 0, 126)
    return header .. string.pack("<I2I2I2I2", 8, 126, 8, 127) .. "\255\0Fnt" .. ("\0"):rep(27)
  end

  it("is read by a Windows font's charset", function()
    assert.same({ "Æ" }, load(fnt(204, 198)):missing "ЖÆ")
    assert.same({ "Ж" }, load(fnt(0, 128)):missing "Ж€")
  end)

  it("is read by X11's names for it", function()
    assert.is_true(load(bdf("Windows", { 198 }, "microsoft", "cp1251")):has "Ж")
    assert.is_true(load(bdf("Big5", { 0xC073 }, "big5.eten", "0")):has "龍")
    assert.is_true(load(bdf("Latin2", { 0xA3 }, "ISO8859", "2")):has "Ł")
  end)
end)
