-- The two characters of the examples' story, as pixel art.
local scenery = require "scenery"

local FIGURE = [[
  ....cccc....
  ...cccccc...
  ..cchhhhcc..
  ..chhsshhc..
  ..chessehc..
  ..chsssshc..
  ..cchsshcc..
  .ccccggcccc.
  .cdccttccdc.
  .cdcttttcdc.
  .sdcggggcds.
  ..dcttttcd..
  ..dcttttcd..
  .ddccccccdd.
  ...bb..bb...
]]
local BUST = FIGURE:match(("%s*%S+"):rep(11))

local function figure(rows, cloak, fold, hair)
  return scenery.sprite(rows,
    { c = cloak, d = fold, h = hair, s = 0xf2c29b, e = 0x20202c, g = 0xffc857, t = 0x6b4a36, b = 0x3a2a22 })
end

local cast = {
  hero = figure(FIGURE, 0xb5443c, 0x7d2c2c, 0x4a2f22), mira = figure(FIGURE, 0x3f9d6b, 0x2a6b4c, 0xe8e3d0),
  portrait = figure(BUST, 0x3f9d6b, 0x2a6b4c, 0xe8e3d0),
}

-- The two of them by a fire in the forest, which `flare` brightens from 0 to 1.
function cast.camp(win, time, flare)
  win:translate(0, -50)
  scenery.forest(win, time)
  if flare then scenery.light(win, 640, 460, 520, { 1, 0.6, 0.2, flare }) end
  scenery.campfire(win, 640, 496, time)
  win:drawImage(cast.hero, 520, 506, { anchor = "bottom", scale = 7 })
  win:drawImage(cast.mira, 760, 506, { anchor = "bottom", scale = 7 })
end

return cast
