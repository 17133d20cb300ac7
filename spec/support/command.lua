-- Runs the bonsai command, and reads the pictures that it writes.
local bonsai = require "bonsai"
local files = require "spec.support.files"
local pictures = require "spec.support.pictures"
local process = require "spec.support.process"

local command = { program = "lua5.4 " .. files.quote(process.root .. "/bin/bonsai") }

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
