---The stock widgets.
---@class bonsai.hud.Widgets
local widgets = {}

---A column with a background, and perhaps a title.
---@type fun(props?: bonsai.hud.PanelProps): bonsai.hud.Panel
widgets.panel = require "bonsai.hud.widgets.panel"

---Text, which wraps where it has too little room.
---@type fun(props?: bonsai.hud.LabelProps|bonsai.hud.Content): bonsai.hud.Label
widgets.label = require "bonsai.hud.widgets.label"

---An image or an emoji.
---@type fun(props?: bonsai.hud.IconProps|bonsai.hud.Picture): bonsai.hud.Icon
widgets.icon = require "bonsai.hud.widgets.icon"

---A bar with a trailing damage chunk.
---@type fun(props?: bonsai.hud.BarProps|bonsai.hud.Number): bonsai.hud.Bar
widgets.bar = require "bonsai.hud.widgets.bar"

---A round or square slot that shows a wait.
---@type fun(props?: bonsai.hud.CooldownProps|bonsai.hud.Number): bonsai.hud.Cooldown
widgets.cooldown = require "bonsai.hud.widgets.cooldown"

---A number that rolls to its value.
---@type fun(props?: bonsai.hud.CounterProps|bonsai.hud.Number): bonsai.hud.Counter
widgets.counter = require "bonsai.hud.widgets.counter"

---A box that the script draws in.
---@type fun(props?: bonsai.hud.CustomProps): bonsai.hud.Custom
widgets.custom = require "bonsai.hud.widgets.custom"

---A column that follows a point of the world.
---@type fun(props?: bonsai.hud.MarkerProps): bonsai.hud.Marker
widgets.marker = require "bonsai.hud.widgets.marker"

---The key or button for an action.
---@type fun(props?: bonsai.hud.PromptProps|string): bonsai.hud.Prompt
widgets.prompt = require "bonsai.hud.widgets.prompt"

---Frame time, draw calls, atlas use and the path.
---@type fun(props?: bonsai.hud.PanelProps): bonsai.hud.Performance
widgets.performance = require "bonsai.hud.widgets.performance"

---Damage numbers that rise and fade.
---@type fun(props?: bonsai.hud.FloatersProps): bonsai.hud.Floaters
widgets.floaters = require "bonsai.hud.widgets.floaters"

---Notices that come and go.
---@type fun(props?: bonsai.hud.ToastsProps): bonsai.hud.Toasts
widgets.toasts = require "bonsai.hud.widgets.toasts"

---A scrolling log or chat.
---@type fun(props?: bonsai.hud.LogProps): bonsai.hud.Log
widgets.log = require "bonsai.hud.widgets.log"

---A box that types out speeches and offers choices.
---@type fun(props?: bonsai.hud.DialogueProps): bonsai.hud.Dialogue
widgets.dialogue = require "bonsai.hud.widgets.dialogue"

---A row that can be clicked.
---@type fun(props?: bonsai.hud.ButtonProps|bonsai.hud.Content): bonsai.hud.Button
widgets.button = require "bonsai.hud.widgets.button"

---A switch.
---@type fun(props?: bonsai.hud.ToggleProps|bonsai.hud.Boolean): bonsai.hud.Toggle
widgets.toggle = require "bonsai.hud.widgets.toggle"

---A value between two ends.
---@type fun(props?: bonsai.hud.SliderProps|bonsai.hud.Number): bonsai.hud.Slider
widgets.slider = require "bonsai.hud.widgets.slider"

---One of several options.
---@type fun(props?: bonsai.hud.SelectProps): bonsai.hud.Select
widgets.select = require "bonsai.hud.widgets.select"

---An action's binding, which the player can change.
---@type fun(props?: bonsai.hud.KeybindProps|string): bonsai.hud.Keybind
widgets.keybind = require "bonsai.hud.widgets.keybind"

---Text to edit.
---@type fun(props?: bonsai.hud.FieldProps|string): bonsai.hud.Field
widgets.field = require "bonsai.hud.widgets.field"

---Items to choose from.
---@type fun(props?: bonsai.hud.MenuProps): bonsai.hud.Menu
widgets.menu = require "bonsai.hud.widgets.menu"

---Pages under a bar of their titles.
---@type fun(props?: bonsai.hud.TabsProps): bonsai.hud.Tabs
widgets.tabs = require "bonsai.hud.widgets.tabs"

---Any number of rows, of which only those in view are built.
---@type fun(props?: bonsai.hud.ListProps): bonsai.hud.List
widgets.list = require "bonsai.hud.widgets.list"

---Records in columns that sort them.
---@type fun(props?: bonsai.hud.TableProps): bonsai.hud.Table
widgets.table = require "bonsai.hud.widgets.table"

return widgets
