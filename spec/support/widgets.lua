-- What the specs of the stock widgets share.
local bonsai = require "bonsai"
local hud = require "bonsai.hud"
local huds = require "spec.support.huds"
local Player = require "spec.support.player"

local widgets = {}

-- Makes a HUD as `huds.new` does, and returns its player and itself.
function widgets.play(props)
  local ui = huds.new(props)
  return Player.new(ui, function(dt, events) huds.step(ui, dt, table.unpack(events)) end), ui
end

-- A square image of one colour.
function widgets.plain(red, green, blue, size)
  return bonsai.loadImage { width = size, height = size, pixels = string.char(red, green, blue, 255):rep(size * size),
    filter = "nearest" }
end

function widgets.isMadeOfSquares(picture, side)
  for y = 0, picture.height - side, side do
    local row = picture:crop(0, y, picture.width - picture.width % side, 1).rgba
    if row:gsub("(....)" .. ("%1"):rep(side - 1), "") ~= "" then return false end
    if picture:crop(0, y, #row // 4, side).rgba ~= row:rep(side) then return false end
  end
  return true
end

-- One of every widget, each made anew.
function widgets.oneOfEach()
  local log, talk, toasts = hud.log(), hud.dialogue(), hud.toasts()
  log:push "HELLO"
  talk:say { "HI", portrait = widgets.plain(0, 99, 0, 4), choices = { "YES" } }
  toasts:push "NEWS"
  return {
    log = log, dialogue = talk, toasts = toasts, label = hud.label "HI",
    icon = hud.icon(widgets.plain(9, 99, 9, 1)),
    panel = hud.panel { title = "HI", "HO" }, bar = hud.bar { 0.37, text = "HP", segments = 3 },
    cooldown = hud.cooldown { 3, max = 7, key = "Q" }, square = hud.cooldown { 3, max = 7, shape = "square" },
    button = hud.button { "GO", autofocus = true }, toggle = hud.toggle { true, text = "ON", autofocus = true },
    slider = hud.slider { 0.37, autofocus = true }, select = hud.select { options = { "ONE" } },
    keybind = hud.keybind(), prompt = hud.prompt { "cancel", text = "BACK" }, menu = hud.menu { "A", "B" },
    field = hud.field { "ABC", lines = 2, autofocus = true }, tabs = hud.tabs { { title = "A", "X" }, { title = "B" } },
    list = hud.list { count = 99, selected = 2, row = function(index) return index end },
    table = hud.table { columns = { { title = "N", key = 1 } }, rows = { { 2 }, { 1 } }, sortBy = 1 },
    marker = hud.marker { "M", at = { 333, 777 } }, performance = hud.performance(), counter = hud.counter(1234),
  }
end

return widgets
