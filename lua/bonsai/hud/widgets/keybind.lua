-- A button that shows an action's binding, and lets the player change it.
local Actions = require "bonsai.hud.actions"
local bar = require "bonsai.hud.widgets.bar"
local bonsai = require "bonsai"
local button = require "bonsai.hud.widgets.button"
local check = require "bonsai.hud.check"
local containers = require "bonsai.hud.containers"
local define = require "bonsai.hud.define"
local label = require "bonsai.hud.widgets.label"
local panel = require "bonsai.hud.widgets.panel"
local prompt = require "bonsai.hud.widgets.prompt"
local texts = require "bonsai.hud.widgets.texts"

---@class bonsai.hud.KeybindProps: bonsai.hud.Props, bonsai.hud.SkinnedProps
---@field [1]? string
---@field action? string one of the HUD's `actions`
---@field device? "keyboard"|"controller" the only one that it shows and changes
---@field question? bonsai.hud.Content shown while it waits
---@field seconds? number that it waits
---@field onChange? fun(binding: { keys: string[], buttons: string[] })

---@class bonsai.hud.Keybind: bonsai.hud.Widget, bonsai.hud.KeybindProps

local property = define.property

local QUESTION = "Press a key or a button"
local TRIGGERS, PULLED = { lefttrigger = true, righttrigger = true }, 0.6
-- The HUD's own actions are used in menus and a game's in play, so the two may share a key.
local MENU_ACTIONS = {
  up = true, down = true, left = true, right = true, accept = true, cancel = true, next = true, previous = true,
  nextPage = true, previousPage = true,
}

local function replaced(binding, list, old, new)
  local result = { keys = binding.keys, buttons = binding.buttons }
  result[list] = {}
  for _, name in ipairs(binding[list] or {}) do
    if name ~= old then table.insert(result[list], name) elseif new then table.insert(result[list], new) end
  end
  return result
end

local function has(names, wanted)
  for _, name in ipairs(names or {}) do
    if name == wanted then return true end
  end
  return false
end

-- The input becomes the action's first. An action that had it gets the old one, so that none is left with no binding.
local function bind(self, ui, list, name)
  local action = self.action
  local binding = ui:bindings(action) or {}
  local old = (binding[list] or {})[1]
  if old == name then return end
  for other, its in pairs(ui:bindings()) do
    if other ~= action and MENU_ACTIONS[other] == MENU_ACTIONS[action] and has(its[list], name) then
      ui:bind(other, replaced(its, list, name, old))
    end
  end
  binding = replaced(binding, list, name, nil)
  binding[list][1] = name
  ui:bind(action, binding)
  if self.onChange then self.onChange(ui:bindings(action)) end
end

local function finish(self, list, name)
  local owner, ui = self.private.owner, self:ui()
  if name and not Actions.canBind(list, name) then return true end
  local isOtherDevice = name and owner.device and (owner.device == "controller") ~= (list == "buttons")
  if isOtherDevice and not has(ui:bindings "cancel"[list], name) then return true end
  ui:close(self)
  if name and not isOtherDevice then bind(owner, ui, list, name) end
  return true
end

-- Covers the window, and takes the next key or button. Escape, a click beside the question or the time cancels.
local listener = define {
  name = "a keybind's question", extends = containers.stack, focusable = true,
  properties = { width = "fill", height = "fill", margin = 0, autofocus = true, solid = true },

  update = function(self, dt)
    local timer = self.private.timer
    timer.value = timer.value - dt
    if timer.value <= 0 then finish(self) end
    return true
  end,

  -- It has no box for the focus ring to go round.
  drawOver = function() end,

  onInput = function(self, event)
    if event.type == "keydown" and not event.isRepeat then
      return finish(self, "keys", event.key ~= "escape" and event.key or nil)
    elseif event.type == "controllerdown" then
      return finish(self, "buttons", event.button)
    elseif event.type == "controlleraxis" and TRIGGERS[event.axis] and event.value > PULLED then
      return finish(self, "buttons", event.axis)
    end
    return event.type == "keydown"
  end,

  onPointer = function(self, event)
    if event.type ~= "mousedown" then return false end
    if event.button == "left" and not self.private.box:isHovered() then return finish(self) end
    return finish(self, "keys", "mouse " .. event.button)
  end,
}

local function listen(self)
  local look, asking = self.theme, listener { theme = self.theme }
  local own = asking.private
  local question = self.question or texts.inOwnFont(look, QUESTION, bonsai.changeCase(QUESTION, "upper"))
  own.owner = self
  own.timer = bar { self.seconds, max = self.seconds, width = "fill", height = 4 * look.line, color = "accent",
    trail = "#0000" }
  own.box = asking:add(panel { anchor = "center", skin = { color = look.skin.popup.color },
    label { question, width = "fill", align = "center" }, own.timer })
  self:ui():open(asking, { modal = true })
end

return define {
  name = "hud.keybind", extends = button, main = "action",
  properties = {
    action = property(check.string, "accept"), device = property(check.keyOf { keyboard = true, controller = true }),
    question = property(check.content, nil, "none"),
    seconds = property(check.positive, 5, "none"), onChange = property(check.callback),
  },

  init = function(self)
    self.private.partName, self.private.prompt = "keybind", self:addPart(prompt())
  end,

  restyle = function(self)
    local own = self.private
    own.prompt.action, own.prompt.device = self.action, self.device
    self:setDefault("minWidth", not self.width and own.part.width or nil)
  end,

  onClick = listen,
}
