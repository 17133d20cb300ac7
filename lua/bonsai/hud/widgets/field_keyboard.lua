-- The on-screen keyboard with which a controller fills in a field. It sends the events that a real one would.
local bonsai = require "bonsai"
local button = require "bonsai.hud.widgets.button"
local check = require "bonsai.hud.check"
local containers = require "bonsai.hud.containers"
local define = require "bonsai.hud.define"
local panel = require "bonsai.hud.widgets.panel"
local skinned = require "bonsai.hud.widgets.skinned"
local texts = require "bonsai.hud.widgets.texts"

local keyboard = {}

local USUAL_PAGES = {
  "1234567890 qwertyuiop asdfghjkl' zxcvbnm,.?",
  "!@#$%^&*() -_=+[]{}<> /\\|:;\"~`€£",
  "áàâäãåæçćč éèêëęěíìîï ñńóòôöõøœß úùûüýłśšźž",
}

---What a field's `keyboard` may be.
keyboard.PAGES = check.kind("true, false or a list of pages, each a string of rows with spaces between", function(value)
  if type(value) ~= "table" then return type(value) == "boolean" end
  for _, page in ipairs(value) do
    if type(page) ~= "string" or not page:find "%S" then return false end
  end
  return value[1] ~= nil
end)

local function keydown(key, ctrl) return { type = "keydown", key = key, scancode = key, ctrl = ctrl } end
local SPACE, BACKSPACE, NEW_LINE, SUBMIT = { type = "text", text = " " }, keydown "backspace", keydown "return",
  keydown("return", true)
local SHORTCUTS = {
  x = BACKSPACE, y = SPACE, start = SUBMIT, leftshoulder = keydown "left", rightshoulder = keydown "right",
}

local key = define {
  name = "a keyboard's key", extends = button, properties = { grow = 1 },
  init = function(self) self.private.partName = "key" end,
  restyle = function(self)
    self:setDefault("minWidth", self.private.part.width)
    self:setDefault("minHeight", self.private.part.height)
  end,
}

local function charactersOf(text)
  local starts, characters = bonsai.breaks(text, "character"), {}
  for i = 1, #starts - 1 do characters[i] = text:sub(starts[i], starts[i + 1] - 1) end
  return characters
end

-- The usual pages, without what the font cannot draw. A font of capitals has those in the place of small letters.
local function usualPages(look)
  local function drawable(character)
    local chosen = texts.inOwnFont(look, character, bonsai.changeCase(character, "upper"))
    return texts.canDraw(look, chosen) and chosen or ""
  end
  local pages = {}
  for _, page in ipairs(USUAL_PAGES) do
    local kept = page:gsub("[^ \128-\191][\128-\191]*", drawable)
    pages[#pages + 1] = kept:find "%S" and kept or nil
  end
  return pages[1] and pages or USUAL_PAGES
end

local function newKey(caption, onClick)
  local made = key { caption, onClick = onClick }
  made.children[1].style = { pseudo = "none" }
  return made
end

local function send(self, event)
  local onInput = self.private.onInput
  if event == SUBMIT then self:ui():close(self) end
  onInput(event)
end

-- A letter whose capital is two letters, such as "ß", stays as it is.
local function shifted(self, character)
  local capital = self.private.isShifted and bonsai.changeCase(character, "upper", self:language())
  return capital and #charactersOf(capital) == 1 and capital or character
end

local function showPage(self)
  local own, gap = self.private, self.private.spacing
  own.letters:clear()
  for characters in own.pages[own.page]:gmatch "%S+" do
    local row = own.letters:add(containers.row { gap = gap })
    for _, character in ipairs(charactersOf(characters)) do
      local event = { type = "text", text = shifted(self, character) }
      row:add(newKey(event.text, function() send(self, event) end)).width = 0
    end
  end
  local following = charactersOf(own.pages[own.page % #own.pages + 1]:gsub("[%d%s]", ""):sub(1, 64))
  own.turn.text = table.concat(following, "", 1, math.min(#following, 3))
end

local function newControls(self, look, hasLines)
  local own = self.private
  local function sender(event, ...)
    return newKey(texts.inOwnFont(look, ...), function() send(self, event) end)
  end
  own.shift = newKey(texts.inOwnFont(look, "Aa", "^"), function()
    own.isShifted = not own.isShifted
    skinned.select(own.shift, own.isShifted)
    showPage(self)
  end)
  own.turn = newKey("", function()
    own.page = own.page % #own.pages + 1
    showPage(self)
  end)
  local letters = table.concat(own.pages)
  own.shift.visible, own.turn.visible = bonsai.changeCase(letters, "upper") ~= letters, #own.pages > 1
  local space = sender(SPACE, " ")
  space.grow = 8
  return containers.row { own.shift, own.turn, space, sender(BACKSPACE, "⌫", "←", "DEL"),
    hasLines and sender(NEW_LINE, "↵", "NEW LINE"), sender(SUBMIT, "OK"), gap = own.spacing }
end

local keys = define {
  name = "a keyboard", extends = panel, properties = { align = "stretch", direction = "ltr" },

  init = function(self) self.private.partName, self.private.page = "keyboard", 1 end,

  onInput = function(self, event)
    -- A player who reaches for a real keyboard has no more use for this one.
    if event.type == "keydown" and (#event.key == 1 or event.key == "backspace") then self:ui():close(self) end
    local shortcut = event.type == "controllerdown" and SHORTCUTS[event.button]
    if shortcut then send(self, shortcut) end
    return shortcut
  end,
}

---Opens a keyboard beside a field.
---@param field bonsai.hud.Field
---@param onInput fun(event: table)
---@param onClose fun()
---@return bonsai.hud.Widget
function keyboard.open(field, onInput, onClose)
  local look = field.theme
  local opened = keys { gap = look.skin.keyboard.gap }
  local own = opened.private
  own.onInput, own.spacing = onInput, opened.gap
  own.pages = type(field.keyboard) == "table" and field.keyboard or usualPages(look)
  own.letters = opened:add(containers.column { gap = own.spacing, align = "stretch" })
  opened:add(newControls(opened, look, field.lines > 1))
  showPage(opened)
  return field:ui():open(opened, { modal = true, dismiss = true, near = field, side = "below", onClose = onClose })
end

return keyboard
