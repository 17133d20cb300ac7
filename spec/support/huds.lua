-- Draws a HUD in a headless window, and makes up input for it.
local bonsai = require "bonsai"
local files = require "spec.support.files"
local hud = require "bonsai.hud"
local pictures = require "spec.support.pictures"

local huds = { WIDTH = 400, HEIGHT = 300, font = bonsai.loadFont(files.fonts.mono, 20) }

-- DejaVu Sans Mono's advance and line are 1233 and 2384 units of 2048.
huds.ADVANCE, huds.LINE = 20 * 1233 / 2048, 20 * 2384 / 2048

function huds.window(path)
  return pictures.window(path or "geometry", huds.WIDTH, huds.HEIGHT)
end

-- A HUD at one unit to a pixel, in which only text, the accent and what a spec colours are not black.
function huds.new(props)
  props.design = props.design or false
  props.theme = {
    font = huds.font, textStyle = {}, unit = 1, margin = 0, radius = 0, text = "#fff", accent = "#f00",
    info = "#00f", panel = "#0000", well = "#0000", border = "#0000",
  }
  return hud.new(props)
end

function huds.step(ui, dt, ...)
  local win = huds.window()
  ui:draw(win, dt or 0, { ... })
  win:present()
end

function huds.picture(ui, path, dt)
  return (pictures.frame(huds.window(path), function(win) ui:draw(win, dt or 0) end))
end

function huds.isWhite(r, g, b) return r > 128 and g > 128 and b > 128 end
function huds.isRed(r, g, b) return r > 128 and g < 100 and b < 100 end
function huds.isBlue(r, g, b) return b > 80 and r < 40 and g < 40 end

-- As in "ctrl+shift+z".
function huds.key(chord)
  local event = { type = "keydown", key = chord:match "[^+]+$" }
  event.scancode = event.key
  for modifier in chord:gmatch "(%a+)%+" do event[modifier] = true end
  return event
end

function huds.press(ui, chords)
  for chord in chords:gmatch "%S+" do huds.step(ui, 0, huds.key(chord)) end
end

-- As in "dpdown a". Returns whether the HUD used the last press.
function huds.pad(ui, buttons)
  local event
  for button in buttons:gmatch "%S+" do
    event = { type = "controllerdown", controller = 1, button = button }
    huds.step(ui, 0, event, { type = "controllerup", controller = 1, button = button })
  end
  return event.handled or false
end

-- A white rectangle, with any other properties.
function huds.box(width, height, props)
  props = props or {}
  props.width, props.height, props.background = width, height, props.background or "#fff"
  return hud.stack(props)
end

function huds.focusedId(ui)
  return ui:focused() and ui:focused().id
end

function huds.mouse(type, x, y, clicks)
  if type == "mousemove" then return { type = type, x = x, y = y } end
  return { type = type, x = x, y = y, button = "left", clicks = clicks or 1 }
end

function huds.click(ui, x, y, clicks)
  huds.step(ui, 0, huds.mouse("mousedown", x, y, clicks), huds.mouse("mouseup", x, y, clicks))
end

function huds.middle(widget)
  local x, y, width, height = widget:bounds()
  return x + width / 2, y + height / 2
end

return huds
