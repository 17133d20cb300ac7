-- lua5.4 random_calls.lua SEED CALLS, in an empty folder: calls every function of the module and of what it returns, in
-- any order and with any arguments, from coroutines, callbacks and finalisers, with the collector at its most eager.
-- Calls may fail; the process may not, and a picture that is drawn afterwards must be as it was before.
-- With TRACE=1 each call is printed first.
local bonsai = require "bonsai"
local samples = require "spec.support.samples"
local signatures = require "spec.support.signatures"
local values = require "spec.support.random_values"

local seed, callCount = assert(math.tointeger(arg[1])), assert(math.tointeger(arg[2]))
local traces = os.getenv "TRACE"
local pick, chance, objects = values.pick, values.chance, values.objects
local KEPT_OBJECTS, KEPT_WINDOWS = 6, 2

local functions, successes = {}, {}

local function addFunctions(prefix, methods, class)
  local names = {}
  for name, method in pairs(methods) do
    if type(method) == "function" then names[#names + 1] = name end
  end
  table.sort(names)
  for _, name in ipairs(names) do
    local weight = name:find "^render" and 24 or name:find "^draw" and 4 or name == "present" and 4 or 1
    for _ = 1, weight do functions[#functions + 1] = { name = prefix .. name, call = methods[name], class = class } end
    successes[prefix .. name] = 0
  end
end

local seenMetatables = {}

-- Keeps what a call returned. The one that makes way for it is left to the collector.
local function keep(object)
  local metatable = type(object) == "userdata" and getmetatable(object)
  if not metatable or not metatable.__name:find "^bonsai" then return object end
  local class = metatable.__name:gsub("%a+Window", "Window")
  if not seenMetatables[metatable] then
    seenMetatables[metatable] = true
    addFunctions(class:match "%a+$" .. ":", metatable.__index or {}, class)
  end
  objects[class] = objects[class] or {}
  table.insert(objects[class], 1, object)
  objects[class][(class == "bonsai.Window" and KEPT_WINDOWS or KEPT_OBJECTS) + 1] = nil
  return object
end

local function openWindow(path)
  return bonsai.createWindow { headless = true, path = path, width = 96, height = 64, atlasBudget = 1 << 20 }
end

local function newestWindow()
  local win = objects["bonsai.Window"][1]
  return pcall(win.isOpen, win) and pcall(win.size, win) and win or keep(openWindow(pick { "auto", "immediate" }))
end

-- Keeps most arguments alive, since calls on closed objects go nowhere.
local function replenish()
  local win = newestWindow()
  local font = keep(bonsai.loadFont(pick { "sans.ttf", "inter.otf", "pixel.bdf", "bitmap.fnt" }))
  local image = keep(bonsai.loadImage "icon.tga")
  bonsai.defineFont("a", font)
  bonsai.defineIcon("a", image)
  bonsai.defineStyle("a", { outline = {} })
  keep(bonsai.newText(keep(bonsai.markup "[link=a]Aa[/] [style=a]אב[/] [icon=a]"), font))
  keep(win:record(function() win:renderText(0, 0, "Aa", font) win:drawImage(image, 9, 9) end))
  keep(bonsai.loadHyphenation "hyph.dic")
  if win:info().canvases then keep(win:newCanvas(20, 20)) end
  if win:info().shaders then keep(win:newShader(samples.shader)):set("image", image) end
end

local function describe(value, depth)
  if type(value) == "string" then return ("%q"):format(value):gsub("\n", "n"):sub(1, 200) end
  if type(value) ~= "table" or depth > 4 then return tostring(value) end
  local fields = { getmetatable(value) and "treacherous" }
  for key, field in pairs(value) do fields[#fields + 1] = key .. "=" .. describe(field, depth + 1) end
  return "{" .. table.concat(fields, ", ") .. "}"
end

local function argumentsFor(entry)
  local arguments = table.pack()
  local function add(value)
    arguments.n = arguments.n + 1
    arguments[arguments.n] = value
  end
  if entry.class then add(values.of({ name = "self", type = { entry.class } }, entry.name, 0)) end
  for _, parameter in ipairs(pick(signatures.functions[entry.name] or { {} })) do
    if chance(parameter.optional and 0.15 or 0.005) then add(nil) else add(values.of(parameter, entry.name, 0)) end
  end
  if chance(0.03) then add(values.of({ name = "", type = { "any" } }, entry.name, 0)) end
  return arguments
end

-- Long sleeps and large windows would only make the run slow. Few of the kept windows are attached ones.
local function tame(name, arguments)
  if name == "bonsai.sleep" and tonumber(arguments[1]) then arguments[1] = math.min(tonumber(arguments[1]), 1e-4) end
  if (name == "Window:reattach" or name == "Window:setTarget") and chance(0.5) then
    arguments[1] = select(2, pcall(bonsai.attach))
  end
  if name == "bonsai.createWindow" then
    local options = type(arguments[1]) == "table" and arguments[1] or {}
    options.width, options.height = rawget(options, "width") or 64, rawget(options, "height") or 48
    options.headless = true
    arguments[1] = options
  end
end

local current, nesting = {}, 0

local function callOne(entry)
  entry = entry or pick(functions)
  local arguments, outer = argumentsFor(entry), current
  tame(entry.name, arguments)
  if traces then io.stderr:write(("%.2f %s %s\n"):format(os.clock(), entry.name, describe(arguments, 0))) end
  current = arguments
  local succeeded, result = pcall(chance(0.1) and coroutine.wrap(entry.call) or entry.call,
    table.unpack(arguments, 1, arguments.n))
  current = outer
  if not succeeded then return assert(type(result) == "string" and #result > 0, "an error has no message") end
  successes[entry.name] = successes[entry.name] + 1
  keep(result)
end

-- From inside a call: closes one of its arguments, changes one, makes another call, yields or raises.
function values.meddle()
  local victim = current[math.random(#current + 1)]
  local choice = math.random(6)
  if choice <= 2 and type(victim) == "userdata" and victim ~= io.stdout then
    pcall(function() return victim[choice == 1 and "close" or "set"](victim, "A") end)
  elseif choice == 3 then
    pick { error, coroutine.yield } "meddled"
  elseif nesting < 2 then
    nesting = nesting + 1
    pcall(callOne)
    nesting = nesting - 1
  end
end

-- What `record` is given: it makes a few calls, which are mostly drawing ones.
function values.draw()
  for _ = 1, nesting < 2 and math.random(0, 5) or 0 do
    nesting = nesting + 1
    pcall(callOne)
    nesting = nesting - 1
  end
  if chance(0.1) then values.meddle() end
end

local function picture()
  local win <close> = openWindow()
  win:clear "#123"
  win:renderText(2, 2, "Aa אב 你 👋", bonsai.loadFont "sans.ttf", { outline = {}, width = 80 })
  return win:readPixels()
end

math.randomseed(seed)
values.wildness = pick { 0.02, 0.08, 0.25 }
samples.write()
local before = picture()
addFunctions("bonsai.", bonsai)
keep(openWindow "immediate")
keep(openWindow "auto")
collectgarbage(table.unpack(seed % 2 == 0 and { "generational", 1 } or { "incremental", 100, 400, 6 }))

local isOver = false
local finalised = { __gc = function() return isOver or pcall(values.meddle) end }
for call = 0, callCount - 1 do
  if call % 10 == 0 then pcall(call % 60 == 0 and replenish or newestWindow) end
  -- A reader that stayed would keep every file from loading.
  if call % 5 == 0 then bonsai.setReader(nil) end
  if chance(0.2) then setmetatable({}, finalised) end
  callOne()
end
-- Chance may have given a function only wrong arguments so far.
for _, entry in ipairs(functions) do
  for attempt = 0, 199 do
    if successes[entry.name] > 0 then break end
    bonsai.setReader(nil)
    if attempt % 20 == 0 then pcall(replenish) end
    callOne(entry)
  end
end
isOver = true
bonsai.setReader(nil)
bonsai.setLanguage(nil)
bonsai.setPseudoLanguage(nil)
assert(picture() == before, "the picture has changed")

local total, neverSucceeded = 0, {}
for name, count in pairs(successes) do
  total = total + count
  neverSucceeded[#neverSucceeded + 1] = count == 0 and name or nil
end
table.sort(neverSucceeded)
print(("seed %d: %d calls succeeded; never: %s"):format(seed, total, table.concat(neverSucceeded, " ")))
