local containers = require "bonsai.hud.containers"
local define = require "bonsai.hud.define"

---Widgets, layout, themes and tweens for a game's HUD.
---@class bonsai.hud: bonsai.hud.Widgets
local hud = { ease = require "bonsai.hud.ease", check = require "bonsai.hud.check" }

for name, maker in pairs((require "bonsai.hud.widgets")) do hud[name] = maker end

---A HUD that holds the widgets listed.
---@type fun(props?: bonsai.hud.RootProps): bonsai.hud.Root
hud.new = require "bonsai.hud.root"

---Children over each other, each at its own anchor.
---@type fun(props?: bonsai.hud.StackProps): bonsai.hud.Stack
hud.stack = containers.stack

---Children side by side.
---@type fun(props?: bonsai.hud.FlowProps): bonsai.hud.Flow
hud.row = containers.row

---Children one below another.
---@type fun(props?: bonsai.hud.FlowProps): bonsai.hud.Flow
hud.column = containers.column

---Children in columns, row after row.
---@type fun(props?: bonsai.hud.GridProps): bonsai.hud.Grid
hud.grid = containers.grid

---A column that clips and scrolls.
---@type fun(props?: bonsai.hud.ScrollProps): bonsai.hud.Scroll
hud.scroll = require "bonsai.hud.scroll"

---Makes a kind of widget, and returns the function that makes one.
---@param definition bonsai.hud.Definition
---@return fun(props?: any): any
function hud.define(definition)
  local maker = define.with(definition)
  return maker
end

hud.property, hud.removed, hud.hooksOf = define.property, define.removed, define.of

return hud
