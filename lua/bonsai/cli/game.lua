-- Runs the main.lua that was shipped beside the program. It may open its own window, or return a frame function.
local bonsai = require "bonsai"
local failure = require "bonsai.cli.failure"
local paths = require "bonsai.cli.paths"
local run = require "bonsai.cli.run"

---Only running a script shows which kind it is. That is harmless, as a frame script's top level runs on every save too.
---@param name string
---@return boolean isDone
---@return any problem why it stopped before it had a window
local function runAsProgram(name)
  local chunk, problem = loadfile(name, "t")
  if not chunk then return false, problem end

  local createWindow, hasWindow = bonsai.createWindow, false
  bonsai.createWindow = function(options)
    hasWindow = true
    return createWindow(options)
  end
  local succeeded, result = pcall(chunk, {})
  bonsai.createWindow = createWindow

  if succeeded then return hasWindow or type(result) ~= "function" end
  if hasWindow then error(result, 0) end
  return false, result
end

---@param script string an absolute path
return function(script)
  local name, modules = paths.enterFolderOf(script), {}
  for module in pairs(package.loaded) do modules[module] = true end

  local isDone, problem = runAsProgram(name)
  if isDone then return end

  -- The script's modules load again, so that they are watched for changes.
  for module in pairs(package.loaded) do
    if not modules[module] then package.loaded[module] = nil end
  end
  local succeeded, reason = pcall(run.run, { script = name })
  if succeeded then return end
  -- With no display, there was no window to show the script's own error in.
  if problem and tostring(reason):find "no display" then failure.warn(tostring(problem)) end
  error(reason, 0)
end
