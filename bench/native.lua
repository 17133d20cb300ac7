-- Makes the engine for one of the C modules in native/, which draw into the window of native/stage.c.
local stage = require "bench.native.stage"
local calls = require "bench.calls"

-- `module` has `loadFont(path, size, ideographCount)`, `renderer(wrap, outline)`, which returns an object
-- with bonsai's renderText, and `flush()`, which returns the frame's draw calls and bytes.
return function(module, needsCoreContext)
  local engine = { clear = stage.clear }
  local drawCalls, bytes

  -- An empty frame is flushed too, as bonsai's is, so that the same fixed cost is taken off each.
  function engine.present()
    drawCalls, bytes = module.flush()
    stage.present()
  end

  function engine.screenshot(path)
    module.flush()
    stage.screenshot(path)
  end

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
    return calls(module.renderer(scene.wrap or 0, scene.outline or 0), labels)
  end

  return engine
end
