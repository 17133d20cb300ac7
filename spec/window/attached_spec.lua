-- What an attached context has in place of a window's services. A window's context plays the host's.
local bonsai = require "bonsai"
local hud = require "bonsai.hud"
local pictures = require "spec.support.pictures"

describe("an attached context", function()
  local host
  before_each(function()
    host = pictures.hostWindow(320, 180)
    host:present()
  end)
  after_each(function() host:close() end)

  local function press(key) return { type = "keydown", key = key, scancode = key, ctrl = true } end

  it("has a clipboard of its own, and ignores text input, if the host gives nothing", function()
    local win <close> = bonsai.attach()
    assert.equal("", win:clipboard())
    win:setClipboard "héllo"
    win:setTextInput(true)
    win:setTextArea(1, 2, 3, 4)
    assert.equal("héllo", win:clipboard())
  end)

  it("calls the host's functions, with checked arguments", function()
    local calls, copied = {}, nil
    local function note(...) calls[#calls + 1] = { ... } end
    local win <close> = bonsai.attach {
      clipboard = function() return copied end, setClipboard = note, setTextInput = note, setTextArea = note,
    }
    win:setClipboard "a"
    win:setTextInput(false)
    win:setTextArea(1.4, 2.6, "3", 4)
    assert.error_matches(function() win:setTextInput "on" end, "'enabled' must be true or false")
    assert.same({ { "a" }, { false }, { 1, 3, 3, 4 } }, calls)
    assert.equal("", win:clipboard())
    copied = "theirs"
    assert.equal("theirs", win:clipboard())
    copied = {}
    assert.error_matches(function() win:clipboard() end, "must return a string or nil, got table")
    assert.error_matches(function() bonsai.attach { setTextArea = true } end, "'setTextArea' must be a function")
  end)

  it("survives a host's function that closes it", function()
    local win
    win = bonsai.attach { clipboard = function() win:close() return "last" end }
    assert.equal("last", win:clipboard())
    assert.error_matches(function() win:clipboard() end, "closed")
  end)

  it("has a clock that moves at each present, or at each flush of a host that never presents", function()
    local win <close> = bonsai.attach()
    assert.same({ 0, 0 }, { win:time(), win:deltaTime() })
    bonsai.sleep(0.01)
    win:flush()
    assert.is_true(win:deltaTime() > 0.009)
    local start = win:time()
    win:setTimeStep(0.25)
    win:present()
    win:flush()
    win:flush()
    win:present()
    assert.near(start + 0.5, win:time(), 1e-9)
    assert.equal(0.25, win:deltaTime())
  end)

  it("draws upside down on a top-down target, and follows a new scale", function()
    local win <close> = bonsai.attach { topDown = true }
    host:clear "#000000"
    host:flush()
    win:setTarget { dpiScale = 2 }
    assert.same({ 160, 90 }, { win:size() })
    win:drawRect(0, 0, 1, 1, "#ff0000")
    win:present()
    local corner = ("\255\0\0\255"):rep(2) .. "\0\0\0\255"
    assert.equal(corner, win:readPixels():sub(1, 12))
    assert.equal(corner, host:readPixels():sub(179 * 320 * 4 + 1):sub(1, 12))
    assert.error_matches(function() host:setTarget {} end, "a window of ours")
  end)

  it("takes the viewport's size at its first drawing call, whatever was asked of it before", function()
    local win <close> = bonsai.attach()
    win:present()
    for _, method in ipairs { "size", "dpiScale", "time", "deltaTime", "clipboard", "stats", "info" } do
      win[method](win)
    end
    host:setSize(40, 30)
    host:present()
    assert.same({ 40, 30 }, { select(2, win:readPixels()) })
  end)

  it("moves to the context that has replaced the host's", function()
    local win <close> = bonsai.attach()
    local function picture()
      win:clear "#000000"
      win:renderText(4, 4, "Again")
      return (win:readPixels())
    end
    local before, canvas = picture(), win:newCanvas(4, 4)
    host:close()
    host = bonsai.createWindow { width = 320, height = 180, headless = true }
    host:present()
    assert.error_matches(picture, "not the current one")
    win:reattach()
    assert.is_true(before == picture())
    assert.has_error(function() win:setCanvas(canvas) end)
  end)

  it("leaves no error in another context, whose textures of other kinds have the same names", function()
    local strangers = {}
    do
      local _ <close> = bonsai.createWindow { width = 8, height = 8, headless = true, path = "immediate" }
      for i = 1, 12 do strangers[i] = bonsai.attach() end
    end
    local other <close> = bonsai.createWindow { width = 32, height = 32, headless = true }
    local function picture()
      other:clear "#000000"
      other:renderText(0, 0, "Aa")
      return other:readPixels()
    end
    local before = picture()
    for _, stranger in ipairs(strangers) do
      assert.error_matches(function() stranger:flush() end, "not the current one")
      stranger:close()
      assert.is_true(before == picture())
    end
  end)

  it("stays usable when another window of ours closes", function()
    local other = bonsai.createWindow { width = 8, height = 8, headless = true }
    host:present()
    local win <close> = bonsai.attach()
    other:close()
    win:clear "#ff0000"
    assert.equal("\255\0\0\255", win:readPixels():sub(1, 4))
  end)

  describe("under a HUD", function()
    -- Edits a field, and returns its text and the last picture. Each step that raises is made again.
    local function edit(win)
      local field = hud.field { anchor = "center", autofocus = true }
      local ui = hud.new { design = false, field }
      local steps = { {}, { { type = "text", text = "ab" } }, { press "a" }, { press "c" }, { press "end" },
        { press "v" }, {} }
      for _, events in ipairs(steps) do
        local function frame()
          win:clear "#000000"
          ui:draw(win, 0, events)
        end
        local succeeded, message = pcall(frame)
        if not succeeded then
          assert.matches("the host failed", message)
          frame()
        end
      end
      return field.text, (win:readPixels())
    end

    it("edits a field with the host's clipboard, text input and caret position", function()
      local state = {}
      local win <close> = bonsai.attach {
        clipboard = function() return state.copied .. "!" end,
        setClipboard = function(text) state.copied = text end,
        setTextInput = function(enabled) state.enabled = enabled end,
        setTextArea = function(x, y) state.x, state.y = x, y end,
      }
      assert.equal("abab!", (edit(win)))
      assert.is_true(state.enabled)
      assert.is_true(state.x > 0 and state.x < 320 and state.y > 60 and state.y < 110)
    end)

    for _, name in ipairs { "clipboard", "setClipboard", "setTextInput", "setTextArea" } do
      it(("gives the same text and picture after the host's %s has raised"):format(name), function()
        local plain <close> = bonsai.attach()
        local text, picture = edit(plain)
        local hasRaised = false
        local win <close> = bonsai.attach { [name] = function()
          if hasRaised then return "ab" end
          hasRaised = true
          error "the host failed"
        end }
        local textAfter, pictureAfter = edit(win)
        assert.same({ true, "abab", "abab" }, { hasRaised, text, textAfter })
        assert.is_true(picture == pictureAfter)
      end)
    end
  end)
end)
