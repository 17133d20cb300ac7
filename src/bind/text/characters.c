/* What a script may need to know of a language or a character, with no font. */
#include "bind/text/private_box.h"
#include "bind/text/style.h"
#include "text/unicode/case.h"
#include "text/unicode/language.h"
#include "text/unicode/properties.h"
#include "text/unicode/utf8.h"

static int direction(lua_State *L) {
    LanguageTag tag;
    check_language(L, 1, tag);
    IcuLocale locale = language_locale(tag);
    lua_pushstring(L, uloc_isRightToLeft(locale.id) ? "rtl" : "ltr");
    return 1;
}

/* Unicode 15 leaves out the ellipsis, the Greek question mark, and the full stops of Tibetan and Khmer. */
static bool ends_sentence(UChar32 c) {
    return u_hasBinaryProperty(c, UCHAR_S_TERM) || c == 0x2026 || c == 0x037E || c == 0x0F0D || c == 0x17D4 ||
           c == 0x17D5;
}

static int punctuation(lua_State *L) {
    const UChar32 em_dash = 0x2014;
    int32_t size;
    const char *text = check_text_bytes(L, 1, "character", &size);
    UChar32 c = size ? (UChar32)utf8_at(text, 0, (uint32_t)size) : 0;
    if (ends_sentence(c))
        lua_pushliteral(L, "sentence");
    else if (u_hasBinaryProperty(c, UCHAR_TERMINAL_PUNCTUATION) || c == em_dash)
        lua_pushliteral(L, "clause");
    else
        lua_pushnil(L);
    return 1;
}

/* Whether a character of this script is typed a mark at a time. In the others, one key or an input method
 * gives a whole character. */
static bool is_typed_in_parts(hb_script_t script) {
    return script != HB_SCRIPT_COMMON && script != HB_SCRIPT_LATIN && script != HB_SCRIPT_GREEK &&
           script != HB_SCRIPT_CYRILLIC && !script_is_east_asian(script);
}

static int backspace(lua_State *L) {
    int32_t size;
    const char *text = check_text_bytes(L, 1, "text", &size);
    uint32_t caret = (uint32_t)check_integer_in(L, 2, "index", 1, size + 1) - 1, count;
    Error error;
    const Content content = {.text = text, .length = (uint32_t)size};
    const uint32_t *starts = layout_characters(check_module(L)->layouter, &content, &count, &error);
    if (!starts)
        raise_error(L, &error);
    while (count && starts[count] >= caret)
        count--;
    uint32_t start = starts[count];
    if (start < caret && is_typed_in_parts(properties_of(utf8_at(text, start, content.length)).script))
        for (uint32_t at = start; at < caret; utf8_next(text, &at, content.length))
            start = at;
    lua_pushinteger(L, start + 1);
    return 1;
}

static void release_case_mapper(void *mapper) {
    case_mapper_free(mapper);
    free(mapper);
}

static const BoxType case_mapper_type = {"bonsai.CaseMapper", "case mapper", release_case_mapper};

static int change_case(lua_State *L) {
    static const char *const changes[] = {"upper", "lower", "title", NULL};
    int32_t size;
    const char *text = check_text_bytes(L, 1, "text", &size);
    TextCase change = (TextCase)(CASE_UPPER + check_choice(L, 2, "case", changes));
    LanguageTag language = "";
    if (!lua_isnoneornil(L, 3))
        check_language(L, 3, language);
    Error error;
    Box *box = box_push(L, &case_mapper_type, 0);
    CaseMapper *mapper = box->object = allocate(1, sizeof *mapper, &error);
    if (!mapper || !case_map(mapper, text, (uint32_t)size, change, language, &error))
        raise_error(L, &error);
    lua_pushlstring(L, mapper->result.items, mapper->result.count);
    box_close(box);
    return 1;
}

void open_characters(lua_State *L) {
    static const luaL_Reg functions[] = {{"direction", direction},
                                         {"punctuation", punctuation},
                                         {"backspace", backspace},
                                         {"changeCase", change_case},
                                         {NULL, NULL}};
    add_functions(L, functions);
    register_plain_type(L, &case_mapper_type);
}
