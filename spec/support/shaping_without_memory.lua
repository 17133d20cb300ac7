-- With failing_libraries.c preloaded and named as the argument: fails allocations in the first shaping of new fonts,
-- and prints how many failed, how many of those raised, and how many left wrong glyphs.
local bonsai = require "bonsai"
local files = require "spec.support.files"

local callFailing = assert(package.loadlib(arg[1], "call_failing"))
local TEXT, STYLE = "office AV سيف درع क्षत्रिय कि ไปที่บ้าน (12) e\u{301}", { width = 60 }

-- Closing the text frees every face, and so all that HarfBuzz has read.
local function emptyText()
  local fallback = { system = false }
  for i, script in ipairs { "Arabic", "Devanagari", "Thai" } do
    fallback[i] = bonsai.loadFont((files.fonts.noto:gsub("Sans", "Sans" .. script)))
  end
  local font = bonsai.loadFont(files.fonts.noto, { fallback = fallback })
  local text = bonsai.newText("", font, STYLE)
  for _, each in ipairs { font, table.unpack(fallback) } do each:close() end
  return text
end

local function glyphsAfterClosing(text)
  local glyphs = {}
  for i, glyph in ipairs(text:glyphs()) do glyphs[i] = table.concat({ glyph.id, glyph.x, glyph.y }, ",") end
  text:close()
  return table.concat(glyphs, " ")
end

local first = emptyText()
first:set(TEXT)
local expected, failed, raised, wrong = glyphsAfterClosing(first), 0, 0, 0
for _, stays in ipairs { false, true } do
  for count = 0, 1e6, 3 do
    local text = emptyText()
    local hasFailed, hasRaised = callFailing(count, stays, function() text:set(TEXT) end)
    if hasRaised then text:set(TEXT) end
    wrong = wrong + (glyphsAfterClosing(text) == expected and 0 or 1)
    if not hasFailed then break end
    failed, raised = failed + 1, raised + (hasRaised and 1 or 0)
  end
end
print(failed, raised, wrong)
