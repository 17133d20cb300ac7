-- An overlay of what frames cost.
local containers = require "bonsai.hud.containers"
local custom = require "bonsai.hud.widgets.custom"
local define = require "bonsai.hud.define"
local label = require "bonsai.hud.widgets.label"
local panel = require "bonsai.hud.widgets.panel"
local sizes = require "bonsai.hud.widgets.sizes"
local texts = require "bonsai.hud.widgets.texts"

---@class bonsai.hud.Performance: bonsai.hud.Panel

local SAMPLES, REFRESH_SECONDS = 90, 0.25
-- The graph's top is two frames at 60 Hz.
local FRAME = 1 / 60

local function milliseconds(seconds)
  return math.floor(seconds * 1e4 + 0.5) / 10
end

local function addFigure(self, name, format)
  local labels, figure = self.private.labels, label { format = format, bold = true }
  local caption = label { name, color = "muted", width = "fill" }
  labels[#labels + 1], labels[#labels + 2] = caption, figure
  self:addPart(containers.row { caption, figure, width = "fill" })
  return figure
end

local function report(own, win)
  local stats, worst = win:stats(own.stats), 0
  for i = 1, #own.samples do worst = math.max(worst, own.samples[i]) end
  own.mean.text, own.worst.text = milliseconds(own.sum / own.summed), milliseconds(worst)
  own.calls.text, own.quads.text, own.atlas.text = stats.drawCalls, stats.quads, stats.atlasBytes / 2 ^ 20
  if own.reportedOn ~= win then own.reportedOn, own.path.text = win, win:info().path end
  own.sum, own.summed = 0, 0
end

local function drawGraph(own, win, width, height, look)
  local pitch = width / SAMPLES
  win:drawRect(0, 0, width, height, look.well)
  for age = 1, #own.samples do
    local frames = own.samples[(own.frames - age) % SAMPLES + 1] / FRAME
    local tall = sizes.snap(look, height * math.min(frames / 2, 1))
    local left, right = sizes.snap(look, width - age * pitch), sizes.snap(look, width - (age - 1) * pitch)
    win:drawRect(left, height - tall, right - left, tall,
      frames > 2 and look.danger or frames > 1.2 and look.warning or look.good)
  end
  win:drawRect(0, sizes.snap(look, height / 2), width, look.line, look.border)
end

return define {
  name = "hud.performance", extends = panel,
  properties = { anchor = "topright", gap = 1, ignoresMouse = true, direction = "ltr" },

  init = function(self)
    local own = self.private
    own.partName, own.labels, own.samples, own.stats = "performance", {}, {}, {}
    own.frames, own.sum, own.summed = 0, 0, 0
    own.mean, own.worst = addFigure(self, "Frame", "%.1f ms"), addFigure(self, "Slowest", "%.1f ms")
    own.graph = self:addPart(custom { draw = function(...) drawGraph(own, ...) end })
    own.calls, own.quads = addFigure(self, "Draw calls"), addFigure(self, "Quads")
    own.atlas, own.path = addFigure(self, "Atlas", "%.1f MiB"), addFigure(self, "Path")
  end,

  restyle = function(self, look)
    local own = self.private
    own.graph.width, own.graph.height, own.graph.margin = own.part.width, own.part.height, { 0, sizes.scale(look, 4) }
    for _, text in ipairs(own.labels) do texts.styleLabel(text, own.part) end
  end,

  update = function(self)
    local own, win = self.private, self:window()
    if not win or win:time() == own.sampledAt then return true end
    own.sampledAt, own.samples[own.frames % SAMPLES + 1] = win:time(), win:deltaTime()
    own.frames, own.sum, own.summed = own.frames + 1, own.sum + win:deltaTime(), own.summed + 1
    if own.sum >= REFRESH_SECONDS or own.frames <= 2 then report(own, win) end
    return true
  end,
}
