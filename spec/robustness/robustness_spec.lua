local bonsai = require "bonsai"
local files = require "spec.support.files"
local pictures = require "spec.support.pictures"
local probes = require "spec.support.probes"
local process = require "spec.support.process"

local function loadFont()
  return bonsai.loadFont(files.fonts.dejavu, 20)
end

local function failure(call, ...)
  local succeeded, message = pcall(call, ...)
  assert.is_false(succeeded)
  return message
end

-- A style that is empty, but runs `action` as it is read.
local function styleThat(action)
  return setmetatable({}, { __index = function() action() end })
end

for _, path in ipairs(pictures.paths) do
  describe("on the " .. path .. " path", function()
    local function open()
      return bonsai.createWindow { headless = true, path = path, width = 80, height = 40 }
    end

    local function label(win, font)
      font = font or loadFont()
      return pictures.frame(win, function() win:renderText(4, 4, "Label", font, { outline = {} }) end).rgba
    end

    local function expected()
      return label(pictures.window(path, 80, 40))
    end

    for name, style in pairs {
      __index = styleThat,
      animate = function(action) return { animate = function() action() end } end,
    } do
      it(name .. " may close any argument of the call that runs it", function()
        for _, noun in ipairs { "font", "markup", "text", "window" } do
          local win <close> = open()
          local objects = { window = win, font = loadFont(), markup = bonsai.markup "ab", text = bonsai.newText "ab" }
          local closing = style(function() objects[noun]:close() end)
          local message = noun == "text" and failure(win.renderText, win, 0, 0, objects.text, closing)
            or failure(win.renderText, win, 0, 0, objects.markup, objects.font, closing)
          assert.matches("the " .. noun .. " is closed", message)
        end
      end)

      it(name .. " may raise, yield or end the frame", function()
        local win <close> = open()
        local function draw(action) win:renderText(0, 0, "ab", loadFont(), style(action)) end
        local mine = {}
        assert.equal(mine, failure(draw, function() error(mine) end))
        assert.matches("yield", failure(coroutine.wrap(draw), coroutine.yield))
        draw(function() win:present() end)
        assert.equal(expected(), label(win))
      end)
    end

    it("animate may change the Text that it moves", function()
      local text = bonsai.newText("a", loadFont())
      local picture = pictures.draw(path, 80, 40, function(win)
        win:renderText(4, 4, text, { outline = {}, animate = function() text:set "Label" end })
      end)
      assert.equal(expected(), picture.rgba)
    end)

    it("an error in mid-frame leaves the next frame right", function()
      local win <close> = open()
      local right = expected()
      local shader = win:newShader "uniform sampler2D s; vec4 effect(vec4 c, vec2 uv, vec2 p) { return pixel(s, uv); }"
      win:push()
      win:rotate(1)
      win:clip(0, 0, 1, 1)
      win:blend "multiply"
      win:setCanvas(win:newCanvas(8, 8))
      win:opacity(0.1)
      win:setShader(shader)
      assert.matches("has no image", failure(win.drawRect, win, 0, 0, 5, 5))
      win:present()
      assert.equal(right, label(win))
    end)

    it("a shader that is refused has no effect", function()
      local win <close> = open()
      local right = expected()
      local function refusal(declaration, name)
        local source = "uniform %s %s; vec4 effect(vec4 c, vec2 uv, vec2 p) { return vec4(vec2(%s), 0.0, 1.0); }"
        return failure(win.newShader, win, source:format(declaration, name, name))
      end
      assert.matches("must be an int, bool", refusal("ivec2", "pair"))
      assert.equal(right, label(win))
      assert.matches("longer than the limit of 62 bytes", refusal("vec2", ("n"):rep(63)))
      assert.equal(right, label(win))
    end)

    it("objects outlive the coroutine that made them", function()
      local win, font = coroutine.wrap(function() coroutine.yield(open(), loadFont()) end)()
      collectgarbage()
      assert.equal(expected(), coroutine.wrap(label)(win, font))
      win:close()
    end)

    it("two Lua states draw in turn, and one may close", function()
      local right, states = expected(), { probes.newState(), probes.newState() }
      for _, run in ipairs(states) do
        run(([[local bonsai = require "bonsai"
          win = bonsai.createWindow { headless = true, path = %q, width = 80, height = 40 }
          font = bonsai.loadFont(%q, 20)
          win:clear()]]):format(path, files.fonts.dejavu))
      end
      for _, run in ipairs(states) do run "win:renderText(4, 4, 'Label', font, { outline = {} })" end
      for _, run in ipairs(states) do
        assert.equal(right, run "return (win:readPixels())")
        run()
      end
      assert.equal(right, expected())
    end)
  end)
end

describe("finalisers", function()
  it("may use and close objects while the state closes, before and after the module has", function()
    local output, succeeded = process.code [[
      local objects = {}
      local function useAll(name)
        return setmetatable({}, { __gc = function()
          local win, font = objects.win, objects.font
          print(name, pcall(win.renderText, win, 0, 0, "a", font))
          print(name, pcall(objects.bonsai.breaks, "a", "line"))
          for _, object in pairs(objects) do pcall(object.close, object) end
        end })
      end
      Late = useAll "late"
      local bonsai = require "bonsai"
      objects.bonsai, objects.font = bonsai, bonsai.systemFont "sans"
      objects.win = bonsai.createWindow { headless = true, width = 8, height = 8 }
      objects.canvas = objects.win:newCanvas(4, 4)
      Early = useAll "early"
    ]]
    assert(succeeded, output)
    assert.matches("^early\ttrue\nearly\ttrue\t.*late\tfalse\t.*closed\nlate\tfalse\t.*shut down\n$", output)
  end)

  it("may change or close a Text while it is being read", function()
    for method, message in pairs { set = "changed by a finaliser", close = "the text is closed" } do
      local text = bonsai.newText(("a"):rep(20000), loadFont())
      local isReading = false
      local function arm()
        setmetatable({}, { __gc = function() return isReading and text[method](text, "b") end })
      end
      local succeeded, problem
      for _ = 1, 100 do -- until the collector happens to run during the call
        arm()
        isReading = true
        succeeded, problem = pcall(text.glyphs, text)
        isReading = false
        if not succeeded then break end
        text = bonsai.newText(("a"):rep(20000), loadFont())
      end
      assert.matches(message, problem)
    end
  end)
end)

describe("the collector", function()
  for name, make in pairs {
    images = "bonsai.loadImage { width = 256, height = 256, pixels = pixels }",
    Texts = "bonsai.newText(words, font)",
  } do
    it("keeps up with large " .. name .. " that a script drops", function()
      local output, succeeded = process.code(([[
        local bonsai = require "bonsai"
        local pixels, words, font = ("rgba"):rep(256 * 256), ("word "):rep(2000), bonsai.loadFont(%q, 20)
        local uncollected = setmetatable({}, { __mode = "v" })
        collectgarbage()
        for i = 1, 100 do uncollected[i] = %s end
        local count = 0
        for _ in pairs(uncollected) do count = count + 1 end
        print(count)
      ]]):format(files.fonts.dejavu, make))
      assert(succeeded, output)
      assert(tonumber(output) < 20, output)
    end)
  end
end)

describe("bake's progress", function()
  it("may close the font, or raise and leave no file", function()
    local scratch <close> = files.scratch()
    local font = loadFont()
    local function stopHalfWay(done) assert(done < 0.5, "stop") end
    assert.matches("stop", failure(font.bake, font, scratch "a.fnt", { progress = stopHalfWay }))
    assert.same({}, files.list(scratch.path))
    assert.equal(95, font:bake(scratch "a.fnt", { progress = function() font:close() end }).glyphs)
  end)
end)

describe("a write that fails", function()
  it("is an error that names the file, and leaves the old one whole", function()
    local scratch <close> = files.scratch()
    local script = ([[
      local bonsai = require "bonsai"
      local win, font = bonsai.createWindow { headless = true, width = 600, height = 200 }, bonsai.loadFont(%q, arg[1])
      win:renderText(0, 0, "The quick brown fox jumps over the lazy dog", font, { width = 600 })
      print(pcall(win.screenshot, win, "shot.png"))
      print(pcall(font.bake, font, "font.fnt"))
    ]]):format(files.fonts.dejavu)
    local function contents() return (files.run("cd " .. files.quote(scratch.path) .. " && cksum *")) end
    assert.matches("^true\ntrue", (process.code(script, { folder = scratch.path, args = { 20 } })))
    local before = contents()
    -- As a full disk does, a limit on the size of files stops a write half way.
    local output = process.code(script, {
      folder = scratch.path, args = { 40 }, wrapper = "trap '' XFSZ && ulimit -f 2 &&",
      env = { MESA_SHADER_CACHE_DISABLE = "true" },
    })
    assert.matches("^false\t.*cannot write 'shot.png': File too large\nfalse\t.*font.*File too large\n$", output)
    assert.equal(before, contents())
  end)
end)

describe("with only the limits that GL 3.2 promises", function()
  it("a frame of any number of calls gives the same picture", function()
    local script = [[
      local bonsai = require "bonsai"
      local win = bonsai.createWindow { headless = true, path = "geometry", width = 300, height = 300 }
      local font = bonsai.systemFont("sans", 4)
      local text = bonsai.newText(("ill "):rep(1500), font, { width = 300, gradient = { from = "#f00", to = "#00f" } })
      for frame = 1, 4 do
        win:clear()
        if frame < 3 then win:renderText(0, 0, text) end
        for i = 0, frame < 3 and 0 or 9999 do win:renderText(i % 100 * 3, i // 100 * 3, i % 10, font, i * 1000) end
        local sum, pixels = 0, win:readPixels()
        for at = 1, #pixels, 4 do sum = (sum * 31 + ("I4"):unpack(pixels, at)) % 1000000007 end
        win:present()
        print(sum, win:stats().drawCalls)
      end
    ]]
    local usual = process.code(script)
    local least = process.code(script, { env = { LUA_CPATH = process.failingModule() } })
    local nextFrame = least:gmatch "(%S+)\t(%d+)"
    for sum, calls in usual:gmatch "(%S+)\t(%d+)" do
      local leastSum, leastCalls = nextFrame()
      assert.equal(sum, leastSum)
      assert.is_true(tonumber(leastCalls) > tonumber(calls))
    end
    assert.equal(4, select(2, usual:gsub("%d\t%d", "")), usual)
  end)
end)
