-- Runs Lua, and C programs of ours, in a process of their own that finds this build of the module and has the
-- sanitizers if the specs do. Each function returns what was printed and whether it succeeded, and takes:
--   env       variables to set; false unsets one
--   args      a list of arguments
--   display   true gives it an X server of its own, of 1280x720; otherwise it has no display
--   wrapper   a shell command that runs the rest of its arguments, inside that X server
--   folder    where it runs
--   errors    a file for its stderr, which otherwise is part of what it printed
--   timeout   in seconds (60)
local files = require "spec.support.files"

local process = {}

process.root = files.workingFolder()
process.lua = os.getenv "SPEC_LUA" or "lua5.4"

local function environment(variables)
  local words = { "env" }
  for name, value in pairs(variables) do
    table.insert(words, value and #words + 1 or 2, value and files.quote(name .. "=" .. value) or "-u " .. name)
  end
  local preload = os.getenv "LD_PRELOAD"
  if preload and variables.LD_PRELOAD == nil then words[#words + 1] = files.quote("LD_PRELOAD=" .. preload) end
  return table.concat(words, " ")
end

local function unixPrefix(options)
  return table.concat({
    "unset DISPLAY WAYLAND_DISPLAY; cd", files.quote(options.folder or "."), "&&",
    options.display and "xvfb-run -a -s '-screen 0 1280x720x24 -noreset'" or "",
    options.wrapper or "",
    "timeout -k 5", tostring(options.timeout or 60), environment(options.env or {}),
  }, " ")
end

-- Wine's desktop starts with the first window. Started by a child, it would hold that child's pipe open for ever.
local firstWindow

local function windowsPrefix(options)
  firstWindow = firstWindow or require "bonsai".createWindow { width = 1, height = 1, headless = true }
  if options.display or options.wrapper then files.needUnix(options.display and "xvfb-run" or "a wrapper") end
  local steps = { "cd /d " .. files.quote((options.folder or "."):gsub("/", "\\")) }
  for name, value in pairs(options.env or {}) do
    if name:find "^MESA_" or name:find "^GALLIUM_" then files.needUnix "Mesa's variables" end
    steps[#steps + 1] = ('set "%s=%s"'):format(name, value or "")
  end
  return table.concat(steps, "& ") .. "&"
end

-- `command` is a program and its first arguments, quoted for the shell. A failure's third result is its exit code.
function process.run(command, options)
  options = options or {}
  local words = { (files.onWindows and windowsPrefix or unixPrefix)(options), command }
  for _, argument in ipairs(options.args or {}) do words[#words + 1] = files.quote(tostring(argument)) end
  words[#words + 1] = options.errors and "2>" .. files.quote(options.errors) or "2>&1"
  return (files.onWindows and files.capture or files.run)(table.concat(words, " "))
end

function process.script(path, options)
  return process.run(process.lua .. " " .. files.quote(path), options)
end

function process.code(source, options)
  local scratch <close> = files.scratch()
  return process.script(files.write(scratch "script.lua", source), options)
end

local function make(target, unset)
  local output, succeeded = files.run(("env -u MAKEFLAGS %s make -s %s"):format(unset, files.quote(target)))
  assert(succeeded, output)
  return process.root .. "/" .. target
end

-- Builds one C file against the project's libraries and Lua, and returns the path of the result, for `files.run` or
-- `process.run`. With `suffix` ".so" it is a library for `package.loadlib`.
function process.build(source, suffix)
  local folder = os.getenv "PROGRAMS" or "build/programs"
  local target = folder .. "/" .. source:gsub("%.c$", "")
  -- There is no make under Wine, so `make windows` has built those that are portable.
  local built = process.root .. "/" .. target .. (suffix and ".dll" or ".exe")
  if files.onWindows and files.exists(built) then return built end
  return make(target .. (suffix or ""), "-u BUILD -u CFLAGS")
end

-- A LUA_CPATH for this build of the module with failing_memory.c and least_gl.c linked in.
function process.failingModule()
  local module = make((os.getenv "BUILD" or "build/release") .. "/failing/bonsai/core.so", "")
  return (module:gsub("bonsai/core%.so$", "?.so"))
end

return process
