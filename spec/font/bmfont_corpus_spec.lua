-- Real exports, against their index and a plain reading of their descriptors and pages.
local bonsai = require "bonsai"
local files = require "spec.support.files"
local sheets = require "spec.support.sheets"

local function binaryChar(bytes, id)
  local at, layout = 5, sheets.BLOCKS[4]
  while bytes:byte(at) ~= 4 do at = at + 5 + string.unpack("<I4", bytes, at + 1) end
  at = at + 5
  while string.unpack("<I4", bytes, at) ~= id do at = at + 20 end
  local values, char = { string.unpack(layout[2], bytes, at) }, {}
  for i, key in ipairs(layout[3]) do char[key] = values[i] end
  return char
end

local function charOf(bytes, id)
  if bytes:sub(1, 3) == "BMF" then return binaryChar(bytes, id) end
  local char = { page = 0 }
  local row = bytes:match('char id="?' .. id .. '[" \t][^\n]*') or bytes:match('{%s*"id": ?' .. id .. ",[^}]*")
  for key, value in row:gmatch '(%a+)"?[=:] ?"?([-%d.]+)' do char[key] = tonumber(value) end
  return char
end

-- What white text over black shows of a page's pixel.
local function shown(entry, r, g, b, a)
  if entry.quirks:find "RGB is black" then return a, a, a end
  return r * a / 255, g * a / 255, b * a / 255
end

describe("the corpus's BMFont", function()
  if not files.hasCorpus then return pending "needs ../shared/corpus" end
  local windows = {}
  setup(function()
    for i, path in ipairs(sheets.PATHS) do windows[i] = sheets.window(path, 256, 256) end
  end)
  teardown(function()
    for _, win in ipairs(windows) do win:close() end
  end)

  local function open(entry)
    local folder = files.corpus("bmfont/" .. entry.folder .. "/")
    local pages = entry.quirks:find "shipped as" and { folder .. entry.page_files } or nil
    return bonsai.loadFont(folder .. entry.descriptor, { pages = pages, fallback = false })
  end

  local function assertPagePixels(font, entry, character)
    local folder, pageNames = files.corpus("bmfont/" .. entry.folder .. "/"), {}
    for name in entry.page_files:gmatch "%S+" do pageNames[#pageNames + 1] = name end
    local char = charOf(files.read(folder .. entry.descriptor), utf8.codepoint(character))
    local page, pageWidth = bonsai.loadImage(folder .. pageNames[char.page + 1]):pixels()
    for _, win in ipairs(windows) do
      local pixelAt, worst, ink = sheets.draw(win, 10, 10, character, font), 0, 0
      for y = 0, 99 do
        for x = 0, 99 do
          local column, row, expected = x - 10 - char.xoffset, y - 10 - char.yoffset, { 0, 0, 0 }
          if column >= 0 and column < char.width and row >= 0 and row < char.height then
            local at = ((char.y + row) * pageWidth + char.x + column) * 4
            expected = { shown(entry, page:byte(at + 1, at + 4)) }
          end
          for i, value in ipairs { pixelAt(x, y) } do worst = math.max(worst, math.abs(value - expected[i])) end
          ink = ink + expected[1] + expected[3]
        end
      end
      assert.is_true(ink > 1000 and worst <= 2, ("ink %g, worst difference %g"):format(ink, worst))
    end
  end

  -- Enlarged, a field's edge is about a pixel wide, so few of a glyph's pixels are grey.
  local function assertSharp(font, character)
    for _, win in ipairs(windows) do
      local pixelAt, solid, grey = sheets.draw(win, 10, 0, character, font, { size = 180 }), 0, 0
      for y = 0, 255 do
        for x = 0, 255 do
          local r, g, b = pixelAt(x, y)
          if r + g + b == 765 then solid = solid + 1 elseif r + g + b > 0 then grey = grey + 1 end
        end
      end
      assert.is_true(solid > 1500 and solid < 9000 and grey < solid / 4, ("%d solid, %d grey"):format(solid, grey))
    end
  end

  local entries = files.readTable(files.corpus "bmfont/INDEX.tsv")
  for _, entry in ipairs(entries) do entries[entry.folder] = entry end
  for _, entry in ipairs(entries) do
    it(entry.folder .. " measures to its figure and draws its page", function()
      local font <close> = open(entry)
      local width, height = font:measure(entry.sample)
      assert.near(tonumber(entry.advance), width, 1e-3)
      assert.near(entry.lineHeight == "1" and 16 or tonumber(entry.lineHeight), height, 1e-3)

      local character = entry.sample:match(utf8.charpattern)
      if entry.folder:find "sdf" then
        assertSharp(font, character == "A" and "A" or "ﺏ")
      elseif entry.quirks:find "packed=1" then
        for _, win in ipairs(windows) do
          local unpacked = open(entries["gdx-4page"])
          assert.same(sheets.look(win, "HAWaTo123", unpacked), sheets.look(win, "HAWaTo123", font))
        end
      else
        assertPagePixels(font, entry, character)
      end
    end)
  end
end)
