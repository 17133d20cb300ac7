-- A scrolling list of messages, of which only those in view are laid out. Their text can be selected and copied.
local bonsai = require "bonsai"
local check = require "bonsai.hud.check"
local define = require "bonsai.hud.define"
local input = require "bonsai.hud.widgets.log_input"
local sizes = require "bonsai.hud.widgets.sizes"
local skin = require "bonsai.hud.skin"
local skinned = require "bonsai.hud.widgets.skinned"
local texts = require "bonsai.hud.widgets.texts"
local theme = require "bonsai.hud.theme"
local virtualScroll = require "bonsai.hud.widgets.virtual_scroll"
local Selection = require "bonsai.hud.widgets.log_selection"
local Viewport = require "bonsai.hud.widgets.viewport"

---@class bonsai.hud.LogProps: bonsai.hud.Props, bonsai.hud.SkinnedProps
---@field limit? integer
---@field font? bonsai.Font
---@field size? number
---@field background? bonsai.hud.Paint
---@field border? bonsai.hud.Paint
---@field selectable? boolean

---@class bonsai.hud.Log: bonsai.hud.Widget, bonsai.hud.LogProps
---@field push fun(self: bonsai.hud.Log, text: bonsai.Content, color?: bonsai.hud.Color)
---@field clear fun(self: bonsai.hud.Log)
---@field count fun(self: bonsai.hud.Log): integer
---@field scroll fun(self: bonsai.hud.Log, distance: number) positive goes back to older messages
---@field scrollTo fun(self: bonsai.hud.Log, index: integer) brings a message to the bottom of the view
---@field selectedText fun(self: bonsai.hud.Log): string

local property, snap = define.property, sizes.snap

-- More layouts than a view has messages; each message uses the one at its number's remainder.
local LAYOUTS = 256

-- A message's height and layout.
local function message(own, number)
  local slot = own.layouts[number % LAYOUTS]
  if not slot then
    slot = { layout = bonsai.newText("", own.font, own.style) }
    own.layouts[number % LAYOUTS] = slot
  end
  if slot.number ~= number then
    slot.layout:set(own.texts[number])
    if own.isMirrored then slot.layout:setStyle(texts.orient(own.style, true, own.texts[number])) end
    slot.number, slot.height = number, math.max(select(2, slot.layout:size()), 1)
  end
  return slot.height, slot.layout
end

local function count(self)
  return self.private.view.last - self.private.view.first + 1
end

local function clear(self)
  local own = self.private
  own.texts, own.colors, own.layouts, own.selection, own.link = {}, {}, {}, Selection.new(), nil
  own.view, own.start = Viewport.new(true), nil
  self:relayout()
end

local function push(self, text, color)
  local own, view = self.private, self.private.view
  check.value("hud.log", "text", check.content, text)
  if color then check.value("hud.log", "color", check.color, color) end
  view.last = view.last + 1
  own.texts[view.last], own.colors[view.last] = text, color
  while count(self) > self.limit do
    own.texts[view.first], own.colors[view.first], view.first = nil, nil, view.first + 1
  end
  self:relayout()
end

local function drawSelection(own, win, look, number, layout, y)
  local from, to = own.selection:within(number, own.selection.anchor and #layout:string() or 0)
  if not from then return end
  for _, rect in ipairs(layout:selection(from, to)) do
    look.skin.selection:draw(win, own.left + rect.x, y + rect.y, rect.width, rect.height)
  end
end

return define {
  name = "hud.log", extends = virtualScroll,
  properties = {
    limit = property(check.count, 100000, "none"), font = property(check.font), size = property(check.positive),
    border = property(check.color), selectable = property(check.boolean, true),
    padding = define.removed, solid = true,
  },

  methods = {
    add = skinned.refuseChildren("hud.log", "give it messages with push"),
    push = push, clear = clear, count = count,
    barInset = function(self) return self.private.top, sizes.gutter(self.theme) / 2 end,
    selectedText = input.selectedText,
    scroll = function(self, distance)
      local view = self.private.view
      view.pending = view.pending - check.value("hud.log", "distance", check.number, distance)
      self:relayout()
    end,
    scrollTo = function(self, index)
      local view = self.private.view
      view:reveal(view.first + math.floor(check.value("hud.log", "index", check.number, index)) - 1, "bottom")
      self:relayout()
    end,
  },

  init = function(self)
    local own = self.private
    own.message = function(number) return message(own, number) end
    clear(self)
  end,

  restyle = function(self, look)
    local own, part = self.private, skinned.usePart(self, look.skin.log, skinned.box(self, look, self.border))
    own.font, own.style = texts.styleOf(look, part, self.font, self.size)
    own.lineHeight, own.layouts = own.font:metrics(self:localize(own.style).size).lineHeight, {}
    local start, top, finish, bottom = skin.sides(part.padding)
    finish = finish + sizes.gutter(look)
    own.isMirrored = self:isMirrored()
    own.left, own.top, own.across, own.down = own.isMirrored and finish or start, top, start + finish, top + bottom
    self:setDefault("focusable", self.selectable)
    self:setDefault("solid", true)
    self:relayout()
  end,

  measure = function(self)
    local own, part = self.private, self.private.part
    local least = math.floor(part.width / 5)
    return self.width == "fill" and least or part.width, self.height == "fill" and own.lineHeight + own.down
      or part.height, nil, least
  end,

  arrange = function(self, width, height)
    local own, view = self.private, self.private.view
    width = math.max(width - own.across, 1)
    if width ~= own.style.width then own.style.width, own.layouts = width, {} end
    view.height, view.usual = math.max(height - own.down, 0), own.lineHeight
    view:settle(own.message)
    self:redraw()
  end,

  draw = function(self, win, width, height)
    local own, view, look = self.private, self.private.view, self.theme
    skinned.draw(self, win, width, height)
    win:push()
    win:clip(0, own.top, width, view.height)
    local y = own.top - view.hidden
    for number = math.max(view.top, view.first), view.bottom do
      local tall, layout = message(own, number)
      drawSelection(own, win, look, number, layout, snap(look, y))
      win:renderText(own.left, snap(look, y), layout, theme.color(look, own.colors[number]))
      y = y + tall
    end
    win:pop()
    skinned.drawFocus(self, win, width, height)
  end,

  update = input.update,
  onFocus = input.onFocus,
  onBlur = input.onBlur,
  onPointer = input.onPointer,
  onInput = input.onInput,
  onAction = input.onAction,

  shownText = function(self)
    local own, shown = self.private, {}
    for number = math.max(own.view.top, own.view.first), own.view.bottom do
      shown[#shown + 1] = { shown[1] and "\n" or "", own.texts[number] }
    end
    return bonsai.markup(shown), own.font
  end,

  save = function(self)
    local view = self.private.view
    return not view.isAtEnd and view.top - view.first or nil
  end,

  restore = function(self, skipped) self.private.view:reveal(self.private.view.first + skipped, "top") end,
}
