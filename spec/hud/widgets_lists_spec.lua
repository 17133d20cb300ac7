local hud = require "bonsai.hud"
local huds = require "spec.support.huds"
local play = require("spec.support.widgets").play
local Viewport = require "bonsai.hud.widgets.viewport"

describe("a viewport", function()
  it("shows what a plain sum of the heights would, after any short moves", function()
    math.randomseed(7)
    for _ = 1, 40 do
      local heights, tops, view, offset = {}, { 0 }, Viewport.new(false), 0
      view.last, view.height, view.usual = math.random(1, 60), math.random(20, 200), 20
      for i = 1, view.last do
        heights[i] = math.random(5, 90)
        tops[i + 1] = tops[i] + heights[i]
      end
      for _ = 1, 50 do
        if math.random(4) == 1 then
          local item = math.random(view.last)
          view:reveal(item, "bottom")
          offset = tops[item + 1] - view.height
        else
          view.pending = math.random(-2 * view.height, 2 * view.height)
          offset = offset + view.pending
        end
        offset = math.max(math.min(offset, tops[#tops] - view.height), 0)
        view:settle(function(item) return heights[item] end)
        assert.equal(offset, tops[view.top] + math.max(view.hidden, 0))
        assert.equal(offset >= tops[#tops] - view.height, view.isAtEnd)
      end
    end
  end)
end)

describe("a list of a million rows", function()
  local list, player, built, rows
  local function open(make, props)
    built, rows, props = 0, {}, props or {}
    props.count, props.height = 1e6, 200
    function props.row(index)
      assert.matches("^%d+$", tostring(index))
      built, rows[index] = built + 1, make(index)
      return rows[index]
    end
    list = hud.list(props)
    player = play { list }
  end
  local function box() return hud.custom { height = 30 } end
  local function topOf(index) return (select(2, rows[index]:bounds())) end

  it("builds only those in view, and places the last ones exactly", function()
    open(box)
    assert.equal(5, built)
    list:scrollTo(1000000)
    player:wait(0)
    assert.same({ 165, 5 }, { topOf(1000000), topOf(999996) })
    assert.is_true(built <= 11)
    list:scrollTo(500000)
    player:wait(0)
    assert.equal(5, topOf(500000))
  end)

  it("is scrolled to its end by its bar, and back by the wheel", function()
    open(box)
    player:drag(317, 8, 317, 290)
    player:wait(1)
    assert.equal(165, topOf(1000000))
    player:wheel(list, 2)
    assert.is_true(topOf(999996) > 5)
    assert.is_true(built < 40)
  end)

  it("moves its selection by controller and keys, and keeps it in view", function()
    local chosen
    open(box, { autofocus = true, selected = 1, onSelect = function(index) chosen = index end })
    player:pad "dpdown*7 a"
    assert.same({ 8, 165 }, { chosen, topOf(8) })
    huds.press(player.ui, "end pageup return")
    assert.equal(999996, chosen)
    player:clickAt(50, 50)
    assert.equal(999997, chosen)
  end)

  it("lets the focus walk through rows of controls, and come back after a scroll", function()
    open(function(index) return hud.button { index, height = 40 } end)
    rows[1]:focus()
    player:pad "dpdown*12"
    assert.same({ true, 200 - 40 - 8 }, { rows[13]:hasFocus(), topOf(13) })
    list:scrollTo(9000)
    player:wait(0)
    player:pad "dpdown*2"
    assert.is_true(rows[14]:hasFocus())
  end)

  it("lets the focus pass over plain rows between controls", function()
    local mixed = hud.list { count = 99, height = 100, autofocus = true,
      row = function(index) return index % 10 == 2 and hud.button { "B", id = index } or "Text" end }
    local walker, ui = play { mixed }
    walker:pad "dpdown*4 dpup"
    assert.equal(32, ui:focused().id)
  end)

  it("takes rows of different heights", function()
    open(function(index) return hud.custom { height = index % 3 * 20 + 10 } end)
    assert.same({ 5, 45, 105, 125 }, { topOf(1), topOf(2), topOf(3), topOf(4) })
  end)

  it("follows a count that falls below what is in view, and to nothing", function()
    open(box)
    list:scrollTo(7000)
    player:wait(0)
    list.count = 3
    player:wait(0)
    assert.equal(5, topOf(1))
    list.count = 0
    player:wait(0)
    assert.is_nil(rows[1]:ui())
  end)
end)

describe("a table", function()
  local records, board, player, chosen
  before_each(function()
    records = { { name = "bob", score = 9 }, { name = "Cy", score = 10 }, { name = "Ann" }, { name = "Di", score = 9 } }
    board = hud.table { rows = records, width = 390, onSelect = function(_, record) chosen = record.name end,
      columns = { { title = "Name", key = "name" }, { title = "Score", key = "score", width = 100 } } }
    player = play { board }
  end)

  local function names()
    local found = {}
    for row = 1, #records do
      player:clickAt(50, 12 + huds.LINE + (row - 0.5) * (huds.LINE + 10))
      found[row] = chosen
    end
    return table.concat(found, " ")
  end

  it("sorts by a click on a heading, with equals in order and missing values last", function()
    assert.equal("bob Cy Ann Di", names())
    player:clickAt(300, 15)
    assert.equal("Cy bob Di Ann", names())
    player:clickAt(300, 15)
    assert.equal("bob Di Cy Ann", names())
    player:clickAt(30, 15)
    assert.equal("Ann bob Cy Di", names())
    assert.equal("bob", records[1].name)
  end)

  it("sorts by controller, and keeps the same record selected", function()
    board:focus()
    player:pad "dpdown dpup a dpdown a"
    assert.same({ "name", 1, "bob" }, { board.sortBy, board.selected, chosen })
    player:pad "dpup a"
    assert.equal("Ann", chosen)
  end)

  it("sorts names as a dictionary does, with their numbers by value", function()
    for i, name in ipairs { "Zoe", "Ärla", "bot 10", "Bot 9" } do records[i].name = name end
    board.sortBy = "name"
    assert.equal("Ärla Bot 9 bot 10 Zoe", names())
  end)

  it("takes clicks while functions give it new rows and columns in each frame", function()
    board.rows = function() return { table.unpack(records) } end
    board.columns = function() return { { title = "Name", key = "name" } } end
    player:clickAt(30, 15)
    assert.equal("Ann bob Cy Di", names())
  end)

  it("ticks a true value, gives a cell its place, and names a row that is no record", function()
    records[2].won, records[3].won, board.sortBy = true, false, "name"
    board.columns = { { key = "won" }, { cell = function(record, position) return position .. record.name end } }
    assert.matches("1Ann.*2bob.*✓.*3Cy", player.ui:dump())
    board.rows = { {}, 7 }
    assert.error_matches(function() player:wait(0) end, "'rows[2]' must be a record, got 7", 1, true)
  end)

  it("follows records that change, come and go", function()
    board.sortBy = "name"
    records[5], records[1].score = { name = "Al" }, 77
    player:wait(0)
    assert.equal("Al Ann bob Cy Di", names())
    assert.matches("77", player.ui:dump())
    for i = 5, 2, -1 do records[i] = nil end
    player:wait(0)
    assert.equal("bob", names())
  end)
end)

describe("markers", function()
  local function tag(props)
    props[1] = hud.custom { width = 40, height = 20 }
    return hud.marker(props)
  end

  it("stand over their points, through a camera, and follow them", function()
    local unit = { x = 10, y = 20 }
    local marker = tag { at = unit, camera = function(win) win:translate(100, 100) win:scale(2) end }
    local player = play { marker }
    assert.same({ 100, 102, 40, 20 }, { marker:bounds() })
    unit.x = 50
    player:wait(0)
    assert.same({ 180, true }, { (marker:bounds()), marker:isOnScreen() })
  end)

  it("stay at the edge nearest to a point that is off screen or behind the camera", function()
    local far, behind = tag { at = { 5000, 150 } }, tag { at = { 10, 0, 500 }, camera = function(win)
      win:translate(200, 150)
      win:perspective(100)
    end, avoid = false }
    play { far, behind }
    assert.same({ 400 - 18 - 40, 140, 40, 20 }, { far:bounds() })
    assert.same({ { far:bounds() }, false }, { { behind:bounds() }, behind:isOnScreen() })
  end)

  it("keep clear of each other and inside the window, in a crowd", function()
    math.randomseed(3)
    local markers = {}
    for i = 1, 24 do markers[i] = tag { at = { math.random(-100, 500), math.random(100, 200) } } end
    play { table.unpack(markers) }
    for i, marker in ipairs(markers) do
      local x, y = marker:bounds()
      assert.is_true(x >= 0 and y >= 0 and x <= 360 and y <= 280)
      for j = 1, i - 1 do
        local otherX, otherY = markers[j]:bounds()
        assert.is_true(math.abs(x - otherX) >= 40 or math.abs(y - otherY) >= 20, i .. " and " .. j)
      end
    end
  end)
end)
