-- Wide scenes: what a style does to text.
local calls = require "bench.calls"
local paths = require "bench.paths"
local varying = require "bench.scenes.varying"

local OUTLINE = { width = 2, color = { 0, 0, 0 } }

local PERIOD = 100

local function cycle(frame, i)
  return (frame + i) % PERIOD / PERIOD
end

-- A frame is warm once every value has come round. The hitches' zoom is the cold case.
local function varied(name, key, valueOf)
  return { name = name, warmUp = PERIOD, bonsai = varying.bonsai(key, valueOf), love = varying.love(key, valueOf) }
end

local function styled(style)
  return function(labels, win)
    return function()
      for i = 1, #labels do
        local label = labels[i]
        style.color = label.color
        win:renderText(label.x, label.y, label.text, label.font, style)
      end
    end
  end
end

local function printShadowed(labels, graphics, engine)
  return engine.eachLabel(labels, function(label)
    graphics.setColor(0, 0, 0)
    graphics.print(label.text, label.x + 2, label.y + 2)
    graphics.setColor(label.color)
    graphics.print(label.text, label.x, label.y)
  end)
end

local function printRightAligned(labels, graphics, engine)
  return engine.eachLabel(labels, function(label)
    graphics.setColor(label.color)
    graphics.print(label.text, label.x - label.font:getWidth(label.text), label.y)
  end)
end

local clipped = { name = "clipped", renew = 1 }

function clipped.bonsai(labels, win)
  local draw = calls(win, labels)
  return function()
    win:clip(40, 40, 1200, 640)
    draw()
  end
end

function clipped.love(labels, graphics, engine)
  local draw = engine.eachLabel(labels, engine.printPlainly)
  return function()
    graphics.setScissor(40, 40, 1200, 640)
    draw()
    graphics.setScissor()
  end
end

return {
  { name = "anchored", renew = 1, bonsai = styled { anchor = "topright" }, love = printRightAligned },
  clipped,
  { name = "outline", outline = 2 },
  { name = "shadow", bonsai = styled { shadow = { x = 2, y = 2, color = { 0, 0, 0 } } }, love = printShadowed },
  { name = "blurred", bonsai = styled { shadow = { x = 2, y = 2, blur = 4, color = { 0, 0, 0 } } }, love = false },
  varied("fading", "opacity", cycle),
  { name = "fading-outline", bonsai = varying.bonsai("opacity", cycle, OUTLINE), love = false },
  varied("rotated", "rotation", function(frame, i) return cycle(frame, i) * 2 * math.pi end),
  varied("zooming", "scale", function(frame, i) return 0.5 + cycle(frame, i) * 2 end),
  {
    name = "vector", count = 100, fonts = { { path = paths.sans, size = 48 } }, room = { 500, 70 },
    bonsai = styled { vector = true }, love = false,
  },
}
