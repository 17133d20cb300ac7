-- The scenes' files. assets.lua makes those that are not the system's.
local SYSTEM, MADE = "/usr/share/fonts/", "build/bench/"

return {
  sans = SYSTEM .. "truetype/noto/NotoSans-Regular.ttf",
  bold = SYSTEM .. "truetype/dejavu/DejaVuSans-Bold.ttf",
  mono = SYSTEM .. "truetype/dejavu/DejaVuSansMono.ttf",
  cjk = SYSTEM .. "opentype/noto/NotoSansCJK-Regular.ttc",
  arabic = SYSTEM .. "truetype/noto/NotoSansArabic-Regular.ttf",
  hindi = SYSTEM .. "truetype/noto/NotoSansDevanagari-Regular.ttf",
  sprite = MADE .. "sprite.png",
  bmfont = MADE .. "strip.fnt",
  strip = MADE .. "strip.png",
  stripCharacters = " ',.ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz",
}
