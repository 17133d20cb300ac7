---@meta

---@class bonsai
local bonsai = {}

---Seconds on a clock that never goes back, from an arbitrary start.
---@return number
function bonsai.now() end

---Waits. Zero or less returns at once; a signal such as Ctrl-C cuts it short.
---@param seconds number
function bonsai.sleep(seconds) end

---What changes when a file is saved. Raises if there is no such file.
---@param path string
---@return integer modified nanoseconds since 1970
---@return integer size in bytes
function bonsai.fileStamp(path) end

---Sets the process's working folder, from which relative paths start.
---@param path string
---@return string previous the one before, as an absolute path
function bonsai.changeFolder(path) end

---@alias bonsai.MouseButton "left"|"middle"|"right"|"back"|"forward"

---@alias bonsai.EventType
---| "keydown" # key, scancode, isRepeat and the modifiers
---| "keyup" # the same
---| "text" # text
---| "compose" # text, caret, selectionEnd
---| "mousemove" # x, y, dx, dy and the modifiers
---| "mousedown" # x, y, button, clicks and the modifiers
---| "mouseup" # the same
---| "wheel" # x, y, dx, dy and the modifiers
---| "resize" # width, height
---| "focus" # focused
---| "quit"
---| "controlleradded" # controller, name
---| "controllerremoved" # controller
---| "controllerdown" # controller, button
---| "controllerup" # controller, button
---| "controlleraxis" # controller, axis, value

---An event has only the fields of its type.
---@class bonsai.Event
---@field type bonsai.EventType
---@field key string its lower-case name on the user's layout: "a", "escape", "return", "left", "left shift"
---@field scancode string the name of the key in the same place on a US layout
---@field isRepeat boolean
---@field shift boolean
---@field ctrl boolean
---@field alt boolean
---@field gui boolean the Windows or Command key
---@field text string what was typed, or the input method's unfinished text
---@field caret integer a byte index in the unfinished text
---@field selectionEnd integer the byte after its selected part, which starts at `caret`
---@field x integer
---@field y integer
---@field dx number pixels moved, or notches to the right
---@field dy number pixels moved, or notches away from the user
---@field button bonsai.MouseButton|string a controller's are "a", "b", "start", "dpup", "leftshoulder" and so on
---@field clicks integer 2 for a double click
---@field width integer
---@field height integer
---@field focused boolean
---@field controller integer the same for as long as it is plugged in
---@field name string
---@field axis "leftx"|"lefty"|"rightx"|"righty"|"lefttrigger"|"righttrigger"
---@field value number -1 to 1 for a stick, 0 to 1 for a trigger

---@class bonsai.Window
local Window = {}

---False once the user or the script has asked to quit, or the window is closed.
---@return boolean
function Window:isOpen() end

---Does what the close button does: queues a quit event and turns `isOpen` false.
function Window:quit() end

---The unread events, oldest first. Those that a loop does not reach stay for the next.
---@return fun(window: bonsai.Window): bonsai.Event?
---@return bonsai.Window
function Window:events() end

---@param key string as in `event.key`
---@return boolean
function Window:isKeyDown(key) end

---Whether a key is down, by its place: "w" is the key above "s" on any layout.
---@param scancode string as in `event.scancode`
---@return boolean
function Window:isScancodeDown(scancode) end

---Where the pointer was last seen.
---@return integer x
---@return integer y
function Window:mouse() end

---@param button? bonsai.MouseButton default "left"
---@return boolean
function Window:isMouseDown(button) end

---Whether keys go to this window.
---@return boolean
function Window:hasFocus() end

---On at first. While it is off there are no text or compose events, and no input method takes keys.
---@param enabled boolean
function Window:setTextInput(enabled) end

---Tells the input method where the text being edited is, in window coordinates.
---@param x number
---@param y number
---@param width number
---@param height number
function Window:setTextArea(x, y, width, height) end

---The clipboard's text, or "" if it holds none.
---@return string
function Window:clipboard() end

---@param text string
function Window:setClipboard(text) end

---Seconds from the window's opening to the start of this frame.
---@return number
function Window:time() end

---Seconds that the last frame took; 0 in the first.
---@return number
function Window:deltaTime() end

---Makes each `present` advance the clock by exactly `seconds`; nil goes back to real time.
---@param seconds? number
function Window:setTimeStep(seconds) end

---Device pixels to a logical pixel.
---@return number
function Window:dpiScale() end

---@class bonsai.HostTarget
---@field dpiScale? number device pixels to a logical pixel; at first 1
---@field colorSpace? "srgb"|"linear"|"raw" what the target holds; at first "srgb"
---@field topDown? boolean the target's first row is its top one; at first false, as in OpenGL

---The host's functions for the window's methods of the same names.
---@class bonsai.HostServices
---@field clipboard? fun(): string?
---@field setClipboard? fun(text: string)
---@field setTextInput? fun(enabled: boolean)
---@field setTextArea? fun(x: integer, y: integer, width: integer, height: integer)

---For an attached context: describes the host's target anew. Call it when nothing is waiting for a flush.
---@param target bonsai.HostTarget keys that are absent stay as they are
function Window:setTarget(target) end

---For an attached context: moves to the current one, after the host has replaced its own. Canvases and shaders must
---be made again.
function Window:reattach() end

---@param title string
function Window:setTitle(title) end

---@param width integer
---@param height integer
function Window:setSize(width, height) end

---Takes the whole desktop, or gives it back. A headless window stays as it is.
---@param fullscreen boolean
function Window:setFullscreen(fullscreen) end
