local bonsai = require "bonsai"
local arguments = require "bonsai.cli.arguments"
local failure = require "bonsai.cli.failure"
local live = require "bonsai.cli.live"
local pseudo = require "bonsai.cli.pseudo"

---@type bonsai.cli.Command
return {
  name = "run",
  about = "Show a script in a window, and reload it on each save",
  operands = { arguments.script },
  options = { arguments.size, arguments.path, pseudo, { name = "fullscreen", about = "take the whole desktop" } },
  run = function(given)
    failure.call(bonsai.fileStamp, given.script)
    local size = given.size or {}
    local opened, win = pcall(bonsai.createWindow, {
      title = given.script, width = size.width, height = size.height, resizable = true,
      fullscreen = given.fullscreen, path = given.path,
    })
    if not opened then
      error((tostring(win):gsub("(no display.-);.*", "%1; 'bonsai shot' draws to a file without one")), 0)
    end
    bonsai.setPseudoLanguage(given.pseudo)
    live(win, given.script)
  end,
}
