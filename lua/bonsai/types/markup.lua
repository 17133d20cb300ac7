---@meta

---@class bonsai
local bonsai = {}

---A style's `size`, `bold`, `italic`, colours and effects, and a font.
---@class bonsai.SpanStyle: bonsai.Style
---@field font? bonsai.Font|string

---@class bonsai.Span: bonsai.SpanStyle
---@field [integer] bonsai.Content|bonsai.Image|bonsai.Span
---@field style? bonsai.SpanStyle|string
---@field icon? bonsai.Image|string
---@field link? any

---Rich text, for any place that takes a string.
---@class bonsai.Markup
local Markup = {}

---@param template string|bonsai.Span
---@param values? table for the template's `{name}` placeholders; never parsed
---@return bonsai.Markup
function bonsai.markup(template, values) end

---Names a font for `[font=name]`; nil takes the name away.
---@param name string
---@param font bonsai.Font?
function bonsai.defineFont(name, font) end

---Names an image for `[icon=name]`; nil takes the name away.
---@param name string
---@param image bonsai.Image?
function bonsai.defineIcon(name, image) end

---Names a style for `[style=name]`; nil takes the name away.
---@param name string
---@param style bonsai.SpanStyle?
function bonsai.defineStyle(name, style) end

---The text without its tags. An icon is U+FFFC.
---@return string
function Markup:string() end

function Markup:close() end
