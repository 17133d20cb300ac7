local USAGE = [[
make bench [BENCH='OPTIONS']

  --modes LIST        submit, frame
  --scenes LIST       by name, such as hud,cjk
  --engines LIST      geometry, immediate, love, imgui, naive, floor
  --rounds N          how often each engine takes its turn (3)
  --seconds S         CPU time for a scene in each turn (0.25)
  --screenshots DIR   save each engine's picture of each scene, and time nothing

make profile SCENE=hud [ENGINE=geometry] [FRAMES=1000] [TOOL='perf record -g'] loops one scene's submit cost.
]]

local files = require "spec.support.files"
local measure = require "bench.measure"
local report = require "bench.report"

local ms, number, ratio = report.ms, report.number, report.ratio

local function fail(message)
  io.stderr:write(message, "\n\n", USAGE)
  os.exit(2)
end

-- Those of `all` that a comma-separated list names.
local function choose(all, list)
  if not list then return all end
  local byName, chosen = {}, {}
  for _, item in ipairs(all) do byName[item.name or item] = item end
  for name in list:gmatch "[^,]+" do chosen[#chosen + 1] = byName[name] or fail("unknown name: " .. name) end
  return chosen
end

local function filter(list, keep)
  local kept = {}
  for _, item in ipairs(list) do kept[#kept + 1] = keep(item) and item or nil end
  return kept
end

local function readOptions()
  local given = {}
  for i = 1, #arg, 2 do
    if not (arg[i]:match "^%-%-%l+$" and USAGE:find(arg[i] .. " ", 1, true) and arg[i + 1]) then
      fail("unknown option, or no value: " .. arg[i])
    end
    given[arg[i]:sub(3)] = arg[i + 1]
  end
  local engines = choose({ "geometry", "love", "immediate", "imgui", "naive", "floor" }, given.engines)
  return {
    modes = choose({ "submit", "frame" }, given.modes),
    scenes = choose(require "bench.scenes", given.scenes),
    engines = filter(engines, function(engine)
      return measure.isInstalled(engine) or print(engine .. " is not installed, and is skipped")
    end),
    rounds = tonumber(given.rounds or 3) or fail "--rounds takes a number",
    seconds = tonumber(given.seconds or 0.25) or fail "--seconds takes a number",
    screenshots = given.screenshots,
  }
end

local function reportSteps(title, figure, scenes)
  local scene = filter(scenes, function(candidate) return figure("naive", candidate) end)[1]
  if not scene then return end
  local steps = {
    { "a bind and a quad to each glyph", "naive" },
    { "batched immediate mode", "immediate" },
    { "points through the geometry shader", "geometry" },
  }
  report.table(("What each step buys on %s: %s"):format(scene.name, title), { "", "ms", "draw calls", "faster" }, steps,
    function(step)
      local cost = figure(step[2], scene)
      return { step[1], ms(cost), number("%.0f", figure(step[2], scene, "drawCalls")), ratio(figure("naive", scene), cost) }
    end)
end

local modes = {}

function modes.submit(options)
  local figure = measure.rounds(options, "submit", "time", options.seconds, options.scenes)
  report.table("Submit cost in ms. The targets: as listed against LÖVE, 1x against ImGui, 0.5x for the immediate path.",
    { "scene", "geometry", "immediate", "LÖVE", "ImGui", "bare calls", "target", "vs LÖVE", "vs ImGui", "immediate vs LÖVE" },
    options.scenes, function(scene)
      local ours, immediate = figure("geometry", scene), figure("immediate", scene)
      local love, imgui = figure("love", scene), figure("imgui", scene)
      return {
        scene.name, ms(ours), ms(immediate), ms(love), ms(imgui), ms(figure("floor", scene)), scene.target .. "x",
        ratio(love, ours, scene.target), ratio(imgui, ours, 1), ratio(love, immediate, 0.5),
      }
    end)
  report.table("Draw calls and KiB uploaded in a frame. LÖVE does not count its bytes.",
    { "scene", "geometry", "immediate", "LÖVE", "ImGui", "geometry KiB", "immediate KiB", "ImGui KiB" },
    options.scenes, function(scene)
      local function calls(engine) return number("%.0f", figure(engine, scene, "drawCalls")) end
      local function kib(engine) return number("%.0f", figure(engine, scene, "bytes"), 1 / 1024) end
      return {
        scene.name, calls "geometry", calls "immediate", calls "love", calls "imgui",
        kib "geometry", kib "immediate", kib "imgui",
      }
    end)
  reportSteps("submit cost", figure, options.scenes)
end

function modes.frame(options)
  local drawing = filter(options.engines, function(engine) return engine ~= "floor" end)
  local figure = measure.rounds({ rounds = options.rounds, engines = drawing }, "frame", "time", options.seconds,
    options.scenes)
  report.table("Whole frame in ms of CPU time, on all threads. The target: 1.5x against LÖVE.",
    { "scene", "geometry", "immediate", "LÖVE", "ImGui", "vs LÖVE", "vs ImGui" }, options.scenes, function(scene)
      local ours, love, imgui = figure("geometry", scene), figure("love", scene), figure("imgui", scene)
      return {
        scene.name, ms(ours), ms(figure("immediate", scene)), ms(love), ms(imgui), ratio(love, ours, 1.5), ratio(imgui, ours),
      }
    end)
  reportSteps("whole frame", figure, options.scenes)
end

local options = readOptions()
if options.screenshots then
  files.run("mkdir -p " .. files.quote(options.screenshots))
  for _, engine in ipairs(options.engines) do
    measure.work(engine, "frame", "screenshot", ("%s/%s-"):format(options.screenshots, engine), options.scenes)
  end
else
  for _, mode in ipairs(options.modes) do modes[mode](options) end
end
