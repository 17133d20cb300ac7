local bonsai = require "bonsai"
local files = require "spec.support.files"
local process = require "spec.support.process"

local function writeSamples(scratch)
  files.makeFolder(scratch "fonts")
  files.makeFolder(scratch "images")
  files.write(scratch "fonts/Title.ttf", files.read(files.fonts.dejavu))
  files.write(scratch "hyph_de.dic", "UTF-8\n1be\n1gren\n")
  local mono = bonsai.loadFont(files.fonts.mono, { size = 8, antialias = false })
  mono:bake(scratch "fonts/pixel.fnt", { size = 12 })

  local function paint(name, width, height, draw)
    local win <close> = bonsai.createWindow { headless = true, width = width, height = height }
    win:clear { 0, 0, 0, 0 }
    draw(win)
    win:screenshot(scratch(name))
  end
  paint("fonts/sheet.png", 128, 48, function(win)
    for cell = 0, 94 do
      win:renderText(cell % 16 * 8 + 1, cell // 16 * 8 + 6, string.char(32 + cell), mono, { anchor = "baseline" })
    end
  end)
  paint("images/coin.png", 32, 32, function(win) win:drawCircle(16, 16, 15, "#fc0") end)
  paint("images/panel.png", 48, 48, function(win) win:drawRect(0, 0, 48, 48, { color = "#248", radius = 4 }) end)
end

describe("the docs", function()
  local scratch
  setup(function()
    scratch = files.scratch()
    writeSamples(scratch)
  end)
  teardown(function() local _ <close> = scratch end)

  it("name every key of a style, as its type does", function()
    local _, problem = pcall(bonsai.newText, "", nil, { unknown = true })
    local manual = files.read "docs/layout.md" .. files.read "docs/drawing.md" .. files.read "docs/effects.md"
    local types, absent = "", {}
    for _, path in ipairs(files.list("lua/bonsai/types", "%.lua$")) do types = types .. files.read(path) end
    for key in problem:match "its keys are (.*)%)":gmatch "%a+" do
      local isInManual = manual:find("`" .. key .. "[` ]")
      if not isInManual or not types:find("@field " .. key .. "?", 1, true) then absent[#absent + 1] = key end
    end
    assert.same({}, absent)
  end)

  for _, page in ipairs { "README.md", table.unpack(files.list("docs", "%.md$")) } do
    local text = files.read(page)

    for start, block in text:gmatch "()```lua\r?\n(.-)```" do
      local lineBreaks = text:sub(1, start):gsub("[^\n]", "") .. "\n"
      it(("run the block at %s:%d"):format(page, #lineBreaks), function()
        files.write(scratch "block.lua", lineBreaks .. block) -- so that an error has the page's line number
        local output, succeeded = process.script(process.root .. "/spec/support/doc_block.lua",
          { folder = scratch.path, args = { "block.lua" }, env = { BONSAI_HEADLESS = "1" } })
        assert(succeeded, output)
        for promised in block:gmatch "%-%-> ([^\n]+)" do assert.matches(promised, output, 1, true) end
      end)
    end

    it("have no broken link in " .. page, function()
      local broken = {}
      for target in text:gsub("```.-```", ""):gmatch "%]%(([^#:)]+)[#)]" do
        if not files.exists((page:match ".*/" or "") .. target) then broken[#broken + 1] = target end
      end
      assert.same({}, broken)
    end)
  end
end)
