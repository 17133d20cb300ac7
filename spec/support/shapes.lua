-- Geometry on the loops that `font:glyphOutline` gives.
local shapes = {}

-- The distance from a point to the ink: 0 inside it.
function shapes.distance(loops, x, y)
  local least, inside = math.huge, false
  for _, loop in ipairs(loops) do
    local ax, ay = loop[#loop - 1], loop[#loop]
    for i = 1, #loop, 2 do
      local dx, dy = loop[i] - ax, loop[i + 1] - ay
      local t = math.max(0, math.min(1, ((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy)))
      least = math.min(least, (ax + t * dx - x) ^ 2 + (ay + t * dy - y) ^ 2)
      if (ay > y) ~= (loop[i + 1] > y) and x < ax + (y - ay) * dx / dy then inside = not inside end
      ax, ay = loop[i], loop[i + 1]
    end
  end
  return inside and 0 or math.sqrt(least)
end

return shapes
