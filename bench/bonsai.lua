-- Makes the engine for one of bonsai's paths.
local bonsai = require "bonsai"
local calls = require "bench.calls"

local BACKGROUND = { 0.2, 0.25, 0.3 }

local function loadFont(font)
  if font.family then return bonsai.systemFont(font.family, font.size) end
  return bonsai.loadFont(font.path, {
    size = font.size,
    grid = font.strip and { chars = font.strip },
    fallback = font.fallback and { bonsai.loadFont(font.fallback, font.size) },
  })
end

return function(path)
  local engine, win, guest = { loadFont = loadFont }, nil, nil

  function engine.open(width, height)
    win = bonsai.createWindow { width = width, height = height, vsync = false, path = path }
  end

  function engine.use(window) win = window end
  function engine.clear() win:clear(BACKGROUND) end
  function engine.present() win:present() end
  function engine.screenshot(file) win:screenshot(file) end

  function engine.stats()
    local stats = (guest or win):stats()
    return stats.drawCalls, stats.bytesUploaded
  end

  function engine.drawer(scene, labels)
    guest = nil
    if scene.bonsai then
      local draw
      draw, guest = scene.bonsai(labels, win, bonsai, engine)
      return draw
    end
    if scene.wrap or scene.outline then
      for _, label in ipairs(labels) do
        local outline = scene.outline and { width = scene.outline, color = { 0, 0, 0 } }
        label.color = { color = label.color, width = scene.wrap, outline = outline }
      end
    end
    return calls(win, labels)
  end

  return engine
end
