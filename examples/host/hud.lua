-- The HUD that host.c draws over its cube: text in its 3D scene, and a menu and a field that take its input.
local bonsai = require "bonsai"
local hud = require "bonsai.hud"

local services = ...
local win = bonsai.attach(services)
local title, small = bonsai.systemFont("sans", 26), bonsai.systemFont("sans", 14)
local info = win:info()

local COLORS = { Gold = "#ffd24a", Ruby = "#ff6b7a", Jade = "#6be3a0" }
local PAINTED = { anchor = "center", size = 40, bold = true, scale = { 0.012, -0.012 }, color = "#ffffffd0" }
local tag, tagStyle = "Supply crate", { anchor = "bottom", color = COLORS.Gold, outline = { width = 2 } }

local ui = hud.new {
  design = { 800, 500 },
  hud.label { "Your engine, our HUD", anchor = "topleft", size = 32 },
  hud.label { ("OpenGL %s, on the %s path"):format(info.version, info.path), anchor = "bottomleft", size = 14,
    color = "muted" },
  hud.column { anchor = "right", width = 190,
    hud.menu { title = "Tag", width = "fill", "Gold", "Ruby", "Jade", onSelect = function(_, color)
      tagStyle.color = COLORS[color]
      print("color", color)
    end },
    hud.field { placeholder = "Rename it", width = "fill", onSubmit = function(text)
      tag = text
      print("name", text)
    end },
  },
}

local function drawOnCube(matrix)
  win:push()
  win:camera(matrix)
  local x, y = win:toScreen(0, 1.5, 0)
  win:translate(0, 1, 0)
  win:rotateX(-math.pi / 2)
  win:renderText(0, 0, "TOP", title, PAINTED)
  win:pop()
  win:renderText(x, y, tag, small, tagStyle)
end

return function(_, matrix, picture, events)
  local quits = false
  for _, event in ipairs(events) do
    if not ui:handle(event) and event.type == "keydown" and event.key == "q" then quits = true end
  end
  drawOnCube(matrix)
  ui:draw(win)
  if picture then win:screenshot(picture) end
  win:present()
  return quits
end
