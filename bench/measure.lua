-- Starts a worker process for each engine in turn, and gathers their figures.
local files = require "spec.support.files"

local measure = {}

-- In the first, Mesa takes GL calls and draws nothing: what is left is the cost to the game's own thread.
local ENVIRONMENTS = { submit = "GALLIUM_NOOP=1 GALLIUM_THREAD=0", frame = "" }

function measure.isInstalled(engine)
  if engine == "love" then return select(2, files.run "command -v love") end
  return engine ~= "imgui" or package.searchpath("bench.native.imgui", package.cpath) ~= nil
end

-- The naive engine knows only ASCII on one line, and the wide scenes have code for bonsai and at most LÖVE.
local function canDraw(engine, scene)
  if engine == "naive" then return scene.name == "static" end
  if engine == "geometry" or scene.target then return true end
  return engine == "love" and scene.love ~= false
end

function measure.work(engine, mode, action, parameter, scenes)
  local names = {}
  for _, scene in ipairs(scenes) do
    if canDraw(engine, scene) then names[#names + 1] = files.quote(scene.name) end
  end
  if #names == 0 then return "" end
  local program = engine == "love" and "love bench/love" or files.quote(arg[-1]) .. " bench/work.lua"
  local output, succeeded = files.run(table.concat({
    ENVIRONMENTS[mode], program, engine, action, files.quote(tostring(parameter)), table.concat(names, " "),
  }, " "))
  if not succeeded then error(("the %s engine failed:\n%s"):format(engine, output), 0) end
  return output
end

-- Returns a function of an engine, a scene and a figure's name that gives its median over the rounds, or nil.
function measure.rounds(options, mode, action, parameter, scenes)
  local samples = {}
  for _ = 1, options.rounds do
    for _, engine in ipairs(options.engines) do
      local output = measure.work(engine, mode, action, parameter, scenes)
      for key, value in output:gmatch "figure\t([^\t]+\t[^\t]+)\t([^\n]+)" do
        local list = samples[engine .. key] or {}
        samples[engine .. key], list[#list + 1] = list, tonumber(value)
      end
    end
  end
  return function(engine, scene, figure)
    local list = samples[engine .. scene.name .. "\t" .. (figure or "median")] or {}
    table.sort(list)
    return list[(#list + 1) // 2]
  end
end

return measure
