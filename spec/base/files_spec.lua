local bonsai = require "bonsai"
local files = require "spec.support.files"
local pictures = require "spec.support.pictures"
local process = require "spec.support.process"

describe("files, on every system", function()
  it("have UTF-8 names", function()
    local scratch <close> = files.scratch()
    local path, win = scratch "图 é.png", pictures.window("immediate", 7, 5)
    win:clear "#ff0000"
    win:screenshot(path)
    win:screenshot(path)
    win:present()
    assert.same({ ("\255\0\0\255"):rep(35), 7, 5 }, { bonsai.loadImage(path):pixels() })
    assert.is_true(select(2, bonsai.fileStamp(path)) > 50)
    assert.error_matches(function() bonsai.loadImage(scratch "圖 é.png") end, "圖 é.png': No such file", 1, true)
  end)

  it("can be replaced and deleted once they are loaded", function()
    local scratch <close> = files.scratch()
    local path = files.write(scratch "large.ttc", files.read(files.fonts.cjk))
    local font <close> = bonsai.loadFont(path, { size = 20, fallback = false })
    files.write(path, "no font")
    assert(os.remove(path))
    assert.equal(40, (font:measure "你好"))
  end)

  it("have a new stamp after each of two saves of one size in a second", function()
    local scratch <close> = files.scratch()
    local stamps = {}
    for save = 1, 3 do
      stamps[save] = bonsai.fileStamp(files.write(scratch "hud.lua", "return " .. save))
      bonsai.sleep(0.02)
    end
    assert.is_true(stamps[1] < stamps[2] and stamps[2] < stamps[3])
    assert.near(os.time(), stamps[3] / 1e9, 60)
  end)
end)

describe("bonsai.utf8Arguments", function()
  it("gives a script's own arguments", function()
    local script = 'io.write(table.concat(require "bonsai".utf8Arguments(arg), "|"))'
    assert.equal("one|two words", (process.code(script, { args = { "one", "two words" } })))
    assert.equal("", (process.code(script)))
  end)
end)
