-- Numbers that pop up, rise and fade.
local check = require "bonsai.hud.check"
local define = require "bonsai.hud.define"
local ease = require "bonsai.hud.ease"
local theme = require "bonsai.hud.theme"

---@class bonsai.hud.FloaterOptions
---@field color? bonsai.hud.Color
---@field size? number

---@class bonsai.hud.FloatersProps: bonsai.hud.Props, bonsai.hud.FloaterOptions
---@field seconds? number
---@field rise? number
---@field font? bonsai.Font

---@class bonsai.hud.Floaters: bonsai.hud.Widget, bonsai.hud.FloatersProps
---@field push fun(self: self, x: number, y: number, text: bonsai.Content, options?: bonsai.hud.FloaterOptions)

local property = define.property

local OPTIONS = { color = check.color, size = check.positive }
-- Steps of the golden ratio fan the numbers out evenly, and the same way in every run.
local GOLDEN = 0.6180339887
-- No time passes for a hidden widget, so it keeps only so many of the newest.
local MOST_HIDDEN = 64

local function styleOf(self, look, floater)
  local part = look.skin.floater
  local style = self:localize(theme.textStyle(look, part.textStyle, { color = part.text }, floater.options))
  style.anchor, style.snap = not look.pixel and "center" or nil, look.pixel
  return style
end

-- Pixel art is not scaled, and stays on whole units.
local function drawPixelArt(win, x, y, floater, font)
  if not floater.width then floater.width, floater.height = font:measure(floater.text, floater.style) end
  win:renderText(math.floor(x - floater.width / 2 + 0.5), math.floor(y - floater.height / 2 + 0.5), floater.text, font,
    floater.style)
end

return define {
  name = "hud.floaters", live = true, unbounded = true,
  properties = {
    seconds = property(check.positive, 1, "none"), rise = property(check.number, nil, "none"),
    font = property(check.font), color = property(check.color), size = property(check.positive), ignoresMouse = true,
  },

  methods = {
    push = function(self, x, y, text, options)
      local own, name = self.private, "hud.floaters"
      if #own.live >= MOST_HIDDEN and self:ui() and not self:isShown() then table.remove(own.live, 1) end
      own.live[#own.live + 1] = {
        x = check.value(name, "x", check.number, x), y = check.value(name, "y", check.number, y),
        text = check.value(name, "text", check.content, text), age = 0, drift = (own.pushed * GOLDEN + 0.5) % 1 - 0.5,
        options = theme.merge({ color = self.color, size = self.size }, check.options(name, options, OPTIONS)),
      }
      own.pushed = own.pushed + 1
      self:wake()
    end,
  },

  init = function(self) self.private.live, self.private.pushed = {}, 0 end,

  restyle = function(self, look) self:setDefault("rise", look.skin.floater.height) end,

  update = function(self, dt)
    local live, kept = self.private.live, 0
    for i = 1, #live do
      local floater = live[i]
      floater.age, live[i] = floater.age + dt / self.seconds, nil
      if floater.age < 1 then kept, live[kept + 1] = kept + 1, floater end
    end
    return kept > 0
  end,

  draw = function(self, win)
    local live = self.private.live
    if not live[1] then return end
    local look, left, top = self.theme, self:bounds()
    local font = self.font or look.skin.floater.font or look.font
    for _, floater in ipairs(live) do
      floater.style = floater.style or styleOf(self, look, floater)
      local style, age = floater.style, floater.age
      local risen = self.rise * ease.outCubic(age)
      local x, y = floater.x - left + 2 * floater.drift * risen, floater.y - top - risen
      style.opacity = math.min((1 - age) * 3, 1)
      if look.pixel then
        drawPixelArt(win, x, y, floater, font)
      else
        style.scale = 0.5 + 0.5 * ease.outBack(math.min(age * 5, 1))
        win:renderText(x, y, floater.text, font, style)
      end
    end
  end,
}
