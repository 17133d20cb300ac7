-- A shader splits the screen between two textures, and draws a translucent ring over it.
-- Usage: lua5.4 examples/shader.lua [picture.png]
local bonsai = require "bonsai"

local WIDTH, HEIGHT = 720, 400

local picture = arg[1]
local win = bonsai.createWindow {
  title = "Shader", width = WIDTH, height = HEIGHT, headless = picture and true,
}
local font = bonsai.systemFont("sans", 20)

local split = win:newShader [[
  uniform sampler2D left, right;
  uniform vec2 center;
  uniform float radius;
  uniform vec4 ring;

  vec4 effect(vec4 color, vec2 uv, vec2 position) {
    vec4 scene = mix(pixel(left, uv), pixel(right, uv), clamp(position.x - center.x + 0.5, 0.0, 1.0));
    float cover = clamp(14.0 - abs(distance(position, center) - radius), 0.0, 1.0);
    return vec4(mix(scene.rgb, ring.rgb, cover * ring.a), 1.0);
  }
]]

local function landscape(name, skyTop, skyBottom, light, hills)
  local canvas = win:newCanvas(WIDTH, HEIGHT)
  win:setCanvas(canvas)
  win:drawRect(0, 0, WIDTH, HEIGHT, { gradient = { from = skyTop, to = skyBottom } })
  win:drawCircle(WIDTH / 2, 170, 56, light)
  for i, color in ipairs(hills) do
    win:drawCircle(i * 420 - 480, 760 + i % 2 * 30, 480, color)
  end
  win:renderText(24, 16, name, font, { size = 32, bold = true, shadow = { y = 2, blur = 4, color = "#0008" } })
  win:renderText(WIDTH - 24, 16, name, font, { size = 32, bold = true, anchor = "topright" })
  win:setCanvas()
  return canvas
end

split:set("left", landscape("Day", "#3d8fe0", "#d0ecff", "#ffe680", { "#6cb85a", "#58a04c", "#468a42" }))
split:set("right", landscape("Night", "#080c24", "#34407c", "#e4e8f4", { "#1c3440", "#162a38", "#10202e" }))
split:set("ring", "#ff407080")

local function draw(time)
  win:clear()
  split:set("center", { WIDTH / 2 + 160 * math.sin(time * 0.7), HEIGHT / 2 })
  split:set("radius", 130 + 10 * math.sin(time * 2))
  win:setShader(split)
  win:drawRect(0, 0, WIDTH, HEIGHT)
  win:setShader()
end

if picture then
  draw(0)
  return win:screenshot(picture)
end

while win:isOpen() do
  for event in win:events() do
    if event.type == "keydown" and event.key == "escape" then return end
  end
  draw(win:time())
  win:present()
end
