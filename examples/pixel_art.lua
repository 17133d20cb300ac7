-- The art of pixel.lua. A game would load these from PNG files.
local scenery = require "scenery"

local COLORS = {
  k = 0x1a1423, d = 0x3b2a3a, b = 0x6b4a36, l = 0xa8764b, y = 0xf2c14e, w = 0xfff4d6, n = 0x262b44, r = 0xd9433b,
  R = 0x8f2836, u = 0x4aa3df, U = 0x2a5a9f, g = 0x5fb04e, G = 0x33733f, s = 0xf2c29b, e = 0xaab4c8, o = 0xf58a2e,
}
local function sprite(rows) return scenery.sprite(rows, COLORS) end

local BUTTON = ".kkkkk. khhhhhk kfffffk kfffffk kfffffk ksssssk .kkkkk."
local function button(highlight, face, shadow)
  return sprite((BUTTON:gsub("[hfs]", { h = highlight, f = face, s = shadow })))
end

local function orb(light, dark)
  local rows = {}
  for y = -13.5, 13.5 do
    for x = -13.5, 13.5 do
      local distance, shine = math.sqrt(x * x + y * y), math.sqrt((x + 5) ^ 2 + (y + 5) ^ 2)
      rows[#rows + 1] = distance > 14 and "." or distance > 12.8 and "k" or shine < 2 and "w" or shine < 13 and light
        or dark
    end
    rows[#rows + 1] = " "
  end
  return sprite(table.concat(rows))
end

local FIGURE = "..kkkk.. .kcccck. .kssssk. .kskskk. .kssssk. kcccccck kscyycsk .kcccck. .kbkkbk. .kk..kk."

local art = {
  frame = sprite ".kkkkkkk. kyllllllk klbbbbbbk klbnnnlbk klbnnnlbk klbnnnlbk klbllllbk kbbbbbbbk .kkkkkkk.",
  well = sprite ".kkk. kdddk kdddk kdddk .kkk.",
  button = button("l", "b", "d"), hovered = button("y", "l", "b"), pressed = button("d", "b", "b"),
  corners = sprite "yyy.yyy y.....y y.....y ....... y.....y y.....y yyy.yyy",
  pointer = sprite "y... yy.. yyy. yyyy yyy. yy.. y...",
  knob = sprite ".kkk. kwwyk kwyyk kyyyk kyyok kyook .kkk.",
  life = orb("r", "R"), mana = orb("u", "U"),
  coin = sprite "..kkkk.. .kwyyyk. kwyoyyok kyyoyyok kyyoyyok kyyyyook .kooook. ..kkkk..",
  sword = sprite "......ww .....wew ....wew. y..wew.. .ywew... ..yw.... .b.y.... b...y...",
  flame = sprite "...r.... ...rr... ..rrr.r. .rrorrr. .roooor. rroyyorr .roywor. ..rooR..",
  potion = sprite "..llll.. ...ee... ...ee... ..errk.. .erwrrk. .errrRk. .errRRk. ..kkkk..",
  hero = sprite((FIGURE:gsub("c", "r"))), smith = sprite((FIGURE:gsub("c", "e"))),
  slime = sprite "..kkkk.. .kggwgk. kggggggk kgkggkgk kGggggGk .kkkkkk.",
  tree = sprite [[....kkkk.... ..kkggggkk.. .kggggggGGk. kgggggggGGGk kggggggGGGGk kGgggGGGGGGk .kGGGGGGGGk.
    ..kkGGGGkk.. ....kbbk.... ....kbbk.... ....kkkk....]],
  tuft = sprite "G.G .G.",
}

-- Draws a meadow that covers the HUD's box, in its units.
function art.meadow(win, width, height)
  win:drawRect(0, 0, width, height, "#4f9447")
  for i = 1, width / 2 do
    local x, y = math.floor(scenery.noise(i) * width), math.floor(scenery.noise(i + 0.5) * height)
    local isInTheOpen = math.abs(x - width / 2) < 100 and math.abs(y - height / 2) < 50
    win:drawImage(i % 6 == 0 and not isInTheOpen and art.tree or art.tuft, x, y)
  end
end

return art
