---@meta

---A picture to draw on, and then to draw with `drawImage`. It belongs to its window.
---@class bonsai.Canvas
local Canvas = {}

---In logical pixels.
---@return integer width
---@return integer height
function Canvas:size() end

function Canvas:close() end

---A fragment effect. It belongs to its window.
---@class bonsai.Shader
local Shader = {}

---Sets a uniform for the calls that follow.
---@param name string
---@param value number|boolean|number[]|bonsai.Color|bonsai.Image|bonsai.Canvas
function Shader:set(name, value) end

---Whether the shader declares that uniform and uses it.
---@param name string
---@return boolean
function Shader:has(name) end

function Shader:close() end

---@class bonsai.Window
local Window = {}

---A transparent canvas, at the window's DPI scale.
---@param width number
---@param height number
---@return bonsai.Canvas
function Window:newCanvas(width, height) end

---Sends drawing to the canvas, with a fresh stack; nil sends it back to the window.
---@param canvas? bonsai.Canvas
function Window:setCanvas(canvas) end

---@param source string GLSL that defines `vec4 effect(vec4 color, vec2 uv, vec2 position)`
---@return bonsai.Shader
function Window:newShader(source) end

---Applies the shader to the calls that follow; nil stops that.
---@param shader? bonsai.Shader
function Window:setShader(shader) end
