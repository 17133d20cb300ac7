-- Plays someone who edits files while `bonsai run` shows them. For scripts that process.lua runs with a display.
local command = require "spec.support.command"
local desktop = require "spec.support.desktop"
local files = require "spec.support.files"

local editor = {}

-- Starts `bonsai run` on a script in the working folder. Its output goes to the file "log".
function editor.start(script)
  files.write("log", "")
  local run = ("echo $$; exec %s run %s --size 320x200 >>log 2>&1"):format(command.program, files.quote(script))
  editor.pipe = assert(io.popen("sh -c " .. files.quote(run) .. "; echo $?"))
  editor.process = editor.pipe:read "l"
  editor.window = desktop.waitUntil(function()
    return files.run("xdotool search --onlyvisible --name 'lua$'"):match "^%d+"
  end, "the window")
  desktop.xdotool("windowfocus --sync " .. editor.window)
end

local read = 0

-- Waits for output that matches a pattern, after that of the last wait, and returns it or its capture.
function editor.expect(pattern)
  local found, result = pcall(desktop.waitUntil, function()
    local log = files.read "log"
    local first, last, capture = log:find(pattern, read + 1)
    read = last or read
    return first and (capture or log:sub(first, last))
  end, pattern)
  if found then return result end
  os.execute("kill " .. editor.process)
  error(result .. " in:\n" .. files.read "log", 2)
end

-- The exit code.
function editor.wait()
  return editor.pipe:read "n", editor.pipe:close()
end

return editor
