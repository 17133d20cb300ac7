-- Numbers that pop up, rise and fade.
local check = require "bonsai.hud.check"
local ease = require "bonsai.hud.ease"
local theme = require "bonsai.hud.theme"
local Widget = require "bonsai.hud.widget"

---@class bonsai.hud.FloaterOptions
---@field color? bonsai.hud.Color
---@field size? number

---@class bonsai.hud.FloatersProps: bonsai.hud.Props, bonsai.hud.FloaterOptions
---@field seconds? number
---@field rise? number
---@field font? bonsai.Font

local OPTIONS = { color = check.color, size = check.positive }

---@class bonsai.hud.Floaters: bonsai.hud.Widget, bonsai.hud.FloatersProps
local Floaters = Widget:extend("hud.floaters", theme.merge({
  seconds = check.positive, rise = check.number, font = check.font,
}, OPTIONS))
Floaters.seconds, Floaters.rise, Floaters.size, Floaters.pushed = 1, 70, 26, 0

-- Steps of the golden ratio fan the numbers out evenly, and the same way in every run.
local GOLDEN = 0.6180339887
local STYLE = {
  bold = true, anchor = "center", snap = false, outline = { width = 2.5, color = "#000c" }, shadow = false,
}

function Floaters:init()
  self.live = {}
end

---@param x number in the HUD's units
---@param y number
---@param text bonsai.Content
---@param options? bonsai.hud.FloaterOptions
function Floaters:push(x, y, text, options)
  self.live[#self.live + 1] = {
    x = check.value(self.name, "x", check.number, x), y = check.value(self.name, "y", check.number, y),
    text = check.value(self.name, "text", check.content, text), age = 0, drift = (self.pushed * GOLDEN + 0.5) % 1 - 0.5,
    options = theme.merge({ color = self.color, size = self.size }, check.options(self.name, options, OPTIONS)),
  }
  self.pushed = self.pushed + 1
end

function Floaters:tick(dt)
  local live, kept = self.live, 0
  for i = 1, #live do
    local floater = live[i]
    floater.age, live[i] = floater.age + dt / self.seconds, nil
    if floater.age < 1 then kept, live[kept + 1] = kept + 1, floater end
  end
end

---@param win bonsai.Window
function Floaters:paint(win)
  local look = self.ui.look
  for _, floater in ipairs(self.live) do
    floater.style = floater.style or theme.textStyle(look, STYLE, floater.options)
    local x, y, style, age = floater.x, floater.y, floater.style, floater.age
    local risen = self.rise * ease.outCubic(age)
    style.scale = 0.5 + 0.5 * ease.outBack(math.min(age * 5, 1))
    style.opacity = math.min((1 - age) * 3, 1)
    win:renderText(x + 2 * floater.drift * risen, y - risen, floater.text, self.font or look.font, style)
  end
end

return Floaters
