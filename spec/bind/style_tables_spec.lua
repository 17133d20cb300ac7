-- How colour and style tables are read.
local bonsai = require "bonsai"
local drawing = require "spec.support.drawing"

local font = drawing.font(16)

local function inheriting(own, base)
  return setmetatable(own, { __index = base })
end

describe("a colour's channel", function()
  local function byteOf(channel) return math.floor(bonsai.color({ 0, 0, channel })[3] * 255 + 0.5) end

  it("goes to the nearest byte, and up from a half", function()
    for byte = 0, 255 do
      for _, off in ipairs { -0.49, 0, 0.49 } do assert.equal(byte, byteOf((byte + off) / 255)) end
    end
    assert.same({ 26, 77, 128, 179, 230 }, { byteOf(0.1), byteOf(0.3), byteOf(0.5), byteOf(0.7), byteOf(0.9) })
    assert.same({ 0, 255 }, { byteOf(-1.5), byteOf(1.5) })
  end)

  it("is refused in any place if it is no number near the range", function()
    for place = 1, 4 do
      for _, bad in ipairs { 2, -2, 256, 2 ^ 52, 0 / 0, math.huge, "1", true } do
        local color = { 0, 0, 0, 0 }
        color[place] = bad
        assert.error_matches(function() bonsai.color(color) end, "from 0 to 1")
      end
    end
  end)
end)

describe("a style", function()
  it("is refused where a key would be passed over", function()
    assert.error_matches(function() font:measure("a", { outline = { { width = 1 }, color = "#f00" } }) end, "not both")
    assert.error_matches(function() font:measure("a", { tabs = { width = 40 } }) end, "'tabs' must be a number or")
  end)
end)

describe("a style that inherits", function()
  local win, frame = drawing.on "geometry"
  local function label(style) return frame(function() win:renderText(10, 10, "Hg", font, style) end) end
  local whole = { color = "#f00", size = 30, outline = { width = 2, color = "#00f" } }

  it("takes each key from the nearest table that has it", function()
    local root = { color = "#0f0", size = 9, shadow = { x = 9 }, outline = inheriting({ width = 2 }, whole.outline) }
    root.__index, root.method = root, print
    local middle = setmetatable({ size = 30, shadow = false }, root)
    drawing.same(label(whole), label(inheriting({ color = "#f00" }, middle)))
  end)

  it("asks a function, and follows a long chain", function()
    local computed = inheriting({ size = 30 }, function(_, key) return whole[key] end)
    drawing.same(label(whole), label(computed))
    local style = computed
    for _ = 1, 20 do
      style = inheriting({}, style)
      drawing.same(label(whole), label(style))
    end
  end)

  it("may have a metatable with no base, or be a base itself", function()
    local base = { color = "#f00", size = 30, outline = whole.outline }
    base.__index = base
    drawing.same(label(whole), label(base))
    drawing.same(label(whole), label(setmetatable(base, {})))
  end)

  it("has its own unknown keys, bad inherited values and loops reported", function()
    assert.error_matches(function() label(inheriting({ colour = 1 }, whole)) end, "unknown key 'colour'")
    assert.error_matches(function() label(inheriting({}, { size = "big" })) end, "'size' must be a number")
    local loop = {}
    assert.error_matches(function() label(inheriting(loop, loop)) end, "loop")
  end)

  it("makes no garbage", function()
    local style = inheriting({ color = "#f00" }, inheriting({}, whole))
    collectgarbage "stop"
    finally(function() collectgarbage "restart" end)
    win:renderText(10, 10, "Hg", font, style)
    local before = collectgarbage "count"
    for _ = 1, 10 do win:renderText(10, 10, "Hg", font, style) end
    local after = collectgarbage "count"
    assert.equal(before, after)
  end)
end)
