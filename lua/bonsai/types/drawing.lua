---@meta

---@class bonsai
local bonsai = {}

---@class bonsai.RendererOptions
---@field path? "auto"|"geometry"|"immediate" default BONSAI_PATH, or "auto"
---@field atlasBudget? integer bytes of glyph texture; default 64 MiB, at least 1 MiB

---@class bonsai.WindowOptions: bonsai.RendererOptions
---@field title? string
---@field width? integer default 1280
---@field height? integer default 720
---@field resizable? boolean
---@field fullscreen? boolean
---@field vsync? boolean default true
---@field headless? boolean needs no display; default false, or true with BONSAI_HEADLESS=1

---@class bonsai.AttachOptions: bonsai.RendererOptions, bonsai.HostTarget, bonsai.HostServices

---@param options? bonsai.WindowOptions
---@return bonsai.Window
function bonsai.createWindow(options) end

---Draws into the host program's current OpenGL context. The host keeps the loop and the input.
---@param options? bonsai.AttachOptions
---@return bonsai.Window
function bonsai.attach(options) end

---@class bonsai.Window
local Window = {}

function Window:close() end

---In logical pixels.
---@return integer width
---@return integer height
function Window:size() end

---Fills the window or the canvas, whatever the clip, and drops what was drawn on it.
---@param color? bonsai.Color default black, or transparent on a canvas
function Window:clear(color) end

---Shows the frame, and resets the stack and the canvas.
function Window:present() end

---Sends what has been recorded to OpenGL.
function Window:flush() end

---@param x number
---@param y number
---@param text bonsai.Content
---@param font? bonsai.Font default the system's sans at 16
---@param style? bonsai.Style|bonsai.Color
---@overload fun(self: bonsai.Window, x: number, y: number, text: bonsai.Text, style?: bonsai.Style|bonsai.Color)
function Window:renderText(x, y, text, font, style) end

---Rasterises the glyphs that `renderText` would need, and draws nothing.
---@param text bonsai.Content
---@param font? bonsai.Font
---@param style? bonsai.Style|bonsai.Color
---@overload fun(self: bonsai.Window, text: bonsai.Text, style?: bonsai.Style|bonsai.Color)
function Window:preload(text, font, style) end

---@param x number
---@param y number
---@param width number
---@param height number
---@param style? bonsai.RectStyle|bonsai.Color
function Window:drawRect(x, y, width, height, style) end

---@param x number
---@param y number
---@param radius number
---@param style? bonsai.CircleStyle|bonsai.Color
function Window:drawCircle(x, y, radius, style) end

---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param style? bonsai.LineStyle|bonsai.Color
function Window:drawLine(x1, y1, x2, y2, style) end

---Angles run clockwise from the right.
---@param x number
---@param y number
---@param radius number
---@param from number
---@param to number
---@param style? bonsai.ArcStyle|bonsai.Color
function Window:drawArc(x, y, radius, from, to, style) end

---@param image bonsai.Image|bonsai.Canvas
---@param x number
---@param y number
---@param style? bonsai.ImageStyle|bonsai.Color a colour tints it
function Window:drawImage(image, x, y, style) end

---Draws the image at each position in turn, as `drawImage` would.
---@param image bonsai.Image|bonsai.Canvas
---@param positions number[] `{ x1, y1, x2, y2, ... }`
---@param style? bonsai.ImageStyle|bonsai.Color a colour tints it
function Window:drawImages(image, positions, style) end

---All that was drawn since `clear`, in device pixels with straight alpha, top row first. Call it before `present`.
---@return string rgba
---@return integer width
---@return integer height
function Window:readPixels() end

---Writes what `readPixels` gives as a PNG file.
---@param path string
function Window:screenshot(path) end

---Writes each atlas page as a PNG file.
---@param prefix string
---@return string[] paths
function Window:saveAtlas(prefix) end

---@class bonsai.WindowInfo
---@field path "geometry"|"immediate"
---@field reason string why that path was chosen
---@field renderer string OpenGL's
---@field version string OpenGL's
---@field shaders boolean whether `newShader` works
---@field canvases boolean whether `newCanvas` works
---@field maxTextureSize integer

---@return bonsai.WindowInfo
function Window:info() end

---@class bonsai.Stats
---@field drawCalls integer
---@field quads integer
---@field bytesUploaded integer
---@field atlasBytes integer

---The counts of the last presented frame.
---@param into? table filled and returned, so that no garbage is made
---@return bonsai.Stats
function Window:stats(into) end

---Drawing calls that are kept, to be drawn any number of times.
---@class bonsai.Recording
local Recording = {}

function Recording:close() end

---Calls `draw` and keeps its drawing calls, without drawing them.
---@param draw fun()
---@return bonsai.Recording
function Window:record(draw) end

---Draws what the recording's calls would draw here, moved by `x` and `y`.
---@param recording bonsai.Recording
---@param x? number
---@param y? number
function Window:drawRecording(recording, x, y) end
