local arguments = require "bonsai.cli.arguments"
local pseudo = require "bonsai.cli.pseudo"
local steps = require "bonsai.cli.steps"

---@type bonsai.cli.Command
return {
  name = "shot",
  about = "Render a script to a PNG, with no display",
  operands = {
    arguments.script,
    { name = "picture", about = "the .png file to write", read = arguments.fileEndingIn ".png" },
  },
  options = {
    arguments.size,
    { name = "time", value = "SECONDS", about = "how long the script runs first, at 60 frames a second (0)",
      read = arguments.number(0, 3600) },
    { name = "input", value = "STEPS", about = "what a player does before that, as in 'click play; pad a'",
      read = steps.parse },
    { name = "check", about = "list the HUD's overflows and missing glyphs, and fail if there are any" },
    pseudo,
    arguments.path,
  },
  run = require "bonsai.cli.still",
}
