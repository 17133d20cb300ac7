local bonsai = require "bonsai"
local files = require "spec.support.files"
local samples = require "spec.support.samples"

describe("a method that is called on anything but its own kind of object", function()
  it("raises an error, whichever class it belongs to", function()
    local scratch <close> = files.scratch()
    local immediate <close> = bonsai.createWindow { headless = true, width = 8, height = 8, path = "immediate" }
    local win <close> = bonsai.createWindow { headless = true, width = 8, height = 8 }
    local font = bonsai.loadFont(files.fonts.dejavu, 16)
    local markup = bonsai.markup "[link=a]Aa[/]"
    win:screenshot(scratch "image.png")
    local objects = {
      win, immediate, font, markup, bonsai.newText(markup, font), bonsai.loadImage(scratch "image.png"),
      bonsai.loadHyphenation("patterns", { data = "UTF-8\na1b\n" }), win:record(function() end),
      win:newCanvas(8, 8), win:newShader(samples.shader),
    }
    local strangers = { false, 0, 1.5, "a", {}, print, coroutine.create(print), io.stdout, table.unpack(objects) }

    local function classOf(value)
      return type(value) == "userdata" and getmetatable(value).__name or type(value)
    end
    local accepted, calls = {}, 0
    for _, object in ipairs(objects) do
      for name, method in pairs(getmetatable(object).__index) do
        for _, stranger in ipairs(strangers) do
          local areWindows = classOf(object):find "Window" and classOf(stranger):find "Window"
          if stranger ~= object and not areWindows then
            calls = calls + 1
            if pcall(method, stranger, 1, 1, 1, 1) then
              accepted[#accepted + 1] = ("%s.%s of a %s"):format(classOf(object), name, classOf(stranger))
            end
          end
        end
      end
    end
    assert.same({}, accepted)
    assert.is_true(calls > 1000)
  end)
end)
