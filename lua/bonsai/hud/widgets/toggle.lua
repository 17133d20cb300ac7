-- A switch, with a caption beside it.
local check = require "bonsai.hud.check"
local define = require "bonsai.hud.define"
local label = require "bonsai.hud.widgets.label"
local sizes = require "bonsai.hud.widgets.sizes"
local skin = require "bonsai.hud.skin"
local skinned = require "bonsai.hud.widgets.skinned"
local texts = require "bonsai.hud.widgets.texts"

---@class bonsai.hud.ToggleProps: bonsai.hud.TextProps, bonsai.hud.SkinnedProps
---@field [1]? bonsai.hud.Boolean
---@field value? bonsai.hud.Boolean
---@field text? bonsai.hud.Content
---@field onChange? fun(value: boolean)

---@class bonsai.hud.Toggle: bonsai.hud.Widget, bonsai.hud.ToggleProps

local property, snap = define.property, sizes.snap

local function switchBox(self, width, height)
  local part = self.private.part
  return self:isMirrored() and width - part.width or 0, snap(self.theme, (height - part.height) / 2), part.width,
    part.height
end

return define {
  name = "hud.toggle", extends = skinned.control(label), main = "value", focusable = true,
  properties = {
    value = property(check.boolean, false, "draw"), text = property(check.content, ""),
    onChange = property(check.callback), solid = true,
  },

  init = function(self) self.private.showState = texts.styleLabel end,

  changed = function(self, key)
    if key == "value" then skinned.select(self, self.value) elseif key == "text" then self:restyle() end
  end,

  restyle = function(self, look)
    local part = skinned.useOwnPart(self, look, "toggle")
    self:setDefault("padding", { part.width + (self.text ~= "" and (part.gap or look.gap) or 0), 0, 0, 0 })
    self:setDefault("minHeight", part.height)
    self.private.ring = look.skin.focus:with { radius = part.radius }
  end,

  draw = function(self, win, width, height)
    local look, x, y, across, down = self.theme, switchBox(self, width, height)
    local knob, left, top, right, bottom = look.skin.toggleKnob, skin.sides(self.private.part.padding)
    local tall = knob.height or down - top - bottom
    local wide, share = knob.width or tall, skinned.selectedShare(self)
    if self:isMirrored() then share = 1 - share end
    skinned.face(self):draw(win, x, y, across, down)
    skinned.face(self, knob):draw(win, snap(look, x + left + share * (across - left - right - wide)),
      snap(look, y + (down - tall) / 2), wide, tall)
  end,

  drawOver = function(self, win, width, height)
    if not self:showsFocus() then return end
    local x, y, across, down = switchBox(self, width, height)
    -- The ring stands off, as it would not show on a switch of its own colour.
    local off = 2 * (self.private.ring.borderWidth or 0)
    self.private.ring:draw(win, x - off, y - off, across + 2 * off, down + 2 * off)
  end,

  onClick = function(self)
    local value = not self.value
    self:set("value", value)
    if self.onChange then self.onChange(value) end
  end,
}
