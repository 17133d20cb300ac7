/* BMFonts that number their characters in a code page. */
#include "font/bitmap/sheet.h"

#include <unicode/ucnv.h>

enum { NO_CHARACTER = -2 };

static int32_t decode_id(UConverter *converter, int32_t id) {
    if (id < 0x80) /* ICU's tables for DOS and Japanese move some control codes */
        return id;
    const char bytes[] = {(char)(id >> 8), (char)id}, *start = bytes + (id <= 0xFF), *end = bytes + 2;
    UErrorCode status = U_ZERO_ERROR;
    ucnv_reset(converter);
    UChar32 character = ucnv_getNextUChar(converter, &start, end, &status);
    return U_SUCCESS(status) && start == end && id <= 0xFFFF ? character : NO_CHARACTER;
}

/* Exporters that write code points often leave a charset in the file too. */
static bool ids_fit(const Sheet *sheet, UConverter *converter) {
    for (size_t i = 0; i < sheet->glyphs.count; i++)
        if (sheet->glyphs.items[i].id > 0xFF &&
            decode_id(converter, sheet->glyphs.items[i].id) == NO_CHARACTER)
            return false;
    return true;
}

static bool decode_glyphs(Sheet *sheet, UConverter *converter, Error *error) {
    size_t count = sheet->glyphs.count;
    sheet->glyphs.count = 0;
    map_clear(&sheet->glyph_of);
    for (size_t i = 0; i < count; i++) {
        SheetGlyph glyph = sheet->glyphs.items[i];
        glyph.id = decode_id(converter, glyph.id);
        if (glyph.id != NO_CHARACTER && !sheet_add_glyph(sheet, glyph, error))
            return false;
    }
    return sheet->glyphs.count ||
           FAIL(error, "none of its ids is a character of %s; export it again as Unicode", sheet->encoding);
}

static bool decode_kerning(Sheet *sheet, UConverter *converter, Error *error) {
    Map old = sheet->kerning;
    sheet->kerning = (Map){0};
    bool ok = true;
    for (size_t i = 0; ok && i < old.capacity; i++) {
        uint64_t pair = old.entries[i].stored_key - 1;
        if (!old.entries[i].stored_key)
            continue;
        int32_t first = decode_id(converter, (int32_t)(pair >> 32)),
                second = decode_id(converter, (int32_t)pair);
        ok = first < 0 || second < 0 ||
             map_put(&sheet->kerning, sheet_pair((uint32_t)first, (uint32_t)second), old.entries[i].value,
                     error);
    }
    map_free(&old);
    return ok;
}

bool sheet_decode_ids(Sheet *sheet, Error *error) {
    UErrorCode status = U_ZERO_ERROR;
    if (!*sheet->encoding || !ucnv_countAliases(sheet->encoding, &status))
        return true;
    UConverter *converter = ucnv_open(sheet->encoding, &status);
    ucnv_setToUCallBack(converter, UCNV_TO_U_CALLBACK_STOP, NULL, NULL, NULL, &status);
    bool ok = U_SUCCESS(status) ||
              FAIL(error, "cannot read its charset, %s: %s", sheet->encoding, u_errorName(status));
    /* A charset of "UTF-8" or "UTF-16" means that the ids are code points. */
    bool is_code_page = ok && ucnv_getType(converter) != UCNV_UTF8 && ucnv_getMinCharSize(converter) == 1;
    if (is_code_page && ids_fit(sheet, converter))
        ok = decode_glyphs(sheet, converter, error) && decode_kerning(sheet, converter, error);
    ucnv_close(converter);
    return ok;
}
