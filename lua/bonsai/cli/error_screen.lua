-- What the window shows in place of a script that has failed.
local bonsai = require "bonsai"

local MARGIN, MOST_BYTES = 32, 4000

---@type bonsai.Font?
local font

---Draws and presents a frame.
---@param win bonsai.Window
---@param problem string
return function(win, problem)
  font = font or bonsai.systemFont("monospace", 16)
  local width, height = win:size()
  local textWidth = math.max(width - 2 * MARGIN, 1)
  win:clear "#2a1418"
  win:drawRect(0, 0, 6, height, "#ff5c68")
  win:renderText(MARGIN, MARGIN, "The script stopped. Save a file to run it again.", nil,
    { color = "#ff9aa2", pseudo = "none" })
  win:renderText(MARGIN, MARGIN + 40, problem:sub(1, MOST_BYTES), font,
    { width = textWidth, lineHeight = 1.3, pseudo = "none" })
  win:present()
end
