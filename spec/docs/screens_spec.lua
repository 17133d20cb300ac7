-- Plays the examples that are whole screens of a game, by controller alone and by mouse alone.
local examples = require "spec.support.examples"
local pictures = require "spec.support.pictures"
local widgets = require "spec.support.widgets"
local Player = require "spec.support.player"

-- Frames are not shown, so most need not be rasterised.
local function open(name, width, height)
  local win = pictures.window("geometry", width or 960, height or 540)
  local frame, ui, state = examples.load(name)
  local player = Player.new(ui, function(dt, events)
    frame(win, dt, events)
    win:clear()
    win:present()
  end)
  return player, state, ui
end

local function choose(player, index)
  player:click(player.ui:focused().children[index])
end

describe("the settings screen", function()
  local function assertSaved(state)
    assert.same({ 4, false, 70, true }, { state.saved.resolution, state.saved.fullscreen, state.saved.music,
      state.saved.subtitles })
  end

  it("is played by controller", function()
    local player, state = open "settings"
    player:pad "dpdown a dpdown a dpdown*2 a"
    player:pad "rightshoulder dpdown dpright*3 dpdown*2 a"
    player:pad "rightshoulder a y dpdown*4 dpright a b"
    assert.equal(3, state.saved.resolution)
    player:pad "a dpright a"
    assertSaved(state)
    assert.same({ "y" }, state.jump.buttons)
  end)

  it("is played by mouse", function()
    local player, state, ui = open "settings"
    local function turnTo(across) player:click("pages", across, 0.05) end
    player:click "resolution"
    choose(player, 4)
    player:click "fullscreen"
    turnTo(0.18)
    player:click("music", (10 + 0.7 * 240) / 260)
    player:click "subtitles"
    turnTo(0.32)
    player:click "jump"
    player:clickAt(9, 9, "right")
    player:click "apply"
    player:click "yes"
    assertSaved(state)
    assert.equal("mouse right", state.jump.keys[1])
    player:click "reset"
    player:click "yes"
    assert.same({ "space" }, ui:bindings "jump".keys)
  end)
end)

describe("the inventory", function()
  local function assertEquipped(state)
    assert.same({ "blade", "knife", "apple", "cap" }, { state.slots.Weapon, state.slots[1], state.slots[2],
      state.slots.Head })
  end

  it("is played by controller", function()
    local player, state, ui = open "inventory"
    player:wait(1)
    assert.matches("Moon Blade.*%+11.*Equipped.*Kitchen Knife", ui:dump())
    player:pad "a dpleft a dpright*2 a dpleft*3 a"
    assertEquipped(state)
    assert.matches("not worn there", ui:dump())
  end)

  it("is played by mouse", function()
    local player, state, ui = open "inventory"
    player:mouse("mousemove", player:point "slot 9")
    player:wait(1)
    assert.matches("Lost Crown.*%+5.*Equipped.*Old Cap", ui:dump())
    for from, to in pairs { ["slot 1"] = "slot Weapon", ["slot 2"] = "slot Head" } do
      local x, y = player:point(from)
      player:drag(x, y, player:point(to))
    end
    assertEquipped(state)
    assert.matches("not worn there", ui:dump())
  end)
end)

describe("the scoreboard", function()
  local function assertThanked(state, ui)
    assert.same({ { [618] = true }, { "Well played" }, "ping" },
      { state.commended, state.said, ui:find "board".sortBy })
  end

  it("is played by controller", function()
    local player, state, ui = open "scoreboard"
    player:pad "dpup dpright*3 a dpup a dpdown*2 a"
    player:pad "dpright dpdown*9 dpup a"
    assertThanked(state, ui)
    player:pad "dpdown a dpdown*2 dpright*4 a a start"
    assert.equal("gg", state.said[2])
  end)

  it("is played by mouse", function()
    local player, state, ui = open "scoreboard"
    player:click("board", 0.94, 0.03)
    player:click "find"
    player:click("board", 0.5, 0.97)
    player:click "Well played"
    assertThanked(state, ui)
    ui:find "board".selected = 1
    player:click("chat", 0.07, 0.95)
    assert.equal(618, ui:find "board".selected)
  end)
end)

describe("the pixel-art HUD", function()
  local function assertWon(player, state)
    player:wait(1)
    assert.same({ true, 200, 9, true }, { state.isDone, state.gold, state.volume, state.shakes })
  end

  for _, path in ipairs(pictures.paths) do
    it("is made of whole art pixels, in play and in its menu, on " .. path, function()
      local player, _, ui = open "pixel"
      for _, buttons in ipairs { "dpright a", "dpup a" } do
        player:pad(buttons)
        local picture = pictures.draw(path, 640, 360, function(win) ui:draw(win, 0.03) end)
        assert.is_true(widgets.isMadeOfSquares(picture, 2), buttons)
      end
    end)
  end

  it("is played by controller", function()
    local player, state = open "pixel"
    player:pad "dpup a dpright*2 dpdown a dpdown a dpdown dpleft*3"
    for _ = 1, 5 do
      player:pad "a"
      player:wait(0.6)
    end
    player:wait(9)
    player:pad "a"
    assertWon(player, state)
  end)

  it("is played by mouse", function()
    local player, state, ui = open "pixel"
    player:click "menu"
    player:click("volume", 0.87)
    player:click "shake"
    player:click "resume"
    for _, ability in ipairs { 2, 1, 1, 1 } do
      player:click("ability " .. ability)
      player:wait(0.6)
    end
    player:wait(9)
    player:click(ui:find "thanks")
    assertWon(player, state)
  end)
end)

describe("the visual novel", function()
  it("is switched to German and answered by controller", function()
    local player, state = open "novel"
    player:pad "rightshoulder a dpdown*2 a leftshoulder a*5 dpdown a"
    assert.same({ 3, 2 }, { state.language, state.choice })
  end)

  it("is read in each language, which mirrors it for Arabic", function()
    local player, state, ui = open "novel"
    for language, words in ipairs { "旅人", "المسافر", "Wanderer" } do
      player:click "language"
      choose(player, language)
      player:wait(9)
      assert.matches(words, ui:dump())
      assert.equal(language == 2, player:point "language" > 480)
    end
    ui:find "talk":focus()
    player:pad "a*4 dpdown a"
    assert.equal(2, state.choice)
  end)
end)

describe("nothing overflows", function()
  for _, name in ipairs { "settings", "inventory", "scoreboard", "pixel", "novel" } do
    it("in the example " .. name .. ", in any window", function()
      for _, case in ipairs { { 640, 360 }, { 1720, 720 }, { 960, 540, uiScale = 1.5, safeArea = "5%" } } do
        local player, _, ui = open(name, case[1], case[2])
        ui.uiScale, ui.safeArea = case.uiScale, case.safeArea
        player:wait(9)
        local reasons = {}
        for i, overflow in ipairs(ui:overflows()) do reasons[i] = tostring(overflow.widget) .. overflow.reason end
        assert.same({}, reasons)
      end
    end)
  end
end)
