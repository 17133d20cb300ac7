-- The GL calls that each path's table of methods makes.
local files = require "spec.support.files"
local process = require "spec.support.process"

local function traced(code, env)
  files.needUnix "LD_PRELOAD"
  env.LD_PRELOAD = ("%s %s"):format(os.getenv "LD_PRELOAD" or "", process.build("spec/support/gl_trace.c", ".so"))
  local output, succeeded = process.code(code, { env = env })
  assert(succeeded, output)
  return output
end

local STEPS = [[
  local bonsai = require "bonsai"
  local win = bonsai.createWindow { headless = true, width = 400, height = 300 }
  local long = bonsai.newText(("word "):rep(400), nil, { size = 6, width = 400 })
  local function rectangles(count)
    for i = 1, count do win:drawRect(i % 100, 0, 1, 1) end
  end
  local recording, canvas = win:record(function() rectangles(2000) end), nil
  local function step(name, draw)
    for round = 1, 5 do
      print(round == 5 and "== " .. name or "== warming")
      draw()
      win:present()
    end
  end
  step("few", function() win:renderText(0, 0, "Hello") end)
  step("many", function() rectangles(500) end)
  step("text", function() win:renderText(0, 0, long) end)
  step("recording", function() win:drawRecording(recording) end)
  step("vector", function()
    for y = 0, 90, 30 do win:renderText(0, y, "Triangles", nil, { vector = true }) end
  end)
  step("canvas", function()
    canvas = canvas or win:newCanvas(9, 9)
    win:setCanvas(canvas)
    rectangles(1)
    win:setCanvas()
  end)
  step("shader", function() win:newShader "vec4 effect(vec4 c, vec2 uv, vec2 p) { return c; }" end)
]]

-- The calls of each step, in order, without those that only bind or give a stream fresh storage.
local function callsOn(path)
  local steps, name = { warming = {} }, "warming"
  local output = traced(STEPS, { BONSAI_PATH = path })
  for line in output:gmatch "[^\n]+" do
    if line:sub(1, 2) == "==" then
      name = line:sub(4)
      steps[name] = {}
    elseif not ("glUseProgram glBindVertexArray glLoadMatrixf glBufferData"):find(line, 1, true) then
      table.insert(steps[name], line)
    end
  end
  steps.warming = nil
  return steps, output
end

describe("a path's table", function()
  it("streams points without waiting, and keeps buffers, on the geometry path", function()
    local steps, all = callsOn "geometry"
    local stream = { "mapUnsynchronised", "drawPoints" }
    assert.same({
      few = stream, many = stream, canvas = stream, text = { "drawPoints" }, recording = { "drawPoints" },
      vector = { "mapUnsynchronised", "glDrawArraysInstanced" },
      shader = { "vertexShader", "geometryShader", "fragmentShader" },
    }, steps)
    for _, call in ipairs { "glLoadMatrixf", "glNewList", "glBufferSubData", "emptySampler" } do
      assert.is_nil(all:find(call), call)
    end
  end)

  it("stays fixed-function, and keeps display lists, on the immediate path", function()
    local steps, all = callsOn "immediate"
    assert.same({
      few = { "glBegin" }, many = { "glDrawArrays" }, canvas = { "glBegin" }, text = { "glCallList" },
      recording = { "glCallList" }, vector = { "glDrawElements" }, shader = { "fragmentShader" },
    }, steps)
    for _, call in ipairs { "glUseProgram", "glBindVertexArray", "glBufferData" } do
      assert.is_nil(all:sub(1, all:find "fragmentShader"):find(call), call)
    end
  end)

  it("has functions that raise in place of what the hardware lacks", function()
    local output = traced([[
      local win = require "bonsai".createWindow { headless = true, width = 9, height = 9 }
      print(select(2, pcall(win.newShader)), select(2, pcall(win.newCanvas)))
    ]], require "spec.support.drawing".oldHardware[3].env)
    assert.matches("^this hardware has no shaders[^\t]*\tthis hardware has no canvases", output)
  end)
end)

describe("a GLEW that was built for another window system", function()
  for name, status in pairs { GLEW_ERROR_NO_GL_VERSION = "1", GLEW_ERROR_GLX_VERSION_11_ONLY = "3" } do
    it("opens a window in spite of " .. name, function()
      local output = traced([[
        local win = require "bonsai".createWindow { headless = true, width = 1, height = 1 }
        win:drawRect(0, 0, 1, 1, "#616263")
        print(win:readPixels():sub(1, 3), win:info().path)
      ]], { GLEW_STATUS = status })
      assert.matches("abc\tgeometry\n$", output)
    end)
  end
end)
