-- Runs scenes on one engine in this process, which may be LÖVE's. It prints a tab-separated line for each figure.
--
-- An engine has `open(width, height)`, `clear()`, `present()`, `screenshot(path)`, `stats()` for the last frame's
-- draw calls and bytes, `loadFont(font, scene)`, and `drawer(scene, labels)`, which returns a function that
-- draws them.
local texts = require "bench.texts"

local WIDTH, HEIGHT = 1280, 720
local COLORS = { { 1, 1, 1 }, { 1, 0.8, 0.2 }, { 0.4, 0.9, 1 }, { 1, 0.45, 0.4 }, { 0.6, 1, 0.5 } }

local function makeLabels(engine, scene)
  texts.reseed()
  local loaded, labels = {}, {}
  for i, font in ipairs(scene.fonts) do loaded[i] = engine.loadFont(font, scene) end
  for i = 1, scene.count do
    labels[i] = {
      x = texts.random(2, WIDTH - scene.room[1]),
      y = texts.random(2, HEIGHT - scene.room[2]),
      text = scene.text(i),
      font = loaded[i % #loaded + 1],
      color = COLORS[i % #COLORS + 1],
    }
  end
  return labels
end

-- Returns a function that makes the next frame's strings, and one that draws them.
local function stage(engine, scene)
  local labels = makeLabels(engine, scene)
  local function advance()
    if not scene.renew then return end
    for i = scene.renew, #labels, scene.renew do labels[i].text = scene.text(i) end
  end
  return advance, engine.drawer(scene, labels)
end

local function nothing() end

-- Runs frames, and adds the CPU time of each, on all threads, to `times`.
local function runFrames(engine, advance, draw, count, times)
  for _ = 1, count do
    advance()
    local start = os.clock()
    engine.clear()
    draw()
    engine.present()
    times[#times + 1] = os.clock() - start
  end
  return times
end

-- Sorts the values.
local function median(values)
  table.sort(values)
  return values[math.ceil(#values / 2)]
end

local function report(scene, figure, value)
  if value then io.write(("figure\t%s\t%s\t%.9f\n"):format(scene.name, figure, value)) end
end

local actions = {}

-- Short runs of full and empty frames take turns, so that a change in the machine's speed falls on both.
function actions.time(engine, scene, seconds)
  local advance, draw = stage(engine, scene)
  runFrames(engine, advance, draw, scene.warmUp or 4, {})
  collectgarbage()
  local full, empty, start = {}, {}, os.clock()
  repeat
    runFrames(engine, nothing, nothing, 4, empty)
    runFrames(engine, advance, draw, 8, full)
  until os.clock() - start > tonumber(seconds)
  local drawCalls, bytes = engine.stats()
  report(scene, "median", median(full) - median(empty))
  report(scene, "drawCalls", drawCalls)
  report(scene, "bytes", bytes)
end

function actions.hitches(engine, scene)
  local advance, draw = stage(engine, scene)
  runFrames(engine, advance, draw, 2, {}) -- the driver compiles its shaders
  local times = runFrames(engine, advance, draw, scene.frames, {})
  report(scene, "median", median(times))
  report(scene, "worst", times[#times])
end

-- In a new process, so its clock and its peak memory count from the start.
function actions.start(engine, scene)
  local advance, draw = stage(engine, scene)
  runFrames(engine, advance, draw, 1, {})
  report(scene, "firstFrame", os.clock())
  runFrames(engine, advance, draw, 10, {})
  for line in io.lines "/proc/self/status" do report(scene, "peakKiB", tonumber(line:match "^VmHWM:%s*(%d+)" or "")) end
end

function actions.loop(engine, scene, frameCount)
  local advance, draw = stage(engine, scene)
  local times = runFrames(engine, advance, draw, tonumber(frameCount), {})
  print(("%s: the median frame took %.3f ms"):format(scene.name, median(times) * 1e3))
end

function actions.screenshot(engine, scene, prefix)
  local advance, draw = stage(engine, scene)
  runFrames(engine, advance, draw, 2, {})
  engine.clear()
  draw()
  engine.screenshot(prefix .. scene.name:gsub("/", "-") .. ".png")
  engine.present()
end

return function(engineName, action, parameter, ...)
  local byName = {}
  for _, scenes in pairs(require "bench.scenes") do
    for _, scene in ipairs(scenes) do byName[scene.name] = scene end
  end
  local engine = require("bench.engines." .. engineName)
  engine.open(WIDTH, HEIGHT)
  for _, name in ipairs { ... } do
    actions[action](engine, assert(byName[name], "there is no scene called " .. name), parameter)
    collectgarbage()
  end
end
