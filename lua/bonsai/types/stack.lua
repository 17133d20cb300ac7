---@meta

---@class bonsai.Window
local Window = {}

---Saves the transform, clip, opacity, snapping, blend mode and shader.
function Window:push() end

function Window:pop() end

---@param x number
---@param y number
---@param z? number towards the viewer
function Window:translate(x, y, z) end

---@param sx number
---@param sy? number default `sx`
---@param sz? number default `sx` if that is alone, or else 1
function Window:scale(sx, sy, sz) end

---@param angle number clockwise
function Window:rotate(angle) end

---@param angle number a positive one brings the bottom nearer
function Window:rotateX(angle) end

---@param angle number a positive one sends the right side away
function Window:rotateY(angle) end

---Puts the eye that far in front of the current origin.
---@param distance number
function Window:perspective(distance) end

---Multiplies the transform by a 4x4 matrix.
---@param matrix number[] 16 numbers, row by row, for column vectors
function Window:transform(matrix) end

---Goes back to the window's own coordinates. The clip stays.
function Window:origin() end

---Makes that rectangle fill the window or the canvas.
---@param left number
---@param top number
---@param right number
---@param bottom number
function Window:world(left, top, right, bottom) end

---Draws in a 3D game's world.
---@param matrix number[] from the world to OpenGL's clip space: 16 numbers, row by row
function Window:camera(matrix) end

---Narrows the clip to a rectangle in the current coordinates.
---@param x number
---@param y number
---@param width number
---@param height number
function Window:clip(x, y, width, height) end

---Multiplies the opacity of each later call.
---@param opacity number
function Window:opacity(opacity) end

---@param snap boolean false lets things sit between device pixels
function Window:snap(snap) end

---@param mode "alpha"|"add"|"multiply"
function Window:blend(mode) end

---Maps a point of the window, such as the mouse's, into the current coordinates.
---@param x number
---@param y number
---@return number x
---@return number y
function Window:toLocal(x, y) end

---Maps a point in the current coordinates onto the window.
---@param x number
---@param y number
---@param z? number
---@return number x
---@return number y
---@return boolean isInFront of the eye
function Window:toScreen(x, y, z) end

---Lets a host's depth buffer hide what is drawn under `camera`, until `pop` or `present`.
---@param on boolean
function Window:depthTest(on) end
