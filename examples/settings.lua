-- A settings screen for the mouse, the keyboard or a controller. Run it with: bonsai run examples/settings.lua
local hud = require "bonsai.hud"
local scenery = require "scenery"

local state = ...
local DEFAULTS = { resolution = 3, quality = 2, fullscreen = true, view = 90, master = 80, music = 55, effects = 100,
  subtitles = false }
local ACTIONS = {
  jump = { keys = { "space" }, buttons = { "a" } }, dodge = { keys = { "left shift" }, buttons = { "b" } },
  use = { keys = { "e" }, buttons = { "x" } }, map = { keys = { "m" }, buttons = { "back" } },
  previousPage = { keys = { "q" } }, nextPage = { keys = { "e" } },
}
local ROW = { color = "#ffffff08", border = false, padding = { 14, 4, 6, 4 }, hover = { color = "#ffffff14" },
  focused = { color = "#ffc85720" } }

local function copy(values)
  local result = {}
  for key, value in pairs(values) do result[key] = value end
  return result
end

state.saved = state.saved or copy(DEFAULTS)
local draft, toasts, ui = copy(state.saved), hud.toasts(), nil

local function get(key) return function() return draft[key] end end
local function set(key) return function(value) draft[key] = value end end

local function setting(name, ...)
  return hud.panel { skin = ROW, width = "fill",
    hud.row { width = "fill", minHeight = 40, gap = 16, hud.label { name, width = "fill" }, ... } }
end

local function choice(name, key, options)
  return setting(name, hud.select { id = key, options = options, width = 260, selected = get(key),
    onChange = set(key) })
end

local function switch(name, key)
  return setting(name, hud.toggle { id = key, value = get(key), onChange = set(key) })
end

local function range(name, key, min, max, format)
  return setting(name, hud.label { get(key), format = format, color = "muted" },
    hud.slider { id = key, value = get(key), min = min, max = max, step = 5, width = 260, onChange = set(key) })
end

local function binding(name, action)
  return setting(name, hud.keybind { action, id = action, width = 180, question = "Press a key or a button: " .. name })
end

local function confirm(title, question, onYes)
  local dialog
  local function close() ui:close(dialog) end
  dialog = hud.panel { title = title, width = 400, gap = 18, padding = 22, background = "#1a2338", question,
    hud.row { width = "fill", justify = "end",
      hud.button { "Cancel", id = "no", autofocus = true, onClick = close },
      hud.button { "Confirm", id = "yes", background = "#2f6f4f", onClick = function()
        close()
        onYes()
      end },
    },
  }
  ui:open(dialog, { modal = true, dismiss = true })
end

local function reset()
  confirm("Restore the defaults?", "Every page goes back to how it was when you first played.", function()
    draft, ui.actions = copy(DEFAULTS), copy(ACTIONS)
  end)
end

local function apply()
  confirm("Apply these settings?", "The screen may go dark for a moment.", function()
    state.saved, state.jump = copy(draft), ui:bindings "jump"
    toasts:push("Settings saved", { icon = "✅", color = "good" })
  end)
end

ui = hud.new { minScale = 0.75, actions = ACTIONS, theme = { panel = "#0e1626" },
  hud.panel { anchor = "center", width = "fill", height = "fill", maxWidth = 780, maxHeight = 470, gap = 12,
    hud.row { width = "fill",
      hud.label { "Settings", size = 30, bold = true, width = "fill" },
      hud.prompt "previousPage", hud.prompt { "nextPage", text = "Page" },
    },
    hud.tabs { id = "pages", width = "fill", height = "fill", autofocus = true,
      { title = "Video",
        choice("Resolution", "resolution", { "1280 × 720", "1600 × 900", "1920 × 1080", "2560 × 1440" }),
        choice("Quality", "quality", { "Low", "Medium", "High", "Ultra" }),
        switch("Full screen", "fullscreen"),
        range("Field of view", "view", 60, 120, "%d°"),
      },
      { title = "Audio",
        range("Master volume", "master", 0, 100, "%d%%"),
        range("Music", "music", 0, 100, "%d%%"),
        range("Effects", "effects", 0, 100, "%d%%"),
        switch("Subtitles", "subtitles"),
      },
      { title = "Controls",
        binding("Jump", "jump"), binding("Dodge", "dodge"), binding("Use", "use"), binding("Map", "map"),
      },
    },
    hud.row { width = "fill", gap = 12,
      hud.prompt { "accept", text = "Change", width = "fill" },
      hud.button { "Defaults", id = "reset", onClick = reset },
      hud.button { "Apply", id = "apply", background = "#2f6f4f", onClick = apply },
    },
  },
  toasts,
}

return function(win, dt, events)
  scenery.cover(win, scenery.forest, ui.time)
  ui:draw(win, dt, events)
end
