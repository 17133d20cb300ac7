-- What keys and a controller's buttons are called on screen.
local bonsai = require "bonsai"
local texts = require "bonsai.hud.widgets.texts"

local names = {}

local KEYS = {
  ["return"] = "Enter", escape = "Esc", up = "↑", down = "↓", left = "←", right = "→", pageup = "PgUp",
  pagedown = "PgDn", ["mouse left"] = "LMB", ["mouse middle"] = "MMB", ["mouse right"] = "RMB",
}
local XBOX = {
  a = "A", b = "B", x = "X", y = "Y", leftshoulder = "LB", rightshoulder = "RB", lefttrigger = "LT",
  righttrigger = "RT", leftstick = "LS", rightstick = "RS", dpup = "↑", dpdown = "↓", dpleft = "←", dpright = "→",
}
local PLAYSTATION = {
  a = "✕", b = "○", x = "□", y = "△", leftshoulder = "L1", rightshoulder = "R1", lefttrigger = "L2",
  righttrigger = "R2", leftstick = "L3", rightstick = "R3", back = "Share", start = "Options",
}
-- SDL names a Nintendo pad's letter buttons by their labels already.
local NINTENDO = { leftshoulder = "L", rightshoulder = "R", lefttrigger = "ZL", righttrigger = "ZR", back = "−",
  start = "+" }
local FAMILIES = {
  ["ps%d"] = PLAYSTATION, playstation = PLAYSTATION, dualshock = PLAYSTATION, dualsense = PLAYSTATION,
  nintendo = NINTENDO, ["joy%-con"] = NINTENDO,
}

local SPELT = {
  ["↑"] = "UP", ["↓"] = "DOWN", ["←"] = "LEFT", ["→"] = "RIGHT", ["✕"] = "X", ["○"] = "O", ["□"] = "SQUARE",
  ["△"] = "TRIANGLE", ["−"] = "-",
}

local function titled(name)
  return bonsai.changeCase(name, "title")
end

local function buttonName(button, controllerName)
  local model = bonsai.changeCase(controllerName or "", "lower")
  for pattern, family in pairs(FAMILIES) do
    if model:find(pattern) and family[button] then return family[button] end
  end
  return XBOX[button] or titled(button)
end

---What stands for an action on the device that the player last used: an image or text, or nil if it has no binding.
---@param ui bonsai.hud.Root
---@param look bonsai.hud.Look
---@param action string
---@param isController boolean
---@return bonsai.Image|bonsai.Content|nil
function names.of(ui, look, action, isController)
  local binding = ui:bindings(action)
  local name = binding and (isController and binding.buttons or not isController and binding.keys or {})[1]
  if not name then return nil end
  local icons = isController and look.buttonIcons or not isController and look.keyIcons
  if icons and icons[name] then return icons[name] end
  local shown = isController and buttonName(name, (select(2, ui:device()))) or KEYS[name] or titled(name)
  return texts.inOwnFont(look, shown, bonsai.changeCase(shown, "upper"), SPELT[shown])
end

return names
