-- Rows and columns.
local check = require "bonsai.hud.check"
local Stack = require "bonsai.hud.stack"

---@class bonsai.hud.FlowProps: bonsai.hud.StackProps
---@field gap? bonsai.hud.Number
---@field align? "start"|"center"|"end" across the flow
---@field justify? "start"|"center"|"end" along it

local FRACTIONS = { start = 0, center = 0.5, ["end"] = 1 }

---@class bonsai.hud.Flow: bonsai.hud.Stack, bonsai.hud.FlowProps
local Flow = Stack:extend("a flow", {
  gap = check.number, align = check.keyOf(FRACTIONS), justify = check.keyOf(FRACTIONS),
})
Flow.justify = "start"

-- Measures the children that fill along the flow, or the others. Returns their length with a gap after each, their
-- breadth, and the length of the longest.
local function measureGroup(self, fills, room)
  local isRow, gap, length, longest, breadth = self.isRow, self.spacing, 0, 0, 0
  local along, children = isRow and "width" or "height", self.children
  for i = 1, #children do
    local child = children[i]
    if child.visible and (child[along] == "fill") == fills then
      local long, broad = child:measure(isRow and not fills and room - length or room)
      if not isRow then long, broad = broad, long end
      length = length + long + gap
      if long > longest then longest = long end
      if broad > breadth then breadth = broad end
    end
  end
  return length, breadth, longest
end

function Flow:contentSize(room)
  local gap, along, fillers = self.gap or self.ui.look.gap, self.isRow and "width" or "height", 0
  room, self.spacing = room - self.padAcross, gap
  for _, child in ipairs(self.children) do
    if child.visible and child[along] == "fill" then fillers = fillers + 1 end
  end
  local length, breadth = measureGroup(self, false, room)
  self.fillers, self.fixedLength = fillers, length + (fillers - 1) * gap
  if fillers > 0 then
    local _, broad, longest = measureGroup(self, true, self.isRow and (room - self.fixedLength) / fillers or room)
    length, breadth = length + fillers * (longest + gap), math.max(breadth, broad)
  end
  length = math.max(length - gap, 0)
  if self.isRow then return length + self.padAcross, breadth + self.padDown end
  return breadth + self.padAcross, length + self.padDown
end

local function totalSlack(self)
  local slack = 0
  for _, child in ipairs(self.children) do
    if child.visible then slack = slack + child:slack() end
  end
  return slack
end

function Flow:arrange()
  local left, top, width, height = self:inner()
  local isRow, gap, children = self.isRow, self.spacing, self.children
  -- A kind with no alignment of its own follows its anchor.
  local align = FRACTIONS[self.align] or self.pivot[1]
  local spare = (isRow and width or height) - self.fixedLength
  local slack = spare < 0 and not isRow and totalSlack(self) or 0
  local squeeze = slack > 0 and math.min(-spare / slack, 1) or 0
  spare = spare + squeeze * slack
  local share = math.max(spare, 0) / self.fillers
  local at = self.fillers == 0 and spare * FRACTIONS[self.justify] or 0
  for i = 1, #children do
    local child = children[i]
    if child.visible and isRow then
      local slot = child.width == "fill" and share or child.outerWidth
      child:place(left + at, top, slot, height, 0, align)
      at = at + slot + gap
    elseif child.visible then
      local given = squeeze > 0 and squeeze * child:slack() or 0
      local slot = child.height == "fill" and share or child.outerHeight - given
      child:place(left, top + at, width, slot, align, 0)
      at = at + slot + gap
    end
  end
end

---@type bonsai.hud.Flow, bonsai.hud.Flow
local Row, Column = Flow:extend("hud.row", {}), Flow:extend("hud.column", {})
Row.isRow, Row.align = true, "center"
Column.isRow, Column.align = false, "start"

function Column:slack()
  return tonumber(self.height) and 0 or totalSlack(self)
end

return { Row = Row, Column = Column }
