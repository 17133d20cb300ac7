-- Show this with `bonsai run`. Each save appears at once.
local bonsai = require "bonsai"

local title = bonsai.systemFont("sans", { size = 48, bold = true })

return function(win, dt, _, state)
  state.seconds = (state.seconds or 0) + dt
  win:renderText(40, 40, "Hello", title, { color = "#ffcc33", outline = { width = 2 } })
  win:renderText(40, 110, ("%.1f s"):format(state.seconds))
end
