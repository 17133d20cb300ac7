-- Starts a worker process for each engine in turn, and gathers their figures.
local files = require "spec.support.files"

local Bench = {}
Bench.__index = Bench

-- In the first, Mesa takes GL calls and draws nothing: what is left is the cost to the game's own thread.
local DRIVERS = { submit = "GALLIUM_NOOP=1 GALLIUM_THREAD=0", frame = "" }

local LUAJIT_MODULE = "build/luajit/bonsai/core.so"
local IN_LOVE = "LUA_CPATH='build/luajit/?.so' love bench/love"

local function filter(list, keep)
  local kept = {}
  for _, item in ipairs(list) do kept[#kept + 1] = keep(item) and item or nil end
  return kept
end

local function isInstalled(engine)
  if engine:find "love$" then
    return select(2, files.run "command -v love") and (engine ~= "in-love" or files.exists(LUAJIT_MODULE))
  end
  local isOptional = engine == "imgui" or engine == "pango"
  return not isOptional or package.searchpath("bench.native." .. engine, package.cpath) ~= nil
end

-- The naive engine knows only ASCII on one line, and only the plain scenes have targets and suit every engine.
local function canDraw(engine, scene, driver)
  if engine == "naive" then return scene.name == "static" end
  if engine == "pango" then return scene.pango and driver == "submit" end
  if scene.panels then return engine == "geometry" or engine == "immediate" or engine == "imgui" end
  if engine == "floor" then return scene.target and driver == "submit" end
  return engine == "geometry" or scene.target or engine == "love" and scene.love ~= false
end

local function work(engine, driver, action, parameter, scenes)
  local program = engine:find "love$" and IN_LOVE or files.quote(arg[-1]) .. " bench/work.lua"
  local words = { DRIVERS[driver], program, engine, action, files.quote(tostring(parameter)) }
  local drawn = filter(scenes, function(scene) return canDraw(engine, scene, driver) end)
  if #drawn == 0 then return "" end
  for _, scene in ipairs(drawn) do words[#words + 1] = files.quote(scene.name) end
  local output, succeeded = files.run(table.concat(words, " "))
  if not succeeded then error(("the %s engine failed:\n%s"):format(engine, output), 0) end
  return output
end

-- More labels than this are slow to read from a heap that earlier scenes have left full of holes.
local MOST_LABELS_IN_A_SHARED_PROCESS = 5000

local function workOn(engine, driver, action, parameter, scenes)
  local shared, outputs = {}, {}
  for _, scene in ipairs(scenes) do
    if scene.count > MOST_LABELS_IN_A_SHARED_PROCESS then
      outputs[#outputs + 1] = work(engine, driver, action, parameter, { scene })
    else
      shared[#shared + 1] = scene
    end
  end
  return table.concat(outputs) .. work(engine, driver, action, parameter, shared)
end

-- Those of the scenes that were asked for.
function Bench:chosen(scenes)
  return filter(scenes, function(scene) return #filter(self.scenes, function(other) return other == scene end) > 0 end)
end

-- Returns a function of an engine, a scene and a figure's name that gives its least over the rounds, or nil: a busy
-- machine only ever adds time. `only` is the set of the engines that take part, if they are not the usual ones.
function Bench:run(driver, action, scenes, seconds, only)
  local function takesPart(engine)
    if only then return only[engine] end
    return not engine:find "%-love$"
  end
  local least = {}
  for _ = 1, self.rounds do
    for _, engine in ipairs(filter(self.engines, takesPart)) do
      local output = workOn(engine, driver, action, seconds or self.seconds, scenes)
      for key, value in output:gmatch "figure\t([^\t]+\t[^\t]+)\t([^\n]+)" do
        least[engine .. key] = math.min(least[engine .. key] or math.huge, tonumber(value))
      end
    end
  end
  return function(engine, scene, figure)
    return least[engine .. scene.name .. "\t" .. (figure or "median")]
  end
end

function Bench:screenshots(folder)
  for _, engine in ipairs(self.engines) do
    work(engine, "frame", "screenshot", ("%s/%s-"):format(folder, engine), self.scenes)
  end
end

return {
  -- `options` has the scenes, the engines, the rounds, and the seconds for a scene in a round.
  new = function(options)
    options.engines = filter(options.engines, function(engine)
      if isInstalled(engine) then return true end
      print(engine .. " is skipped: `scripts/install-packages bench` installs it")
    end)
    return setmetatable(options, Bench)
  end,
}
