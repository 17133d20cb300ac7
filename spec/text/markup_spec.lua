local bonsai = require "bonsai"
local files = require "spec.support.files"
local texts = require "spec.support.texts"

local markup, near = bonsai.markup, texts.near

-- A white picture, twice as wide as it is high.
local function wideImage()
  local scratch <close> = files.scratch()
  local header = string.pack("<BBBI5I2I2I2I2BB", 0, 0, 2, 0, 0, 0, 4, 2, 24, 0)
  return bonsai.loadImage(files.write(scratch "wide.tga", header .. ("\255"):rep(24)))
end

describe("markup", function()
  local font, mono = texts.font "dejavu", texts.font("mono", 20)
  local CELL, LINE = mono:measure "a"

  local function width(...)
    return (mono:measure(markup(...)))
  end

  it("has plain text without its tags", function()
    assert.equal("Ann found 3", markup("[color=#fc0]{name}[/color] found [b]{1}[/]", { 3, name = "Ann" }):string())
    assert.equal("[b] {x} a]b}", markup "[[b]] {{x}} a]b}":string())
    assert.same({ 0, LINE }, { mono:measure(markup "[b][/b]") })
  end)

  it("is never looked for in a string or a value", function()
    local name = "[size=900]x{name}"
    assert.equal(name, markup("{name}", { name = name }):string())
    near(#name * CELL, width("{name}", { name = name }))
    near(#name * CELL, (mono:measure(name)))
    assert.error_matches(function() markup("[size={n}]x[/size]", { n = "9]x[size=9" }) end, "'size' must be a number")
    assert.equal("a] [b", bonsai.newText(markup("[link={to}]x[/link]", { to = "a] [b" }), mono):link(1, 1))
  end)

  it("sets sizes, which nest and share a baseline", function()
    near(3 * CELL, width "a[size=40]b[/size]")
    near(CELL / 2, width "[size=50%]a[/size]")
    near(3 * CELL, width("[size={n}][size=150%]a[/][/]", { n = 40 }))
    local text = bonsai.newText(markup "a[size=40]b[/size]\nc", mono)
    assert.same({ 2 * LINE, LINE }, texts.column(text:lines(), "height"))
    assert.equal(text:glyphs()[1].y, text:glyphs()[2].y)
  end)

  it("sets bold and italic as a style does", function()
    assert.same({ font:bounds("Hi", { bold = true }) }, { font:bounds(markup "[b]Hi[/b]") })
    assert.same({ font:bounds("Hi", { italic = true }) }, { font:bounds(markup "[i]Hi[/i]") })
    assert.are_not.same({ font:bounds "Hi" }, { font:bounds(markup "[b]Hi[/b]") })
    assert.same({ font:bounds "Hi" }, { font:bounds(markup { bold = true, { "Hi", bold = false } }) })
  end)

  it("has a tag for each effect, which means what the style's key does", function()
    for tag, style in pairs {
      ["u"] = { underline = true },
      ["highlight=#f00"] = { highlight = "#f00" },
      ["outline"] = { outline = {} },
      ["outline=2.5 color=#00f"] = { outline = { width = 2.5 } },
      ["shadow"] = { shadow = {} },
      ["shadow x=-4 blur=2"] = { shadow = { x = -4, blur = 2 } },
      ["glow"] = { glow = {} },
      ["wave=4"] = { wave = 4 },
      ["shake=2"] = { shake = 2 },
    } do
      local expected = { font:bounds("x", style) }
      assert.are_not.same({ font:bounds "x" }, expected)
      assert.same(expected, { font:bounds(markup("[" .. tag .. "]x[/]")) })
      assert.same(expected, { font:bounds(markup { "x", style = style }) })
    end
  end)

  it("finds fonts, icons and styles by name or among the values", function()
    bonsai.defineFont("body", font)
    bonsai.defineIcon("coin", wideImage())
    bonsai.defineStyle("title", { font = "body", size = 32 })
    finally(function()
      bonsai.defineFont("body", nil)
      bonsai.defineIcon("coin", nil)
      bonsai.defineStyle("title", nil)
    end)
    local plain = font:measure "Hi"
    near(plain, width "[font=body]Hi[/font]")
    near(plain, width("[font={f}]Hi[/font]", { f = font }))
    near(2 * plain, width "[style=title]Hi[/style]")
    near(plain, width { "Hi", style = "title", size = 16 })
    near(40, width "[icon=coin]")
    near(40, width("[icon={i}]", { i = "coin" }))
    near(40, width { icon = "coin" })
  end)

  it("scales icons with the text, and wraps them with it", function()
    local values = { coin = wideImage() }
    near(2 * 40 + 80, width("{coin}{coin}[size=40][icon={coin}][/size]", values))
    local text = bonsai.newText(markup("abc {coin}", values), mono, { width = 60 })
    assert.same({ "abc ", "\u{FFFC}" }, texts.lines(text))
    near(40, (text:caret(8)))
  end)

  it("reports the link under a point, also from markup inside markup", function()
    local item = { id = 7 }
    local inner = markup("[link={item}]c[/link]", { item = item })
    local text = bonsai.newText(markup('[link="a b"]a[/link]b{inner}\nd', { inner = inner }), mono)
    assert.equal("a b", text:link(1, 1))
    assert.is_nil(text:link(CELL + 1, 1))
    assert.equal(item, text:link(2 * CELL + 1, 1))
    assert.is_nil(text:link(3 * CELL + 1, 1))
    assert.is_nil(text:link(1, -1))
    text:set(markup { "a", link = 5 })
    assert.equal(5, text:link(1, 1))
    text:set "a"
    assert.is_nil(text:link(1, 1))
  end)

  it("keeps fonts and images that are closed after it, or while it is built", function()
    local own, image = texts.font("mono", 40), wideImage()
    local values = setmetatable({ f = own, i = image }, {
      __index = function()
        own:close()
        image:close()
        return markup "[u]x[/u]"
      end,
    })
    local rich = markup("[font={f}]{i}{closes}[/font]", values)
    local text = bonsai.newText(rich, font)
    rich:close()
    text:setStyle { width = 999 }
    near(80 + 2 * CELL, (text:size()))
    assert.error_matches(function() markup("{i}", values) end, "the image is closed")
  end)

  it("says where a template is malformed, and why", function()
    for template, message in pairs {
      ["ab[b]c"] = 'byte 3, near "[b]c": [b] is never closed',
      ["[b]a[/i]"] = 'byte 5, near "[/i]": [/i] comes where [/b] is needed',
      ["a[/b]"] = "byte 2, near \"[/b]\": [/b] has no open tag",
      ["Press [E]"] = 'byte 7, near "[E]": there is no tag [E]: write [[ for a bracket',
      ["a ["] = "byte 3, near \"[\": '[' must start a tag",
      ["a { b"] = "byte 3, near \"{ b\": '{' must start a placeholder",
      ["{who}"] = "the values have no 'who'",
      ["{list}"] = "can be inserted, got table",
      ["[color=red]"] = "'color' must be #rgb",
      ["[color]"] = "[color] needs a value",
      ["[b=1]"] = "[b] takes no value",
      ["[size=1e9]"] = "'size' must be a number from 0.01 to 16384",
      ["[glow size=2]"] = "[glow] has no attribute 'size'",
      ["[gradient from=#fff]"] = "needs a value for 'to'",
      ['[link="a]'] = 'no closing "',
      ["[icon=gem]"] = 'no icon is named "gem": call bonsai.defineIcon',
      [("[b]"):rep(65)] = "deeper than the limit of 64",
    } do
      assert.error_matches(function() markup(template, { list = {} }) end, message, 1, true)
    end
    assert.equal("fine", markup "fine":string())
  end)

  it("refuses span tables with unknown keys, and ones that never end", function()
    assert.error_matches(function() markup { "a", colour = "#fff" } end, "unknown key 'colour' in a span")
    assert.error_matches(function() bonsai.defineStyle("x", { width = 3 }) end, "unknown key 'width' in a named style")
    local loop, doubling = {}, {}
    loop[1] = loop
    for _ = 1, 60 do doubling = { doubling, doubling } end
    assert.error_matches(function() markup(loop) end, "deeper than the limit")
    assert.error_matches(function() markup(doubling) end, "more than the limit")
  end)

  it("gives text or a placed error for any template", function()
    math.randomseed(30)
    local pieces = { "[", "]", "[/]", "[b]", "[size=9]", "[link=", "[shadow ", "x", "=", '"', " ", "{v}", "{", "\0" }
    local built = 0
    for _ = 1, 5000 do
      local ok, result = pcall(markup, texts.random(pieces, 8), { v = 2 })
      if ok then
        built = built + 1
        font:measure(result, { width = 20 })
      else
        assert.matches("markup at byte %d", result)
      end
    end
    assert.is_true(built > 500)
  end)
end)
