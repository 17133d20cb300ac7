-- What a widget's `tooltip` is shown in.
local define = require "bonsai.hud.define"
local label = require "bonsai.hud.widgets.label"
local panel = require "bonsai.hud.widgets.panel"
local texts = require "bonsai.hud.widgets.texts"

local tooltip = define {
  name = "a tooltip", extends = panel,

  init = function(self) self.private.partName = "tooltip" end,

  restyle = function(self)
    local own = self.private
    self:setDefault("maxWidth", own.part.width)
    if own.label then texts.styleLabel(own.label, own.part) end
  end,
}

-- A panel is its own frame, and so is a row of panels.
local function hasFrame(widget)
  if widget.private.partName or widget.background then return true end
  local children = widget.children or {}
  for _, child in ipairs(children) do
    if not hasFrame(child) then return false end
  end
  return children[1] ~= nil
end

---@param content bonsai.Content|bonsai.hud.Widget
---@return bonsai.hud.Widget
return function(content)
  if type(content) == "table" then return hasFrame(content) and content or tooltip { content } end
  local frame = tooltip()
  frame.private.label = frame:add(label { content, maxWidth = "100%" })
  return frame
end
