-- Layout against Unicode's own test files.
local bonsai = require "bonsai"
local files = require "spec.support.files"
local process = require "spec.support.process"
local texts = require "spec.support.texts"

local UNICODE = "/usr/share/unicode/"

-- The cases that are known to differ, by their code points.
local DIFFERENCES = require "spec.support.unicode_differences"

local function hexOf(case)
  return (case:gsub("[^%x]+", " "):match "^ ?(.-) ?$")
end

-- The tests' files are of one version of Unicode, and ICU's rules may be of another.
local function versionsMatch()
  local icu = package.loadlib(process.build("spec/support/icu_version.c", ".so"), "luaopen_icu_version")()
  local tests = files.read(UNICODE .. "auxiliary/LineBreakTest.txt"):match "LineBreakTest%-(%d+%.%d+)"
  return icu == tests, ("ICU has Unicode %s, and the tests are of %s"):format(icu, tests)
end

-- How many cases of a break test there are, and those that `bonsai.breaks` gets wrong.
local function scoreBreaks(path, kind)
  local count, wrong = 0, {}
  for line in io.lines(UNICODE .. path) do
    local case = line:match "^[^#]+"
    if case then
      local text, expected = "", { 1 }
      for hex, mark in case:gmatch "(%x+) (%S+)" do
        text = text .. texts.fromHex(hex)
        if mark == "÷" then expected[#expected + 1] = #text + 1 end
      end
      count = count + 1
      if table.concat(expected, " ") ~= table.concat(bonsai.breaks(text, kind), " ") then
        wrong[#wrong + 1] = hexOf(case)
      end
    end
  end
  return count, wrong
end

describe("Unicode's tests", function()
  it("pass for grapheme clusters", function()
    local match, reason = versionsMatch()
    if not match then return pending(reason) end
    local count, wrong = scoreBreaks("auxiliary/GraphemeBreakTest.txt", "character")
    assert.is_true(count > 600)
    assert.same({}, wrong)
  end)

  it("pass for line breaks, but for those that are tailored", function()
    local match, reason = versionsMatch()
    if not match then return pending(reason) end
    local count, wrong = scoreBreaks("auxiliary/LineBreakTest.txt", "line")
    assert.is_true(count > 7600)
    assert.same(DIFFERENCES.lineBreaks, wrong)
  end)

  it("give each emoji one glyph, one caret stop and one backspace", function()
    local text, count, wrong = bonsai.newText("", texts.font "noto"), 0, {}
    for line in io.lines(UNICODE .. "emoji/emoji-test.txt") do
      local hex = line:match "^([%x ]+); fully%-qualified"
      if hex then
        local emoji = texts.fromHex(hex)
        text:set(emoji)
        local glyphs = text:glyphs()
        count = count + 1
        if #glyphs ~= 1 or glyphs[1].id == 0 or text:move(1, "right") ~= #emoji + 1
          or text:move(#emoji + 1, "previous") ~= 1 then
          wrong[#wrong + 1] = hex
        end
      end
    end
    assert.is_true(count > 3600)
    assert.same({}, wrong)
  end)

  it("give the order of bidirectional text, but for those where ICU departs from it", function()
    local font = texts.font("dejavu", { fallback = false })
    local byDirection = {
      ["0"] = bonsai.newText("", font, { direction = "ltr" }),
      ["1"] = bonsai.newText("", font, { direction = "rtl" }),
      ["2"] = bonsai.newText("", font),
    }
    local count, wrong = 0, {}
    for line in io.lines(UNICODE .. "BidiCharacterTest.txt") do
      local hex, direction, order = line:match "^([%x ]+);(%d);%d;[^;]*;(.*)"
      if hex then
        local text, string, place, places = byDirection[direction], texts.fromHex(hex), {}, 0
        for character in order:gmatch "%d+" do
          places = places + 1
          place[utf8.offset(string, tonumber(character) + 1)] = places
        end
        text:set(string)
        local reached = 0
        for _, glyph in ipairs(text:glyphs()) do
          local at = place[glyph.index] or reached
          if at < reached then
            wrong[#wrong + 1] = hex .. ";" .. direction
            break
          end
          reached = at
        end
        count = count + 1
      end
    end
    assert.is_true(count > 91000)
    assert.same(DIFFERENCES.bidi, wrong)
  end)
end)

describe("Unicode's text-rendering-tests", function()
  local function matches(case, glyphs, baseline)
    local count = 0
    local origins = case.expected:gmatch "@(%S-),(%S+)"
    for id in case.glyph_ids:gmatch "%d+" do
      count = count + 1
      local glyph, x, y = glyphs[count], origins()
      if not glyph or glyph.id ~= tonumber(id) or math.abs(glyph.x - tonumber(x)) > 1.01
        or math.abs(baseline - glyph.y - tonumber(y)) > 1.01 then
        return false
      end
    end
    return count == #glyphs
  end

  it("shape as expected", function()
    if not files.hasCorpus then return pending "needs the corpus" end
    local cases, missed = files.readTable(files.corpus "shaping/cases.tsv"), {}
    for _, case in ipairs(cases) do
      local variations = {}
      for axis, value in case.variations:gmatch "([^=,]+)=([^,]+)" do variations[axis] = tonumber(value) end
      local font <close> = bonsai.loadFont(files.corpus("shaping/fonts/" .. case.font),
        { size = 1000, variations = variations, fallback = false })
      local text <close> = bonsai.newText(texts.fromHex(case.codepoints), font)
      if not matches(case, text:glyphs(), text:lines()[1].baseline) then missed[#missed + 1] = case.id end
    end
    assert.equal(642, #cases)
    assert.same({}, missed)
  end)
end)
