/* A row of a BMFont descriptor, whatever form it came in. */
#pragma once

#include "font/bitmap/sheet.h"

typedef enum { ROW_OTHER, ROW_CHAR, ROW_KERNING, ROW_INFO, ROW_COMMON, ROW_PAGE, ROW_FIELD } RowKind;

// clang-format off
#define ROW_KEYS(X)                                                                                          \
    X(id) X(x) X(y) X(width) X(height) X(xoffset) X(yoffset) X(xadvance) X(page) X(chnl) X(first) X(second)  \
    X(amount) X(size) X(unicode) X(outline) X(lineHeight) X(base) X(scaleW) X(scaleH) X(packed)              \
    X(alphaChnl) X(charset) X(file) X(face) X(fieldType)
// clang-format on

#define ROW_KEY_CONSTANT(name) ROW_##name,
typedef enum { ROW_KEYS(ROW_KEY_CONSTANT) ROW_KEY_COUNT } RowKey;

typedef struct {
    const char *start;
    size_t length;
} Slice;

typedef struct {
    RowKind kind;
    uint32_t present; /* a bit for each RowKey */
    double numbers[ROW_KEY_COUNT];
    Slice text;    /* of the one key, from `file` on, that is no number */
    Slice charset; /* empty if it is given as a number */
} Row;

RowKind row_kind_named(Slice name);
/* ROW_KEY_COUNT for a key that means nothing in this row. */
RowKey row_key_named(const Row *row, Slice name);

/* These pass over ROW_KEY_COUNT. The text must last until the row is added. */
void row_set_number(Row *row, RowKey key, double number);
bool row_set_text(Row *row, RowKey key, Slice text, Error *error);

bool row_add(Sheet *sheet, const Row *row, Error *error);

/* The forms. The text of the first three is valid UTF-8, and their errors name the line or the entry. */
bool rows_read_text(Sheet *sheet, Slice text, Error *error);
bool rows_read_xml(Sheet *sheet, Slice text, Error *error);
bool rows_read_json(Sheet *sheet, Slice text, Error *error);
bool rows_read_binary(Sheet *sheet, const uint8_t *bytes, size_t size, Error *error);
