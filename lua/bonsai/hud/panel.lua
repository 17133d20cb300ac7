-- A column on the theme's background, or on a nine-slice image.
local check = require "bonsai.hud.check"
local theme = require "bonsai.hud.theme"
local Column = require("bonsai.hud.flow").Column
local Label = require "bonsai.hud.label"

---@class bonsai.hud.PanelProps: bonsai.hud.FlowProps
---@field title? bonsai.hud.Content
---@field border? bonsai.hud.Paint
---@field image? bonsai.Image
---@field slice? number|number[] the image's borders; a third of its shorter side by default

---@class bonsai.hud.Panel: bonsai.hud.Flow, bonsai.hud.PanelProps
local Panel = Column:extend("hud.panel", {
  title = check.content, border = check.color, image = check.image, slice = check.sides,
})

local HEADING = { letterSpacing = 0.6 }

function Panel:init()
  Column.init(self)
  self.heading = self:add(Label:new { color = "accent", bold = true, style = HEADING })
end

---Removes every child, and keeps the title.
function Panel:clear()
  Column.clear(self)
  self:add(self.heading)
end

function Panel:restyle(look)
  self:pad { look.padding + 2, look.padding }
  self.heading.visible, self.heading.text = self.title ~= nil, self.title
  if self.image then
    local slice = { self.unpackSides(self.slice or math.min(self.image:size()) // 3) }
    self.face = { slice = slice, color = self.background and theme.color(look, self.background) }
    return
  end
  self.face = theme.panel(look, self.background, self.border, self.radius)
end

---@param win bonsai.Window
function Panel:paintBack(win)
  if not self.image then return Column.paintBack(self, win) end
  self.face.width, self.face.height = self.w, self.h
  win:drawImage(self.image, self.left, self.top, self.face)
end

return Panel
