-- On Lua 5.4, arguments are read from Lua's memory. Each call must end as it does through Lua's C API.
local bonsai = require "bonsai"
local drawing = require "spec.support.drawing"
local routes = require "spec.support.routes"

local ROUTE = "values in place"

describe("values that are read in place", function()
  if rawget(_G, "jit") or _VERSION ~= "Lua 5.4" then return pending "are Lua 5.4's alone" end

  local font = drawing.font(16)
  local win, frame = drawing.on "geometry"
  local image = drawing.image(2, 2, function() return 255, 128, 0, 255 end)

  local function outcome(draw)
    local succeeded, message
    local picture = frame(function() succeeded, message = pcall(draw) end)
    return succeeded and picture.rgba or message, succeeded
  end

  -- Returns whether the call succeeded.
  local function agrees(draw)
    local expected, succeeded = routes.without(function() return outcome(draw) end, ROUTE)
    local result = outcome(draw)
    assert(result == expected, succeeded and "the pictures differ" or expected)
    return succeeded
  end

  -- The same entries in each shape that Lua gives a table: as made, with spare places and removed keys, and with the
  -- array's limit lowered by the length operator.
  local function shapesOf(entries)
    local copied, emptied, measured = {}, { 0, 0, 0, 0, 0, a = 0, b = 0, c = 0 }, {}
    for key in pairs(emptied) do emptied[key] = nil end
    for i = 1, 8 do measured[i] = 0 end
    for i = 1, 8 do measured[i] = nil end
    for key, value in pairs(entries) do copied[key], emptied[key], measured[key] = value, value, value end
    assert.is_number(#measured)
    return { entries, copied, emptied, measured }
  end

  it("are what this Lua gets", function()
    assert.is_true(routes.taken(function() bonsai.color { 1, 0, 0 } end)[ROUTE])
  end)

  it("give the same colours", function()
    local right = { { 1, 0.5, 0 }, { 0, 1, 1, 0.5 }, { 1.2, -0.1, 1 }, { 1, 1, 1, nil } }
    local wrong = {
      { 1 }, { 1, 1 }, { 1, nil, 1 }, { nil, 1, 1 }, { 1, 1, nil, 1 }, { 1, 1, 1, 1, 1 }, { 1, 1, "1" }, { 1, 1, 255 },
      { 1, 1, 1, false }, { 1, 1, 1, alpha = 0.5 }, { 1, 1, 0 / 0 }, { 1, 1, math.maxinteger },
    }
    for colors, isRight in pairs { [right] = true, [wrong] = false } do
      for _, entries in ipairs(colors) do
        for _, color in ipairs(shapesOf(entries)) do
          assert.equal(isRight, agrees(function() win:renderText(5, 5, "Hg", font, color) end))
          assert.equal(isRight, agrees(function() win:drawRect(5, 5, 20, 20, color) end))
        end
      end
    end
  end)

  it("give the same styles", function()
    local style = { color = { 1, 1, 0 }, size = 30, width = 150.5, align = "right", shadow = { x = 2, y = 3 } }
    for _, outline in ipairs(shapesOf { { width = 1, color = "#f00" }, { width = 3, color = "#00f" } }) do
      style.outline = outline
      for _, shape in ipairs(shapesOf(style)) do
        local function draw() win:renderText(5, 5, "Hg", font, shape) end
        assert.is_true(agrees(draw))
        for _, stray in ipairs { "colour", ("long"):rep(20), 9, 1.5, true, print } do
          shape[stray] = 1
          assert.is_false(agrees(draw))
          shape[stray] = nil
        end
      end
    end
  end)

  it("give the same result for any type in any argument", function()
    local values = {
      7, 7.5, "7", "Hg", ("wide "):rep(60), "a\0b", true, false, print, {}, font, image, win, io.stdout,
      coroutine.create(print), math.mininteger, math.huge,
    }
    local successes = 0
    for place = 1, 6 do
      for i = 1, #values + 1 do
        local arguments = { win, 5, 5, "Hg", font, "#fff" }
        arguments[place] = values[i]
        successes = successes + (agrees(function() win.renderText(table.unpack(arguments, 1, 6)) end) and 1 or 0)
      end
      local whole = { win, 5, 5, "Hg", font }
      assert.equal(place > 4, agrees(function() win.renderText(table.unpack(whole, 1, place - 1)) end))
    end
    assert.is_true(successes >= 12)
  end)

  it("give the same lists of places", function()
    for _, places in ipairs(shapesOf { 5, 5, 20.5, 9, 40, 30 }) do
      assert.is_true(agrees(function() win:drawImages(image, places) end))
      places[3] = "20"
      assert.is_false(agrees(function() win:drawImages(image, places) end))
    end
  end)

  it("are read in a coroutine too", function()
    local style = { color = { 0, 1, 0 }, outline = { width = 1 } }
    assert.is_true(agrees(function() coroutine.wrap(win.renderText)(win, 5, 5, "Hg", font, style) end))
  end)

  it("outlast a script that rebuilds the table and moves the stack while they are read", function()
    local style = { color = "#f00" }
    local function deepen(depth) return depth == 0 and 0 or 1 + deepen(depth - 1) end
    style.shadow = setmetatable({}, {
      __index = function()
        for i = 1, 100 do style["key" .. i] = i end
        for i = 1, 100 do style["key" .. i] = nil end
        deepen(5000)
        collectgarbage()
      end,
    })
    assert.is_true(frame(function() win:renderText(5, 5, "Hg", font, style) end):count() > 0)
  end)
end)
