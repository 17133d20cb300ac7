-- Records in columns, on a list, with headings that sort them.
local bonsai = require "bonsai"
local check = require "bonsai.hud.check"
local containers = require "bonsai.hud.containers"
local define = require "bonsai.hud.define"
local label = require "bonsai.hud.widgets.label"
local list = require "bonsai.hud.widgets.list"
local plate = require "bonsai.hud.widgets.plate"
local sizes = require "bonsai.hud.widgets.sizes"
local skin = require "bonsai.hud.skin"
local skinned = require "bonsai.hud.widgets.skinned"
local texts = require "bonsai.hud.widgets.texts"

---@class bonsai.hud.Column
---@field key any the field of each record that it shows and sorts by
---@field title? bonsai.hud.Content
---@field width? number|"fill" "fill" by default
---@field align? "start"|"center"|"end"
---@field format? string
---@field color? bonsai.hud.Color
---@field cell? fun(record: table, position: integer): bonsai.hud.Child in place of a label
---@field sortable? boolean true by default

---@class bonsai.hud.TableProps: bonsai.hud.FlowProps
---@field columns? bonsai.hud.Column[]
---@field rows? table[]|fun(): table[]
---@field sortBy? any a column's key
---@field descending? bonsai.hud.Boolean
---@field selected? integer|fun(): integer? an index in `rows`
---@field onChange? fun(index: integer, record: table)
---@field onSelect? fun(index: integer, record: table)
---@field onSort? fun(key: any, descending: boolean)

---@class bonsai.hud.Table: bonsai.hud.Widget, bonsai.hud.TableProps
---@field refresh fun(self: bonsai.hud.Table) sorts again, after records have changed
---@field scrollTo fun(self: bonsai.hud.Table, index: integer) brings `rows[index]` into view

local property = define.property

local COLUMN = {
  key = check.any, format = check.string, color = check.color, cell = check.callback, sortable = check.boolean,
  align = check.keyOf { start = true, center = true, ["end"] = true },
  width = check.kind('a number or "fill"', function(value) return value == "fill" or check.length.accepts(value) end),
  title = check.kind("text or a function", function(value)
    return check.content.accepts(value) or type(value) == "function"
  end),
}
local COLUMNS = check.kind("a list of columns", function(value)
  if type(value) ~= "table" then return false end
  for _, column in ipairs(value) do
    check.options("a column", column, COLUMN)
    if column.key == nil and not column.cell then check.fail("a column needs a 'key' or a 'cell'") end
  end
  return true
end)
local ONE_LINE = { lineHeight = 1 }
local RECORD = check.kind("a record", function(value) return type(value) == "table" or type(value) == "userdata" end)

local function recordAt(self, index)
  return check.value("hud.table", "rows[" .. index .. "]", RECORD, self.rows[index])
end

-- The indices of the records, in order.
local function sorted(self)
  local rows, key, values = self.rows, self.sortBy, {}
  for index = 1, #rows do
    local record = rows[index]
    local value = (type(record) == "table" and record or recordAt(self, index))[key]
    values[index] = value == true and 1 or value == false and 0 or value or false
  end
  return bonsai.sortOrder(values, { descending = self.descending })
end

local function indexAt(self, position)
  return self.private.order and self.private.order[position] or position
end

local function positionOf(self, index)
  if not index or not self.private.order then return index end
  for position, other in ipairs(self.private.order) do
    if other == index then return position end
  end
end

local function sort(self)
  local own = self.private
  own.order, own.isSorted = self.sortBy ~= nil and sorted(self) or nil, true
  own.list.count, own.list.selected = #self.rows, positionOf(self, self.selected)
  own.list:refresh()
  for _, heading in ipairs(own.header.children) do
    skinned.select(heading, self.sortBy ~= nil and heading.private.column.key == self.sortBy)
    heading:redraw()
  end
end

local function refresh(self)
  self.private.isSorted = false
  self:wake()
end

-- Every cell of a column has the same width, whatever it holds.
local function sized(widget, column)
  widget.width, widget.minWidth = column.width or "fill", 0
  return widget
end

local function newCell(self, record, position, column)
  if column.cell then
    return sized(containers.row { column.cell(record, position), justify = column.align, clip = true }, column)
  end
  local function shown()
    local value = record[column.key]
    return value == true and self.private.tick or value or nil
  end
  local cell = label { shown, format = column.format, color = column.color, align = column.align, maxLines = 1,
    style = ONE_LINE }
  return sized(cell, column)
end

local function newRow(self, position)
  local row, index = containers.row(), indexAt(self, position)
  local record = self.rows[index] == nil and {} or recordAt(self, index)
  for _, column in ipairs(self.columns) do row:add(newCell(self, record, position, column)) end
  return row
end

-- A column of numbers is first sorted from the largest, as a ranking is.
local function sortByColumn(self, key)
  local isDescending = not self.descending
  if key ~= self.sortBy then isDescending = type((self.rows[1] or {})[key]) == "number" end
  self:set("sortBy", key)
  self:set("descending", isDescending)
  sort(self)
  self.private.list:scrollTo(1)
  if self.onSort then self.onSort(key, isDescending) end
end

local heading = define {
  name = "a column's heading", extends = plate "header", properties = { maxLines = 1 },

  restyle = function(self, look)
    self.private.arrow = look.skin.arrow:with { width = look.skin.arrow.width * (look.pixel and 1 or 0.75) }
  end,

  draw = function(self, win, width, height)
    local own, look = self.private, self.theme
    skinned.draw(self, win, width, height)
    if not own.isSelected then return end
    local text, left = self:textObject()
    local box, apart = text:bounds(), own.arrow.width
    local isBefore = (self.align == "end") ~= self:isMirrored()
    local x = isBefore and left + box.x - apart or left + box.x + box.width + apart
    skinned.drawArrow(win, look, x, height / 2, 0, own.table.descending and 1 or -1, own.arrow,
      skinned.face(self, own.arrow))
  end,

  -- The text starts at the box's edge, in line with the cells, so the ring stands off from it.
  drawOver = function(self, win, width, height)
    local look = self.theme
    if self:showsFocus() then look.skin.focus:draw(win, -look.gap, 0, width + 2 * look.gap, height) end
  end,

  onClick = function(self)
    if self.focusable then sortByColumn(self.private.table, self.private.column.key) end
  end,
}

-- Headings are used again, so that new columns take neither the focus nor a click from them.
local function makeHeader(self)
  local header = self.private.header
  local headings = header.children
  for index, column in ipairs(self.columns) do
    local made = sized(headings[index] or header:add(heading()), column)
    made.text, made.align = column.title or "", column.align
    made.focusable = column.key ~= nil and column.sortable ~= false
    made.private.table, made.private.column, made.private.isPassive = self, column, not made.focusable
  end
  for index = #self.columns + 1, #headings do headings[index]:remove() end
end

local function report(self, callback, position)
  local index = indexAt(self, position)
  self.private.isReporting = true
  self:set("selected", index)
  self.private.isReporting = false
  if self[callback] then self[callback](index, self.rows[index]) end
end

return define {
  name = "hud.table", extends = containers.column,
  properties = {
    columns = property(COLUMNS, {}, "none"), rows = property(check.table, {}, "none"),
    sortBy = property(check.any, nil, "none"), descending = property(check.boolean, false, "none"),
    selected = property(check.count, nil, "none"), onChange = property(check.callback),
    onSelect = property(check.callback), onSort = property(check.callback), gap = 0,
  },

  methods = {
    add = skinned.refuseChildren("hud.table", "give it 'rows'"),
    refresh = refresh,
    scrollTo = function(self, index)
      if not self.private.isSorted then sort(self) end
      self.private.list:scrollTo(positionOf(self, check.value("hud.table", "index", check.count, index)) or #self.rows)
    end,
  },

  init = function(self)
    self.private.header = self:addPart(containers.row { width = "fill", shrink = 0 })
    self.private.list = self:addPart(list { width = "fill", grow = 1,
      row = function(position) return newRow(self, position) end,
      onChange = function(position) report(self, "onChange", position) end,
      onSelect = function(position) report(self, "onSelect", position) end,
    })
  end,

  changed = function(self, key)
    if key == "autofocus" then self.private.list.autofocus = self.autofocus end
    if key == "columns" then makeHeader(self) end
    if key == "columns" or key == "rows" or key == "sortBy" or key == "descending" then return refresh(self) end
    if key == "selected" and not self.private.isReporting then
      self.private.list.selected = positionOf(self, self.selected)
    end
  end,

  restyle = function(self, look)
    local left, _, right = skin.sides(look.skin.row.padding)
    self.private.header.padding = { left, 0, right + sizes.gutter(look), 0 }
    self:setDefault("width", look.skin.list.width * 1.5)
    self.private.tick = texts.inOwnFont(look, "✓", "X")
  end,

  -- It stays awake to see records come and go, which a script need not announce.
  update = function(self)
    if not self.private.isSorted or #self.rows ~= self.private.list.count then sort(self) end
    return true
  end,

  save = function(self)
    return { sortBy = self.sortBy, descending = self.descending, selected = self.selected,
      top = self.private.list.private.view.top }
  end,

  restore = function(self, saved)
    self:set("sortBy", saved.sortBy)
    self:set("descending", saved.descending)
    self:set("selected", saved.selected)
    sort(self)
    self.private.list.private.view:reveal(saved.top, "top")
  end,
}
