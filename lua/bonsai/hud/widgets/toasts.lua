-- Notices that slide in, stay a while and fold away.
local check = require "bonsai.hud.check"
local containers = require "bonsai.hud.containers"
local define = require "bonsai.hud.define"
local ease = require "bonsai.hud.ease"
local icon = require "bonsai.hud.widgets.icon"
local label = require "bonsai.hud.widgets.label"
local panel = require "bonsai.hud.widgets.panel"
local sizes = require "bonsai.hud.widgets.sizes"
local texts = require "bonsai.hud.widgets.texts"
local theme = require "bonsai.hud.theme"

---@class bonsai.hud.ToastsProps: bonsai.hud.FlowProps
---@field seconds? number
---@field limit? integer how many show at once
---@field queue? integer how many wait their turn, past which the oldest of them is dropped

---@class bonsai.hud.ToastOptions
---@field icon? bonsai.Image|string
---@field color? bonsai.hud.Color of its edge
---@field seconds? number

---@class bonsai.hud.Toasts: bonsai.hud.Flow, bonsai.hud.ToastsProps
---@field push fun(self: bonsai.hud.Toasts, text: bonsai.Content, options?: bonsai.hud.ToastOptions)

local property = define.property

local OPTIONS = { icon = check.picture, color = check.color, seconds = check.length }
local SLIDE_SECONDS, SLIDE, EDGE_ALPHA = 0.25, 16, 0.7

local admit

local toast = define {
  name = "a toast", extends = panel,

  init = function(self) self.private.partName, self.private.age = "toast", 0 end,

  restyle = function(self, look)
    local own = self.private
    local color = own.notice.color or not own.part.image and "accent"
    if color then own.part = own.part:with { border = theme.shade(look, color, 0, EDGE_ALPHA) } end
    self:setDefault("maxWidth", own.part.width)
    -- Only a link in it takes a click.
    self:setDefault("solid", false)
    if own.icon then own.icon.private.usualSize = own.part.height end
    own.times.format = texts.inOwnFont(look, "×", "x", "X") .. "%d"
    texts.styleLabel(own.label, own.part)
  end,

  update = function(self, dt)
    local own, look = self.private, self.theme
    -- One that came in this very frame has not been seen for that time.
    if self:ui().time ~= own.cameAt then own.age = own.age + dt end
    local arrived = ease.outCubic(math.min(own.age / SLIDE_SECONDS, 1))
    local gone = math.max(own.age - SLIDE_SECONDS - own.notice.seconds, 0) / SLIDE_SECONDS
    self:setFade(math.max(math.min(arrived, 1 - gone), 0))
    self:setOffset(0, sizes.snap(look, -SLIDE * look.unit * (1 - arrived)))
    if gone >= 2 then
      local toasts = self.parent
      self:remove()
      admit(toasts)
    elseif gone > 1 then
      local _, height = self:dimensions()
      self.margin = { 0, 0, 0, -(height + (self.parent.gap or look.gap)) * ease.inOutQuad(gone - 1) }
    end
    return true
  end,
}

local function show(self, notice)
  local made = toast()
  local own = made.private
  own.notice, own.label = notice, label { notice.text, minWidth = 0 }
  if notice.icon then own.icon = icon { notice.icon, shrink = 0 } end
  own.times = label { notice.times, color = "muted", visible = notice.times > 1, shrink = 0 }
  own.cameAt = self:ui() and self:ui().time
  made:add(containers.row { own.icon or false, own.label, own.times, maxWidth = "100%" })
  self:add(made)
end

local function isRepeat(notice, other)
  return notice.plain == other.plain and notice.icon == other.icon
    and (notice.color == other.color or type(notice.color) == "table" and type(other.color) == "table"
      and table.concat(notice.color, " ") == table.concat(other.color, " "))
end

-- A repeat of one that shows or waits is counted there. Returns whether it was one.
local function merge(self, notice)
  for _, child in ipairs(self.children) do
    local own = child.private
    if own.notice and isRepeat(notice, own.notice) and own.age <= SLIDE_SECONDS + own.notice.seconds then
      own.notice.times, own.age = own.notice.times + 1, math.min(own.age, SLIDE_SECONDS)
      own.times.text, own.times.visible = own.notice.times, true
      return true
    end
  end
  for _, other in ipairs(self.private.waiting) do
    if isRepeat(notice, other) then
      other.times = other.times + 1
      return true
    end
  end
  return false
end

function admit(self)
  local waiting = self.private.waiting
  while waiting[1] and #self.children < self.limit do show(self, table.remove(waiting, 1)) end
end

return define {
  name = "hud.toasts", extends = containers.column,
  properties = {
    seconds = property(check.length, 3, "none"), limit = property(check.count, 4, "none"),
    queue = property(check.count, 32, "none"), anchor = "top",
  },

  methods = {
    push = function(self, text, options)
      local given, waiting = check.options("hud.toasts", options, OPTIONS), self.private.waiting
      local notice = theme.merge({ seconds = self.seconds, times = 1 }, given)
      notice.text, notice.plain = check.value("hud.toasts", "text", check.content, text), texts.plain(text)
      if merge(self, notice) then return end
      waiting[#waiting + 1] = notice
      admit(self)
      while #waiting > self.queue do table.remove(waiting, 1) end
    end,

    clear = function(self)
      self.private.waiting = {}
      for _, child in ipairs(self.children) do child:remove() end
    end,
  },

  init = function(self) self.private.waiting = {} end,

  changed = function(self, key)
    if key == "anchor" then self:restyle() end
  end,

  restyle = function(self)
    local anchor = self.anchor or "top"
    self:setDefault("align", anchor:find "left" and "start" or anchor:find "right" and "end" or "center")
  end,

  update = admit,
}
