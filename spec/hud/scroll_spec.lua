local hud = require "bonsai.hud"
local huds = require "spec.support.huds"
local pictures = require "spec.support.pictures"

local box, mouse, pad, step = huds.box, huds.mouse, huds.pad, huds.step

describe("a scroll", function()
  local ui, rows, clicked
  before_each(function()
    rows, clicked = hud.scroll { width = 100, height = 100, y = 50, gap = 0 }, nil
    for id = 1, 20 do
      rows:add(box(60, 25, { id = id, background = id % 2 == 0 and "#fff" or "#00f",
        onClick = function() clicked = id end }))
    end
    ui = huds.new { rows }
    step(ui)
  end)

  local function offset() return (rows:scrollRange "y") end
  local function top(id) return (select(2, ui:find(id):bounds())) end

  for _, path in ipairs(pictures.paths) do
    it("clips its children, and shows and hits them where their bounds are, on " .. path, function()
      rows:scrollTo(35)
      local picture = huds.picture(ui, path):crop(0, 0, 60, 300)
      assert.same({ left = 0, top = 50, right = 60, bottom = 150 }, picture:bounds())
      assert.same({ 40, 65, 50 }, { top(2), top(3), picture:bounds(huds.isWhite).top })
      assert.equal(65, picture:bounds(huds.isBlue).top)
      huds.click(ui, 10, 45)
      assert.is_nil(clicked)
      huds.click(ui, 10, 55)
      assert.equal(2, clicked)
    end)
  end

  it("follows the focus down and up, a row at a time", function()
    ui:find(1):focus()
    for move = 1, 38 do
      pad(ui, move < 20 and "dpdown" or "dpup")
      local id = move < 20 and move + 1 or 39 - move
      assert.equal(id, huds.focusedId(ui))
      assert.is_true(top(id) >= 50 and top(id) + 25 <= 150, id)
    end
  end)

  it("goes to a widget, also one that has only just been added", function()
    rows:scrollTo(rows:add(box(60, 25, { id = "new" })))
    step(ui)
    assert.equal(125, top "new")
    assert.error_matches(function() rows:scrollTo(box(1, 1)) end, "a widget that is inside it")
  end)

  it("moves by its bar, by a drag that clicks nothing, and by the right stick", function()
    step(ui, 0, mouse("mousedown", 98, 55), mouse("mousemove", 98, 290), mouse("mouseup", 98, 290))
    assert.equal(400, offset())
    step(ui, 0, mouse("mousedown", 20, 60), mouse("mousemove", 20, 90), mouse("mouseup", 20, 90))
    assert.same({ 370 }, { offset(), clicked })
    step(ui, 0.1, { type = "controlleraxis", axis = "righty", value = -1 })
    assert.near(370 - 90, offset(), 0.01)
    step(ui, 0.1, { type = "controlleraxis", axis = "righty", value = 0 })
    assert.near(370 - 90, offset(), 0.01)
  end)

  it("keeps inside its range when its content shrinks", function()
    rows:scrollTo(1e9)
    step(ui)
    for id = 7, 20 do ui:find(id):remove() end
    step(ui)
    assert.same({ 50, 50 }, { rows:scrollRange "y" })
  end)

  it("takes the room that is left in a column, so that no row runs off the screen", function()
    rows.height, rows.y = nil, 0
    local footer = box(50, 30)
    ui:add(hud.column { gap = 0, box(50, 40), rows, footer })
    step(ui)
    assert.same({ 0, 40, 100, 230 }, { rows:bounds() })
    assert.same({ 0, 270, 50, 30 }, { footer:bounds() })
  end)

  it("inside another brings the focus into view in both", function()
    rows.y = 0
    ui:add(hud.scroll { height = 120, box(50, 500), rows, box(50, 500) })
    ui:find(15):focus()
    step(ui)
    assert.is_true(top(15) >= 0 and top(15) + 25 <= 120)
  end)

  it("that runs sideways starts at the right in a mirrored HUD, and has its bar on the left otherwise", function()
    local first, last = box(80, 20), box(80, 20, { focusable = true })
    ui:add(hud.scroll { axis = "x", width = 100, y = 200, hud.row { first, last, gap = 0 } })
    ui.language = "he"
    local picture = huds.picture(ui)
    assert.equal(320, (first:bounds()))
    assert.equal(300, picture:crop(0, 50, 340, 100):bounds().left)
    last:focus()
    step(ui)
    assert.equal(300, (last:bounds()))
  end)
end)
