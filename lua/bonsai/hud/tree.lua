-- Walks over widgets, and what the toolkit's own modules do to one.
local native = require "bonsai.hud.native"

local tree = {}

local recordOf = native.recordOf

---The first widget of a subtree, parts included and parents first, for which `test` is true.
---@param widget bonsai.hud.Widget
---@param test fun(widget: any, record: bonsai.hud.Record): any
---@param enters? fun(widget: any): any whether to look at a widget and those inside it
---@return any
function tree.find(widget, test, enters)
  if enters and not enters(widget) then return nil end
  if test(widget, recordOf(widget)) then return widget end
  for _, child in ipairs(native.children(widget, true)) do
    local found = tree.find(child, test, enters)
    if found then return found end
  end
end

---A widget and its ancestors, nearest first. The list stays right while callbacks change the tree.
---@param widget bonsai.hud.Widget?
---@return bonsai.hud.Widget[]
function tree.lineOf(widget)
  local line = {}
  while widget do line[#line + 1], widget = widget, native.parent(widget) end
  return line
end

---Offers something to the script's callback of that name, and then to the kind's hook.
---@param widget bonsai.hud.Widget
---@param name "onPointer"|"onAction"|"onInput"
---@return any used
function tree.offer(widget, name, ...)
  if not native.isShown(widget) or native.isDisabled(widget) then return false end
  local callback, hook = widget[name], recordOf(widget).kind[name]
  return callback and callback(...) or hook and native.isShown(widget) and hook(widget, ...)
end

---@param widget bonsai.hud.Widget
---@return any
function tree.isClickable(widget)
  return widget.onClick or recordOf(widget).kind.onClick
end

---@param widget bonsai.hud.Widget
function tree.click(widget)
  local hook = recordOf(widget).kind.onClick
  if hook then hook(widget) end
  if widget.onClick then widget.onClick() end
end

---Puts the theme's focus ring round a widget, or takes it away.
---@param widget bonsai.hud.Widget
---@param isRinged any
function tree.ring(widget, isRinged)
  local record = recordOf(widget)
  record.isRinged = isRinged
  native.setDrawn(widget, "drawOver", isRinged or record.kind.drawOver)
end

return tree
