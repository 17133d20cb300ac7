-- A box that plays queued speeches, with a menu above it for their choices.
local bonsai = require "bonsai"
local check = require "bonsai.hud.check"
local containers = require "bonsai.hud.containers"
local define = require "bonsai.hud.define"
local icon = require "bonsai.hud.widgets.icon"
local log = require "bonsai.hud.widgets.log"
local menu = require "bonsai.hud.widgets.menu"
local panel = require "bonsai.hud.widgets.panel"
local plate = require "bonsai.hud.widgets.plate"
local sizes = require "bonsai.hud.widgets.sizes"
local skin = require "bonsai.hud.skin"
local skinned = require "bonsai.hud.widgets.skinned"
local theme = require "bonsai.hud.theme"
local typewriter = require "bonsai.hud.widgets.typewriter"

---@class bonsai.hud.DialogueProps: bonsai.hud.Props, bonsai.hud.SkinnedProps
---@field speed? bonsai.hud.Number characters a second
---@field lines? integer on a page
---@field background? bonsai.hud.Paint
---@field font? bonsai.Font|fun(): bonsai.Font
---@field size? bonsai.hud.Number
---@field vertical? bonsai.hud.Boolean
---@field auto? bonsai.hud.Number seconds after which a finished page goes on by itself
---@field backlog? bonsai.hud.Boolean whether up and the wheel open the backlog
---@field onCharacter? fun(character: string)
---@field onEvent? fun(name: any)

---@class bonsai.hud.Speech
---@field [integer] string|bonsai.Markup|number text, and pauses in seconds
---@field speaker? bonsai.Content
---@field portrait? bonsai.Image|string
---@field choices? (bonsai.Content|bonsai.hud.ItemProps)[]
---@field onDone? fun(choice: integer?)

---@class bonsai.hud.Said
---@field text bonsai.Markup
---@field speaker? bonsai.Content
---@field choice? bonsai.Content what the player answered

---@class bonsai.hud.Dialogue: bonsai.hud.Widget, bonsai.hud.DialogueProps
---@field say fun(self: bonsai.hud.Dialogue, speech: string|bonsai.Markup|bonsai.hud.Speech) queues a speech
---@field advance fun(self: bonsai.hud.Dialogue) does what accept does
---@field clear fun(self: bonsai.hud.Dialogue) drops every speech
---@field isTyping fun(self: bonsai.hud.Dialogue): boolean
---@field history fun(self: bonsai.hud.Dialogue): bonsai.hud.Said[] the speeches so far, oldest first
---@field openBacklog fun(self: bonsai.hud.Dialogue)

local property = define.property

local SPEECH = { speaker = check.content, portrait = check.picture, choices = check.table, onDone = check.callback }
local MOST_SAID, BOBS_A_SECOND = 500, 1

local function readSpeech(speech)
  local entry, spans = {}, {}
  local parts = type(speech) == "table" and speech or { check.value("hud.dialogue", "speech", check.content, speech) }
  for key, value in pairs(parts) do
    if type(key) ~= "number" then entry[key] = value end
  end
  check.options("a speech", entry, SPEECH)
  for i, part in ipairs(parts) do
    if type(part) == "number" and type(speech) == "table" then
      spans[i] = bonsai.markup("[pause={1}]", { check.value("a speech", "pause", check.length, part) })
    else
      spans[i] = check.value("a speech", "text", check.content, part)
    end
  end
  entry.text = bonsai.markup(spans)
  return entry
end

local function playNext(self)
  local own = self.private
  local speech = own.queue[own.played + 1]
  if speech then own.played, own.queue[own.played + 1] = own.played + 1, nil end
  own.speech, own.rested, own.box.visible, own.menu.visible = speech, 0, speech ~= nil, false
  self:setDefault("visible", speech ~= nil)
  own.body:start(speech and speech.text or bonsai.markup "")
  if not speech then return end
  own.speaker.visible, own.speaker.text = speech.speaker ~= nil, speech.speaker
  own.portrait.visible, own.picture.image = speech.portrait ~= nil, speech.portrait
  own.menu:clear()
  own.menu.selected = 1
  for _, choice in ipairs(speech.choices or {}) do own.menu:add(choice) end
  own.hasChoices = speech.choices ~= nil and speech.choices[1] ~= nil
  own.said[#own.said + 1] = { text = speech.text, speaker = speech.speaker }
  if #own.said > MOST_SAID then table.remove(own.said, 1) end
  self:wake()
end

local function say(self, speech)
  local own, entry = self.private, readSpeech(speech)
  if own.replies then
    own.replies[#own.replies + 1] = entry
  else
    own.queued, own.queue[own.queued + 1] = own.queued + 1, entry
    if not own.speech then playNext(self) end
  end
end

-- What `onDone` says is the reply, so it goes before whatever was queued already.
local function finish(self, choice, answer)
  local own = self.private
  local onDone, replies = own.speech.onDone, {}
  own.said[#own.said].choice, own.speech, own.replies = answer, nil, replies
  local succeeded, problem = true, nil
  if onDone then succeeded, problem = pcall(onDone, choice) end
  replies, own.replies = own.replies, nil
  for i = #replies, 1, -1 do own.queue[own.played], own.played = replies[i], own.played - 1 end
  playNext(self)
  if not succeeded then error(problem, 0) end
end

local function offersChoices(own)
  return own.hasChoices and not own.body:isTyping() and own.body:isOnLastPage()
end

local function advance(self)
  local own = self.private
  if not own.speech then return end
  own.rested = 0
  if own.body:isTyping() then
    own.body:finishPage()
  elseif not own.body:isOnLastPage() then
    own.body:turnPage()
  elseif own.hasChoices then
    define.of(menu).onAction(own.menu, "accept")
  else
    finish(self)
  end
  own.menu.visible = own.speech ~= nil and offersChoices(own)
end

local function openBacklog(self)
  local own, ui, look = self.private, self:ui(), self.theme
  if not ui then check.fail("hud.dialogue: a backlog needs the dialogue to be in a HUD") end
  if own.backlog then return end
  own.backlog = log { width = "70%", height = "80%", anchor = "center", autofocus = true, theme = look,
    font = self.font, size = self.size or look.largeSize, onLink = self.onLink,
    skin = { color = look.skin.popup.color, padding = (skin.sides(look.skin.dialogue.padding)) } }
  for i, said in ipairs(own.said) do
    if i > 1 then own.backlog:push " " end
    if said.speaker then own.backlog:push(said.speaker, look.skin.speaker:face().text) end
    -- The speech that is being played shows no page that is still to come.
    own.backlog:push(i == #own.said and own.speech and own.body:textSoFar() or said.text)
    if said.choice then own.backlog:push(said.choice, "muted") end
  end
  ui:open(own.backlog, { modal = true, dismiss = true, onClose = function() own.backlog = nil end })
end

-- The arrow that asks for the next page. It bobs by its offset, which draws nothing again.
local arrow = define {
  name = "a dialogue's arrow", properties = { anchor = "bottomright", ignoresMouse = true },
  measure = function(self) return self.theme.skin.arrow.width, self.theme.skin.arrow.width end,
  draw = function(self, win, width, height) skinned.drawArrow(win, self.theme, width / 2, height / 2, 0, 1) end,
}

local speaker = plate "speaker"

local portrait = define {
  name = "a portrait", extends = skinned.control(containers.stack), properties = { shrink = 0 }, draw = skinned.draw,
  restyle = function(self, look) self:setDefault("padding", skinned.usePart(self, look.skin.portrait).padding) end,
}

local box = define {
  name = "a dialogue's box", extends = panel,
  init = function(self) self.private.partName = "dialogue" end,
}

-- The choices lie above horizontal text, and beside vertical text, so that they take nothing from its lines.
local function arrangeParts(self)
  local own, isVertical = self.private, self.vertical
  if own.flow and own.wasVertical == isVertical then return end
  if own.flow then own.flow:remove() end
  local flow = isVertical and containers.row or containers.column
  own.wasVertical, own.flow = isVertical, self:addPart(flow { own.menu, own.frame, width = "fill", height = "fill",
    align = "stretch" })
end

-- Unless it is given a size, it fills the room along its lines, up to the skin's greatest.
local function setDefaultSize(self, part)
  for size, limit in pairs { width = "maxWidth", height = "maxHeight" } do
    local isAlongLines = (size == "height") == self.vertical
    self:setDefault(size, nil)
    self:setDefault(limit, isAlongLines and not self[size] and part[size] or nil)
    self:setDefault(size, isAlongLines and "fill" or nil)
  end
end

return define {
  name = "hud.dialogue", extends = containers.column, focusable = true,
  properties = {
    speed = property(check.positive, 45), lines = property(check.count, 3), font = property(check.font),
    size = property(check.positive), vertical = property(check.boolean, false), skin = skinned.property,
    auto = property(check.length, nil, "none"), backlog = property(check.boolean, false, "none"),
    onCharacter = property(check.callback), onEvent = property(check.callback), anchor = "bottom", autofocus = true,
    visible = false,
  },

  methods = {
    add = skinned.refuseChildren("hud.dialogue", "give it speeches with say"),
    say = say, advance = advance, openBacklog = openBacklog,
    isTyping = function(self) return self.private.speech ~= nil and self.private.body:isTyping() end,
    history = function(self) return theme.merge({}, self.private.said) end,
    clear = function(self)
      local own = self.private
      own.queue, own.played, own.queued, own.replies = {}, 0, 0, own.replies and {}
      playNext(self)
    end,
  },

  init = function(self)
    local own = self.private
    own.queue, own.played, own.queued, own.said = {}, 0, 0, {}
    own.body = typewriter {
      onCharacter = function(character) return self.onCharacter and self.onCharacter(character) end,
      onEvent = function(name) return self.onEvent and self.onEvent(name) end,
    }
    own.picture, own.speaker, own.arrow = icon(), speaker(), arrow()
    own.portrait = portrait { own.picture }
    own.words = containers.column { own.speaker, own.body, width = "fill" }
    own.row = containers.row { own.portrait, own.words, width = "fill", grow = 1 }
    own.menu = menu { anchor = "bottomright", focusable = false, autofocus = false, visible = false,
      onSelect = function(choice, text) finish(self, choice, text) end }
    own.box = box { own.row, width = "fill", height = "fill" }
    own.frame = containers.stack { own.box, own.arrow, grow = 1 }
  end,

  restyle = function(self, look)
    local own, isVertical = self.private, self.vertical
    local part, body = look.skin.dialogue:with(self.skin), own.body
    own.box.skin, own.box.background, own.box.radius = self.skin, self.background, self.radius
    own.menu.background, own.menu.theme = self.background, self.font and { font = self.font, size = self.size }
    body.speed, body.lines, body.font, body.size = self.speed, self.lines, self.font, self.size
    body.vertical, body.private.part = isVertical, part
    body.height = isVertical and "fill" or nil
    own.words.height, own.row.height = body.height, body.height
    body:restyle()
    own.speaker.font, own.speaker.size = self.font, self.size and self.size * look.size / look.largeSize
    own.picture.size = look.skin.portrait.width
    arrangeParts(self)
    own.row.gap, own.words.gap = part.gap, sizes.snap(look, look.gap / 2)
    own.row.align, own.words.align = isVertical and "stretch" or "center", isVertical and "end" or "start"
    local _, _, right, bottom = skin.sides(part.padding)
    own.arrow.margin = { 0, 0, sizes.snap(look, math.max(right - look.skin.arrow.width, 0) * 0.8), bottom }
    setDefaultSize(self, part)
  end,

  -- It paints nothing itself: its background is its box's.
  draw = function() end,
  drawOver = function() end,

  update = function(self, dt)
    local own, look = self.private, self.theme
    if not own.speech then return false end
    local isChoosing = offersChoices(own)
    local isWaiting = not isChoosing and not own.body:isTyping()
    own.menu.visible = isChoosing
    own.arrow:setFade(isWaiting and 1 or 0)
    if not isWaiting or own.backlog then return true end
    own.rested = own.rested + dt
    local bob = math.sin(own.rested * BOBS_A_SECOND * 2 * math.pi) * look.skin.arrow.width / 5
    own.arrow:setOffset(0, sizes.snap(look, bob))
    if self.auto and own.rested >= self.auto then advance(self) end
    return true
  end,

  focusedPart = function(self) return define.of(menu).focusedPart(self.private.menu) end,

  onPointer = function(self, event)
    if event.type == "wheel" and self.backlog and event.dy > 0 then
      openBacklog(self)
    elseif event.type == "mousedown" and event.button == "left" and not self.private.menu.visible then
      advance(self)
    else
      return false
    end
    return true
  end,

  onAction = function(self, action)
    local own = self.private
    if own.body:actOnLinks(action) then return true end
    local isLeavingChoices = action == "up" and self.backlog and own.menu.selected == 1
    if own.menu.visible and not isLeavingChoices then return define.of(menu).onAction(own.menu, action) end
    if action == "accept" then
      advance(self)
    elseif action == "up" and self.backlog then
      openBacklog(self)
    else
      return false
    end
    return true
  end,
}
