---@meta

---@class bonsai
local bonsai = {}

---`{r, g, b [, a]}` in 0..1, "#rgb", "#rrggbb", "#rrggbbaa" or 0xRRGGBB.
---@alias bonsai.Color number[]|string|integer

---Unpacks 0xRRGGBBAA.
---@param rgba integer
---@return number[] color `{r, g, b, a}`
function bonsai.rgba(rgba) end

---Any form of colour as a new list.
---@param color bonsai.Color
---@return number[] color `{r, g, b, a}`
function bonsai.color(color) end

---A point of a box, by name or as `{x, y}` in fractions of it.
---@alias bonsai.Anchor
---| "topleft"|"top"|"topright"|"left"|"center"|"right"|"bottomleft"|"bottom"|"bottomright"
---| number[]

---@alias bonsai.TextAnchor
---| bonsai.Anchor
---| "baseline"|"baselinecenter"|"baselineright"|"capleft"|"capcenter"|"capright"

---@class bonsai.Outline
---@field width? number default 1
---@field color? bonsai.Color default black

---@class bonsai.Shadow
---@field x? number default 1, or 0 if `y` is given
---@field y? number default 1, or 0 if `x` is given
---@field blur? number
---@field color? bonsai.Color default black

---@class bonsai.Glow
---@field radius? number default 6
---@field color? bonsai.Color default white

---@class bonsai.Gradient
---@field from bonsai.Color
---@field to bonsai.Color
---@field horizontal? boolean left to right, and not top to bottom

---Called for each character that shows. Returns x, y, scale, rotation, color and opacity; nil leaves one alone.
---@alias bonsai.Animate fun(index: integer, time: number): number?, number?, number?, number?, bonsai.Color?, number?

---The keys that everything drawn has.
---@class bonsai.Paint
---@field color? bonsai.Color default white
---@field opacity? number fades the whole
---@field z? number higher is on top; default 0
---@field snap? boolean false lets it sit between device pixels

---@class bonsai.Style: bonsai.Paint
---@field size? number the em, in pixels
---@field bold? boolean
---@field italic? boolean
---@field width? number where lines wrap
---@field height? number for `valign`, `anchor` and `minSize`; vertical text wraps at it
---@field align? "start"|"end"|"left"|"center"|"right"|"justify"
---@field valign? "top"|"middle"|"bottom"
---@field anchor? bonsai.TextAnchor the point of the box that lands on (x, y)
---@field direction? "auto"|"ltr"|"rtl"|"ttb"
---@field language? string a BCP 47 tag
---@field wordBreak? "auto"|"normal"|"keep"
---@field hyphenation? bonsai.Hyphenation|false
---@field case? "none"|"upper"|"lower"|"title"
---@field pseudo? "auto"|"none"|bonsai.PseudoLanguage
---@field lineHeight? number a multiple of the font's own
---@field letterSpacing? number
---@field tabs? number|number[] the distance between stops, or the stops
---@field maxLines? integer
---@field wrap? boolean false cuts at `width`
---@field ellipsis? boolean
---@field minSize? number shrinks the text to fit, no further than this
---@field gradient? bonsai.Gradient
---@field outline? bonsai.Outline|bonsai.Outline[]|false a list goes from the inside out
---@field shadow? bonsai.Shadow|false
---@field glow? bonsai.Glow|false
---@field highlight? bonsai.Color|false
---@field underline? boolean
---@field strike? boolean
---@field wave? number its amplitude in pixels
---@field shake? number its amplitude in pixels
---@field rainbow? number turns of the colour wheel a second
---@field rotation? number about (x, y)
---@field scale? number|number[] about (x, y)
---@field reveal? number how many characters show
---@field fadeIn? number over how many characters the end of a reveal fades
---@field time? number for animation; default `win:time()`
---@field animate? bonsai.Animate
---@field vector? boolean draws glyphs as triangles at any size

---@class bonsai.ShapeStyle: bonsai.Paint
---@field gradient? bonsai.Gradient

---@class bonsai.CircleStyle: bonsai.ShapeStyle
---@field border? bonsai.Outline|false inside the edge; with no `color` or `gradient` there is no fill

---@class bonsai.RectStyle: bonsai.CircleStyle
---@field radius? number of the corners
---@field anchor? bonsai.Anchor
---@field rotation? number about (x, y)
---@field scale? number|number[] about (x, y)

---@class bonsai.LineStyle: bonsai.ShapeStyle
---@field width? number default 1
---@field cap? "flat"|"round"

---@class bonsai.ArcStyle: bonsai.ShapeStyle
---@field width? number inwards from the radius; without it the arc is a pie slice

---@class bonsai.ImageStyle: bonsai.Paint
---@field source? number[] `{x, y, width, height}` of the part to draw
---@field width? number
---@field height? number
---@field slice? number|number[] a nine-slice's borders: one for all, or `{left, top, right, bottom}`
---@field flipX? boolean
---@field flipY? boolean
---@field filter? "linear"|"nearest" default the image's own
---@field anchor? bonsai.Anchor
---@field rotation? number about (x, y)
---@field scale? number|number[] about (x, y)
