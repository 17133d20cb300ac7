-- Arguments for random_calls.lua: mostly of the type that the stubs ask for, and now and then extreme, wrong, closed,
-- foreign or treacherous. No string is a path that leaves the current folder.
local samples = require "spec.support.samples"
local signatures = require "spec.support.signatures"

local values = {
  objects = {}, -- by class name: lists of what calls have returned, open or closed
  wildness = 0.08, -- the share of numbers that are extreme
  meddle = nil, -- what callbacks and metamethods do
  draw = nil, -- what is recorded
}

local random = math.random

local function pick(list)
  return list[random(#list)]
end

local function chance(probability)
  return random() < probability
end

values.pick, values.chance = pick, chance

local EXTREMES = {
  0, -0.0, -1, 0.01, 1e-6, 1e-30, 1e-45, 100, 255, 256, 257, 1000, 16384, 16385, 32768, 65536, 1e6, 2 ^ 31, 2 ^ 32,
  1e12, -1e12, -16384, -1e6, 1e38, 1e300, math.huge, -math.huge, 0 / 0, math.maxinteger, math.mininteger,
}
local PIECES = {
  "A", "a", "AVAWA ", "office ", " ", "\t", "\n", "\r\n", "12.5", "-", "\u{AD}", "\u{301}", "\u{200D}", "\u{202E}",
  "\u{2067}", "\u{FE0F}", "\u{FFFC}", "שלום ", "مرحبا ", "你好", "สวัสดี", "नमस्ते", "👋🏽", "🇯🇵", "\0", "\xFF", "\xE2\x82",
}
local TAGS = {
  "b", "i", "u", "s", "size=30", "size=1%", "size={n}", "font=a", "style=a", "style={style}", "link={v}", "color={v}",
  "highlight=#246", "gradient from=#fff to=#f80", "outline={n}", "shadow blur={n}", "glow={n}", "wave", "shake",
  "rainbow", "ruby=るび", "ruby={v}", "dots", "nobr", "lang=ja", "indent", "speed={n}",
}
local FONT_FILES = { "sans.ttf", "sans.ttf", "inter.otf", "pixel.bdf", "bitmap.fnt", "sheet.tga", "absent" }
local OBJECT_CLASSES = { "Window", "Font", "Text", "Markup", "Image", "Canvas", "Shader", "Recording", "Hyphenation" }

local function text()
  local pieces = {}
  for i = 1, random(0, 8) do pieces[i] = pick(PIECES) end
  return table.concat(pieces):rep(chance(0.03) and 150 or 1)
end

local function template()
  local inner = chance(0.5) and template() or pick { text(), "{v}", "[icon=a]", "[pause={n}]", "[event=a]", "[", "{" }
  return ("%s[%s]%s[/]"):format(text(), pick(TAGS), inner)
end

local function number(name)
  if chance(values.wildness) then return pick(EXTREMES) end
  if name:find "^s[xyz]$" or name == "opacity" or name == "scale" then return random() * 2 end
  return chance(0.5) and random(1, 24) or random() * 64 - 4
end

local function numbers(name)
  local list = {}
  for i = 1, name == "matrix" and 16 or (name == "source" or name == "slice") and 4 or 2 do
    list[i] = name ~= "matrix" and number(name) / 8 or chance(0.1) and number(name) or i % 5 == 1 and 1 or 0
  end
  return list
end

local function object(class)
  return pick(values.objects["bonsai." .. class] or { false })
end

local function wrong()
  return pick {
    false, true, text(), pick(EXTREMES), {}, { {} }, print, io.stdout, coroutine.running(),
    debug.upvalueid(pick, 1), object(pick(OBJECT_CLASSES)), object(pick(OBJECT_CLASSES)),
  }
end

local function callback()
  if chance(0.1) then values.meddle() end
  if chance(0.02) then return wrong(), wrong(), wrong() end
  return number "x", number "y", number "scale", number "rotation", chance(0.5) and 0xFF8000 or nil, random()
end

-- The same fields, which only `__index` gives, and which meddles as it does.
local function treacherous(fields)
  return setmetatable({}, {
    __index = function(_, key)
      if chance(0.1) then values.meddle() end
      return fields[key]
    end,
  })
end

local function record(class, depth)
  local fields = {}
  for _, field in ipairs(class) do
    if field.name == "[integer]" then
      for i = 1, random(0, 3) do fields[i] = values.of(field, "", depth + 1) end
    elseif not field.optional or chance(math.min(3 / #class, 0.4)) then
      fields[field.name] = values.of(field, "", depth + 1)
    end
  end
  if fields.pixels then fields.width, fields.height, fields.pixels = 3, 2, ("\200"):rep(24) end
  return chance(0.1) and treacherous(fields) or fields
end

local function string_(name, caller)
  if name == "path" and caller:find "loadFont" then return pick(FONT_FILES) end
  if name == "path" and caller:find "Hyphenation" then return pick { "hyph.dic", "sans.ttf" } end
  if name == "pages" or name == "path" and (caller:find "load" or caller:find "Stamp") then
    return pick { "icon.tga", "sheet.tga" }
  end
  if name == "path" or name == "prefix" then return pick { "out.png", "out.fnt", "absent/out", "." } end
  if name == "template" then return template() end
  if name == "source" then return pick { samples.shader, samples.shader:gsub("pixel%b()", "1.0"), (text()) } end
  if name == "name" and caller:find "Shader" then return pick { "amount", "shade", "image" } end
  if name == "language" or name == "tag" then return pick { "ja", "zh-Hant", "th", "ar", "de", "ko", "x-", "" } end
  if name:find "^text" or name == "chars" or name == "bytes" or name == "[integer]" then return text() end
  return chance(0.8) and "a" or pick(PIECES)
end

local MAKERS = {
  number = number,
  integer = function(name) return chance(0.1) and pick(EXTREMES) or random(1, name == "face" and 1 or 12) end,
  boolean = function() return chance(0.5) end,
  ["false"] = function() return false end,
  string = string_,
  ["function"] = function(name) return name == "draw" and values.draw or callback end,
  tags = function() return { [pick { "wght", "liga", "kern", "tnum" }] = random(0, 1) } end,
  table = function()
    local value = pick { wrong(), text(), object "Markup", object "Image" }
    local fields = { v = value, n = number "", style = { wave = 2 } }
    return chance(0.3) and treacherous(fields) or fields
  end,
  ["number[]"] = numbers,
  ["bonsai.Color"] = function() return pick { "#fc0", "#20406080", 0x3366FF, { random(), 1, 0, random() } } end,
}

-- A value for a parameter or field of the stubs. `caller` is the function's name.
function values.of(field, caller, depth)
  if chance(0.015) or depth > 6 then return wrong() end
  local kind = pick(field.type)
  local function like(type) return values.of({ name = field.name, type = type }, caller, depth + 1) end
  if MAKERS[kind] then return MAKERS[kind](field.name, caller) end
  if kind:find '^"' then return kind:sub(2, -2) end
  if kind:find "%[%]$" then return { like { kind:sub(1, -3) }, like { kind:sub(1, -3) } } end
  if values.objects[kind] then return chance(0.7) and values.objects[kind][1] or pick(values.objects[kind]) end
  if signatures.aliases[kind] then return like(signatures.aliases[kind]) end
  return signatures.classes[kind] and record(signatures.classes[kind], depth) or wrong()
end

return values
