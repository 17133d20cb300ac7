-- How the command fails: a message on stderr, and an exit code.
local failure = {}

local FAILED, MISUSED, INTERRUPTED = 1, 2, 130

---Stops the command because of how it was called.
---@param message string
---@return any
function failure.usage(message)
  error { usage = message }
end

---Calls a function whose errors are meant for the user, who has no use for our line numbers.
---@param action function
---@return any
function failure.call(action, ...)
  local succeeded, result = pcall(action, ...)
  if not succeeded then error(result, 0) end
  return result
end

---Whether an error is the one that Lua's interpreter raises on Ctrl-C.
---@param problem any
---@return boolean
function failure.isInterrupt(problem)
  return type(problem) == "string" and problem:find "interrupted!$" ~= nil
end

---@param message string
function failure.warn(message)
  io.stderr:write("bonsai: ", message, "\n")
end

---@param problem any
---@return integer exitCode
function failure.report(problem)
  if failure.isInterrupt(problem) then return INTERRUPTED end
  local usage = type(problem) == "table" and problem.usage
  failure.warn(usage or tostring(problem))
  return usage and MISUSED or FAILED
end

return failure
