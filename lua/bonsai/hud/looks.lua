-- Finds the look of a widget: the nearest theme, over those around it.
local native = require "bonsai.hud.native"
local theme = require "bonsai.hud.theme"

local looks = {}

local defaultLook

local function default()
  defaultLook = defaultLook or theme.new()
  return defaultLook
end

---@param widget bonsai.hud.Widget
---@param record bonsai.hud.Record
---@return bonsai.hud.Look
function looks.find(widget, record)
  local outer = record.looksLike or native.parent(widget)
  local base, given = outer and looks.of(outer, native.recordOf(outer)) or default(), native.given(widget, "theme")
  if not given then return base end
  if given ~= record.themeGiven or base ~= record.themeBase then
    record.themeLook, record.themeGiven, record.themeBase = theme.new(given, base), given, base
  end
  return record.themeLook
end

---The look that it was last styled with, unless it has a theme of its own or has not been styled yet.
---@param widget bonsai.hud.Widget
---@param record bonsai.hud.Record
---@return bonsai.hud.Look
function looks.of(widget, record)
  return record.look ~= record.themeLook and record.look or looks.find(widget, record)
end

---Raises if a theme that is being assigned has a mistake, and otherwise makes sure that it is read afresh.
---@param record bonsai.hud.Record
---@param given table
function looks.replace(record, given)
  theme.new(given)
  record.look, record.themeGiven = nil, nil
end

return looks
