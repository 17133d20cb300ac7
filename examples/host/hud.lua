-- The HUD that host.c draws over its cube.
local bonsai = require "bonsai"

local hud = bonsai.attach()
local title, small = bonsai.systemFont("sans", 26), bonsai.systemFont("sans", 14)
local info = hud:info()
local caption = ("OpenGL %s, on the %s path"):format(info.version, info.path)

local TAG = { anchor = "bottom", color = "#ffd24a", outline = { width = 2 } }
local PAINTED = { anchor = "center", size = 40, bold = true, scale = { 0.012, -0.012 }, color = "#ffffffd0" }

local function drawOnCube(matrix)
  hud:push()
  hud:camera(matrix)
  local x, y = hud:toScreen(0, 1.5, 0)
  hud:translate(0, 1, 0)
  hud:rotateX(-math.pi / 2)
  hud:renderText(0, 0, "TOP", title, PAINTED)
  hud:pop()
  hud:renderText(x, y, "Supply crate", small, TAG)
end

return function(seconds, matrix, picture)
  local width, height = hud:size()
  drawOnCube(matrix)
  hud:renderText(20, 14, "Your engine, our HUD", title, { shadow = { y = 2, blur = 4 } })
  hud:renderText(20, height - 16, caption, small, { anchor = "bottomleft", color = "#8fa3b8" })

  local turned = seconds % (2 * math.pi)
  hud:drawCircle(width - 56, 56, 36, { border = { width = 6, color = "#ffffff30" } })
  hud:drawArc(width - 56, 56, 36, -math.pi / 2, turned - math.pi / 2, { width = 6, color = "#ffd24a" })
  hud:renderText(width - 56, 56, ("%.0f°"):format(math.deg(turned)), small, { anchor = "capcenter" })

  if picture then hud:screenshot(picture) end
  hud:present()
end
