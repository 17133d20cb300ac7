-- The default skin: every part of every widget. Each size here is for the default theme, and `size` and `space` scale
-- it by a theme's text size and padding.

local DIMMED = { opacity = 0.4 }
-- These keep their height whichever fallback fonts their text takes, so that a row of them stays even.
local EVEN_LINES = {
  "button", "item", "select", "keybind", "keycap", "key", "toggle", "tab", "row", "header", "title",
}

local function control(look, padding)
  return {
    color = "control", sheen = 0.07, border = "border", radius = look.radius * 0.7, padding = padding,
    hover = { shade = 0.13 }, pressed = { shade = -0.25 }, disabled = DIMMED,
  }
end

local function panel(look, padding)
  return { color = "panel", sheen = 0.04, border = "border", radius = look.radius, padding = padding }
end

-- Text that stays readable over a bright fill.
local function outlined(look, size, width, color)
  local outline = { width = look.pixel and look.line or width * look.unit, color = color or "#0b0f1a" }
  return { size = size, bold = not look.pixel, shadow = false, outline = outline }
end

local function accentWash(look, shade, from, to)
  return { from = shade(look, "accent", 0, from), to = shade(look, "accent", 0, to), horizontal = true }
end

---@param look bonsai.hud.Look
---@param shade fun(look: bonsai.hud.Look, color: bonsai.hud.Color, amount: number, alpha?: number): number[]
---@return table<string, bonsai.hud.PartSkin>
return function(look, shade)
  local function size(usual) return math.max(math.floor(usual * look.unit + 0.5), 1) end
  local function space(usual) return math.floor(usual * look.padding / 14 + 0.5) end
  local function textSize(usual) return look.pixel and look.size or usual * look.unit end
  local radius, bold, small = look.radius, not look.pixel, { size = look.smallSize }
  local round = radius > 0 and size(100) or 0
  local well = { color = "well", border = "border", radius = radius * 0.4 }

  local parts = {
    focus = { border = "accent", borderWidth = size(2), radius = radius * 0.7 },
    scrollTrack = { width = size(4) },
    scrollThumb = { color = "muted", alpha = 0.6, radius = math.min(radius, size(2)), hover = { alpha = 0.85 },
      pressed = { alpha = 1 } },
    selection = { color = "info", alpha = 0.45 },

    panel = panel(look, { space(16), space(14) }),
    title = { text = "accent", textStyle = { bold = bold, letterSpacing = look.pixel and 0 or 0.6 * look.unit } },
    tooltip = { color = shade(look, "panel", -0.3, 1.1), border = "border", radius = radius * 0.6, width = size(320),
      padding = { space(12), space(8) }, textStyle = small },
    toast = panel(look, { space(16), space(9) }),
    icon = { width = size(28) },
    floater = { height = size(70), textStyle = outlined(look, textSize(26), 2.5, "#000c") },
    marker = { color = "accent", width = size(14), gap = space(4) },

    bar = { color = "well", border = "border", radius = well.radius, width = size(220), height = size(14),
      padding = size(2), textStyle = outlined(look, look.smallSize, 1.5) },
    barFill = { color = "good", sheen = 0.2 },
    barTrail = { color = "#fff3dc" },
    cooldown = { color = "panel", sheen = 0.1, border = "border", width = size(56),
      textStyle = outlined(look, nil, 1.5), disabled = DIMMED },
    cooldownSweep = { color = "#000000a0", border = "accent" },
    keycap = { color = "control", border = "border", radius = well.radius, padding = { space(7), space(2) },
      textStyle = { size = look.smallSize, bold = bold } },

    button = control(look, { space(20), space(8) }),
    menu = panel(look, space(8)),
    item = { radius = radius / 2, padding = { space(16), space(7) }, disabled = DIMMED, seconds = 0.08,
      selected = { gradient = accentWash(look, shade, 0.12, 0.024) },
      focused = { gradient = accentWash(look, shade, 0.3, 0.06) } },
    itemCursor = { color = "accent", radius = math.min(radius, 1.5), width = size(3) },
    select = control(look, { space(14), space(8) }),
    popup = panel(look, space(6)),
    keybind = control(look, { space(14), space(6) }),
    toggle = { color = "well", border = "border", radius = round, width = size(46), height = size(26),
      padding = size(3), selected = { color = "accent" }, hover = { shade = 0.13 }, disabled = DIMMED },
    toggleKnob = { color = "muted", radius = round, selected = { color = "#fff" }, pressed = { shade = -0.15 } },
    slider = { color = "well", border = "border", radius = round, width = size(220), height = size(8),
      disabled = DIMMED },
    sliderFill = { color = "accent", radius = round },
    sliderThumb = { color = "text", radius = round, width = size(20), height = size(20), shade = -0.1,
      hover = { shade = 0 }, pressed = { color = "accent" } },
    tabBar = { color = "well", radius = radius * 0.9, padding = space(4), gap = space(4) },
    tab = { text = "muted", radius = radius * 0.7, padding = { space(18), space(7) }, disabled = DIMMED,
      hover = { text = "text" }, selected = { color = "control", sheen = 0.07, text = "accent" } },

    field = { color = "well", border = "border", radius = radius * 0.7, width = size(280),
      padding = { space(12), space(8) }, focused = { border = "accent", borderWidth = 1.5 * look.unit },
      disabled = DIMMED },
    keyboard = panel(look, space(8)),
    key = control(look, { space(6), 0 }),
    caret = { color = "accent", width = look.pixel and look.line or 1.5 * look.unit },
    placeholder = { text = "muted" },
    log = panel(look, { space(12), space(10), space(6), space(10) }),
    list = { width = size(320), height = size(280) },
    row = { radius = radius / 2, padding = { space(12), space(5) }, seconds = 0.06, disabled = DIMMED,
      hover = { shade = 0.2, color = "control" }, selected = { color = "control" },
      focused = { border = "accent", borderWidth = size(2) } },
    header = { text = "muted", radius = radius / 2, padding = { 0, space(6) }, disabled = DIMMED,
      textStyle = { size = look.smallSize, bold = bold }, hover = { text = "text" }, selected = { text = "accent" } },

    dialogue = panel(look, { space(22), space(16), space(22) + size(14), space(16) }),
    speaker = { text = "accent", textStyle = { bold = bold } },
    portrait = { width = size(96) },
    arrow = { color = "accent", width = size(12) },
    performance = panel(look, { space(12), space(10) }),
  }
  parts.toast.width, parts.toast.height = size(480), size(24)
  parts.menu.width, parts.keybind.width = size(240), size(140)
  parts.popup.color, parts.popup.height = shade(look, "panel", 0.04, 255), size(360)
  parts.keyboard.color, parts.keyboard.gap = parts.popup.color, math.max(space(4), 1)
  parts.key.width, parts.key.height, parts.key.selected = size(40), size(36), { text = "accent", shade = -0.25 }
  parts.log.width, parts.log.height, parts.log.textStyle = size(420), size(180), small
  parts.dialogue.width, parts.dialogue.gap, parts.dialogue.textStyle = size(860), space(20), { size = look.largeSize }
  parts.dialogue.height = size(440)
  parts.performance.width, parts.performance.height = size(180), size(32)
  parts.performance.textStyle = { size = textSize(13) }
  for _, name in ipairs(EVEN_LINES) do
    parts[name].textStyle = parts[name].textStyle or {}
    parts[name].textStyle.lineHeight = 1
  end
  return parts
end
