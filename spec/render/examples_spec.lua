-- The gallery and the shader example.
local bonsai = require "bonsai"
local files = require "spec.support.files"
local pictures = require "spec.support.pictures"
local process = require "spec.support.process"

local function render(name, path)
  local scratch <close> = files.scratch()
  local options = { args = { scratch "a.png" }, env = { BONSAI_PATH = path } }
  assert.same({ "", true }, { process.script("examples/" .. name .. ".lua", options) })
  return pictures.new(bonsai.loadImage(scratch "a.png"):pixels())
end

describe("the example", function()
  it("effects fills each card, alike on both paths", function()
    local geometry, immediate = render("effects", "geometry"), render("effects", "immediate")
    for card = 0, 15 do
      local left, top = 47 + card % 4 * 282, 77 + card // 4 * 162
      local middle = geometry:crop(left, top, 200, 40)
      assert.is_true(middle:count(function(r, g) return r + g > 300 end) > 100, "card " .. card)
      assert.is_true(pictures.difference(middle, immediate:crop(left, top, 200, 40)) <= 8, "card " .. card)
    end
  end)

  for _, path in ipairs(pictures.paths) do
    it("shader splits the screen under a translucent ring on the " .. path .. " path", function()
      local picture = render("shader", path)
      assert.same({ { 0xFF, 0xE6, 0x80 }, { 0xE4, 0xE8, 0xF4 } }, { picture:rgb(359, 170), picture:rgb(360, 170) })
      for _, x in ipairs { 230, 490 } do
        local sky, ring = picture:rgb(x - 30, 200), picture:rgb(x, 200)
        for channel, value in ipairs { 0xFF, 0x40, 0x70 } do
          assert.near((sky[channel] + value) / 2, ring[channel], 2)
        end
      end
    end)
  end
end)
