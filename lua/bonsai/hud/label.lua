local bonsai = require "bonsai"
local check = require "bonsai.hud.check"
local theme = require "bonsai.hud.theme"
local Widget = require "bonsai.hud.widget"

---@class bonsai.hud.TextProps: bonsai.hud.Props
---@field font? bonsai.Font
---@field size? bonsai.hud.Number
---@field color? bonsai.hud.Paint
---@field bold? bonsai.hud.Boolean
---@field align? "start"|"left"|"center"|"right"
---@field style? bonsai.Style any other keys of a text style
---@field format? string for `string.format`

---@class bonsai.hud.LabelProps: bonsai.hud.TextProps
---@field [1]? bonsai.hud.Content
---@field text? bonsai.hud.Content

local ALIGNS = { start = 0, left = 0, center = 0.5, right = 1 }

---@class bonsai.hud.Label: bonsai.hud.Widget, bonsai.hud.LabelProps
---@field layout bonsai.Text
local Label = Widget:extend("hud.label", {
  text = check.content, font = check.font, size = check.positive, color = check.color, bold = check.boolean,
  align = check.keyOf(ALIGNS), style = check.table, format = check.string,
}, { text = "content" })
Label.main, Label.text, Label.align = "text", "", "start"

function Label:restyle(look)
  local size = self.size or self.font and self.font:size()
  self.textStyle = theme.textStyle(look, { size = size, color = self.color, bold = self.bold, align = self.align },
    self.style)
  self.layout = self.layout or bonsai.newText ""
  self.layout:setFont(self.font or look.font)
  self.layout:setStyle(self.textStyle)
end

function Label:formatted(value)
  local succeeded, result = pcall(string.format, self.format or "%s", value)
  if not succeeded then check.fail("%s: format %q does not suit '%s': %s", self.name, self.format, value, result) end
  return result
end

function Label:content()
  local format, text = self.format, self.text
  if not format or text == "" then return text end
  -- Lua refuses "%d" a fraction, and a game's numbers often have one.
  local rounds = math.type(text) == "float" and format:find "%%[-+ %d]*[di]"
  return self:formatted(rounds and math.floor(text + 0.5) or text)
end

function Label:wrapAt(width)
  if self.textStyle.width == width then return end
  self.textStyle.width = width
  self.layout:setStyle(self.textStyle)
end

function Label:contentSize(room)
  local layout = self.layout
  self:wrapAt(nil)
  layout:set(self:content())
  self.inset, self.textWidth, self.textHeight = 0, layout:size()
  if self.textWidth > room then
    self:wrapAt(room)
    self.inset, self.textWidth, self.textHeight = layout:bounds().x, layout:size()
  end
  return self.textWidth, self.textHeight
end

function Label:arrange()
  self.textLeft = self.left + (self.w - self.textWidth) * ALIGNS[self.align] - self.inset
  self.textTop = self.top + (self.h - self.textHeight) / 2
end

---@param win bonsai.Window
function Label:paint(win)
  win:renderText(self.textLeft, self.textTop, self.layout)
end

return Label
