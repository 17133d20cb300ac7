-- LÖVE, written as its users would.
local graphics = love.graphics

local engine = {}
local drawCalls

function engine.open(width, height)
  love.window.setMode(width, height, { vsync = 0, stencil = false })
end

function engine.clear()
  graphics.clear(0.2, 0.25, 0.3)
end

function engine.present()
  graphics.present()
end

function engine.stats()
  return drawCalls
end

function engine.screenshot(path)
  graphics.captureScreenshot(function(image)
    local file = assert(io.open(path, "wb"))
    assert(file:write(image:encode("png"):getString()))
    assert(file:close())
  end)
end

-- LÖVE opens no path outside the game's folder.
function engine.fileData(path)
  local file = assert(io.open(path, "rb"))
  local data = love.filesystem.newFileData(file:read "*a", path)
  file:close()
  return data
end

function engine.loadFont(font)
  local data = engine.fileData(font.path)
  if font.strip then return graphics.newImageFont(data, font.strip) end
  if font.page then return graphics.newFont(data, engine.fileData(font.page)) end
  local loaded = graphics.newFont(data, font.size)
  if font.fallback then loaded:setFallbacks(graphics.newFont(engine.fileData(font.fallback), font.size)) end
  return loaded
end

function engine.printPlainly(label)
  graphics.setColor(label.color)
  graphics.print(label.text, label.x, label.y)
end

local function printer(scene)
  local wrap, thickness = scene.wrap, scene.outline
  if wrap then
    return function(label)
      graphics.setColor(label.color)
      graphics.printf(label.text, label.x, label.y, wrap)
    end
  elseif thickness then
    return function(label)
      local text, x, y = label.text, label.x, label.y
      graphics.setColor(0, 0, 0)
      graphics.print(text, x - thickness, y)
      graphics.print(text, x + thickness, y)
      graphics.print(text, x, y - thickness)
      graphics.print(text, x, y + thickness)
      graphics.setColor(label.color)
      graphics.print(text, x, y)
    end
  end
  return engine.printPlainly
end

-- `printLabel` draws one label in the current font.
function engine.eachLabel(labels, printLabel)
  return function()
    local font
    for i = 1, #labels do
      local label = labels[i]
      if label.font ~= font then
        font = label.font
        graphics.setFont(font)
      end
      printLabel(label)
    end
  end
end

function engine.drawer(scene, labels)
  local draw = scene.love and scene.love(labels, graphics, engine) or engine.eachLabel(labels, printer(scene))
  local stats = {}
  return function()
    draw()
    drawCalls = graphics.getStats(stats).drawcalls -- present sets it back to 0
  end
end

return engine
