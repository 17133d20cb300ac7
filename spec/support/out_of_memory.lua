-- lua5.4 out_of_memory.lua ours|lua STRIDE, in an empty folder, with the module that has failing_memory.c in it.
-- Fails each allocation of each scene in turn (every STRIDE-th, past the first few). The scene must then say so or
-- give the right result, and must give the right result when it is run again on the same objects.
local bdf = require "spec.support.bdf"
local samples = require "spec.support.samples"
local files = require "spec.support.files"

local callFailing = package.loadlib(package.searchpath("bonsai.core", package.cpath), "luaopen_bonsai_failing")()
local whose, stride = arg[1], assert(math.tointeger(arg[2]))
local bonsai = require "bonsai"

local MIXED = "office AVA\tשלום (12) e\u{301}\u{AD}tc\nnext line"

local function window(path)
  return bonsai.createWindow { headless = true, path = path, width = 96, height = 64, atlasBudget = 1 << 20 }
end

local function load(name, options)
  options = options or {}
  options.fallback = options.fallback or false
  return bonsai.loadFont(name, options)
end

local function dump(value)
  if type(value) ~= "table" then return tostring(value) end
  local fields = {}
  for key, field in pairs(value) do fields[#fields + 1] = key .. "=" .. dump(field) end
  table.sort(fields)
  return table.concat(fields, ",")
end

-- Each makes fresh objects, and returns the function that is to fail.
local scenes = {}

local function scene(name, prepare)
  scenes[#scenes + 1] = { name = name, prepare = prepare }
end

scene("starting", function()
  return function()
    package.loaded["bonsai.core"] = nil
    return dump { require("bonsai.core").breaks("a b", "line") }
  end
end)

for _, name in ipairs { "sans.ttf", "inter.otf", "pixel.bdf", "bitmap.fnt", "sheet.tga" } do
  scene("loading " .. name, function()
    return function()
      local font <close> = load(name, { bold = true, grid = name == "sheet.tga" and { width = 8, height = 8 } or nil })
      return dump { font:info(), font:metrics(), font:missing "aא你", font:bounds "Aa AVA" }
    end
  end)
end

scene("system fonts", function()
  package.loaded["bonsai.core"] = nil
  local fresh = require "bonsai.core" -- which has opened no fallback yet
  return function()
    local font <close> = fresh.systemFont("DejaVu Sans", { italic = true })
    return dump { font:familyFor "ส", font:measure "aส" }
  end
end)

scene("choosing a font for an emoji", function()
  local font = load("heart.bdf", { data = bdf("Heart", { 32, 0x2764 }), fallback = { load(files.fonts.emoji) } })
  return function() return font:familyFor "❤\u{FE0F}" end
end)

scene("layout", function()
  local font = load("inter.otf", { fallback = { load "sans.ttf" } })
  local text = bonsai.newText("", font, { width = 70, align = "justify", maxLines = 4 })
  return function()
    text:set(MIXED)
    return dump { text:glyphs(), text:lines(), text:selection(2, 16), text:hit(30, 20), text:move(3, "wordright"),
      text:count(), bonsai.breaks(MIXED, "word"), (font:measure "Toyota 12"), font:measure(MIXED, { italic = true }) }
  end
end)

scene("a fallback's words and pictures", function()
  local font = load("pixel.bdf", { fallback = { load "inter.otf", load(files.fonts.emoji) } })
  local other = load("sans.ttf", { fallback = { load(files.fonts.noto:gsub("Sans", "SansThai"), {}) } })
  return function()
    return dump { { other:measure "ไป ที่ 12" }, { font:measure "жα βш" }, font:bake("emoji.fnt", { chars = "😀" }) }
  end
end)

scene("markup and images", function()
  local font = load "sans.ttf"
  return function()
    local image = bonsai.loadImage "icon.tga"
    local inner = bonsai.markup { "a", { image, link = 1, font = font }, bold = true }
    local outer = bonsai.markup("[u]{1}[/]b", { inner })
    return dump { image:pixels(), bonsai.decode("\xB0\xA1", "GBK"), font:bounds(outer) }
  end
end)

scene("outlines", function()
  local font = load "sans.ttf"
  return function() return dump { font:glyphOutline "g", font:glyphTriangles("i", { grow = 1 }) } end
end)

scene("baking", function()
  local font = load "sans.ttf"
  return function()
    font:bake("baked.fnt", { chars = "AV", outline = {} })
    return files.read "baked.fnt"
  end
end)

scene("translations", function()
  local font = load "sans.ttf"
  return function()
    local marked = bonsai.markup "[indent][ruby=ab]c[/ruby] [dots]d[/dots][lang=tr][nobr]i j[/nobr][/lang][/indent]"
    return dump { bonsai.formatNumber(1234.5, "de"), bonsai.plural(2, "ru"), bonsai.changeCase("straße", "upper"),
      { font:measure(marked, { direction = "ttb", height = 40, case = "upper" }) },
      { font:measure("office offer", { width = 30, hyphenation = bonsai.loadHyphenation "hyph.dic" }) },
      { font:measure("New game", { pseudo = "long" }) }, font:overflow("office", { width = 9 }) }
  end
end)

local function drawAll(win, font, pixelFont, image, long)
  win:clear "#123"
  win:renderText(0, 40, "Aa", font)
  win:renderText(2, 2, "ab", font, { outline = {}, shadow = { blur = 2 }, opacity = 0.5, z = 1 })
  win:renderText(30, 2, "ab", pixelFont, { outline = {}, wave = 2, time = 0, italic = true })
  win:renderText(50, 2, "i", font, { vector = true, animate = function() return 1 end })
  win:renderText(0, 50, long)
  win:push()
  win:rotate(0.2)
  win:drawRect(60, 10, 20, 20, { radius = 4, border = {} })
  win:drawImage(image, 40, 30, { scale = 0.4 })
  win:pop()
end

for _, path in ipairs { "geometry", "immediate" } do
  scene("drawing on the " .. path .. " path", function()
    local win, font, pixelFont = window(path), load "sans.ttf", load "bitmap.fnt"
    local image, long = bonsai.loadImage "icon.tga", bonsai.newText(("i"):rep(1100), font)
    return function()
      win:present()
      drawAll(win, font, pixelFont, image, long)
      return (win:readPixels())
    end, win
  end)
end

scene("recordings", function()
  local win, font = window "geometry", load "sans.ttf"
  local inner = win:record(function() win:drawRect(0, 0, 9, 9, { radius = 3 }) end)
  return function()
    win:present()
    local outer = win:record(function()
      win:clip(0, 0, 40, 40)
      win:renderText(2, 2, "ab", font, { outline = {} })
      win:drawRecording(inner, 20, 20)
    end)
    win:clear()
    for x = 0, 40, 10 do win:drawRecording(outer, x, 0) end
    return (win:readPixels())
  end, win
end)

local function newHud(font)
  local hud = require "bonsai.hud"
  return hud.new { design = false, theme = { font = font, margin = 0, size = 8 }, hud.grid { id = "grid",
    hud.label(function() return "two words" end), hud.bar { 0.5, width = 30 },
    hud.scroll { height = 20, hud.button { "Go", id = "go", autofocus = true }, "a", "b" } } }
end

scene("making a HUD", function()
  local font = load "sans.ttf"
  return function() return newHud(font):dump() end
end)

-- Each run leaves the HUD as it found it.
scene("using a HUD", function()
  local hud, win = require "bonsai.hud", window "geometry"
  local ui, popup = newHud(load "sans.ttf"), hud.panel { hud.button "OK" }
  return function()
    ui:open(popup, { modal = true })
    ui:press "accept"
    ui:close(popup)
    ui:click "go"
    for _ = 1, 5 do
      win:present()
      win:clear()
      ui:draw(win, 1)
    end
    return (win:readPixels())
  end, win
end)

scene("windows, canvases and shaders", function()
  local image = bonsai.loadImage "icon.tga"
  return function()
    local win <close> = window "immediate"
    local shader = win:newShader(samples.shader)
    shader:set("image", image)
    shader:set("shade", "#fff")
    win:setCanvas(win:newCanvas(8, 8))
    win:setShader(shader)
    win:drawRect(0, 0, 8, 8)
    win:screenshot "shot.png"
    return files.read "shot.png"
  end
end)

local function try(name, prepare, count, expected)
  local action, window_ = prepare()
  local _ <close> = window_
  local hasFailed, succeeded, result = callFailing(whose, count, action)
  local place = ("%s, allocation %d: "):format(name, count + 1)
  -- The space keeps this file's name, which starts most messages, from matching.
  if not (succeeded and result == expected or not succeeded and result:find " memory") then
    error(place .. (succeeded and "a wrong result and no error" or result), 0)
  end
  assert(action() == expected, place .. "a wrong result afterwards")
  return hasFailed
end

samples.write()
local failures = 0
for _, each in ipairs(scenes) do
  if each.name:find(arg[3] or "") then
    local expected, count = each.prepare()(), 0
    repeat
      collectgarbage()
      local hasFailed = try(each.name, each.prepare, count, expected)
      -- A HUD makes thousands of tables, so the stride grows unless every allocation is to fail.
      local step = count < 3 and 1 or stride + (stride > 1 and count // 40 or 0)
      count, failures = count + step, failures + (hasFailed and 1 or 0)
    until not hasFailed
  end
end
assert(not files.run "ls":find "%.tmp", "a temporary file was left")
print(failures .. " allocations failed")
