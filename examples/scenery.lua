-- The examples' backgrounds, drawn from shapes on a stage of 1280 by 720.
local bonsai = require "bonsai"

local scenery = {}

-- Calls draw(win, ...) with the stage covering the window.
function scenery.cover(win, draw, ...)
  local width, height = win:size()
  win:push()
  win:translate(width / 2, height / 2)
  win:scale(math.max(width / 1280, height / 720))
  win:translate(-640, -360)
  draw(win, ...)
  win:pop()
end

-- A number from 0 to 1 that is always the same for `n`.
function scenery.noise(n)
  return math.sin(n * 12.9898) * 43758.5453 % 1
end
local noise = scenery.noise

-- The top half of a square that stands on its corner.
local function triangle(win, x, base, width, height, color)
  win:push()
  win:clip(x - width, base - height - 2, 2 * width, height + 2)
  win:translate(x, base - height)
  win:scale(width / 2, height)
  win:rotate(math.pi / 4)
  win:drawRect(0, 0, 2 ^ 0.5, 2 ^ 0.5, color)
  win:pop()
end

local function halo()
  local pixels = {}
  for i = 0, 64 * 64 - 1 do
    local distance = math.sqrt((i % 64 - 31.5) ^ 2 + (math.floor(i / 64) - 31.5) ^ 2) / 32
    pixels[i + 1] = string.char(255, 255, 255, math.floor(255 * math.max(1 - distance, 0) ^ 2))
  end
  return bonsai.loadImage { width = 64, height = 64, pixels = table.concat(pixels) }
end
local HALO = halo()

function scenery.light(win, x, y, radius, color, flatness)
  local width = 2 * radius
  win:drawImage(HALO, x, y, { anchor = "center", width = width, height = width / (flatness or 1), color = color })
end
local light = scenery.light

local function sky(win, time, horizon, top, middle, bottom)
  win:drawRect(0, 0, 1280, horizon * 0.6, { gradient = { from = top, to = middle } })
  win:drawRect(0, horizon * 0.6, 1280, horizon * 0.4, { gradient = { from = middle, to = bottom } })
  for i = 1, 90 do
    local depth = noise(i + 0.5)
    win:drawCircle(noise(i) * 1280, depth * horizon * 0.7, 0.7 + noise(i + 0.2) * 0.8,
      { 1, 1, 1, (1 - depth) * (0.65 + 0.35 * math.sin(time * 2 + i)) })
  end
end

function scenery.desert(win, time)
  sky(win, time, 450, "#0b0c2a", "#45206b", "#ff7a66")
  light(win, 640, 390, 460, "#ff5e8ab0")
  win:drawCircle(640, 385, 135, { gradient = { from = "#ffe89a", to = "#ff3d81" } })
  for layer, color in ipairs { "#6b2c78", "#3b1a58", "#1f1140" } do
    for i = 0, 12 do
      local x = (i + noise(i + layer * 20)) * 110 - 70
      local height = (18 + math.abs(x - 640) * 0.3) * (0.6 + noise(i + layer * 7) * 0.5) * (1.25 - layer * 0.27)
      triangle(win, x, 450, height * 3.4 + 60, height, color)
    end
  end
  win:drawRect(0, 450, 1280, 270, { gradient = { from = "#2a1150", to = "#090718" } })
  light(win, 640, 452, 520, "#ff5e8a90", 5)
  for i = -16, 16 do win:drawLine(640 + i * 40, 451, 640 + i * 260, 720, "#ff5ec438") end
  for i = 0, 8 do win:drawRect(0, 450 + 270 * ((i + time % 1) / 9) ^ 2.4, 1280, 1, "#ff5ec438") end
end

function scenery.drone(win, x, y, size)
  light(win, x, y, size * 2.6, "#35e0ff50")
  win:drawLine(x - size * 1.5, y - size * 0.2, x + size * 1.5, y - size * 0.2, { width = size / 4, color = "#141030" })
  for side = -1, 1, 2 do
    win:drawRect(x + side * size * 1.5, y - size * 0.3, size / 3, size * 1.3,
      { anchor = "center", radius = size / 6, color = "#141030", border = { width = 1.5, color = "#35e0ff" } })
  end
  win:drawCircle(x, y, size * 0.7, { color = "#141030", border = { width = 1.5, color = "#35e0ff" } })
  win:drawCircle(x, y, size * 0.25, "#ff4d5e")
end

local function pine(win, x, base, height, color)
  win:drawRect(x - height / 40, base - height / 5, height / 20, height / 5, color)
  for tier = 0, 3 do
    triangle(win, x, base - height * (0.1 + tier * 0.19), height * (0.5 - tier * 0.1), height * 0.36, color)
  end
end

function scenery.forest(win, time)
  sky(win, time, 480, "#070d22", "#16325a", "#3f7f8c")
  light(win, 880, 120, 300, "#bfe3ff70")
  win:drawCircle(880, 120, 52, { gradient = { from = "#fffdf0", to = "#cfe4f2" } })
  for i = 0, 6 do triangle(win, i * 220, 480, 620, 130 + noise(i + 3) * 110, "#21496a") end
  for i = 0, 40 do pine(win, i * 32, 490, 70 + noise(i) * 60, "#153549") end
  win:drawRect(0, 476, 1280, 300, { gradient = { from = "#102a36", to = "#050c14" } })
  for i = 0, 3 do
    pine(win, 10 + i * 95, 540 - i * 12, 460 - i * 75, "#0a1b26")
    pine(win, 1270 - i * 85, 540 - i * 12, 430 - i * 80, "#0a1b26")
  end
  for i = 1, 18 do
    light(win, noise(i) * 1280 + math.sin(time * 0.5 + i) * 30, 300 + noise(i + 0.3) * 190 + math.cos(time + i) * 10, 7,
      { 0.85, 1, 0.5, 0.6 + 0.4 * math.sin(time * 3 + i) })
  end
end

function scenery.campfire(win, x, y, time)
  light(win, x, y - 24, 230 + math.sin(time * 9) * 8, "#ff8a3080")
  for i, color in ipairs { "#f2542d", "#ffa033", "#ffe9a3" } do
    for side = -1, 1 do
      local height = (78 - i * 17) * (1 - math.abs(side) * 0.4) * (1 + 0.12 * math.sin(time * 11 + i + side * 2))
      triangle(win, x + side * (16 - i * 4), y, 42 - i * 9, height, color)
    end
  end
  for side = -1, 1, 2 do
    win:drawLine(x - 28, y + side * 5, x + 28, y - side * 5, { width = 9, cap = "round", color = "#5a3320" })
  end
end

-- Pixel art from rows of letters, which `palette` turns into 0xRRGGBB.
function scenery.sprite(rows, palette)
  local letters = rows:gsub("%s", "")
  local width = #rows:match "%S+"
  local pixels = letters:gsub(".", function(letter)
    local rgb = palette[letter]
    return rgb and string.char(math.floor(rgb / 65536), math.floor(rgb / 256) % 256, rgb % 256, 255) or "\0\0\0\0"
  end)
  return bonsai.loadImage { width = width, height = #letters / width, pixels = pixels, filter = "nearest" }
end

return scenery
