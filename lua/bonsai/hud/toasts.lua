-- Notices that slide in, stay a while and fold away.
local check = require "bonsai.hud.check"
local ease = require "bonsai.hud.ease"
local flow = require "bonsai.hud.flow"
local theme = require "bonsai.hud.theme"
local Icon = require "bonsai.hud.icon"
local Label = require "bonsai.hud.label"
local Panel = require "bonsai.hud.panel"

---@class bonsai.hud.ToastsProps: bonsai.hud.FlowProps
---@field seconds? number
---@field limit? integer how many show at once

---@class bonsai.hud.ToastOptions
---@field icon? bonsai.Image|string
---@field color? bonsai.hud.Color of its edge
---@field seconds? number

local OPTIONS = { icon = check.picture, color = check.color, seconds = check.length }
local SLIDE_SECONDS, WIDEST = 0.25, 480

---@class bonsai.hud.Toast: bonsai.hud.Panel
local Toast = Panel:extend("a toast", {})
Toast.padding, Toast.age = { 16, 9 }, 0

function Toast:restyle(look)
  self.border = theme.shade(look, self.edge, 0, 0.7)
  Panel.restyle(self, look)
end

function Toast:tick(dt)
  self.age = self.age + dt
  local arrived = ease.outCubic(math.min(self.age / SLIDE_SECONDS, 1))
  local gone = math.max(self.age - SLIDE_SECONDS - self.stay, 0) / SLIDE_SECONDS
  self.opacity, self.y = math.min(arrived, 1 - gone), -16 * (1 - arrived)
  if gone >= 2 then return self:remove() end
  if gone <= 1 then return end
  self.marginBottom = -(self.h + (self.parent.spacing or 0)) * ease.inOutQuad(gone - 1)
  self:invalidate()
end

function Toast:contentSize(room)
  return Panel.contentSize(self, math.min(room, WIDEST))
end

---@class bonsai.hud.Toasts: bonsai.hud.Flow, bonsai.hud.ToastsProps
local Toasts = flow.Column:extend("hud.toasts", { seconds = check.length, limit = check.count })
Toasts.anchor, Toasts.align, Toasts.seconds, Toasts.limit, Toasts.ignoresMouse = "top", nil, 3, 4, true

function Toasts:init()
  flow.Column.init(self)
  self.waiting = {}
end

---@param text bonsai.Content
---@param options? bonsai.hud.ToastOptions
function Toasts:push(text, options)
  local given = check.options(self.name, options, OPTIONS)
  local label = Label:new { check.value(self.name, "text", check.content, text) }
  local toast = Toast:new { flow.Row:new { given.icon and Icon:new { given.icon, size = 24 }, label } }
  toast.edge, toast.stay = given.color or "accent", given.seconds or self.seconds
  self.waiting[#self.waiting + 1] = toast
end

---Drops every toast, also those that wait.
function Toasts:clear()
  flow.Column.clear(self)
  self.waiting = {}
end

function Toasts:tick()
  while self.waiting[1] and #self.children < self.limit do self:add(table.remove(self.waiting, 1)) end
end

return Toasts
