-- The FONT operand that `bake` and `info` share.
local bonsai = require "bonsai"
local arguments = require "bonsai.cli.arguments"
local failure = require "bonsai.cli.failure"
local paths = require "bonsai.cli.paths"

local fonts = {}

fonts.about = "a font file, or an installed family such as sans"

---@type bonsai.cli.Parameter
fonts.face = { name = "face", value = "N", about = "which font of a collection (1)", read = arguments.number(1, 65535) }

---@param given table<string, any> `font`, and any of `face`, `bold` and `italic`
---@return bonsai.Font
function fonts.open(given)
  local name = given.font
  local isFile = paths.exists(name) or name:find "[/\\]" or name:find "%.%a%w*$"
  return failure.call(isFile and bonsai.loadFont or bonsai.systemFont, name,
    { face = given.face, bold = given.bold, italic = given.italic })
end

return fonts
