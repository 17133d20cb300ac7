local bonsai = require "bonsai"
local arguments = require "bonsai.cli.arguments"
local live = require "bonsai.cli.live"
local paths = require "bonsai.cli.paths"
local still = require "bonsai.cli.still"

local PICTURE_SECONDS = 4

---The rock installs the examples inside the module's folder; a checkout has them at its top.
local function findDemo()
  local installed = paths.home .. "../examples/demo.lua"
  return paths.exists(installed) and installed or paths.home .. "../../../examples/demo.lua"
end

---@type bonsai.cli.Command
return {
  name = "demo",
  about = "Show the demo, or with no display render it to a PNG",
  operands = {},
  options = {
    { name = "out", value = "PICTURE", about = "where it goes with no display (bonsai-demo.png)",
      read = arguments.fileEndingIn ".png" },
    arguments.path,
  },
  run = function(given)
    local opened, win = pcall(bonsai.createWindow,
      { title = "bonsai-text", resizable = true, headless = false, path = given.path })
    if opened then return live(win, findDemo()) end
    if not tostring(win):find "no display" then error(win, 0) end
    local picture = paths.absolute(given.out or "bonsai-demo.png")
    still { script = findDemo(), picture = picture, time = PICTURE_SECONDS, path = given.path }
    print("There is no display, so the demo was drawn to " .. picture)
  end,
}
