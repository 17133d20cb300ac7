-- An ability's slot, darkened by a sweep while it recharges.
local bonsai = require "bonsai"
local check = require "bonsai.hud.check"
local containers = require "bonsai.hud.containers"
local define = require "bonsai.hud.define"
local icon = require "bonsai.hud.widgets.icon"
local shapes = require "bonsai.hud.shapes"
local sizes = require "bonsai.hud.widgets.sizes"
local skin = require "bonsai.hud.skin"
local skinned = require "bonsai.hud.widgets.skinned"
local texts = require "bonsai.hud.widgets.texts"

---@class bonsai.hud.CooldownProps: bonsai.hud.Props, bonsai.hud.SkinnedProps
---@field [1]? bonsai.hud.Number
---@field value? bonsai.hud.Number the seconds left
---@field max? bonsai.hud.Number the whole wait
---@field icon? bonsai.hud.Picture
---@field key? bonsai.hud.Content
---@field size? number
---@field color? bonsai.hud.Paint
---@field shape? "round"|"square"

---@class bonsai.hud.Cooldown: bonsai.hud.Widget, bonsai.hud.CooldownProps

local property, snap = define.property, sizes.snap

local FLASH_SECONDS, TENTHS = 0.35, { decimals = 1 }
-- It is drawn again this many times in a turn, for each unit of its size.
local PIXEL_STEPS, SMOOTH_STEPS = 4, 16
-- Shares of the slot's size.
local ICON, SMALL_ICON, COUNT, KEY, RIM = 0.58, 0.72, 0.34, 0.23, 1 / 18
-- In the theme's text sizes: a smaller slot shows no seconds, which would hide its icon, and no text is smaller.
local SMALLEST_COUNTING, SMALLEST_TEXT = 2, 0.55
-- Text that is too wide for the slot shrinks to no less than this share of its size.
local LEAST_SHRUNK = 0.5

local function textSize(look, wanted)
  return look.pixel and look.size or math.max(wanted, look.size * SMALLEST_TEXT)
end

-- A pixel font has one size, so its text is cut instead.
local function shrinkToFit(look, font, text, style, room)
  style.width = nil
  local width = font:measure(text, style)
  if width <= room then return end
  if not look.pixel then style.size = math.floor(4 * style.size * math.max(room / width, LEAST_SHRUNK)) / 4 end
  style.size, style.width, style.wrap, style.ellipsis = math.max(style.size, 0.25), math.max(room, 0), false, false
end

local function styleTexts(self, look, part)
  local own = self.private
  own.font, own.countStyle = texts.styleOf(look, part, nil, textSize(look, self.size * COUNT))
  own.keyFont, own.keyStyle = texts.styleOf(look, look.skin.keycap, nil, textSize(look, self.size * KEY))
  if own.isSmall then own.keyStyle.outline, own.keyStyle.shadow = own.countStyle.outline, false end
  self:localize(own.countStyle).anchor, self:localize(own.keyStyle).anchor = "baseline", "baseline"
  own.countStyle.pseudo, own.keyStyle.pseudo = "none", "none"
  own.countSize = own.countStyle.size
  if self.key then shrinkToFit(look, own.keyFont, self.key, own.keyStyle, self.size - 2 * own.rim - 2 * look.line) end
  own.keyHeight = own.keyFont:metrics(own.keyStyle.size).capHeight
  own.keyWidth = self.key and own.keyFont:measure(self.key, own.keyStyle)
end

local function countOf(seconds)
  return seconds > 0.9 and math.ceil(seconds) or math.ceil(seconds * 10) / 10
end

local function drawCount(self, win, look, x, y, size)
  local own, count = self.private, countOf(self.value)
  if count ~= own.count then
    own.count, own.spelt = count, bonsai.formatNumber(count, self:language() or "en", count < 1 and TENTHS or nil)
    own.countStyle.size = own.countSize
    if not look.pixel then shrinkToFit(look, own.font, own.spelt, own.countStyle, size - 4 * own.rim) end
    own.countWidth = own.font:measure(own.spelt, own.countStyle)
    own.countHeight = own.font:metrics(own.countStyle.size).capHeight
  end
  win:renderText(snap(look, x + (size - own.countWidth) / 2), snap(look, y + (size + own.countHeight) / 2), own.spelt,
    own.font, own.countStyle)
end

-- A small slot has its key in a corner with no cap, which leaves the icon in view.
local function drawKey(self, win, look, x, y, size)
  local own = self.private
  local width, capHeight = own.keyWidth, own.keyHeight
  local inset = own.isSmall and 2 * look.line or snap(look, capHeight * 0.35)
  local capWidth = math.min(width + (own.isSmall and 2 or 3) * inset, size)
  local left = snap(look, x + (size - capWidth) / (own.isSmall and 1 or 2))
  if not own.isSmall then
    local tall = capHeight + 2 * inset
    skinned.face(self, look.skin.keycap):draw(win, left, y + size - tall, capWidth, tall)
  end
  win:renderText(snap(look, left + (capWidth - width) / 2), snap(look, y + size - inset), self.key, own.keyFont,
    own.keyStyle)
end

local function square(look, width, height)
  local size = math.min(width, height)
  return snap(look, (width - size) / 2), snap(look, (height - size) / 2), size
end

return define {
  name = "hud.cooldown", extends = skinned.control(containers.stack), main = "value",
  properties = {
    value = property(check.number, 0, "none"), max = property(check.number, 1, "none"), icon = property(check.picture),
    key = property(check.content), size = property(check.positive), color = property(check.color),
    shape = property(check.keyOf { round = true, square = true }, "round"),
  },

  methods = { add = skinned.refuseChildren("hud.cooldown", "give it an 'icon' and a 'key'") },

  init = function(self)
    self.private.picture, self.private.flash = self:addPart(icon { anchor = "center" }), 0
  end,

  restyle = function(self, look)
    local own, part = self.private, look.skin.cooldown:with(self.skin)
    self:setDefault("size", part.width)
    local size = self.size
    self:setDefault("width", size)
    self:setDefault("height", size)
    own.rim = math.max(snap(look, size * RIM), look.line)
    own.isSquare, own.isSmall = self.shape == "square", size < SMALLEST_COUNTING * look.size
    own.part = part:with { radius = own.isSquare and 0 or size, borderWidth = part.borderWidth or own.rim }
    own.sweep = look.skin.cooldownSweep:with { border = self.color }
    own.picture.image, own.picture.size = self.icon, snap(look, size * (own.isSmall and SMALL_ICON or ICON))
    own.count, own.ring = nil, look.skin.focus:with { radius = own.part.radius }
    styleTexts(self, look, part)
  end,

  update = function(self, dt)
    local own, isWaiting = self.private, self.value > 0
    local steps = self.size * (self.theme.pixel and PIXEL_STEPS or SMOOTH_STEPS)
    local step, count = math.ceil(sizes.fraction(self.value, self.max) * steps), countOf(self.value)
    if step ~= own.step or count ~= own.counted or not isWaiting and own.flash > 0 then self:redraw() end
    own.step, own.counted = step, count
    own.flash = isWaiting and FLASH_SECONDS or math.max(own.flash - dt, 0)
    own.picture:setFade(isWaiting and (own.isSmall and 0.9 or 0.7) or 1)
    return not isWaiting and own.flash > 0
  end,

  draw = function(self, win, width, height)
    local x, y, size = square(self.theme, width, height)
    skinned.face(self):draw(win, x, y, size, size)
  end,

  drawOver = function(self, win, width, height)
    local own, look = self.private, self.theme
    local x, y, size = square(look, width, height)
    local hand, sweep = 1 - sizes.fraction(self.value, self.max), skinned.face(self, own.sweep)
    if self.value > 0 then
      shapes.sector(win, look, x, y, size, own.isSquare, hand, 1, nil, sweep.from)
      if not own.isSmall or not self.icon then drawCount(self, win, look, x, y, size) end
    elseif own.flash > 0 then
      local glow = skin.shade(look, sweep.edge, 0, 0.7 * own.flash / FLASH_SECONDS)
      shapes.sector(win, look, x, y, size, own.isSquare, 0, 1, nil, glow)
    end
    shapes.sector(win, look, x, y, size, own.isSquare, 0, hand, own.rim, sweep.edge)
    if self.key then drawKey(self, win, look, x, y, size) end
    if not self:showsFocus() then return end
    -- The ring stands off from the slot's own, which may have its colour.
    local off = 2 * (own.ring.borderWidth or 0)
    own.ring:draw(win, x - off, y - off, size + 2 * off, size + 2 * off)
  end,

  shownText = function(self) return self.key, self.private.keyFont end,

  overflow = function(self)
    local own = self.private
    return self.key and own.keyFont and own.keyFont:overflow(self.key, own.keyStyle) and "its key is cut" or nil
  end,
}
