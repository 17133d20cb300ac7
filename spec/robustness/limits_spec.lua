local files = require "spec.support.files"
local process = require "spec.support.process"

local PRELUDE = ([[
  local bonsai = require "bonsai"
  local win = bonsai.createWindow { headless = true, width = 64, height = 64 }
  local font = bonsai.loadFont(%q)
  local function draw(style, text) win:renderText(0, 0, text or "a", font, style) end
  local function list(count, item) local items = {} for i = 1, count do items[i] = item or i end return items end
  local function tags(count) local set = {} for i = 1, count do set["t" .. i] = 1 end return set end
  local function doubled(value, double) for _ = 1, 60 do value = double { value, value } end return value end
  local function file(bytes, offset)
    local stream <close> = assert(io.open("file", "wb"))
    return stream:seek("set", offset) and stream:write(bytes) and "file"
  end
]]):format(files.fonts.dejavu)

-- Code that goes past a limit, and what its error says.
local EXCESSES = {
  { [[draw(nil, ("a"):rep((64 << 20) + 1))]], "limit of 64 MiB" },
  { [[bonsai.markup(doubled(("a"):rep(1 << 20), function(pair) return pair end))]], "limit of 64 MiB" },
  { [[draw { size = 16385 }]], "'size' must be from 0.01 to 16384" },
  { [[draw { outline = { width = 257 } }]], "'width' must be from 0 to 256" },
  { [[draw { glow = { radius = 257 } }]], "'radius' must be from 0 to 256" },
  { [[draw { outline = list(5, {}) }]], "limit of 4 outlines" },
  { [[draw { tabs = list(9) }]], "limit of 8 stops" },
  { [[win:drawRect(2e12, 0, 1, 1)]], "'x' must be from -1e+12 to 1e+12" },
  { [[bonsai.markup(("[b]"):rep(65) .. ("[/]"):rep(65))]], "64" },
  { [[local span = {} span[1] = span bonsai.markup(span)]], "64" },
  { [[bonsai.markup(doubled("", function(pair) return pair end))]], "limit of 1048576 tags" },
  { [[doubled(bonsai.markup "[link=a][/]", bonsai.markup)]], "limit of 1048576 links" },
  { [[for _ = 1, 257 do win:push() end]], "256" },
  { [[bonsai.createWindow { headless = true, width = 16385 }]], "'width' must be from 1 to 16384" },
  { [[bonsai.createWindow { headless = true, width = 16384, height = 4097 }]], "limit of 67108864 pixels" },
  { [[win:setSize(16384, 4097)]], "limit of 67108864 pixels" },
  { [[win:newCanvas(16384, 4097)]], "67108864 in all" },
  { [[bonsai.loadImage(file("\137PNG\r\n\26\n" .. (">I4c4I4I4BBI7"):pack(13, "IHDR", 16384, 16384, 8, 6, 0)))]],
    "67108864 in all" },
  { [[bonsai.loadImage(file("x", 1 << 30))]], "limit of 1024 MiB" },
  { [[bonsai.loadFont(file("x", 1 << 30))]], "limit of 1024 MiB" },
  { [[bonsai.loadFont(file "info size=8\ncommon lineHeight=8 base=8 pages=1\npage id=2000000000 file=a\n")]],
    "to 1023" },
  { [[bonsai.systemFont("sans", { fallback = list(257, font) })]], "limit of 256 fonts" },
  { [[bonsai.systemFont("sans", { features = tags(65) })]], "limit of 64 entries" },
  { [[font:bake("out.fnt", { size = 9000, chars = "W" })]], "limit of 8192 pixels a side" },
}

-- The sanitizers reserve terabytes of addresses, and so can have no cap on them.
local CAPS = "ulimit -t 60 && " .. (os.getenv "LD_PRELOAD" and "" or "ulimit -d 1500000 && ")

local function runCapped(code)
  local scratch <close> = files.scratch()
  local output, succeeded = process.code(PRELUDE .. code, { folder = scratch.path, wrapper = CAPS, timeout = 300 })
  assert(succeeded, output)
  return output
end

describe("limits, under a cap on memory and processor time,", function()
  it("refuse what is past them", function()
    local calls = {}
    for i, excess in ipairs(EXCESSES) do
      calls[i] = ("print(select(2, pcall(function() %s end))) win:present() collectgarbage()"):format(excess[1])
    end
    local messages = runCapped(table.concat(calls, "\n")):gmatch "(.-)\n"
    for _, excess in ipairs(EXCESSES) do
      local message = messages():gsub("^%S+ ", "")
      assert(message:find(excess[2], 1, true), excess[1] .. " gave: " .. message)
    end
  end)

  it("let the extremes below them be drawn", function()
    assert.equal("done\n", runCapped [[
      for _, piece in ipairs { "a", "aא", "\u{301}", "\t", "\u{2067}a" } do
        draw({ width = 50, reveal = 9000, outline = {} }, piece:rep(100000))
      end
      for _, scale in ipairs { 1e-9, 1, 1e9 } do
        for _, size in ipairs { 0.01, 16384 } do
          draw { size = size, scale = scale, outline = { width = 256 }, glow = { radius = 256 }, opacity = 0.5 }
        end
      end
      for i = 1, 1000 do draw { size = 8 + i / 16 } end
      win:present()
      print "done"
    ]])
  end)

  it("are all in the manual", function()
    local manual = files.read "docs/limits.md"
    for name in files.read "src/base/limits.h":gmatch "(MAX_[%u_]+) =" do assert(manual:find(name), name) end
  end)
end)
