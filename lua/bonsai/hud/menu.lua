-- A panel of items, of which one is selected. With too little room it scrolls to show that one.
local check = require "bonsai.hud.check"
local theme = require "bonsai.hud.theme"
local Label = require "bonsai.hud.label"
local Panel = require "bonsai.hud.panel"

---@class bonsai.hud.ItemProps: bonsai.hud.LabelProps
---@field onSelect? fun()
---@field disabled? bonsai.hud.Boolean

---@class bonsai.hud.MenuProps: bonsai.hud.PanelProps, bonsai.hud.ControlProps
---@field [integer] bonsai.hud.ItemProps|bonsai.hud.Child
---@field selected? integer|fun(): integer
---@field onSelect? fun(index: integer, text: bonsai.Content)
---@field onChange? fun(index: integer)
---@field onCancel? fun()

local INSET_X, INSET_Y, NARROWEST, SHORTEST, GLIDE_RATE = 16, 7, 240, 100, 24

local Item = Label:extend("a menu's item", { onSelect = check.callback, disabled = check.boolean })
Item.isItem, Item.width, Item.margin = true, "fill", { INSET_X, INSET_Y }

---@class bonsai.hud.Menu: bonsai.hud.Panel, bonsai.hud.MenuProps
---@field items bonsai.hud.Widget[]
---@field overflow number how much of its content is out of view
---@field scrolled number how much of that is above
local Menu = Panel:extend("hud.menu", {
  selected = check.count, onSelect = check.callback, onChange = check.callback, onCancel = check.callback,
  disabled = check.boolean, autofocus = check.boolean,
}, { selected = "none" })
Menu.selected, Menu.autofocus, Menu.gap, Menu.padding, Menu.glide = 1, true, 0, 8, 0
Menu.overflow, Menu.scrolled = 0, 0

function Menu:init()
  self.items = {}
  Panel.init(self)
  self.heading.margin = Item.margin
end

---Adds an item, or a widget that is only shown, and returns it.
---@param child bonsai.hud.ItemProps|bonsai.hud.Child
---@param position? integer
---@return bonsai.hud.Widget
function Menu:add(child, position)
  ---@type any
  local widget = check.widget.accepts(child) and child or Item:new(child)
  return Panel.add(self, widget, position)
end

function Menu:restyle(look)
  Panel.restyle(self, look)
  local from, to = theme.shade(look, "accent", 0, 0.3), theme.shade(look, "accent", 0, 0.06)
  self.highlight = { gradient = { from = from, to = to, horizontal = true }, radius = look.radius / 2, opacity = 1 }
  self.marker = { color = look.accent, radius = math.min(look.radius, 1.5) }
  self.thumb = theme.thumb(look)
end

local function isOpen(item)
  return item and item.visible and not item.disabled
end

function Menu:choose(index)
  if index == self.selected then return end
  self:store("selected", index)
  if self.onChange then self.onChange(index) end
end

function Menu:step(direction)
  for distance = 1, #self.items do
    local index = (self.selected - 1 + distance * direction) % #self.items + 1
    if isOpen(self.items[index]) then return self:choose(index) end
  end
end

function Menu:activate()
  local index, item = self.selected, self.items[self.selected]
  if not isOpen(item) then return end
  if item.onSelect then item.onSelect() end
  if self.onSelect then self.onSelect(index, item.text) end
end

function Menu:tick(dt)
  local items, count = self.items, 0
  for _, child in ipairs(self.children) do
    if child.isItem then count, items[count + 1] = count + 1, child end
  end
  for i = #items, count + 1, -1 do items[i] = nil end
  if not isOpen(items[self.selected]) then self:step(1) end
  if self.clips and self.selected ~= self.revealed then self:invalidate() end
  self.glide = math.abs(self.glide) < 0.5 and 0 or self.glide * math.exp(-GLIDE_RATE * dt)
end

function Menu:contentSize(room)
  local width, height = Panel.contentSize(self, room)
  return self.width == "fill" and width or math.max(width, math.min(NARROWEST, room)), height
end

function Menu:slack()
  return tonumber(self.height) and 0 or math.max(self.outerHeight - self.marginTop - self.marginBottom - SHORTEST, 0)
end

function Menu:inner()
  local left, top, width, height = Panel.inner(self)
  return left, top - self.scrolled, width, height + self.overflow
end

-- The nearest scroll that shows the selected item, and a little of its neighbours.
function Menu:scrollToSelected()
  local item, view, scrolled = self.items[self.selected], self.h - self.padDown, self.scrolled
  if isOpen(item) then
    local at, peek = item.top - self.top - self.padTop + scrolled, math.min(item.h + INSET_Y, (view - item.h) / 2)
    scrolled = math.max(math.min(scrolled, self.selected == 1 and 0 or at - peek), at + item.h + peek - view)
  end
  return math.max(math.min(scrolled, self.overflow), 0)
end

function Menu:arrange()
  local overflow = self.fixedLength + self.padDown - self.h
  self.clips, self.revealed = overflow > 0.5, self.selected
  self.overflow = self.clips and overflow or 0
  Panel.arrange(self)
  local scrolled = self:scrollToSelected()
  if scrolled == self.scrolled then return end
  self.scrolled = scrolled
  Panel.arrange(self)
end

function Menu:pointer(event, x, y)
  if event.type == "wheel" and event.dy ~= 0 then return self:step(event.dy > 0 and -1 or 1) end
  local index
  for i, item in ipairs(self.items) do
    if isOpen(item) and self:contains(x, y) and y >= item.top - INSET_Y and y < item.top + item.h + INSET_Y then
      index = i
    end
  end
  if event.type == "mousedown" then self.pressed = index end
  if not index then return end
  -- Scrolling now would take the item from under the mouse.
  self.revealed = index
  self:choose(index)
  if event.type == "mouseup" and self.ui.mouse.held == self and self.pressed == index then self:activate() end
end

function Menu:input(_, action)
  if action == "up" or action == "down" then
    self:step(action == "up" and -1 or 1)
  elseif action == "accept" then
    self:activate()
  elseif action == "cancel" and self.onCancel then
    self.onCancel()
  else
    return false
  end
  return true
end

---@param win bonsai.Window
function Menu:paintHighlight(win)
  local item = self.items[self.selected]
  if not isOpen(item) then return end
  -- The highlight is `glide` short of the item, and closes in on it.
  if self.lit and item ~= self.lit and self.lit.parent then self.glide = self.glide + self.lit.top - item.top end
  self.lit, self.highlight.opacity = item, (self:hasFocus() or not self.input) and 1 or 0.4
  local left, top = item.left - INSET_X, item.top + self.glide
  win:drawRect(left, top - INSET_Y, item.w + 2 * INSET_X, item.h + 2 * INSET_Y, self.highlight)
  win:drawRect(left + 4, top + 1, 3, item.h - 2, self.marker)
end

---@param win bonsai.Window
function Menu:paintChildren(win)
  local top, view = self.top + self.padTop, math.max(self.h - self.padDown, 0)
  win:push()
  if self.clips then
    local share = view / (view + self.overflow)
    win:drawRect(self.left + self.w - theme.THUMB_WIDTH - 2, top + self.scrolled * share, theme.THUMB_WIDTH,
      view * share, self.thumb)
    win:clip(self.left, top, self.w, view)
  end
  self:paintHighlight(win)
  Panel.paintChildren(self, win)
  win:pop()
end

return Menu
