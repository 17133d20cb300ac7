-- The loop that bonsai shares with the engines that take its call: one renderText to a label.
return function(win, labels)
  return function()
    for i = 1, #labels do
      local label = labels[i]
      win:renderText(label.x, label.y, label.text, label.font, label.color)
    end
  end
end
