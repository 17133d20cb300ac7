local SYSTEM = "/usr/share/fonts/"

return {
  sans = SYSTEM .. "truetype/noto/NotoSans-Regular.ttf",
  bold = SYSTEM .. "truetype/dejavu/DejaVuSans-Bold.ttf",
  mono = SYSTEM .. "truetype/dejavu/DejaVuSansMono.ttf",
  cjk = SYSTEM .. "opentype/noto/NotoSansCJK-Regular.ttc",
  arabic = SYSTEM .. "truetype/noto/NotoSansArabic-Regular.ttf",
  hindi = SYSTEM .. "truetype/noto/NotoSansDevanagari-Regular.ttf",
}
