-- Bad and extreme input to the drawing calls.
local bonsai = require "bonsai"
local drawing = require "spec.support.drawing"
local pictures = require "spec.support.pictures"
local scene = require "spec.support.scene"

local NAN = 0 / 0
local font, image = drawing.font(16), drawing.image(8, 8, function() return 255, 255, 255, 255 end)

describe("bad input to drawing", function()
  local win, frame = drawing.on(pictures.paths[1])

  local function refuses(pattern, call, ...)
    local arguments = table.pack(...)
    assert.error_matches(function() call(table.unpack(arguments, 1, arguments.n)) end, pattern)
  end

  it("names a colour's fault and its remedy, wherever the colour is", function()
    for _, case in ipairs {
      { { 255, 128, 0 }, "divide by 255" }, { { 1, 1, 1, 255 }, "divide by 255" }, { { 1, NAN, 1 }, "from 0 to 1" },
      { { 1, 1 }, "has a nil" }, { { 1, {}, 1 }, "has a table" }, { 0x1000000, "bonsai.rgba" }, { -1, "0xRRGGBB" },
      { 0.5, "0xRRGGBB" }, { "red", '"#rrggbb".*"red"' }, { "#12345", "#12345" }, { "#ggg", "#ggg" },
      { true, "boolean" },
    } do
      local color, pattern = table.unpack(case)
      refuses(pattern, win.renderText, win, 0, 0, "a", font, color)
      refuses(pattern, win.renderText, win, 0, 0, "a", font, { outline = { color = color } })
      refuses(pattern, win.drawRect, win, 0, 0, 1, 1, color)
      refuses(pattern, win.drawImage, win, image, 0, 0, { color = color })
      refuses(pattern, win.clear, win, color)
    end
    refuses("rgba", bonsai.rgba, 1 << 32)
    assert.same({ 1, 0, 0.2, 0.4 }, bonsai.rgba(0xFF003366))
  end)

  it("names a style's key", function()
    for pattern, style in pairs {
      colour = { colour = "#fff" }, size = { size = 0 }, opacity = { opacity = 50 }, rotation = { rotation = NAN },
      widht = { outline = { widht = 2 } }, ["'outline' must be a table"] = { outline = 2 }, scale = { scale = { 1 } },
      ["limit of 4"] = { outline = { {}, {}, {}, {}, {} } }, blur = { shadow = { blur = 1e9 } }, z = { z = math.huge },
      ["'from' and 'to'"] = { gradient = { from = "#fff" } }, animate = { animate = 1 }, anchor = { anchor = "middle" },
      ["animate's y"] = { animate = function() return 0, NAN end }, boom = { animate = function() error "boom" end },
    } do
      refuses(pattern, win.renderText, win, 0, 0, "a", font, style)
    end
    refuses("laid out already", win.renderText, win, 0, 0, bonsai.newText "a", { size = 9 })
    refuses("outline", win.drawRect, win, 0, 0, 1, 1, { outline = {} })
    refuses("source.*8 by 8", win.drawImage, win, image, 0, 0, { source = { 4, 4, 5, 1 } })
    refuses("slice", win.drawImage, win, image, 0, 0, { slice = 4 })
  end)

  it("names an argument", function()
    local closed = drawing.font(16)
    closed:close()
    refuses("'x'", win.renderText, win, NAN, 0, "a")
    refuses("'y'", win.renderText, win, 0, nil, "a")
    refuses("text.*nothing", win.renderText, win, 0, 0)
    refuses("font", win.renderText, win, 0, 0, "a", "#fff")
    refuses("closed", win.renderText, win, 0, 0, "a", closed)
    refuses("window", win.renderText, 0, 0, "a")
    refuses("image", win.drawImage, win, font, 0, 0)
    refuses("radius", win.drawCircle, win, 0, 0, -1)
    refuses("multiply", win.blend, win, "screen")
    refuses("16 numbers", win.transform, win, { 1, 2, 3 })
    refuses("no matching push", win.pop, win)
    refuses("pop missing", frame, function() for _ = 1, 257 do win:push() end end)
    refuses("too large", frame, function() for _ = 1, 9 do win:scale(1e6) end end)
    refuses("no%-such%-folder", win.screenshot, win, "no-such-folder/a.png")
  end)

  it("names a window's option", function()
    for pattern, options in pairs {
      widht = { widht = 5 }, width = { width = 0 }, path = { path = "vulkan" }, atlasBudget = { atlasBudget = 1000 },
      limit = { width = 16384, height = 16384 },
    } do
      options.headless = true
      refuses(pattern, bonsai.createWindow, options)
    end
  end)
end)

for _, path in ipairs(pictures.paths) do
  it("extreme numbers leave the " .. path .. " path drawing as before", function()
    local win, frame = drawing.on(path)
    local expected = frame(scene)
    local long = bonsai.newText(("word "):rep(300), font, { width = 100 })
    local rich = bonsai.markup("[u]a[/u]{1}[highlight=#fff]😀[/highlight]", { image })
    local numbers = { 0, 1, -1, 0.5, 7, 40, 1e-30, 1e-6, 3e4, -3e4, 1e9, -1e9 }
    math.randomseed(5)
    local function pick(list) return list[math.random(#list)] end
    local function n() return pick(numbers) end
    local function effect() return pick { 0.01, 1, 9 } end
    local transforms = {
      function() win:translate(n(), n(), n()) end, function() win:scale(n(), n()) end, function() win:scale(n()) end,
      function() win:rotate(n()) end, function() win:clip(n(), n(), n(), n()) end, function() win:snap(false) end,
      function()
        win:perspective(pick { 1e-6, 1, 300 })
        win:rotateX(n())
      end,
    }
    local draws = {
      function() win:renderText(n(), n(), "Ag", font) end,
      function()
        win:renderText(n(), n(), pick { "Ag", rich }, font, {
          scale = pick { 1, n() }, rotation = pick { 0, n() }, opacity = pick { 1, 0.5 }, time = n(),
          outline = pick { false, { width = effect() } }, glow = pick { false, { radius = effect() } },
          wave = pick { 0, 0, 3 }, vector = pick { false, false, true }, gradient = { from = 0, to = 255 },
        })
      end,
      function() win:renderText(n(), n(), "Ag", font, { animate = function() return n(), n(), n(), n() end }) end,
      function() win:renderText(n(), n(), long) end,
      function() win:drawRect(n(), n(), n(), n(), { radius = math.abs(n()), border = { width = effect() } }) end,
      function() win:drawArc(n(), n(), math.abs(n()), n(), n(), { width = math.abs(n()) }) end,
      function() win:drawLine(n(), n(), n(), n(), { width = math.abs(n()), cap = "round" }) end,
      function() win:drawImage(image, n(), n(), { scale = { n(), n() }, slice = pick { 1, 3 } }) end,
    }
    for _ = 1, 500 do
      for _ = 1, math.random(0, 3) do
        local succeeded, problem = pcall(pick(transforms))
        assert(succeeded or problem:find "too large", problem)
      end
      pick(draws)()
      win:present()
    end
    drawing.same(expected, frame(scene))
  end)
end
