-- A scrolling list of messages. The view is held by the message at its bottom, not by a distance from the top, so
-- nothing out of view is ever measured.
local bonsai = require "bonsai"
local check = require "bonsai.hud.check"
local theme = require "bonsai.hud.theme"
local Widget = require "bonsai.hud.widget"

---@class bonsai.hud.LogProps: bonsai.hud.Props
---@field limit? integer
---@field font? bonsai.Font
---@field size? number
---@field background? bonsai.hud.Paint
---@field border? bonsai.hud.Paint

---@class bonsai.hud.Log: bonsai.hud.Widget, bonsai.hud.LogProps
---@field texts table<integer, bonsai.Content>
---@field layouts table<integer, { layout: bonsai.Text, number: integer?, height: number }>
local Log = Widget:extend("hud.log", {
  limit = check.count, font = check.font, size = check.positive, background = check.color, border = check.color,
})
Log.limit = 100000

local PAD, GUTTER, THUMB_WIDTH, SHORTEST_THUMB, LINES_A_NOTCH = 10, 16, theme.THUMB_WIDTH, 24, 3
local USUAL_WIDTH, USUAL_HEIGHT, NARROWEST = 420, 180, 80
-- More layouts than a view has messages; each message uses the one at its number's remainder.
local LAYOUTS = 256

function Log:init()
  self.layouts = {}
  self:clear()
end

---Removes every message.
function Log:clear()
  -- Messages keep their numbers, `first` to `last`. With no `bottom` the view follows the newest; `hidden` is how much
  -- of the bottom one is below the view.
  self.texts, self.colors, self.first, self.last = {}, {}, 1, 0
  self.bottom, self.hidden, self.pending = false, 0, 0
  for _, slot in pairs(self.layouts) do slot.number = nil end
end

---@param text bonsai.Content
---@param color? bonsai.hud.Color
function Log:push(text, color)
  check.value(self.name, "text", check.content, text)
  if color then check.value(self.name, "color", check.color, color) end
  self.last = self.last + 1
  self.texts[self.last], self.colors[self.last] = text, color
  while self:count() > self.limit do
    self.texts[self.first], self.colors[self.first], self.first = nil, nil, self.first + 1
  end
end

---@return integer
function Log:count()
  return self.last - self.first + 1
end

---@param distance number positive goes back to older messages
function Log:scroll(distance)
  self.pending = self.pending + check.value(self.name, "distance", check.number, distance)
end

---Brings a message to the bottom of the view, or as near as it goes.
---@param index integer from 1, the oldest, to `count()`
function Log:scrollTo(index)
  index = math.floor(check.value(self.name, "index", check.number, index))
  self.bottom, self.hidden, self.pending = index < self:count() and self.first + math.max(index, 1) - 1, 0, 0
end

function Log:restyle(look)
  self.typeface = self.font or look.font
  self.textStyle = theme.textStyle(look, { size = self.size or self.font and self.font:size() or look.smallSize })
  self.lineHeight = self.typeface:metrics(self.textStyle.size).lineHeight
  self.face = theme.panel(look, self.background, self.border)
  self.thumb = theme.thumb(look)
  self.layouts = {}
end

function Log:contentSize()
  local width = self.width == "fill" and NARROWEST or USUAL_WIDTH
  return width, self.height == "fill" and self.lineHeight + 2 * PAD or USUAL_HEIGHT
end

function Log:arrange()
  local width = math.max(self.w - PAD - 2 - GUTTER, 1)
  if width ~= self.textStyle.width then self.textStyle.width, self.layouts = width, {} end
  self.viewHeight = math.max(self.h - 2 * PAD, 0)
end

-- A message's layout and height.
function Log:message(number)
  local slot = self.layouts[number % LAYOUTS]
  if not slot then
    slot = { layout = bonsai.newText("", self.typeface, self.textStyle) }
    self.layouts[number % LAYOUTS] = slot
  end
  if slot.number ~= number then
    slot.layout:set(self.texts[number])
    slot.number, slot.height = number, math.max(select(2, slot.layout:size()), 1)
  end
  return slot.height, slot.layout
end

function Log:move(distance)
  local bottom, hidden = math.max(self.bottom or self.last, self.first), self.hidden + distance
  -- A long way is reckoned in lines, so that what it passes need not be laid out.
  if math.abs(distance) > LAYOUTS * self.lineHeight then
    bottom, hidden = math.max(math.min(bottom - math.floor(hidden / self.lineHeight), self.last), self.first), 0
  end
  while bottom > self.first and hidden >= self:message(bottom) do
    bottom, hidden = bottom - 1, hidden - self:message(bottom)
  end
  while bottom < self.last and hidden < 0 do
    bottom, hidden = bottom + 1, hidden + self:message(bottom + 1)
  end
  self.bottom, self.hidden = (bottom < self.last or hidden > 0) and bottom, math.max(hidden, 0)
end

-- The topmost message in view, and how far above the view's bottom it starts.
function Log:reach()
  local top = self.bottom or self.last
  local height = self:message(top) - self.hidden
  while top > self.first and height < self.viewHeight do top, height = top - 1, height + self:message(top - 1) end
  return top, height
end

function Log:settle()
  self:move(self.pending)
  self.pending = 0
  local _, height = self:reach()
  if self.bottom and height < self.viewHeight then self:move(height - self.viewHeight) end
end

function Log:pointer(event, x, y)
  if event.type == "wheel" then return self:scroll(event.dy * LINES_A_NOTCH * self.lineHeight) end
  if event.type == "mousedown" then self.isDragged = x >= self.left + self.w - GUTTER end
  if event.type == "mouseup" or self.ui.mouse.held ~= self or not self.isDragged or not self.inView then return end
  local fraction = theme.fraction(y - self.top - PAD - self.thumbHeight / 2, self.viewHeight - self.thumbHeight)
  self:scrollTo(fraction > 0 and self.inView + fraction * (self:count() - self.inView) or 1)
end

---@param win bonsai.Window
function Log:paintThumb(win, top, bottom)
  local count, height = self:count(), self.viewHeight
  self.inView = bottom - top + 1
  self.thumbHeight = math.min(math.max(height * self.inView / count, SHORTEST_THUMB), height)
  local fraction = self.bottom and theme.fraction(top - self.first, count - self.inView) or 1
  win:drawRect(self.left + self.w - (GUTTER + THUMB_WIDTH) / 2, self.top + PAD + fraction * (height - self.thumbHeight),
    THUMB_WIDTH, self.thumbHeight, self.thumb)
end

---@param win bonsai.Window
function Log:paint(win)
  win:drawRect(self.left, self.top, self.w, self.h, self.face)
  if self.last < self.first then return end
  self:settle()
  local top, height = self:reach()
  local bottom, y = self.bottom or self.last, self.top + self.h - PAD - height
  win:push()
  win:clip(self.left, self.top + PAD, self.w, self.viewHeight)
  for number = top, bottom do
    local own, layout = self:message(number)
    win:renderText(self.left + PAD + 2, y, layout, theme.color(self.ui.look, self.colors[number]))
    y = y + own
  end
  win:pop()
  if self.bottom or top > self.first or height > self.viewHeight then self:paintThumb(win, top, bottom) end
end

return Log
