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

---A round slot that shows a wait.
---@type fun(props?: bonsai.hud.CooldownProps|bonsai.hud.Number): bonsai.hud.Cooldown
hud.cooldown = maker(require "bonsai.hud.cooldown")

---A number that rolls to its value.
---@type fun(props?: bonsai.hud.CounterProps|bonsai.hud.Number): bonsai.hud.Counter
hud.counter = maker(require "bonsai.hud.counter")

---Damage numbers that rise and fade.
---@type fun(props?: bonsai.hud.FloatersProps): bonsai.hud.Floaters
hud.floaters = maker(require "bonsai.hud.floaters")

---Notices that come and go.
---@type fun(props?: bonsai.hud.ToastsProps): bonsai.hud.Toasts
hud.toasts = maker(require "bonsai.hud.toasts")

---A scrolling log or chat.
---@type fun(props?: bonsai.hud.LogProps): bonsai.hud.Log
hud.log = maker(require "bonsai.hud.log")

---A box that types out speeches and offers choices.
---@type fun(props?: bonsai.hud.DialogueProps): bonsai.hud.Dialogue
hud.dialogue = maker(require "bonsai.hud.dialogue")

---A row that can be clicked.
---@type fun(props?: bonsai.hud.ButtonProps|bonsai.hud.Content): bonsai.hud.Button
hud.button = maker(require "bonsai.hud.button")

---Items to choose from with the mouse, the keyboard or a controller.
---@type fun(props?: bonsai.hud.MenuProps): bonsai.hud.Menu
hud.menu = maker(require "bonsai.hud.menu")

---A line of text to edit.
---@type fun(props?: bonsai.hud.FieldProps|string): bonsai.hud.Field
hud.field = maker(require "bonsai.hud.field")

---Frame time, draw calls, atlas use and the path.
---@type fun(props?: bonsai.hud.PanelProps): bonsai.hud.Performance
hud.performance = maker(require "bonsai.hud.performance")

return hud
