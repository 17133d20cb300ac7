-- A little of everything that any hardware can draw, upright, in 200 by 100 pixels.
local bonsai = require "bonsai"
local drawing = require "spec.support.drawing"

local font = drawing.font(14)
local image = drawing.image(13, 9, function(x, y) return x * 20, y * 30, 128, 255 - x * y end)
local rich = bonsai.markup("[u]a[/u] [highlight=#408]b[/highlight] {1} [color=#0f0]c[/color]", { image })
local long = bonsai.newText(("retained "):rep(150), font, { size = 6, width = 190, color = "#8cf" })

return function(win)
  win:drawRect(0, 0, 200, 100, "#203040")
  win:renderText(2, 0, "Score: 1200 你好 👋", font)
  win:renderText(2, 18, "Outline", font, { outline = { width = 2 }, shadow = { x = 2, y = 2, blur = 3 } })
  win:renderText(62, 18, "Faded", font, { outline = { width = 2, color = "#f00" }, opacity = 0.5 })
  win:renderText(112, 18, "Glow", font, { glow = { color = "#0ff" }, gradient = { from = "#fff", to = "#f80" } })
  win:renderText(2, 38, rich, font)
  win:drawImage(image, 90, 40, { z = 1 })
  win:drawImage(image, 96, 36, { scale = 2, filter = "nearest" })
  win:drawRect(130, 38, 30, 18, { color = "#08f8", radius = 6, border = { color = "#fff" } })
  win:renderText(165, 10, "&", font, { size = 40, vector = true })
  win:push()
  win:clip(4, 62, 150, 30)
  win:renderText(2, 58, long)
  win:pop()
  win:blend "add"
  win:drawRect(140, 70, 50, 20, "#400")
  win:blend "alpha"
end
