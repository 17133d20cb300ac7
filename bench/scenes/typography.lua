-- Wide scenes: what layout does beyond a plain line. Every label is new in each frame. LÖVE has none of these.
local paths = require "bench.paths"
local texts = require "bench.texts"

local CJK = { { path = paths.cjk, size = 14 } }

-- `prepare(bonsai)` gives the style. With a template, each label's text is its one value.
local function scene(name, prepare, fields)
  fields.name, fields.renew, fields.love = name, 1, false
  function fields.bonsai(labels, win)
    local bonsai = require "bonsai"
    local style, template, values = prepare(bonsai), fields.template, {}
    return function()
      for i = 1, #labels do
        local label = labels[i]
        values[1] = label.text
        win:renderText(label.x, label.y, template and bonsai.markup(template, values) or label.text, label.font, style)
      end
    end
  end
  return fields
end

local function style(keys)
  return function() return keys end
end

local function ideographs(count)
  return function() return texts.ideographs(count, 500) end
end

local function hyphenated(bonsai)
  return { width = 160, hyphenation = bonsai.loadHyphenation(paths.hyphenation) }
end

return {
  scene("vertical", style { direction = "ttb", height = 120 }, {
    fonts = CJK, text = ideographs(16), room = { 50, 130 },
  }),
  scene("ruby", style {}, {
    fonts = CJK, text = ideographs(6), template = "[ruby=ゆうしゃ]勇者[/ruby]は{1}を[ruby=うけたまわ]承[/ruby]る",
  }),
  scene("dots", style {}, { fonts = CJK, text = ideographs(12), template = "[dots]{1}[/dots]" }),
  scene("upper-case", style { case = "upper" }, {}),
  scene("hyphenated", hyphenated, { count = 100, text = texts.wordsOf(30), room = { 170, 200 } }),
  scene("indented", style { width = 160 }, {
    count = 100, text = texts.wordsOf(30), room = { 170, 200 }, template = "• [indent]{1}[/indent]",
  }),
}
