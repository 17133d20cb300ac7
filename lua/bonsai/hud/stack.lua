-- The simplest container: its children lie over each other, each at its own anchor.
local check = require "bonsai.hud.check"
local theme = require "bonsai.hud.theme"
local Label = require "bonsai.hud.label"
local Widget = require "bonsai.hud.widget"

---A string, a number, markup or a function stands for a label, and `false` for nothing.
---@alias bonsai.hud.Child bonsai.hud.Widget|bonsai.hud.Content|false

---@class bonsai.hud.StackProps: bonsai.hud.Props
---@field [integer] bonsai.hud.Child
---@field padding? number|number[]
---@field background? bonsai.hud.Paint
---@field radius? number

---@class bonsai.hud.Stack: bonsai.hud.Widget, bonsai.hud.StackProps
---@field children bonsai.hud.Widget[]
local Stack = Widget:extend("hud.stack", { padding = check.sides, background = check.color, radius = check.length })

function Stack:init()
  self.children = {}
end

---Adds a child after the others, or at a position, and returns it.
---@generic T: bonsai.hud.Child
---@param child T
---@param position? integer
---@return T
function Stack:add(child, position)
  ---@type any
  local widget = child
  if type(widget) ~= "table" then widget = Label:new { widget } end
  if not widget.props then check.fail("%s: a child must be a widget or text, got a plain table", self.name) end
  local ancestor = self
  while ancestor do
    if ancestor == widget then check.fail("%s cannot hold itself", widget.name) end
    ancestor = ancestor.parent
  end
  widget:remove()
  table.insert(self.children, position or #self.children + 1, widget)
  widget.parent = self
  widget:attach(self.ui)
  self:invalidate()
  return widget
end

function Stack:takeItem(item)
  if item then self:add(item) end
end

---Removes every child.
function Stack:clear()
  for i = #self.children, 1, -1 do self.children[i]:remove() end
end

function Stack:pad(usual)
  local left, top, right, bottom = self.unpackSides(self.padding or usual)
  self.padLeft, self.padTop, self.padAcross, self.padDown = left, top, left + right, top + bottom
end

function Stack:restyle(look)
  self:pad(0)
  self.face = self.background and { color = theme.color(look, self.background), radius = self.radius } or false
end

function Stack:contentSize(room)
  local width, height = 0, 0
  for _, child in ipairs(self.children) do
    if child.visible then
      local w, h = child:measure(room - self.padAcross)
      width, height = math.max(width, w), math.max(height, h)
    end
  end
  return width + self.padAcross, height + self.padDown
end

function Stack:slack()
  if tonumber(self.height) then return 0 end
  local tallest, least = 0, 0
  for _, child in ipairs(self.children) do
    if child.visible then
      tallest, least = math.max(tallest, child.outerHeight), math.max(least, child.outerHeight - child:slack())
    end
  end
  return tallest - least
end

function Stack:inner()
  return self.left + self.padLeft, self.top + self.padTop, self.w - self.padAcross, self.h - self.padDown
end

function Stack:arrange()
  local left, top, width, height = self:inner()
  for _, child in ipairs(self.children) do
    if child.visible then child:place(left, top, width, height, 0, 0) end
  end
end

---@param win bonsai.Window
function Stack:paintBack(win)
  win:drawRect(self.left, self.top, self.w, self.h, self.face)
end

---@param win bonsai.Window
function Stack:paint(win)
  if self.face then self:paintBack(win) end
  self:paintChildren(win)
end

---@param win bonsai.Window
function Stack:paintChildren(win)
  local children = self.children
  for i = 1, #children do
    local child = children[i]
    if child.visible and child.isPlaced then child:render(win) end
  end
end

return Stack
