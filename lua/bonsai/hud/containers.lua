-- Stacks, rows, columns and grids. The core lays them out.
local check = require "bonsai.hud.check"
local define = require "bonsai.hud.define"
local native = require "bonsai.hud.native"
local properties = require "bonsai.hud.properties"
local theme = require "bonsai.hud.theme"

---@class bonsai.hud.StackProps: bonsai.hud.Props
---@field [integer] bonsai.hud.Child
---@field padding? number|number[]
---@field background? bonsai.hud.Paint
---@field radius? number

---@class bonsai.hud.FlowProps: bonsai.hud.StackProps
---@field gap? bonsai.hud.Number|number[] a number, or { x, y }
---@field align? "start"|"center"|"end"|"stretch"|"baseline" across the flow
---@field justify? "start"|"center"|"end"|"between"|"around"|"evenly" along it
---@field wrap? bonsai.hud.Boolean

---@class bonsai.hud.GridProps: bonsai.hud.StackProps
---@field columns? integer|("auto"|"fill"|number)[]|fun(): integer
---@field gap? bonsai.hud.Number|number[] a number, or { x, y }
---@field align? "start"|"center"|"end"|"stretch" down each cell
---@field justify? "start"|"center"|"end"|"stretch" across each cell

---@class bonsai.hud.Stack: bonsai.hud.Widget, bonsai.hud.StackProps
---@class bonsai.hud.Flow: bonsai.hud.Stack, bonsai.hud.FlowProps
---@class bonsai.hud.Grid: bonsai.hud.Stack, bonsai.hud.GridProps

local MOST_COLUMNS = 256

local ENDS = { start = true, center = true, ["end"] = true }
local IN_CELL = check.keyOf(theme.merge({ stretch = true }, ENDS))
local ALIGN = check.keyOf(theme.merge({ stretch = true, baseline = true }, ENDS))
local JUSTIFY = check.keyOf(theme.merge({ between = true, around = true, evenly = true }, ENDS))

local GAP = check.kind("a number or { x, y }", function(value)
  return check.sides.accepts(value) and (type(value) == "number" or #value == 2)
end)

local COLUMNS = check.kind(('a count up to %d, or a list of "auto", "fill" and numbers'):format(MOST_COLUMNS),
  function(value)
    if type(value) ~= "table" then return check.count.accepts(value) and value <= MOST_COLUMNS end
    for _, column in ipairs(value) do
      if column ~= "auto" and column ~= "fill" and not check.length.accepts(column) then return false end
    end
    return #value >= 1 and #value <= MOST_COLUMNS
  end)

local function drawBackground(self, win, width, height)
  if not self.background then return end
  win:drawRect(0, 0, width, height, { color = theme.color(self.theme, self.background), radius = self.radius })
end

local containers = {}

containers.stack = define {
  name = "hud.stack", layout = "stack", draw = drawBackground,
  properties = {
    padding = define.property(check.sides), background = define.property(check.color),
    radius = define.property(check.length),
  },
  restyle = function(self)
    local kind = native.recordOf(self).kind
    if kind.draw == drawBackground then native.setDrawn(self, "draw", self.background) end
    if not kind.properties.solid.default then native.setDefault(self, "solid", self.background and true) end
  end,
}

local function spaced(name, layout, list)
  list.gap = { GAP }
  return define {
    name = name, extends = containers.stack, layout = layout, properties = properties.forCore(list),
    restyle = function(self, look)
      local gap = native.recordOf(self).kind.properties.gap
      if gap and not gap.default then native.setDefault(self, "gap", look.gap) end
    end,
  }
end

local function flow(layout, align)
  return spaced("hud." .. layout, layout,
    { align = { ALIGN, align }, justify = { JUSTIFY, "start" }, wrap = { check.boolean, false } })
end

containers.row, containers.column = flow("row", "center"), flow("column", "start")
containers.grid = spaced("hud.grid", "grid",
  { columns = { COLUMNS, 2 }, align = { IN_CELL, "center" }, justify = { IN_CELL, "start" } })

return containers
