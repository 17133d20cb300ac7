-- What every widget shares: properties that may be functions, a place in a tree, and a box.
-- A frame goes through `update`, then `measure` and `place` for what has changed, then `render`. A kind of widget
-- fills in `init`, `restyle`, `tick`, `contentSize`, `arrange` and `paint`, and for input `pointer` and `input`.
local check = require "bonsai.hud.check"
local merge = require("bonsai.hud.theme").merge

---@alias bonsai.hud.Number number|fun(): number?
---@alias bonsai.hud.Boolean boolean|fun(): any
---@alias bonsai.hud.Content bonsai.Content|fun(): bonsai.Content?
---@alias bonsai.hud.Paint bonsai.hud.Color|fun(): bonsai.hud.Color?
---@alias bonsai.hud.Anchor "topleft"|"top"|"topright"|"left"|"center"|"right"|"bottomleft"|"bottom"|"bottomright"

---@alias bonsai.hud.Effect "none"|"content"|"layout"

---@class bonsai.hud.Props
---@field anchor? bonsai.hud.Anchor
---@field margin? number|number[]
---@field x? bonsai.hud.Number
---@field y? bonsai.hud.Number
---@field width? bonsai.hud.Number|"fill"
---@field height? bonsai.hud.Number|"fill"
---@field visible? bonsai.hud.Boolean
---@field opacity? bonsai.hud.Number
---@field scale? bonsai.hud.Number
---@field tooltip? bonsai.hud.Content|bonsai.hud.Widget

---@class bonsai.hud.Widget: bonsai.hud.Props
---@field name string of its kind, for errors
---@field kinds table<string, bonsai.hud.Kind> what each property accepts
---@field effects table<string, bonsai.hud.Effect>
---@field props table<string, any> the properties' values
---@field sources table<string, function>|false the functions that properties follow
---@field ui bonsai.hud.Root false until it is in a HUD
---@field parent bonsai.hud.Stack|false
---@field children? bonsai.hud.Widget[]
---@field isStale boolean its styles must be made again
---@field isDirty boolean it must be measured again
---@field isPlaced boolean
---@field left number
---@field top number
---@field w number
---@field h number
---@field outerWidth number what it asks for, with its margins
---@field outerHeight number
---@field [string] any what each kind keeps for itself
local Widget = { name = "a widget", x = 0, y = 0, visible = true, opacity = 1, scale = 1, disabled = false }

local DISABLED_OPACITY = 0.4
local ANCHORS = {
  topleft = { 0, 0 }, top = { 0.5, 0 }, topright = { 1, 0 },
  left = { 0, 0.5 }, center = { 0.5, 0.5 }, right = { 1, 0.5 },
  bottomleft = { 0, 1 }, bottom = { 0.5, 1 }, bottomright = { 1, 1 },
}

Widget.kinds = {
  anchor = check.keyOf(ANCHORS), margin = check.sides, x = check.number, y = check.number, width = check.extent,
  height = check.extent, visible = check.boolean, opacity = check.number, scale = check.number,
  tooltip = check.contentOrWidget,
}

-- What a change of each property costs. Any other also makes the styles again.
Widget.effects = {
  opacity = "none", tooltip = "none", disabled = "none",
  x = "layout", y = "layout", width = "layout", height = "layout", visible = "layout", scale = "layout",
}

---Makes a kind of widget. Its fields are its properties' defaults.
---@param name string
---@param kinds table<string, bonsai.hud.Kind>
---@param effects? table<string, bonsai.hud.Effect>
---@return any
function Widget:extend(name, kinds, effects)
  local class = merge({}, self)
  class.name, class.kinds, class.effects = name, merge({}, self.kinds, kinds), merge({}, self.effects, effects)
  return class
end

---Changes a property's value, and leaves any function that it follows in place.
---@param key string
---@param value any
function Widget:store(key, value)
  if value == nil then value = self.class[key] end
  if value == self.props[key] then return end
  if value ~= nil then check.value(self.name, key, self.kinds[key], value) end
  self.props[key] = value
  local effect = self.effects[key]
  if effect == "none" then return end
  if effect == "content" then return self:remeasure() end
  self.isStale = self.isStale or not effect
  self:invalidate()
end

local function assign(self, key, value)
  local kind = self.kinds[key]
  if not kind then return rawset(self, key, value) end
  local source = type(value) == "function" and kind ~= check.callback and value or nil
  if source and kind == check.boolean then source = function() return not not value() end end
  if key == "visible" then
    self.visibility = source or false
  elseif source or self.sources then
    self.sources = self.sources or {}
    self.sources[key] = source
  end
  if source then return end
  if value == nil and kind == check.boolean then value = false end
  self:store(key, value)
end

---@param given any a table of properties, or the main one alone
---@return any
function Widget:new(given)
  -- A copy, so that every field is at most one look-up away.
  local props = merge({}, self)
  local widget = setmetatable({
    class = self, props = props, sources = false, visibility = false, parent = false, ui = false,
    isStale = true, isDirty = true, left = 0, top = 0, w = 0, h = 0,
  }, { __index = props, __newindex = assign })
  widget:init()
  if type(given) ~= "table" or given.props then given = { given } end
  local last = 0
  for key, value in pairs(given) do
    if math.type(key) == "integer" then
      last = math.max(last, key)
    else
      check.key(self.name, key, self.kinds)
      widget[key] = value
    end
  end
  for i = 1, last do widget:takeItem(given[i], i) end
  return widget
end

function Widget:takeItem(item, position)
  if position > 1 or not self.main then check.fail("%s has no use for item %d in its table", self.name, position) end
  self[self.main] = item
end

function Widget.init(_) end
function Widget.restyle(_, _) end
function Widget.contentSize(_, _) return 0, 0 end
function Widget.arrange(_) end

---How much of its height it can give up where there is too little room.
---@return number
function Widget.slack(_) return 0 end

function Widget:invalidate()
  local widget = self
  repeat
    widget.isDirty = true
    widget = widget.parent
  until not widget
end

function Widget:attach(ui)
  self.ui, self.isStale, self.isDirty = ui or self.ui, true, true
  for _, child in ipairs(self.children or {}) do child:attach(ui) end
end

---@param sides number|number[]
---@return number left, number top, number right, number bottom
function Widget.unpackSides(sides)
  if type(sides) == "number" then return sides, sides, sides, sides end
  return sides[1], sides[2], sides[3] or sides[1], sides[4] or sides[2]
end

function Widget:refresh()
  local look = self.ui.look
  local margin = self.margin or self.parent == self.ui and look.margin or 0
  self.marginLeft, self.marginTop, self.marginRight, self.marginBottom = self.unpackSides(margin)
  self.pivot = ANCHORS[self.anchor] or false
  self:restyle(look)
  self.isStale = false
end

function Widget:update(dt)
  if self.visibility then self:store("visible", self.visibility()) end
  if not self.visible then return end
  if self.sources then
    for key, source in next, self.sources do
      local value = source()
      if value ~= self[key] then self:store(key, value) end
    end
  end
  if self.isStale then self:refresh() end
  if self.input then self.ui.focused:offer(self) end
  if self.tick then self:tick(dt) end
  local children = self.children
  if not children then return end
  -- A child may leave in its own update.
  local i, child = 1, children[1]
  while child do
    child:update(dt)
    if children[i] == child then i = i + 1 end
    child = children[i]
  end
end

---The size that it asks for, with its margins, when it may be `room` wide.
---@param room number
---@return number width, number height
function Widget:measure(room)
  if self.isDirty or room ~= self.room then
    if self.isStale then self:refresh() end
    local across, down = self.marginLeft + self.marginRight, self.marginTop + self.marginBottom
    local width, height = self.width ~= "fill" and self.width, self.height ~= "fill" and self.height
    local ownWidth, ownHeight = self:contentSize(width or math.max(room - across, 0))
    self.outerWidth, self.outerHeight = (width or ownWidth) + across, (height or ownHeight) + down
    self.room, self.isDirty, self.isPlaced = room, false, false
  end
  return self.outerWidth, self.outerHeight
end

---After a change of content: new content of the same size, as a number's often is, disturbs no other widget.
function Widget:remeasure()
  if self.isDirty or not self.isPlaced then return self:invalidate() end
  local width, height = self.outerWidth, self.outerHeight
  self.isDirty = true
  self:measure(self.room)
  if width ~= self.outerWidth or height ~= self.outerHeight then return self:invalidate() end
  self.isPlaced = true
  self:arrange()
end

---Puts it in a slot: at its anchor, or else at the fractions given.
function Widget:place(left, top, width, height, across, down)
  if self.pivot then across, down = self.pivot[1], self.pivot[2] end
  local w = self.width == "fill" and width or self.outerWidth
  local h = self.height == "fill" and height or self.outerHeight
  if h > height then h = math.max(height, h - self:slack()) end
  left = left + (width - w) * across + self.marginLeft + self.x
  top = top + (height - h) * down + self.marginTop + self.y
  w, h = math.max(w - self.marginLeft - self.marginRight, 0), math.max(h - self.marginTop - self.marginBottom, 0)
  if self.isPlaced and left == self.left and top == self.top and w == self.w and h == self.h then return end
  self.left, self.top, self.w, self.h, self.isPlaced = left, top, w, h, true
  self:arrange()
end

---@param win bonsai.Window
function Widget:render(win)
  local opacity, scale = self.disabled and self.opacity * DISABLED_OPACITY or self.opacity, self.scale
  if opacity == 1 and scale == 1 then return self:paint(win) end
  if opacity <= 0 then return end
  win:push()
  win:opacity(math.min(opacity, 1))
  win:translate(self:scalePoint(0, 0, scale))
  win:scale(scale)
  self:paint(win)
  win:pop()
end

---Scales a point about its centre.
---@return number x, number y
function Widget:scalePoint(x, y, factor)
  if factor == 1 then return x, y end
  local middleX, middleY = self.left + self.w / 2, self.top + self.h / 2
  return middleX + (x - middleX) * factor, middleY + (y - middleY) * factor
end

function Widget:contains(x, y)
  return x >= self.left and y >= self.top and x < self.left + self.w and y < self.top + self.h
end

---Where it was last laid out, in the HUD's units.
---@return number x, number y, number width, number height
function Widget:bounds()
  return self.left, self.top, self.w, self.h
end

---Takes it out of its container. It may be added again.
function Widget:remove()
  local parent = self.parent
  if not parent then return end
  for i, child in ipairs(parent.children) do
    if child == self then table.remove(parent.children, i) end
  end
  parent:invalidate()
  self.parent = false
end

---Gives it the keyboard and the controller, as soon as it shows.
function Widget:focus()
  if not self.input then check.fail("%s takes no input, so it cannot have the focus", self.name) end
  self.wantsFocus = true
end

---@return boolean
function Widget:hasFocus()
  return self.ui and self.ui.focused.widget == self
end

return Widget
