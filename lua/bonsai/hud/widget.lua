-- The methods that every widget has. A property may hide any of them, so the toolkit calls them from this table.
local check = require "bonsai.hud.check"
local native = require "bonsai.hud.native"

---What the toolkit keeps for a widget, out of its script's reach.
---@class bonsai.hud.Record
---@field kind table see define.lua
---@field madeAt? string as "file:line"
---@field [string] any

---A string, a number, markup or a function stands for a label, and `false` for nothing.
---@alias bonsai.hud.Child bonsai.hud.Widget|bonsai.hud.Content|false

---@class bonsai.hud.Widget: bonsai.hud.Props
---@field parent? bonsai.hud.Widget
---@field children bonsai.hud.Widget[] a new list at each reading; nil if its kind holds none
---@field theme bonsai.hud.Look
---@field bounds fun(self): number, number, number, number where it is seen, in the HUD's units
---@field dimensions fun(self): number, number
---@field position fun(self): number, number in its parent, before offsets and scrolling
---@field isShown fun(self): boolean
---@field isDisabled fun(self): boolean by itself or by an ancestor
---@field isMirrored fun(self): boolean
---@field set fun(self, key: string, value: any) changes a property, and keeps any function that it follows
---@field setDefault fun(self, key: string, value: any) sets what a property is while the script gives none
---@field setOffset fun(self, x: number, y: number)
---@field setFade fun(self, opacity: number)
---@field setText fun(self, content: bonsai.Content)
---@field setGauge fun(self, style: table?)
---@field gauge fun(self): number, number how full it is, and where its trail ends
---@field redraw fun(self)
---@field relayout fun(self)
---@field restyle fun(self)
---@field wake fun(self)
---@field measure fun(self, room: number?): number, number
---@field place fun(self, x: number, y: number, width: number, height: number)
---@field [string] any
local Widget = {}

for name in ([[bounds dimensions position isShown isDisabled isMirrored set setDefault setOffset setFade setText
  setGauge gauge redraw relayout restyle wake measure place]]):gmatch "%a+" do
  Widget[name] = native[name]
end

local recordOf = native.recordOf
local VALIGNS = { top = 0, middle = 0.5, bottom = 1 }

---@return bonsai.hud.Session?
local function sessionOf(widget)
  local top = native.top(widget)
  return top and top.session
end

local function insert(parent, child, rank, position)
  if recordOf(child).kind.isRoot then check.fail("a HUD cannot go inside a widget") end
  local problem = native.whyNotHold(parent, child)
  if problem then check.fail("%s %s", recordOf(child).kind.name, problem) end
  Widget.remove(child)
  native.insert(parent, child, rank, position)
end

local function makeChild(self, kind, item)
  if kind.makeChild then return kind.makeChild(self, item) end
  if type(item) == "table" then check.fail("%s: a child must be a widget or text, got a plain table", kind.name) end
  return require "bonsai.hud.widgets.label" { item }
end

local function containerRecord(widget)
  local record = recordOf(check.value("a container's method", "self", check.widget, widget))
  if not record.kind.layout then check.fail("%s holds no children", record.kind.name) end
  return record
end

---Adds a child after the others, or at a position, and returns it.
---@generic T: bonsai.hud.Child
---@param child T
---@param position? integer
---@return T|any
function Widget:add(child, position)
  local record = containerRecord(self)
  local kind = record.kind
  if position ~= nil then check.value(kind.name, "position", check.count, position) end
  if not child then check.fail("%s: a child must be a widget or text, got %s", kind.name, tostring(child)) end
  local widget = recordOf(child) and child or makeChild(self, kind, child)
  check.value(kind.name, "child", check.widget, widget)
  insert(record.content or self, widget, "child", position and math.min(position, 2 ^ 30))
  recordOf(widget).owner = self
  if kind.added then kind.added(self, widget) end
  return widget
end

---Takes it out of its container. It may be added again.
function Widget:remove()
  local record = recordOf(check.value("remove", "self", check.widget, self))
  local owner = record.owner
  if record.kind.isRoot then return end
  record.owner, record.look = nil, nil
  native.detach(self)
  local removed = owner and recordOf(owner).kind.removed
  if removed then removed(owner, self) end
end

---Removes every child.
function Widget:clear()
  local children = native.children(containerRecord(self).content or self)
  for i = #children, 1, -1 do Widget.remove(children[i]) end
end

---Adds a child of the kind's own, which `children`, `clear` and positions leave out.
---@generic T: bonsai.hud.Widget
---@param part T
---@param where? "before"|"after" the script's children
---@return T
function Widget:addPart(part, where)
  insert(self, check.value(containerRecord(self).kind.name, "part", check.widget, part), where or "before")
  return part
end

---Sends the script's children to one of its parts.
---@param part bonsai.hud.Widget
function Widget:setContent(part)
  containerRecord(self).content = containerRecord(part).content or part
end

---The HUD that it is in.
---@return bonsai.hud.Root?
function Widget:ui()
  local session = sessionOf(self)
  return session and session.ui
end

---The window that its HUD was last drawn on.
---@return bonsai.Window?
function Widget:window()
  local session = sessionOf(self)
  return session and session.win
end

---@return string?
function Widget:language()
  local session = sessionOf(self)
  return session and session.language
end

---Gives a text style the HUD's language, unless it has one, and returns it.
---@param style table
---@return table
function Widget:localize(style)
  style.language = style.language or Widget.language(self)
  return style
end

---Has the core lay out and draw its text.
---@param font bonsai.Font
---@param style table
function Widget:setTextStyle(font, style)
  local own, record = {}, recordOf(self)
  for key, value in pairs(style) do own[key] = value end
  local succeeded, problem = pcall(native.setTextStyle, self, font, Widget.localize(self, own),
    VALIGNS[own.valign] or VALIGNS.middle)
  if not succeeded then check.failAt(record.madeAt, "%s: %s", record.kind.name, problem) end
  record.animate = own.animate and { animate = own.animate }
end

---A copy of the text that the core shows for it, and where that is drawn.
---@return bonsai.Text text, number x, number y
function Widget:textObject()
  local record = recordOf(self)
  local text, x, y, serial = native.copyText(self, record.textSerial)
  if text then record.textCopy, record.textSerial = text, serial end
  return x and record.textCopy, x, y
end

---Gives a link to the nearest `onLink`, and returns whether there was one.
---@param link any
---@return boolean
function Widget:openLink(link)
  local widget = self
  while widget and not widget.onLink do widget = native.parent(widget) end
  if widget then widget.onLink(link) end
  return widget ~= nil
end

---From a point of its own box to the window's pixels.
---@param x number
---@param y number
---@return number x, number y
function Widget:toWindow(x, y)
  local session = sessionOf(self)
  x, y = native.ownToUnits(self, x, y)
  if not session then return x, y end
  return session:toWindow(x, y)
end

---Where the mouse is in its own box, or nothing if that is not known.
---@return number? x, number? y
function Widget:pointer()
  local session = sessionOf(self)
  if session then return session.pointer:positionIn(self) end
end

---@return boolean
function Widget:isHovered()
  local session = sessionOf(self)
  return session ~= nil and session.pointer.hovered[self] == true
end

---@return boolean
function Widget:isPressed()
  local session = sessionOf(self)
  return session ~= nil and (session.pointer:isPressing(self) or session.focus.flashed == self)
end

---@return boolean
function Widget:hasFocus()
  local session = sessionOf(self)
  return session ~= nil and session.focus.widget == self
end

---Whether it has the focus, and not only by a click.
---@return boolean
function Widget:showsFocus()
  local session = sessionOf(self)
  return session ~= nil and session.focus.widget == self and not session.focus.isByClick
end

---@return boolean
function Widget:hasFocusWithin()
  local session = sessionOf(self)
  local focused = session and session.focus.widget
  return focused ~= nil and native.isWithin(focused, self)
end

local requestCount = 0

---Gives the focus to it, or to the first control in it. One that does not show yet gets it when it does.
---@return boolean hasFocus
function Widget:focus()
  local record = recordOf(check.value("focus", "self", check.widget, self))
  if not record.kind.layout and not native.isFocusable(self) and not self.onLink then
    check.fail("%s takes no input, so it cannot have the focus: give it focusable = true", record.kind.name)
  end
  requestCount = requestCount + 1
  local session = sessionOf(self)
  record.focusRequest = not session and requestCount or nil
  return session ~= nil and session.focus:request(self, requestCount)
end

---Gives up the focus, if it or a descendant has it.
function Widget:blur()
  local session = sessionOf(self)
  if session and Widget.hasFocusWithin(self) then session.focus:give(nil) end
end

---Where the focus would go from it.
---@param direction "up"|"down"|"left"|"right"|"next"|"previous"
---@return bonsai.hud.Widget?
function Widget:neighbor(direction)
  local session = sessionOf(self)
  local found = session and native.findFocus(session.focus:scopeOf(self), self, direction)
  return found ~= self and found or nil
end

---Scrolls whatever holds it until it shows, or until a part of it does.
---@param x? number
---@param y? number
---@param width? number
---@param height? number
function Widget:scrollIntoView(x, y, width, height)
  local session = sessionOf(self)
  if session then session:reveal(self, x, y, width, height) end
end

return Widget
