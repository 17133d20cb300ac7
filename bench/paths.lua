-- The scenes' files. assets.lua makes those that are not the system's.
local SYSTEM, CORPUS, MADE = "/usr/share/fonts/", "../shared/corpus/", "build/bench/"

return {
  sans = SYSTEM .. "truetype/noto/NotoSans-Regular.ttf",
  bold = SYSTEM .. "truetype/dejavu/DejaVuSans-Bold.ttf",
  serif = SYSTEM .. "truetype/dejavu/DejaVuSerif.ttf",
  mono = SYSTEM .. "truetype/dejavu/DejaVuSansMono.ttf",
  inter = SYSTEM .. "opentype/inter/Inter-Regular.otf",
  fira = SYSTEM .. "truetype/firacode/FiraCode-Regular.ttf",
  cjk = SYSTEM .. "opentype/noto/NotoSansCJK-Regular.ttc",
  arabic = SYSTEM .. "truetype/noto/NotoSansArabic-Regular.ttf",
  hindi = SYSTEM .. "truetype/noto/NotoSansDevanagari-Regular.ttf",
  emoji = SYSTEM .. "truetype/noto/NotoColorEmoji.ttf",
  hyphenation = "/usr/share/hyphen/hyph_en_US.dic",
  -- Outside the project: their scenes run only where these files are.
  variable = CORPUS .. "fonts/Selawik-variable.ttf",
  woff2 = CORPUS .. "fonts/sample_compressed.woff2",
  unifont = CORPUS .. "bmfont/converter-binary-unifont/unifont-15.0.01.fnt",
  sprite = MADE .. "sprite.png",
  bmfont = MADE .. "strip.fnt",
  strip = MADE .. "strip.png",
  stripCharacters = " ',.ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz",
}
