-- A small file of each kind, for scripts that run in a folder of their own and must touch nothing outside it.
local bdf = require "spec.support.bdf"
local files = require "spec.support.files"
local sheets = require "spec.support.sheets"

local samples = {}

local function stripes(x, y)
  local lit = x % 8 > 1 and y % 8 > 0 and (x + y) % 3 > 0 and (x > 7 or y > 7)
  return 255, 255, 255, lit and 255 or 0
end

function samples.write()
  files.write("sans.ttf", files.read(files.fonts.dejavu))
  files.write("inter.otf", files.read(files.fonts.inter))
  files.write("hyph.dic", "UTF-8\nf1f\na1w\n")
  files.write("pixel.bdf", bdf("Pixel", { 65, 66, 97, 98 }))
  files.write("sheet.tga", sheets.tga(128, 48, stripes))
  files.write("icon.tga", sheets.tga(9, 7, function(x, y) return x * 28, y * 40, 128, 200 end))
  files.write("bitmap.fnt", sheets.forms.text {
    { "info", face = "Bitmap", size = 8 },
    { "common", lineHeight = 9, base = 7, scaleW = 128, scaleH = 48, pages = 1 },
    { "page", id = 0, file = "sheet.tga" },
    { "char", id = 65, x = 8, y = 8, width = 8, height = 8, xoffset = 0, yoffset = 0, xadvance = 8, page = 0 },
    { "char", id = 97, x = 16, y = 8, width = 8, height = 8, xoffset = 0, yoffset = 1, xadvance = 7, page = 0 },
    { "kerning", first = 65, second = 97, amount = -1 },
  })
end

samples.shader = [[
  uniform float amount; uniform vec4 shade; uniform sampler2D image;
  vec4 effect(vec4 color, vec2 uv, vec2 position) { return color * amount + shade * pixel(image, uv); }]]

return samples
