local bonsai = require "bonsai"
local arguments = require "bonsai.cli.arguments"
local failure = require "bonsai.cli.failure"
local fonts = require "bonsai.cli.fonts"
local paths = require "bonsai.cli.paths"

local SECONDS_BEFORE_PROGRESS, MOST_MISSING_SHOWN = 0.25, 20

local function characters(given)
  local path = given["chars-file"]
  if not path then return given.chars end
  local text = paths.read(path):gsub("^\u{FEFF}", "")
  if bonsai.decode(text, "UTF-8") ~= text then
    error(("'%s' is not UTF-8; save it in that encoding"):format(path), 0)
  end
  return text .. (given.chars or "")
end

---Shows a line of progress on stderr once the job has proved long.
local function bake(given)
  local start, showsProgress = bonsai.now(), false
  local function showProgress(done)
    if bonsai.now() - start < SECONDS_BEFORE_PROGRESS then return end
    showsProgress = true
    io.stderr:write(("\rBaking %3d%%"):format(math.floor(done * 100)))
  end

  local font, color = fonts.open(given), given["outline-color"]
  local succeeded, report = pcall(font.bake, font, given.output, {
    chars = characters(given), size = given.size, pageSize = given["page-size"], padding = given.padding,
    outline = (given.outline or color) and { width = given.outline, color = color },
    language = given.language, progress = showProgress,
  })
  if showsProgress then io.stderr:write "\n" end
  return succeeded and report or error(report, 0)
end

---@param character string in UTF-8
---@return integer
local function codePoint(character)
  local value = character:byte() % (#character == 1 and 128 or 2 ^ (7 - #character))
  for i = 2, #character do value = value * 64 + character:byte(i) % 64 end
  return math.floor(value)
end

---@param missing string
local function warnOfMissing(missing)
  local names = {}
  for character in missing:gmatch "[^\128-\191][\128-\191]*" do
    names[#names + 1] = ("U+%04X"):format(codePoint(character))
  end
  failure.warn(("left out %d that no font has: %s%s"):format(#names,
    table.concat(names, " ", 1, math.min(#names, MOST_MISSING_SHOWN)), #names > MOST_MISSING_SHOWN and " ..." or ""))
end

---@type bonsai.cli.Command
return {
  name = "bake",
  about = "Export a font as a BMFont",
  operands = {
    { name = "font", about = fonts.about },
    { name = "output", about = "the .fnt file to write; its pages go beside it", read = arguments.fileEndingIn ".fnt" },
  },
  options = {
    { name = "size", value = "PIXELS", about = "the em (16, or a bitmap font's own)",
      read = arguments.number(1, 16384) },
    { name = "chars", value = "TEXT", about = "the characters to bake (printable ASCII)" },
    { name = "chars-file", value = "FILE", about = "a UTF-8 file whose characters to bake" },
    { name = "bold", about = "the bold style" },
    { name = "italic", about = "the italic style" },
    fonts.face,
    { name = "outline", value = "PIXELS", about = "an outline's width", read = arguments.number(0, 256) },
    { name = "outline-color", value = "COLOR", about = "as in '#203040' (black)" },
    { name = "page-size", value = "PIXELS", about = "a page's side (the smallest that fits, up to 2048)",
      read = arguments.number(1, 8192) },
    { name = "padding", value = "PIXELS", about = "between glyphs (1)", read = arguments.number(0, 256) },
    { name = "language", value = "TAG", about = "chooses regional forms and fallback fonts, as in ja" },
  },
  run = function(given)
    local report = bake(given)
    if report.missing ~= "" then warnOfMissing(report.missing) end
    print(("Wrote %s: glyphs %d, kerning pairs %d, pages %d")
      :format(given.output, report.glyphs, report.kernings, report.pages))
  end,
}
