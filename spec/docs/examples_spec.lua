local bonsai = require "bonsai"
local command = require "spec.support.command"
local files = require "spec.support.files"
local pictures = require "spec.support.pictures"
local process = require "spec.support.process"

local function near(color, tolerance)
  return function(r, g, b)
    return math.max(math.abs(r - (color >> 16)), math.abs(g - (color >> 8 & 255)), math.abs(b - (color & 255)))
      <= tolerance
  end
end

-- For each script, a box of a 640x360 picture, and a colour of text or a widget that must be in it.
local LANDMARKS = {
  shooter = { { 540, 10, 100, 40 }, 0xffc857 },
  dialogue = { { 100, 250, 440, 100 }, 0xffd772 },
  chat = { { 170, 80, 400, 180 }, 0x4cd787 },
  console = { { 30, 90, 580, 60 }, 0x7dffa8 },
  stress = { { 10, 10, 130, 30 }, 0xf2f5fa },
  demo = { { 20, 190, 70, 30 }, 0xe02f4a },
}

describe("the example", function()
  for name, landmark in pairs(LANDMARKS) do
    it(name .. " draws alike on both paths", function()
      local scratch <close> = files.scratch()
      local shots = {}
      for i, path in ipairs(pictures.paths) do
        assert.same({ 0, "", "" }, { command.run(".", "shot", "examples/" .. name .. ".lua", scratch "a.png",
          "--size", "640x360", "--time", "1", "--path", path) })
        shots[i] = command.picture(scratch "a.png")
        assert.is_true(shots[i]:crop(table.unpack(landmark[1])):count(near(landmark[2], 30)) > 10)
      end
      local _, differing = pictures.difference(shots[1], shots[2], 32)
      assert.is_true(differing < 640 * 360 // 100, differing .. " channels differ")
    end)
  end

  for _, path in ipairs(pictures.paths) do
    it("hello draws on the " .. path .. " path, and ends with its window", function()
      local scratch <close> = files.scratch()
      local output, succeeded = process.code([[
        local methods = debug.getmetatable(require "bonsai".createWindow()).__index
        function methods.present(win) win:screenshot(arg[1]) win:quit() end
        dofile "examples/hello.lua"]],
        { args = { scratch "a.png" }, env = { BONSAI_HEADLESS = 1, BONSAI_PATH = path } })
      assert(succeeded, output)
      local title = command.picture(scratch "a.png"):crop(0, 0, 640, 180):bounds(function(r) return r > 200 end)
      assert.near(320, (title.left + title.right) / 2, 4)
      assert.near(bonsai.systemFont("sans", { size = 64, bold = true }):measure "Hello, world",
        title.right - title.left, 16)
    end)
  end

  it("languages draws alike on both paths", function()
    local scratch <close> = files.scratch()
    local shots = {}
    for i, path in ipairs(pictures.paths) do
      assert.same({ "", true },
        { process.script("examples/languages.lua", { args = { scratch "a.png" }, env = { BONSAI_PATH = path } }) })
      shots[i] = command.picture(scratch "a.png")
    end
    assert.is_true(shots[1]:count(near(0xffffff, 30)) > 1000)
    assert.is_true(pictures.difference(shots[1], shots[2]) <= 2)
  end)

  it("demo is rendered to a file where there is no display", function()
    files.needUnix "having no display"
    local scratch <close> = files.scratch()
    local code, out, err = command.run(scratch.path, "demo")
    assert.same({ 0, "" }, { code, err })
    assert.matches(scratch "bonsai-demo.png", out, 1, true)
    assert.equal(1280, command.picture(scratch "bonsai-demo.png").width)
  end)

  it("demo opens each scene, which takes keys, and Escape goes back and then quits", function()
    local output, succeeded = process.code([[
      local win, state = require "bonsai".createWindow { headless = true, width = 320, height = 180 }, {}
      local frame = loadfile "demo.lua"(state, win)
      local function send(event)
        win:clear()
        frame(win, 2, { event }, state)
        win:present()
      end
      for number = 1, 4 do
        send { type = "keyup", key = tostring(number) }
        assert(state.open == number)
        for _, key in ipairs { "return", "return", "down", "return", "return", "backspace", "return" } do
          send { type = "text", text = "[é{" }
          send { type = "keydown", key = key }
        end
        send { type = "keydown", key = "escape" }
        assert(state.open == nil and win:isOpen())
      end
      send { type = "keydown", key = "escape" }
      assert(not win:isOpen())]], { folder = "examples" })
    assert(succeeded, output)
  end)
end)
