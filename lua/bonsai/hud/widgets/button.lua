-- A row that can be clicked.
local check = require "bonsai.hud.check"
local containers = require "bonsai.hud.containers"
local define = require "bonsai.hud.define"
local label = require "bonsai.hud.widgets.label"
local skinned = require "bonsai.hud.widgets.skinned"
local texts = require "bonsai.hud.widgets.texts"

---@class bonsai.hud.ButtonProps: bonsai.hud.FlowProps, bonsai.hud.SkinnedProps
---@field text? bonsai.hud.Content that of its first label

---@class bonsai.hud.Button: bonsai.hud.Flow, bonsai.hud.ButtonProps

local function styleLabels(self, part, color)
  self.private.textColor = color
  for _, child in ipairs(self.children) do texts.styleLabel(child, part, color) end
end

-- A word that is wider than the button is broken, and does not stick out.
local function newLabel(text)
  return label { text, align = "center", minWidth = 0 }
end

local function showText(self)
  local own = self.private
  if own.label and own.label.parent then
    own.label.text = self.text
  elseif self.text then
    own.label = self:add(newLabel(self.text))
  end
end

return define {
  name = "hud.button", extends = skinned.control(containers.row), focusable = true,
  properties = { text = define.property(check.content, nil, "none"), justify = "center", solid = true },

  -- A kind that extends this one may name another part.
  init = function(self)
    self.private.partName, self.private.showState = "button", styleLabels
  end,

  ready = function(self)
    self.private.isReady = true
    if self.text then showText(self) end
  end,

  -- The first label that it is given becomes the one that `text` reads and changes.
  makeChild = function(self, item)
    if type(item) == "table" then check.fail("hud.button: a child must be a widget or text, got a plain table") end
    local own, child = self.private, newLabel(item)
    if own.label and own.label.parent or self.text and not own.isReady then return child end
    if type(item) ~= "function" then
      own.isAdoptingText = true
      self:set("text", item)
      own.isAdoptingText = false
    end
    own.label = child
    return child
  end,

  changed = function(self, key)
    if key == "text" and self.private.isReady and not self.private.isAdoptingText then showText(self) end
  end,

  added = function(self, child)
    if self.private.part then texts.styleLabel(child, self.private.part, self.private.textColor) end
  end,

  restyle = function(self, look)
    local part = skinned.usePart(self, look.skin[self.private.partName], skinned.box(self, look))
    self:setDefault("padding", part.padding)
    self:setDefault("solid", true)
    styleLabels(self, part, self.private.textColor)
  end,

  draw = skinned.draw,
  drawOver = skinned.drawFocus,

  -- A button takes its click, and shows it, whether or not the script listens.
  onClick = function() end,
}
