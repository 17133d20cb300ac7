-- A dialogue's text: typed out a character at a time, and a page at a time.
local bonsai = require "bonsai"
local check = require "bonsai.hud.check"
local theme = require "bonsai.hud.theme"
local Widget = require "bonsai.hud.widget"

---@class bonsai.hud.Typewriter: bonsai.hud.Widget
local Typewriter = Widget:extend("hud.dialogue", { speed = check.positive, lines = check.count })
Typewriter.width = "fill"

-- In characters' worth of time. Latin marks count only before a space, which spares "3.5".
local RESTS = {
  [". "] = 10, ["! "] = 10, ["? "] = 10, [", "] = 4, ["; "] = 5, [": "] = 5,
  ["…"] = 10, ["。"] = 10, ["！"] = 10, ["？"] = 10, ["、"] = 4, ["，"] = 4,
}

function Typewriter:init()
  self.layout, self.typing = bonsai.newText "", { reveal = 0 }
  self:start("", {})
end

---@param content bonsai.Content
---@param pauses table<integer, number> seconds, by the byte that they come before
function Typewriter:start(content, pauses)
  self.layout:set(content)
  self.plain, self.starts, self.pauses = self.layout:string(), bonsai.breaks(content, "character"), pauses
  self.typed, self.passed, self.page, self.wait = 0, 0, false, pauses[1] or 0
  self:invalidate()
end

function Typewriter:restyle(look)
  self.textStyle = theme.textStyle(look, { size = look.largeSize })
  self.layout:setFont(look.font)
  self.pageHeight = self.lines * look.font:metrics(look.largeSize).lineHeight
end

function Typewriter:contentSize(room)
  return room, self.pageHeight
end

-- Finds the page that has the first character not yet passed: its top, and how many characters it ends after.
function Typewriter:findPage()
  local page, character = { top = 0, last = #self.starts - 1 }, 0
  for _, line in ipairs(self.layout:lines()) do
    while self.starts[character + 1] < line.first do character = character + 1 end
    if line.y > page.top and line.y + line.height > page.top + self.pageHeight + 0.5 and character < page.last then
      if character > self.passed then
        page.last = character
        break
      end
      page.top = line.y
    end
  end
  self.page, self.typed = page, math.min(self.typed, page.last)
end

function Typewriter:arrange()
  self.textStyle.width = self.w
  self.layout:setStyle(self.textStyle)
  self:findPage()
end

function Typewriter:isTyping()
  return not self.page or self.typed < self.page.last
end

function Typewriter:isOnLastPage()
  return self.page and self.page.last == #self.starts - 1
end

function Typewriter:finishPage()
  if self.page then self.typed = self.page.last end
end

function Typewriter:turnPage()
  self.passed, self.wait = self.page.last, 0
  self:findPage()
end

function Typewriter:tick(dt)
  if not self.page or not self:isTyping() then return end
  self.wait = self.wait - dt
  while self.wait < 0 and self:isTyping() do
    self.typed = self.typed + 1
    local first, after = self.starts[self.typed], self.starts[self.typed + 1]
    local rest = RESTS[self.plain:sub(first, after)] or RESTS[self.plain:sub(first, after - 1)] or 0
    self.wait = self.wait + (1 + rest) / self.speed + (self.pauses[after] or 0)
  end
end

-- Effects may spill this far to the sides and below. Above is the page before.
local SPILL = 12

---@param win bonsai.Window
function Typewriter:paint(win)
  if not self.page then return end
  self.typing.reveal = self.typed
  win:push()
  win:clip(self.left - SPILL, self.top, self.w + 2 * SPILL, self.h + SPILL)
  win:renderText(self.left, self.top - self.page.top, self.layout, self.typing)
  win:pop()
end

return Typewriter
