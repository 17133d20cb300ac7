---@meta

---@class bonsai
local bonsai = {}

---@class bonsai.Font
local Font = {}

---@alias bonsai.Content string|number|bonsai.Markup

---@alias bonsai.Motion
---| "left" # on the screen
---| "right"
---| "previous" # through the text
---| "next"
---| "wordleft"
---| "wordright"
---| "previousword"
---| "nextword"
---| "up"
---| "down"
---| "linestart"
---| "lineend"

---@alias bonsai.Overflow
---| "cut" # `maxLines` or `wrap = false` hides some of it
---| "broken" # a line ends inside a word
---| "spills" # it is wider than `width` or taller than `height`

---@alias bonsai.PseudoLanguage "long"|"accented"|"mirrored"

---@class bonsai.TextRect
---@field x number
---@field y number
---@field width number
---@field height number

---@class bonsai.TextLine: bonsai.TextRect
---@field first integer
---@field last integer With the spaces at a wrap, and without a line ending.
---@field baseline number In vertical text, the x of the line's middle.
---@field direction "ltr"|"rtl"|"ttb" Its paragraph's.

---@class bonsai.TextGlyph
---@field id integer
---@field index integer The first byte of its cluster.
---@field line integer
---@field x number
---@field y number
---@field advance number
---@field turned? boolean It lies on its side in vertical text.
---@field annotation? boolean It is ruby or an emphasis dot.

---@class bonsai.TextLink
---@field first integer
---@field last integer
---@field link any

---Sets the `language` of all text whose style has none.
---@param language? string a BCP 47 tag
---@return string? before
function bonsai.setLanguage(language) end

---@return string?
function bonsai.language() end

---Lengthens, accents or mirrors all text, as a translation might.
---@param kind? bonsai.PseudoLanguage
---@return bonsai.PseudoLanguage? before
function bonsai.setPseudoLanguage(kind) end

---@return bonsai.PseudoLanguage?
function bonsai.pseudoLanguage() end

---The size of the box around the lines that `renderText` draws.
---@param text bonsai.Content
---@param style? bonsai.Style
---@return number width
---@return number height
function Font:measure(text, style) end

---@param text bonsai.Content
---@param style? bonsai.Style
---@return bonsai.TextRect box around the lines
---@return bonsai.TextRect ink around all that is drawn, effects included
function Font:bounds(text, style) end

---The least `width` at which no word is broken; for vertical text, the least `height`.
---@param text bonsai.Content
---@param style? bonsai.Style
---@return number
function Font:leastWidth(text, style) end

---The worst way in which the text does not fit its style, or nil.
---@param text bonsai.Content
---@param style? bonsai.Style
---@return bonsai.Overflow?
function Font:overflow(text, style) end

---Where each character, word, sentence or possible line starts, and then `#text + 1`.
---@param text bonsai.Content
---@param kind "character"|"word"|"line"|"sentence"
---@param language? string
---@return integer[]
function bonsai.breaks(text, kind, language) end

---Text that keeps its layout.
---@class bonsai.Text
local Text = {}

---@param text bonsai.Content
---@param font? bonsai.Font
---@param style? bonsai.Style|bonsai.Color
---@return bonsai.Text
function bonsai.newText(text, font, style) end

---@param text bonsai.Content
function Text:set(text) end

---@param font? bonsai.Font
function Text:setFont(font) end

---Replaces the whole style.
---@param style? bonsai.Style|bonsai.Color
function Text:setStyle(style) end

---The plain text.
---@return string
function Text:string() end

---How many characters it has, as `reveal` counts them.
---@return integer
function Text:count() end

---@return number width
---@return number height
function Text:size() end

---@param first? integer a line; without it, all of them
---@param last? integer default: `first`
---@return bonsai.TextRect box around the lines
---@return bonsai.TextRect ink around all that is drawn, effects included
function Text:bounds(first, last) end

---The least `width` at which no word is broken; for vertical text, the least `height`.
---@return number
function Text:leastWidth() end

---The worst way in which it does not fit its style, or nil.
---@return bonsai.Overflow?
function Text:overflow() end

---The different characters that are drawn as boxes.
---@return string[]
function Text:missing() end

---Whether it has a wave, a shake, a rainbow or an `animate` function.
---@return boolean
function Text:isAnimated() end

---@return bonsai.TextLine[]
function Text:lines() end

---Line by line, and left to right.
---@return bonsai.TextGlyph[]
function Text:glyphs() end

---The caret before that byte; `#text + 1` is the end.
---@param index integer
---@return number x
---@return number y
---@return number length down from the point; in vertical text, to the right
function Text:caret(index) end

---The index of the nearest caret.
---@param x number
---@param y number
---@return integer
function Text:hit(x, y) end

---@param index integer
---@param motion bonsai.Motion
---@param x? number what a motion to another line aims for; a y in vertical text
---@return integer index
function Text:move(index, motion, x) end

---The word, or the gap between words, at that byte.
---@param index integer
---@return integer first
---@return integer last
function Text:word(index) end

---What lies between two carets, given in either order.
---@param from integer
---@param to integer
---@return bonsai.TextRect[]
function Text:selection(from, to) end

---The link at the point, or nil.
---@param x number
---@param y number
---@return any
function Text:link(x, y) end

---@return bonsai.TextLink[]
function Text:links() end

function Text:close() end
