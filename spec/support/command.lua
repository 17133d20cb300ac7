-- Runs the bonsai command, and reads the pictures that it writes.
local bonsai = require "bonsai"
local files = require "spec.support.files"
local pictures = require "spec.support.pictures"
local process = require "spec.support.process"

-- From this file's own path, as a script that plays the user has another working folder.
local root = debug.getinfo(1, "S").source:gsub("\\", "/"):match "^@(.*)spec/support/"
local script = ((root:find "^/" or root:find "^%a:") and root or process.root .. "/") .. "bin/bonsai"
local command = { program = process.lua .. " " .. files.quote(script) }

-- Returns the exit code, stdout and stderr.
function command.run(folder, ...)
  local streams <close> = files.scratch()
  local output, _, code = process.run(command.program, { folder = folder, args = { ... }, errors = streams "errors" })
  return code or 0, output, (files.read(streams "errors"):gsub("\r\n", "\n"))
end

function command.picture(path)
  local image <close> = bonsai.loadImage(path)
  return pictures.new(image:pixels())
end

return command
