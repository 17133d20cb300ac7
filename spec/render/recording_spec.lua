-- Recordings are held to the picture that their calls give when they are made directly.
local bonsai = require "bonsai"
local drawing = require "spec.support.drawing"
local pictures = require "spec.support.pictures"
local scene = require "spec.support.scene"

local same = drawing.same
local font = drawing.font(14)
local image = drawing.image(13, 9, function(x, y) return x * 20, y * 30, 128, 255 end)

local function panel(win)
  win:drawRect(0, 0, 70, 34, { color = "#246", radius = 5, border = { width = 1, color = "#8af" } })
  win:renderText(4, 1, "Gold 120", font, { color = "#fc0", outline = { width = 1 } })
  win:push()
  win:clip(4, 20, 40, 9)
  win:drawRect(0, 18, 60, 20, "#c00")
  win:drawImages(image, { 6, 22, 38, 18 })
  win:pop()
  win:drawCircle(58, 25, 6, "#0f0")
  win:drawLine(2, 32, 40, 28, { width = 2 })
  win:drawArc(58, 25, 8, 0, 2, { width = 2, color = "#fff" })
end

local function moved(win, x, y, draw)
  win:push()
  win:translate(x, y)
  draw(win)
  win:pop()
end

local states = {
  plainly = function() end,
  ["at a fraction of a pixel"] = function(win) win:translate(0.3, 0.6) end,
  scaled = function(win) win:scale(1.5) end,
  turned = function(win) win:rotate(0.3) end,
  mirrored = function(win) win:world(200, 0, 0, 100) end,
  clipped = function(win) win:clip(20, 12, 50, 40) end,
  faded = function(win) win:opacity(0.5) end,
  added = function(win) win:blend "add" end,
  unsnapped = function(win) win:translate(0.4, 0.4) win:snap(false) end,
  ["in perspective"] = function(win) win:perspective(300) win:rotateY(0.5) end,
  ["under a turned clip"] = function(win) win:rotate(0.2) win:clip(9, 0, 60, 40) win:rotate(-0.2) end,
}

for _, path in ipairs(pictures.paths) do
  local win, frame = drawing.on(path)
  local function record(draw) return win:record(function() draw(win) end) end

  -- Each frame takes another route: playing the calls, then cached quads, then a static batch.
  local function agree(recording, draw, state, x, y, tolerance)
    local function direct()
      state(win)
      moved(win, x, y, draw)
    end
    frame(direct)
    local expected = frame(direct)
    for _ = 1, 4 do
      same(expected, frame(function()
        state(win)
        win:drawRecording(recording, x, y)
      end), tolerance)
    end
  end

  describe("a recording on the " .. path .. " path", function()
    it("draws nothing while it is made, and leaves the stack alone", function()
      local expected = frame(panel)
      same(expected, frame(function()
        record(function()
          win:translate(9, 9)
          win:push()
          win:blend "add"
          scene(win)
        end)
        panel(win)
      end))
    end)

    for name, draw in pairs { panel = panel, scene = scene } do
      local recording = record(draw)
      for state, set in pairs(states) do
        it(("of a %s gives its calls' picture %s"):format(name, state), function()
          agree(recording, draw, set, 11, 7)
        end)
      end
    end

    it("is not affected by the state that it was made under", function()
      local recording
      frame(function()
        win:opacity(0)
        win:clip(0, 0, 0, 0)
        win:scale(3)
        recording = record(panel)
      end)
      agree(recording, panel, states.plainly, 0, 0)
    end)

    it("follows any series of places, clips and opacities", function()
      math.randomseed(14)
      local inner = record(panel)
      local function pair(draw)
        return function() draw(0, 0) draw(40, 25) end
      end
      local outer = record(pair(function(x, y) win:drawRecording(inner, x, y) end))
      local direct = pair(function(x, y) moved(win, x, y, panel) end)
      local x, y, clip, opacity = 0, 0, nil, 1
      for _ = 1, 150 do
        local change = math.random(10)
        if change <= 4 then x, y = math.random(-60, 150), math.random(-30, 60) end
        if change == 5 then x = math.random(-2000, 2000) end
        if change == 6 then clip = not clip and { math.random(40), math.random(20), 140, 70 } or nil end
        if change == 7 and math.random(3) == 1 then opacity = 1.5 - opacity end
        local function under(draw)
          return frame(function()
            win:drawRect(0, 0, 3, 3)
            if clip then win:clip(clip[1], clip[2], clip[3], clip[4]) end
            win:opacity(opacity)
            draw()
          end)
        end
        same(under(function() moved(win, x, y, direct) end), under(function() win:drawRecording(outer, x, y) end), 2)
      end
    end)

    it("moves by fractions of a pixel as its calls would", function()
      local function tiles(step)
        return function()
          for i = 0, 5 do
            win:drawImage(image, i * step, 0)
            win:drawImage(image, i * step, 12, { width = 14, height = 12, slice = 3 })
            win:drawRect(i * step, 28, 9, 9, { radius = 2 })
            win:renderText(i * step, 30, i, font, { anchor = "top" })
          end
        end
      end
      for _, draw in ipairs { tiles(15), tiles(15.3), panel } do
        local recording = record(draw)
        for scale = 1, 2 do
          local function at(x, y, inner)
            return frame(function()
              win:scale(scale)
              inner(x, y)
            end)
          end
          for x = 0, 3, 0.37 do
            same(at(x, x / 2, function(...) win:translate(...) draw(win) end),
              at(x, x / 2, function(...) win:drawRecording(recording, ...) end))
          end
        end
      end
    end)

    it("is drawn many times in a frame, in one draw call on the geometry path", function()
      local recording = record(panel)
      local function grid(draw)
        return pictures.frame(win, function()
          for i = 0, 8 do draw(i % 3 * 66, i // 3 * 33) end
        end)
      end
      local picture, stats = grid(function(x, y) win:drawRecording(recording, x, y) end)
      same(grid(function(x, y) moved(win, x, y, panel) end), picture, 2)
      if path == "geometry" then assert.equal(1, stats.drawCalls) end
    end)

    it("keeps z, blend modes and the origin", function()
      local function draw()
        win:drawRect(0, 0, 30, 30, { color = "#f00", z = 2 })
        win:drawRect(10, 10, 30, 30, { color = "#0f0", z = -1 })
        win:blend "add"
        win:drawRect(25, 25, 30, 30, "#00f")
        win:origin()
        win:drawRect(100, 0, 9, 9)
      end
      local recording = record(draw)
      for x = 0, 6, 2 do
        local function over(inner)
          return frame(function()
            win:drawRect(0, 15, 200, 20, "#444")
            inner()
            win:drawRect(20, 0, 10, 100, "#880")
          end)
        end
        same(over(function() moved(win, x, 0, draw) end), over(function() win:drawRecording(recording, x, 0) end))
      end
    end)

    it("stays on the GPU when it is large, and scrolls under a clip", function()
      local function rows()
        for i = 0, 999 do win:renderText(i % 5 * 40, i // 5 * 3, "ab" .. i % 7, font, { size = 8 }) end
      end
      local recording, stats = record(rows), nil
      for y = 0, -50, -9.3 do
        local picture
        picture, stats = pictures.frame(win, function()
          states.clipped(win)
          win:drawRecording(recording, 0, y)
        end)
        same(frame(function()
          states.clipped(win)
          moved(win, 0, y, rows)
        end), picture)
      end
      assert.equal(0, stats.bytesUploaded)
      -- The immediate path has a draw call for each atlas page, and earlier specs may have nearly filled one.
      if path == "geometry" then assert.equal(1, stats.drawCalls) end
    end)

    it("outlasts its fonts, images, markup and inner recordings, and changes to its Texts and styles", function()
      local objects, style = {}, { color = "#0ff" }
      local function make()
        local own, icon = drawing.font(17), drawing.image(9, 9, function() return 255, 0, 255, 255 end)
        objects = { own, icon, bonsai.newText("Kept", own), bonsai.markup("[b]a[/b]{1}", { icon }), record(panel) }
      end
      local function draw()
        win:renderText(0, 0, "Text", objects[1], style)
        win:drawImage(objects[2], 50, 0, { scale = 2 })
        win:renderText(0, 20, objects[3])
        win:renderText(80, 0, objects[4], objects[1])
        win:drawRecording(objects[5], 100, 40)
      end
      make()
      local expected = frame(draw)
      make()
      local recording = record(draw)
      objects[3]:set "Changed"
      style.color = "#f00"
      for _, object in ipairs(objects) do object:close() end
      objects = nil
      collectgarbage()
      same(expected, frame(function() win:drawRecording(recording) end))
    end)

    it("is right after its glyphs have been evicted, and on another window", function()
      local recording, cached = record(scene), record(panel)
      local small = bonsai.createWindow {
        headless = true, path = path, width = 200, height = 100, atlasBudget = 2 ^ 20,
      }
      local function draw()
        small:drawRecording(recording)
        small:drawRecording(cached, 120, 60)
      end
      local expected = frame(function()
        scene(win)
        moved(win, 120, 60, panel)
      end)
      for round = 1, 3 do
        for _ = 1, 4 do same(expected, (pictures.frame(small, draw))) end
        for size = 150, 170 do
          pictures.frame(small, function() small:renderText(0, -50, "@W&%", font, { size = size + 21 * round }) end)
        end
        win:drawRecording(cached)
      end
      small:close()
    end)

    it("follows the clock, and keeps what an animate function returned", function()
      local calls = 0
      local function draw()
        win:renderText(5, 20, "Waving about", font, { wave = 6 })
        win:renderText(5, 60, "Lifted", font, {
          animate = function(index)
            calls = calls + 1
            return 0, -2 * index
          end,
        })
      end
      local recording, seen = record(draw), {}
      for _ = 1, 3 do
        win:setTimeStep(0.1)
        win:present()
        win:setTimeStep(0)
        calls = 0
        local picture = frame(function() win:drawRecording(recording) end)
        assert.equal(0, calls)
        same(frame(draw), picture)
        assert.is_nil(seen[picture.rgba])
        seen[picture.rgba] = true
      end
      win:setTimeStep(nil)
    end)

    it("draws a canvas as it is now, and sets a shader's uniforms in order", function()
      if not win:info().canvases then return pending "the hardware has no canvases" end
      local canvas = win:newCanvas(20, 20)
      local shader = win:newShader [[
        uniform float red, blue;
        vec4 effect(vec4 color, vec2 uv, vec2 position) { return vec4(red, 0.0, blue, 1.0); }]]
      local recording = record(function()
        win:drawImage(canvas, 0, 0)
        win:setShader(shader)
        for i = 1, 2 do
          shader:set("red", i * 0.4)
          win:drawRect(i * 30, 0, 20, 20)
        end
      end)
      for _, level in ipairs { 51, 255 } do
        win:setCanvas(canvas)
        win:clear { 0, level / 255, 0 }
        win:setCanvas()
        shader:set("blue", level / 255)
        if level == 255 then
          canvas:close()
          shader:close()
        end
        local picture = frame(function() win:drawRecording(recording) end)
        assert.same({ { 0, level, 0 }, { 102, 0, level }, { 204, 0, level } },
          { picture:rgb(9, 9), picture:rgb(39, 9), picture:rgb(69, 9) })
      end
      local other = pictures.window(path, 8, 8)
      assert.error_matches(function() other:drawRecording(recording) end, "canvas belongs to another window")
    end)

    it("passes on an error in its function, and leaves the window usable", function()
      local problem = {}
      local expected = frame(panel)
      same(expected, frame(function()
        local _, raised = pcall(record, function()
          win:push()
          win:scale(2)
          record(function()
            scene(win)
            error(problem)
          end)
        end)
        assert.equal(problem, raised)
        panel(win)
      end))
    end)

    it("refuses what it cannot keep", function()
      for _, method in ipairs { "clear", "present", "flush", "readPixels", "setCanvas" } do
        assert.error_matches(function() record(win[method]) end, method .. " cannot be called while a recording")
      end
      win:push()
      assert.error_matches(function() record(win.pop) end, "no matching push in the recording")
      win:pop()
      assert.error_matches(function() win:record "draw" end, "'draw' must be a function")
      assert.error_matches(coroutine.wrap(function() record(coroutine.yield) end), "yield")
      local recording = record(panel)
      recording:close()
      assert.error_matches(function() win:drawRecording(recording) end, "the recording is closed")
    end)

    it("refuses to grow without bound by nesting", function()
      for times, limit in ipairs { "limit of 1024 levels", "limit of 8388608 drawing calls" } do
        local recording = record(panel)
        assert.error_matches(function()
          for _ = 1, 2000 do
            recording = record(function()
              for _ = 1, times do win:drawRecording(recording) end
            end)
          end
        end, limit)
        if times == 1 then agree(recording, panel, states.plainly, 3, 3) end
      end
    end)

    it("survives its window being closed while it is made", function()
      local doomed = bonsai.createWindow { headless = true, path = path, width = 8, height = 8 }
      local recording = doomed:record(function()
        panel(doomed)
        doomed:record(function() doomed:close() end)
      end)
      agree(recording, panel, states.plainly, 0, 0)
    end)
  end)
end
