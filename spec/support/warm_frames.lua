-- Prints whether the module allocated in frames that are like the ones before them.
local bonsai = require "bonsai"
local callFailing = package.loadlib(package.searchpath("bonsai.core", package.cpath), "luaopen_bonsai_failing")()
local files = require "spec.support.files"

local win <close> = bonsai.createWindow { headless = true, width = 320, height = 200, path = arg[1] }
local font = bonsai.loadFont(files.fonts.noto, 14)
local retained = bonsai.newText("Laid out once", font)
local outlined, wrapped = { outline = { width = 1 }, z = 1 }, { width = 90 }
local count = 0

local hud, panels = require "bonsai.hud", {}
for i = 1, 4 do
  local function gold() return i == 1 and count % 9000 + 1000 or i end
  panels[i] = hud.panel { title = "Unit", hud.label(gold), hud.bar { gold, max = 10000, width = 40 } }
end
local busy = hud.new { theme = { font = font }, hud.row(panels) }
local idle = hud.new { theme = { font = font }, hud.menu { "Play", "Quit" } }

local function frame()
  win:clear()
  for i = 1, 40 do
    count = count + 7
    win:renderText(i, i * 4, "Gold: " .. count % 9000 + 1000, font, "#fc0")
    win:renderText(100, i * 4, count % 9000 + 1000, font, outlined)
    win:drawRect(i, 0, 20, 20, { radius = 4 })
  end
  win:renderText(200, 0, ("a wrapped paragraph, 你好 שלום, number %d"):format(count % 9000 + 1000), font, wrapped)
  win:renderText(200, 150, retained)
  busy:draw(win, 1 / 60)
  idle:draw(win, 1 / 60)
  win:present()
end

local function frames()
  for _ = 1, 100 do frame() end
end

print("cold", (callFailing("ours", 0, frames)))
for _ = 1, 3 do frames() end
print("warm", (callFailing("ours", 0, frames)))
