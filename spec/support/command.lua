-- Runs the bonsai command, and reads the pictures that it writes.
local bonsai = require "bonsai"
local files = require "spec.support.files"
local pictures = require "spec.support.pictures"
local process = require "spec.support.process"

-- From this file's own path, as a script that plays the user has another working folder.
local root = select(2, ...):match "^(.*)spec/support/"
local command = { program = "lua5.4 " .. files.quote((root:find "^/" and root or process.root .. "/") .. "bin/bonsai") }

-- Returns the exit code, stdout and stderr.
function command.run(folder, ...)
  local streams <close> = files.scratch()
  local capture = ([[sh -c '"$@" >%s 2>%s; echo $?' -]]):format(streams "out", streams "err")
  local status = process.run(command.program, { folder = folder, args = { ... }, wrapper = capture })
  return tonumber(status), files.read(streams "out"), files.read(streams "err")
end

function command.picture(path)
  local image <close> = bonsai.loadImage(path)
  return pictures.new(image:pixels())
end

return command
