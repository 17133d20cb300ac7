-- The default look, and colours by name.
local bonsai = require "bonsai"
local check = require "bonsai.hud.check"
local palette = require "bonsai.hud.palette"

---A colour, or the name of one in the theme.
---@alias bonsai.hud.Color bonsai.Color|"text"|"muted"|"accent"|"good"|"warning"|"danger"|"info"

---@class bonsai.hud.Theme
---@field font? bonsai.Font
---@field size? number of text; the font's own when the theme gives a font
---@field textStyle? bonsai.Style what all text starts from
---@field text? bonsai.Color
---@field muted? bonsai.Color
---@field accent? bonsai.Color
---@field good? bonsai.Color
---@field warning? bonsai.Color
---@field danger? bonsai.Color
---@field info? bonsai.Color
---@field panel? bonsai.Color
---@field control? bonsai.Color buttons
---@field well? bonsai.Color behind bars and text fields
---@field border? bonsai.Color
---@field radius? number
---@field padding? number inside a panel
---@field gap? number
---@field margin? number from the window's edges

---A theme with every key filled in.
---@class bonsai.hud.Look: bonsai.hud.Theme
---@field font bonsai.Font
---@field smallSize number
---@field largeSize number

local LENGTHS = { size = 18, radius = 10, padding = 14, gap = 8, margin = 24 }
local TEXT_STYLE = { shadow = { y = 1, blur = 2, color = "#000000b0" } }

local KINDS = { font = check.font, textStyle = check.table }
for name in pairs(palette) do KINDS[name] = check.literalColor end
for name in pairs(LENGTHS) do KINDS[name] = check.length end

local theme = { THUMB_WIDTH = 4 }

---Keeps text readable over a bright fill.
theme.OUTLINED = { shadow = false, outline = { width = 1.5, color = "#0b0f1a" } }

---How full a gauge is, from 0 to 1.
---@param value number
---@param max number
---@return number
function theme.fraction(value, max)
  return value <= 0 and 0 or value >= max and 1 or value / max
end

---Copies the fields of each table onto the first.
---@param into table
---@return table
function theme.merge(into, ...)
  for i = 1, select("#", ...) do
    for key, value in pairs(select(i, ...) or {}) do into[key] = value end
  end
  return into
end

---@param overrides bonsai.hud.Theme?
---@return bonsai.hud.Look
function theme.new(overrides)
  overrides = check.options("the theme", overrides, KINDS)
  local own = { textStyle = TEXT_STYLE, size = overrides.font and overrides.font:size() }
  local result = theme.merge({}, palette, LENGTHS, own, overrides)
  result.font = result.font or bonsai.systemFont("sans", { features = { tnum = true } })
  -- A font of the script's own may be a pixel font, which is sharp at its own size alone.
  result.smallSize = overrides.font and result.size or result.size * 8 / 9
  result.largeSize = overrides.font and result.size or result.size * 10 / 9
  return result
end

---@param look bonsai.hud.Look
---@param color bonsai.hud.Color?
---@return any
function theme.color(look, color)
  return palette[color] and look[color] or color
end

---Lightens a colour towards white, or darkens it when `amount` is negative, and multiplies its alpha.
---@param look bonsai.hud.Look
---@param color bonsai.hud.Color
---@param amount number
---@param alpha? number
---@return number[]
function theme.shade(look, color, amount, alpha)
  local rgba = bonsai.color(theme.color(look, color))
  for i = 1, 3 do rgba[i] = rgba[i] + amount * (amount > 0 and 1 - rgba[i] or rgba[i]) end
  rgba[4] = rgba[4] * (alpha or 1)
  return rgba
end

---A colour lit from above.
---@param look bonsai.hud.Look
---@param color bonsai.hud.Color
---@param depth number
function theme.sheen(look, color, depth)
  return { from = theme.shade(look, color, depth), to = theme.shade(look, color, -depth) }
end

---The edge of a box. One with no background has no edge either, unless it is given a colour.
---@param look bonsai.hud.Look
---@param background? bonsai.hud.Color
---@param color? bonsai.hud.Color
---@return table?
function theme.border(look, background, color)
  if not color and background and theme.shade(look, background, 0)[4] == 0 then return nil end
  return { width = 1, color = theme.color(look, color or "border") }
end

---A scroll bar's style for `drawRect`.
---@param look bonsai.hud.Look
function theme.thumb(look)
  return { color = theme.shade(look, "muted", 0, 0.6), radius = theme.THUMB_WIDTH / 2 }
end

---A panel's style for `drawRect`.
---@param look bonsai.hud.Look
---@param background? bonsai.hud.Color
---@param border? bonsai.hud.Color
---@param radius? number
function theme.panel(look, background, border, radius)
  return {
    gradient = theme.sheen(look, background or "panel", 0.04), radius = radius or look.radius,
    border = theme.border(look, background, border),
  }
end

---A text style: the theme's, and then each of the tables given.
---@param look bonsai.hud.Look
---@return table
function theme.textStyle(look, ...)
  local style = theme.merge({ size = look.size, color = look.text, lineHeight = 1 }, look.textStyle, ...)
  style.color = theme.color(look, style.color)
  return style
end

return theme
