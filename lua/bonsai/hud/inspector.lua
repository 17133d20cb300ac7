-- The inspector: every widget's box, and the facts of the one under the mouse or with the focus.
local bonsai = require "bonsai"
local native = require "bonsai.hud.native"
local report = require "bonsai.hud.report"
local tree = require "bonsai.hud.tree"

---@class bonsai.hud.Inspector
---@field session bonsai.hud.Session
---@field font bonsai.Font
---@field widget? bonsai.hud.Widget that it describes
---@field frames integer since it came to that one
---@field startSeconds number what that one had cost by then
local Inspector = {}
Inspector.__index = Inspector

local recordOf, short = native.recordOf, report.short

local OUTLINE = { border = { width = 1, color = "#4db5ff70" } }
local OVERFLOWING = { border = { width = 2, color = "#ff4d5e" } }
local MARGIN_COLOR, BOX_COLOR, PANEL = "#ff9f4360", "#4db5ff50", { color = "#05080f", radius = 4 }
local TEXT = { color = "#e8edf5", pseudo = "none", language = "en", direction = "ltr", wrap = false, width = 480 }
local PADDING, LONGEST_VALUE, MOST_ITEMS = 8, 60, 6

---@param session bonsai.hud.Session
---@return bonsai.hud.Inspector
function Inspector.new(session)
  local hasFont, font = pcall(bonsai.systemFont, "monospace", 13)
  return setmetatable({ session = session, font = hasFont and font or session.ui.theme.font, frames = 0,
    startSeconds = 0 }, Inspector)
end

local function show(value, depth)
  if type(value) == "number" then return ("%.6g"):format(value) end
  if type(value) == "string" then return '"' .. value:sub(1, LONGEST_VALUE):gsub("%c", " ") .. '"' end
  if type(value) ~= "table" then return native.typeName(value) or type(value) == "function" and "a function"
    or tostring(value) end
  if recordOf(value) then return recordOf(value).kind.name end
  if depth > 1 then return "{...}" end
  local items = {}
  for key, item in next, value do
    if #items == MOST_ITEMS then break end
    items[#items + 1] = (type(key) == "string" and key .. " = " or "") .. show(item, depth + 1)
  end
  return "{ " .. table.concat(items, ", ") .. " }"
end

local function secondsIn(widget)
  local seconds, count = 0, 0
  tree.find(widget, function(inner) seconds, count = seconds + native.cost(inner), count + 1 end)
  return seconds, count
end

local function pathOf(widget)
  local names = {}
  for _, ancestor in ipairs(tree.lineOf(widget)) do
    if #names < 4 and native.parent(ancestor) then table.insert(names, 1, recordOf(ancestor).kind.name) end
  end
  return table.concat(names, " > ")
end

---What the panel says of a widget.
---@param widget bonsai.hud.Widget
---@return string
function Inspector:describe(widget)
  local record, seconds, count = recordOf(widget), secondsIn(widget)
  if widget ~= self.widget then self.widget, self.frames, self.startSeconds = widget, 0, seconds end
  self.frames = self.frames + 1
  local x, y, width, height = native.bounds(widget)
  local left, top, right, bottom = native.margins(widget)
  local _, layouts, drawings = native.cost(widget)
  local lines = {
    pathOf(widget), "made at " .. (record.madeAt or "an unknown line"),
    ("box %s, %s, %s x %s"):format(short(x), short(y), short(width), short(height)),
    ("margins %s, %s, %s, %s"):format(short(left), short(top), short(right), short(bottom)),
    ("cost %.3f ms a frame%s"):format((seconds - self.startSeconds) * 1000 / self.frames,
      count > 1 and (", for %d widgets"):format(count) or ""),
    ("layouts %d, calls of draw %d"):format(layouts, drawings),
  }
  lines[#lines + 1] = report.overflowOf(widget)
  lines[#lines + 1] = ""
  for _, key in ipairs(record.kind.keys) do
    local value, isFollowed = native.given(widget, key)
    if value ~= nil or isFollowed then
      lines[#lines + 1] = ("%s = %s%s"):format(key, show(value, 0), isFollowed and " (from a function)" or "")
    end
  end
  return table.concat(lines, "\n")
end

-- Outlines what is in view, and returns the last widget that holds the point.
local function outline(session, win, pointX, pointY)
  local zoom, under = session.zoom, nil
  tree.find(session.top, function(widget, record)
    local x, y, width, height = native.seenBox(widget, true)
    local isOwn = widget == session.top or record.looksLike
    if isOwn or width < 0 or height < 0 then return end
    win:drawRect(x * zoom, y * zoom, width * zoom, height * zoom, report.overflowOf(widget) and OVERFLOWING or OUTLINE)
    if pointX and pointX >= x and pointY >= y and pointX < x + width and pointY < y + height then under = widget end
  end, native.isShown)
  return under
end

local function highlight(win, widget, zoom)
  local x, y, width, height = native.seenBox(widget)
  local left, top, right, bottom = native.margins(widget)
  win:push()
  win:scale(zoom)
  win:drawRect(x - left, y - top, left + width + right, top, MARGIN_COLOR)
  win:drawRect(x - left, y + height, left + width + right, bottom, MARGIN_COLOR)
  win:drawRect(x - left, y, left, height, MARGIN_COLOR)
  win:drawRect(x + width, y, right, height, MARGIN_COLOR)
  win:drawRect(x, y, width, height, BOX_COLOR)
  win:pop()
  return (x + width / 2) * zoom, (y + height / 2) * zoom
end

---@param win bonsai.Window
function Inspector:draw(win)
  local session = self.session
  local pointer, pointX, pointY = session.pointer, nil, nil
  if pointer.x and session.device == "mouse" then pointX, pointY = session:toLocal(pointer.x, pointer.y) end
  local widget = outline(session, win, pointX, pointY) or session.ui:focused()
  if not widget then return end
  local middleX, middleY = highlight(win, widget, session.zoom)
  local text = self:describe(widget)
  local width, height = self.font:measure(text, TEXT)
  width, height = width + 2 * PADDING, height + 2 * PADDING
  -- The panel keeps to the corner that is farthest from the widget.
  local x = middleX < session.targetWidth / 2 and math.max(session.targetWidth - width - PADDING, 0) or PADDING
  local y = middleY < session.targetHeight / 2 and math.max(session.targetHeight - height - PADDING, 0) or PADDING
  win:drawRect(x, y, width, height, PANEL)
  win:renderText(x + PADDING, y + PADDING, text, self.font, TEXT)
end

return Inspector
