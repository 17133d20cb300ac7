-- The other examples, live on one page. Run it with: bonsai demo
local bonsai = require "bonsai"
local scenery = require "scenery"

local state = ...
local NO_EVENTS = {}
local TILES = {
  { name = "shooter", x = 472, y = 48, width = 768 },
  { name = "dialogue", x = 472, y = 516, width = 246 },
  { name = "chat", x = 733, y = 516, width = 246 },
  { name = "console", x = 994, y = 516, width = 246 },
}
for _, tile in ipairs(TILES) do
  tile.height, tile.state = tile.width * 9 / 16, {}
  tile.frame = assert(loadfile(tile.name .. ".lua"))(tile.state)
end

local sans, bold = bonsai.systemFont("sans", 20), bonsai.systemFont("sans", { size = 30, bold = true })
local MUTED = "#93a1ba"
local GREETINGS = bonsai.markup [[
Hello  [color=#ffc857]你好[/]  Привет  [color=#4db5ff]नमस्ते[/]
こんにちは  [color=#4cd787]مرحبا[/]  Γειά  👋🏽
[color=#b79cff]안녕[/]  שלום  [color=#ff9f43]สวัสดี[/]  Xin chào]]
local EFFECTS = {
  { "Outline", { color = "#fff", outline = { width = 2.5, color = "#e02f4a" } } },
  { "Glow", { color = "#e6fdff", glow = { radius = 12, color = "#19c8ff" } } },
  { "Gradient", { gradient = { from = "#fff3b0", to = "#ff7a1a" }, shadow = { y = 3, color = "#7a2b00" } } },
  { "Motion", { wave = 4, rainbow = 0.25 } },
}

local function drawTitle(win)
  win:renderText(40, 36, "bonsai-text", bold,
    { size = 60, gradient = { from = "#eafff1", to = "#4cd787" }, glow = { radius = 18, color = "#1fbf6b50" } })
  win:renderText(42, 122, "Fast text and HUDs for Lua", sans, { size = 24, color = MUTED })
  win:renderText(42, 196, GREETINGS, sans, { size = 27, lineHeight = 1.45 })
  for i, effect in ipairs(EFFECTS) do
    win:renderText(42 + (i - 1) % 2 * 200, 386 + math.floor((i - 1) / 2) * 56, effect[1], bold, effect[2])
  end
  win:push()
  win:translate(222, 574)
  win:perspective(420)
  win:rotateY(0.45 * math.sin(win:time() * 0.5))
  win:drawRect(-172, -46, 344, 92, { radius = 14, color = "#ffffff0d", border = { color = "#ffffff30" } })
  win:renderText(0, 0, "Sharp at any angle", bold, { anchor = "capcenter", size = 28 })
  win:pop()
  win:renderText(42, 664, "Click a scene or press 1 to 4. Esc comes back.", sans, { size = 14, color = MUTED })
end

-- A scene draws for the whole window, so a transform is all that it takes to put it in a tile.
local function drawTile(win, number, tile, dt)
  local width, height = win:size()
  win:drawRect(tile.x - 1, tile.y - 1, tile.width + 2, tile.height + 2,
    { color = "#000", border = { color = tile.isHovered and "#ffc857" or "#ffffff38" } })
  win:renderText(tile.x, tile.y + tile.height + 8, ("%d  %s.lua"):format(number, tile.name), sans,
    { size = 14, color = MUTED })
  win:push()
  win:translate(tile.x + tile.width / 2, tile.y + tile.height / 2)
  win:scale(math.min(tile.width / width, tile.height / height))
  win:translate(-width / 2, -height / 2)
  win:clip(0, 0, width, height)
  tile.frame(win, dt, NO_EVENTS, tile.state)
  win:pop()
end

local function drawPage(win, dt, events)
  local width, height = win:size()
  win:drawRect(0, 0, width, height, { gradient = { from = "#121a2c", to = "#090d17" } })
  win:translate(width / 2, height / 2)
  win:scale(math.min(width / 1280, height / 720))
  win:translate(-640, -360)
  scenery.light(win, 200, 90, 420, "#2bd98020")
  drawTitle(win)
  local x, y = win:toLocal(win:mouse())
  for number, tile in ipairs(TILES) do
    tile.isHovered = x >= tile.x and x < tile.x + tile.width and y >= tile.y and y < tile.y + tile.height
    drawTile(win, number, tile, dt)
    for _, event in ipairs(events) do
      if event.type == "mouseup" and tile.isHovered or event.type == "keyup" and event.key == tostring(number) then
        state.open = number
      end
    end
  end
end

return function(win, dt, events)
  for _, event in ipairs(events) do
    if event.type == "keydown" and event.key == "escape" and not event.isRepeat then
      if not state.open then win:quit() end
      state.open = nil
    end
  end
  local tile = TILES[state.open]
  if tile then tile.frame(win, dt, events, tile.state) else drawPage(win, dt, events) end
end
