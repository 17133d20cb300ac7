-- The scripted input of `bonsai shot --input`.
local compat = require "bonsai.compat"
local failure = require "bonsai.cli.failure"
local tools = require "bonsai.hud.tools"

local steps = { FRAMES_A_SECOND = 60 }

---@class bonsai.cli.Player
---@field win bonsai.Window
---@field frame fun(events: bonsai.Event[]) runs a frame of the script
---@field x number where the mouse is
---@field y number

---@class bonsai.cli.Step
---@field play fun(player: bonsai.cli.Player, ...: string)
---@field first string its arguments
---@field second? string

local LONGEST_WAIT = 3600
local BUTTONS = " a b x y back guide start leftstick rightstick leftshoulder rightshoulder dpup dpdown dpleft dpright "

---@param seconds number
---@return integer
function steps.framesIn(seconds)
  return math.ceil(seconds * steps.FRAMES_A_SECOND - 1e-6)
end

-- A place is the id of a widget, or "X,Y" in pixels.
local function pointAt(place)
  local x, y = place:match "^(%-?%d+),(%-?%d+)$"
  if x then return tonumber(x), tonumber(y) end
  x, y = tools.pointOf(place)
  if not x then error(("--input: no widget with the id '%s' shows"):format(place), 0) end
  return x, y
end

local function hover(player, place)
  local x, y = pointAt(place)
  player.frame { { type = "mousemove", x = x, y = y, dx = x - player.x, dy = y - player.y } }
  player.x, player.y = x, y
end

local function drag(player, from, to)
  hover(player, from)
  player.frame { { type = "mousedown", x = player.x, y = player.y, button = "left", clicks = 1 } }
  if to then hover(player, to) end
  player.frame { { type = "mouseup", x = player.x, y = player.y, button = "left", clicks = 1 } }
end

local function key(player, chord)
  local name, held = chord:lower(), {}
  for _ = 1, 4 do
    local modifier, rest = name:match "^(%a+)%+(.+)$"
    if modifier == "shift" or modifier == "ctrl" or modifier == "alt" or modifier == "gui" then
      name, held[modifier] = rest, true
    end
  end
  failure.call(player.win.isKeyDown, player.win, name) -- It refuses an unknown name.
  for _, type in ipairs { "keydown", "keyup" } do
    player.frame { { type = type, key = name, scancode = name, isRepeat = false, shift = held.shift or false,
      ctrl = held.ctrl or false, alt = held.alt or false, gui = held.gui or false } }
  end
end

local function pad(player, button)
  if not BUTTONS:find(" " .. button .. " ", 1, true) then
    error(("--input: there is no button '%s'; a controller has%s"):format(button, BUTTONS:sub(1, -2)), 0)
  end
  player.frame { { type = "controllerdown", controller = 1, button = button } }
  player.frame { { type = "controllerup", controller = 1, button = button } }
end

local function typeText(player, text)
  for character in text:gmatch(compat.charpattern) do player.frame { { type = "text", text = character } } end
end

local function wheel(player, notches)
  player.frame { { type = "wheel", x = player.x, y = player.y, dx = 0, dy = tonumber(notches) } }
end

local function wait(player, seconds)
  for _ = 1, steps.framesIn(assert(tonumber(seconds))) do player.frame {} end
end

local VERBS = {
  click = { play = drag, pattern = "^(%S+)$", takes = "an id or X,Y" },
  drag = { play = drag, pattern = "^(%S+)%s+(%S+)$", takes = "two places, each an id or X,Y" },
  hover = { play = hover, pattern = "^(%S+)$", takes = "an id or X,Y" },
  key = { play = key, pattern = "^(.+)$", takes = "a key, such as return or ctrl+z" },
  pad = { play = pad, pattern = "^(%w+)$", takes = "a button, such as a or dpdown" },
  type = { play = typeText, pattern = "^(.+)$", takes = "text" },
  wait = { play = wait, pattern = "^(%d*%.?%d+)$", takes = "seconds, up to " .. LONGEST_WAIT },
  wheel = { play = wheel, pattern = "^(%-?%d+)$", takes = "a number of notches, which is negative to scroll down" },
}

---@param text string steps, with a semicolon or a line break between them; `\;` is a semicolon
---@return bonsai.cli.Step[]? list, string? expected
function steps.parse(text)
  local list = {}
  for line in text:gsub("\\?;", { [";"] = "\n", ["\\;"] = ";" }):gmatch "%S[^\r\n]*" do
    local name, rest = line:match "^(%S+)%s*(.-)%s*$"
    local verb = VERBS[name]
    if not verb then return nil, "steps that start with click, drag, hover, key, pad, type, wait or wheel" end
    local first, second = rest:match(verb.pattern)
    if not first or verb.play == wait and tonumber(first) > LONGEST_WAIT then
      return nil, ("steps, in which '%s' takes %s"):format(name, verb.takes)
    end
    list[#list + 1] = { play = verb.play, first = first, second = second }
  end
  return list
end

return steps
