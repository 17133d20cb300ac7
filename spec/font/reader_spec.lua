local bonsai = require "bonsai"
local files = require "spec.support.files"
local process = require "spec.support.process"
local sheets = require "spec.support.sheets"

local failure = sheets.failure
local PAGE = sheets.picture { "#.#", "###", "#.#" }

local function descriptor(page)
  return sheets.forms.text {
    { "info", size = 4 }, { "common", lineHeight = 5, base = 4 }, { "page", id = 0, file = page },
    { "char", id = 72, x = 0, y = 0, width = 3, height = 3, xadvance = 4 },
  }
end

local function serve(archive)
  bonsai.setReader(function(path) return archive[path] end)
end

describe("files from memory", function()
  it("may be images, and a BMFont's pages", function()
    local image = bonsai.loadImage("page", { data = PAGE, filter = "nearest" })
    assert.same({ 3, 3 }, { image:size() })
    local font = bonsai.loadFont("font", { data = descriptor "gone.png", pages = { image } })
    image:close()
    assert.equal(3, select(2, font:bounds "H").width)
  end)

  it("get the errors that files get", function()
    assert.matches("image 'page': the file ends", failure(bonsai.loadImage, "page", { data = PAGE:sub(1, -2) }))
    assert.matches("'data' must be a string", failure(bonsai.loadImage, "page", { data = {} }))
  end)
end)

describe("a script's reader", function()
  after_each(function() bonsai.setReader(nil) end)

  it("gives fonts, images and pages in place of the disk, until it is ended", function()
    serve { ["ui/sans"] = files.read(files.fonts.noto), ["ui/font.fnt"] = descriptor "p.tga", ["ui/p.tga"] = PAGE }
    assert.equal("Noto Sans", bonsai.loadFont "ui/sans":info().family)
    assert.equal(3, (bonsai.loadImage "ui/p.tga":size()))
    assert.same({ "ui/p.tga" }, bonsai.loadFont "ui/font.fnt":info().pages)
    assert.matches("DejaVuSans.ttf': the reader has no such file", failure(bonsai.loadFont, files.fonts.dejavu))
    assert.equal("DejaVu Serif", bonsai.systemFont "DejaVu Serif":info().family)
    bonsai.setReader(nil)
    assert.equal("DejaVu Sans", bonsai.loadFont(files.fonts.dejavu):info().family)
    assert.matches("'reader' must be a function or nil", failure(bonsai.setReader, "game.zip"))
  end)

  it("is asked for a page as an archive would name it", function()
    for name, path in pairs {
      ["./p.tga"] = "ui/fonts/p.tga", ["..\\art\\p.tga"] = "ui/art/p.tga", ["C:\\work\\p.tga"] = "ui/fonts/p.tga",
      ["P.TGA"] = "ui/fonts/p.tga", ["TITLE_0.TGA"] = "ui/fonts/Title_0.tga",
    } do
      serve { ["ui/fonts/Title.fnt"] = descriptor(name), [path] = PAGE }
      assert.same({ path }, bonsai.loadFont "ui/fonts/Title.fnt":info().pages)
    end
    serve { ["ui/font.fnt"] = descriptor "p.tga" }
    assert.matches("its page 'ui/p.tga' is missing", failure(bonsai.loadFont, "ui/font.fnt"))
  end)

  it("may raise, yield or return nonsense, for a page too", function()
    for message, misbehave in pairs {
      ["the reader failed: .*bad sector"] = function() error "bad sector" end,
      ["the reader failed: code 7"] = function()
        error(setmetatable({}, { __tostring = function() return "code 7" end }))
      end,
      ["the reader failed: .*yield"] = coroutine.yield,
      ["must return a string or nil, got number"] = function() return 7 end,
    } do
      bonsai.setReader(function(path) return path == "font.fnt" and descriptor "p.tga" or misbehave() end)
      assert.matches("'p.tga'.*" .. message, coroutine.wrap(failure)(bonsai.loadFont, "font.fnt"))
      assert.matches("'p.tga'.*" .. message, coroutine.wrap(failure)(bonsai.loadImage, "p.tga"))
    end
  end)

  it("may load files itself, end itself, and close what the call was given", function()
    local fallback = bonsai.loadFont(files.fonts.mono)
    bonsai.setReader(function(path)
      if path == "font.fnt" then return descriptor "p.tga" end
      bonsai.setReader(nil)
      bonsai.loadFont(files.fonts.noto):close()
      fallback:close()
      collectgarbage()
      return PAGE
    end)
    assert.matches("got a closed one", failure(bonsai.loadFont, "font.fnt", { fallback = { fallback } }))
  end)
end)

describe("a BMFont's page on disk", function()
  it("is found in any letter case, and its own spelling first", function()
    local scratch <close> = files.scratch()
    files.makeFolder(scratch "Art")
    files.write(scratch "Art/Шрифт_0.Tga", PAGE)
    for _, name in ipairs { "Art/Шрифт_0.Tga", "art/шрифт_0.tga", "ART\\ШРИФТ_0.TGA" } do
      assert.is_true(bonsai.loadFont(files.write(scratch "font.fnt", descriptor(name))):has "H", name)
    end
    files.write(scratch "P.TGA", "not a picture")
    files.write(scratch "p.tga", PAGE)
    assert.is_true(bonsai.loadFont(files.write(scratch "font.fnt", descriptor "p.tga")):has "H")
  end)
end)

describe("the collector", function()
  -- In a process with a small heap of its own. Each font takes 4 MiB outside it.
  local function mostAlive(setup)
    local output = process.code(([[
      local bonsai = require "bonsai"
      %s
      local alive, most = setmetatable({}, { __mode = "v" }), 0
      for i = 1, 40 do
        alive[i] = load(i)
        local count = 0
        for _ in pairs(alive) do count = count + 1 end
        most = math.max(most, count)
      end
      print(most)
    ]]):format(setup))
    return assert(tonumber(output), output)
  end

  it("is told what a font's pages cost", function()
    assert.is_true(mostAlive(([[
      local page = bonsai.loadImage { width = 1024, height = 1024, pixels = ("\255\0\0\128"):rep(1024 * 1024) }
      local function load() return bonsai.loadFont("font", { data = %q, pages = { page } }) end
    ]]):format(descriptor "p.tga")) < 15)
  end)

  it("is told what a font's file costs", function()
    local scratch <close> = files.scratch()
    assert.is_true(mostAlive(([[
      local path = %q
      local function load(i)
        local file = io.open(path, "ab")
        file:write(i)
        file:close()
        return bonsai.loadFont(path)
      end
    ]]):format(files.write(scratch "large.ttf", files.read(files.fonts.mono) .. ("\0"):rep(4 << 20)))) < 15)
  end)
end)
