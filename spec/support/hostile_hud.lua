-- Runs inside examples/host: draws the scene with hostile GL state, and prints each piece of it that changed.
local bonsai = require "bonsai"
local drawing = require "spec.support.drawing"
local scene = require "spec.support.scene"

local state = assert(package.loadlib(os.getenv "GL_STATE_LIBRARY", "luaopen_gl_state"))()

local function unchangedBy(step, run)
  local before = state.snapshot()
  run()
  for name, value in pairs(state.snapshot()) do
    if before[name] ~= value then print(step .. " changed " .. name) end
  end
end

-- Uses a canvas, a shader and more glyphs than a page holds, where they leave no mark.
local function workOut(hud)
  local info = hud:info()
  if info.canvases then hud:setCanvas(hud:newCanvas(30, 30)) end
  if info.shaders then
    local shader = hud:newShader "uniform sampler2D a; vec4 effect(vec4 c, vec2 uv, vec2 p) { return pixel(a, uv); }"
    shader:set("a", drawing.image(2, 2, function() return 9, 9, 9, 255 end))
    hud:setShader(shader)
  end
  hud:renderText(0, 0, drawing.ideographs(0, 9), drawing.font(150, "cjk"))
  hud:present()
end

return function(_, _, picture)
  local hud
  state.mess(30, 20, drawing.WIDTH, drawing.HEIGHT)
  unchangedBy("attaching", function() hud = bonsai.attach { atlasBudget = 1 << 20 } end)
  unchangedBy("drawing", function()
    scene(hud)
    hud:flush()
    workOut(hud)
    hud:clear()
    scene(hud)
    hud:screenshot(picture)
  end)
  print(hud:info().path)
  unchangedBy("closing", function() hud:close() end)
end
