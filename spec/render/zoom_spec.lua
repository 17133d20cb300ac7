-- Text that zooms moves smoothly, and text at rest is drawn the same whatever else is.
local drawing = require "spec.support.drawing"
local pictures = require "spec.support.pictures"

local font = drawing.font(32)
local win, frame = drawing.on(pictures.paths[1], 330, 150)

local function fresh(draw)
  frame(function() end)
  return frame(draw)
end

local SCALERS = {
  ["its own scale"] = function(x, y, text, scale) win:renderText(x, y, text, font, { scale = scale }) end,
  ["the stack's scale"] = function(x, y, text, scale)
    win:push()
    win:translate(x, y)
    win:scale(scale)
    win:renderText(0, 0, text, font)
    win:pop()
  end,
}

for name, drawScaled in pairs(SCALERS) do
  describe("text under " .. name, function()
    it("moves under half a pixel a frame as a slow zoom starts and stops, and then is sharp", function()
      local cases = {
        { 1, 1.012, 20, 20 }, { 1.3, 1.312, 20.45, 20.45 }, { 1.488, 1.5, 10.5, 10.5 }, { 1.012, 1, 20.4, 20.4 },
        { 0.994, 1.006, 20.3, 20.3 }, { 1.72, 1.708, 9.6, 9.55 },
      }
      -- Each string changes to the next size of bitmap at a scale of its own, which may be as it comes to rest.
      for _ = 1, 8 do cases[#cases + 1] = { 1.988, 2, 5.45, 5.45 } end
      for index, case in ipairs(cases) do
        local from, to, x, y = table.unpack(case)
        local function at(scale) return function() drawScaled(x, y, "Wave 2" .. (" "):rep(index), scale) end end
        local _, lastX, lastY = fresh(at(from)):ink()
        local picture
        for step = -1, 18 do
          picture = frame(at(step >= 12 and to or from + (to - from) * math.max(step, 0) / 12))
          local _, nowX, nowY = picture:ink()
          local moved = math.sqrt((nowX - lastX) ^ 2 + (nowY - lastY) ^ 2)
          assert.is_true(moved < 0.5, ("%g px at step %d from %g"):format(moved, step, from))
          lastX, lastY = nowX, nowY
        end
        drawing.same(fresh(at(to)), picture)
      end
    end)

    it("is sharp in the first frame after a quick zoom", function()
      local function at(scale) return function() drawScaled(20, 20, "Wave 2", scale) end end
      local sharp = fresh(at(1.5))
      for step = 5, 0, -1 do frame(at(1.5 - step * 0.02)) end
      drawing.same(sharp, frame(at(1.5)))
    end)

    it("gives the same picture for the same calls, however many scales are near each other", function()
      for _, count in ipairs { 4, 40 } do
        for _, textOf in ipairs { function() return "Hi" end, tostring } do
          local function draw()
            for i = 1, count do drawScaled(i % 8 * 35, i // 8 * 18, textOf(i), 1.48 + 0.08 * i / count) end
          end
          local first = fresh(draw)
          for _ = 1, 3 do drawing.same(first, frame(draw)) end
        end
      end
    end)

    it("is sharp at once when it appears beside a still label of nearly its scale", function()
      local function draw()
        drawScaled(10, 10, "One", 1.5)
        drawScaled(10, 70, "Two", 1.52)
      end
      local sharp = fresh(draw)
      fresh(function() drawScaled(10, 10, "One", 1.5) end)
      drawing.same(sharp, frame(draw))
    end)
  end)
end

describe("a label with a scale of its own", function()
  it("stays sharp while another zooms through that scale", function()
    local function still() win:renderText(10, 5, "Still", font, { scale = 1.5 }) end
    local sharp = fresh(still):crop(0, 0, 330, 70)
    for step = 0, 8 do
      drawing.same(sharp, frame(function()
        win:renderText(10, 80, "Moving", font, { scale = 1.46 + step / 100 })
        still()
      end):crop(0, 0, 330, 70))
    end
  end)

  it("rasterises nothing more as it zooms through a whole scale", function()
    local function uploadedAt(scale)
      pictures.frame(win, function() win:renderText(10, 10, "Pass", font, { scale = scale }) end)
      return win:stats().bytesUploaded
    end
    for _, scale in ipairs { 2.9, 2.95, 3.05, 3.1, 3.05 } do uploadedAt(scale) end
    assert.is_true(uploadedAt(3) < 400)
  end)

  it("reuses a few sizes while it zooms and its number changes", function()
    local uploaded = 0
    for step = 1, 200 do
      pictures.frame(win, function()
        win:renderText(10, 10, step % 2 == 0 and "01" or "10", font, { scale = 2.3 + step / 1000 })
      end)
      uploaded = uploaded + (win:stats().bytesUploaded > 400 and 1 or 0)
    end
    assert.is_true(uploaded < 30, uploaded .. " frames rasterised glyphs")
  end)
end)
