local bonsai = require "bonsai"
local arguments = require "bonsai.cli.arguments"
local failure = require "bonsai.cli.failure"
local fonts = require "bonsai.cli.fonts"

---Prints nothing for what does not apply.
local function row(label, value)
  if value == nil or value == "" then return end
  if type(value) == "boolean" then value = value and "yes" or "no" end
  print(("%-16s %s"):format(label, type(value) == "number" and ("%g"):format(value) or value))
end

local function sortedKeys(map)
  local keys = {}
  for key in pairs(map) do keys[#keys + 1] = key end
  table.sort(keys)
  return keys
end

---@param font bonsai.Font
local function describeFont(font)
  local info, metrics = font:info(), font:metrics()
  row("family", info.family)
  row("style", info.style)
  row("format", info.format)
  row("faces", info.faces)
  row("glyphs", info.glyphs)
  row("colour", info.color)
  row("not drawn", info.unsupported)
  row("native size", info.nativeSize)
  row("pages", table.concat(info.pages, ", "))
  row("metrics", ("at size %g: line height %.4g, ascent %.4g, descent %.4g, capitals %.4g")
    :format(font:size(), metrics.lineHeight, metrics.ascent, metrics.descent, metrics.capHeight))
  for _, tag in ipairs(sortedKeys(info.axes)) do
    local axis = info.axes[tag]
    row("axis " .. tag, ("%g to %g, default %g"):format(axis.min, axis.max, axis.default))
  end
  row("features", table.concat(sortedKeys(info.features), " "))
end

local function describeEmojiFont()
  local opened, font = pcall(bonsai.systemFont, "emoji")
  local info = opened and font:info()
  if not info or not (info.color or font:has "😀") then return "no font is installed" end
  return info.unsupported and ("%s cannot be drawn: %s"):format(info.family, info.unsupported) or info.family
end

---@param path? string
local function describeHardware(path)
  local win = failure.call(bonsai.createWindow, { headless = true, width = 16, height = 16, path = path })
  local info = win:info()
  win:close()
  row("bonsai", bonsai.version)
  row("renderer", info.renderer)
  row("OpenGL", info.version)
  row("path", info.path)
  row("reason", info.reason)
  row("shaders", info.shaders)
  row("canvases", info.canvases)
  row("largest texture", info.maxTextureSize)
  row("emoji", describeEmojiFont())
end

---@type bonsai.cli.Command
return {
  name = "info",
  about = "Report what OpenGL and the emoji font can do here, or a font's facts",
  operands = { { name = "font", about = fonts.about, optional = true } },
  options = { fonts.face, arguments.path },
  run = function(given)
    if given.font then describeFont(fonts.open(given)) else describeHardware(given.path) end
  end,
}
