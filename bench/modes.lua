-- The benchmarks: what each runs, and the tables that it prints.
local report = require "bench.report"
local groups = require "bench.scenes"

local ms, number, ratio = report.ms, report.number, report.ratio

local modes = {}

local STEPS = {
  { engine = "naive", name = "a bind and a quad to each glyph" },
  { engine = "immediate", name = "batched immediate mode" },
  { engine = "geometry", name = "points through the geometry shader" },
}

local function reportSteps(title, figure, scenes)
  for _, scene in ipairs(scenes) do
    local naive = figure("naive", scene)
    report.table(("What each step buys on %s: %s."):format(scene.name, title), { "", "ms", "draw calls", "faster" },
      naive and STEPS or {}, function(step)
        local cost = figure(step.engine, scene)
        return { step.name, ms(cost), number("%.0f", figure(step.engine, scene, "drawCalls")), ratio(naive, cost) }
      end)
  end
end

-- Of `theirs` to `ours`, over the scenes; nil unless both drew all of them.
local function meanRatio(figure, scenes, theirs, ours)
  local product = 1
  for _, scene in ipairs(scenes) do
    if not (figure(theirs, scene) and figure(ours, scene)) then return nil end
    product = product * figure(theirs, scene) / figure(ours, scene)
  end
  return product ^ (1 / #scenes)
end

local function reportTraffic(figure, scenes)
  report.table("Draw calls and KiB uploaded in a frame. LÖVE does not count its bytes.",
    { "scene", "geometry", "immediate", "LÖVE", "ImGui", "geometry KiB", "immediate KiB", "ImGui KiB" },
    scenes, function(scene)
      local function calls(engine) return number("%.0f", figure(engine, scene, "drawCalls")) end
      local function kib(engine) return number("%.0f", figure(engine, scene, "bytes"), 1 / 1024) end
      return {
        scene.name, calls "geometry", calls "immediate", calls "love", calls "imgui",
        kib "geometry", kib "immediate", kib "imgui",
      }
    end)
end

function modes.submit(bench)
  local scenes = bench:chosen(groups.plain)
  local figure = bench:run("submit", "time", scenes)
  report.table("Submit cost in ms. Targets: as listed against LÖVE, 1x against ImGui, 1x for the immediate path.", {
    "scene", "geometry", "immediate", "LÖVE", "ImGui", "bare calls", "target", "vs LÖVE", "vs ImGui",
    "immediate vs LÖVE",
  }, scenes, function(scene)
    local ours, immediate = figure("geometry", scene), figure("immediate", scene)
    local love, imgui = figure("love", scene), figure("imgui", scene)
    return {
      scene.name, ms(ours), ms(immediate), ms(love), ms(imgui), ms(figure("floor", scene)), scene.target .. "x",
      ratio(love, ours, scene.target), ratio(imgui, ours, 1), ratio(love, immediate, 1),
    }
  end)
  report.table("The geometric mean of those scenes.", { "against", "target", "faster" },
    #scenes > 1 and { { "love", 10 }, { "imgui", 2 } } or {}, function(peer)
      return { peer[1], peer[2] .. "x", ratio(meanRatio(figure, scenes, peer[1], "geometry"), 1, peer[2]) }
    end)
  reportTraffic(figure, scenes)
  reportSteps("submit cost", figure, scenes)
end

function modes.love(bench)
  local scenes = bench:chosen(groups.plain)
  local figure = bench:run("submit", "time", scenes, nil, { ["in-love"] = true, ["print-love"] = true })
  report.table("Inside LÖVE: submit cost in ms. Target: 4x against love.graphics.print.",
    { "scene", "bonsai.love", "LÖVE", "vs LÖVE" }, scenes, function(scene)
      local ours, love = figure("in-love", scene), figure("print-love", scene)
      return { scene.name, ms(ours), ms(love), ratio(love, ours, 4) }
    end)
end

function modes.frame(bench)
  local scenes = bench:chosen(groups.plain)
  local figure = bench:run("frame", "time", scenes)
  report.table("Whole frame in ms of CPU time, on all threads. Target: 1.5x against LÖVE.",
    { "scene", "geometry", "immediate", "LÖVE", "ImGui", "vs LÖVE", "vs ImGui" }, scenes, function(scene)
      local ours, love, imgui = figure("geometry", scene), figure("love", scene), figure("imgui", scene)
      return {
        scene.name, ms(ours), ms(figure("immediate", scene)), ms(love), ms(imgui), ratio(love, ours, 1.5),
        ratio(imgui, ours),
      }
    end)
  reportSteps("whole frame", figure, scenes)
end

function modes.wide(bench)
  local scenes = bench:chosen(groups.wide)
  if #scenes > 0 then require "bench.assets" end
  local figure = bench:run("submit", "time", scenes, bench.seconds / 4) -- there are many more of them
  report.table("Each feature, small and ten times larger: submit cost in ms. Target: 2x against LÖVE, or its own.",
    { "feature/count", "geometry", "ns each", "draw calls", "LÖVE", "vs LÖVE" }, scenes, function(scene)
      local ours, love = figure("geometry", scene), figure("love", scene)
      return {
        scene.name, ms(ours), number("%.0f", ours, 1e9 / scene.count),
        number("%.0f", figure("geometry", scene, "drawCalls")), ms(love), ratio(love, ours, scene.loveTarget or 2),
      }
    end)
end

function modes.hud(bench)
  local scenes = bench:chosen(groups.hud)
  local figure = bench:run("submit", "time", scenes)
  report.table("A HUD of 320 widgets, beside Dear ImGui in C++ with no script: submit cost in ms.",
    { "scene", "geometry", "draw calls", "immediate", "ImGui", "target", "vs ImGui" }, scenes, function(scene)
      local ours, imgui = figure("geometry", scene), figure("imgui", scene)
      return {
        scene.name, ms(ours), number("%.0f", figure("geometry", scene, "drawCalls")), ms(figure("immediate", scene)),
        ms(imgui), number("%dx", scene.imguiTarget), ratio(imgui, ours, scene.imguiTarget),
      }
    end)
end

function modes.cliffs(bench)
  local scenes, plain = bench:chosen(groups.cliffs), groups.cliffs[1]
  if #scenes > 0 and scenes[1] ~= plain then table.insert(scenes, 1, plain) end
  local figure = bench:run("submit", "time", scenes, bench.seconds / 2)
  report.table("New labels in each script and style: submit cost in ms, and as a multiple of plain Latin's.",
    { "scene", "geometry", "multiple", "at most", "Pango", "vs Pango" }, scenes, function(scene)
      local ours, latin, pango = figure("geometry", scene), figure("geometry", plain), figure("pango", scene)
      local missed = ours and scene.multiple and ours > scene.multiple * latin and " MISSED" or ""
      return {
        scene.name, ms(ours), ratio(ours, latin) .. missed, number("%dx", scene.multiple), ms(pango),
        ratio(pango, ours),
      }
    end)
end

function modes.hitches(bench)
  local scenes = bench:chosen(groups.hitches)
  local figure = bench:run("submit", "hitches", scenes)
  report.table("Hitches: the median and the worst frame's submit cost in ms, with an empty frame's.",
    { "scene", "median", "worst", "at most", "LÖVE median", "LÖVE worst" }, scenes, function(scene)
      local median, worst = figure("geometry", scene), figure("geometry", scene, "worst")
      local limit = median and (scene.budget and scene.budget / 1e3 or 3 * median)
      local missed = median and worst > limit and " MISSED" or ""
      return {
        scene.name, ms(median), ms(worst) .. missed, ms(limit), ms(figure("love", scene)),
        ms(figure("love", scene, "worst")),
      }
    end)
end

function modes.start(bench)
  for _, scene in ipairs(bench:chosen { groups.plain[1] }) do
    local figure = bench:run("frame", "start", { scene })
    report.table(("From the start of the process, on %s."):format(scene.name),
      { "engine", "CPU ms to the first frame", "peak MiB" }, { "geometry", "immediate", "love", "imgui" },
      function(engine)
        return {
          engine, number("%.0f", figure(engine, scene, "firstFrame"), 1e3),
          number("%.1f", figure(engine, scene, "peakKiB"), 1 / 1024),
        }
      end)
  end
end

return modes
