-- Wide scenes: drawing somewhere other than straight on the window.
local calls = require "bench.calls"

-- Each label is drawn on a canvas, which is then drawn on the window.
local canvases = { name = "canvases", count = 100 }

function canvases.bonsai(labels, win)
  for _, label in ipairs(labels) do label.canvas = win:newCanvas(200, 30) end
  return function()
    for _, label in ipairs(labels) do
      win:setCanvas(label.canvas)
      win:clear()
      win:renderText(0, 0, label.text, label.font, label.color)
    end
    win:setCanvas()
    for _, label in ipairs(labels) do win:drawImage(label.canvas, label.x, label.y) end
  end
end

function canvases.love(labels, graphics)
  for _, label in ipairs(labels) do label.canvas = graphics.newCanvas(200, 30) end
  return function()
    graphics.setFont(labels[1].font)
    for _, label in ipairs(labels) do
      graphics.setCanvas(label.canvas)
      graphics.clear()
      graphics.setColor(label.color)
      graphics.print(label.text, 0, 0)
    end
    graphics.setCanvas()
    graphics.setColor(1, 1, 1)
    for _, label in ipairs(labels) do graphics.draw(label.canvas, label.x, label.y) end
  end
end

-- The window stands in for a host, whose GL state is saved and restored around each flush.
local attached = { name = "attached", love = false }

function attached.bonsai(labels, _, bonsai)
  local guest = bonsai.attach()
  local draw = calls(guest, labels)
  return function()
    draw()
    guest:flush()
  end, guest
end

return { canvases, attached }
