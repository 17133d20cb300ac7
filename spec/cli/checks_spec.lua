-- What `bonsai shot` does for a HUD's tests: scripted input, pseudo-languages and the check.
local command = require "spec.support.command"
local files = require "spec.support.files"
local pictures = require "spec.support.pictures"

local RUN = "\nreturn function(win, dt, events) ui:draw(win, dt, events) end"

describe("bonsai shot", function()
  local scratch
  before_each(function() scratch = files.scratch() end)
  after_each(function() local _ <close> = scratch end)

  local function shot(source, ...)
    files.write(scratch "a.lua", 'local hud = require "bonsai.hud" ' .. source)
    return command.run(scratch.path, "shot", "a.lua", "a.png", "--size", "400x300", ...)
  end

  describe("--input", function()
    local SCREEN = [[
      local function say(word) return function(value) print(word, value or "") end end
      local rows = hud.scroll { id = "rows", height = 60 }
      for i = 1, 20 do rows:add(hud.button { "Row", id = i, onClick = say("row " .. i) }) end
      local ui = hud.new { design = false, hud.column {
        hud.row { hud.button { "Play", id = "play", autofocus = true, onClick = say "play" },
          hud.button { "Gem", id = "gem", drag = "gem" }, hud.button { "Bag", id = "bag", onDrop = say "dropped" } },
        hud.field { id = "name", onSubmit = say "submitted" }, rows,
      } }]] .. RUN

    for input, expected in pairs {
      ["click play; key return; pad a"] = ("play\t\n"):rep(3),
      ["pad dpdown\ntype é\\; b\r\nkey return"] = "submitted\té; b\n",
      ["click name; type one; key ctrl+a; type two; key Return"] = "submitted\ttwo\n",
      ["drag gem bag"] = "dropped\tgem\n",
      ["click 40,40"] = "play\t\n",
      ["click 20"] = "row 20\t\n",
      ["hover rows; wheel -99; wait 0.1; click 50,160"] = "row 20\t\n",
    } do
      it(("plays %q"):format(input), function()
        assert.same({ 0, expected, "" }, { shot(SCREEN, "--input", input) })
      end)
    end

    it("names a wrong step, and an id that does not show", function()
      for input, expected in pairs {
        jump = { 2, "steps that start with click, drag, hover, key, pad, type, wait or wheel" },
        ["wait long"] = { 2, "'wait' takes seconds" },
        ["key retrun"] = { 1, "retrun" },
        ["pad z"] = { 1, "'z'" },
        ["click quit"] = { 1, "no widget with the id 'quit' shows" },
      } do
        local code, _, errors = shot(SCREEN, "--input", input)
        assert.equal(expected[1], code)
        assert.matches(expected[2], errors, 1, true)
      end
    end)
  end)

  describe("--check", function()
    local MENU = [[local ui = hud.new { design = false, hud.column { gap = 0,
      hud.label { "Continue", width = 90, maxLines = 1 },
      hud.button { "More", id = "more", onClick = function() ui:open(hud.label "a\u{10FFFD}") end } } }]]
    MENU = MENU:gsub("local ui", "local ui ui") .. RUN

    it("passes a HUD that fits", function()
      assert.same({ 0, "", "" }, { shot(MENU, "--check") })
    end)

    it("lists what a pseudo-language and the input bring out, with its line, and still writes the picture", function()
      local code, out, errors = shot(MENU, "--check", "--pseudo", "long", "--input", "click more")
      assert.equal('a.lua:2: hud.label "Continue": its text is cut\n'
        .. 'a.lua:3: hud.label "a\u{10FFFD}": no font has \u{10FFFD} (U+10FFFD)\n', out)
      assert.same({ 1, "bonsai: the check found 2 problems\n" }, { code, errors })
      assert.equal(400, command.picture(scratch "a.png").width)
    end)

    it("sees a HUD that is made anew in each frame", function()
      local code, out = shot([[return function(win)
        hud.new { hud.label "\u{10FFFD}" }:draw(win) collectgarbage() end]], "--check")
      assert.equal(1, code)
      assert.matches("^a.lua:2: .*U%+10FFFD%)\n$", out)
    end)

    it("fails where there is no HUD to check", function()
      local code, _, errors = shot("return function() end", "--check")
      assert.same({ 1, "bonsai: --check looks at HUDs, and the script drew none\n" }, { code, errors })
    end)
  end)

  it("--pseudo changes a HUD's text, also once that is drawn from a recording, and mirrors the HUD", function()
    local function picture(text, ...)
      assert.equal(0, (shot(('local ui = hud.new { design = false, hud.label "%s" }'):format(text) .. RUN, ...)))
      return command.picture(scratch "a.png")
    end
    local accented = picture("New game", "--pseudo", "accented", "--time", "0.1")
    assert.equal(0, (pictures.difference(picture "Ñéŵ ğåmé", accented)))
    local mirrored = picture("New game", "--pseudo", "mirrored"):bounds(function(r) return r > 128 end)
    assert.near(400 - 24, mirrored.right, 3)
  end)
end)
