local bonsai = require "bonsai"
local command = require "spec.support.command"
local files = require "spec.support.files"
local pictures = require "spec.support.pictures"
local process = require "spec.support.process"

describe("the bonsai command", function()
  local scratch
  before_each(function() scratch = files.scratch() end)
  after_each(function() local _ <close> = scratch end)

  local function succeeds(...)
    local code, out, err = command.run(scratch.path, ...)
    assert.same({ 0, "" }, { code, err })
    return out
  end

  local function fails(expectedCode, message, ...)
    local code, out, err = command.run(scratch.path, ...)
    assert.matches(message, err, 1, true)
    assert.matches("^bonsai: ", err)
    assert.not_matches("bonsai/cli", err, 1, true)
    assert.same({ expectedCode, "" }, { code, out })
  end

  it("gives its version and help", function()
    assert.equal("bonsai " .. bonsai.version .. "\n", succeeds "--version")
    local overview, manual = succeeds "--help", files.read "docs/command.md"
    for _, name in ipairs { "new", "run", "shot", "exec", "bake", "info", "demo" } do
      assert.matches("\n  " .. name .. " ", overview)
      local help = succeeds(name, "--help")
      assert.matches("^Usage: bonsai " .. name, help)
      for option in help:gmatch "%-%-[%a-]+" do assert.matches(option, manual, 1, true) end
    end
  end)

  it("runs from a checkout with no paths set", function()
    if not files.exists "build/release/bonsai/core.so" then return pending "there is no release build" end
    assert.matches("^bonsai %d", (files.run "env -u LUA_PATH -u LUA_CPATH bin/bonsai --version"))
  end)

  it("refuses a wrong call with code 2", function()
    fails(2, "give a command")
    fails(2, "no command 'walk'", "walk")
    fails(2, "PICTURE is missing", "shot", "a.lua")
    fails(2, "ends in .png, got 'a.lua'", "shot", "a.png", "a.lua")
    fails(2, "'100%s' is one argument too many", "new", "a.lua", "100%s")
    fails(2, "no option --sise", "run", "a.lua", "--sise", "1x1")
    fails(2, "--size must be a width and a height", "run", "a.lua", "--size=0x10")
    fails(2, "--time needs a value", "shot", "a.lua", "a.png", "--time")
    fails(2, "--time must be a number from 0 to 3600, got '-1'", "shot", "a.lua", "a.png", "--time", "-1")
    fails(2, "--bold takes no value", "bake", "sans", "a.fnt", "--bold=no")
  end)

  it("says why run cannot start", function()
    fails(1, "cannot find 'a.lua'", "run", "a.lua")
    files.write(scratch "a.lua", "return function() end")
    files.needUnix "having no display"
    fails(1, "no display to open a window on; 'bonsai shot'", "run", "a.lua")
  end)

  describe("new", function()
    it("writes a script that draws", function()
      succeeds "new"
      succeeds("shot", "hud.lua", "hud.png", "--size", "640x360", "--time", "0.1")
      assert.is_true(command.picture(scratch "hud.png"):count(function(r) return r > 200 end) > 200)
    end)

    it("never overwrites, and reports a failed write", function()
      files.write(scratch "-mine.lua", "mine")
      fails(1, "'-mine.lua' already exists", "new", "--", "-mine.lua")
      assert.equal("mine", files.read(scratch "-mine.lua"))
      fails(1, "cannot write nowhere/a.lua", "new", "nowhere/a.lua")
    end)
  end)

  describe("shot", function()
    for _, path in ipairs(pictures.paths) do
      it("runs a fixed clock on the " .. path .. " path", function()
        files.write(scratch "a.lua", [[
          local topState, topWin = ...
          return function(win, dt, events, state)
            assert(state == topState and win == topWin and #events == 0)
            state.time, state.frames = (state.time or 0) + dt, (state.frames or 0) + 1
            win:clear "#000"
            win:drawRect(0, 0, state.time * 100, 1, "#f00")
            win:drawRect(0, 1, state.frames, 1, "#0f0")
            if win:time() > 0.499 then print(win:info().path) end
          end]])
        assert.equal(path .. "\n", succeeds("shot", "a.lua", "a.png", "--size", "80x4", "--time=0.5", "--path", path))
        local picture = command.picture(scratch "a.png")
        assert.same({ 80, 4 }, { picture.width, picture.height })
        assert.equal(50, picture:count(function(r) return r > 128 end))
        assert.equal(31, picture:count(function(_, g) return g > 128 end))
      end)
    end

    it("gives the same picture of random numbers and clocks", function()
      files.write(scratch "a.lua", [[
        local bonsai = require "bonsai"
        return function(win)
          win:renderText(0, 0, table.concat({ math.random(), bonsai.now(), os.clock(), os.time() }, "\n"))
          if win:time() > 1.24 then print(os.date "%Y %H:%M:%S") end
        end]])
      for _, name in ipairs { "1.png", "2.png" } do
        assert.equal("2000 12:00:01\n", succeeds("shot", "a.lua", name, "--size", "200x100", "--time", "1.25"))
      end
      assert.is_true(files.read(scratch "1.png") == files.read(scratch "2.png"))
    end)

    it("gives true statistics of the frames before the picture", function()
      files.write(scratch "a.lua", 'return function(win) win:renderText(0, 0, "abc") print(win:stats().quads) end')
      assert.equal("0\n3\n3\n3\n", succeeds("shot", "a.lua", "a.png", "--size", "64x32", "--time", "0.05"))
    end)

    it("finds files beside the script, and writes where it was called", function()
      local folder = files.onWindows and "my HUD; 生命/" or "my HUD; 生命?/"
      files.makeFolder(scratch(folder .. "parts"))
      files.write(scratch(folder .. "parts/init.lua"), "return io.open 'color.txt':read 'a'")
      files.write(scratch(folder .. "color.txt"), "#123456")
      files.write(scratch(folder .. "Schrift ü.ttf"), files.read(files.fonts.mono))
      files.write(scratch(folder .. "é a.lua"), "\u{FEFF}require 'bonsai'.loadFont 'Schrift ü.ttf'\r\n"
        .. "return function(win) win:clear((require 'parts')) end\r\n")
      succeeds("shot", folder .. "é a.lua", "图 1.png", "--size", "8x8")
      assert.same({ 0x12, 0x34, 0x56 }, command.picture(scratch "图 1.png"):rgb(4, 4))
    end)

    it("reports a script's error, and keeps the old picture", function()
      files.write(scratch "a.png", "old")
      for source, message in pairs {
        ["return return"] = "a.lua:1: unexpected symbol",
        [""] = "a.lua must end with 'return function(win, dt, events, state) ... end', but returned nothing",
        ["local function inner() error 'no' end\nreturn function() inner() end"] =
          "a.lua:1: no\n  a.lua:1: in 'inner'\n  a.lua:2: in 'frame'\n",
        ["require 'bonsai'.createWindow()"] = "a.lua:1: a script that opens its own window runs with 'bonsai exec'",
        ["error(setmetatable({}, { __tostring = function() return 'mine' end }))"] = "mine\n  a.lua:1: in the top",
      } do
        files.write(scratch "a.lua", source)
        fails(1, message, "shot", "a.lua", "a.png", "--size", "8x8")
      end
      assert.equal("old", files.read(scratch "a.png"))
      files.write(scratch "a.lua", "return function() end")
      fails(1, "cannot write", "shot", "a.lua", "nowhere/a.png", "--size", "8x8")
    end)
  end)

  describe("bake", function()
    it("writes a font of the given characters, and names those that it left out", function()
      files.write(scratch "chars.txt", "\u{FEFF}生命\r\n")
      local code, out, err = command.run(scratch.path, "bake", files.fonts.dejavu, "my hud.fnt", "--size", "32",
        "--chars", "HP\u{10FFFD}", "--chars-file", "chars.txt", "--outline", "2")
      assert.equal(0, code)
      assert.matches("^Wrote my hud.fnt: glyphs 5,", out)
      assert.matches("left out 1 that no font has: U+10FFFD\n", err, 1, true)
      local baked = bonsai.loadFont(scratch "my hud.fnt")
      assert.same({ 32, true, false }, { baked:size(), baked:has "HP 生命", baked:has "A" })
      assert.same({ scratch "my hud_0.png" }, baked:info().pages)
    end)

    it("shows progress on a long job only", function()
      for secondsPerLook, expected in pairs { [0] = "^Wrote", [1] = "^\rBaking +%d+%%.*\rBaking 100%%\nWrote" } do
        assert.matches(expected, (process.code(([[
          local now = 0
          require "bonsai".now = function() now = now + %d return now end
          require "bonsai.cli" { "bake", "sans", "a.fnt" }]]):format(secondsPerLook), { folder = scratch.path })))
      end
    end)

    it("names what is wrong", function()
      fails(1, "Missing.ttf", "bake", "Missing.ttf", "a.fnt")
      files.write(scratch "chars.txt", "\xFF\xFEa\0")
      fails(1, "'chars.txt' is not UTF-8", "bake", "sans", "a.fnt", "--chars-file", "chars.txt")
    end)
  end)

  describe("info", function()
    it("reports the path", function()
      assert.matches("\npath +geometry\nreason +the hardware has", succeeds "info")
      assert.matches("\npath +immediate\n", succeeds("info", "--path", "immediate"))
    end)

    it("names the emoji font, and the cause if that cannot be drawn", function()
      assert.matches("\nemoji +Noto Color Emoji\n", succeeds "info")
      if not files.hasCorpus then return pending "there is no corpus" end
      files.needUnix "fontconfig's own configuration"
      local function emojiRow(cache)
        local config = ("<fontconfig><dir>%s</dir><cachedir>%s</cachedir></fontconfig>")
          :format(scratch.path, scratch(cache))
        local env = { FONTCONFIG_FILE = files.write(scratch "fonts.conf", config) }
        return process.run(command.program, { args = { "info" }, env = env }):match "\nemoji +(.*)\n"
      end
      assert.equal("no font is installed", emojiRow "before")
      files.write(scratch "emoji.ttf", files.read(files.corpus "fonts/twemoji_smiley-glyf_colr_1.ttf"))
      local isDrawn = bonsai.loadFont(scratch "emoji.ttf", { fallback = false }):has "😊"
      local expected = isDrawn and "^twemoji%S*$" or "cannot be drawn: .*COLRv1, which needs HarfBuzz 7"
      assert.matches(expected, emojiRow "after")
    end)

    it("reports a font, from a file or by its family", function()
      assert.matches("^family +Noto Sans CJK KR\n.*\nfaces +10\n", succeeds("info", files.fonts.cjk, "--face", "2"))
      assert.matches("^family +DejaVu Sans\n.*\nfeatures .* kern ", succeeds("info", "DejaVu Sans"))
      fails(1, "No Such Family", "info", "No Such Family")
    end)
  end)
end)
