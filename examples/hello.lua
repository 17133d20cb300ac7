-- A plain script with its own loop. Run it with: lua5.4 examples/hello.lua
local bonsai = require "bonsai"

local win = bonsai.createWindow { title = "Hello", width = 640, height = 360, resizable = true }
local title, body = bonsai.systemFont("sans", { size = 64, bold = true }), bonsai.systemFont("sans", 24)
local gold = { anchor = "bottom", gradient = { from = "#fff3c4", to = "#ffab2e" }, shadow = { y = 4, blur = 8 } }

while win:isOpen() do
  for event in win:events() do
    if event.type == "keydown" and event.key == "escape" then win:quit() end
  end
  local width, height = win:size()
  win:clear "#16202e"
  win:renderText(width / 2, height / 2, "Hello, world", title, gold)
  win:renderText(width / 2, height / 2 + 12, "你好 · مرحبا · नमस्ते · Привет 👋", body, { anchor = "top", wave = 2 })
  win:present()
end
