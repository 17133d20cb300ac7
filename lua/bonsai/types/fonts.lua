---@meta

---@class bonsai
local bonsai = {}

---@class bonsai.SystemFontOptions
---@field size? number The em in pixels: 16 by default, or a bitmap font's own.
---@field bold? boolean
---@field italic? boolean
---@field variations? table<string, number> Axis values by tag, as in `{ wght = 700 }`.
---@field features? table<string, boolean|integer> OpenType features by tag, as in `{ tnum = true }`.
---@field hinting? "light"|"full"|"none"
---@field antialias? boolean
---@field fallback? bonsai.Fallbacks|false Fonts to try before the system's, or false for none at all.

---A list of fonts for every language, and under a tag such as `ja`, a list that comes first for that one.
---@class bonsai.Fallbacks
---@field [integer] bonsai.Font
---@field [string] bonsai.Font[]
---@field system? boolean False leaves the system's fonts out.

---@class bonsai.FontOptions: bonsai.SystemFontOptions
---@field data? string The file's bytes; the path then only names it.
---@field face? integer Which font of a collection, counted from 1.
---@field boldFont? bonsai.Font The family's own bold.
---@field italicFont? bonsai.Font
---@field boldItalicFont? bonsai.Font
---@field pages? (string|bonsai.Image)[] Image paths, or images, that replace a BMFont's own.
---@field distanceField? boolean|"sdf"|"msdf"|"inverted" What a BMFont's pages hold, if their pixels do not tell.
---@field grid? bonsai.Grid How a picture is cut into characters.

---In pixels. An offset is from the baseline down to the stroke's top.
---@class bonsai.FontMetrics
---@field ascent number
---@field descent number
---@field lineGap number
---@field lineHeight number
---@field capHeight number
---@field xHeight number
---@field underlineOffset number
---@field underlineThickness number
---@field strikeOffset number
---@field strikeThickness number

---@class bonsai.FontInfo
---@field family string
---@field style string
---@field format string
---@field glyphs integer
---@field faces integer How many fonts its file holds.
---@field color boolean Whether some glyphs have colours of their own.
---@field nativeSize? number The size at which a bitmap font's pixels are 1:1.
---@field pixelSize? number The same for a pixel font, whether it is made of bitmaps or of outlines.
---@field isPixel boolean Whether it is a pixel font, and has hard edges at its size.
---@field unsupported? string Why some of its glyphs cannot be drawn here.
---@field pages string[] The image files that a BMFont was read from.
---@field axes table<string, { min: number, default: number, max: number, value: number }>
---@field features table<string, true>

---@class bonsai.GlyphShapeOptions
---@field grow? number Widens the shape by this many pixels all round.
---@field tolerance? number The most that a straight piece strays from its curve: 0.05 pixels by default.

---@class bonsai.Font
local Font = {}

---Loads a font file of any supported kind, known by its content, or cuts an image into a grid or strip.
---@param path string|bonsai.Image
---@param sizeOrOptions? number|bonsai.FontOptions
---@return bonsai.Font
function bonsai.loadFont(path, sizeOrOptions) end

---Finds an installed font.
---@param family "sans"|"serif"|"monospace"|"system-ui"|"emoji"|string
---@param sizeOrOptions? number|bonsai.SystemFontOptions
---@return bonsai.Font
function bonsai.systemFont(family, sizeOrOptions) end

---Sets the function that gives every file that is loaded from now on: its bytes, or nil for none.
---@param reader? fun(path: string): string? Nil goes back to the disk.
function bonsai.setReader(reader) end

---Converts text in a legacy encoding to UTF-8. Bad bytes become U+FFFD.
---@param bytes string
---@param encoding "GBK"|"Big5"|"Shift_JIS"|"EUC-KR"|"windows-1252"|"UTF-16"|string
---@return string
function bonsai.decode(bytes, encoding) end

---Writes Chinese text in Simplified characters.
---@param text string
---@return string
function bonsai.toSimplified(text) end

---Writes Chinese text in Traditional characters.
---@param text string
---@return string
function bonsai.toTraditional(text) end

---The em in pixels.
---@return number
function Font:size() end

---The same font and fallbacks at another size.
---@param size number
---@return bonsai.Font
function Font:withSize(size) end

---@param size? number The font's own by default.
---@return bonsai.FontMetrics
function Font:metrics(size) end

---@return bonsai.FontInfo
function Font:info() end

---Whether the font itself draws every character.
---@param text string
---@return boolean
function Font:has(text) end

---The different characters that neither the font nor its fallbacks draw.
---@param text string
---@return string[]
function Font:missing(text) end

---The family of the font that draws one grapheme cluster.
---@param character string
---@param language? string
---@return string
function Font:familyFor(character, language) end

---The edge of a glyph's ink as closed loops of x, y pairs, in pixels from its origin on the baseline.
---@param glyph string|integer A character, or the id of one of the font's own glyphs.
---@param options? bonsai.GlyphShapeOptions
---@return number[][]
function Font:glyphOutline(glyph, options) end

---A glyph's ink as x, y pairs, three to a triangle, in pixels from its origin on the baseline.
---@param glyph string|integer A character, or the id of one of the font's own glyphs.
---@param options? bonsai.GlyphShapeOptions
---@return number[]
function Font:glyphTriangles(glyph, options) end

---Frees the font. Texts and fallback chains that use it keep working.
function Font:close() end
