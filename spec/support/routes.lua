-- Closes the fast routes of src/base/routes.h, and tells which routes were taken.
-- FAST_ROUTES=off closes them for a whole run, in which every spec of a fast route must fail.
require "bonsai"

local switches = debug.getregistry()["bonsai.routes"]
local routes = {}

local function restore()
  if os.getenv "FAST_ROUTES" == "off" then switches.close(true) else switches.close() end
end

local function finish(cleanUp, succeeded, ...)
  cleanUp()
  if not succeeded then error(..., 0) end
  return ...
end

-- Returns what `run()` does with the named fast routes closed, or with all of them.
function routes.without(run, ...)
  if ... then switches.close(...) else switches.close(true) end
  return finish(restore, pcall(run))
end

-- The set of the names of the routes that `run()` takes.
function routes.taken(run)
  local taken
  switches.watch(true)
  finish(function() taken = switches.watch(false) end, pcall(run))
  return taken
end

restore()
return routes
