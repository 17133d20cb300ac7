-- Uses every stock widget at random, as a hurried player and a careless script would.
local bonsai = require "bonsai"
local hud = require "bonsai.hud"
local huds = require "spec.support.huds"
local pictures = require "spec.support.pictures"
local widgets = require "spec.support.widgets"

local SEEDS, STEPS = tonumber(os.getenv "WIDGET_SEEDS") or 3, 120

local function pick(list) return list[math.random(#list)] end

local KEYS = { "up", "down", "left", "right", "return", "escape", "tab", "home", "end", "pageup", "pagedown", "ctrl+a",
  "ctrl+c", "ctrl+v", "backspace", "shift+up", "ctrl+tab", "space" }
local BUTTONS = { "b", "x", "y", "start", "dpup", "dpdown", "dpright", "leftshoulder", "rightshoulder" }
local TEXTS = { "", "H", "שלום عالم 12", ("long words "):rep(30), "a\n\nb\n", 7,
  bonsai.markup "[link=a]one[/link][pause=0.1] [wave][link=b]two[/link][/wave][event=e]" }

local function randomEvent(widget)
  local x, y, width, height = widget:bounds()
  x, y = x + (math.random() * 1.2 - 0.1) * width, y + (math.random() * 1.2 - 0.1) * height
  return pick {
    huds.key(pick(KEYS)), huds.key(pick(KEYS)), huds.mouse("mousedown", x, y, math.random(3)),
    huds.mouse("mouseup", x, y), huds.mouse("mousemove", x, y),
    { type = "wheel", x = x, y = y, dy = math.random(-3, 3) },
    { type = "controllerdown", button = pick(BUTTONS) }, { type = "controllerdown", button = "a" },
    { type = "text", text = "é" }, { type = "compose", text = "に" },
  }
end

-- What a script may do to a kind, by its name.
local CHANGES = {
  log = function(log) pick { log.push, log.push, log.clear } (log, pick(TEXTS)) log.limit = math.random(9) end,
  dialogue = function(talk)
    talk.vertical, talk.backlog, talk.lines = math.random(3) == 1, true, math.random(3)
    pick { talk.say, talk.say, talk.clear, talk.advance } (talk, { pick(TEXTS), choices = pick { {}, { "A", "B" } } })
  end,
  toasts = function(toasts) pick { toasts.push, toasts.push, toasts.clear } (toasts, pick(TEXTS)) end,
  label = function(label) label.text = pick(TEXTS) end,
  button = function(button) button.text = pick(TEXTS) if math.random(4) == 1 then button:clear() end end,
  bar = function(bar) bar.value, bar.max, bar.text = math.random(-1, 3), math.random(0, 2), pick(TEXTS) end,
  counter = function(counter) counter.value = pick { 0, -1.5, 1e15, 1e300 } end,
  slider = function(slider) slider.min, slider.max, slider.step = math.random(-1, 1), math.random(0, 1), 0.3 end,
  select = function(select) select.options, select.selected = pick { {}, TEXTS }, math.random(9) end,
  menu = function(menu) pick { menu.add, menu.add, menu.clear } (menu, pick(TEXTS)) end,
  field = function(field) field.text, field.lines = tostring(pick(TEXTS)), math.random(3) end,
  tabs = function(tabs) pick { tabs.add, tabs.add, tabs.clear } (tabs, { title = pick(TEXTS), hud.button "B" }) end,
  list = function(list)
    list.count, list.row = pick { 0, 1, 9, 1e6 }, function(i) return i % pick { 3, 1e9 } == 0 and hud.button(i) or i end
    list:scrollTo(math.random(-9, 99))
  end,
  table = function(board) board.rows = pick { {}, { { "b" }, {}, { 1 } } } end,
}
local ANY_CHANGES = {
  function(widget) widget:remove() end,
  function(widget) widget.disabled = not widget.disabled end,
  function(widget) widget.width, widget.height = pick { 0, 30, 300, "fill" }, pick { 0, 90, 200 } end,
  function(_, ui) ui.language = pick { "en", "ar", "ja" } end,
  function(_, ui) ui.theme = { size = 12, pixel = math.random(2) == 1 } end,
}
local CALLBACKS = { "onChange", "onSelect", "onSubmit", "onClick", "onLink", "onEvent", "onCharacter", "onSort" }

local function drive(name, widget)
  local ui = hud.new { widget, design = false }
  local function meddle()
    if CHANGES[name] and math.random(2) == 1 then return CHANGES[name](widget) end
    pick(ANY_CHANGES)(widget, ui)
  end
  for _, callback in ipairs(CALLBACKS) do pcall(function() widget[callback] = meddle end) end
  for _ = 1, STEPS do
    if not widget.parent and math.random(3) == 1 then ui:add(widget).disabled = false end
    if math.random(4) == 1 then meddle() end
    ui:handle(randomEvent(widget))
    if math.random(2) == 1 then
      ui:draw(huds.window(), pick { 0, 0.02, 1 })
      huds.window():clear()
    end
  end
  huds.window():present()
  assert.is_string(ui:dump())
  assert.is_table(ui:overflows())
end

describe("every stock widget", function()
  for seed = 1, SEEDS do
    it("bears random input, and changes from its own callbacks, with seed " .. seed, function()
      for name, widget in pairs(widgets.oneOfEach()) do
        math.randomseed(seed)
        local succeeded, problem = xpcall(drive, debug.traceback, name, widget)
        assert(succeeded, ("%s: %s"):format(name, problem))
      end
    end)
  end

  it("draws on an attached context as in a window, and takes input there", function()
    local host = pictures.hostWindow(400, 300)
    local attached = bonsai.attach()
    finally(function()
      attached:close()
      host:close()
    end)
    local others = widgets.oneOfEach()
    for name, widget in pairs(widgets.oneOfEach()) do
      local shots = {}
      for win, shown in pairs { [host] = widget, [attached] = others[name] } do
        local ui = hud.new { shown, design = false }
        for _, chord in ipairs { "tab", "ctrl+a", "ctrl+c", "down", "return" } do
          shots[win] = pictures.frame(win, function() ui:draw(win, 0.2, { huds.key(chord) }) end)
        end
      end
      assert.is_true(name == "performance" or pictures.difference(shots[host], shots[attached]) == 0, name)
    end
  end)
end)
