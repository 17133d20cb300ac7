#include "font/bitmap/bmfont.h"

#include "base/limits.h"
#include "font/bitmap/rows.h"

#include <string.h>
#include <unicode/ucnv.h>

typedef enum { FORM_NONE, FORM_TEXT, FORM_XML, FORM_JSON, FORM_BINARY } DescriptorForm;

enum { HEAD_SIZE = 1024, GROWTH = 3 }; /* a bad byte becomes the three of U+FFFD */

/* `utf8` has room for GROWTH bytes for each one given, and a NUL. A byte order mark names the encoding. */
static size_t to_utf8(char *utf8, const uint8_t *bytes, size_t size) {
    UErrorCode status = U_ZERO_ERROR;
    int32_t mark = 0;
    const char *text = (const char *)bytes;
    const char *encoding = ucnv_detectUnicodeSignature(text, (int32_t)size, &mark, &status);
    int32_t length = ucnv_convert("UTF-8", encoding ? encoding : "UTF-8", utf8, (int32_t)size * GROWTH + 1,
                                  text + mark, (int32_t)size - mark, &status);
    length = U_SUCCESS(status) ? length : 0;
    utf8[length] = 0;
    return (size_t)length;
}

static DescriptorForm form_of(const uint8_t *bytes, size_t size) {
    if (size >= 4 && !memcmp(bytes, "BMF", 3) && bytes[3] < ' ')
        return FORM_BINARY;
    char head[HEAD_SIZE * GROWTH + 1];
    to_utf8(head, bytes, size < HEAD_SIZE ? size : HEAD_SIZE);
    const char *start = head + strspn(head, " \t\r\n");
    /* A download that fails often leaves a web page under the font's name. */
    if (*start == '<' && (strstr(start, "<html") || strstr(start, "<HTML") || strstr(start, "<svg")))
        return FORM_NONE;
    if (*start == '<' || *start == '{')
        return *start == '<' ? FORM_XML : FORM_JSON;
    bool is_text =
        row_kind_named((Slice){start, strcspn(start, " \t")}) != ROW_OTHER || strstr(start, "lineHeight=");
    return is_text ? FORM_TEXT : FORM_NONE;
}

bool bmfont_recognised(const uint8_t *bytes, size_t size) {
    return form_of(bytes, size) != FORM_NONE;
}

static bool read_rows(Sheet *sheet, const uint8_t *bytes, size_t size, Error *error) {
    DescriptorForm form = form_of(bytes, size);
    if (form == FORM_BINARY)
        return rows_read_binary(sheet, bytes, size, error);
    char *utf8 = allocate(size + 1, GROWTH, error);
    if (!utf8)
        return false;
    Slice text = {utf8, to_utf8(utf8, bytes, size)};
    bool ok = form == FORM_XML    ? rows_read_xml(sheet, text, error)
              : form == FORM_JSON ? rows_read_json(sheet, text, error)
                                  : rows_read_text(sheet, text, error);
    free(utf8);
    return ok;
}

/* Glyphs that each name one channel, and not all the same, are packed whatever the file says. */
static void settle_channels(Sheet *sheet) {
    unsigned named = 0;
    for (size_t i = 0; i < sheet->glyphs.count; i++)
        if (sheet->glyphs.items[i].channel != ALL_CHANNELS)
            named |= 1u << sheet->glyphs.items[i].channel;
    sheet->packed = named && (sheet->packed || named & (named - 1));
    for (size_t i = 0; i < sheet->glyphs.count && !sheet->packed; i++)
        sheet->glyphs.items[i].channel = ALL_CHANNELS;
    sheet->encodes_outline &= sheet->has_outline;
}

bool bmfont_parse(Sheet *sheet, const uint8_t *bytes, size_t size, Error *error) {
    if (size > MAX_DESCRIPTOR_BYTES)
        return FAIL(error, "it is larger than the limit of %d MiB for a BMFont", MAX_DESCRIPTOR_BYTES >> 20);
    if (!read_rows(sheet, bytes, size, error)) {
        Error cause = *error;
        return !error_is_memory(error) &&
               FAIL(error, "%s; correct it or export the font again", cause.message);
    }
    if (!sheet->glyphs.count)
        return FAIL(error, "it lists no characters, so it is not a font; export it again as a BMFont");
    settle_channels(sheet);
    sheet->format = "BMFont";
    return sheet_decode_ids(sheet, error);
}
