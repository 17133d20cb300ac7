-- What widgets that are drawn from the skin share: their part, and the fade from one state to the next.
local check = require "bonsai.hud.check"
local define = require "bonsai.hud.define"
local shapes = require "bonsai.hud.shapes"
local sizes = require "bonsai.hud.widgets.sizes"
local skin = require "bonsai.hud.skin"
local texts = require "bonsai.hud.widgets.texts"
local theme = require "bonsai.hud.theme"
local Face = require "bonsai.hud.face"

---@class bonsai.hud.SkinnedProps
---@field skin? bonsai.hud.PartSkin changes to its own part of the theme's skin

local skinned = {}

local PART = check.kind("a table", function(value)
  if type(value) ~= "table" then return false end
  skin.check("skin", value)
  return true
end)
skinned.property = define.property(PART)

---The changes to a part that a widget's `background`, `border` and `radius` ask for. A box with no background has no
---border either, unless it is given one.
---@param widget bonsai.hud.Widget
---@param look bonsai.hud.Look
---@param border? bonsai.hud.Color
---@return bonsai.hud.PartSkin
function skinned.box(widget, look, border)
  local background = widget.background
  local changes = { color = background, border = border, radius = widget.radius }
  if background and not border and theme.shade(look, background, 0)[4] == 0 then changes.border = false end
  return changes
end

---Chooses a widget's main part: the theme's, with the widget's `skin` and then `changes` laid over it.
---@param widget bonsai.hud.Widget
---@param part bonsai.hud.Part
---@param changes? bonsai.hud.PartSkin
---@return bonsai.hud.Part
function skinned.usePart(widget, part, changes)
  part = part:with(widget.skin):with(changes)
  widget.private.part = part
  return part
end

---Chooses the main part of a control that is itself a label, and styles its text by it.
---@param label bonsai.hud.Widget
---@param look bonsai.hud.Look
---@param name string
---@return bonsai.hud.Part
function skinned.useOwnPart(label, look, name)
  local own = label.private
  if own.look ~= look or own.skin ~= label.skin then
    own.look, own.skin, own.textPart = look, label.skin, skinned.usePart(label, look.skin[name])
    texts.restyleLabel(label, look)
  end
  return own.part
end

local function showsFocusWithin(widget)
  return widget:hasFocusWithin() and widget:ui():focused():showsFocus()
end

---@param widget bonsai.hud.Widget
---@return integer
function skinned.stateOf(widget)
  local own = widget.private
  local state = own.isSelected and skin.SELECTED or 0
  if widget:isDisabled() then return state + skin.DISABLED end
  local isFocused = own.isFocused or widget:showsFocus() or own.sharesFocus and showsFocusWithin(widget)
  if isFocused then state = state + skin.FOCUSED end
  if own.isPassive then return state end
  return state + (widget:isHovered() and skin.HOVER or 0) + (widget:isPressed() and skin.PRESSED or 0)
end

---A part's face in the widget's state, or on the way to it.
---@param widget bonsai.hud.Widget
---@param part? bonsai.hud.Part its main part by default
---@return bonsai.hud.Face
function skinned.face(widget, part)
  part = part or widget.private.part
  if not part:hasStates() then return part:face() end
  local own = widget.private
  local states, shares = own.states, own.shares
  local face = part:face(states[1] or skinned.stateOf(widget))
  for i = 2, #states do face = face:mix(part:face(states[i]), shares[i]) end
  return face
end

---How far the widget is on its way to being selected, from 0 to 1.
---@param widget bonsai.hud.Widget
---@return number
function skinned.selectedShare(widget)
  local states, shares = widget.private.states, widget.private.shares
  local share = (states[1] or skinned.stateOf(widget)) % 2
  for i = 2, #states do share = share + (states[i] % 2 - share) * shares[i] end
  return share
end

---Draws the widget's main part over its box. A gradient from side to side follows the HUD's direction.
---@param widget bonsai.hud.Widget
---@param win bonsai.Window
function skinned.draw(widget, win, width, height)
  local face = skinned.face(widget)
  if not (face.isHorizontal and widget:isMirrored()) then return face:draw(win, 0, 0, width, height) end
  win:push()
  win:scale(-1, 1)
  face:draw(win, -width, 0, width, height)
  win:pop()
end

---Draws the focus ring, if the widget shows the focus.
---@param widget bonsai.hud.Widget
---@param win bonsai.Window
function skinned.drawFocus(widget, win, width, height)
  if not widget:showsFocus() then return end
  local own, ring = widget.private, widget.theme.skin.focus
  if own.ringOf ~= own.part then own.ringOf, own.ring = own.part, ring:with { radius = own.part.radius } end
  own.ring:draw(win, 0, 0, width, height)
end

---Draws the skin's arrow about a point. An image points down, and is turned for the other ways.
---@param win bonsai.Window
---@param look bonsai.hud.Look
---@param dx number
---@param dy number
---@param part? bonsai.hud.Part in place of the skin's `arrow`
---@param face? bonsai.hud.Face in place of that part's usual one
function skinned.drawArrow(win, look, x, y, dx, dy, part, face)
  part = part or look.skin.arrow
  face = face or part:face()
  local size = part.width or 0
  if not part.image then return shapes.chevron(win, look, x, y, size, dx, dy, face.from) end
  local height = part.height or size
  if look.pixel then dx, dy = shapes.nearestAxis(dx, dy) end
  win:push()
  win:translate(sizes.snap(look, x), sizes.snap(look, y))
  win:rotate(shapes.angle(dx, dy) - math.pi / 2)
  face:draw(win, -size / 2, -height / 2, size, height)
  win:pop()
end

---Marks a widget as the chosen one of its kind, and as having the focus that its owner holds for it.
---@param widget bonsai.hud.Widget
---@param isSelected boolean
---@param isFocused? boolean
function skinned.select(widget, isSelected, isFocused)
  local own = widget.private
  isFocused = isSelected and isFocused or false
  if own.isSelected == isSelected and own.isFocused == isFocused then return end
  own.isSelected, own.isFocused = isSelected, isFocused
  widget:wake()
end

-- Each newer state fades in over those before it, so a change in the middle of a fade makes no jump.
local function advance(own, state, step)
  local states, shares = own.states, own.shares
  local count = #states
  if states[count] ~= state then count, states[count + 1], shares[count + 1] = count + 1, state, 0 end
  for i = 2, count do shares[i] = shares[i] + step end
  while states[2] and shares[2] >= 1 do
    table.remove(states, 1)
    table.remove(shares, 1)
  end
end

local function update(self, dt)
  local own = self.private
  local part = own.part
  if not part or own.hasOnePart and not own.shownPart and not part:hasStates() then return false end
  local state = skinned.stateOf(self)
  if own.shownPart == part and own.states[1] == state and not own.states[2] then return false end
  local seconds = part.seconds or self.theme.seconds
  advance(own, state, seconds > 0 and dt / seconds or 1)
  own.shownPart = part
  local face = skinned.face(self)
  self:setFade(face.opacity)
  self:redraw()
  local color = (part.text or not Face.isSameColor(face.text, part:face().text)) and face.text or nil
  if own.showState then own.showState(self, part, color) end
  return own.states[2] ~= nil
end

---The method `add` of a kind that holds only parts of its own.
---@param name string
---@param advice string
---@return function
function skinned.refuseChildren(name, advice)
  return function() check.fail("%s holds no children: %s", name, advice) end
end

---A kind to extend, which adds `skin` and the fade between states to another. A widget of it may set
---`private.showState` to a function that colours its text, and `private.hasOnePart` if no other part shows its state.
---@param base? function a maker
---@return function
function skinned.control(base)
  return define {
    name = "a control", extends = base, properties = { skin = skinned.property }, update = update,
    init = function(self) self.private.states, self.private.shares = {}, {} end,
  }
end

return skinned
