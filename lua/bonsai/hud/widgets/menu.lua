-- A panel of items, of which one is selected. With too little room it scrolls to show that one.
local check = require "bonsai.hud.check"
local define = require "bonsai.hud.define"
local panel = require "bonsai.hud.widgets.panel"
local plate = require "bonsai.hud.widgets.plate"
local scroll = require "bonsai.hud.scroll"
local skin = require "bonsai.hud.skin"
local skinned = require "bonsai.hud.widgets.skinned"

---@class bonsai.hud.ItemProps: bonsai.hud.LabelProps, bonsai.hud.SkinnedProps
---@field onSelect? fun()

---@class bonsai.hud.MenuProps: bonsai.hud.PanelProps
---@field [integer] bonsai.hud.ItemProps|bonsai.hud.Child
---@field selected? integer|fun(): integer
---@field onSelect? fun(index: integer, text: bonsai.Content)
---@field onChange? fun(index: integer)
---@field onCancel? fun()

---@class bonsai.hud.Menu: bonsai.hud.Flow, bonsai.hud.MenuProps

local property = define.property

local JUMPS = { home = -math.huge, ["end"] = math.huge, pageup = -8, pagedown = 8 }

local function itemsOf(menu)
  local own = menu.private
  if own.items then return own.items end
  own.items = {}
  for _, child in ipairs(menu.children) do
    if child.private.owningMenu then
      own.items[#own.items + 1] = child
      child.private.owningMenu, child.private.index = menu, #own.items
    end
  end
  return own.items
end

local function isOpen(item)
  return item and item.visible and not item.disabled
end

local function choose(menu, index)
  if index == menu.selected then return end
  menu:set("selected", index)
  if menu.onChange then menu.onChange(index) end
end

-- Returns whether there was an item to go to.
local function step(menu, direction, wraps)
  local items = itemsOf(menu)
  for distance = 1, #items do
    local index = math.min(menu.selected, #items + 1) + distance * direction
    if wraps then index = (index - 1) % #items + 1 end
    if isOpen(items[index]) then
      choose(menu, index)
      return true
    end
  end
  return false
end

local function activate(menu)
  local index = menu.selected
  local item = itemsOf(menu)[index]
  if not isOpen(item) then return end
  if item.onSelect then item.onSelect() end
  if menu.onSelect then menu.onSelect(index, item.text) end
end

-- Scrolling to an item that the mouse chose would take it from under the mouse.
local function chooseByMouse(item)
  local menu = item.private.owningMenu
  itemsOf(menu)
  menu.private.revealed = item
  choose(menu, item.private.index)
end

local function drawCursor(self, win, width, height)
  local look, share = self.theme, skinned.selectedShare(self)
  local cursor, inset, top, _, bottom = look.skin.itemCursor, skin.sides(self.private.part.padding)
  if share == 0 then return end
  local tall = cursor.height or height - top - bottom - 2 * look.line
  local x = math.max((inset - cursor.width) / (cursor.image and 2 or 3), 0)
  win:push()
  win:opacity(share)
  skinned.face(self, cursor):draw(win, self:isMirrored() and width - x - cursor.width or x, (height - tall) / 2,
    cursor.width, tall)
  win:pop()
end

local item = define {
  name = "a menu's item", extends = plate "item",
  properties = { onSelect = property(check.callback), width = "fill", shrink = 0 },

  init = function(self) self.private.isPassive = true end,

  update = function(self)
    if self.private.isSelected and self.disabled then self.private.owningMenu:wake() end
  end,

  draw = function(self, win, width, height)
    skinned.draw(self, win, width, height)
    drawCursor(self, win, width, height)
  end,

  onPointer = function(self, event)
    local menu = self.private.owningMenu
    if event.type == "wheel" then return event.dy ~= 0 and step(menu, event.dy > 0 and -1 or 1, false) end
    if event.type == "mousemove" or event.type == "mousedown" then chooseByMouse(self) end
    return false
  end,

  onClick = function(self)
    chooseByMouse(self)
    activate(self.private.owningMenu)
  end,
}

local function markSelected(self)
  local own, items = self.private, itemsOf(self)
  if not isOpen(items[self.selected]) then step(self, 1, true) end
  local selected = isOpen(items[self.selected]) and items[self.selected] or nil
  if own.marked and own.marked ~= selected then skinned.select(own.marked, false) end
  if selected then skinned.select(selected, true, self:hasFocus() or not self.focusable) end
  own.marked = selected
end

-- The view also shows a little of the item's neighbours, so that the player sees that there are more.
local function reveal(self)
  local own = self.private
  if not own.marked or own.marked == own.revealed then return end
  local width, height = own.marked:dimensions()
  if height == 0 then return end
  own.revealed = own.marked
  own.marked:scrollIntoView(0, -height / 2, width, 2 * height)
end

local function forgetItems(self)
  self.private.items = nil
  self:wake()
end

return define {
  name = "hud.menu", extends = panel, focusable = true,
  properties = {
    selected = property(check.count, 1, "none"), onSelect = property(check.callback),
    onChange = property(check.callback), onCancel = property(check.callback), autofocus = true, gap = 0,
  },

  init = function(self)
    self.private.partName, self.private.list = "menu", self:addPart(scroll { width = "fill", grow = 1 })
    self:setContent(self.private.list)
  end,

  makeChild = function(self, given)
    local child = item(type(given) == "table" and given or { given })
    child.private.owningMenu = self
    return child
  end,

  added = forgetItems,
  removed = forgetItems,

  restyle = function(self, look)
    local own = self.private
    own.list.gap, own.list.align, own.list.justify = self.gap, self.align, self.justify
    own.heading.padding = look.skin.title.padding or look.skin.item.padding
    self:setDefault("minWidth", not self.width and own.part.width or nil)
  end,

  update = function(self)
    markSelected(self)
    reveal(self)
  end,

  arrange = function(self, width, height)
    local own = self.private
    if width ~= own.width or height ~= own.height then own.width, own.height, own.revealed = width, height, nil end
    markSelected(self)
    reveal(self)
  end,

  stateChanged = function(self) self:wake() end,

  onFocus = function(self, action)
    local count = #itemsOf(self)
    if action ~= "up" and action ~= "down" or count == 0 then return end
    -- The focus comes in at the near end.
    local items, direction = itemsOf(self), action == "down" and 1 or -1
    for index = direction == 1 and 1 or count, direction == 1 and count or 1, direction do
      if isOpen(items[index]) then return choose(self, index) end
    end
  end,

  onInput = function(self, event)
    local count = #itemsOf(self)
    local distance = event.type == "keydown" and self:showsFocus() and JUMPS[event.key]
    if not distance or count == 0 then return false end
    -- The nearest open item on the way back from the goal is chosen.
    local goal = math.max(math.min(self.selected + distance, count), 1)
    for index = goal, math.min(self.selected, count), distance > 0 and -1 or 1 do
      if isOpen(itemsOf(self)[index]) then
        choose(self, index)
        break
      end
    end
    return true
  end,

  onAction = function(self, action)
    if action == "up" or action == "down" then
      local wraps = not self.focusable or not self:neighbor(action)
      return step(self, action == "up" and -1 or 1, wraps)
    elseif action == "accept" then
      activate(self)
    elseif action == "cancel" and self.onCancel then
      self.onCancel()
    else
      return false
    end
    return true
  end,

  focusedPart = function(self) return self.private.marked end,

  save = function(self) return self.selected end,
  restore = function(self, selected) self:set("selected", selected) end,
}
