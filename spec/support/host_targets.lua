-- Draws in the targets that engines make, as the engine and its script. It raises at the first fault.
-- The arguments are the path of gl_host.c's library, a path, and the name of a check.
local bonsai = require "bonsai"
local drawing = require "spec.support.drawing"
local pictures = require "spec.support.pictures"
local scene = require "spec.support.scene"

local library, path, name = ...
local gl = assert(package.loadlib(library, "luaopen_gl_host"))()
local expected = pictures.draw(path, drawing.WIDTH, drawing.HEIGHT, scene)
gl.open()

local checks = {}

local function near(wanted, found, tolerance, what)
  assert(math.abs(wanted - found) <= tolerance, ("%s is %g, not %g"):format(what, found, wanted))
end

local function bindings()
  local values = {}
  for i, query in ipairs { "drawBuffer0", "drawBuffer1", "readBuffer", "renderbuffer" } do
    values[i] = gl.integer(query)
  end
  return table.concat(values, " ")
end

function checks.reading()
  local hud = bonsai.attach { path = path }
  for _, target in ipairs {
    { "bytes", 4, 0 }, { "bytes", 0, 1 }, { "bytes", 0, -1, 1 }, { "bytes", 0, 1, 0 }, { "srgb", 4, 1 },
    { "half", 4, -1, 1 },
  } do
    gl.target(table.unpack(target))
    local before = bindings()
    local _, count = pictures.difference(expected, pictures.frame(hud, scene), 3)
    assert(count == 0, table.concat(target, " ") .. " gives another picture")
    assert(bindings() == before, "the bindings changed")
    if target[2] == 0 then near(0, gl.stored(0, 199, 99), 0, "the other attachment") end
  end
end

function checks.deletedProgram()
  gl.target("bytes", 0, 0)
  local program = gl.useDeletedProgram()
  drawing.same(expected, pictures.frame(bonsai.attach { path = path }, scene), 2)
  near(os.getenv "MESA_EXTENSION_OVERRIDE" and 0 or program, gl.integer "program", 0, "the program in use")
end

local function light(byte)
  return byte <= 10 and byte / 255 / 12.92 or ((byte / 255 + 0.055) / 1.055) ^ 2.4
end

function checks.linear()
  local hud = bonsai.attach { path = path, colorSpace = "linear" }
  local color, font = "#c86410", drawing.font(60)
  local image = drawing.image(20, 20, function() return 200, 100, 16, 255 end)
  local faint = drawing.image(20, 20, function() return 200, 100, 16, 51 end)
  local shader = hud:newShader "vec4 effect(vec4 c, vec2 u, vec2 p) { return vec4(c.bgr, c.a); }"
  local kinds = {
    clear = function() hud:clear(color) end,
    rectangle = function() hud:drawRect(0, 0, 20, 20, color) end,
    text = function() hud:renderText(0, -20, "█", font, color) end,
    vector = function() hud:renderText(0, -20, "█", font, { color = color, vector = true }) end,
    image = function() hud:drawImage(image, 0, 0) end,
    canvas = function()
      local canvas = hud:newCanvas(20, 20)
      hud:setCanvas(canvas)
      hud:drawRect(0, 0, 20, 20, color)
      hud:setCanvas()
      hud:drawImage(canvas, 0, 0)
    end,
    shader = function()
      hud:setShader(shader)
      hud:drawRect(0, 0, 20, 20, "#1064c8")
    end,
  }
  for _, format in ipairs { "half", "packed", "srgb" } do
    for kind, draw in pairs(kinds) do
      gl.target(format, 0, 0)
      local read = pictures.frame(hud, draw):rgb(9, 9)
      for i, byte in ipairs { 200, 100, 16 } do
        local what = ("channel %d of a %s in a %s target"):format(i, kind, format)
        local wanted = format == "srgb" and byte / 255 or light(byte)
        near(wanted, select(i, gl.stored(0, 9, 9)), wanted * 0.035, what)
        near(byte, read[i], 2, what .. ", as it is read,")
      end
    end
  end
  gl.target("half", 0, 0)
  pictures.frame(hud, function()
    hud:drawImage(faint, 0, 0)
    hud:drawRect(20, 0, 20, 20, "#ffffff80")
    hud:blend "add"
    for _ = 1, 3 do hud:drawRect(40, 0, 20, 20, color) end
  end)
  near(light(200) / 5, gl.stored(0, 9, 9), 0.003, "a translucent image")
  near(128 / 255, gl.stored(0, 29, 9), 0.003, "translucent white")
  near(3 * light(200), gl.stored(0, 49, 9), 0.01, "light that is brighter than white")
  gl.target("half", 4, 0)
  near(200, pictures.frame(hud, kinds.image):at(9, 9), 1, "a multisampled target, as it is read,")
end

-- A wall 10 away hides the part of a tag that is behind it. The tag recedes to the right, and crosses the wall at
-- x = 100.
function checks.depth()
  local hud, close, far = bonsai.attach { path = path }, 0.1, 1000
  local usual = { (far + close) / (close - far), 2 * far * close / (close - far) }
  local font = drawing.font(40)
  local long = bonsai.newText(("█"):rep(1200), font, { width = 1000, anchor = "center", lineHeight = 0.8 })
  local recording = hud:record(function() hud:drawRect(-200, -100, 400, 200) end)
  local kinds = {
    rectangle = function() hud:drawRect(-200, -100, 400, 200) end,
    text = function() hud:renderText(0, 0, "█████████", font, { anchor = "center", letterSpacing = -2 }) end,
    vector = function()
      hud:renderText(0, 0, "█████████", font, { anchor = "center", letterSpacing = -2, vector = true })
    end,
    retained = function() hud:renderText(0, 0, long) end,
    recording = function() hud:drawRecording(recording) end,
  }
  for _, reversed in ipairs { false, true } do
    local row = reversed and { 0, close } or usual
    local depth = (-10 * row[1] + row[2]) / 10
    for kind, draw in pairs(kinds) do
      gl.target("bytes", 0, 0)
      gl.wall(reversed and depth or depth / 2 + 0.5, reversed)
      local function tag(distance, angle, tests)
        return pictures.frame(hud, function()
          hud:depthTest(tests)
          hud:push()
          hud:camera { 1, 0, 0, 0, 0, 2, 0, 0, 0, 0, row[1], row[2], 0, 0, -1, 0 }
          hud:translate(0, 0, -distance)
          hud:rotateY(angle)
          hud:scale(0.05, -0.05, 0.05)
          draw()
          hud:pop()
          hud:drawRect(0, 0, 5, 5)
        end)
      end
      local function lit(picture, left) return picture:crop(left, 45, 20, 10):count() end
      local what = kind .. (reversed and " with reversed depth" or "")
      local crossing = tag(10, 0.6, true)
      assert(lit(crossing, 79) > 100 and lit(crossing, 101) == 0, what .. " is not cut where it meets the wall")
      assert(crossing:at(2, 2) == 255, "what is drawn with no camera is hidden")
      assert(lit(tag(9.9, 0, true), 90) > 100, what .. " is hidden in front of the wall")
      assert(lit(tag(10.1, 0, true), 90) == 0, what .. " shows behind the wall")
      assert(lit(tag(9.95, 0, true), 90) > 100, what .. " wrote depth")
      assert(lit(tag(10.1, 0, false), 90) > 100, what .. " is hidden with the test off")
    end
  end
end

checks[name]()
assert(gl.error() == 0, "GL's error flag is set")
print "passed"
