-- Describes a HUD: as text, and by what is wrong with it.
local native = require "bonsai.hud.native"
local tree = require "bonsai.hud.tree"
local Widget = require "bonsai.hud.widget"

---@class bonsai.hud.Problem
---@field widget bonsai.hud.Widget
---@field reason string
---@field kind string the widget's, such as "hud.label"
---@field text? string what the widget shows
---@field where? string the line that made it, as "file:line"

local report = {}

local recordOf = native.recordOf

local REASONS = {
  cut = "its text is cut", broken = "its text is broken inside a word", spills = "its text is outside its box",
}

-- Rounding to whole units may move an edge by this much.
local TOLERANCE = 0.51

-- Text may be this much taller than its box, as a share, before any ink is outside it.
local LINE_SLACK = 0.1

local function plain(content)
  return type(content) == "userdata" and content:string() or content ~= nil and tostring(content) or nil
end

---@param widget bonsai.hud.Widget
---@return string?
function report.textOf(widget)
  local shownText = recordOf(widget).kind.shownText
  if shownText and native.isShown(widget) then return plain((shownText(widget))) end
  local text = Widget.textObject(widget)
  return text and text:string()
end

---@param number number
---@return string
function report.short(number)
  return (("%.1f"):format(number):gsub("[.,]0$", ""):gsub("^%-0$", "0"))
end

local function updateAll(session)
  native.forgetCulling(session.top)
  session:advance()
end

local function describe(session, widget)
  local words, text = { recordOf(widget).kind.name }, report.textOf(widget)
  if widget.id then words[#words + 1] = "#" .. widget.id end
  if text and text ~= "" then words[#words + 1] = '"' .. text:gsub("\n", "\\n") .. '"' end
  if native.isShown(widget) then
    local x, y, width, height = native.bounds(widget)
    local short = report.short
    words[#words + 1] = ("at %s,%s size %sx%s"):format(short(x), short(y), short(width), short(height))
  else
    words[#words + 1] = "hidden"
  end
  if native.isDisabled(widget) then words[#words + 1] = "disabled" end
  if session.focus.widget == widget then words[#words + 1] = "focused" end
  return table.concat(words, " ")
end

---@param session bonsai.hud.Session
---@return string
function report.dump(session)
  updateAll(session)
  local lines = {}
  local function add(widget, indent)
    lines[#lines + 1] = indent .. describe(session, widget)
    for _, child in ipairs(native.children(widget, true)) do
      -- A part that is not in use, such as the title of a panel that has none, would only be noise.
      if recordOf(child).owner or native.isShown(child) then add(child, indent .. "  ") end
    end
  end
  add(session.ui, "")
  for _, layer in ipairs(session.layers.list) do
    lines[#lines + 1] = layer.modal and "a modal layer" or "a layer"
    add(layer.widget, "  ")
  end
  return table.concat(lines, "\n")
end

local function textOverflow(widget)
  local text = Widget.textObject(widget)
  if not text then return nil end
  local width, height = native.dimensions(widget)
  local textWidth, textHeight = text:size()
  local lineHeight = textHeight / #text:lines()
  local spills = textWidth > width + TOLERANCE or textWidth > 0 and textHeight > height + lineHeight * LINE_SLACK
  return REASONS[text:overflow() or spills and "spills"]
end

-- Offsets and negative margins put a widget outside its parent on purpose, and so does scrolling.
local function boxOverflow(widget)
  local parent = native.parent(widget)
  local kind = parent and recordOf(parent).kind
  if not kind or kind.layout == "free" then return nil end
  local x, y = native.position(widget)
  local width, height = native.dimensions(widget)
  local left, top, right, bottom = native.margins(widget)
  local parentWidth, parentHeight = native.dimensions(parent)
  local axis = kind.scrollBy and parent.axis
  local across = math.max(math.min(left, 0) - x, x + width + math.min(right, 0) - parentWidth)
  local down = math.max(math.min(top, 0) - y, y + height + math.min(bottom, 0) - parentHeight)
  local most = math.max(axis ~= "x" and axis ~= "both" and across or 0, axis ~= "y" and axis ~= "both" and down or 0)
  return most > TOLERANCE and ("it is %s outside its parent"):format(report.short(most)) or nil
end

---@param widget bonsai.hud.Widget
---@return string?
function report.overflowOf(widget)
  local hook = recordOf(widget).kind.overflow
  return hook and hook(widget) or textOverflow(widget) or boxOverflow(widget)
end

-- The first code point of UTF-8 text.
local function codeOf(text)
  local code = text:byte()
  local length = code < 0x80 and 1 or code < 0xE0 and 2 or code < 0xF0 and 3 or 4
  code = code % (length == 1 and 128 or 2 ^ (7 - length))
  for i = 2, length do code = code * 64 + (text:byte(i) or 0) % 64 end
  return code
end

local function missingIn(widget)
  local shownText = recordOf(widget).kind.shownText
  local missing
  if shownText then
    local content, font = shownText(widget)
    missing = content and (font or widget.theme.font):missing(plain(content))
  else
    local text = Widget.textObject(widget)
    missing = text and text:missing()
  end
  if not missing or not missing[1] then return nil end
  for i, character in ipairs(missing) do missing[i] = ("%s (U+%04X)"):format(character, codeOf(character)) end
  return "no font has " .. table.concat(missing, ", ")
end

local function survey(session, reasonOf)
  updateAll(session)
  local problems = {}
  tree.find(session.top, function(widget, record)
    local reason = reasonOf(widget)
    if not reason then return end
    problems[#problems + 1] = {
      widget = widget, reason = reason, kind = record.kind.name, text = report.textOf(widget), where = record.madeAt,
    }
  end, native.isShown)
  return problems
end

---@param session bonsai.hud.Session
---@return bonsai.hud.Problem[]
function report.overflows(session)
  return survey(session, report.overflowOf)
end

---@param session bonsai.hud.Session
---@return bonsai.hud.Problem[]
function report.missingGlyphs(session)
  return survey(session, missingIn)
end

return report
