-- Draws the pictures of docs/widgets.md, each from the block of Lua above it.
local bonsai = require "bonsai"
local hud = require "bonsai.hud"

local WIDTH, HEIGHT, MARGIN, FRAMES, BACKGROUND = 600, 360, 12, 70, "#1b2436"
local NARROW = { marker = 360 }

local function coin(win)
  win:clear { 0, 0, 0, 0 }
  win:drawCircle(32, 32, 31, { gradient = { from = "#fe9", to = "#e92" }, border = { width = 4, color = "#fc3" } })
  local pixels, width, height = win:readPixels()
  return bonsai.loadImage { width = width, height = height, pixels = pixels }
end
local COIN = coin(bonsai.createWindow { headless = true, width = 64, height = 64 })

-- Runs a block, and returns the HUD that it makes.
local function run(block, win)
  local ui
  local toolkit = setmetatable({ new = function(props)
    props.design = false
    ui = hud.new(props)
    return ui
  end }, { __index = hud })
  local globals = {
    win = win, require = function() return toolkit end,
    bonsai = setmetatable({ loadImage = function() return COIN end }, { __index = bonsai }),
  }
  assert(load(block, "=block", "t", setmetatable(globals, { __index = _G })))()
  return ui
end

-- The box around the pixels that differ from the first.
local function drawnBox(pixels, width, height)
  local blank, left, top, right, bottom = pixels:sub(1, 4), width, height, 0, 0
  for i = 0, width * height - 1 do
    if pixels:sub(4 * i + 1, 4 * i + 4) ~= blank then
      local x, y = i % width, math.floor(i / width)
      left, top, right, bottom = math.min(left, x), math.min(top, y), math.max(right, x + 1), y + 1
    end
  end
  return { left, top, right - left, bottom - top }
end

local page = assert(io.open "docs/widgets.md"):read "*a"
for block, path, name in page:gmatch "```lua\n(.-)```%s*!%b[]%((images/widgets/(%a+)%.png)%)" do
  local win = bonsai.createWindow { headless = true, width = NARROW[name] or WIDTH, height = HEIGHT }
  win:setTimeStep(1 / 60)
  local ui = run(block, win)
  for _ = 1, FRAMES do
    win:present()
    win:clear(BACKGROUND)
    ui:draw(win, 1 / 60)
  end
  local pixels, width, height = win:readPixels()
  local box = drawnBox(pixels, width, height)
  win:setCanvas(win:newCanvas(box[3] + 2 * MARGIN, box[4] + 2 * MARGIN))
  win:clear(BACKGROUND)
  win:drawImage(bonsai.loadImage { width = width, height = height, pixels = pixels }, MARGIN, MARGIN, { source = box })
  win:screenshot("docs/" .. path)
  win:close()
end
