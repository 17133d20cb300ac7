-- Wide scenes: calls other than drawing a string.
local calls = require "bench.calls"
local paths = require "bench.paths"

local function each(labels, act)
  return function()
    for i = 1, #labels do act(labels[i]) end
  end
end

local sprites = { name = "sprites", count = 20000, room = { 16, 16 }, text = tostring }

function sprites.bonsai(labels, win, bonsai)
  local image = bonsai.loadImage(paths.sprite)
  return function()
    for i = 1, #labels do
      local label = labels[i]
      win:drawImage(image, label.x, label.y)
    end
  end
end

function sprites.love(labels, graphics, engine)
  local image = graphics.newImage(engine.fileData(paths.sprite))
  return function()
    graphics.setColor(1, 1, 1)
    for i = 1, #labels do
      local label = labels[i]
      graphics.draw(image, label.x, label.y)
    end
  end
end

-- Both fill their batch again in each frame, as they would for sprites that move.
local batch = { name = "sprite-batch", count = 20000, room = { 16, 16 }, text = tostring }

function batch.bonsai(labels, win, bonsai)
  local image, positions = bonsai.loadImage(paths.sprite), {}
  return function()
    for i = 1, #labels do
      local label, last = labels[i], 2 * i
      positions[last - 1], positions[last] = label.x, label.y
    end
    win:drawImages(image, positions)
  end
end

function batch.love(labels, graphics, engine)
  local spriteBatch = graphics.newSpriteBatch(graphics.newImage(engine.fileData(paths.sprite)), #labels, "stream")
  return function()
    spriteBatch:clear()
    for i = 1, #labels do
      local label = labels[i]
      spriteBatch:add(label.x, label.y)
    end
    graphics.setColor(1, 1, 1)
    graphics.draw(spriteBatch)
  end
end

local rectangles = { name = "rectangles", count = 10000, room = { 12, 4 }, text = tostring }

function rectangles.bonsai(labels, win)
  return function()
    for i = 1, #labels do
      local label = labels[i]
      win:drawRect(label.x, label.y, 12, 4, label.color)
    end
  end
end

function rectangles.love(labels, graphics)
  return function()
    for i = 1, #labels do
      local label = labels[i]
      graphics.setColor(label.color)
      graphics.rectangle("fill", label.x, label.y, 12, 4)
    end
  end
end

-- What does not change is recorded once. LÖVE keeps it in the objects that it has for that.
local function recorded(scene, direct)
  scene.loveTarget, scene.warmUp = 5, 8
  function scene.bonsai(labels, win, bonsai)
    local recording = win:record(direct(labels, win, bonsai))
    return function() win:drawRecording(recording) end
  end
  return scene
end

local recordedText = recorded({ name = "recorded-text" }, function(labels, win) return calls(win, labels) end)

function recordedText.love(labels, graphics)
  for _, label in ipairs(labels) do label.object = graphics.newText(label.font, label.text) end
  return each(labels, function(label)
    graphics.setColor(label.color)
    graphics.draw(label.object, label.x, label.y)
  end)
end

-- Both engines make one draw call from a static buffer.
local recordedSprites =
  recorded({ name = "recorded-sprites", count = 20000, room = { 16, 16 }, text = tostring }, sprites.bonsai)

local function staticBatch(graphics, image, labels, count)
  local spriteBatch = graphics.newSpriteBatch(image, count, "static")
  for i = 1, count do spriteBatch:add(labels[i].x, labels[i].y) end
  return spriteBatch
end

function recordedSprites.love(labels, graphics, engine)
  local spriteBatch = staticBatch(graphics, graphics.newImage(engine.fileData(paths.sprite)), labels, #labels)
  graphics.setColor(1, 1, 1)
  return function() graphics.draw(spriteBatch) end
end

-- One small group of sprites, such as a row of hearts, is drawn at each label's place.
local GROUP = {}
for i = 1, 10 do GROUP[i] = { x = i * 16 - 16, y = 0 } end
local recordedGroups = { name = "recorded-groups", loveTarget = 5, room = { 160, 16 }, text = tostring }

function recordedGroups.bonsai(labels, win, bonsai)
  local recording = win:record(sprites.bonsai(GROUP, win, bonsai))
  return function()
    for i = 1, #labels do
      local label = labels[i]
      win:drawRecording(recording, label.x, label.y)
    end
  end
end

function recordedGroups.love(labels, graphics, engine)
  local spriteBatch = staticBatch(graphics, graphics.newImage(engine.fileData(paths.sprite)), GROUP, #GROUP)
  graphics.setColor(1, 1, 1)
  return function()
    for i = 1, #labels do
      local label = labels[i]
      graphics.draw(spriteBatch, label.x, label.y)
    end
  end
end

local measure = { name = "measure", renew = 1 }

function measure.bonsai(labels)
  return each(labels, function(label) label.width = label.font:measure(label.text) end)
end

function measure.love(labels)
  return each(labels, function(label) label.width = label.font:getWidth(label.text) end)
end

-- Retained texts, with `set` for those whose string is new.
local function retained(name, renew)
  local function drawer(labels, make, draw)
    for _, label in ipairs(labels) do label.object, label.shown = make(label), label.text end
    return each(labels, function(label)
      if label.shown ~= label.text then
        label.shown = label.text
        label.object:set(label.text)
      end
      draw(label)
    end)
  end

  local scene = { name = name, renew = renew }
  function scene.bonsai(labels, win, bonsai)
    return drawer(labels, function(label) return bonsai.newText(label.text, label.font) end, function(label)
      win:renderText(label.x, label.y, label.object, label.color)
    end)
  end
  function scene.love(labels, graphics)
    return drawer(labels, function(label) return graphics.newText(label.font, label.text) end, function(label)
      graphics.setColor(label.color)
      graphics.draw(label.object, label.x, label.y)
    end)
  end
  return scene
end

-- Both build their rich text in each frame, from the same values.
local markup = { name = "markup", renew = 10, room = { 260, 30 } }

function markup.bonsai(labels, win, bonsai)
  local values = {}
  return each(labels, function(label)
    values.loot = label.text
    win:renderText(label.x, label.y, bonsai.markup("Found [color=#ffcc33]{loot}[/color]!", values), label.font)
  end)
end

function markup.love(labels, graphics, engine)
  local white = { 1, 1, 1 }
  local pieces = { white, "Found ", { 1, 0.8, 0.2 }, "", white, "!" }
  graphics.setColor(white)
  return engine.eachLabel(labels, function(label)
    pieces[4] = label.text
    graphics.print(pieces, label.x, label.y)
  end)
end

return {
  sprites, batch, rectangles, recordedText, recordedSprites, recordedGroups, measure, retained "text",
  retained("text-set", 1), markup,
}
