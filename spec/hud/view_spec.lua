-- How a HUD fits what it is drawn on, and its language.
local bonsai = require "bonsai"
local hud = require "bonsai.hud"
local huds = require "spec.support.huds"
local pictures = require "spec.support.pictures"

local box, step = huds.box, huds.step

local function cornerOf(props)
  props[1] = box(10, 10, { anchor = "bottomright" })
  local seen = huds.picture(huds.new(props)):bounds()
  return { seen.right - seen.left, seen.right, seen.bottom }
end

describe("a HUD's scale", function()
  for name, case in pairs {
    ["follows its design"] = { { design = { 160, 90 } }, { 25, 400, 300 } },
    ["is whole with integer scaling"] = { { design = { 160, 90 }, scaling = "integer" }, { 20, 400, 300 } },
    ["is at least 1 with integer scaling"] = { { design = { 800, 600 }, scaling = "integer" }, { 10, 400, 300 } },
    ["is multiplied by uiScale"] = { { design = { 200, 150 }, uiScale = 1.5 }, { 30, 400, 300 } },
    ["follows a function"] = { { uiScale = function() return 3 end }, { 30, 400, 300 } },
    ["keeps to minScale"] = { { design = { 4000, 3000 }, minScale = 0.5 }, { 5, 400, 300 } },
    ["leaves a safe area in units"] = { { design = { 200, 150 }, safeArea = { 1, 2, 3, 4 } }, { 20, 394, 292 } },
    ["leaves a safe area as a share"] = { { safeArea = "5%" }, { 10, 380, 285 } },
  } do
    it(name, function() assert.same(case[2], cornerOf(case[1])) end)
  end

  it("puts what is centred on whole units with integer scaling", function()
    local ui = huds.new { design = { 133, 100 }, scaling = "integer", box(10, 11, { anchor = "center" }) }
    local picture = huds.picture(ui)
    assert.same({ 30 * 33, 30 * 33 }, { picture:count(), picture:count(function(r) return r == 255 end) })
    assert.same({ 0, 0 }, { picture:bounds().left % 3, picture:bounds().top % 3 })
  end)
end)

describe("a HUD on a canvas", function()
  for _, path in ipairs(pictures.paths) do
    it("is laid out for that, and takes the mouse through its viewport, on " .. path, function()
      local win, clicks = huds.window(path), 0
      local canvas <close> = win:newCanvas(100, 50)
      local corner = box(10, 10, { anchor = "bottomright", onClick = function() clicks = clicks + 1 end })
      local ui = huds.new { corner, viewport = { 20, 30, 300, 150 } }
      local picture = pictures.frame(win, function()
        win:setCanvas(canvas)
        ui:draw(win, 0)
        win:setCanvas()
        win:drawImage(canvas, 0, 0)
      end)
      assert.same({ left = 90, top = 40, right = 100, bottom = 50 }, picture:bounds())
      assert.same({ false, true }, { ui:handle(huds.mouse("mousedown", 95, 45)), ui:click(corner) })
      assert.same({ 1, 95, 45 }, { clicks, ui:toLocal(305, 165) })
      assert.equal(400, huds.picture(ui, path):bounds().right)
    end)
  end
end)

describe("a HUD's language", function()
  after_each(function()
    bonsai.setLanguage(nil)
    bonsai.setPseudoLanguage(nil)
  end)

  local function screen(props)
    props[1] = hud.column { anchor = "topleft", margin = { 5, 0, 0, 0 }, padding = { 7, 0, 1, 0 }, x = 3,
      hud.row { box(30, 10), box(10, 20, { margin = { 9, 0, 0, 0 } }), justify = "end", width = 200 },
      hud.grid { columns = { 40, "auto" }, box(10, 10), box(20, 10), box(30, 10) },
      hud.row { wrap = true, width = 50, box(20, 10), box(10, 10), box(40, 10) } }
    props[2], props.safeArea = box(20, 20, { anchor = "bottomright" }), { 6, 0, 6, 0 }
    return huds.new(props)
  end

  local function assertMirrored(picture, other)
    assert.equal(picture:count(), other:count())
    picture:eachLit(function(x, y) assert.equal(255, (other:at(huds.WIDTH - 1 - x, y))) end)
  end

  it("mirrors every box when it runs from the right, and can change", function()
    local ui = screen {}
    local plain = huds.picture(ui)
    for _, language in ipairs { "ar", "he", "fa-IR", "ur" } do
      ui.language = language
      assertMirrored(plain, huds.picture(ui))
    end
    assertMirrored(plain, huds.picture(screen { direction = "rtl" }))
    assert.equal(0, (pictures.difference(plain, huds.picture(screen { language = "ar", direction = "ltr" }))))
    ui.language = "de"
    assert.equal(0, (pictures.difference(plain, huds.picture(ui))))
    ui.language = nil
    bonsai.setLanguage "ar"
    assertMirrored(plain, huds.picture(ui))
  end)

  it("does not mirror the safe area, which is the screen's, or a part that has its own direction", function()
    local first = box(10, 10)
    local ui = huds.new { language = "ar", safeArea = { 0, 0, 30, 0 },
      hud.row { direction = "ltr", gap = 0, first, box(50, 10) } }
    step(ui)
    assert.equal(400 - 30 - 60, (first:bounds()))
  end)

  it("reaches labels, layers and what a script draws, and no text outside the HUD", function()
    local style = { case = "upper" }
    local function shots(language)
      local ui = huds.new { language = language, hud.label { "i", style = style },
        hud.custom { x = 50, draw = function(win) win:renderText(0, 0, "i", huds.font, style) end } }
      ui:open(hud.label { "i", style = style, anchor = "topleft", x = 100 })
      for _ = 1, 3 do step(ui) end
      return huds.picture(ui)
    end
    local english, turkish = shots "en", shots "tr"
    for x = 0, 100, 50 do
      assert.is_true(turkish:crop(x, 0, 40, 40):bounds().top < english:crop(x, 0, 40, 40):bounds().top - 2, x)
    end
    assert.is_nil(bonsai.language())
  end)

  it("and a pseudo-language reach a HUD that is at rest", function()
    local ui = huds.new { hud.label "New game" }
    for _ = 1, 3 do step(ui) end
    local plain = huds.picture(ui)
    bonsai.setPseudoLanguage "long"
    for _ = 1, 3 do assert.is_true(huds.picture(ui):bounds().right > plain:bounds().right * 1.3) end
  end)
end)
