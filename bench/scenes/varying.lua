-- Draws labels whose `opacity`, `rotation` or `scale` is a function of the frame's number and the label's.
local varying = {}

function varying.bonsai(key, valueOf, outline)
  return function(labels, win)
    local frame, style = 0, { outline = outline }
    return function()
      frame = frame + 1
      for i = 1, #labels do
        local label = labels[i]
        style.color, style[key] = label.color, valueOf(frame, i)
        win:renderText(label.x, label.y, label.text, label.font, style)
      end
    end
  end
end

function varying.love(key, valueOf)
  return function(labels, graphics)
    local frame, style = 0, { opacity = 1, rotation = 0, scale = 1 }
    return function()
      frame = frame + 1
      graphics.setFont(labels[1].font)
      for i = 1, #labels do
        local label = labels[i]
        style[key] = valueOf(frame, i)
        graphics.setColor(label.color[1], label.color[2], label.color[3], style.opacity)
        graphics.print(label.text, label.x, label.y, style.rotation, style.scale)
      end
    end
  end
end

return varying
