-- The fonts and styles of the text that widgets show.
local skin = require "bonsai.hud.skin"
local theme = require "bonsai.hud.theme"

local texts = {}

---Text without its markup.
---@param content any a string, a number or markup
---@return string
function texts.plain(content)
  return type(content) == "userdata" and content:string() or tostring(content)
end

---Whether the theme's font draws a string. Pixel art takes no fallback font, which would be smooth.
---@param look bonsai.hud.Look
---@param text string
---@return boolean
function texts.canDraw(look, text)
  return look.font:has(text) or not look.pixel and not look.font:missing(text)[1]
end

---The first of some spellings that the theme's font draws, or else the very first.
---@param look bonsai.hud.Look
---@param first string
---@param ... string?
---@return string
function texts.inOwnFont(look, first, ...)
  for _, spelling in ipairs { first, ... } do
    if texts.canDraw(look, spelling) then return spelling end
  end
  return first
end

---The font and style of the text on a part. A font that is given keeps its own size, unless a size is given too.
---@param look bonsai.hud.Look
---@param part? bonsai.hud.Part
---@param font? bonsai.Font
---@param size? number
---@return bonsai.Font font, table style
function texts.styleOf(look, part, font, size)
  local style = theme.textStyle(look, part and part.textStyle)
  if part then style.color = part.text and theme.color(look, part.text) or style.color end
  font = font or part and part.font
  style.size = size or font and font:size() or style.size
  return font or look.font, style
end

---Sets a style's side and direction for some text as the core does a label's. In a mirrored HUD all text is at the
---right, and a sentence with right-to-left letters runs from there even if it starts with a Latin name.
---@param style table
---@param isMirrored boolean
---@param content bonsai.Content
---@return table
function texts.orient(style, isMirrored, content)
  if not isMirrored then return style end
  -- In UTF-8, these bytes start the letters of Hebrew, Arabic, Syriac, Thaana and N'Ko.
  local direction = texts.plain(content):find "[\215-\223]" and "rtl" or nil
  return theme.merge({ align = "right", direction = direction }, style)
end

---Hands the core a label's font and style: those of the part that it lies on, and then its own.
---@param label bonsai.hud.Widget
---@param look bonsai.hud.Look
function texts.restyleLabel(label, look)
  local own = label.private
  local font, style = texts.styleOf(look, own.textPart, label.font, label.size)
  theme.merge(style, {
    color = label.color or own.textColor, bold = label.bold, align = label.align, minSize = label.minSize,
    maxLines = label.maxLines,
  }, label.style)
  style.color = theme.color(look, style.color)
  -- Vertical text wraps at its height, which must be known before its width can be.
  if style.direction == "ttb" and type(label.height) == "number" then
    local _, top, _, bottom = skin.sides(label.padding or 0)
    style.height = math.max(label.height - top - bottom, 0)
  end
  own.font, own.style = font, label.style and theme.resolveColors(look, style) or style
  label:setTextStyle(font, style)
end

---Gives a label the text style of the part that it lies on. Any other widget is left alone.
---@param label bonsai.hud.Widget
---@param part bonsai.hud.Part
---@param color? number[]
function texts.styleLabel(label, part, color)
  local own = label.private
  if not own.isLabel or own.textPart == part and own.textColor == color then return end
  own.textPart, own.textColor = part, color
  label:restyle()
end

return texts
