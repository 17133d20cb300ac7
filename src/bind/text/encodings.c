/* Legacy encodings, and the two ways of writing Chinese. */
#include "bind/core/module.h"

#include <unicode/ucnv.h>
#include <unicode/ucnv_cb.h>
#include <unicode/ustring.h>
#include <unicode/utrans.h>

enum { REPLACEMENT_CHARACTER = 0xFFFD };

typedef struct {
    UChar *units;
    int32_t count, capacity;
} Utf16;

/* No byte of any encoding gives more than two units, and no change of script more than doubles them. */
static Utf16 push_room_for(lua_State *L, int32_t byte_count) {
    int32_t capacity = 2 * byte_count + 16;
    return (Utf16){lua_newuserdatauv(L, (size_t)capacity * sizeof(UChar), 0), 0, capacity};
}

static int push_utf8(lua_State *L, Utf16 text, UErrorCode status) {
    if (U_FAILURE(status))
        raise_message(L, "cannot convert the text (%s)", u_errorName(status));
    luaL_Buffer buffer;
    int32_t size = 0, capacity = 3 * text.count;
    char *bytes = luaL_buffinitsize(L, &buffer, (size_t)capacity);
    u_strToUTF8WithSub(bytes, capacity, &size, text.units, text.count, REPLACEMENT_CHARACTER, NULL, &status);
    luaL_pushresultsize(&buffer, (size_t)size);
    return 1;
}

/* ICU's own substitute is, in some encodings, an invisible control character. */
static void replace_bad_bytes(const void *context, UConverterToUnicodeArgs *arguments, const char *bytes,
                              int32_t size, UConverterCallbackReason reason, UErrorCode *status) {
    (void)context, (void)bytes, (void)size;
    if (reason > UCNV_IRREGULAR)
        return;
    *status = U_ZERO_ERROR;
    ucnv_cbToUWriteUChars(arguments, (const UChar[]){REPLACEMENT_CHARACTER}, 1, 0, status);
}

static int decode(lua_State *L) {
    int32_t size;
    const char *bytes = check_text_bytes(L, 1, "bytes", &size);
    const char *encoding = check_c_string(L, 2, "encoding");
    Utf16 text = push_room_for(L, size);
    UErrorCode status = U_ZERO_ERROR;
    /* Only a known name goes on, since ICU takes any other for a file's. */
    UConverter *converter = ucnv_countAliases(encoding, &status) ? ucnv_open(encoding, &status) : NULL;
    if (!converter)
        raise_message(L,
                      "unknown encoding \"%.80s\": use a name such as GBK, Big5, Shift_JIS, EUC-KR, "
                      "windows-1252 or UTF-16",
                      encoding);
    ucnv_setToUCallBack(converter, replace_bad_bytes, NULL, NULL, NULL, &status);
    text.count = ucnv_toUChars(converter, text.units, text.capacity, bytes, size, &status);
    ucnv_close(converter);
    return push_utf8(L, text, status);
}

static int transliterate(lua_State *L, const UChar *rules) {
    int32_t size;
    const char *bytes = check_text_bytes(L, 1, "text", &size);
    Utf16 text = push_room_for(L, size);
    UErrorCode status = U_ZERO_ERROR;
    u_strFromUTF8WithSub(text.units, text.capacity, &text.count, bytes, size, REPLACEMENT_CHARACTER, NULL,
                         &status);
    UTransliterator *transliterator = utrans_openU(rules, -1, UTRANS_FORWARD, NULL, 0, NULL, &status);
    int32_t end = text.count;
    utrans_transUChars(transliterator, text.units, &text.count, text.capacity, 0, &end, &status);
    utrans_close(transliterator);
    return push_utf8(L, text, status);
}

static int to_simplified(lua_State *L) {
    return transliterate(L, u"Traditional-Simplified");
}

static int to_traditional(lua_State *L) {
    return transliterate(L, u"Simplified-Traditional");
}

void open_encodings(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"decode", decode}, {"toSimplified", to_simplified}, {"toTraditional", to_traditional}, {NULL, NULL}};
    add_functions(L, functions);
}
