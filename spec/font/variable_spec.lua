local bonsai = require "bonsai"
local corpus = require "spec.support.corpus_fonts"

local MONTSERRAT, ROBOTO = "montserrat-latin-wght-normal.woff2", "roboto-flex-latin-standard-normal.woff2"
local SELAWIK = "Selawik-variable.ttf"

local function value(font, axis)
  return font:info().axes[axis].value
end

describe("a variable font", function()
  corpus.it("is regular unless the script names a weight", { MONTSERRAT }, function()
    local font = corpus.font(MONTSERRAT)
    assert.same({ 100, 400, "Regular" }, { font:info().axes.wght.default, value(font, "wght"), font:info().style })
    assert.equal(700, value(corpus.font(MONTSERRAT, { bold = true }), "wght"))
    assert.equal(100, value(corpus.font(MONTSERRAT, { variations = { wght = 100 } }), "wght"))
    assert.same(corpus.font(MONTSERRAT, { variations = { wght = 400 } }):glyphOutline "R", font:glyphOutline "R")
  end)

  corpus.it("is regular when the script names only another axis", { "MutatorSans.ttf" }, function()
    assert.equal(400, value(corpus.font("MutatorSans.ttf", { variations = { wdth = 500 } }), "wght"))
  end)

  corpus.it("takes its optical size from the font's", { ROBOTO }, function()
    local font = corpus.font(ROBOTO, 96)
    assert.near(363.8, font:measure "Round one", 0.05) -- as hb-shape gives with opsz=96
    assert.near(363.8, corpus.font(ROBOTO, 12):withSize(96):measure "Round one", 0.05)
    assert.same({ 96, 8, 144 },
      { value(font, "opsz"), value(font:withSize(2), "opsz"), value(font:withSize(500), "opsz") })
    local named = corpus.font(ROBOTO, { size = 96, variations = { opsz = 14 } })
    assert.near(456.8, named:measure "Round one", 0.05)
    assert.equal(14, value(named:withSize(40), "opsz"))
  end)

  corpus.it("takes it from a style's or a span's size too, also as a fallback and in bold", { ROBOTO }, function()
    local small, large = corpus.font(ROBOTO, 12), corpus.font(ROBOTO, 96)
    assert.near(363.8, small:measure("Round one", { size = 96 }), 0.05)
    assert.near(363.8, small:measure(bonsai.markup "[size=96]Round one[/size]"), 0.05)
    assert.equal(large:measure("Round", { bold = true }), (small:measure("Round", { size = 96, bold = true })))
    assert.same(large:metrics(), small:metrics(96))
    local icons = corpus.font("open-iconic.ttf", { fallback = { small } })
    assert.equal(large:measure "Round", (icons:measure("Round", { size = 96 })))
  end)

  corpus.it("keeps each optical size alive as long as any font of it", { SELAWIK }, function()
    local first = corpus.font(SELAWIK, { size = 20, italic = true })
    local second = first:withSize(50)
    local outline = corpus.font(SELAWIK, { size = 50, italic = true, variations = { opsz = 50 } }):glyphOutline "a"
    first:close()
    collectgarbage()
    assert.same(outline, second:glyphOutline "a")
  end)

  corpus.it("leans along its own axis", { ROBOTO }, function()
    local italic = corpus.font(ROBOTO, { size = 96, italic = true })
    assert.equal(-10, value(italic, "slnt"))
    assert.same(corpus.font(ROBOTO, { size = 96, variations = { slnt = -10 } }):glyphOutline "R",
      italic:glyphOutline "R")
    local named = { variations = { slnt = -4 } }
    local outline = corpus.font(ROBOTO, named):glyphOutline "R"
    named.italic = true
    assert.same(outline, corpus.font(ROBOTO, named):glyphOutline "R")
  end)
end)
