-- A dialogue's text: typed out a character at a time, and a page at a time. Each page is laid out as a text of its own,
-- so no clip is needed and no ink is cut.
local bonsai = require "bonsai"
local check = require "bonsai.hud.check"
local define = require "bonsai.hud.define"
local links = require "bonsai.hud.widgets.links"
local sizes = require "bonsai.hud.widgets.sizes"
local texts = require "bonsai.hud.widgets.texts"
local theme = require "bonsai.hud.theme"

local property = define.property

-- In characters' worth of time.
local RESTS = { sentence = 10, clause = 4 }
-- The least length of a vertical line, in ems.
local SHORTEST_COLUMN = 4

local function restOf(character)
  return RESTS[bonsai.punctuation(character) or ""]
end

-- A run of marks rests once, at its end, and the point in "3.5" not at all.
local function restBetween(character, following)
  if restOf(following) or #character == 1 and following:find "^[0-9A-Za-z]" then return 0 end
  return restOf(character) or 0
end

local function characterAt(own, number)
  return own.starts[number + 1] and own.plain:sub(own.starts[number], own.starts[number + 1] - 1) or ""
end

-- How many characters come before a byte.
local function charactersBefore(own, byte)
  local low, high = 1, #own.starts
  while low < high do
    local middle = math.floor((low + high) / 2)
    if own.starts[middle] < byte then low = middle + 1 else high = middle end
  end
  return low - 1
end

-- Lays out the page that has the first character not yet passed.
local function findPage(self)
  local own, lines, first = self.private, self.private.lines, 1
  local function startOf(line) return lines[line] and lines[line].first or #own.plain + 1 end
  while startOf(first + self.lines) <= own.starts[own.passed + 1] and startOf(first + self.lines) <= #own.plain do
    first = first + self.lines
  end
  local from, after, style = startOf(first), startOf(first + self.lines), theme.merge({}, own.placed)
  -- A page that starts inside a paragraph keeps that paragraph's direction.
  if not style.direction and from > 1 and own.plain:sub(from - 1, from - 1) ~= "\n" then
    style.direction = lines[first].direction
  end
  -- A hidden line follows, so that the last one that shows has its hyphen, and is justified.
  style.maxLines, style.ellipsis = self.lines, false
  own.content, own.pageBytes = own.markup:sub(from, startOf(first + self.lines + 1) - 1), after - from
  own.page = bonsai.newText(own.content, own.font, style)
  own.before, own.last, own.link = charactersBefore(own, from), charactersBefore(own, after), nil
  own.typed = math.min(own.typed, own.last)
  self:redraw()
end

local function isOnLastPage(self)
  return self.private.page ~= nil and self.private.last == #self.private.starts - 1
end

-- The next cue, if it is due before the next character of this page, or at the end of the text.
local function dueCue(self)
  local own = self.private
  local cue = own.cues[own.cuesDone + 1]
  return cue and cue.index <= own.starts[own.typed + 1] and (own.typed < own.last or isOnLastPage(self)) and cue
end

local function isTyping(self)
  return not self.private.page or self.private.typed < self.private.last or dueCue(self) and true or false
end

-- Takes the next cue or character. A callback may start another text, so it comes last.
local function typeOn(self, isSkipping)
  local own, cue = self.private, dueCue(self)
  if cue then
    own.cuesDone, own.wait = own.cuesDone + 1, own.wait + (cue.pause or 0)
    if cue.speed ~= nil then own.speed = cue.speed end
    if cue.event ~= nil and self.onEvent then self.onEvent(cue.event) end
    return
  end
  own.typed = own.typed + 1
  self:redraw()
  if isSkipping then return end
  local character = characterAt(own, own.typed)
  own.wait = own.wait + (1 + restBetween(character, characterAt(own, own.typed + 1))) / (own.speed or self.speed)
  if self.onCharacter then self.onCharacter(character) end
end

local function start(self, markup)
  local own = self.private
  own.markup, own.plain, own.cues = markup, markup:string(), markup:cues()
  own.starts = bonsai.breaks(markup, "character")
  own.typed, own.passed, own.cuesDone, own.wait, own.speed = 0, 0, 0, 0, nil
  own.page, own.length, own.thickness = nil, nil, nil
  self:relayout()
end

-- The room for a page across its lines. Fallback fonts and ruby make lines thicker than the font's own.
local function thickness(self)
  local own, side = self.private, self.vertical and "width" or "height"
  local thickest = own.font:metrics(own.style.size).lineHeight * (own.style.lineHeight or 1)
  for _, line in ipairs(bonsai.newText(own.markup, own.font, own.style):lines()) do
    thickest = math.max(thickest, line[side])
  end
  own.length = nil
  return math.ceil(thickest * self.lines)
end

local function origin(self)
  local page = self.private.page
  if not self.vertical then return 0, 0 end
  local box = page:bounds()
  return sizes.snap(self.theme, self:dimensions() - box.x - box.width), 0
end

return define {
  name = "a dialogue's text",
  properties = {
    speed = property(check.positive, 45, "none"), lines = property(check.count, 3), font = property(check.font),
    size = property(check.positive), vertical = property(check.boolean, false), onCharacter = property(check.callback),
    onEvent = property(check.callback), width = "fill",
  },

  methods = {
    start = start, isTyping = isTyping, isOnLastPage = isOnLastPage,

    -- Skipping fires the events that it passes, as the story depends on them, but reports no characters.
    finishPage = function(self)
      local own = self.private
      local page = own.page
      while page and own.page == page and isTyping(self) do typeOn(self, true) end
    end,

    textSoFar = function(self)
      local own = self.private
      return own.page and own.markup:sub(1, own.starts[own.last + 1] - 1) or own.markup
    end,

    turnPage = function(self)
      self.private.passed, self.private.wait = self.private.last, 0
      findPage(self)
      self:wake()
    end,

    -- Moves among the page's links, or follows the chosen one. Returns whether the action was for that.
    actOnLinks = function(self, action)
      local own = self.private
      if not own.page or isTyping(self) then return false end
      local all = own.page:links()
      while all[1] and all[#all].first > own.pageBytes do all[#all] = nil end
      local link, goal = all[own.link], links.step(self, action, own.link or 0, #all)
      if not goal and not (link and (action == "accept" or action == "cancel")) then return false end
      own.link = goal
      own.page:set(goal and links.highlight(self.theme, own.content, all[goal]) or own.content)
      self:redraw()
      if action == "accept" then self:openLink(link.link) end
      return true
    end,
  },

  init = function(self) start(self, bonsai.markup "") end,

  restyle = function(self, look)
    local own = self.private
    own.font, own.style = texts.styleOf(look, own.part or look.skin.dialogue, self.font, self.size)
    self:localize(own.style)
    if self.vertical then own.style.direction = "ttb" end
    own.thickness, own.typing = nil, { reveal = 0 }
    self:setDefault("width", not self.vertical and "fill" or nil)
  end,

  measure = function(self)
    local own = self.private
    own.thickness = own.thickness or thickness(self)
    if self.vertical then return own.thickness, SHORTEST_COLUMN * own.style.size end
    return own.style.size, own.thickness
  end,

  arrange = function(self, width, height)
    local own, length = self.private, self.vertical and height or width
    if length == own.length then return end
    own.placed = theme.merge({}, texts.orient(own.style, self:isMirrored() and not self.vertical, own.markup))
    own.length, own.placed[self.vertical and "height" or "width"] = length, length
    local whole = bonsai.newText(own.markup, own.font, own.placed)
    own.lines, own.isBroken = whole:lines(), whole:overflow() == "broken"
    findPage(self)
    self:wake()
  end,

  update = function(self, dt)
    local own = self.private
    local page = own.page
    if not page or not isTyping(self) then return false end
    own.wait = own.wait - dt
    while own.page == page and own.wait < 0 and isTyping(self) do typeOn(self) end
    return true
  end,

  draw = function(self, win)
    local own = self.private
    if not own.page then return end
    own.typing.reveal = math.max(own.typed - own.before, 0)
    local x, y = origin(self)
    win:renderText(x, y, own.page, own.typing)
  end,

  onPointer = function(self, event, x, y)
    if event.type ~= "mousedown" or event.button ~= "left" or isTyping(self) then return false end
    local left, top = origin(self)
    local link = self.private.page:link(x - left, y - top)
    return link ~= nil and self:openLink(link) ~= false
  end,

  shownText = function(self)
    local own = self.private
    return own.content and own.content:sub(1, own.pageBytes) or "", own.font
  end,

  overflow = function(self) return self.private.page and self.private.isBroken and "a word is broken" or nil end,
}
