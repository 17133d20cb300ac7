local bonsai = require "bonsai"
local process = require "spec.support.process"
local texts = require "spec.support.texts"

local function wrapped(text, style)
  return texts.lines(bonsai.newText(text, bonsai.systemFont("sans", 20), style))
end

-- The text cut at each place where a line may start.
local function pieces(text, language)
  local starts, list = bonsai.breaks(text, "line", language), {}
  for i = 2, #starts do list[i - 1] = text:sub(starts[i - 1], starts[i] - 1) end
  return list
end

describe("breaks", function()
  it("are ICU's, also where it is not asked", function()
    local icuBreaks = package.loadlib(process.build("spec/support/icu_breaks.c", ".so"), "luaopen_icu_breaks")()
    math.randomseed(14)
    -- Short texts, since one doubtful place hands the rest to ICU.
    local parts = {
      "", "", "", "", "", " ", " ", " ", " ", "a", "b", "1", "字", "か", "한", "א", "क", "\u{94D}", "\u{301}", "\u{AD}",
    }
    for character in ([[.,:;!?'"()[]{}-/%$+#。、「」（）！？ーっ・…é]]):gmatch(utf8.charpattern) do
      parts[#parts + 1] = character
    end
    local function isCurlyQuote(part) return part == "«" or part == "»" or part:find "^\xE2[\x80\xB8]" end
    for round = 1, 30000 do
      parts[1] = round % 2 == 0 and utf8.char(math.random(0xA000)) or texts.ANY[math.random(#texts.ANY)]
      parts[2], parts[3] = utf8.char(math.random(0x3000, 0x3100)), utf8.char(math.random(0x500))
      parts[4], parts[5] = utf8.char(math.random(0x590, 0x1200)), utf8.char(math.random(0x1F1E0, 0x1F500))
      local string, language = texts.random(parts, 6), ({ "", "ja", "zh", "fi" })[round // 7501 + 1]
      for _, kind in ipairs((isCurlyQuote(parts[1]) or isCurlyQuote(parts[3])) and { "character" }
        or { "line", "character" }) do
        local ours = table.concat(bonsai.breaks(string, kind, language), " ")
        local theirs = icuBreaks(string, kind, language == "" and "" or language .. "@lb=strict")
        if ours ~= theirs then error(("%s breaks of %q: %s, but ICU has %s"):format(kind, string, ours, theirs)) end
      end
    end
  end)

  it("start no line with a small kana or a long vowel mark, unless the tag asks for that", function()
    local text = "あのモンスターはちょっと強いぞ"
    for _, language in ipairs { "", "ja", "ja-JP", "ja_JP", "zh", "ja-u-lb-strict" } do
      assert.same({ "あのモンス", "ターはちょっ", "と強いぞ" }, wrapped(text, { width = 121, language = language }), language)
    end
    for _, language in ipairs { "ja-u-lb-normal", "ja-u-lb-loose" } do
      assert.equal("あのモンスタ", wrapped(text, { width = 121, language = language })[1], language)
    end
  end)

  it("keep Korean words whole", function()
    local text, whole = "오래된 열쇠를 발견했습니다", { "오래된 열쇠를 ", "발견했습니다" }
    assert.same(whole, wrapped(text, { width = 170, language = "ko" }))
    assert.same(whole, wrapped(text, { width = 170, language = "KO-kr" }))
    assert.same(whole, wrapped(text, { width = 170, wordBreak = "keep" }))
    assert.same(whole, wrapped(bonsai.markup("[lang=ko]" .. text .. "[/lang]"), { width = 170 }))
    for _, style in ipairs { { language = "ko", wordBreak = "normal" }, { language = "kok" }, {} } do
      style.width = 170
      assert.same({ "오래된 열쇠를 발견", "했습니다" }, wrapped(text, style))
    end
    assert.same({ "HP가 ", "100%를 ", "열쇠(key)로 ", "“문”을 ", "大門을" }, pieces("HP가 100%를 열쇠(key)로 “문”을 大門을", "ko"))
    assert.same({ "서울-", "부산\u{200B}", "가다。", "끝" }, pieces("서울-부산\u{200B}가다。끝", "ko"))
    assert.same({ "발견했", "습니다" }, wrapped("발견했습니다", { width = 60, language = "ko" }))
  end)

  it("keep the phrases of Japanese whole with wordBreak = 'keep'", function()
    assert.same({ "はい、", "わかりました。" }, wrapped("はい、わかりました。", { width = 150, wordBreak = "keep" }))
  end)

  it("never strand a quotation mark that has a space inside it", function()
    for width = 110, 300, 2 do
      for _, line in ipairs(wrapped("Il a dit : « Ouvre la porte ! »", { width = width })) do
        assert.is_nil(line:find "« *$" or line:find "^»", width)
      end
    end
    assert.same({ "(‹ oui ›), ", "«\u{2009}non\u{2009}». ", "“ si ”" },
      pieces "(‹ oui ›), «\u{2009}non\u{2009}». “ si ”")
  end)

  it("still break around German and Swedish quotations, whose marks point the other way", function()
    assert.same({ "Er ", "sagte ", "»Hallo« ", "und ", "„Tschüss“ ", "och ", "”hej” ", "då" },
      pieces "Er sagte »Hallo« und „Tschüss“ och ”hej” då")
  end)

  it("follow each span's language", function()
    local loose = bonsai.markup "あのモンスター[lang=ja-u-lb-loose]あのモンスター[/lang]"
    assert.same({ "あのモンス", "ターあのモン", "スター" }, wrapped(loose, { width = 121 }))
    assert.same({ "あのモンスタ", "ー" }, wrapped(bonsai.markup "[lang=ja-u-lb-loose]あのモンスター[/lang]", { width = 121 }))
  end)
end)
