-- A main.lua for the checks of `make dist`: a HUD in the game's own font, saved as game.png.
local bonsai = require "bonsai"
local hud = require "bonsai.hud"

local win <close> = bonsai.createWindow { width = 320, height = 90, headless = true }
local font = bonsai.loadFont("字体.ttf", { size = 24, fallback = { system = false } })
local score = hud.label { "Score " .. bonsai.formatNumber(1234567, "de"), color = "#f00" }
local ui = hud.new { design = false, theme = { font = font }, score }
win:clear "#000000"
ui:draw(win)
assert(win:readPixels():find "\255\0\0\255", "no text was drawn")
win:screenshot "game.png"
