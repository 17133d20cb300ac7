-- Seeded random trees of rows, columns, boxes and text, as widgets and as the HTML that should lay out alike.
local bonsai = require "bonsai"
local files = require "spec.support.files"
local hud = require "bonsai.hud"

local trees = { COUNT = 600, ANSWERS = "spec/hud/flex_answers.txt" }

-- DejaVu Sans Mono has an advance of 1233, an ascent of 1901 and a descent of 483, in 2048ths of its size.
local ADVANCE = 10
local LINE, DESCENT = ADVANCE * 2384 / 1233, ADVANCE * 483 / 1233
local font = bonsai.loadFont(files.fonts.mono, ADVANCE * 2048 / 1233)

-- The same numbers on every Lua. Returns a function for whole numbers from `low` to `high`.
function trees.generator(seed)
  local state = seed * 7919 % 2147483647 + 1
  local function random(low, high)
    state = state * 48271 % 2147483647
    return low + math.floor(state / 2147483647 * (high - low + 1))
  end
  random(0, 0)
  return random
end

local function chooser(random)
  return function(percent, ...)
    if random(1, 100) <= percent then return (select(random(1, select("#", ...)), ...)) end
  end
end

-- The properties that every widget has.
function trees.boxProperties(random)
  local maybe = chooser(random)
  local function size(percent, most)
    return maybe(percent, random(0, most), random(0, most), random(1, 20) * 5 .. "%")
  end
  return {
    width = size(40, 160), height = size(35, 120), minWidth = size(10, 90), minHeight = size(10, 70),
    maxWidth = size(10, 200), maxHeight = size(10, 140), grow = maybe(30, 1, 1, 2, 0.25),
    shrink = maybe(25, 0, 1, 3, 0.5),
    margin = maybe(25, random(0, 9), { random(0, 9), random(0, 9), random(0, 9), random(0, 9) }),
    anchor = maybe(10, "topleft", "center", "bottomright"), clip = maybe(6, true),
  }
end

function trees.flowProperties(random, props)
  local maybe = chooser(random)
  props.gap = maybe(60, random(0, 12), { random(0, 12), random(0, 12) }) or 0
  props.padding = maybe(40, random(0, 10), { random(0, 9), random(0, 9), random(0, 9), random(0, 9) })
  props.align = maybe(100, "start", "center", "end", "stretch", "stretch", "baseline")
  props.justify = maybe(60, "center", "end", "between", "around", "evenly")
  props.wrap = maybe(20, true)
  return props
end

function trees.words(random)
  local words = {}
  for i = 1, random(1, 5) do words[i] = ("H"):rep(random(1, 6)) end
  return table.concat(words, " ")
end

local function grow(random, depth, parentKind)
  local maybe, props = chooser(random), trees.boxProperties(random)
  local kind = depth == 0 and maybe(100, "row", "column") or depth < 3 and maybe(45, "row", "column")
    or maybe(100, "box", "box", "text")
  local node = { kind = kind, props = props }
  if kind == "box" then
    props.aspect = maybe(12, 1, 2, 0.5)
  elseif kind == "text" then
    -- A label centres its text in a taller box, and breaks a word that its column is too narrow for. CSS does neither.
    node.text, props.height, props.minHeight, props.maxHeight, props.clip = trees.words(random), nil, nil, nil, nil
    props.width, props.minWidth, props.maxWidth = maybe(20, random(60, 150)), nil, maybe(15, random(60, 150))
    if parentKind == "column" or props.width then props.minWidth = 60 end
  else
    trees.flowProperties(random, props)
    if kind == "column" and props.align == "baseline" then props.align = "start" end
    for i = 1, random(1, 4) do node[i] = grow(random, depth + 1, kind) end
  end
  return node
end

function trees.make(seed)
  local random = trees.generator(seed)
  return {
    kind = "row", grow(random, 0, "row"),
    props = { width = random(150, 500), height = random(120, 400), gap = 0, align = "start",
      direction = seed % 5 == 0 and "rtl" or nil },
  }
end

-- Returns the widget, and adds it and all inside it to `list`, parents first.
function trees.toWidget(node, list)
  local props = {}
  for key, value in pairs(node.props) do props[key] = value end
  if node.text then props.text, props.font, props.style = node.text, font, { valign = "top" } end
  local widget = (node.text and hud.label or hud[node.kind] or hud.stack)(props)
  list[#list + 1] = widget
  for _, child in ipairs(node) do widget:add(trees.toWidget(child, list)) end
  return widget
end

local KEYWORDS = {
  start = "flex-start", ["end"] = "flex-end", between = "space-between", around = "space-around",
  evenly = "space-evenly", topleft = "flex-start", bottomright = "flex-end",
}
local CSS_NAMES = {
  width = "width", height = "height", minWidth = "min-width", minHeight = "min-height", maxWidth = "max-width",
  maxHeight = "max-height", align = "align-items", justify = "justify-content", anchor = "align-self",
  direction = "direction",
}

local function sides(name, value)
  if type(value) == "number" then return ("%s:%dpx"):format(name, value) end
  return ("%s-inline:%dpx %dpx;%s-block:%dpx %dpx"):format(name, value[1], value[3], name, value[2], value[4])
end

local function styleOf(node, parent)
  local props, rules = node.props, {}
  local function add(format, ...) rules[#rules + 1] = format:format(...) end
  for key, name in pairs(CSS_NAMES) do
    local value = props[key]
    if value then add("%s:%s", name, type(value) == "number" and value .. "px" or KEYWORDS[value] or value) end
  end
  local isFixed = parent and type(props[parent.kind == "row" and "width" or "height"]) == "number"
  add("flex:%s %s auto", props.grow or 0, props.shrink or isFixed and 0 or 1)
  if props.margin then add("%s", sides("margin", props.margin)) end
  if props.padding then add("%s", sides("padding", props.padding)) end
  if props.aspect then add("aspect-ratio:%s", props.aspect) end
  if props.clip then add "overflow:hidden" end
  if node[1] then
    local gap = type(props.gap) == "table" and props.gap or { props.gap, props.gap }
    add("display:flex;flex-flow:%s %s;gap:%dpx %dpx", node.kind, props.wrap and "wrap" or "nowrap", gap[2], gap[1])
  end
  return table.concat(rules, ";")
end

function trees.toHtml(node, parent)
  local inside = {}
  for word in (node.text or ""):gmatch "%S+" do
    inside[#inside + 1] = ('<i style="width:%dpx"></i>'):format(#word * ADVANCE)
  end
  for _, child in ipairs(node) do inside[#inside + 1] = trees.toHtml(child, node) end
  return ('<div style="%s">%s</div>'):format(styleOf(node, parent), table.concat(inside, node.text and " " or ""))
end

trees.STYLE_SHEET = ([[
  div { box-sizing: border-box; align-content: flex-start; font-size: 0; line-height: 0; word-spacing: %dpx }
  i { display: inline-block; height: %.4fpx; vertical-align: -%.4fpx }
]]):format(ADVANCE, LINE, DESCENT)

return trees
