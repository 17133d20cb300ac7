/* The JSON form: an object for each row, alone or in a list, under the row's name or its plural. */
#include "font/bitmap/rows.h"

#include <jansson.h>
#include <string.h>

/* Files converted from XML nest the deepest: "font", "chars", "char". */
enum { DEEPEST = 3 };

static Slice string_of(const json_t *value) {
    return (Slice){json_string_value(value), json_string_length(value)};
}

static bool read_row(Sheet *sheet, RowKind kind, json_t *entry, Error *error) {
    Row row = {.kind = kind};
    if (kind == ROW_PAGE && json_is_string(entry) && !row_set_text(&row, ROW_file, string_of(entry), error))
        return false;
    const char *name;
    json_t *value;
    json_object_foreach(entry, name, value) {
        RowKey key = row_key_named(&row, (Slice){name, strlen(name)});
        if (json_is_number(value) || json_is_boolean(value))
            row_set_number(&row, key, json_is_true(value) ? 1 : json_number_value(value));
        else if (json_is_string(value) && !row_set_text(&row, key, string_of(value), error))
            return false;
    }
    return row_add(sheet, &row, error);
}

static bool read_rows(Sheet *sheet, RowKind kind, const char *name, json_t *rows, Error *error) {
    bool is_list = json_is_array(rows);
    for (size_t i = 0; i < (is_list ? json_array_size(rows) : 1); i++)
        if (!read_row(sheet, kind, is_list ? json_array_get(rows, i) : rows, error)) {
            error_prefix(error, "entry %zu of \"%s\"", i + 1, name);
            return false;
        }
    return true;
}

/* NOLINTNEXTLINE(misc-no-recursion): at most DEEPEST levels */
static bool read_members(Sheet *sheet, json_t *object, int depth, Error *error) {
    const char *name;
    json_t *value;
    json_object_foreach(object, name, value) {
        size_t length = strlen(name);
        bool plural = json_is_array(value) && length && name[length - 1] == 's';
        RowKind kind = row_kind_named((Slice){name, length - plural});
        bool ok = kind != ROW_OTHER ? json_is_null(value) || read_rows(sheet, kind, name, value, error)
                                    : depth == DEEPEST || read_members(sheet, value, depth + 1, error);
        if (!ok)
            return false;
    }
    return true;
}

bool rows_read_json(Sheet *sheet, Slice text, Error *error) {
    json_error_t fault;
    json_t *root = json_loadb(text.start, text.length, JSON_ALLOW_NUL | JSON_DECODE_INT_AS_REAL, &fault);
    if (!root)
        return FAIL(error, "line %d: bad JSON: %s", fault.line, fault.text);
    bool ok = read_members(sheet, root, 1, error);
    json_decref(root);
    return ok;
}
