local arguments = require "bonsai.cli.arguments"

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
    arguments.path,
  },
  run = require "bonsai.cli.still",
}
