-- A button that shows one of several options, and opens a menu of them all.
local check = require "bonsai.hud.check"
local define = require "bonsai.hud.define"
local label = require "bonsai.hud.widgets.label"
local menu = require "bonsai.hud.widgets.menu"
local skin = require "bonsai.hud.skin"
local skinned = require "bonsai.hud.widgets.skinned"
local texts = require "bonsai.hud.widgets.texts"
local theme = require "bonsai.hud.theme"

---@class bonsai.hud.SelectProps: bonsai.hud.Props, bonsai.hud.SkinnedProps
---@field [1]? bonsai.Content[]|fun(): bonsai.Content[]
---@field options? bonsai.Content[]|fun(): bonsai.Content[]
---@field selected? integer|fun(): integer
---@field onChange? fun(index: integer, option: bonsai.Content)

---@class bonsai.hud.Select: bonsai.hud.Widget, bonsai.hud.SelectProps

local property = define.property

local OPTIONS = check.kind("a list of strings, numbers or markup", function(value)
  if type(value) ~= "table" then return false end
  for _, option in ipairs(value) do
    if not check.content.accepts(option) then return false end
  end
  return true
end)

local popup = define {
  name = "a select's options", extends = menu,
  init = function(self) self.private.partName = "popup" end,
  restyle = function(self) self:setDefault("maxHeight", self.private.part.height) end,
}

local function showSelected(self)
  self:setText(self.options[self.selected] or "")
end

local function close(self)
  local opened, ui = self.private.popup, self.private.ui
  self.private.popup, self.private.ui = nil, nil
  if opened then ui:close(opened) end
end

local function isSameList(a, b)
  for i = 1, math.max(#a, #b) do
    if a[i] ~= b[i] and not (a[i] and b[i] and texts.plain(a[i]) == texts.plain(b[i])) then return false end
  end
  return true
end

-- A function may give an equal list in each frame, which must leave the menu open.
local function followOptions(self)
  local own = self.private
  if not isSameList(self.options, own.options) then close(self) end
  own.options = theme.merge({}, self.options)
end

local function open(self)
  local own, options = self.private, self.options
  if own.popup or not options[1] then return end
  own.ui, own.popup = self:ui(), popup {
    selected = math.min(self.selected, #options),
    onSelect = function(index)
      close(self)
      if index == self.selected then return end
      self:set("selected", index)
      if self.onChange then self.onChange(index, options[index]) end
    end,
  }
  for _, option in ipairs(options) do own.popup:add { option, font = self.font, size = self.size } end
  own.ui:open(own.popup, { modal = true, dismiss = true, near = self, side = "below", matchWidth = true,
    onClose = function() own.popup, own.ui = nil, nil end })
end

return define {
  name = "hud.select", extends = skinned.control(label), main = "options", text = false, focusable = true,
  properties = {
    options = property(OPTIONS, {}), selected = property(check.count, 1, "none"), onChange = property(check.callback),
    text = define.removed, format = define.removed, solid = true,
  },

  init = function(self) self.private.showState, self.private.options = texts.styleLabel, {} end,

  changed = function(self, key)
    if key == "selected" then showSelected(self) elseif key == "options" then followOptions(self) end
  end,

  -- It is as wide as its widest option, so that choosing moves nothing.
  restyle = function(self, look)
    local own, part = self.private, skinned.useOwnPart(self, look, "select")
    local left, top, right, bottom = skin.sides(part.padding)
    local widest, style = 0, self:localize(own.style)
    for _, option in ipairs(self.options) do widest = math.max(widest, (own.font:measure(option, style))) end
    right = right + look.skin.arrow.width + look.gap
    self:setDefault("padding", { left, top, right, bottom })
    self:setDefault("minWidth", not self.width and math.ceil(widest + left + right) or nil)
    showSelected(self)
  end,

  draw = function(self, win, width, height)
    local look, face = self.theme, skinned.face(self)
    local arrow, _, _, inset = look.skin.arrow, skin.sides(self.private.part.padding)
    local x = inset + arrow.width / 2
    face:draw(win, 0, 0, width, height)
    skinned.drawArrow(win, look, self:isMirrored() and x or width - x, height / 2, 0, 1, arrow,
      skinned.face(self, arrow))
  end,

  drawOver = skinned.drawFocus,
  onClick = open,

  stateChanged = function(self)
    if self:isDisabled() then close(self) end
  end,
}
