-- lua5.4 random_hud.lua SEED STEPS: builds, changes, plays and draws HUDs at random. Every callback, hook, function of
-- a property and finaliser may do the same in the middle of any of that, or raise, yield or close the window.
-- A call may fail, but only with a message that is meant for a script. Afterwards the HUDs must work as before.
-- With TRACE=1 each step's name is printed first.
local bonsai = require "bonsai"
local files = require "spec.support.files"
local hud = require "bonsai.hud"
local native = require "bonsai.hud.native"
local stock = require "spec.support.widgets"

local seed, stepCount = assert(math.tointeger(arg[1])), assert(math.tointeger(arg[2]))
local random, traces = math.random, os.getenv "TRACE"
local KEPT_WIDGETS, DEEPEST_MEDDLING = 40, 2

local font = bonsai.loadFont(files.fonts.mono, { size = 12, fallback = false })
local huds, widgets, win = {}, {}, nil
local meddle

local function pick(list) return list[random(#list)] end
local function chance(probability) return random() < probability end
local function anyHud() return pick(huds) end
local function anyWidget() return chance(0.1) and anyHud() or pick(widgets) end

local function callback(result)
  return function()
    meddle()
    return result
  end
end

local Custom = hud.define {
  name = "custom", layout = "free", focusable = true, properties = { value = 0 },
  restyle = callback(), stateChanged = callback(), update = callback(true), changed = callback(), draw = callback(),
  drawOver = callback(), onPointer = callback(true), onPan = callback(true), onFocus = callback(), added = callback(),
  removed = callback(),
  measure = function() return callback(60)(), 40 end,
  arrange = function(self)
    for i, child in ipairs(self.children) do
      meddle()
      if child.parent == self then child:place(i, i, child:measure(50)) end
    end
  end,
}

local MAKERS = {
  hud.row, hud.column, hud.stack, hud.grid, hud.scroll, hud.panel, Custom,
  function() return hud.button { "Go", onClick = callback() } end,
  function() return hud.label(callback "some words") end,
  function() return hud.bar(function() return callback(random())() end) end,
  function() return hud.custom { width = 9, height = 9, draw = callback() } end,
  function() return hud.list { count = 50, height = 60, row = function() return callback(hud.button "Row")() end } end,
  function()
    local each, names = stock.oneOfEach(), {}
    for name in pairs(each) do names[#names + 1] = name end
    table.sort(names)
    return each[pick(names)]
  end,
}

local SIZES = { 0, 7.5, 40, 300, 1e9, "50%", "1000%" }
local SWITCH = { true, false }
local PROPERTIES = {
  { "width", { "fill", table.unpack(SIZES) } }, { "height", { "fill", table.unpack(SIZES) } }, { "minWidth", SIZES },
  { "maxHeight", SIZES }, { "aspect", { 1e-9, 2 } }, { "grow", { 0.1, 1e30 } }, { "shrink", { 0, 1 } },
  { "x", { 0, 30, -1e30 } }, { "scale", { 1, 1, 0, -1, 0.5, 1e30 } }, { "opacity", { 1, 0.5, 0 } },
  { "margin", { -9, { 1, 2 } } }, { "anchor", { "center", "bottomright" } }, { "visible", { true, true, false } },
  { "clip", SWITCH }, { "wrap", SWITCH }, { "disabled", { false, false, true } }, { "focusable", SWITCH },
  { "autofocus", SWITCH }, { "focusScope", SWITCH }, { "debug", SWITCH }, { "drag", { "gem" } }, { "id", { 1, "a" } },
  { "align", { "center", "baseline", "stretch" } }, { "tooltip", { "Tip" } }, { "direction", { "rtl", "ltr" } },
  { "theme", { { font = font, size = 20 }, { font = font, pixel = true } } }, { "language", { "ar", "ja" } },
  { "uiScale", { 1, 2, 1e-9 } }, { "scaling", { "integer", "smooth" } }, { "safeArea", { 5, "60%" } },
}
local WRONG = { 0 / 0, math.huge, -1, "wrong", {}, io.stdout }
local CALLBACKS = { "onClick", "onPointer", "onAction", "onInput", "onFocus", "onBlur", "onDrop", "canDrop" }
local KEYS = { "up", "down", "left", "right", "return", "escape", "tab", "a" }
local BUTTONS = { "a", "b", "dpdown", "dpright", "rightshoulder" }

local function anyEvent()
  local x, y = random(-5, 120), random(-5, 90)
  return pick {
    { type = "mousemove", x = x, y = y }, { type = "mousedown", x = x, y = y }, { type = "mouseup", x = x, y = y },
    { type = "wheel", x = x, y = y, dy = random(-2, 2) }, { type = pick { "keydown", "keyup" }, key = pick(KEYS) },
    { type = pick { "controllerdown", "controllerup" }, button = pick(BUTTONS) }, { type = "text", text = "é" },
    { type = "controlleraxis", axis = pick { "lefty", "righty" }, value = random(-1, 1) }, { type = "focus" },
  }
end

local function newHud()
  return hud.new { design = false, theme = { font = font, margin = 0 } }
end

local function openWindow()
  return bonsai.createWindow { headless = true, width = 128, height = 96, path = pick { "geometry", "immediate" } }
end

local function draw()
  anyHud():draw(win, pick { 0, 0.02, 0.5 }, { anyEvent(), anyEvent() })
end

-- Each has a weight, a name and what it does.
local STEPS = {
  { 8, "make", function()
    local widget = pick(MAKERS)()
    widgets[#widgets < KEPT_WIDGETS and #widgets + 1 or random(KEPT_WIDGETS)] = widget
    local parent = anyWidget()
    ;(parent.children and parent:isShown() and parent or anyHud()):add(widget)
  end },
  { 3, "move", function() anyWidget():add(anyWidget(), pick { 1, 2, 99 }) end },
  { 2, "remove", function() anyWidget():remove() end },
  { 1, "clear", function() anyWidget():clear() end },
  { 10, "assign", function()
    local property = pick(PROPERTIES)
    local value = pick(chance(0.03) and WRONG or property[2])
    -- A function that stayed wrong would keep its HUD from ever being drawn again.
    local uses = 0
    anyWidget()[property[1]] = chance(0.7) and value or function()
      uses = uses + 1
      return uses < 9 and callback(value)() or nil
    end
  end },
  { 4, "listen", function() anyWidget()[pick(CALLBACKS)] = callback(chance(0.5)) end },
  { 1, "tooltip", function() anyWidget().tooltip = anyWidget() end },
  { 2, "open", function()
    anyHud():open(anyWidget(), { modal = chance(0.5), near = chance(0.5) and anyWidget() or nil, dismiss = true,
      onClose = callback() })
  end },
  { 3, "close", function() anyHud():close(anyWidget()) end },
  { 3, "focus", function() anyWidget():focus() end },
  { 1, "tween", function() anyHud():tween(anyWidget(), { y = 5 }, { onDone = callback(), ease = callback(0.5) }) end },
  { 1, "reveal", function() anyWidget():scrollIntoView() end },
  { 8, "event", function() anyHud():handle(anyEvent()) end },
  { 3, "click", function() anyHud():click(anyWidget()) end },
  { 1, "drag", function() anyHud():dragTo(anyWidget(), anyWidget()) end },
  { 3, "press", function() anyHud():press(pick { "accept", "down", "next", "cancel", "nextPage" }) end },
  { 1, "report", function() pick { anyHud().dump, anyHud().overflows, anyHud().missingGlyphs } (anyHud()) end },
  { 14, "draw", draw },
  { 1, "record", function() win:drawRecording(win:record(draw), 3, 3) end },
  { 4, "present", function() win:clear() win:present() end },
  { 1, "replace", function()
    if chance(0.3) then huds[random(#huds)] = newHud() end
    if chance(0.1) then win:close() end
  end },
}
local weighted = {}
for _, step in ipairs(STEPS) do
  for _ = 1, step[1] do weighted[#weighted + 1] = step end
end

local faults, successes = {}, 0

-- What the toolkit passes on from Lua or the window, at an absurd size or when a callback has done what it may not.
local FAIR_ERRORS = { "yield", "window is closed", "record", "no matching push", "too large", "must be from" }

local function noteFault(problem)
  local text = tostring(problem)
  local isFault = type(problem) ~= "string" or text:find "attempt to" or text:find "bad argument"
    or text:find "stack overflow" or text:find "^[^ ]*bonsai[/\\]hud"
  for _, fair in ipairs(FAIR_ERRORS) do isFault = isFault and not text:find(fair) end
  if isFault then faults[#faults + 1] = debug.traceback(text, 2) end
  return problem
end

local function takeStep()
  local step = pick(weighted)
  if traces then io.stderr:write(step[2], "\n") end
  if xpcall(step[3], noteFault) then successes = successes + 1 end
end

local depth, eagerness = 0, 0

function meddle()
  if depth >= DEEPEST_MEDDLING or not chance(eagerness) then return end
  if chance(0.1) then pick { error, error, coroutine.yield } ("meddled", 0) end
  depth = depth + 1
  pcall(chance(0.2) and coroutine.wrap(takeStep) or takeStep)
  depth = depth - 1
end

-- The same button must look and act alike in a new HUD and in one that has been through all that.
local function tryOut(ui)
  local session, clicks = native.recordOf(ui).session, 0
  while session.layers.list[1] do ui:close(session.layers.list[1].widget) end
  ui:clear()
  ui:handle { type = "focus", focused = false } -- This lets go of a direction that is held.
  local fresh = newHud()
  for _ = 1, 2 do
    for _, key in ipairs(native.recordOf(ui).kind.keys) do ui[key] = fresh[key] end
    ui:draw(win, 9) -- This ends its tweens.
  end
  ui:handle { type = "mouseup" }
  ui:press "cancel"
  local button = ui:add(hud.button { "Go", onClick = function() clicks = clicks + 1 end })
  for frame = 1, 4 do
    win:present()
    win:clear "#123"
    ui:draw(win, 1)
    if frame == 1 then ui:click(button) end
  end
  return clicks .. win:readPixels()
end

math.randomseed(seed)
huds, widgets, win = { newHud(), newHud() }, { hud.row() }, openWindow()
eagerness = pick { 0.01, 0.05, 0.2 }
local finalised = { __gc = function() pcall(meddle) end }
for _ = 1, stepCount do
  if not pcall(win.size, win) then win = openWindow() end
  if chance(0.2) then setmetatable({}, finalised) end
  pcall(chance(0.1) and coroutine.wrap(takeStep) or takeStep)
end

eagerness, win = 0, openWindow()
assert(not faults[1], faults[1])
for _, ui in ipairs(huds) do assert(tryOut(ui) == tryOut(newHud()), "a HUD no longer works") end
print(successes .. " steps succeeded")
