local USAGE = [[
make bench [BENCH='OPTIONS']

  --modes LIST        submit, love, frame, wide, hud, cliffs, hitches, start
  --scenes LIST       by name, such as hud,cjk,sprites,fading/1000
  --engines LIST      geometry, immediate, love, in-love, print-love, imgui, pango, naive, floor
  --rounds N          how often each engine takes its turn; its best one counts (5)
  --seconds S         CPU time for a scene in each turn (0.15)
  --screenshots DIR   save each engine's picture of each scene, and time nothing

make profile SCENE=hud [ENGINE=geometry] [FRAMES=1000] [TOOL='perf record -g'] loops one scene's submit cost.
]]

local files = require "spec.support.files"
local measure = require "bench.measure"
local modes = require "bench.modes"
local scenes = require "bench.scenes"

local ENGINES = { "geometry", "love", "in-love", "print-love", "immediate", "imgui", "pango", "naive", "floor" }

local function fail(message)
  io.stderr:write(message, "\n\n", USAGE)
  os.exit(2)
end

-- Those of `all` that a comma-separated list names, or all of them. "fading" names "fading/100" too.
local function choose(all, list)
  if not list then return all end
  local chosen = {}
  for wanted in list:gmatch "[^,]+" do
    local before = #chosen
    for _, item in ipairs(all) do
      local name = item.name or item
      if name == wanted or name:match "^[^/]+" == wanted then chosen[#chosen + 1] = item end
    end
    if #chosen == before then fail("unknown name: " .. wanted) end
  end
  return chosen
end

if arg[1] == "--help" then return io.write(USAGE) end

local given = {}
for i = 1, #arg, 2 do
  if not (arg[i]:match "^%-%-%l+$" and USAGE:find(arg[i] .. " ", 1, true) and arg[i + 1]) then
    fail("unknown option, or no value: " .. arg[i])
  end
  given[arg[i]:sub(3)] = arg[i + 1]
end

local allScenes = {}
for _, group in ipairs { scenes.plain, scenes.wide, scenes.hud, scenes.cliffs, scenes.hitches } do
  table.move(group, 1, #group, #allScenes + 1, allScenes)
end

local bench = measure.new {
  scenes = choose(allScenes, given.scenes),
  engines = choose(ENGINES, given.engines),
  rounds = tonumber(given.rounds or 5) or fail "--rounds takes a number",
  seconds = tonumber(given.seconds or 0.15) or fail "--seconds takes a number",
}
local chosenModes = choose({ "submit", "love", "frame", "wide", "hud", "cliffs", "hitches", "start" }, given.modes)

if given.screenshots then
  files.run("mkdir -p " .. files.quote(given.screenshots))
  if #bench:chosen(scenes.wide) > 0 then require "bench.assets" end
  bench:screenshots(given.screenshots)
else
  for _, mode in ipairs(chosenModes) do modes[mode](bench) end
end
