---Widgets, layout, themes and tweens for a game's HUD.
---@class bonsai.hud
local hud = { ease = require "bonsai.hud.ease" }

local flow = require "bonsai.hud.flow"

---@return any
local function maker(class)
  return function(props) return class:new(props) end
end

---A HUD that holds the widgets listed.
---@type fun(props?: bonsai.hud.RootProps): bonsai.hud.Root
hud.new = maker(require "bonsai.hud.root")

---Children side by side.
---@type fun(props?: bonsai.hud.FlowProps): bonsai.hud.Flow
hud.row = maker(flow.Row)

---Children one below another.
---@type fun(props?: bonsai.hud.FlowProps): bonsai.hud.Flow
hud.column = maker(flow.Column)

---Children over each other, each at its own anchor.
---@type fun(props?: bonsai.hud.StackProps): bonsai.hud.Stack
hud.stack = maker(require "bonsai.hud.stack")

---A column with a background, and perhaps a title.
---@type fun(props?: bonsai.hud.PanelProps): bonsai.hud.Panel
hud.panel = maker(require "bonsai.hud.panel")

---Text, which wraps where it has too little room.
---@type fun(props?: bonsai.hud.LabelProps|bonsai.hud.Content): bonsai.hud.Label
hud.label = maker(require "bonsai.hud.label")

---An image or an emoji.
---@type fun(props?: bonsai.hud.IconProps|bonsai.hud.Picture): bonsai.hud.Icon
hud.icon = maker(require "bonsai.hud.icon")

---A bar with a trailing damage chunk.
---@type fun(props?: bonsai.hud.BarProps|bonsai.hud.Number): bonsai.hud.Bar
hud.bar = maker(require "bonsai.hud.bar")

---A box that the script draws in.
---@type fun(props?: bonsai.hud.CustomProps): bonsai.hud.Custom
hud.custom = maker(require "bonsai.hud.custom")

return hud
