-- A retro console on a grid font: type HELP. Run it with: bonsai run examples/console.lua
local font = require "pixel_font"
local scenery = require "scenery"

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
  win:translate(math.floor(width / 2) - COLUMNS * 3 * zoom, math.floor(height / 2) - 84 * zoom)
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
