local Watcher = require "bonsai.cli.watcher"
local files = require "spec.support.files"
local process = require "spec.support.process"

describe("the watcher", function()
  it("waits until a file is left alone, and longer for one that is missing", function()
    local scratch <close> = files.scratch()
    local path, watcher = files.write(scratch "a.lua", "1"), Watcher.new()
    watcher:addFile(path)
    assert.is_false(watcher:hasChanged(1))
    for step = 2, 5 do
      files.write(path, ("1"):rep(step))
      assert.is_false(watcher:hasChanged(step))
    end
    assert.is_true(watcher:hasChanged(5.05))

    watcher:clear()
    watcher:addFile(path)
    os.rename(path, scratch "a.lua~")
    assert.is_false(watcher:hasChanged(6))
    assert.is_false(watcher:hasChanged(6.4))
    assert.is_true(watcher:hasChanged(6.6))
  end)
end)

describe("bonsai run", function()
  local function edit(source)
    local scratch <close> = files.scratch()
    local output, succeeded = process.code([[
      local bonsai = require "bonsai"
      local desktop = require "spec.support.desktop"
      local editor = require "spec.support.editor"
      local files = require "spec.support.files"
      local write, expect = files.write, editor.expect
    ]] .. source, { display = true, folder = scratch.path })
    assert(succeeded, output)
  end

  it("keeps state and takes keys across saves, renames and errors", function()
    edit [==[
      local function script(version) return ([[
        assert(leftover == nil and #package.searchers == 5)
        leftover = true
        print("loaded %d", (require "name"))
        return function(win, _, events, state)
          for _, event in ipairs(events) do
            if event.type == "text" then state.typed = (state.typed or "") .. event.text print(state.typed) end
            if event.type == "text" and event.text == "x" then win:push() win:translate(9, 9) error "[b]boom" end
            if event.type == "text" and event.text == "q" then print("at", win:toLocal(0, 0)) win:close() end
          end
        end]]):format(version)
      end
      write("name.lua", "return 'Ann'")
      write("my é.lua", script(1))
      editor.start "my é.lua"
      expect "loaded 1\tAnn"
      desktop.xdotool "type ab"
      expect "ab\n"

      write("name.lua", "return 'Bob'")
      expect "loaded 1\tBob"
      write("new", script(2))
      os.rename("my é.lua", "old")
      os.rename("new", "my é.lua")
      expect "loaded 2\tBob"
      write("my é.lua", script(3):sub(1, 200))
      expect "bonsai: my é.lua:%d+: [^\n]*<eof>"
      write("my é.lua", script(3))
      expect "loaded 3"

      os.remove "name.lua"
      expect "module 'name' not found"
      write("name.lua", "return 'Cy'")
      expect "loaded 3\tCy"
      desktop.xdotool "type x"
      expect "abx\nbonsai: my é.lua:7: %[b%]boom\n  my é.lua:7: in "
      write("my é.lua", script(4))
      expect "loaded 4"
      desktop.xdotool "type q"
      expect "abxq\nat\t%-?0[.0]*\t%-?0[.0]*\n"
      assert(editor.wait() == 0)
    ]==]
  end)

  it("follows fonts, their pages and images, and stops on Ctrl-C", function()
    edit [==[
      local win = bonsai.createWindow { headless = true, width = 64, height = 64 }
      local function paint(path, color) win:clear(color) win:screenshot(path) end
      write("a.ttf", files.read(files.fonts.dejavu))
      write("b.fnt", 'info size=8\ncommon lineHeight=8 base=8\npage id=0 file="page.png"\n'
        .. "char id=65 x=0 y=0 width=8 height=8 xadvance=8\n")
      paint("c.png", "#f00")
      write("a.lua", [[
        local bonsai = require "bonsai"
        local family = bonsai.loadFont "a.ttf":info().family
        bonsai.loadFont "b.fnt"
        print("loaded", family, bonsai.loadImage "c.png":pixels():byte(1))
        return function() end]])
      editor.start "a.lua"
      expect "a.lua:3: [^\n]*page.png' is missing"
      paint("page.png", "#fff8")
      expect "loaded\tDejaVu Sans\t255"
      write("a.ttf", files.read(files.fonts.mono))
      expect "loaded\tDejaVu Sans Mono\t255"
      paint("c.png", "#800")
      expect "loaded\tDejaVu Sans Mono\t136"
      write("page.png", files.read "page.png":sub(1, 40))
      expect "a.lua:3: [^\n]*page.png"
      paint("page.png", "#fff4")
      expect "loaded"
      os.execute("kill -INT " .. editor.process)
      assert(editor.wait() == 130)
    ]==]
  end)

  it("keeps the focus, offsets and text of widgets with an id, also over an error, and inspects on F12", function()
    edit [==[
      local function script(version) return ([[
        local hud = require "bonsai.hud"
        local rows, name = hud.scroll { id = "rows", height = 60 }, hud.field { id = "name" }
        for _ = 1, 30 do rows:add "Row" end
        local nameless, hasRun = hud.field "%d", false
        local ui = hud.new { design = false, hud.column { name, hud.row { rows, nameless } } }
        return function(win, dt, events)
          ui:draw(win, dt, events)
          local key = events[1] and events[#events].type == "keyup" and events[#events].key
          if key == "f1" then rows:scrollTo(100) name:focus() nameless.text = "changed" end
          if key == "f12" then print("inspecting", require "bonsai.hud.tools".isInspecting) win:quit() end
          if key or not hasRun then
            print(("%%s|%%s|%%d|%%s"):format(nameless.text, name.text, rows:scrollRange "y",
              tostring(name:hasFocus())))
          end
          hasRun = true
        end]]):format(version)
      end
      write("a.lua", script(1))
      editor.start "a.lua"
      expect "1||0|false"
      desktop.xdotool "key --delay 200 F1 a"
      expect "changed|a|100|true"
      write("a.lua", "error 'broken'")
      expect "broken"
      write("a.lua", script(2))
      expect "2|a|100|true"
      desktop.xdotool "key --delay 200 F12"
      expect "inspecting\ttrue"
      assert(editor.wait() == 0)
    ]==]
  end)

  it("holds nothing of earlier loads", function()
    local scratch <close> = files.scratch()
    files.write(scratch "part.lua", ("return require 'bonsai'.loadFont(%q)"):format(files.fonts.mono))
    files.write(scratch "a.lua", [[
      local state, win = ...
      state.loads, state.alive = (state.loads or 0) + 1, state.alive or setmetatable({}, { __mode = "v" })
      canvas = win:newCanvas(64, 64)
      local font = require "part"
      state.alive[state.loads], state.alive[-state.loads] = font, canvas
      local part = io.open("part.lua", "a") part:write " " part:close()
      return function()
        win:renderText(0, 0, state.loads, font)
        state.memory = state.loads == 5 and collectgarbage "count" or state.memory
        if state.loads < 25 then return end
        local count = 0
        for _ in pairs(state.alive) do count = count + 1 end
        print(count, collectgarbage "count" - state.memory < 4)
        win:quit()
      end]])
    assert.same({ "2\ttrue\n", true }, { process.script(process.root .. "/bin/bonsai",
      { args = { "run", scratch "a.lua", "--size", "32x32" }, env = { BONSAI_HEADLESS = "1" } }) })
  end)

  it("shows an error as plain text", function()
    local pictures = require "spec.support.pictures"
    local win, shown = pictures.window("geometry", 640, 200), {}
    for i, problem in ipairs { "", "[size=99]{x} %s \xFF" } do
      local spy = setmetatable({ present = function() shown[i] = pictures.new(win:readPixels()) end },
        { __index = function(_, name) return function(_, ...) return win[name](win, ...) end end })
      require "bonsai.cli.error_screen"(spy, problem)
    end
    local function isWhite(_, g) return g > 200 end
    local text, advance = shown[2]:bounds(isWhite), require "bonsai".systemFont("monospace", 16):measure "x"
    assert.is_nil(shown[1]:bounds(isWhite))
    assert.near(17 * advance, text.right - text.left, advance)
  end)
end)
