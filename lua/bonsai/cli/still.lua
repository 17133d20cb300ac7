-- Renders a script to a PNG, with no display and on a fixed clock.
local bonsai = require "bonsai"
local Findings = require "bonsai.cli.findings"
local Script = require "bonsai.cli.script"
local failure = require "bonsai.cli.failure"
local paths = require "bonsai.cli.paths"
local steps = require "bonsai.cli.steps"
local tools = require "bonsai.hud.tools"

local START_DATE = { year = 2000, month = 1, day = 1, hour = 12 }

---Ties every clock that a script can read to the window's, and seeds `math.random`.
---@param win bonsai.Window
local function fixClocks(win)
  local time, date = os.time, os.date
  local function seconds() return win:time() end
  local function now() return time(START_DATE) + math.floor(seconds()) end
  bonsai.now = seconds
  -- luacheck: push ignore 122
  ---@diagnostic disable: duplicate-set-field
  os.clock = seconds
  os.time = function(fields) return fields and time(fields) or now() end
  os.date = function(format, moment) return date(format, moment or now()) end
  -- luacheck: pop
  math.randomseed(0)
end

---A frame that is not in the picture need not be drawn, unless the script shows the statistics of it.
---@param win bonsai.Window
---@return fun(): boolean wereRead
local function spyOnStats(win)
  local methods, wereRead = getmetatable(win).__index, false
  local stats = methods.stats
  methods.stats = function(...)
    wereRead = true
    return stats(...)
  end
  return function() return wereRead end
end

---@class bonsai.cli.Shot
---@field script string
---@field picture string
---@field time? number
---@field size? { width: integer, height: integer }
---@field path? string
---@field pseudo? string
---@field input? bonsai.cli.Step[]
---@field check? boolean

---@param given bonsai.cli.Shot
---@param win bonsai.Window
---@param script bonsai.cli.Script
---@param findings? bonsai.cli.Findings
local function play(given, win, script, findings)
  local readsStats, time, input = spyOnStats(win), given.time or 0, given.input or {}
  local function run(events, finish)
    tools.drawn = {}
    if not script.problem then script:draw(events, finish) end
    if script.problem then error(script.problem, 0) end
  end
  local function skip()
    if readsStats() then win:present() else Script.skipFrame(win) end
  end
  local function check()
    if findings then findings:collect() end
  end

  win:setTimeStep(1 / steps.FRAMES_A_SECOND)
  script:load()
  local player = { win = win, x = 0, y = 0, frame = function(events) run(events, skip) end }
  if input[1] then player.frame {} end
  for _, step in ipairs(input) do
    check()
    step.play(player, step.first, step.second)
  end
  if input[1] then check() end
  local count = steps.framesIn(time)
  win:setTimeStep(time / math.max(count, 1))
  for frame = 1, count do run({}, frame == count and win.present or skip) end
  run({}, function() win:setCanvas() end)
  check()
end

---@param given bonsai.cli.Shot
local function render(given, win)
  local picture, findings = paths.absolute(given.picture), given.check and Findings.new() or nil
  fixClocks(win)
  bonsai.setPseudoLanguage(given.pseudo)
  play(given, win, Script.new(paths.enterFolderOf(given.script), win), findings)
  failure.call(win.screenshot, win, picture)
  if findings then findings:report() end
end

---@param given bonsai.cli.Shot
return function(given)
  local size = given.size or {}
  local win = failure.call(bonsai.createWindow,
    { headless = true, width = size.width, height = size.height, path = given.path })
  local succeeded, problem = pcall(render, given, win)
  win:close()
  if not succeeded then error(problem, 0) end
end
