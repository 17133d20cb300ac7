-- Renders a script to a PNG, with no display and on a fixed clock.
local bonsai = require "bonsai"
local Script = require "bonsai.cli.script"
local failure = require "bonsai.cli.failure"
local paths = require "bonsai.cli.paths"

local FRAMES_A_SECOND = 60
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

---@param given { script: string, picture: string, time: number?, size: table?, path: string? }
return function(given)
  local picture, size, time = paths.absolute(given.picture), given.size or {}, given.time or 0
  local name = paths.enterFolderOf(given.script)
  local win <close> = failure.call(bonsai.createWindow,
    { headless = true, width = size.width, height = size.height, path = given.path })
  local steps = math.ceil(time * FRAMES_A_SECOND - 1e-6)
  win:setTimeStep(time / math.max(steps, 1))
  fixClocks(win)
  local readsStats = spyOnStats(win)

  local script = Script.new(name, win)
  script:load()
  for step = 0, steps do
    if script.problem then break end
    script:draw({}, function()
      if step == steps then return win:setCanvas() end
      if step == steps - 1 or readsStats() then win:present() else Script.skipFrame(win) end
    end)
  end
  if script.problem then error(script.problem, 0) end
  failure.call(win.screenshot, win, picture)
end
