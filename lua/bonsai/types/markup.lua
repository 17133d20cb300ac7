---@meta

---@class bonsai
local bonsai = {}

---A style's `size`, `bold`, `italic`, `language`, colours and effects, and these.
---@class bonsai.SpanStyle: bonsai.Style
---@field font? bonsai.Font|string
---@field dots? boolean for emphasis

---@class bonsai.Span: bonsai.SpanStyle
---@field [integer] bonsai.Content|bonsai.Image|bonsai.Span
---@field style? bonsai.SpanStyle|string
---@field icon? bonsai.Image|string
---@field link? any
---@field ruby? string the reading that goes over it
---@field nobr? boolean no line breaks inside it
---@field indent? boolean its later lines start under its start
---@field isolate? boolean it cannot change the direction of the text around it, as a template's value cannot
---@field pause? number seconds for a typewriter to wait before it
---@field speed? number characters a second for a typewriter
---@field event? any for a typewriter to report before it

---One of `pause`, `speed` and `event` is set.
---@class bonsai.Cue
---@field index integer the byte that it comes before
---@field pause? number seconds
---@field speed? number|false characters a second, or false for the typewriter's own
---@field event? any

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

---Those bytes, with their styles, links, readings and cues.
---@param first integer
---@param last? integer default: the last byte
---@return bonsai.Markup
function Markup:sub(first, last) end

---Its pauses, speeds and events, in order.
---@return bonsai.Cue[]
function Markup:cues() end

---Whether it has a wave, a shake or a rainbow.
---@return boolean
function Markup:isAnimated() end

function Markup:close() end
