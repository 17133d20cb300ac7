local bonsai = require "bonsai"
local files = require "spec.support.files"
local hud = require "bonsai.hud"
local huds = require "spec.support.huds"
local pictures = require "spec.support.pictures"
local play = require("spec.support.widgets").play

local press, step = huds.press, huds.step

describe("a field", function()
  local field, player, ui
  local function open(props, ...)
    props.autofocus = true
    field = hud.field(props)
    player, ui = play { hud.column { field, ... } }
  end

  it("takes back a mark at a time in Thai and Hindi, and an accented letter whole", function()
    for text, left in pairs { ["ไปที่"] = "ไปที", ["हिंदी"] = "हिंद", ["ae\u{301}"] = "a" } do
      open { text }
      press(ui, "backspace")
      assert.equal(left, field.text)
    end
  end)

  it("copies, cuts and pastes with Insert and Delete", function()
    open { "one two" }
    press(ui, "ctrl+shift+left ctrl+insert home shift+insert")
    assert.equal("twoone two", field.text)
    press(ui, "shift+end shift+delete home shift+insert")
    assert.equal("one twotwo", field.text)
  end)

  for name, echo in pairs { ["says no more"] = false, ["then commits it too"] = true } do
    it("has its composition before a click on a button fires, when the input method " .. name, function()
      local seen
      open({ "마법" }, hud.button { "OK", id = "ok", onClick = function() seen = field.text end })
      player:send { type = "compose", text = "사", caret = 4, selectionEnd = 4 }
      player:click "ok"
      field:focus()
      if echo then player:send { type = "text", text = "사" } end
      assert.same({ "마법사", "마법사" }, { seen, field.text })
      player:send(huds.key "t", { type = "text", text = "사" })
      assert.equal("마법사사", field.text)
    end)
  end

  it("of one line cuts no mark above or below it", function()
    local inks = {}
    for _, height in ipairs { 8, 68 } do
      local stacked = hud.field { "ที่นี้ปู่ Ẫ", anchor = "left", height = height }
      inks[#inks + 1] = huds.picture(huds.new { stacked }):count(huds.isWhite)
    end
    assert.equal(inks[2], inks[1])
  end)

  it("submits its composition too", function()
    local submitted
    open { "に", keyboard = false, onSubmit = function(text) submitted = text end }
    player:send { type = "compose", text = "ほん" }
    player:pad "a"
    assert.equal("にほん", submitted)
  end)

  it("keeps its caret when the script answers an edit with other text", function()
    open { onChange = function(text) field.text = text:upper() end }
    ui:type "ab"
    press(ui, "left")
    ui:type "cd"
    assert.equal("ACDB", field.text)
  end)

  it("holds Latin text at the right in a mirrored HUD", function()
    for lines = 1, 2 do
      open { "HH", lines = lines, width = 400 }
      ui.language = "ar"
      assert.near(400 - 12, huds.picture(ui):bounds(huds.isWhite).right, 2)
    end
  end)

  describe("by controller alone", function()
    local submitted
    local function note(text) submitted = text end

    it("is filled in on a keyboard, with its keys and with the other buttons", function()
      open { onSubmit = note }
      player:pad "a dpdown a dpdown*3 a dpup a y a leftshoulder x"
      assert.equal("qZZ", field.text)
      player:pad "dpdown dpright a dpup*3 dpleft*9 a start"
      assert.same({ "qZ!Z", true }, { submitted, field:hasFocus() })
    end)

    it("takes a game's own pages, and keeps its text when they are cancelled", function()
      open { keyboard = { "жш щю" }, maxLength = 2 }
      player:pad "a a dpright dpdown a a b"
      assert.same({ "жю", true }, { field.text, field:hasFocus() })
    end)

    it("closes its keyboard for a real one, and when it is disabled", function()
      open {}
      player:pad "a"
      press(ui, "h")
      assert.is_true(field:hasFocus())
      player:pad "a"
      field.disabled = true
      player:wait(0)
      player:pad "a"
      assert.equal("", field.text)
    end)

    it("is submitted by accept where the system types", function()
      open { onSubmit = note }
      ui:type "hi"
      player:pad "a"
      assert.equal("hi", submitted)
      open { "old", onSubmit = note, keyboard = false }
      player:pad "a"
      assert.equal("old", submitted)
    end)
  end)

  describe("of several lines", function()
    it("breaks a line at Return, keeps pasted breaks, and submits with Ctrl", function()
      local submitted
      open { "a", lines = 3, onSubmit = function(text) submitted = text end }
      press(ui, "return")
      player:send { type = "text", text = "b\r\nc" }
      assert.near(3 * huds.LINE + 16, select(2, field:dimensions()), 1)
      assert.is_nil(submitted)
      press(ui, "ctrl+return")
      assert.equal("a\nb\nc", submitted)
    end)

    it("takes its composition before a controller moves the caret", function()
      open { "one\ntwo", lines = 2 }
      field:select(1, 8)
      player:send { type = "compose", text = "に" }
      player:pad "dpup"
      assert.equal("に", field.text)
    end)

    it("keeps its column over a short line, and passes the focus on from the last", function()
      open({ "abcdef\nx\nabcdef", lines = 3 }, hud.button { "OK", id = "ok" })
      field:select(5)
      press(ui, "down down")
      assert.equal(14, (field:selection()))
      player:pad "dpup dpdown*2"
      assert.is_true(ui:find "ok":hasFocus())
    end)

    it("wraps, scrolls to its caret and by the wheel, and takes a click on any line", function()
      open { ("aaaaaaaaa "):rep(12), lines = 2 }
      player:clickAt(12 + 3 * huds.ADVANCE, 8 + 0.5 * huds.LINE)
      assert.equal(84, (field:selection()))
      player:wheel(field, 9)
      player:clickAt(12 + 3 * huds.ADVANCE, 8 + 1.5 * huds.LINE)
      assert.equal(24, (field:selection()))
    end)
  end)
end)

describe("a log's text", function()
  local log, player, ui
  local function at(letters, line) return 12 + letters * huds.ADVANCE, 10 + (line - 0.5) * huds.LINE end
  before_each(function()
    log = hud.log { width = 390, height = 20 + 3 * huds.LINE }
    for _, text in ipairs { "old", "one two", bonsai.markup "[b]three[/b]", 4567 } do log:push(text) end
    player, ui = play { log }
    huds.window():setClipboard ""
  end)

  it("is selected by a drag across messages, shown so, and copied", function()
    local x, y = at(4, 1)
    player:drag(x, y, at(2, 3))
    press(ui, "ctrl+c")
    assert.equal("two\nthree\n45", (huds.window():clipboard():gsub("\r\n", "\n"))) -- as Windows keeps it
    local wash = huds.picture(ui):crop(0, 10, 300, 20):bounds(huds.isBlue)
    assert.near(x, wash.left, 1)
    assert.near(at(7, 1), wash.right, 1.5)
  end)

  it("is selected by words and whole messages, and all at once", function()
    local x, y = at(5, 1)
    huds.click(ui, x, y, 2)
    assert.equal("two", log:selectedText())
    huds.click(ui, x, y, 3)
    assert.equal("one two", log:selectedText())
    press(ui, "ctrl+a")
    assert.equal("old\none two\nthree\n4567", log:selectedText())
  end)

  it("is selected and copied by controller, which scrolls it", function()
    log:focus()
    player:pad "dpup*4 a"
    assert.equal("old", huds.window():clipboard())
    press(ui, "shift+down")
    assert.equal("old\none two", log:selectedText())
  end)

  it("stays at its end when it is made smaller", function()
    log.width, log.height = 100, 20 + huds.LINE
    player:wait(0)
    assert.matches("4567", ui:dump())
  end)

  it("takes no keys from the game after a click", function()
    player:click(log)
    for _, key in ipairs { "space", "up", "home", "w" } do assert.is_false(ui:handle(huds.key(key)), key) end
  end)
end)

describe("a counter", function()
  local function inkOf(ui) return huds.picture(ui):bounds(huds.isWhite) end

  it("keeps one width, and each digit its place, in a font whose digits differ", function()
    local font = bonsai.systemFont("Inter", 32)
    assert.is_true(font:measure "1111" < font:measure "1000" - 9)
    local counter = hud.counter { 1000, font = font, seconds = 1, format = "%s H" }
    local ui = huds.new { counter }
    local right, width = inkOf(ui).right, counter:dimensions()
    counter.value = 1111
    for _ = 1, 12 do
      step(ui, 0.1)
      assert.same({ width, right }, { (counter:dimensions()), inkOf(ui).right })
    end
    assert.matches("1,111 H", ui:dump())
  end)

  it("follows the HUD's language, also when that changes", function()
    local ui = huds.new { hud.counter(1234567), language = "de" }
    for _, case in ipairs { { "de", "1.234.567" }, { "en-IN", "12,34,567" }, { "ar-EG", "١٬٢٣٤٬٥٦٧" } } do
      ui.language = case[1]
      step(ui)
      assert.matches(case[2], ui:dump(), 1, true)
    end
  end)

  it("keeps its sign at the left in a mirrored HUD, as a floater does", function()
    local function ink(direction, widget)
      local ui = huds.new { widget, direction = direction }
      if widget.push then widget:push(200, 150, -7) end
      local picture = huds.picture(ui, nil, 0.5)
      local box = picture:bounds(huds.isWhite)
      return picture:crop(box.left, box.top, 6, box.bottom - box.top):count(huds.isWhite)
    end
    assert.near(ink("ltr", hud.counter(-7)), ink("rtl", hud.counter(-7)), 2)
    assert.near(ink("ltr", hud.floaters()), ink("rtl", hud.floaters()), 2)
  end)
end)

describe("a label", function()
  it("of vertical text is as wide as the columns that its height needs", function()
    local label = hud.label { "吾輩は猫である", height = 70, padding = 5, style = { direction = "ttb", lineHeight = 1 } }
    local player = play { label }
    assert.near(3 * huds.LINE + 10, label:dimensions(), 1)
    label.height = 90
    player:wait(0)
    assert.near(2 * huds.LINE + 10, label:dimensions(), 1)
  end)

  it("shrinks into its height, and aligns by its text's direction, as renderText does", function()
    for _, case in ipairs {
      { "one two three four five six", { minSize = 6, valign = "top" } }, { "שלום", { valign = "top" } },
      { "end", { align = "end", valign = "top" } },
    } do
      local style = case[2]
      local label = hud.label { case[1], width = 120, height = 30, style = style }
      local shown = huds.picture(huds.new { label })
      local plain = pictures.frame(huds.window(), function(win)
        win:renderText(0, 0, case[1], huds.font, setmetatable({ width = 120, height = 30 }, { __index = style }))
      end)
      for side, at in pairs(plain:bounds()) do assert.near(at, shown:bounds()[side], 1, case[1]) end
    end
  end)
end)

describe("a format", function()
  local function shown(format, ...)
    local label = hud.label { { ... }, format = format }
    play { label }
    return (label:textObject())
  end

  local function fromTheLeft(text)
    local plain, characters = text:string(), {}
    for i, glyph in ipairs(text:glyphs()) do characters[i] = utf8.char(utf8.codepoint(plain, glyph.index)) end
    return table.concat(characters)
  end

  it("lets no argument reorder the sentence, and adds no character", function()
    assert.equal("Eve hit Bob", fromTheLeft(shown("%s hit %s", "Eve\u{202E}", "Bob")))
    assert.equal("Won: בא 100 pts", fromTheLeft(shown("Won: %s %d pts", "אב", 100)))
    assert.equal("3/8 -5 בא Ann", fromTheLeft(shown("%s אב %d %d/%d", "Ann", -5, 3, 8)))
    assert.equal("Ann אב -5", shown("%s אב %d", "Ann", -5):string())
  end)

  it("keeps the styles of markup, and counts widths in characters", function()
    assert.same({ { first = 5, last = 5, link = "x" } }, shown("Got %s", bonsai.markup "[link=x]y[/link]"):links())
    assert.equal("éé|  é|é  |5%", shown("%.2s|%3s|%-3s|%d%%", "ééé", "é", "é", 5):string())
  end)

  it("of a counter takes the number as %d too", function()
    local _, ui = play { hud.counter { 1234, format = "%1$d gold, 5%%" } }
    assert.matches("1,234 gold, 5%", ui:dump(), 1, true)
    assert.error_matches(function() play { hud.counter { format = "%05d" } } end, "'digits' pads it")
  end)
end)

describe("animated markup", function()
  it("goes on moving in a label, a log and a dialogue", function()
    local text, log, talk = bonsai.markup "[wave=4]HHH[/wave]", hud.log(), hud.dialogue()
    log:push(text)
    talk:say(text)
    local win <close> = bonsai.createWindow { headless = true, width = 300, height = 200 }
    win:setTimeStep(0.2)
    for _, widget in ipairs { hud.label(text), log, talk } do
      local ui, shots = huds.new { widget }, {}
      for i = 1, 4 do shots[i] = pictures.frame(win, function() ui:draw(win, i < 3 and 9 or 0) end) end
      assert.is_true(pictures.difference(shots[3], shots[4]) > 100)
    end
  end)
end)

describe("a mirrored HUD", function()
  it("starts a log's and a dialogue's sentence at the right, even with a Latin name", function()
    local text, log, talk = bonsai.markup "[color=#00f]Ann[/color] שלום", hud.log(), hud.dialogue()
    log:push(text)
    talk:say(text)
    for _, widget in ipairs { log, talk } do
      local player, ui = play { widget, language = "he" }
      player:wait(9)
      local picture = huds.picture(ui)
      assert.is_true(picture:bounds(huds.isBlue).left > picture:bounds(huds.isWhite).right)
      assert.is_true(picture:bounds(huds.isBlue).right > 370)
    end
  end)
end)

describe("toasts", function()
  it("count repeats, and keep a bounded queue of the newest", function()
    local toasts = hud.toasts { limit = 1, queue = 2, seconds = 1 }
    local ui = huds.new { toasts }
    for _ = 1, 200 do
      toasts:push "Full"
      step(ui, 0.1)
    end
    assert.matches("×200", ui:dump())
    for i = 1, 1000 do toasts:push("N" .. i) end
    local seen = {}
    for _ = 1, 60 do
      step(ui, 0.2)
      seen[ui:dump():match "N%d+" or "none"] = true
    end
    assert.same({ none = true, N999 = true, N1000 = true }, seen)
  end)
end)

describe("a dialogue", function()
  -- The times, in tenths of a second, at which each character and event comes.
  local function timeline(text, props)
    local times, now = {}, 0
    props = props or {}
    props.speed = 10
    function props.onCharacter(character) times[#times + 1] = character .. now end
    function props.onEvent(name) times[#times + 1] = name .. now end
    local talk = hud.dialogue(props)
    local ui = huds.new { talk }
    talk:say(text)
    step(ui)
    step(ui, 0.05)
    while talk:isTyping() do
      now = now + 1
      step(ui, 0.1)
    end
    return table.concat(times, " ")
  end

  it("follows the pauses, speeds and events in its text", function()
    assert.equal("a0 b6 ring7 c7 d12 e17 end18",
      timeline(bonsai.markup "a[pause=0.5]b[event=ring][speed=2]cd[/speed]e[event=end]"))
  end)

  it("rests at the end of a sentence in any script, and not inside a number", function()
    for _, mark in ipairs { "؟", "।", "。", "።", "…" } do assert.equal(mark .. "0 x11", timeline(mark .. "x")) end
    assert.equal("،0 x5", timeline "،x")
    assert.equal("30 .1 52", timeline "3.5")
  end)

  it("fires the events of a page that is skipped, once, and may be cleared by one", function()
    local heard, talk = {}, nil
    talk = hud.dialogue { onEvent = function(name)
      heard[#heard + 1] = name
      if name == "stop" then talk:clear() end
    end }
    local player = play { talk }
    talk:say(bonsai.markup "a long speech[event=one] and[event=stop] more[event=never]")
    player:wait(0)
    player:pad "a"
    assert.same({ { "one", "stop" }, false }, { heard, talk:isShown() })
  end)

  it("has its lines on a page whatever their height, and cuts no ink", function()
    local font = bonsai.loadFont(files.fonts.mono, 20)
    for text, style in pairs { ["H\nH\nH\nH"] = { lineHeight = 1.6 }, ["ที่ปี่\nที่ญู\nที่ปี่\nที่"] = {} } do
      local talk = hud.dialogue { lines = 3, skin = { textStyle = style } }
      local player, ui = play { talk }
      talk:say(text)
      player:wait(9)
      local page = text:match "^(.*)\n"
      local plain = pictures.frame(huds.window(), function(win) win:renderText(22, 40, page, font, style) end)
      assert.near(plain:count(huds.isWhite), huds.picture(ui):count(huds.isWhite), 3)
    end
  end)

  it("opens its backlog from its first choice, and shows no page there before its time", function()
    local talk = hud.dialogue { lines = 1, backlog = true }
    local player, ui = play { talk }
    talk:say { "Who?\nThe butler", choices = { "Yes", "No" } }
    player:pad "dpup"
    assert.is_nil(ui:dump():find "butler")
    player:pad "b a*3 dpdown dpup*2"
    assert.matches("hud.log[^\n]*Who[^\n]*butler", ui:dump())
  end)

  it("ends a page with its hyphen", function()
    local talk = hud.dialogue { lines = 1, width = 58 + 4.5 * huds.ADVANCE, anchor = "topleft" }
    local player, ui = play { talk }
    talk:say "HHH\u{AD}HHH"
    player:wait(9)
    assert.near(22 + 4 * huds.ADVANCE, huds.picture(ui):bounds(huds.isWhite).right, 4)
  end)

  it("goes on by itself, but waits at choices, and keeps a backlog", function()
    local talk = hud.dialogue { auto = 1, backlog = true }
    local player, ui = play { talk }
    talk:say { "One", speaker = "Mira" }
    talk:say { "Two", choices = { "Yes", "No" } }
    talk:say "Three"
    for _ = 1, 9 do player:wait(1) end
    assert.equal(2, #talk:history())
    player:pad "dpdown a dpup"
    assert.matches("Mira.*One.*Two.*No.*Three", ui:dump())
    player:wait(9)
    player:pad "b"
    assert.same({ true, "No" }, { talk:hasFocus(), talk:history()[2].choice })
  end)

  it("fits vertical text into a low window", function()
    local talk = hud.dialogue { vertical = true }
    talk:say { "吾輩は猫である", speaker = "猫" }
    local _, ui = play { talk }
    assert.same({ huds.HEIGHT, {} }, { select(2, talk:dimensions()), ui:overflows() })
  end)

  it("sets vertical text in columns from the right, a page at a time", function()
    local talk = hud.dialogue { vertical = true, lines = 2, height = 32 + 4.5 * 20, anchor = "topleft" }
    local player, ui = play { talk }
    talk:say(("国"):rep(9))
    player:wait(9)
    local full = huds.picture(ui):bounds(huds.isWhite)
    assert.near(4 * 20, full.bottom - full.top, 4)
    player:pad "a"
    player:wait(9)
    local rest = huds.picture(ui):bounds(huds.isWhite)
    assert.same({ full.right, full.top }, { rest.right, rest.top })
    assert.is_true(rest.bottom - rest.top <= 20 and full.left < rest.left - 19)
  end)
end)
