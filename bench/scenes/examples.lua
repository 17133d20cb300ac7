-- Wide scenes: the examples' screens without their scenery, under a player who presses a button every sixth frame.
local NO_EVENTS = {}

local function scene(name, buttons)
  local presses = {}
  for button in buttons:gmatch "%a+" do
    presses[#presses + 1] = {
      { type = "controllerdown", controller = 1, button = button },
      { type = "controllerup", controller = 1, button = button },
    }
  end
  local function bonsai(_, win)
    local frame = require("spec.support.examples").load(name) -- LÖVE reads this file too, and cannot load that
    local count = 0
    return function()
      count = count + 1
      frame(win, 1 / 60, count % 6 == 0 and presses[count / 6 % #presses + 1] or NO_EVENTS)
    end
  end
  return { name = "example-" .. name, count = 1, bonsai = bonsai, love = false }
end

return {
  scene("settings", "dpdown dpdown dpleft dpright dpdown rightshoulder dpup dpup"),
  scene("inventory", "dpright dpright dpdown dpleft dpleft dpup"),
  scene("scoreboard", "dpdown"),
  scene("pixel", "dpright dpright a dpleft dpleft"),
  scene("novel", "a"),
}
