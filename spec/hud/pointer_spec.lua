local hud = require "bonsai.hud"
local huds = require "spec.support.huds"

local box, mouse, pad, step = huds.box, huds.mouse, huds.pad, huds.step

local function wheel(x, y, dy) return { type = "wheel", x = x, y = y, dx = 0, dy = dy } end

local function used(ui, ...)
  local answers = {}
  for i, event in ipairs { ... } do answers[i] = ui:handle(event) end
  return answers
end

describe("a mouse button", function()
  for _, name in ipairs { "left", "right" } do
    it("(" .. name .. ") is released where it was pressed, and so are the moves between", function()
      local ui = huds.new { hud.panel { width = 100, height = 100 } }
      local function at(type, x) return { type = type, x = x, y = 50, button = name } end
      step(ui)
      assert.same({ false, false, false }, used(ui, at("mousedown", 200), at("mousemove", 50), at("mouseup", 50)))
      assert.same({ true, true, true }, used(ui, at("mousedown", 50), at("mousemove", 200), at("mouseup", 200)))
    end)
  end

  it("that went down in the game is released there, even once a modal has opened", function()
    local ui = huds.new {}
    step(ui, 0, mouse("mousedown", 200, 150))
    ui:open(hud.button "OK", { modal = true })
    step(ui)
    assert.is_false(ui:handle(mouse("mouseup", 200, 150)))
  end)

  it("is the game's over a label, a bare container, and what ignores the mouse", function()
    local ui = huds.new { hud.column { "Score", hud.panel { width = 100, height = 100, ignoresMouse = true } } }
    step(ui)
    assert.same({ false, false }, used(ui, mouse("mousedown", 10, 10), mouse("mousedown", 50, 80)))
  end)

  it("needs only a type and a place in an event that a script made", function()
    local clicks, field = 0, hud.field { "one two", y = 100 }
    local ui = huds.new { box(50, 50, { onClick = function() clicks = clicks + 1 end }), field }
    step(ui)
    for _, y in ipairs { 10, 120 } do
      used(ui, { type = "mousedown", x = 20, y = y }, { type = "mouseup", x = 20, y = y }, { type = "wheel" })
    end
    used(ui, { type = "keydown" }, { type = "text" }, { type = "compose" }, { type = "controlleraxis" },
      { type = "controllerdown" }, { type = "keyup" }, { type = "mine" }, {})
    assert.same({ 1, true, "one two" }, { clicks, field:hasFocus(), field.text })
  end)
end)

describe("onPointer", function()
  it("gets points in its own box, bubbles, and holds the mouse from a press that it used", function()
    local heard = {}
    local function listener(name, uses)
      return function(event, x, y)
        heard[#heard + 1] = ("%s %s %g,%g"):format(name, event.type, x, y)
        return uses
      end
    end
    local ui = huds.new { box(100, 100, { x = 20, y = 10, onPointer = listener("outer", true),
      box(20, 20, { x = 30, y = 30, scale = 2, onPointer = listener "inner" }) }) }
    step(ui)
    used(ui, mouse("mousedown", 42, 34), mouse("mousemove", 300, 5), mouse("mouseup", 300, 5), mouse("mousemove", 9, 9))
    assert.same({ "inner mousedown 1,2", "outer mousedown 22,24", "outer mousemove 280,-5", "outer mouseup 280,-5" },
      heard)
  end)
end)

describe("hover", function()
  it("takes in ancestors, stops at clips and covers, and follows what moves under a still mouse", function()
    local inner, under = box(100, 20), box(50, 50)
    local outer = box(50, 50, { clip = true, inner })
    local ui = huds.new { under, outer }
    local function hovered() return { inner:isHovered(), outer:isHovered(), under:isHovered() } end
    step(ui, 0, mouse("mousemove", 70, 10))
    assert.same({ false, false, false }, hovered())
    step(ui, 0, mouse("mousemove", 40, 10))
    assert.same({ true, true, false }, hovered())
    outer.x = 200
    step(ui)
    assert.same({ false, false, true }, hovered())
  end)
end)

describe("the wheel", function()
  it("scrolls the innermost that can still move, through a button, and is then the game's", function()
    local inner = hud.scroll { height = 50, hud.button { "Go", height = 80 } }
    local outer = hud.scroll { height = 100, gap = 0, inner, box(50, 60) }
    local ui = huds.new { outer }
    step(ui)
    assert.same({ false, true }, used(ui, wheel(10, 10, 1), wheel(10, 10, -1)))
    assert.same({ 30, 0 }, { inner:scrollRange "y", (outer:scrollRange "y") })
    assert.same({ true, false }, used(ui, wheel(10, 10, -1), wheel(10, 10, -1)))
    assert.equal(10, (outer:scrollRange "y"))
  end)

  it("is the game's over a button or a panel that does not scroll", function()
    local ui = huds.new { hud.panel { hud.button "Go" } }
    step(ui)
    assert.same({ false }, used(ui, wheel(30, 30, -1)))
  end)
end)

describe("drag and drop", function()
  local ui, dropped, clicks
  before_each(function()
    dropped, clicks = {}, 0
    local function slot(id, props)
      props.id, props.background = id, props.background or "#00f"
      props.onDrop = function(payload, source) dropped[#dropped + 1] = ("%s>%s:%s"):format(source.id, id, payload) end
      return box(40, 40, props)
    end
    ui = huds.new { hud.row { gap = 10, slot("a", { drag = "gem", background = "#fff" }), slot("b", {}),
      slot("c", { canDrop = function(payload) return payload ~= "gem" end }) } }
    step(ui)
  end)

  local function carry(x, y) step(ui, 0, mouse("mousedown", 10, 10), mouse("mousemove", x, y)) end

  it("by mouse shows the widget under the pointer, and drops only on what takes it", function()
    carry(210, 110)
    local ghost = huds.picture(ui):crop(150, 60, 200, 200):bounds()
    assert.same({ left = 50, top = 40, right = 90, bottom = 80 }, ghost)
    assert.same({ "gem", ui:find "a" }, { ui:dragged() })
    step(ui, 0, mouse("mouseup", 210, 110))
    assert.same({ true, true, true }, { ui:dragTo("a", "c"), ui:dragTo("a", "a"), ui:dragTo("a", "b") })
    assert.same({ "a>b:gem" }, dropped)
    assert.equal(40, huds.picture(ui):bounds().bottom)
  end)

  it("is no click, and a small slip is no drag", function()
    ui:find "a".onClick = function() clicks = clicks + 1 end
    carry(12, 11)
    step(ui, 0, mouse("mouseup", 12, 11))
    carry(30, 30)
    step(ui, 0, mouse("mouseup", 30, 30))
    assert.equal(1, clicks)
  end)

  it("by controller is accept, move, accept, and cancel puts it back", function()
    ui:find "a":focus()
    pad(ui, "a dpright dpright a dpleft a")
    assert.same({ "a>b:gem" }, dropped)
    pad(ui, "dpleft a dpright b a")
    assert.same({ 1, "b" }, { #dropped, huds.focusedId(ui) })
  end)

  it("ends at Escape, and like a click when the window loses the focus", function()
    local lost = { type = "focus", focused = false }
    for _, event in ipairs { huds.key "escape", lost } do
      carry(60, 10)
      step(ui, 0, event, mouse("mouseup", 60, 10))
    end
    ui:find "a".onClick = function() clicks = clicks + 1 end
    step(ui, 0, mouse("mousedown", 10, 10), lost, mouse("mouseup", 10, 10))
    assert.same({ {}, 0 }, { dropped, clicks })
  end)
end)
