-- Pages of which one shows, under a bar of their titles.
local check = require "bonsai.hud.check"
local containers = require "bonsai.hud.containers"
local define = require "bonsai.hud.define"
local plate = require "bonsai.hud.widgets.plate"
local scroll = require "bonsai.hud.scroll"
local skinned = require "bonsai.hud.widgets.skinned"
local theme = require "bonsai.hud.theme"

---@class bonsai.hud.PageProps: bonsai.hud.FlowProps
---@field title? bonsai.hud.Content

---@class bonsai.hud.TabsProps: bonsai.hud.FlowProps
---@field [integer] bonsai.hud.PageProps|bonsai.hud.Widget|false
---@field selected? integer|fun(): integer
---@field onChange? fun(index: integer)

---@class bonsai.hud.Tabs: bonsai.hud.Flow, bonsai.hud.TabsProps

local property = define.property

local function showSelected(self)
  local own, pages = self.private, self.children
  local selected = math.min(self.selected, #pages)
  for index, page in ipairs(pages) do
    page:setDefault("visible", index == selected)
    skinned.select(page.private.pageTab, index == selected, own.bar:showsFocus())
  end
end

local function isOpen(page)
  return page and not page.private.pageTab.disabled and page.private.pageTab.visible
end

local function turnTo(self, index)
  if index == self.selected then return end
  local before = self.children[self.selected]
  local hadFocus = before and before:hasFocusWithin()
  self:set("selected", index)
  if hadFocus and not self.children[index]:focus() then self.private.bar:focus() end
  if self.onChange then self.onChange(index) end
end

-- Returns whether there was a page to turn to.
local function step(self, direction, wraps)
  local pages = self.children
  for distance = 1, #pages - 1 do
    local index = math.min(self.selected, #pages) + distance * direction
    if wraps then index = (index - 1) % #pages + 1 end
    if isOpen(pages[index]) then
      turnTo(self, index)
      return true
    end
  end
  return false
end

local function leaveClosedPage(self)
  local shown = self.children[self.selected]
  if shown and not isOpen(shown) then step(self, 1, true) end
end

local tab = define {
  name = "a tab", extends = plate "tab", properties = { align = "center", solid = true },

  update = function(self)
    if self.private.isSelected and self.disabled then leaveClosedPage(self.private.tabs) end
  end,

  draw = function(self, win, width, height)
    skinned.draw(self, win, width, height)
    if self.private.isFocused then theme.drawFocus(self.theme, win, width, height) end
  end,

  onClick = function(self)
    for index, page in ipairs(self.private.tabs.children) do
      if page.private.pageTab == self then return turnTo(self.private.tabs, index) end
    end
  end,
}

-- The bar is one stop for the focus, in which left and right turn the pages.
local bar = define {
  name = "a bar of tabs", extends = skinned.control(containers.row), focusable = true,
  properties = { wrap = true, width = "fill" },

  restyle = function(self, look)
    self:setDefault("padding", skinned.usePart(self, look.skin.tabBar).padding)
    self:setDefault("gap", look.skin.tabBar.gap)
  end,

  draw = skinned.draw,
  arrange = function(self) leaveClosedPage(self.private.tabs) end,
  stateChanged = function(self) showSelected(self.private.tabs) end,

  onAction = function(self, action)
    if action ~= "left" and action ~= "right" then return false end
    return step(self.private.tabs, (action == "right") ~= self:isMirrored() and 1 or -1, false)
  end,
}

local page = define {
  name = "a page", extends = scroll,
  properties = { title = property(check.content, nil, "none"), width = "fill", grow = 1 },

  -- It clips, so it leaves room for a focus ring that stands off from its control.
  restyle = function(self, look) self:setDefault("padding", 2 * (look.skin.focus.borderWidth or 0)) end,

  changed = function(self, key)
    local heading = self.private.pageTab
    if heading and key == "title" then heading.text = self.title end
    if heading and key == "disabled" then heading.disabled = self.disabled end
  end,
}

return define {
  name = "hud.tabs", extends = containers.column, turnsPages = true,
  properties = { selected = property(check.count, 1, "none"), onChange = property(check.callback) },

  init = function(self)
    self.private.bar = self:addPart(bar())
    self.private.bar.private.tabs = self
  end,

  -- A hidden page follows no function, so its tab takes over the title, `visible` and `disabled`.
  makeChild = function(_, given)
    local props = theme.merge({}, type(given) == "table" and given or { title = given })
    local heading = { props.title, disabled = props.disabled, visible = props.visible }
    props.title, props.visible = type(props.title) ~= "function" and props.title or nil, nil
    props.disabled = props.disabled == true
    local child = page(props)
    child.private.tabProps = heading
    return child
  end,

  added = function(self, child)
    local own, position = self.private, 1
    for index, other in ipairs(self.children) do
      if other == child then position = index end
    end
    local heading = child.private.tabProps or { child.title }
    heading[1] = heading[1] or position
    child.private.pageTab = own.bar:add(tab(heading), position)
    child.private.pageTab.private.tabs = self
    showSelected(self)
  end,

  removed = function(self, child)
    child.private.pageTab:remove()
    child.private.pageTab = nil
    child:setDefault("visible", true)
    showSelected(self)
  end,

  changed = function(self, key)
    if key == "selected" then showSelected(self) end
  end,

  onAction = function(self, action)
    if action ~= "nextPage" and action ~= "previousPage" then return false end
    return step(self, action == "nextPage" and 1 or -1, true)
  end,

  save = function(self) return self.selected end,
  restore = function(self, selected) self:set("selected", selected) end,
}
