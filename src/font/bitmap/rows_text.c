/* The text form: a row's kind, then `key=value` pairs, on each line. */
#include "font/bitmap/rows.h"

static bool is_blank(char c) {
    return c == ' ' || c == '\t';
}

static const char *skip_blanks(const char *at, const char *end) {
    while (at < end && is_blank(*at))
        at++;
    return at;
}

static Slice read_until(const char **at, const char *end, char stop) {
    const char *start = *at;
    while (*at < end && !is_blank(**at) && **at != stop)
        ++*at;
    return (Slice){start, (size_t)(*at - start)};
}

/* Nothing is escaped, so a quote closes a value only where a blank or the line's end follows it. */
static Slice read_value(const char **at, const char *end) {
    if (*at == end || **at != '"')
        return read_until(at, end, ' ');
    const char *start = *at + 1, *close = start;
    while (close < end && !(*close == '"' && (close + 1 == end || is_blank(close[1]))))
        close++;
    *at = close < end ? close + 1 : end;
    return (Slice){start, (size_t)(close - start)};
}

static bool read_line(Sheet *sheet, const char *at, const char *end, Error *error) {
    at = skip_blanks(at, end);
    Row row = {.kind = row_kind_named(read_until(&at, end, ' '))};
    while ((at = skip_blanks(at, end)) < end) {
        RowKey key = row_key_named(&row, read_until(&at, end, '='));
        if (at == end || *at++ != '=')
            continue;
        if (!row_set_text(&row, key, read_value(&at, end), error))
            return false;
    }
    return row_add(sheet, &row, error);
}

bool rows_read_text(Sheet *sheet, Slice text, Error *error) {
    const char *at = text.start, *end = at + text.length;
    for (size_t line = 1; at < end; line++) {
        const char *start = at;
        while (at < end && *at != '\n' && *at != '\r')
            at++;
        if (!read_line(sheet, start, at, error)) {
            error_prefix(error, "line %zu", line);
            return false;
        }
        if (at < end && *at++ == '\r' && at < end && *at == '\n')
            at++;
    }
    return true;
}
