---@meta

---@class bonsai
local bonsai = {}

---A picture to draw. It belongs to no window.
---@class bonsai.Image
local Image = {}

---@return integer width
---@return integer height
function Image:size() end

---The pixels with straight alpha, top row first. Translucent ones have lost some precision in their colour.
---@return string rgba
---@return integer width
---@return integer height
function Image:pixels() end

function Image:close() end

---@class bonsai.ImageOptions
---@field filter? "linear"|"nearest" how it is scaled; default "linear"

---@class bonsai.ImageFileOptions: bonsai.ImageOptions
---@field data? string the file's bytes; the path then only names it

---@class bonsai.ImagePixels: bonsai.ImageOptions
---@field width integer
---@field height integer
---@field pixels string RGBA with straight alpha, top row first

---Loads a PNG, JPEG, BMP, TGA, uncompressed DDS, WebP or QOI file, known by its content.
---@param path string
---@param options? bonsai.ImageFileOptions
---@return bonsai.Image
---@overload fun(pixels: bonsai.ImagePixels): bonsai.Image
function bonsai.loadImage(path, options) end

---How a picture holds a font: loadFont's `grid`.
---@class bonsai.Grid
---@field width? integer of a cell; without it and `height`, the picture is a strip with separators
---@field height? integer
---@field chars? string|"ascii"|"cp437"|"latin1" the characters in order; by default, told from the pixels
---@field order? "auto"|"rows"|"columns"
---@field key? bonsai.Color a colour to make transparent
---@field spacing? integer pixels added to each advance

---@class bonsai.BakeOptions
---@field chars? string any text; default printable ASCII
---@field size? number default the font's
---@field pageSize? integer
---@field padding? integer between glyphs; default 1
---@field outline? { width: number?, color: bonsai.Color? }
---@field language? string
---@field progress? fun(done: number) called as `done` rises to 1

---@class bonsai.BakeReport
---@field glyphs integer
---@field pages integer
---@field kernings integer
---@field missing string the characters that no font has, which were left out

---@class bonsai.Font
local Font = {}

---Writes a text BMFont and its PNG pages. A failure leaves an old font at `path` whole.
---@param path string
---@param options? bonsai.BakeOptions
---@return bonsai.BakeReport
function Font:bake(path, options) end
