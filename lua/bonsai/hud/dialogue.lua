-- A box that plays queued speeches, with a menu above it for their choices.
local bonsai = require "bonsai"
local check = require "bonsai.hud.check"
local flow = require "bonsai.hud.flow"
local Icon = require "bonsai.hud.icon"
local Label = require "bonsai.hud.label"
local Menu = require "bonsai.hud.menu"
local Panel = require "bonsai.hud.panel"
local Typewriter = require "bonsai.hud.typewriter"

---@class bonsai.hud.DialogueProps: bonsai.hud.Props
---@field speed? number characters a second
---@field lines? integer on a page
---@field background? bonsai.hud.Paint
---@field autofocus? boolean

---@class bonsai.hud.Speech
---@field [integer] string|bonsai.Markup|number text, and pauses in seconds
---@field speaker? bonsai.Content
---@field portrait? bonsai.Image|string
---@field choices? (bonsai.Content|bonsai.hud.ItemProps)[]
---@field onDone? fun(choice: integer?)

local SPEECH = { speaker = check.content, portrait = check.picture, choices = check.table, onDone = check.callback }
local WIDEST = 860

---@class bonsai.hud.Dialogue: bonsai.hud.Flow, bonsai.hud.DialogueProps
local Dialogue = flow.Column:extend("hud.dialogue", {
  speed = check.positive, lines = check.count, autofocus = check.boolean,
})
Dialogue.anchor, Dialogue.speed, Dialogue.lines, Dialogue.autofocus, Dialogue.visible = "bottom", 45, 3, true, false
Dialogue.takeItem, Dialogue.kinds.visible = Label.takeItem, nil

function Dialogue:init()
  flow.Column.init(self)
  self.queue, self.body = {}, Typewriter:new()
  self.portrait, self.speaker = Icon:new { size = 96 }, Label:new { color = "accent", bold = true }
  self.menu = self:add(Menu:new { anchor = "right", onSelect = function(choice) self:finish(choice) end })
  -- The dialogue keeps the focus, and passes input on.
  self.menu.input = false
  self.box = self:add(Panel:new { width = "fill", padding = { 22, 16, 36, 16 },
    flow.Row:new { width = "fill", gap = 20,
      self.portrait, flow.Column:new { width = "fill", gap = 4, self.speaker, self.body },
    },
  })
end

function Dialogue:restyle(look)
  self:pad(0)
  self.body.speed, self.body.lines = self.speed, self.lines
  self.box.background, self.menu.background = self.background, self.background
  self.chevron = { color = look.accent, width = 2.5, cap = "round" }
end

---Queues a speech.
---@param speech string|bonsai.Markup|bonsai.hud.Speech
function Dialogue:say(speech)
  local entry, spans, pauses, length = {}, {}, {}, 0
  ---@type table
  local parts = type(speech) == "table" and speech or { check.value(self.name, "speech", check.content, speech) }
  for key, value in pairs(parts) do
    if math.type(key) ~= "integer" then entry[key] = value end
  end
  check.options("a speech", entry, SPEECH)
  for _, part in ipairs(parts) do
    if type(part) == "number" then
      pauses[length + 1] = (pauses[length + 1] or 0) + check.value("a speech", "pause", check.length, part)
    else
      spans[#spans + 1] = check.value("a speech", "text", check.content, part)
      length = length + #(type(part) == "string" and part or part:string())
    end
  end
  entry.content, entry.pauses = bonsai.markup(spans), pauses
  self.queue[#self.queue + 1] = entry
  if not self.speech then self:playNext() end
end

function Dialogue:playNext()
  local speech = table.remove(self.queue, 1)
  self.speech, self.visible, self.menu.visible = speech, speech ~= nil, false
  self:invalidate()
  if not speech then return end
  self.speaker.visible, self.speaker.text = speech.speaker ~= nil, speech.speaker
  self.portrait.visible, self.portrait.image = speech.portrait ~= nil, speech.portrait
  self.body:start(speech.content, speech.pauses)
  self.menu:clear()
  self.menu.selected = 1
  for _, choice in ipairs(speech.choices or {}) do self.menu:add(choice) end
  self.hasChoices = speech.choices and speech.choices[1] ~= nil
end

-- What `onDone` says is the reply, so it goes before whatever was queued already.
function Dialogue:finish(choice)
  local onDone, later = self.speech.onDone, self.queue
  self.queue = {}
  self:playNext()
  if onDone then onDone(choice) end
  table.move(later, 1, #later, #self.queue + 1, self.queue)
  if not self.speech then self:playNext() end
end

---Drops every speech.
function Dialogue:clear()
  self.queue = {}
  self:playNext()
end

---Whether the page is unfinished.
---@return boolean
function Dialogue:isTyping()
  return self.speech ~= nil and self.body:isTyping()
end

---Finishes the page, or goes on to the next page or speech, or takes the selected choice.
function Dialogue:advance()
  if not self.speech then return end
  if self.body:isTyping() then return self.body:finishPage() end
  if not self.body:isOnLastPage() then return self.body:turnPage() end
  if self.hasChoices then return self.menu:activate() end
  self:finish()
end

function Dialogue:tick()
  self.menu.visible = self.hasChoices and not self.body:isTyping() and self.body:isOnLastPage()
end

function Dialogue:contentSize(room)
  room = tonumber(self.width) or self.width == "fill" and room or math.min(room, WIDEST)
  return room, select(2, flow.Column.contentSize(self, room))
end

function Dialogue:pointer(event)
  if event.type == "mousedown" and not self.menu.visible then self:advance() end
end

function Dialogue:input(event, action)
  if self.menu.visible then return Menu.input(self.menu, event, action) end
  if action ~= "accept" then return false end
  self:advance()
  return true
end

---@param win bonsai.Window
function Dialogue:paint(win)
  flow.Column.paint(self, win)
  if self.body:isTyping() or self.menu.visible then return end
  local x, y = self.left + self.w - 24, self.top + self.h - 18 + 2.5 * math.sin(self.ui.time * 6)
  win:drawLine(x - 6, y - 6, x, y, self.chevron)
  win:drawLine(x + 6, y - 6, x, y, self.chevron)
end

return Dialogue
