-- A list of any length, which has widgets only for the rows in view.
local check = require "bonsai.hud.check"
local containers = require "bonsai.hud.containers"
local define = require "bonsai.hud.define"
local sizes = require "bonsai.hud.widgets.sizes"
local skinned = require "bonsai.hud.widgets.skinned"
local texts = require "bonsai.hud.widgets.texts"
local virtualScroll = require "bonsai.hud.widgets.virtual_scroll"
local Viewport = require "bonsai.hud.widgets.viewport"

---@class bonsai.hud.ListProps: bonsai.hud.Props, bonsai.hud.SkinnedProps
---@field count? integer|fun(): integer
---@field row? fun(index: integer): bonsai.hud.Child
---@field gap? number
---@field selected? integer|fun(): integer?
---@field onChange? fun(index: integer)
---@field onSelect? fun(index: integer)

---@class bonsai.hud.List: bonsai.hud.Widget, bonsai.hud.ListProps
---@field scrollTo fun(self: bonsai.hud.List, index: integer) brings a row into view
---@field refresh fun(self: bonsai.hud.List) builds the rows in view again

local property = define.property

local COUNT = check.kind("a whole number, 0 or more", function(value)
  return check.length.accepts(value) and value % 1 == 0 and value < 2 ^ 53
end)

-- The focus passes over at most this many rows of plain content to the next control.
local MOST_PLAIN_ROWS = 64

local function choose(list, index)
  if index == list.selected then return end
  list:set("selected", index)
  if list.onChange then list.onChange(index) end
end

local function holdsControl(widget)
  if widget.focusable then return true end
  for _, child in ipairs(widget.children or {}) do
    if holdsControl(child) then return true end
  end
  return false
end

-- A row of plain content is drawn on the skin, and can be chosen.
local plainRow = define {
  name = "a row", extends = skinned.control(containers.column), properties = { align = "stretch" },

  init = function(self)
    self.private.showState = function(_, part, color)
      self.private.textColor = color
      texts.styleLabel(self.children[1], part, color)
    end
  end,

  restyle = function(self, look)
    self:setDefault("padding", skinned.usePart(self, look.skin.row).padding)
    texts.styleLabel(self.children[1], self.private.part)
  end,

  draw = skinned.draw,

  onClick = function(self)
    local list, index = self.private.list, self.private.index
    choose(list, index)
    if list.onSelect then list.onSelect(index) end
  end,
}

local function build(self, index)
  local content = self.row and self.row(index)
  if not content then check.fail("hud.list: 'row' must return a widget or text, and gave none for row %d", index) end
  local hasControl = check.widget.accepts(content) and holdsControl(content)
  local row = self.private.rows[index]
  self.private.hasControls = self.private.hasControls or hasControl
  -- A plain row keeps its box, and with it the mouse's hover and a click that has begun.
  if row and not hasControl and not row.private.hasControl then
    row:clear()
    row.private.isStale = false
    texts.styleLabel(row:add(content), row.private.part, row.private.textColor)
    return row
  end
  if row then row:remove() end
  row = hasControl and containers.column { content, align = "stretch" } or plainRow { content }
  row.private.list, row.private.index, row.private.hasControl = self, index, hasControl
  self.private.rows[index] = self:addPart(row)
  return row
end

local function heightOf(self, index)
  local own = self.private
  local row = own.rows[index]
  if not row or row.private.isStale then row = build(self, index) end
  local _, height = row:measure(own.rowWidth)
  return math.max(height, 1) + self.gap
end

local function markSelected(self)
  local isFocused = self:showsFocus()
  for index, row in pairs(self.private.rows) do
    if not row.private.hasControl then skinned.select(row, index == self.selected, isFocused) end
  end
end

local function focusedRow(self)
  if self:hasFocus() or not self:hasFocusWithin() then return nil end
  for index, row in pairs(self.private.rows) do
    if row:hasFocusWithin() then return index end
  end
end

local function refresh(self)
  local own = self.private
  own.refocus = focusedRow(self) or own.refocus
  for index, row in pairs(own.rows) do
    row.private.isStale = true
    if row.private.hasControl then
      own.rows[index] = nil
      row:remove()
    end
  end
  self:relayout()
end

local function reveal(self, index)
  self.private.view:reveal(index)
  self:relayout()
end

local function settle(self, width, height)
  local own, view = self.private, self.private.view
  own.rowWidth, view.height, view.last = math.max(width - own.gutter, 0), height + self.gap, math.floor(self.count)
  if view.last > 0 and not own.isMeasured then
    view.usual, own.isMeasured = own.heightOf(math.min(view.goal or view.top, view.last)), true
  end
  view:settle(own.heightOf)
end

-- The nearest row past `from` that has a control, or else the last one that was looked at.
local function nextControl(own, from, step)
  local limit = math.max(math.min(from + step * MOST_PLAIN_ROWS, own.view.last), 1)
  for index = from + step, limit, step do
    own.heightOf(index)
    if own.rows[index].private.hasControl then return index end
  end
  return limit
end

-- The next row with a control is placed beyond each end of the view, for the focus to move to. The row with the focus
-- is kept wherever it is.
local function placeRows(self)
  local own, view = self.private, self.private.view
  local hasControls = own.hasControls and view.last > 0
  local first = hasControls and nextControl(own, view.top, -1) or view.top
  local last = hasControls and nextControl(own, view.bottom, 1) or view.bottom
  local top = -math.max(view.hidden, 0)
  for index = first, view.top - 1 do top = top - own.heightOf(index) end
  local y = top
  own.firstPlaced, own.lastPlaced = first, last
  for index = first, last do
    local height = own.heightOf(index)
    own.rows[index]:place(0, y, own.rowWidth, height - self.gap)
    y = y + height
  end
  for index, row in pairs(own.rows) do
    if (index < first or index > last) and index <= view.last and row:hasFocusWithin() then
      local height = own.heightOf(index)
      row:place(0, index < first and top - height or y, own.rowWidth, height - self.gap)
    elseif index < first or index > last then
      own.rows[index] = nil
      row:remove()
    end
  end
  self:setDefault("focusable", not hasControls and view.last > 0)
end

-- Moves the selection, or brings it back into view.
local function moveSelection(self, rows)
  local view, selected = self.private.view, self.selected
  local isToAnEnd = math.abs(rows) >= self.count
  local goal = (view:shows(selected) or isToAnEnd) and (selected or view.top) + rows or view.top
  goal = math.floor(math.max(math.min(goal, self.count), 1))
  if goal == selected or self.count == 0 then return false end
  reveal(self, goal)
  choose(self, goal)
  return true
end

return define {
  name = "hud.list", extends = virtualScroll,
  properties = {
    count = property(COUNT, 0, "layout"), row = property(check.callback), gap = property(check.length, 0, "layout"),
    selected = property(check.count, nil, "none"), onChange = property(check.callback),
    onSelect = property(check.callback),
  },

  methods = {
    add = skinned.refuseChildren("hud.list", "give it 'count' and 'row'"),
    refresh = refresh,
    scrollTo = function(self, index)
      reveal(self, math.floor(check.value("hud.list", "index", check.number, index)))
    end,
  },

  init = function(self)
    local own = self.private
    own.rows, own.view, own.heightOf = {}, Viewport.new(false), function(index) return heightOf(self, index) end
  end,

  changed = function(self, key)
    if key == "row" then self.private.hasControls = false end
    if key == "count" or key == "row" then refresh(self) elseif key == "selected" then markSelected(self) end
  end,

  restyle = function(self, look)
    skinned.usePart(self, look.skin.list, skinned.box(self, look))
    self.private.gutter, self.private.isMeasured = sizes.gutter(look), false
  end,

  measure = function(self)
    local part = self.private.part
    return self.width == "fill" and part.width / 4 or part.width, self.height == "fill" and part.height / 4
      or part.height, nil, part.width / 4
  end,

  arrange = function(self, width, height)
    local own = self.private
    settle(self, width, height)
    placeRows(self)
    markSelected(self)
    self:redraw()
    local row = own.refocus and own.rows[math.min(own.refocus, self.count)]
    own.refocus = nil
    if row then row:focus() end
  end,

  draw = skinned.draw,
  stateChanged = markSelected,

  onFocus = function(self, action)
    local selected = self.selected
    if not self:showsFocus() or self.private.view:shows(selected) then return end
    if selected and not action then return reveal(self, math.floor(selected)) end
    moveSelection(self, 0)
  end,

  onInput = function(self, event)
    local rows = event.type == "keydown" and self:showsFocus() and self.private.view:stepOf(event.key)
    if rows then moveSelection(self, rows) end
    return rows
  end,

  onAction = function(self, action)
    local own, rows = self.private, action == "up" and -1 or action == "down" and 1
    if self:hasFocus() and rows then return moveSelection(self, rows) end
    if self:hasFocus() and action == "accept" and self.selected and self.selected <= self.count and self.onSelect then
      self.onSelect(self.selected)
      return true
    end
    -- The focus cannot move by geometry from a row that has been scrolled away, so that row comes back first.
    local index = rows and focusedRow(self)
    if not index or index >= own.firstPlaced and index <= own.lastPlaced then return false end
    reveal(self, index)
    return true
  end,

  focusedPart = function(self)
    local row = self.private.rows[self.selected]
    return row and row.children[1]
  end,

  save = function(self) return { top = self.private.view.top, selected = self.selected } end,

  restore = function(self, saved)
    self:set("selected", saved.selected)
    self.private.view:reveal(saved.top, "top")
  end,
}
