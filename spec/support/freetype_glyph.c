/* freetype_glyph FONT SIZE CODEPOINT light|full|mono [SHIFT]
 * Prints FreeType's own bitmap of a glyph, moved right by SHIFT pixels: its left, top, width and height, and
 * then each pixel's coverage.
 */
#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_OUTLINE_H

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(int argc, char **argv) {
    FT_Library library;
    FT_Face face;
    if (argc < 5 || FT_Init_FreeType(&library) || FT_New_Face(library, argv[1], 0, &face))
        return 1;
    bool mono = strcmp(argv[4], "mono") == 0;
    FT_Int32 target = mono                           ? FT_LOAD_TARGET_MONO
                      : strcmp(argv[4], "full") == 0 ? FT_LOAD_TARGET_NORMAL
                                                     : FT_LOAD_TARGET_LIGHT;
    if (FT_Set_Char_Size(face, 0, (FT_F26Dot6)(strtod(argv[2], NULL) * 64), 72, 72) ||
        FT_Load_Char(face, strtoul(argv[3], NULL, 10), target))
        return 1;
    FT_GlyphSlot slot = face->glyph;
    if (argc > 5)
        FT_Outline_Translate(&slot->outline, (FT_Pos)(strtod(argv[5], NULL) * 64), 0);
    if (FT_Render_Glyph(slot, mono ? FT_RENDER_MODE_MONO : FT_RENDER_MODE_NORMAL))
        return 1;
    printf("%d %d %u %u", slot->bitmap_left, -slot->bitmap_top, slot->bitmap.width, slot->bitmap.rows);
    for (unsigned y = 0; y < slot->bitmap.rows; y++) {
        const unsigned char *row = slot->bitmap.buffer + (ptrdiff_t)y * slot->bitmap.pitch;
        for (unsigned x = 0; x < slot->bitmap.width; x++)
            printf(" %d", mono ? (row[x / 8] >> (7 - x % 8) & 1) * 255 : row[x]);
    }
    return FT_Done_FreeType(library);
}
