#include "font/bitmap/rows.h"

#include "base/limits.h"
#include "font/code_page.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define KEY_NAME(name) #name,
static const char *const key_names[] = {ROW_KEYS(KEY_NAME)};

#define BIT(name) (1u << ROW_##name)
#define KEYS_FROM(first, last) (2 * BIT(last) - BIT(first))

static const struct {
    const char *name;
    uint32_t keys, required;
} kinds[] = {
    [ROW_OTHER] = {"", 0, 0},
    [ROW_CHAR] = {"char", KEYS_FROM(id, chnl), KEYS_FROM(id, height) | BIT(xadvance)},
    [ROW_KERNING] = {"kerning", KEYS_FROM(first, amount), KEYS_FROM(first, amount)},
    [ROW_INFO] = {"info", KEYS_FROM(size, outline) | BIT(charset) | BIT(face), 0},
    [ROW_COMMON] = {"common", KEYS_FROM(lineHeight, alphaChnl), 0},
    [ROW_PAGE] = {"page", BIT(id) | BIT(file), 0},
    [ROW_FIELD] = {"distanceField", BIT(fieldType), 0},
};

enum { LONGEST = 32767, LAST_CODE_POINT = 0x10FFFF };

static bool slice_is(Slice slice, const char *name) {
    return slice.length && slice.start[0] == name[0] && strlen(name) == slice.length &&
           !memcmp(slice.start, name, slice.length);
}

RowKind row_kind_named(Slice name) {
    for (size_t kind = 0; kind < COUNT_OF(kinds); kind++)
        if (slice_is(name, kinds[kind].name))
            return (RowKind)kind;
    return ROW_OTHER;
}

RowKey row_key_named(const Row *row, Slice name) {
    for (int key = 0; key < ROW_KEY_COUNT; key++)
        if (kinds[row->kind].keys >> key & 1 && slice_is(name, key_names[key]))
            return (RowKey)key;
    return ROW_KEY_COUNT;
}

void row_set_number(Row *row, RowKey key, double number) {
    if (key == ROW_KEY_COUNT)
        return;
    row->numbers[key] = number;
    row->present |= 1u << key;
}

static double read_sign(const char **at, const char *end) {
    return *at < end && (**at == '-' || **at == '+') && *(*at)++ == '-' ? -1 : 1;
}

/* Appends the digits at `at` to `value`, and returns how many there were. */
static int read_digits(const char **at, const char *end, double *value) {
    int count = 0;
    for (; *at < end && **at >= '0' && **at <= '9'; ++*at, count++)
        *value = *value * 10 + (**at - '0');
    return count;
}

/* strtod follows the locale, as do some exporters: the decimal mark may be a comma. */
static bool parse_number(Slice text, double *number) {
    const char *at = text.start, *end = at + text.length;
    double sign = read_sign(&at, end), digits = 0, exponent = 0;
    int whole = read_digits(&at, end, &digits), decimals = 0;
    if (at < end && (*at == '.' || *at == ',')) {
        at++;
        decimals = read_digits(&at, end, &digits);
    }
    if (at < end && (*at == 'e' || *at == 'E')) {
        at++;
        double exponent_sign = read_sign(&at, end);
        if (!read_digits(&at, end, &exponent))
            return false;
        exponent *= exponent_sign;
    }
    *number = sign * (exponent == decimals ? digits : digits / pow(10, decimals - exponent));
    return at == end && whole + decimals > 0;
}

bool row_set_text(Row *row, RowKey key, Slice text, Error *error) {
    if (key == ROW_KEY_COUNT || !text.length)
        return true;
    double number = 0;
    if (key >= ROW_file)
        row->text = text;
    else if (key == ROW_charset)
        row->charset = parse_number(text, &number) ? (Slice){0} : text;
    else if (key == ROW_unicode)
        number = !slice_is(text, "0") && !slice_is(text, "false");
    else if (key == ROW_packed && (slice_is(text, "true") || slice_is(text, "false")))
        number = text.start[0] == 't';
    else if (!parse_number(text, &number))
        return FAIL(error, "'%s' must be a number, got \"%.*s\"", key_names[key],
                    text.length < 40 ? (int)text.length : 40, text.start);
    row_set_number(row, key, number);
    return true;
}

static bool check_range(const Row *row, RowKey key, double low, double high, Error *error) {
    double value = row->numbers[key];
    return (value >= low && value <= high) ||
           FAIL(error, "'%s' must be from %.0f to %.0f, got %.12g", key_names[key], low, high, value);
}

static bool check_lengths(const Row *row, RowKey first, RowKey last, Error *error) {
    for (RowKey key = first; key <= last; key++)
        if (!check_range(row, key, -LONGEST, LONGEST, error))
            return false;
    return true;
}

static bool is_character(double id) {
    return id >= 0 && id <= LAST_CODE_POINT;
}

static int8_t channel_of(double bits) {
    return (int8_t)(bits == 4 ? 0 : bits == 2 ? 1 : bits == 1 ? 2 : bits == 8 ? 3 : ALL_CHANNELS);
}

static bool add_char(Sheet *sheet, const Row *row, Error *error) {
    const double *n = row->numbers;
    if (!check_lengths(row, ROW_x, ROW_xadvance, error) ||
        !check_range(row, ROW_page, 0, MAX_FONT_PAGES - 1, error))
        return false;
    bool is_missing = n[ROW_id] == -1 || n[ROW_id] == UINT32_MAX;
    if (!is_missing && !is_character(n[ROW_id]))
        return true; /* no text can ask for it */
    return sheet_add_glyph(sheet,
                           (SheetGlyph){.id = is_missing ? MISSING_GLYPH_ID : (int32_t)n[ROW_id],
                                        .x = (float)n[ROW_x],
                                        .y = (float)n[ROW_y],
                                        .width = (float)n[ROW_width],
                                        .height = (float)n[ROW_height],
                                        .left = (float)n[ROW_xoffset],
                                        .top = (float)n[ROW_yoffset],
                                        .advance = (float)n[ROW_xadvance],
                                        .page = (uint16_t)n[ROW_page],
                                        .channel = channel_of(n[ROW_chnl])},
                           error);
}

static bool add_kerning(Sheet *sheet, const Row *row, Error *error) {
    const double *n = row->numbers;
    if (!check_lengths(row, ROW_amount, ROW_amount, error))
        return false;
    if (!is_character(n[ROW_first]) || !is_character(n[ROW_second]))
        return true;
    return map_put(&sheet->kerning, sheet_pair((uint32_t)n[ROW_first], (uint32_t)n[ROW_second]),
                   (uint32_t)lround(n[ROW_amount] * SHEET_UNITS), error);
}

static bool replace_string(char **string, Slice slice, Error *error) {
    free(*string);
    *string = allocate(slice.length + 1, 1, error);
    if (*string && slice.length)
        memcpy(*string, slice.start, slice.length);
    return *string != NULL;
}

static bool add_page(Sheet *sheet, const Row *row, Error *error) {
    double id = row->present & BIT(id) ? row->numbers[ROW_id] : (double)sheet->pages.count;
    if (!(id >= 0 && id < MAX_FONT_PAGES))
        return FAIL(error, "a page's 'id' must be from 0 to %d, got %.12g", MAX_FONT_PAGES - 1, id);
    if (!sheet_reserve_pages(sheet, (size_t)id + 1, error))
        return false;
    char **name = &sheet->pages.items[(size_t)id].name;
    if (!replace_string(name, row->text, error))
        return false;
    for (char *at = *name; (at = strchr(at, '\\'));)
        *at = '/';
    return true;
}

static void read_charset(Sheet *sheet, const Row *row) {
    const char *known = NULL;
    char name[sizeof sheet->encoding] = "";
    if (row->present & BIT(charset) && row->numbers[ROW_unicode] == 0 && row->charset.length < sizeof name) {
        for (size_t i = 0; i < row->charset.length; i++)
            name[i] = row->charset.start[i];
        known = *name ? code_page_named(name)
                      : code_page_numbered((int)fmin(fmax(row->numbers[ROW_charset], -1), 256));
    }
    snprintf(sheet->encoding, sizeof sheet->encoding, "%s", known ? known : name);
}

static bool add_info(Sheet *sheet, const Row *row, Error *error) {
    if (!check_range(row, ROW_size, -MAX_FONT_SIZE, MAX_FONT_SIZE, error))
        return false;
    sheet->size = (float)fabs(row->numbers[ROW_size]);
    read_charset(sheet, row);
    sheet->has_outline = row->numbers[ROW_outline] > 0;
    return !row->text.length || replace_string(&sheet->family, row->text, error);
}

static bool add_common(Sheet *sheet, const Row *row, Error *error) {
    const double *n = row->numbers;
    if (!check_lengths(row, ROW_lineHeight, ROW_scaleH, error))
        return false;
    sheet->line_height = (float)n[ROW_lineHeight];
    sheet->base = (float)n[ROW_base];
    sheet->page_width = (float)n[ROW_scaleW];
    sheet->page_height = (float)n[ROW_scaleH];
    sheet->packed = n[ROW_packed] != 0;
    sheet->encodes_outline = n[ROW_alphaChnl] == 2;
    return true;
}

bool row_add(Sheet *sheet, const Row *row, Error *error) {
    uint32_t absent = kinds[row->kind].required & ~row->present;
    for (int key = 0; absent; key++)
        if (absent >> key & 1)
            return FAIL(error, "a %s has no '%s'", kinds[row->kind].name, key_names[key]);
    switch (row->kind) {
    case ROW_CHAR: return add_char(sheet, row, error);
    case ROW_KERNING: return add_kerning(sheet, row, error);
    case ROW_INFO: return add_info(sheet, row, error);
    case ROW_COMMON: return add_common(sheet, row, error);
    case ROW_PAGE: return add_page(sheet, row, error);
    case ROW_FIELD: sheet->declares_field = row->text.length && !slice_is(row->text, "none"); break;
    case ROW_OTHER: break;
    }
    return true;
}
