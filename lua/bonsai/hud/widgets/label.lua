-- Text. The core lays it out and draws it, so a change of `text` runs none of this code.
local check = require "bonsai.hud.check"
local define = require "bonsai.hud.define"
local links = require "bonsai.hud.widgets.links"
local skin = require "bonsai.hud.skin"
local texts = require "bonsai.hud.widgets.texts"

---@class bonsai.hud.TextProps: bonsai.hud.Props
---@field font? bonsai.Font
---@field size? bonsai.hud.Number
---@field minSize? number shrinks the text to fit its box, no further than this
---@field maxLines? integer
---@field color? bonsai.hud.Paint
---@field bold? bonsai.hud.Boolean
---@field align? "start"|"end"|"left"|"center"|"right"|"justify"
---@field style? bonsai.Style any other keys of a text style
---@field format? string|fun(): string for `string.format`, with numbered arguments too
---@field padding? number|number[]

---@class bonsai.hud.LabelProps: bonsai.hud.TextProps
---@field [1]? bonsai.hud.Content|bonsai.Content[]
---@field text? bonsai.hud.Content|bonsai.Content[] a list holds the arguments of `format`

---@class bonsai.hud.Label: bonsai.hud.Widget, bonsai.hud.LabelProps

local property = define.property

local ALIGNS = { start = true, ["end"] = true, left = true, center = true, right = true, justify = true }
local TEXT = check.widen(check.content.wanted .. ", or a list of arguments for 'format'", check.content, function(value)
  return type(value) == "table" and not check.widget.accepts(value)
end)

local function showLink(self, number)
  local own, link = self.private, self.private.links[number]
  own.link = link and number
  self:setText(link and links.highlight(self.theme, self.text, link) or self.text)
end

return define {
  name = "hud.label", main = "text", text = "text",
  properties = {
    text = property(TEXT, "", "layout"), format = property(check.string), font = property(check.font),
    size = property(check.positive), minSize = property(check.positive), maxLines = property(check.count),
    color = property(check.color), bold = property(check.boolean), align = property(check.keyOf(ALIGNS), "start"),
    style = property(skin.TEXT_STYLE), padding = property(check.sides),
  },

  init = function(self) self.private.isLabel = true end,

  changed = function(self, key)
    if (key == "height" or key == "padding") and self.style and self.style.direction == "ttb" then self:restyle() end
  end,

  restyle = function(self, look)
    texts.restyleLabel(self, look)
    if self.onLink then self:setDefault("focusable", true) end
  end,

  onFocus = function(self)
    if not self:showsFocus() or not self.onLink or type(self.text) ~= "userdata" or self.format then return end
    self.private.links, self.private.linked = self:textObject():links(), self.text
    showLink(self, 1)
  end,

  onBlur = function(self)
    if self.private.link and self.private.linked == self.text then showLink(self, 0) end
    self.private.link = nil
  end,

  onAction = function(self, action)
    local own = self.private
    if not self.onLink or type(self.text) ~= "userdata" or self.format then return false end
    if own.linked ~= self.text then own.links, own.linked, own.link = self:textObject():links(), self.text, nil end
    local link = own.links[own.link or 1]
    if action == "accept" and link then
      self:openLink(link.link)
      return true
    end
    local goal = links.step(self, action, own.link or 0, #own.links)
    if goal then showLink(self, goal) end
    return goal ~= nil
  end,
}
