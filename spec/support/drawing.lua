-- Independent answers about pixels, and assertions that say where a picture departs from them.
local bonsai = require "bonsai"
local files = require "spec.support.files"
local pictures = require "spec.support.pictures"
local process = require "spec.support.process"

local drawing = { WIDTH = 200, HEIGHT = 100 }

local NO_MODERN_TEXTURES = "-GL_EXT_texture_array -GL_ARB_texture_non_power_of_two -GL_ARB_framebuffer_object"

-- Environments in which Mesa is old hardware.
drawing.oldHardware = {
  { version = "3.1", env = { MESA_GL_VERSION_OVERRIDE = "3.1", MESA_GLSL_VERSION_OVERRIDE = "140" } },
  {
    version = "2.1",
    env = {
      MESA_GL_VERSION_OVERRIDE = "2.1", MESA_GLSL_VERSION_OVERRIDE = "120",
      MESA_EXTENSION_OVERRIDE = NO_MODERN_TEXTURES,
    },
  },
  {
    version = "1.4",
    env = {
      MESA_GL_VERSION_OVERRIDE = "1.4", MESA_EXTENSION_MAX_YEAR = "1999", MESA_EXTENSION_OVERRIDE = NO_MODERN_TEXTURES,
    },
  },
}

-- The path's shared window, and a function that draws one frame in it.
function drawing.on(path, width, height)
  local win = pictures.window(path, width or drawing.WIDTH, height or drawing.HEIGHT)
  return win, function(draw) return (pictures.frame(win, draw)) end
end

function drawing.font(size, name)
  return bonsai.loadFont(files.fonts[name or "dejavu"], size)
end

-- `colorAt(x, y)` gives r, g, b and a.
function drawing.image(width, height, colorAt, filter)
  local bytes = {}
  for y = 0, height - 1 do
    for x = 0, width - 1 do bytes[#bytes + 1] = string.char(colorAt(x, y)) end
  end
  return bonsai.loadImage { width = width, height = height, pixels = table.concat(bytes), filter = filter }
end

function drawing.ideographs(first, count)
  local characters = {}
  for i = 1, count do characters[i] = utf8.char(0x4E00 + first + i - 1) end
  return table.concat(characters)
end

-- `expected(x, y)` gives a grey, or r, g and b, or nil for a pixel that may be anything.
function drawing.expect(picture, expected, tolerance)
  local abs, checked = math.abs, 0
  tolerance = tolerance or 0
  for y = 0, picture.height - 1 do
    for x = 0, picture.width - 1 do
      local r, g, b = expected(x, y)
      if r then
        local red, green, blue = picture:at(x, y)
        g, b, checked = g or r, b or r, checked + 1
        if abs(red - r) > tolerance or abs(green - g) > tolerance or abs(blue - b) > tolerance then
          error(("the pixel at %d, %d is %d %d %d, not %g %g %g"):format(x, y, red, green, blue, r, g, b), 2)
        end
      end
    end
  end
  assert(checked > 0, "no pixel was checked")
end

-- Two blank pictures prove nothing, so they fail.
function drawing.same(expected, picture, tolerance)
  if expected.rgba == expected.rgba:sub(1, 4):rep(#expected.rgba // 4) then error("the picture is blank", 2) end
  local largest, count = pictures.difference(expected, picture, tolerance)
  if count > 0 then error(("%d channels differ, by up to %d"):format(count, largest), 2) end
end

-- The red that differs, as a share of the red that is expected.
function drawing.mismatch(picture, expected)
  local wrong, total = 0, 0
  for y = 0, picture.height - 1 do
    for x = 0, picture.width - 1 do
      local value = expected(x, y)
      wrong, total = wrong + math.abs(picture:at(x, y) - value), total + value
    end
  end
  return wrong / total
end

function drawing.inBox(x, y, left, top, width, height)
  return x >= left and y >= top and x < left + width and y < top + height
end

function drawing.baseline(text, font)
  return bonsai.newText(text, font):lines()[1].baseline
end

local oracle

-- FreeType's own coverage of a glyph, as a function of a pixel's place from its origin.
function drawing.freetype(path, size, character)
  oracle = oracle or process.build "spec/support/freetype_glyph.c"
  local output = process.run(oracle, { args = { path, size, utf8.codepoint(character), "light", 0 } })
  local numbers = {}
  for number in output:gmatch "%S+" do numbers[#numbers + 1] = assert(tonumber(number), output) end
  local left, top, width, height = table.unpack(numbers, 1, 4)
  return function(x, y)
    return drawing.inBox(x, y, left, top, width, height) and numbers[5 + (y - top) * width + x - left] or 0
  end
end

local SCANLINES = 8

-- The true coverage, 0 to 255, of loops of points after `map(x, y)`, in a picture of the usual size.
function drawing.coverage(loops, map)
  local crossings, cells = {}, {}
  for _, loop in ipairs(loops) do
    local ax, ay = map(loop[#loop - 1], loop[#loop])
    for i = 1, #loop, 2 do
      local bx, by = map(loop[i], loop[i + 1])
      local first = math.max(math.ceil(math.min(ay, by) * SCANLINES - 0.5), 0)
      for line = first, math.min(math.ceil(math.max(ay, by) * SCANLINES - 0.5), drawing.HEIGHT * SCANLINES) - 1 do
        crossings[line] = crossings[line] or {}
        table.insert(crossings[line], ax + ((line + 0.5) / SCANLINES - ay) * (bx - ax) / (by - ay))
      end
      ax, ay = bx, by
    end
  end
  for line, xs in pairs(crossings) do
    table.sort(xs)
    for i = 1, #xs, 2 do
      local left, right = math.max(xs[i], 0), math.min(xs[i + 1], drawing.WIDTH)
      for x = math.floor(left), math.ceil(right) - 1 do
        local cell = line // SCANLINES * drawing.WIDTH + x
        cells[cell] = (cells[cell] or 0) + (math.min(right, x + 1) - math.max(left, x)) * 255 / SCANLINES
      end
    end
  end
  return function(x, y) return cells[y * drawing.WIDTH + x] or 0 end
end

-- Turns clockwise about the origin, and then moves it to (x, y).
function drawing.turning(angle, x, y)
  local cos, sin = math.cos(angle), math.sin(angle)
  return function(u, v) return x + u * cos - v * sin, y + u * sin + v * cos end
end

return drawing
