-- Makes a BDF font of 8 pixels whose glyphs all have one picture, for specs that need a font with exactly some
-- characters.
return function(family, codes, registry, encoding)
  local lines = {
    "STARTFONT 2.1", "FONT " .. family, "SIZE 8 72 72", "FONTBOUNDINGBOX 8 8 0 -2", "STARTPROPERTIES 6",
    ('FAMILY_NAME "%s"'):format(family), "PIXEL_SIZE 8", "FONT_ASCENT 6", "FONT_DESCENT 2",
    ('CHARSET_REGISTRY "%s"'):format(registry or "ISO10646"), ('CHARSET_ENCODING "%s"'):format(encoding or "1"),
    "ENDPROPERTIES", "CHARS " .. #codes,
  }
  for _, code in ipairs(codes) do
    lines[#lines + 1] = ("STARTCHAR c%d\nENCODING %d\nSWIDTH 625 0\nDWIDTH 5 0\nBBX 3 4 1 0"):format(code, code)
    lines[#lines + 1] = "BITMAP\nE0\n80\nC0\n80\nENDCHAR"
  end
  return table.concat(lines, "\n") .. "\nENDFONT\n"
end
