local bonsai = require "bonsai"
local files = require "spec.support.files"
local process = require "spec.support.process"
local sheets = require "spec.support.sheets"

local function range(first, last)
  local characters = {}
  for code = first, last do characters[#characters + 1] = utf8.char(code) end
  return table.concat(characters)
end

describe("font:bake", function()
  local SAMPLES = { "AVATAR To Wave, 123.", "office fjord", "Ty 你好 😀" }
  local CHARS = range(32, 126) .. "你好😀"
  local dejavu
  setup(function() dejavu = bonsai.loadFont(files.fonts.dejavu, 40) end)

  it("keeps each advance and kerning pair to the nearest pixel", function()
    local scratch <close> = files.scratch()
    for _, file in ipairs { files.fonts.dejavu, files.fonts.noto, files.fonts.inter } do
      local font, letters = bonsai.loadFont(file, { size = 40, features = { tnum = true } }), "AVTLYoey1."
      local report = font:bake(scratch "a.fnt", { chars = letters })
      local baked, kernings = bonsai.loadFont(scratch "a.fnt"), 0
      for first in letters:gmatch "." do
        assert.near(font:measure(first), baked:measure(first), 0.5)
        for second in letters:gmatch "." do
          local function kerning(of) return of:measure(first .. second) - of:measure(first) - of:measure(second) end
          assert.near(kerning(font), kerning(baked), 0.501)
          if kerning(baked) ~= 0 then kernings = kernings + 1 end
        end
      end
      assert.is_true(kernings > 10 and report.kernings >= kernings)
      assert.near(font:metrics().lineHeight, baked:metrics().lineHeight, 0.5)
    end
  end)

  it("bakes a baked font to the same rows", function()
    local scratch <close> = files.scratch()
    dejavu:bake(scratch "a.fnt")
    bonsai.loadFont(scratch "a.fnt"):bake(scratch "b.fnt")
    assert.equal(files.read(scratch "a.fnt"):match "kernings .*", files.read(scratch "b.fnt"):match "kernings .+")
  end)

  it("takes glyphs from the fallbacks, and reports characters that no font has", function()
    local scratch <close> = files.scratch()
    local report = dejavu:bake(scratch "a.fnt", { chars = "aa\n你\u{10FFFD}", size = 20 })
    assert.same({ glyphs = 3, pages = 1, kernings = 0, missing = "\u{10FFFD}" }, report)
    local baked = bonsai.loadFont(scratch "a.fnt", { fallback = false })
    assert.same({ 20, true, 20 }, { baked:size(), baked:has "a 你", (baked:measure "你") })
  end)

  it("loads in LÖVE with the same widths", function()
    if not select(2, files.run "command -v love") then return pending "needs love" end
    local scratch <close> = files.scratch()
    assert.is_true(dejavu:bake(scratch "a.fnt", { chars = CHARS, pageSize = 128, outline = { width = 2 } }).pages > 1)
    files.write(scratch "conf.lua", "function love.conf(t) t.modules.audio = false end")
    files.write(scratch "main.lua", [[
      function love.errorhandler(message) print(message) end
      local font = love.graphics.newFont "a.fnt"
      for i = 2, #arg + 1 do print("size", font:getWidth(arg[i] or ""), font:getHeight()) end
      love.event.quit()
    ]])
    local output = process.run("love .", {
      folder = scratch.path, display = true, args = SAMPLES, env = { LD_PRELOAD = false, HOME = scratch.path },
    })
    local baked, sizes = bonsai.loadFont(scratch "a.fnt"), output:gmatch "size\t(%d+)\t(%d+)"
    for _, sample in ipairs(SAMPLES) do
      local width, height = sizes()
      assert.near(assert(tonumber(width), output), baked:measure(sample), 1e-3)
      assert.near(tonumber(height), baked:metrics().lineHeight, 1e-3)
    end
  end)

  it("reports rising progress that ends at 1, even if the callback closes the font", function()
    local scratch <close> = files.scratch()
    local font, seen = bonsai.loadFont(files.fonts.cjk, 12), {}
    local report = font:bake(scratch "a.fnt", {
      chars = range(0x4E00, 0x4E00 + 999),
      progress = function(done)
        assert.is_true(done > (seen[#seen] or -1))
        seen[#seen + 1] = done
        font:close()
      end,
    })
    assert.same({ 1001, 1, true }, { report.glyphs, seen[#seen], #seen > 20 and #seen <= 101 })
  end)

  describe("leaves an old font whole, and no other file,", function()
    local function assertUntouched(pattern, spoil)
      local scratch <close> = files.scratch()
      dejavu:bake(scratch "a.fnt", { size = 10 })
      files.makeFolder(scratch "a_2.png")
      local before = files.contents(scratch.path)
      assert.matches(pattern, spoil(scratch "a.fnt"))
      assert.same(before, files.contents(scratch.path))
    end

    it("when a later page cannot be written", function()
      assertUntouched("a_2%.png': it is a folder", function(path)
        return sheets.failure(dejavu.bake, dejavu, path, { pageSize = 64 })
      end)
    end)

    it("when the disk fills", function()
      assertUntouched("a_0%.png': File too large", function(path)
        local source = ("print(pcall(function() require 'bonsai'.loadFont(%q, 40):bake(%q) end))")
        return (process.code(source:format(files.fonts.dejavu, path), {
          wrapper = [[sh -c 'trap "" XFSZ; ulimit -f 8; exec "$@"' sh]],
        }))
      end)
    end)

    it("when the callback raises", function()
      assertUntouched("enough", function(path)
        return sheets.failure(dejavu.bake, dejavu, path, { progress = function(done) assert(done < 0.9, "enough") end })
      end)
    end)

    it("when a glyph does not fit the page", function()
      assertUntouched("larger 'pageSize' than 16", function(path)
        return sheets.failure(dejavu.bake, dejavu, path, { pageSize = 16 })
      end)
    end)
  end)

  for _, path in ipairs(sheets.PATHS) do
    it("draws as the font did on the " .. path .. " path, from several pages and with an outline", function()
      local scratch <close> = files.scratch()
      local win <close> = sheets.window(path, 80, 64)
      for _, outline in ipairs { false, { width = 2, color = "#ff0000" } } do
        dejavu:bake(scratch "a.fnt", { chars = CHARS, pageSize = 128, padding = 0, outline = outline or nil })
        local baked = bonsai.loadFont(scratch "a.fnt")
        for character in ("g.W😀"):gmatch(utf8.charpattern) do
          local style = { outline = outline, anchor = "baseline" }
          local original = sheets.draw(win, 8, 48, character, dejavu, style)
          local copy, worst, ink = sheets.draw(win, 8, 48, character, baked, { anchor = "baseline" }), 0, 0
          for at = 0, 80 * 64 - 1 do
            local a, b = { original(at % 80, at // 80) }, { copy(at % 80, at // 80) }
            for i = 1, 3 do worst = math.max(worst, math.abs(a[i] - b[i])) end
            ink = ink + a[1]
          end
          assert.is_true(ink > 1000 and worst <= 3, ("%s differs by %d"):format(character, worst))
        end
      end
    end)
  end
end)
