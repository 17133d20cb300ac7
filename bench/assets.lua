-- Draws what the wide scenes load: a sprite, a strip of glyphs between separators, and a BMFont of that strip.
local bonsai = require "bonsai"
local files = require "spec.support.files"
local paths = require "bench.paths"

local WIDTH, HEIGHT = 8, 16

local function picture(path, width, height, draw)
  local win <close> = bonsai.createWindow { width = width, height = height, headless = true }
  win:clear { 0, 0, 0, 0 }
  draw(win)
  win:screenshot(path)
end

local function leftOf(i)
  return 1 + (i - 1) * (WIDTH + 1)
end

files.run("mkdir -p " .. files.quote(paths.sprite:match ".*/"))
picture(paths.sprite, 16, 16, function(win) win:drawRect(0, 0, 16, 16, { color = "#ffffff", radius = 6 }) end)

local count, mono = #paths.stripCharacters, bonsai.loadFont(paths.mono, 12)
local lines = {
  ('info face="Strip" size=%d'):format(HEIGHT),
  ("common lineHeight=%d base=12 scaleW=%d scaleH=%d pages=1"):format(HEIGHT, leftOf(count + 1), HEIGHT),
  'page id=0 file="strip.png"',
}
picture(paths.strip, leftOf(count + 1), HEIGHT, function(win)
  for i = 1, count do
    win:renderText(leftOf(i), 1, paths.stripCharacters:sub(i, i), mono)
    lines[#lines + 1] = ("char id=%d x=%d y=0 width=%d height=%d xoffset=0 yoffset=0 xadvance=%d page=0 chnl=15")
      :format(paths.stripCharacters:byte(i), leftOf(i), WIDTH, HEIGHT, WIDTH)
  end
  for i = 1, count + 1 do win:drawRect(leftOf(i) - 1, 0, 1, HEIGHT, "#ff00ff") end
end)
files.write(paths.bmfont, table.concat(lines, "\n") .. "\n")
