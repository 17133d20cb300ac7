-- Runs a script in a window, and again whenever one of its files changes.
local bonsai = require "bonsai"
local Script = require "bonsai.cli.script"
local Watcher = require "bonsai.cli.watcher"
local failure = require "bonsai.cli.failure"
local paths = require "bonsai.cli.paths"
local reload = require "bonsai.hud.reload"
local showError = require "bonsai.cli.error_screen"
local tools = require "bonsai.hud.tools"
local tracking = require "bonsai.cli.tracking"

local ERROR_FRAME_SECONDS, INSPECTOR_KEY = 0.01, "f12"

---@param win bonsai.Window
local function present(win)
  if win:isOpen() then win:present() end
end

---@param win bonsai.Window
---@param events bonsai.Event[] refilled, so that an idle frame makes no garbage
local function readEvents(win, events)
  for i = #events, 1, -1 do events[i] = nil end
  for event in win:events() do
    events[#events + 1] = event
    if event.type == "keydown" and event.key == INSPECTOR_KEY and not event.isRepeat then
      tools.isInspecting = not tools.isInspecting
    end
  end
end

---@param script bonsai.cli.Script
local function noteFailure(script)
  if not script.problem then return end
  failure.warn(script.problem)
  if script.win:isOpen() then Script.skipFrame(script.win) end
end

---Returns when the window is closed; raises if it then shows an error.
---@param win bonsai.Window
---@param path string
return function(win, path)
  local script, watcher, events = Script.new(paths.enterFolderOf(path), win), Watcher.new(), {}
  local forget = tracking.start(watcher)

  local function runAgain()
    reload.save()
    forget()
    win:setTextInput(true)
    script:load()
    noteFailure(script)
    collectgarbage() -- the old fonts and images are large, and the collector sees only their handles
  end

  runAgain()
  while win:isOpen() do
    readEvents(win, events)
    if script.problem then
      showError(win, script.problem)
      bonsai.sleep(ERROR_FRAME_SECONDS)
    else
      script:draw(events, present)
      noteFailure(script)
    end
    if watcher:hasChanged(bonsai.now()) and win:isOpen() then runAgain() end
  end
  if script.problem then error("the script had stopped with an error", 0) end
end
