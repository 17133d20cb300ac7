-- Random drawing calls, recorded, under a state that changes at random, beside the same calls made directly.
local bonsai = require "bonsai"
local drawing = require "spec.support.drawing"
local pictures = require "spec.support.pictures"

local SEEDS = tonumber(os.getenv "SEEDS" or 6)
local WIDTH, HEIGHT = 120, 80

local font = drawing.font(13)
local images = {
  drawing.image(9, 7, function(x, y) return x * 28, y * 36, 128, 255 end),
  drawing.image(5, 5, function(x, y) return 255, x * 60, y * 60, 160 end, "nearest"),
}

local function pick(list) return list[math.random(#list)] end
local function place() return math.random(-10, 70) + pick { 0, 0, 0, 0.25, 0.6 } end
local function color() return pick { "#fff", "#f80", "#4af", "#0f08" } end

-- Each gives a method's name and its arguments.
local CALLS = {
  function() return "drawRect", place(), place(), math.random(30), pick { 1, 2, 12 }, color() end,
  function() return "drawRect", place(), place(), 30, 14, { color = color(), radius = 4, border = { width = 1 } } end,
  function() return "drawImage", pick(images), place(), place() end,
  function() return "drawImage", images[1], place(), place(), color() end,
  function() return "drawImages", images[1], { place(), place(), place(), place() } end,
  function() return "drawImage", pick(images), place(), place(), { scale = 2, rotation = pick { 0, 0.3 } } end,
  function() return "drawLine", place(), place(), place(), place(), color() end,
  function() return "renderText", place(), place(), "Gold " .. math.random(99), font, color() end,
  function()
    return "renderText", place(), place(), bonsai.markup "a [color=#f00]Wy[/color]", font, pick {
      { outline = {} }, { outline = {}, opacity = 0.5 }, { gradient = { from = "#ff0", to = "#f00" } }, { z = 1 },
      { rotation = 0.4 }, { underline = true, anchor = "center" }, { vector = true, size = 30 }, { scale = 2 },
    }
  end,
  function() return "translate", pick { 3, -2, 0.5 }, pick { 0, 4 } end,
  function() return pick { "clip", "drawRect", "drawRect" }, place() - 20, place() - 20, 90, 70 end,
}

local function randomCalls()
  local calls = {}
  for i = 1, math.random(4, 14) do calls[i] = { pick(CALLS)() } end
  if math.random(4) == 1 then table.insert(calls, 3, { "blend", "add" }) end
  return calls
end

local function play(win, calls)
  for _, call in ipairs(calls) do win[call[1]](win, table.unpack(call, 2)) end
end

local CHANGES = {
  function(state) state.x, state.y = math.random(-30, 60), math.random(-20, 40) end,
  function(state) state.x = state.x + pick { 1, -3, 0.5, 0.3, 700, -700 } end,
  function(state) state.clip = not state.clip and { "clip", math.random(30), math.random(20), 70, 50 } or nil end,
  function(state) state.opacity = pick { 1, 1, 0.5 } end,
  function(state) state.transform = pick { { "scale", 1 }, { "scale", 1 }, { "scale", 2 }, { "rotate", 0.2 } } end,
  function(state) state.evicts = true end,
}

for _, path in ipairs(pictures.paths) do
  for _, dpiScale in ipairs { 1, 1.5 } do
    it(("random recordings give their calls' pictures on the %s path at %g"):format(path, dpiScale), function()
      -- Only a host can choose its scale, so a window stands in for one.
      local host <close> = bonsai.createWindow { headless = true, path = path, width = WIDTH, height = HEIGHT }
      host:present()
      local win <close> = bonsai.attach { path = path, dpiScale = dpiScale, atlasBudget = 2 ^ 20 }
      local shown = 0
      for seed = 1, SEEDS do
        math.randomseed(seed)
        local calls, state = randomCalls(), { x = 0, y = 0, opacity = 1, transform = { "scale", 1 } }
        local recording <close> = win:record(function() play(win, calls) end)
        local function under(draw)
          return (pictures.frame(win, function()
            win:drawImage(images[1], 0, 0)
            play(win, { state.transform, { "opacity", state.opacity }, state.clip })
            draw()
            win:drawImage(images[1], 20, 20)
          end))
        end
        for step = 1, 25 do
          if math.random(3) > 1 then pick(CHANGES)(state) end
          for size = 1, state.evicts and 4 or 0 do
            pictures.frame(win, function() win:renderText(0, -99, "@W&", font, { size = 250 + step * 4 + size }) end)
          end
          state.evicts = false
          local expected = under(function()
            win:push()
            win:translate(state.x, state.y)
            play(win, calls)
            win:pop()
          end)
          shown = shown + (expected:count() > 300 and 1 or 0)
          local largest, count =
            pictures.difference(expected, under(function() win:drawRecording(recording, state.x, state.y) end), 3)
          assert.equal(0, count, ("seed %d, step %d: by up to %d"):format(seed, step, largest))
        end
      end
      assert.is_true(shown > 5 * SEEDS)
    end)
  end
end
