/* bonsai.formatNumber and bonsai.plural. */
#include "text/unicode/numbers.h"

#include "bind/text/private_box.h"
#include "bind/text/style.h"

enum { NUMBER = 1, LANGUAGE, OPTIONS };
enum { USUAL_MOST_DECIMALS = 6 };

static void release_formatters(void *formatters) {
    formatters_destroy(formatters);
}

static const BoxType formatters_type = {"bonsai.Formatters", "list of number formats", release_formatters};

static Formatters *check_formatters(lua_State *L) {
    lua_rawgetp(L, LUA_REGISTRYINDEX, &formatters_type);
    Box *box = lua_touserdata(L, -1);
    Error error;
    if (!box->object && check_module(L) && !(box->object = formatters_create(&error)))
        raise_error(L, &error);
    return box->object;
}

static Number check_number(lua_State *L) {
    if (lua_type(L, NUMBER) != LUA_TNUMBER)
        raise_type(L, NUMBER, "number", "a number");
    if (lua_isinteger(L, NUMBER))
        return (Number){.is_integer = true, .integer = lua_tointeger(L, NUMBER)};
    return (Number){.real = lua_tonumber(L, NUMBER)};
}

static int8_t digits_option(lua_State *L, const char *key, int least, int absent) {
    return (int8_t)integer_option(L, OPTIONS, key, least, MAX_NUMBER_DIGITS, absent);
}

static void read_decimals(lua_State *L, NumberFormat *format) {
    int8_t exact = digits_option(L, "decimals", 0, -1), least = digits_option(L, "minDecimals", 0, exact);
    format->least_decimals = (int8_t)(least < 0 ? 0 : least);
    format->most_decimals =
        digits_option(L, "maxDecimals", format->least_decimals, exact < least ? -1 : exact);
    if (format->most_decimals < 0 && least >= 0)
        format->most_decimals = (int8_t)(least > USUAL_MOST_DECIMALS ? least : USUAL_MOST_DECIMALS);
}

static NumberFormat check_format(lua_State *L, const char *const *keys) {
    static const char *const styles[] = {"decimal", "percent", "compact", NULL};
    static const char *const signs[] = {"auto", "always", NULL};
    NumberFormat format = {.least_digits = 1, .most_decimals = -1};
    _Static_assert(sizeof format.language >= sizeof(LanguageTag), "it holds any tag");
    check_language(L, LANGUAGE, format.language);
    if (lua_isnoneornil(L, OPTIONS))
        return format;
    check_option_keys(L, OPTIONS, "options", keys);
    read_decimals(L, &format);
    format.style = (uint8_t)choice_option(L, OPTIONS, "style", styles, NUMBER_DECIMAL);
    format.least_digits = (uint8_t)digits_option(L, "digits", 1, 1);
    format.ungrouped = !boolean_option(L, OPTIONS, "grouping", true);
    format.always_signed = choice_option(L, OPTIONS, "sign", signs, 0);
    format.ordinal = boolean_option(L, OPTIONS, "ordinal", false);
    return format;
}

typedef bool NumberWriter(Formatters *, Number, const NumberFormat *, char *, Error *);

static int push_written(lua_State *L, NumberWriter *write, const char *const *keys) {
    Number number = check_number(L);
    NumberFormat format = check_format(L, keys);
    char text[NUMBER_TEXT_SIZE];
    Error error;
    if (!write(check_formatters(L), number, &format, text, &error))
        raise_error(L, &error);
    lua_pushstring(L, text);
    return 1;
}

#define SHARED_KEYS "decimals", "minDecimals", "maxDecimals", "style"

static int format_number(lua_State *L) {
    static const char *const keys[] = {SHARED_KEYS, "digits", "grouping", "sign", NULL};
    return push_written(L, number_format, keys);
}

static int plural(lua_State *L) {
    static const char *const keys[] = {SHARED_KEYS, "ordinal", NULL};
    return push_written(L, number_plural, keys);
}

void open_numbers(lua_State *L) {
    static const luaL_Reg functions[] = {{"formatNumber", format_number}, {"plural", plural}, {NULL, NULL}};
    add_functions(L, functions);
    keep_in_registry(L, &formatters_type);
}
