-- The lines of vertical text: wrapping, alignment, carets and selections.
local bonsai = require "bonsai"
local pictures = require "spec.support.pictures"
local texts = require "spec.support.texts"

local near = texts.near
local font = texts.font("cjk", 20)
local THICK = select(2, font:measure "あ")

local function lay(content, style)
  style = style or {}
  style.direction = "ttb"
  return bonsai.newText(content, font, style)
end

describe("vertical text", function()
  it("wraps at its height, into lines from right to left", function()
    local text = lay("あいうえおかき", { height = 60 })
    assert.same({ "あいう", "えおか", "き" }, texts.lines(text))
    near({ 3 * THICK, 60 }, { text:size() })
    near({ 2 * THICK, THICK, 0 }, texts.column(text:lines(), "x"))
    near({ 2.5 * THICK, 1.5 * THICK, 0.5 * THICK }, texts.column(text:lines(), "baseline"))
    near({ 60, 60, 20 }, texts.column(text:lines(), "height"))
    assert.equal("ttb", text:lines()[1].direction)
    assert.same({ "あい", "う。え" }, texts.lines(lay("あいう。え", { height = 60 })))
  end)

  it("aligns along its lines, and by valign across them from the right", function()
    for align, y in pairs { start = 0, center = 30, ["end"] = 60 } do
      near(y, lay("あい", { height = 100, align = align }):bounds().y)
    end
    near(70, lay("あいうえ", { height = 70, align = "justify" }):lines()[1].height)
    for valign, x in pairs { top = 100 - THICK, middle = 50 - THICK / 2, bottom = 0 } do
      near(x, lay("あい", { width = 100, valign = valign }):bounds().x)
    end
  end)

  it("is anchored by the corners that are seen", function()
    for anchor, corner in pairs {
      topleft = { 0, 0 }, topright = { -2 * THICK, 0 }, bottomleft = { 0, -40 }, center = { -THICK, -20 },
      baseline = { -1.5 * THICK, 0 },
    } do
      local box = lay("あい\nう", { anchor = anchor }):bounds()
      near(corner, { box.x, box.y })
    end
  end)

  it("centres every size on its line", function()
    local text = lay(bonsai.markup "あ[size=40]あ[/size]")
    local middle = text:lines()[1].baseline
    near({ middle - 10, middle - 20 }, texts.column(text:glyphs(), "x"))
    near(THICK, middle)
  end)

  it("is cut, shrunk and measured along its lines", function()
    assert.equal("cut", lay("あいうえお", { height = 60, maxLines = 1 }):overflow())
    assert.equal("spills", lay("あいうえお", { height = 60, width = THICK }):overflow())
    near(60, select(2, lay("あいうえお", { height = 60, width = THICK, minSize = 6 }):size()))
    near(font:measure "Wizard", lay("あWizardあ"):leastWidth())
  end)

  it("has carets across its lines, which the arrows move as they point", function()
    local text = lay("あいうえお", { height = 60 })
    near({ THICK, 20, THICK }, { text:caret(4) })
    near({ 0, 40, THICK }, { text:caret(16) })
    assert.equal(13, text:hit(5, 22))
    assert.same({ 7, 1 }, { text:move(4, "down"), text:move(4, "up") })
    assert.same({ 13, 4 }, { text:move(4, "left"), text:move(13, "right") })
    assert.equal(16, text:move(4, "left", 45))
    local first, second = table.unpack(text:selection(4, 13))
    near({ THICK, 20, THICK, 40 }, { first.x, first.y, first.width, first.height })
    near({ 0, 0, THICK, 20 }, { second.x, second.y, second.width, second.height })
  end)

  it("finds links", function()
    local text = lay(bonsai.markup "あ[link=here]い[/link]\nうえ")
    assert.same({ "here" }, { text:link(THICK + 5, 30), text:link(5, 30), (text:link(THICK + 5, 10)) })
  end)

  for _, path in ipairs(pictures.paths) do
    it("is drawn inside its ink bounds, and fills them, on the " .. path .. " path", function()
      local image = bonsai.loadImage { width = 2, height = 1, pixels = ("\255"):rep(8) }
      for _, template in ipairs {
        "縦書き、Latin 12。", "[u]あg[/u]", "[highlight=#fff]あa[/]", "[shadow=#fff x=9]あ[/]", "{1}", "[ruby=るび]字[/]",
      } do
        local text = lay(bonsai.markup(template, { image }), { height = 100 })
        local _, ink = text:bounds()
        local drawn = pictures.draw(path, 200, 200, function(win) win:renderText(50, 50, text) end):bounds()
        for _, slack in ipairs {
          drawn.left - 50 - ink.x, drawn.top - 50 - ink.y,
          50 + ink.x + ink.width - drawn.right, 50 + ink.y + ink.height - drawn.bottom,
        } do
          assert(slack >= 0 and slack <= 7, template .. " is " .. slack .. " inside its bounds")
        end
      end
    end)
  end
end)
