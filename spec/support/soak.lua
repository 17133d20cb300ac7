-- lua5.4 soak.lua FRAMES PROBES.so, in an empty folder: draws with ever new text, sizes, fonts, resources, widgets and
-- windows, and fails if the heap or the number of GL objects grows.
local bonsai = require "bonsai"
local hud = require "bonsai.hud"
local samples = require "spec.support.samples"

local frameCount = assert(math.tointeger(arg[1]))
local probes = assert(package.loadlib(arg[2], "luaopen_probes"))()
local random = math.random

local FONT_FILES = { "sans.ttf", "inter.otf", "pixel.bdf", "bitmap.fnt" }
local WORDS = { "Score ", "office ", "שלום ", "مرحبا ", "你好", "👋", "AVA\n", "e\u{301} " }
local PATHS = { "geometry", "immediate" }
local FRAMES_A_WINDOW, FRAMES_TO_FILL_CACHES = 100, 50000
local HIGHEST_GL_NAME = 5000 -- more than one window's life uses

local function openWindow(path)
  return bonsai.createWindow { headless = true, path = path, width = 64, height = 48, atlasBudget = 1 << 20 }
end

local function words(frame)
  return WORDS[random(#WORDS)] .. frame .. WORDS[random(#WORDS)]
end

-- One HUD lasts as long as its window and keeps changing. Another is made anew now and then.
local function drawHuds(win, frame, kept)
  kept.rows = kept.rows or hud.scroll { height = 40 }
  kept.ui = kept.ui or hud.new { design = false, theme = { font = kept.font, margin = 0 }, kept.rows }
  local ui, row = kept.ui, kept.rows:add(hud.button { words(frame), hud.bar(function() return random() end) })
  row:focus()
  ui:tween(row, { x = 2 }, 0.05)
  if frame % 9 == 0 then ui:open(hud.label(frame), { near = row }) end
  local oldest = kept.rows.children[4] and kept.rows.children[1]
  if oldest then oldest:remove() end
  ui:draw(win, 0.02, { { type = "mousemove", x = frame % 40, y = 20 } })
  if frame % 20 == 0 then hud.new { theme = { font = kept.font }, hud.menu { words(frame) } }:draw(win, 0) end
end

local function drawFrame(win, frame, kept)
  if frame % 10 == 0 or not kept.font then
    kept.font = bonsai.loadFont(FONT_FILES[random(#FONT_FILES)], 8 + random() * 24)
    kept.image = bonsai.loadImage "icon.tga"
    kept.long = bonsai.newText(("i "):rep(510) .. frame, kept.font)
  end
  if frame % 25 == 0 then
    local canvas <close> = win:newCanvas(16, 16)
    local shader <close> = win:newShader(samples.shader)
    win:setCanvas(canvas)
    win:renderText(0, 0, frame, kept.font)
    win:setCanvas()
    shader:set("image", kept.image)
    win:setShader(shader)
    win:drawImage(canvas, 0, 0)
    win:setShader()
  end
  win:renderText(2, 2, words(frame), kept.font)
  win:renderText(2, 20, bonsai.markup("[b]{1}[/b]{2}", { words(frame), kept.image }), kept.font,
    { size = 6 + random(40) / 2, width = 60, outline = {}, opacity = frame % 7 == 0 and 0.5 or 1 })
  win:renderText(40, 2, frame % 10, kept.font, { vector = true, rotation = frame })
  win:renderText(0, 36, kept.long)
  win:drawRect(30, 30, 10, 10, { radius = random() * 5 })
  if frame % 5 == 0 or not kept.recording then
    kept.recording = win:record(function() win:renderText(0, 0, kept.long) win:drawImage(kept.image, 0, 0) end)
  end
  win:drawRecording(kept.recording, 0, 9)
  drawHuds(win, frame, kept)
end

-- Draws through an attached context, since one that outlives the renderer shows what that left behind.
local function useAttached(firstFrame, path)
  local host <close> = openWindow(path)
  host:flush()
  local before = probes.countGlObjects(HIGHEST_GL_NAME)
  local attached, kept = bonsai.attach { path = path, atlasBudget = 1 << 20 }, {}
  for frame = firstFrame, firstFrame + FRAMES_A_WINDOW - 1 do
    attached:clear()
    drawFrame(attached, frame, kept)
    attached:flush()
  end
  assert(probes.countGlObjects(HIGHEST_GL_NAME) > before, "the GL objects are not being counted")
  attached:close()
  local leaked = probes.countGlObjects(HIGHEST_GL_NAME) - before
  assert(leaked == 0, leaked .. " GL objects were left behind")
end

local function heapMebibytes()
  collectgarbage()
  collectgarbage()
  return probes.heapBytes() / 2 ^ 20
end

-- Returns the heap's peak in each half of the run. Two windows last throughout, and draw every other stretch.
local function run(frames)
  local lasting, peaks, stretchCount = {}, { 0, 0 }, frames // FRAMES_A_WINDOW
  for i, path in ipairs(PATHS) do lasting[i] = { win = openWindow(path) } end
  for stretch = 0, stretchCount - 1 do
    local first, which = stretch * FRAMES_A_WINDOW, stretch // 2 % 2 + 1
    if stretch % 2 == 0 then
      useAttached(first, PATHS[which])
    else
      for frame = first, first + FRAMES_A_WINDOW - 1 do
        lasting[which].win:clear()
        drawFrame(lasting[which].win, frame, lasting[which])
        lasting[which].win:present()
      end
    end
    local half = stretch * 2 // stretchCount + 1
    peaks[half] = math.max(peaks[half], heapMebibytes())
  end
  return table.unpack(peaks)
end

math.randomseed(1)
samples.write()
local _ <close> = openWindow() -- keeps the driver loaded
run(4 * FRAMES_A_WINDOW)
local before = heapMebibytes()
local firstPeak, secondPeak = run(frameCount)
local after = heapMebibytes()
print(("%d frames, no GL object leaked; heap in MiB: %.2f before, peaks of %.2f and %.2f in the two halves, %.2f after")
  :format(frameCount, before, firstPeak, secondPeak, after))
assert(after - before < 1, "memory was left behind")
assert(frameCount < FRAMES_TO_FILL_CACHES * 2 or secondPeak - firstPeak < 2, "the heap grew")
