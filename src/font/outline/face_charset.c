/* Finding glyphs in fonts that HarfBuzz cannot map, some of which number them in a legacy encoding. */
#include "font/outline/face_internal.h"

#include "base/endian.h"
#include "font/code_page.h"

#include FT_BDF_H
#include FT_TRUETYPE_IDS_H
#include FT_WINFONTS_H

#include <stdio.h>
#include <string.h>
#include <unicode/ucnv.h>

enum { NAME_SIZE = 64 };

static bool is_known(const char *encoding) {
    return ucnv_countAliases(encoding, &(UErrorCode){U_ZERO_ERROR}) > 0;
}

/* X11 names an encoding in two parts, as in "KOI8-R", "microsoft-cp1251" or "big5.eten-0". */
static const char *x11_encoding(Face *face, const char *registry, const char *encoding,
                                char name[NAME_SIZE]) {
    /* The codes of these are those of EUC without the top bits. */
    static const char *const wide[][2] = {
        {"gb2312", "EUC-CN"}, {"jisx0208", "EUC-JP"}, {"ksc5601", "EUC-KR"}, {"ksx1001", "EUC-KR"}};
    snprintf(name, NAME_SIZE, "%.*s", (int)strcspn(registry, "."), registry);
    for (size_t i = 0; i < COUNT_OF(wide); i++)
        if (ucnv_compareNames(name, wide[i][0]) == 0) {
            face->charset_mask = 0x7F7F;
            return wide[i][1];
        }
    if (ucnv_compareNames(name, "jisx0201") == 0)
        return "Shift_JIS";
    if (is_known(name))
        return name;
    snprintf(name, NAME_SIZE, "%s-%s", registry, encoding);
    return is_known(name) ? name : encoding;
}

/* NULL if the font does not say. The result may be `name`. */
static const char *legacy_encoding(Face *face, char name[NAME_SIZE]) {
    const char *registry, *encoding;
    FT_WinFNT_HeaderRec header;
    if (FT_Get_BDF_Charset_ID(face->freetype, &encoding, &registry) == 0 && registry && encoding)
        return x11_encoding(face, registry, encoding, name);
    if (FT_Get_WinFNT_Header(face->freetype, &header) == 0)
        return code_page_numbered(header.charset);
    switch (face->freetype->charmap->encoding) {
    case FT_ENCODING_APPLE_ROMAN: return code_page_named("MAC");
    case FT_ENCODING_SJIS: return code_page_named("SHIFTJIS");
    case FT_ENCODING_PRC: return code_page_named("GB2312");
    case FT_ENCODING_BIG5: return code_page_named("CHINESEBIG5");
    case FT_ENCODING_WANSUNG: return code_page_named("HANGUL");
    default: return NULL;
    }
}

/* Windows's map is the fuller one where a font has a Macintosh one too. */
static FT_CharMap best_charmap(FT_Face freetype) {
    for (int i = 0; i < freetype->num_charmaps; i++)
        if (freetype->charmaps[i]->platform_id == TT_PLATFORM_MICROSOFT)
            return freetype->charmaps[i];
    return freetype->charmaps[0];
}

bool face_choose_charset(Face *face, Error *error) {
    FT_Face freetype = face->freetype;
    if (freetype->charmap || !freetype->num_charmaps || FT_Set_Charmap(freetype, best_charmap(freetype)) != 0)
        return true;
    char name[NAME_SIZE];
    face->charset_mask = 0xFFFF;
    const char *encoding = legacy_encoding(face, name);
    if (!encoding || !is_known(encoding))
        return true;
    UErrorCode status = U_ZERO_ERROR;
    face->charset = ucnv_open(encoding, &status);
    ucnv_setFromUCallBack(face->charset, UCNV_FROM_U_CALLBACK_STOP, NULL, NULL, NULL, &status);
    return U_SUCCESS(status) ||
           FAIL(error, "cannot read its encoding, %s: %s", encoding, u_errorName(status));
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
