-- For scripts that process.lua runs with a display: plays the user through xdotool.
local bonsai = require "bonsai"
local files = require "spec.support.files"

local desktop = {}

function desktop.xdotool(arguments)
  local output, succeeded = files.run("LC_ALL=C.UTF-8 xdotool " .. arguments)
  assert(succeeded, output)
  return output
end

function desktop.windowId(title)
  return (desktop.xdotool("search --name " .. files.quote("^" .. title .. "$")):match "%d+")
end

-- Polls until `condition` gives a true value, and returns it.
function desktop.waitUntil(condition, what)
  local deadline = bonsai.now() + 20
  repeat
    local result = condition()
    if result then return result end
    bonsai.sleep(0.002)
  until bonsai.now() > deadline
  error("gave up waiting for " .. what, 2)
end

-- The next event of a type. Earlier ones of other types are dropped.
function desktop.await(win, type)
  return desktop.waitUntil(function()
    for event in win:events() do
      if event.type == type then return event end
    end
  end, type)
end

-- Gives the window the keyboard, which nothing does where there is no window manager.
function desktop.focus(win, title)
  desktop.xdotool("windowfocus --sync " .. desktop.windowId(title))
  desktop.waitUntil(function() return win:isOpen() and win:hasFocus() end, "the focus")
end

return desktop
