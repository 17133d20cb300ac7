-- A colour's table holds its numbers and nothing else.
local bonsai = require "bonsai"
local drawing = require "spec.support.drawing"
local pictures = require "spec.support.pictures"

describe("a colour with keys beside its numbers", function()
  local win, font = drawing.on(pictures.paths[1]), drawing.font(12)

  it("is an error that shows the right form, wherever a colour is read", function()
    local image = drawing.image(1, 1, function() return 0, 0, 0, 255 end)
    local added = { 1, 0, 0 }
    added.size = 50
    for _, color in ipairs { { 1, 0, 0, size = 50 }, { 1, 0, 0, 0.5, size = 50 }, { 1, 0, size = 50 }, added } do
      for _, call in ipairs {
        function() win:renderText(0, 0, "a", font, color) end,
        function() win:renderText(0, 0, "a", font, { color = color }) end,
        function() win:renderText(0, 0, "a", font, { outline = { color = color } }) end,
        function() win:renderText(0, 0, bonsai.newText("a", font), color) end,
        function() win:drawRect(0, 0, 1, 1, color) end,
        function() win:drawImage(image, 0, 0, color) end,
        function() font:measure("a", color) end,
        function() bonsai.color(color) end,
      } do
        assert.error_matches(call, "{color = {r, g, b}, size = ...}", 1, true)
      end
    end
  end)

  it("has its like in any other list of numbers", function()
    for _, key in ipairs { "anchor", "scale", "tabs" } do
      assert.error_matches(function() win:renderText(0, 0, "a", font, { [key] = { 1, 2, z = 3 } }) end,
        "has the key 'z' beside them")
    end
  end)

  it("is an error for a fifth number too", function()
    assert.error_matches(function() bonsai.color { 1, 0, 0, 1, 1 } end, "has more in it")
  end)

  it("is no error when its numbers were set out of order, or a key was removed", function()
    local emptied = { 1, 0, 0, size = 50 }
    emptied.size = nil
    for _, color in ipairs { { [3] = 0, [2] = 0, [1] = 1 }, { [1] = 1, [2] = 0, [3] = 0, [4] = 1 }, emptied } do
      assert.same({ 1, 0, 0, 1 }, bonsai.color(color))
    end
  end)
end)
