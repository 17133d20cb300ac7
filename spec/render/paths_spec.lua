-- The two paths: their pictures, their function tables, falling back, and windows' lives.
local bonsai = require "bonsai"
local drawing = require "spec.support.drawing"
local files = require "spec.support.files"
local pictures = require "spec.support.pictures"
local process = require "spec.support.process"
local scene = require "spec.support.scene"

local same = drawing.same
local geometry, geometryFrame = drawing.on "geometry"
local immediate, immediateFrame = drawing.on "immediate"

local function open(path)
  return bonsai.createWindow { headless = true, path = path, width = drawing.WIDTH, height = drawing.HEIGHT }
end

describe("the two paths", function()
  it("agree within 2/255", function()
    same(geometryFrame(scene), immediateFrame(scene), 2)
  end)

  it("have a function table each", function()
    local second <close> = open "immediate"
    assert.equal(immediate.renderText, second.renderText)
    assert.are_not.equal(immediate.renderText, geometry.renderText)
    assert.same({ "geometry", "immediate" }, { geometry:info().path, immediate:info().path })
  end)

  it("keep a saved method safe on the other path's window, and on a closed one", function()
    local expected = geometryFrame(function(win) win:renderText(5, 5, "Saved") end)
    same(expected, immediateFrame(function(win) geometry.renderText(win, 5, 5, "Saved") end), 2)
    same(expected, geometryFrame(function(win) immediate.renderText(win, 5, 5, "Saved") end))
    local win = open "immediate"
    win:close()
    for _, method in ipairs { geometry.renderText, immediate.renderText, geometry.drawRect, geometry.present } do
      assert.error_matches(function() method(win, 0, 0, 1, 1) end, "closed")
    end
  end)

  it("keep several windows apart, whatever the order of calls", function()
    local expected, third <close> = geometryFrame(scene), open "geometry"
    local windows = { geometry, immediate, third }
    for _, win in ipairs(windows) do win:clear() end
    for _, win in ipairs(windows) do scene(win) end
    immediate:drawRect(0, 0, 200, 100, "#f00")
    open "immediate":close()
    same(expected, pictures.new(third:readPixels()))
    assert.same({ 255, 0, 0 }, pictures.new(immediate:readPixels()):rgb(9, 9))
    same(expected, pictures.new(geometry:readPixels()))
    for _, win in ipairs(windows) do win:present() end
  end)

  it("write a screenshot that holds what readPixels gives", function()
    local scratch <close> = files.scratch()
    local picture = geometryFrame(function(win)
      scene(win)
      win:screenshot(scratch "shot.png")
    end)
    same(picture, pictures.new(bonsai.loadImage(scratch "shot.png"):pixels()))
  end)
end)

describe("the choice of path", function()
  -- What a script finds in that environment, and its picture of the scene.
  local function visit(env)
    local scratch <close> = files.scratch()
    local output, succeeded = process.code([[
      local bonsai = require "bonsai"
      local win = bonsai.createWindow { headless = true, width = 200, height = 100 }
      local info = win:info()
      print(info.path, info.version, info.renderer, "reason: " .. info.reason)
      print("shaders", info.shaders, pcall(win.newShader, win, "vec4 effect(vec4 c, vec2 u, vec2 p) { return c; }"))
      print("canvases", info.canvases, pcall(win.newCanvas, win, 10, 10))
      print("forced", pcall(bonsai.createWindow, { headless = true, path = "geometry" }))
      win:clear()
      require "spec.support.scene"(win)
      win:screenshot(arg[1])
    ]], { env = env, args = { scratch "scene.png" } })
    assert(succeeded, output)
    return output, pictures.new(bonsai.loadImage(scratch "scene.png"):pixels())
  end

  for _, hardware in ipairs(drawing.oldHardware) do
    it("falls back on OpenGL " .. hardware.version .. ", says why, and gives the same picture", function()
      local output, picture = visit(hardware.env)
      assert.matches("^immediate\t" .. hardware.version .. ".*reason: geometry shaders need an OpenGL 3.2", output)
      assert.matches("forced\tfalse\t[^\n]*cannot use the geometry path", output)
      for feature, has in pairs { shaders = hardware.version >= "2.1", canvases = hardware.version >= "3.1" } do
        assert.matches(feature .. (has and "\ttrue\ttrue" or "\tfalse\tfalse\t[^\n]*has no " .. feature), output)
      end
      same(geometryFrame(scene), picture, 2)
    end)
  end

  it("falls back when the driver cannot link the geometry shader", function()
    local library = process.build("spec/support/broken_linker.c", ".so")
    local output, picture = visit { LD_PRELOAD = ("%s %s"):format(os.getenv "LD_PRELOAD" or "", library) }
    assert.matches("^immediate\t.*reason: the geometry shader failed to link: [^\n]*main", output)
    same(geometryFrame(scene), picture, 2)
  end)

  for _, path in ipairs(pictures.paths) do
    it("follows BONSAI_PATH=" .. path .. ", and gives the same picture on another rasteriser", function()
      local output, picture = visit { BONSAI_PATH = path, GALLIUM_DRIVER = "softpipe" }
      assert.matches("^" .. path .. "\t.*softpipe", output)
      same(geometryFrame(scene), picture, 3)
    end)
  end
end)

describe("windows, fonts and texts", function()
  it("may be closed or collected in any order", function()
    local output, succeeded = process.code [[
      local bonsai = require "bonsai"
      local orders = { { 1, 2, 3 }, { 1, 3, 2 }, { 2, 1, 3 }, { 2, 3, 1 }, { 3, 1, 2 }, { 3, 2, 1 } }
      local function make(path)
        local font = bonsai.systemFont("sans", 20)
        local win = bonsai.createWindow { headless = true, width = 32, height = 32, path = path }
        local text = bonsai.newText(("word "):rep(300), font, { width = 30 })
        win:renderText(0, 0, text)
        win:renderText(0, 0, "A", font, { vector = true })
        return { win, font, text }
      end
      for round = 0, 11 do
        local objects = make(round % 4 == round // 6 and "geometry" or "immediate")
        for _, i in ipairs(orders[round % 6 + 1]) do
          if round < 6 then objects[i]:close() end
          objects[i] = nil
          collectgarbage()
          if objects[1] then assert(objects[1]:readPixels():find "\255\255\255") end
        end
      end
      LEFT_OPEN = make()
      print "done"
    ]]
    assert.same({ "done\n", true }, { output, succeeded })
  end)
end)
