-- An overlay of what frames cost.
local flow = require "bonsai.hud.flow"
local Custom = require "bonsai.hud.custom"
local Label = require "bonsai.hud.label"
local Panel = require "bonsai.hud.panel"

---@class bonsai.hud.Performance: bonsai.hud.Panel
local Performance = Panel:extend("hud.performance", {})
Performance.anchor, Performance.padding, Performance.gap, Performance.ignoresMouse = "topright", { 12, 10 }, 1, true

local SAMPLES, BAR_PITCH, REFRESH_SECONDS, TEXT_SIZE = 90, 2, 0.25, 13
-- The graph's top is two frames at 60 Hz.
local FRAME = 1 / 60

local function milliseconds(seconds)
  return math.floor(seconds * 1e4 + 0.5) / 10
end

function Performance:addFigure(name, format)
  local figure = Label:new { size = TEXT_SIZE, format = format, bold = true }
  local caption = Label:new { name, size = TEXT_SIZE, color = "muted", width = "fill" }
  self:add(flow.Row:new { caption, figure, width = "fill" })
  return figure
end

function Performance:init()
  Panel.init(self)
  self.samples, self.frames, self.stats, self.sum, self.summed = {}, 0, {}, 0, 0
  self.mean, self.worst = self:addFigure("Frame", "%.1f ms"), self:addFigure("Slowest", "%.1f ms")
  self:add(Custom:new { width = SAMPLES * BAR_PITCH, height = 32, margin = { 0, 4 }, draw = function(win, width, height)
    self:graph(win, width, height)
  end })
  self.calls, self.quads = self:addFigure "Draw calls", self:addFigure "Quads"
  self.atlas, self.path = self:addFigure("Atlas", "%.1f MiB"), self:addFigure "Path"
end

function Performance:report(win)
  local stats, worst = win:stats(self.stats), 0
  for i = 1, #self.samples do worst = math.max(worst, self.samples[i]) end
  self.mean.text, self.worst.text = milliseconds(self.sum / self.summed), milliseconds(worst)
  self.calls.text, self.quads.text, self.atlas.text = stats.drawCalls, stats.quads, stats.atlasBytes / 2 ^ 20
  if self.reportedOn ~= win then self.reportedOn, self.path.text = win, win:info().path end
  self.sum, self.summed = 0, 0
end

function Performance:tick()
  local win = self.ui.win
  if win:time() == self.sampledAt then return end
  self.sampledAt, self.samples[self.frames % SAMPLES + 1] = win:time(), win:deltaTime()
  self.frames, self.sum, self.summed = self.frames + 1, self.sum + win:deltaTime(), self.summed + 1
  if self.sum >= REFRESH_SECONDS or self.frames <= 2 then self:report(win) end
end

---@param win bonsai.Window
function Performance:graph(win, width, height)
  local look = self.ui.look
  win:drawRect(0, 0, width, height, look.well)
  for age = 1, #self.samples do
    local frames = self.samples[(self.frames - age) % SAMPLES + 1] / FRAME
    local tall = height * math.min(frames / 2, 1)
    local color = frames > 2 and look.danger or frames > 1.2 and look.warning or look.good
    win:drawRect(width - age * BAR_PITCH, height - tall, BAR_PITCH, tall, color)
  end
  win:drawRect(0, height / 2, width, 1, look.border)
end

function Performance:contentSize()
  return Panel.contentSize(self, SAMPLES * BAR_PITCH + self.padAcross)
end

return Performance
