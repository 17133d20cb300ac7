local bonsai = require "bonsai"
local files = require "spec.support.files"
local pictures = require "spec.support.pictures"
local probes = require "spec.support.probes"
local process = require "spec.support.process"

describe("memory", function()
  it("stays flat, and no GL object leaks, while text, fonts, HUDs and windows change", function()
    local scratch <close> = files.scratch()
    local frames = os.getenv "FRAMES"
    local output, succeeded = process.script(process.root .. "/spec/support/soak.lua", {
      folder = scratch.path, timeout = 3600, args = { frames or 400, process.build("spec/support/probes.c", ".so") },
    })
    assert(succeeded, output)
    if frames then print(output) end
  end)

  it("stays flat in a script that reads pictures and never presents one", function()
    local win <close> = bonsai.createWindow { headless = true, width = 8, height = 8 }
    local function heapAfter(count)
      for _ = 1, count do
        local canvas <close> = win:newCanvas(256, 256)
        win:drawImage(canvas, 0, 0)
        win:readPixels()
      end
      return probes.heapBytes()
    end
    local before = heapAfter(16)
    assert.is_true(heapAfter(64) - before < 2 << 20)
  end)

  it("that a huge string took is given back within a few frames", function()
    local win, font = pictures.window "geometry", bonsai.loadFont(files.fonts.dejavu)
    local function frame(text)
      pictures.frame(win, function() win:renderText(0, 0, text, font, { width = 200, reveal = 50 }) end)
    end
    local huge = ("some words "):rep(50000)
    frame "some words some words some words"
    local before = probes.heapBytes()
    frame(huge)
    assert.is_true(probes.heapBytes() - before > 10 << 20)
    for _ = 1, 20 do win:present() end
    collectgarbage()
    assert.is_true(probes.heapBytes() - before < 1 << 20)
  end)
end)
