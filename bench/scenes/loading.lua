-- Wide scenes: a font of each kind is loaded, draws one line, and is closed.
local paths = require "bench.paths"
local texts = require "bench.texts"

local scenes = {}

local function add(kind, font, loveHasIt, text)
  local scene = { name = "load-" .. kind, count = 10, text = text and function() return text end, love = false }

  function scene.bonsai(labels, win, _, engine)
    return function()
      for _, label in ipairs(labels) do
        local loaded = engine.loadFont(font)
        win:renderText(label.x, label.y, label.text, loaded)
        loaded:close()
      end
    end
  end

  scene.love = loveHasIt and function(labels, graphics, engine)
    return function()
      for _, label in ipairs(labels) do
        local loaded = engine.loadFont(font)
        graphics.print(label.text, loaded, label.x, label.y)
        loaded:release()
      end
    end
  end
  scenes[#scenes + 1] = scene
  return scene
end

local function exists(path)
  local file = io.open(path)
  return file and file:close()
end

texts.reseed()
add("truetype", { path = paths.serif, size = 14 }, true)
add("cjk", { path = paths.cjk, size = 16 }, true, texts.ideographs(16, 3000))
add("emoji", { path = paths.emoji, size = 16 }, false, "😀🎉🔥🐉💎")
add("bmfont", { path = paths.bmfont, page = paths.strip }, true)
add("grid", { path = paths.strip, strip = paths.stripCharacters }, true)
if exists(paths.unifont) then
  add("variable", { path = paths.variable, size = 14 }, true)
  add("woff2", { path = paths.woff2, size = 14 }, false, "\238\160\128\238\160\129")
  add("57000-glyphs", { path = paths.unifont }, false).count = 1
end
return scenes
