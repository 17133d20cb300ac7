-- Phrases of real translations. They are GLib's, which come with Pango, unless the environment names other gettext
-- files, as in TRANSLATIONS='/usr/share/locale/%s/LC_MESSAGES/aisleriot.mo'.
local PATTERN = os.getenv "TRANSLATIONS" or "/usr/share/locale/%s/LC_MESSAGES/glib20.mo"
local LENGTH = 16

local translations = {}

function translations.exist(language)
  local file = io.open(PATTERN:format(language))
  return file and file:close()
end

local function messagesOf(language)
  local file = assert(io.open(PATTERN:format(language), "rb"))
  local bytes, messages = file:read "a", {}
  file:close()
  local count, _, index = ("<I4I4I4"):unpack(bytes, 9)
  for i = 1, count - 1 do -- the first is the header
    local length, offset = ("<I4I4"):unpack(bytes, index + 8 * i + 1)
    messages[i] = bytes:sub(offset + 1, offset + length)
  end
  return messages
end

-- The start of each message that is long enough, where that is one line with no placeholder, and not left in English.
function translations.phrases(language)
  local phrases = {}
  for _, message in ipairs(messagesOf(language)) do
    local after = utf8.offset(message, LENGTH + 1)
    local phrase = after and message:sub(1, after - 1)
    if phrase and #phrase > 1.5 * LENGTH and not phrase:find "[%c%%]" then phrases[#phrases + 1] = phrase end
  end
  return phrases
end

return translations
