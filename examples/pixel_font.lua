-- The examples' pixel font: capitals, digits and marks in cells of 6 by 10.
local bonsai = require "bonsai"

-- From the space to the underscore. Each digit, in base 32, is a row of five pixels.
local GLYPHS = [[
  0000000 4444404 aa00000 aavavaa 4fke5u4 pp248jj cik8lid 4400000 2488842 8422248 04lel40 044v440 0000448 000v000
  00000cc 11248gg ehjlphe 4c4444e eh1248v u11e11u 26aiv22 vgu11he egguhhe v124444 ehhehhe ehhf11e 0cc0cc0 0cc0c48
  248g842 00v0v00 8421248 eh12404 ehnlnge ehhvhhh uhhuhhu ehggghe uhhhhhu vgguggv vgguggg ehgnhhf hhhvhhh e44444e
  72222ic hikokih ggggggv hrllhhh hpljhhh ehhhhhe uhhuggg ehhhlid uhhukih fgge11u v444444 hhhhhhe hhhhha4 hhhllrh
  hha4ahh hha4444 v1248gv e88888e gg84211 e22222e 4ah0000 000000v
]]

-- The sheet would usually be a PNG file. Here it is one column of cells.
local pixels = GLYPHS:gsub("%S+", "0%0" .. "00"):gsub("%s", ""):gsub(".", function(digit)
  local row = {}
  for bit = 1, 6 do row[bit] = string.char(math.floor(tonumber(digit, 32) * 2 / 2 ^ (6 - bit)) % 2 * 255):rep(4) end
  return table.concat(row)
end)
local sheet = bonsai.loadImage { width = 6, height = 64 * 10, pixels = pixels }

return bonsai.loadFont(sheet, { grid = { width = 6, height = 10, chars = "ascii" } })
