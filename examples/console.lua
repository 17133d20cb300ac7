-- A retro console on a grid font: type HELP. Run it with: bonsai run examples/console.lua
local bonsai = require "bonsai"
local scenery = require "scenery"

-- From the space to the underscore. Each digit, in base 32, is a row of five pixels.
local GLYPHS = [[
  0000000 4444404 aa00000 aavavaa 4fke5u4 pp248jj cik8lid 4400000 2488842 8422248 04lel40 044v440 0000448 000v000
  00000cc 11248gg ehjlphe 4c4444e eh1248v u11e11u 26aiv22 vgu11he egguhhe v124444 ehhehhe ehhf11e 0cc0cc0 0cc0c48
  248g842 00v0v00 8421248 eh12404 ehnlnge ehhvhhh uhhuhhu ehggghe uhhhhhu vgguggv vgguggg ehgnhhf hhhvhhh e44444e
  72222ic hikokih ggggggv hrllhhh hpljhhh ehhhhhe uhhuggg ehhhlid uhhukih fgge11u v444444 hhhhhhe hhhhha4 hhhllrh
  hha4ahh hha4444 v1248gv e88888e gg84211 e22222e 4ah0000 000000v
]]

-- The sheet would usually be a PNG file. Here it is one column of cells, each 6 by 10.
local pixels = GLYPHS:gsub("%S+", "0%0" .. "00"):gsub("%s", ""):gsub(".", function(digit)
  local row = {}
  for bit = 1, 6 do row[bit] = string.char((tonumber(digit, 32) << 1 >> 6 - bit & 1) * 255):rep(4) end
  return table.concat(row)
end)
local sheet = bonsai.loadImage { width = 6, height = 64 * 10, pixels = pixels }
local font = bonsai.loadFont(sheet, { grid = { width = 6, height = 10, chars = "ascii" } })

local REPLIES = {
  HELP = "COMMANDS: HELP, LOOK, NORTH, STATUS",
  LOOK = "A DARK CORRIDOR LEADS NORTH. SOMETHING HUMS.",
  NORTH = "THE AIRLOCK IS SEALED. IT WANTS A 4-DIGIT CODE.",
  STATUS = "REACTOR  [##########--]  83%\nOXYGEN   [#######-----]  58%\nCREW     3 ASLEEP, 1 MISSING",
}
local ROWS, COLUMNS = 11, 48
local lines, typed = {}, ""
local shown -- how many characters have appeared

local function write(text)
  for line in text:gmatch "[^\n]+" do lines[#lines + 1] = line end
  while #lines >= ROWS do table.remove(lines, 1) end
end

local function enter(command)
  write("> " .. command)
  shown = #table.concat(lines, "\n")
  write(REPLIES[command] or "?SYNTAX ERROR. TRY HELP")
end

write "64K RAM SYSTEM, 38 YEARS SINCE LAST LOGIN\n "
enter "STATUS"
write " "
enter "LOOK"
shown = 0

return function(win, dt, events)
  for _, event in ipairs(events) do
    if event.type == "text" then typed = (typed .. event.text:upper():gsub("[^ -_]", "")):sub(1, COLUMNS - 3) end
    if event.type == "keydown" and event.key == "backspace" then typed = typed:sub(1, -2) end
    if event.type == "keydown" and event.key == "return" then
      enter(typed)
      typed = ""
    end
  end
  shown = shown + dt * 120

  -- A whole number of the display's pixels to each of the font's keeps them square.
  local width, height = win:size()
  local zoom = math.max(math.floor(math.min(width / 320, height / 180) * win:dpiScale()), 1) / win:dpiScale()
  win:drawRect(0, 0, width, height, "#030c07")
  scenery.light(win, width / 2, height / 2, width * 0.75, "#1fff7a30", width / height)
  win:push()
  win:translate(width // 2 - COLUMNS * 3 * zoom, height // 2 - 84 * zoom)
  win:scale(zoom)
  local phosphor = { color = "#7dffa8", glow = { radius = 4, color = "#19e56590" } }
  win:renderText(0, 0, "STATION KEPLER-9", font, { size = 30, color = "#ffcf5c", glow = { color = "#f806" } })
  win:drawRect(0, 33, COLUMNS * 6, 1, "#2f9c58")
  phosphor.reveal, phosphor.lineHeight = shown, 1.1
  local caret = win:time() % 1 < 0.6 and "_" or ""
  win:renderText(0, 41, table.concat(lines, "\n") .. "\n> " .. typed .. caret, font, phosphor)
  win:pop()
  for y = 0, height, zoom do win:drawRect(0, y, width, zoom / 3, "#00000038") end
end
