-- Selecting, copying and following links in a log: by dragging, or a message at a time with the keys or a controller.
local keys = require "bonsai.hud.widgets.field_keys"
local links = require "bonsai.hud.widgets.links"
local sizes = require "bonsai.hud.widgets.sizes"
local textSelection = require "bonsai.hud.widgets.text_selection"
local END = require("bonsai.hud.widgets.log_selection").END

local input = {}

-- A drag that rests past an edge scrolls by this many times its distance in a second.
local DRAG_RATE = 12

---@param log bonsai.hud.Log
---@return string
function input.selectedText(log)
  return log.private.selection:text(log.private.texts, log.private.view.first)
end

local function copy(log)
  local text, win = input.selectedText(log), log:window()
  if text ~= "" and win then win:setClipboard(text) end
  return text ~= ""
end

-- The message in view that is nearest to a point of the log's box, its layout, and the point in that.
local function messageAt(own, x, y)
  local view = own.view
  y = y - own.top + view.hidden
  for number = math.max(view.top, view.first), view.bottom do
    local height, layout = own.message(number)
    if y < height or number == view.bottom then return number, layout, x - own.left, y end
    y = y - height
  end
end

local function dragTo(log, x, y, isStart, extends)
  local own, selection = log.private, log.private.selection
  local number, layout, across, down = messageAt(own, x, y)
  if not number or not log.selectable or not isStart and not own.start then return end
  local from = down < 0 and 1 or layout:hit(across, down)
  local to = from
  if own.clicks == 2 then from, to = textSelection.wordAt(layout, across, down) end
  if own.clicks >= 3 then from, to = 1, END end
  if isStart and extends and selection.anchor then
    own.start = { selection.anchor, selection.anchorByte, selection.anchorByte }
  elseif isStart then
    own.start = { number, from, to }
  end
  local start = own.start
  if number < start[1] or number == start[1] and from < start[2] then
    selection:set(start[1], start[3], number, from)
  else
    selection:set(start[1], start[2], number, to)
  end
  own.link = nil
  log:redraw()
end

local function linkAt(own, x, y)
  local number, layout, across, down = messageAt(own, x, y)
  if number and y >= own.top and y <= own.top + own.view.height then return layout:link(across, down) end
end

function input.update(log, dt)
  local own, x, y = log.private, log:pointer()
  if not own.clicks or not x or not log:isPressed() then return false end
  local past = y - math.max(math.min(y, own.top + own.view.height), own.top)
  if past ~= 0 then
    log:scroll(-past * DRAG_RATE * dt)
    dragTo(log, x, y)
  end
  return true
end

function input.onPointer(log, event, x, y)
  local own = log.private
  if event.type == "mousedown" and event.button == "left" then
    local fromBar = log:isMirrored() and x or log:dimensions() - x
    own.pressedLink = linkAt(own, x, y)
    if fromBar < 1.5 * sizes.gutter(log.theme) then return false end
    if not log.selectable and own.pressedLink == nil then return false end
    own.clicks, own.start = event.clicks, nil
    dragTo(log, x, y, true, event.shift)
    log:wake()
  elseif event.type == "mousemove" and own.clicks and log:isPressed() then
    dragTo(log, x, y)
  elseif event.type == "mouseup" and event.button == "left" and own.clicks then
    local link = own.clicks == 1 and input.selectedText(log) == "" and own.pressedLink or nil
    own.clicks = nil
    if link ~= nil and link == linkAt(own, x, y) then log:openLink(link) end
  else
    return false
  end
  return true
end

local function selectMessage(log, number, extends)
  local own, selection = log.private, log.private.selection
  local anchor = extends and selection.anchor or number
  selection:set(anchor, anchor <= number and 1 or END, number, anchor <= number and END or 1)
  own.link = nil
  own.view:reveal(number)
  log:relayout()
end

-- Returns whether there was a message to go to.
local function step(log, messages, extends)
  local view, selection = log.private.view, log.private.selection
  if view.last < view.first then return false end
  local isInView = view:shows(selection.caret)
  local goal = isInView and selection.caret + messages or messages > 0 and view.top or view.bottom
  goal = math.max(math.min(goal, view.last), view.first)
  if isInView and goal == selection.caret then return false end
  selectMessage(log, goal, extends)
  return true
end

function input.onFocus(log, action)
  if action then step(log, action == "down" and 1 or -1) end
end

function input.onBlur(log)
  log.private.selection:set()
  log:redraw()
end

function input.onInput(log, event)
  if event.type ~= "keydown" or not log.selectable then return false end
  local view, key, shortcut = log.private.view, event.key, keys.shortcut(event)
  if shortcut == "c" then return copy(log) end
  if shortcut == "a" and view.last >= view.first then
    log.private.selection:set(view.first, 1, view.last, END)
    log:redraw()
    return true
  end
  local messages = view:stepOf(key) or event.shift and (key == "up" and -1 or key == "down" and 1)
  if not messages or not log:showsFocus() then return false end
  step(log, messages, event.shift)
  return true
end

function input.onAction(log, action)
  local own, selection = log.private, log.private.selection
  if action == "up" or action == "down" then return step(log, action == "up" and -1 or 1) end
  if not selection.anchor or selection.caret < own.view.first then return false end
  local all = select(2, own.message(selection.caret)):links()
  if action == "accept" and all[1] then
    log:openLink(all[own.link or 1].link)
    return true
  end
  if action == "accept" then return copy(log) end
  local goal = links.step(log, action, own.link or 0, #all)
  if not goal then return false end
  own.link = goal
  selection:set(selection.caret, all[goal].first, selection.caret, all[goal].last + 1)
  log:redraw()
  return true
end

return input
