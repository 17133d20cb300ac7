local hud = require "bonsai.hud"
local huds = require "spec.support.huds"

local box, focusedId, key, mouse, pad, step = huds.box, huds.focusedId, huds.key, huds.mouse, huds.pad, huds.step

describe("a modal layer", function()
  local ui, dialog, clicked
  local function button(id)
    return hud.button { id, id = id, onClick = function() clicked[#clicked + 1] = id end }
  end
  before_each(function()
    clicked, dialog = {}, hud.panel { hud.row { button "Yes", button "No" } }
    ui = huds.new { hud.column { button "Play", button "Quit" } }
    ui:find "Quit":focus()
    step(ui)
  end)

  it("is centred, takes the focus and all input, and gives the focus back at once", function()
    ui:open(dialog, { modal = true })
    assert.equal("Yes", focusedId(ui))
    pad(ui, "dpup dpleft dpleft a dpright dpright rightshoulder rightshoulder a")
    ui:click "Play"
    assert.same({ "Yes", "No" }, clicked)
    local x, y = huds.middle(dialog)
    assert.near(200, x, 0.01)
    assert.near(150, y, 0.01)
    for _, event in ipairs { key "w", { type = "text", text = "w" }, mouse("mousemove", 399, 1), { type = "wheel" },
      { type = "controllerdown", button = "x" }, { type = "controlleraxis", axis = "leftx", value = 0.5 } } do
      assert.is_true(ui:handle(event), event.type)
    end
    assert.same({ false, false }, { ui:handle { type = "quit" }, ui:handle { type = "resize" } })
    ui:close(dialog)
    assert.equal("Quit", focusedId(ui))
  end)

  it("keeps the focus from a script, and from a menu that appears under it", function()
    ui:open(dialog, { modal = true })
    assert.is_false(ui:find "Play":focus())
    ui:add(hud.menu { "A", anchor = "bottomright" })
    step(ui)
    assert.equal("Yes", focusedId(ui))
  end)

  it("unwinds in any order", function()
    local second = hud.panel { button "Sure" }
    for _, order in ipairs { { second, dialog, "No" }, { dialog, second, "Sure" } } do
      ui:open(dialog, { modal = true })
      pad(ui, "dpright")
      ui:open(second, { modal = true })
      step(ui)
      ui:close(order[1])
      step(ui)
      assert.equal(order[3], focusedId(ui))
      ui:close(order[2])
      step(ui)
      assert.equal("Quit", focusedId(ui))
    end
  end)

  it("goes with its widget, and by cancel or a click outside if it may be dismissed", function()
    local closes = 0
    for _, close in ipairs { function() dialog:remove() end, function() pad(ui, "b") end,
      function() ui:click "Play" end } do
      ui:open(dialog, { modal = true, dismiss = true, onClose = function() closes = closes + 1 end })
      step(ui)
      close()
      step(ui)
      assert.same({ "Quit", false }, { focusedId(ui), ui:handle(key "w") })
    end
    assert.same({ 3, {} }, { closes, clicked })
  end)

  it("that an event opens gets the next event of the same frame", function()
    ui:find "Quit".onClick = function() ui:open(dialog, { modal = true }) end
    step(ui, 0, key "return", key "right", key "return")
    assert.same({ "No" }, clicked)
  end)
end)

describe("a layer near a widget", function()
  it("stays inside the safe area and off that widget, on any side of any anchor", function()
    for anchor in ("topleft top topright left center right bottomleft bottom bottomright"):gmatch "%a+" do
      for _, side in ipairs { "below", "above", "left", "right" } do
        local owner, popup = box(30, 30, { anchor = anchor, background = "#f00" }), box(120, 80)
        local ui = huds.new { owner, safeArea = 10 }
        ui:open(popup, { near = owner, side = side })
        local picture = huds.picture(ui)
        local seen = picture:bounds(huds.isWhite)
        assert.same({ 120, 80, 900 }, { seen.right - seen.left, seen.bottom - seen.top, picture:count(huds.isRed) })
        assert.is_true(seen.left >= 10 and seen.top >= 10 and seen.right <= 390 and seen.bottom <= 290)
      end
    end
  end)

  it("is not clipped with that widget, follows it, and closes when it goes", function()
    local owner, popup = box(30, 30, { background = "#f00" }), box(30, 50)
    local ui = huds.new { hud.stack { owner, clip = true, x = 100 } }
    ui:open(popup, { near = owner })
    assert.same({ left = 100, top = 38, right = 130, bottom = 88 }, huds.picture(ui):bounds(huds.isWhite))
    owner.parent.y = 20
    assert.equal(58, huds.picture(ui):bounds(huds.isWhite).top)
    owner.visible = false
    assert.is_nil(huds.picture(ui):bounds())
  end)

  it("that is taller than the screen scrolls inside it", function()
    local popup = hud.scroll { box(50, 1000) }
    local ui = huds.new {}
    ui:open(popup, { near = { 200, 150 } })
    step(ui)
    local _, y, _, height = popup:bounds()
    assert.is_true(y >= 0 and y + height <= 300 and height > 100)
  end)
end)
