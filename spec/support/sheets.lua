-- Small images and BMFonts for specs to load, and what text looks like when it is drawn, as rows of letters.
local bonsai = require "bonsai"
local files = require "spec.support.files"

local sheets = {}

sheets.PATHS = { "geometry", "immediate" }

local PALETTE = {
  ["."] = { 0, 0, 0, 0 }, ["#"] = { 255, 255, 255, 255 }, ["+"] = { 255, 255, 255, 128 }, k = { 0, 0, 0, 255 },
  r = { 255, 0, 0, 255 }, g = { 0, 255, 0, 255 }, b = { 0, 0, 255, 255 }, m = { 255, 0, 255, 255 },
  y = { 255, 255, 0, 255 }, h = { 128, 128, 128, 255 },
}

-- A 32-bit TGA, top row first, of `colorAt(x, y)`, which counts from 0 and returns bytes.
function sheets.tga(width, height, colorAt)
  local parts = { string.pack("<BBB xxxxx xxxx I2I2 BB", 0, 0, 2, width, height, 32, 0x28) }
  for y = 0, height - 1 do
    for x = 0, width - 1 do
      local r, g, b, a = colorAt(x, y)
      parts[#parts + 1] = string.char(b, g, r, a)
    end
  end
  return table.concat(parts)
end

-- The same from rows of the palette's letters, after changing some of them as gsub does with `swaps`.
function sheets.picture(rows, swaps)
  return sheets.tga(#rows[1], #rows, function(x, y)
    local letter = rows[y + 1]:sub(x + 1, x + 1)
    return table.unpack(PALETTE[swaps and swaps[letter] or letter])
  end)
end

-- One of a window's pixels, over black, as a letter: "." for black and "?" for a colour with none.
local function letterOf(r, g, b)
  if r + g + b == 0 then return "." end
  for letter, color in pairs(PALETTE) do
    local miss = math.abs(r - color[1]) + math.abs(g - color[2]) + math.abs(b - color[3])
    if color[4] == 255 and miss <= 3 then return letter end
  end
  return "?"
end

function sheets.window(path, width, height)
  return bonsai.createWindow { width = width, height = height, headless = true, path = path }
end

-- Draws on black, and returns a function from a pixel's place to its red, green and blue.
function sheets.draw(win, x, y, text, font, style)
  win:clear "#000000"
  win:renderText(x, y, text, font, style)
  local pixels, width = win:readPixels()
  return function(column, row)
    local at = (row * width + column) * 4
    return pixels:byte(at + 1, at + 3)
  end
end

-- The text's line box as rows of letters.
function sheets.look(win, text, font, style)
  local pixelAt, rows = sheets.draw(win, 0, 0, text, font, style), {}
  local width, height = font:measure(text, style)
  for y = 0, math.floor(height + 0.5) - 1 do
    local row = {}
    for x = 0, math.floor(width + 0.5) - 1 do row[x + 1] = letterOf(pixelAt(x, y)) end
    rows[y + 1] = table.concat(row)
  end
  return rows
end

function sheets.enlarged(rows, scale)
  local result = {}
  for _, row in ipairs(rows) do
    for _ = 1, scale do result[#result + 1] = row:gsub(".", function(letter) return letter:rep(scale) end) end
  end
  return result
end

-- Descriptors, from a list of rows such as { "char", id = 65, ... }.
sheets.forms = {}

local function fields(row, format, separator)
  local list = {}
  for key, value in pairs(row) do
    if key ~= 1 then list[#list + 1] = format(key, value) end
  end
  table.sort(list)
  return table.concat(list, separator)
end

local function lines(rows, format)
  local list = {}
  for i, row in ipairs(rows) do list[i] = format(row) end
  return table.concat(list, "\n") .. "\n"
end

local function quoted(value)
  return type(value) == "string" and '"' .. value .. '"' or tostring(value)
end

function sheets.forms.text(rows)
  return lines(rows, function(row)
    return row[1] .. " " .. fields(row, function(key, value) return key .. "=" .. quoted(value) end, " ")
  end)
end

function sheets.forms.xml(rows)
  return '<?xml version="1.0"?>\n<font>\n' .. lines(rows, function(row)
    return ("<%s %s/>"):format(row[1], fields(row, function(key, value) return ('%s="%s"'):format(key, value) end, " "))
  end) .. "</font>\n"
end

function sheets.forms.json(rows)
  local members, lists = {}, { page = {}, char = {}, kerning = {} }
  for _, row in ipairs(rows) do
    local object = "{" .. fields(row, function(key, value) return quoted(key) .. ":" .. quoted(value) end, ",") .. "}"
    if lists[row[1]] then
      table.insert(lists[row[1]], row.file and quoted(row.file) or object)
    else
      members[#members + 1] = quoted(row[1]) .. ":" .. object
    end
  end
  for kind, list in pairs(lists) do members[#members + 1] = ('"%ss":[%s]'):format(kind, table.concat(list, ",\n")) end
  return "{\n" .. table.concat(members, ",\n") .. "\n}\n"
end

-- For each block: its row's kind, its layout and its fields.
sheets.BLOCKS = {
  { "info", "<i2 xxxxxxxxxxx B z", { "size", "outline", "face" } },
  { "common", "<I2I2I2I2 xx BB xxx", { "lineHeight", "base", "scaleW", "scaleH", "packed", "alphaChnl" } },
  { "page", "z", { "file" } },
  { "char", "<i4 I2I2I2I2 i2i2i2 BB",
    { "id", "x", "y", "width", "height", "xoffset", "yoffset", "xadvance", "page", "chnl" } },
  { "kerning", "<I4I4i2", { "first", "second", "amount" } },
}

function sheets.forms.binary(rows)
  local file = "BMF\3"
  for number, block in ipairs(sheets.BLOCKS) do
    local body = ""
    for _, row in ipairs(rows) do
      local values = {}
      for i, key in ipairs(block[3]) do values[i] = row[key] or 0 end
      if row[1] == block[1] then body = body .. string.pack(block[2], table.unpack(values)) end
    end
    file = file .. string.pack("<Bs4", number, body)
  end
  return file
end

-- Writes the files of a table from names to contents, and loads "font.fnt" of them.
function sheets.load(contents, options)
  local scratch <close> = files.scratch()
  for name, bytes in pairs(contents) do files.write(scratch(name), bytes) end
  return bonsai.loadFont(scratch "font.fnt", options)
end

-- The message of a call that should fail.
function sheets.failure(call, ...)
  local succeeded, message = pcall(call, ...)
  return succeeded and "no error" or message
end

return sheets
