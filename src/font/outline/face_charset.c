/* Finding glyphs in fonts that HarfBuzz cannot map, some of which number them in a legacy encoding. */
#include "font/outline/face_internal.h"

#include "base/endian.h"

#include FT_BDF_H

#include <string.h>
#include <unicode/ucnv.h>

void face_choose_charset(Face *face) {
    /* X11's names for these have a year after them, and their codes are those of EUC without the top bits. */
    static const char *const wide[][2] = {
        {"gb2312", "EUC-CN"}, {"jisx0208", "EUC-JP"}, {"ksc5601", "EUC-KR"}};
    FT_Face freetype = face->freetype;
    const char *registry, *encoding;
    if (freetype->charmap || !freetype->num_charmaps || FT_Set_Charmap(freetype, freetype->charmaps[0]) != 0)
        return;
    char name[64] = "macintosh";
    if (FT_Get_BDF_Charset_ID(freetype, &encoding, &registry) == 0 && registry && encoding)
        snprintf(name, sizeof name, "%s-%s", registry, encoding);
    else if (freetype->charmap->encoding != FT_ENCODING_APPLE_ROMAN)
        return;

    const char *known = name;
    face->charset_mask = 0xFFFF;
    for (size_t i = 0; i < COUNT_OF(wide); i++) {
        char start[16];
        snprintf(start, strlen(wide[i][0]) + 1, "%s", name);
        if (ucnv_compareNames(start, wide[i][0]) == 0) {
            known = wide[i][1];
            face->charset_mask = 0x7F7F;
        }
    }
    UErrorCode status = U_ZERO_ERROR;
    face->charset = ucnv_countAliases(known, &status) ? ucnv_open(known, &status) : NULL;
    if (face->charset)
        ucnv_setFromUCallBack(face->charset, UCNV_FROM_U_CALLBACK_STOP, NULL, NULL, NULL, &status);
}

void face_free_charset(Face *face) {
    ucnv_close(face->charset);
}

uint32_t face_glyph_for(Face *face, uint32_t codepoint) {
    if (!face->charset)
        return FT_Get_Char_Index(face->freetype, codepoint);
    uint8_t code[2];
    UErrorCode status = U_ZERO_ERROR;
    int32_t size =
        ucnv_fromUChars(face->charset, (char *)code, sizeof code, &(UChar){(UChar)codepoint}, 1, &status);
    if (codepoint > 0xFFFF || U_FAILURE(status) || !size)
        return 0;
    return FT_Get_Char_Index(face->freetype, big_endian(code, size) & face->charset_mask);
}
