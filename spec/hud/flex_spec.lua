local hud = require "bonsai.hud"
local huds = require "spec.support.huds"
local native = require "bonsai.hud.native"
local trees = require "spec.support.flex_trees"

local function boxesOf(widgets)
  local numbers = {}
  for _, widget in ipairs(widgets) do table.move({ widget:bounds() }, 1, 4, #numbers + 1, numbers) end
  return numbers
end

local function agree(a, b, tolerance)
  for i = 1, math.max(#a, #b) do
    if math.abs(a[i] - b[i]) > tolerance then return false end
  end
  return true
end

local function laidOut(tree)
  local widgets = {}
  local ui = hud.new { theme = { margin = 0 }, trees.toWidget(tree, widgets) }
  ui:step()
  return widgets, ui
end

describe("rows and columns", function()
  it("lay random trees out as Chromium does", function()
    -- Each of these has a wrapping column whose width depends on a percentage or an aspect of a child's height, for
    -- which Chromium's lines when it measures are not those that it then draws.
    local KNOWN_TO_DIFFER = { 137, 169, 264, 271, 434, 533 }
    local seed, different = 0, {}
    for line in io.lines(trees.ANSWERS) do
      if not line:find "^#" then
        seed = seed + 1
        local expected = {}
        for number in line:gmatch "%S+" do expected[#expected + 1] = tonumber(number) end
        -- Chromium rounds each length down to a 64th of a pixel.
        if not agree(expected, boxesOf(laidOut(trees.make(seed))), 0.25) then different[#different + 1] = seed end
      end
    end
    assert.equal(trees.COUNT, seed)
    assert.same(KNOWN_TO_DIFFER, different)
  end)

  it("come out the same after any changes as when they are built afresh", function()
    local KEYS = { "width", "height", "minWidth", "maxHeight", "grow", "shrink", "margin", "anchor" }
    local FLOW_KEYS = { "gap", "padding", "align", "wrap" }
    for seed = 1, 120 do
      local tree, random, nodes = trees.make(seed), trees.generator(seed + 1000), {}
      local widgets, ui = laidOut(tree)
      local function list(node)
        nodes[#nodes + 1] = node
        for _, child in ipairs(node) do list(child) end
      end
      list(tree)
      for change = 1, 8 do
        local index = random(2, #nodes)
        local node, widget, key = nodes[index], widgets[index], KEYS[random(1, #KEYS)]
        if node.text and random(1, 3) > 1 then
          node.text = trees.words(random)
          widget.text = node.text
        elseif node[1] and random(1, 2) == 1 then
          key = FLOW_KEYS[random(1, #FLOW_KEYS)]
          node.props[key] = trees.flowProperties(random, {})[key] or key == "wrap" or nil
          widget[key] = node.props[key]
        else
          node.props[key] = trees.boxProperties(random)[key]
          widget[key] = node.props[key]
        end
        ui:step()
        assert(agree(boxesOf(laidOut(tree)), boxesOf(widgets), 0.01), ("tree %d, change %d"):format(seed, change))
      end
    end
  end)

  it("lay out again only what a change can affect", function()
    local labels, rows, panels, column = {}, {}, {}, hud.column()
    for i = 1, 3 do
      labels[i] = hud.label "1"
      rows[i] = hud.row { labels[i], "gold" }
      panels[i] = column:add(hud.column { hud.stack { width = 200, height = 5 }, rows[i] })
    end
    local ui = huds.new { column }
    local function layoutsAfter(text)
      local before, counts = {}, {}
      local watched = { labels[2], rows[2], panels[2], column, panels[1], rows[3] }
      for i, widget in ipairs(watched) do before[i] = select(2, native.cost(widget)) end
      labels[2].text = text
      ui:step()
      for i, widget in ipairs(watched) do counts[i] = select(2, native.cost(widget)) - before[i] end
      return counts
    end
    ui:step()
    assert.same({ 1, 0, 0, 0, 0, 0 }, layoutsAfter "2")
    assert.same({ 1, 1, 1, 0, 0, 0 }, layoutsAfter "22")
    assert.same({ 1, 1, 1, 1, 0, 0 }, layoutsAfter "2\n2")
  end)

  it("shrink a long label by its size, and nothing past its longest word", function()
    local long, price = hud.label "a sword of the morning star, slightly used", hud.label "50 gold"
    huds.step(huds.new { hud.row { long, price, width = 300, gap = 0 } })
    local priceWidth = price:dimensions()
    assert.near(4 * huds.ADVANCE, priceWidth, 0.1)
    assert.near(300 - priceWidth, (long:dimensions()), 0.1)
  end)
end)

describe("a grid", function()
  local function box(width, height, props)
    props = props or {}
    props.width, props.height = width, height
    return hud.stack(props)
  end

  it("gives a count of columns equal widths, and each row the height of its tallest", function()
    local cells = { box(10, 10), box(30, 20), box("fill", "fill"), box(5, 5, { anchor = "bottomright" }), box(5, 9) }
    local grid = hud.grid { columns = 3, gap = { 4, 6 }, table.unpack(cells) }
    huds.step(huds.new { grid })
    assert.same({ 0, 5, 10, 10, 34, 0, 30, 20, 68, 0, 30, 20, 25, 30, 5, 5, 34, 26, 5, 9 }, boxesOf(cells))
    assert.same({ 0, 0, 98, 35 }, { grid:bounds() })
  end)

  it("sizes columns by their cells, by a number or by what is left, and skips hidden cells", function()
    local cells = { box(30, 5), box("fill", 5), box("fill", 5), box("fill", 5), box(45, 5) }
    local grid = hud.grid { columns = { "auto", "fill", 20, "fill" }, gap = 5, width = 200, table.unpack(cells) }
    grid:add(box(99, 99, { visible = false }), 2)
    huds.step(huds.new { grid })
    assert.same({ 0, 0, 30, 5, 50, 0, 60, 5, 115, 0, 20, 5, 140, 0, 60, 5, 0, 10, 45, 5 }, boxesOf(cells))
  end)

  it("wraps the text of an automatic column that has too little room", function()
    local label = hud.label "aaaa bbbb"
    huds.step(huds.new { hud.grid { columns = { "auto", 40 }, gap = 0, width = 100, label, box(40, 5) } })
    local width, height = label:dimensions()
    assert.same({ 60, 2 }, { width, math.floor(height / huds.LINE + 0.5) })
  end)
end)
