-- Makes the engine for one of the C modules in native/, which draw into the window of native/stage.c.
local stage = require "bench.native.stage"
local calls = require "bench.calls"

-- `module` has `loadFont(path, size, ideographCount)`, `renderer(wrap, outline)`, which returns an object
-- with bonsai's renderText, and `flush()`, which returns the frame's draw calls and bytes.
return function(module, needsCoreContext)
  local engine = { clear = stage.clear, present = stage.present, screenshot = stage.screenshot }
  local drawCalls, bytes

  function engine.open(width, height)
    stage.open(width, height, needsCoreContext)
  end

  function engine.loadFont(font, scene)
    return module.loadFont(font.path, font.size, scene.ideographs or 0)
  end

  function engine.stats()
    return drawCalls, bytes
  end

  function engine.drawer(scene, labels)
    local draw = calls(module.renderer(scene.wrap or 0, scene.outline or 0), labels)
    return function()
      draw()
      drawCalls, bytes = module.flush()
    end
  end

  return engine
end
