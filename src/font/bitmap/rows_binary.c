/* The binary form: "BMF", a version, then blocks that each start with a type and a size. */
#include "base/endian.h"
#include "font/bitmap/rows.h"

#include <string.h>

enum { VERSION = 3, BLOCK_HEADER_SIZE = 5, PAGES_BLOCK = 3, PACKED_BITS = 0x81, UNICODE_BITS = 0x42 };

typedef struct {
    RowKey key;
    uint8_t offset, size;
    bool is_signed;
} Column;

/* The columns end with one of no size. */
typedef struct {
    RowKind kind;
    uint8_t row_size;
    bool repeats;
    Column columns[11];
} BlockLayout;

// clang-format off
static const BlockLayout layouts[] = {
    [1] = {ROW_INFO, 14, false, {{ROW_size, 0, 2, true}, {ROW_unicode, 2, 1, false}, {ROW_charset, 3, 1, false},
                                 {ROW_outline, 13, 1, false}}},
    [2] = {ROW_COMMON, 15, false, {{ROW_lineHeight, 0, 2, false}, {ROW_base, 2, 2, true},
                                   {ROW_scaleW, 4, 2, false}, {ROW_scaleH, 6, 2, false},
                                   {ROW_packed, 10, 1, false}, {ROW_alphaChnl, 11, 1, false}}},
    [4] = {ROW_CHAR, 20, true, {{ROW_id, 0, 4, false}, {ROW_x, 4, 2, false}, {ROW_y, 6, 2, false},
                                {ROW_width, 8, 2, false}, {ROW_height, 10, 2, false},
                                {ROW_xoffset, 12, 2, true}, {ROW_yoffset, 14, 2, true},
                                {ROW_xadvance, 16, 2, true}, {ROW_page, 18, 1, false},
                                {ROW_chnl, 19, 1, false}}},
    [5] = {ROW_KERNING, 10, true, {{ROW_first, 0, 4, false}, {ROW_second, 4, 4, false},
                                   {ROW_amount, 8, 2, true}}},
};
// clang-format on

static Slice string_at(const uint8_t *bytes, size_t room) {
    const uint8_t *end = memchr(bytes, 0, room);
    return (Slice){(const char *)bytes, end ? (size_t)(end - bytes) : room};
}

static bool read_rows(Sheet *sheet, const BlockLayout *layout, const uint8_t *bytes, size_t size,
                      Error *error) {
    if (layout->repeats ? size % layout->row_size != 0 : size < layout->row_size)
        return FAIL(error, "its %zu bytes are not whole entries of %d", size, layout->row_size);
    size_t count = layout->repeats ? size / layout->row_size : 1;
    for (size_t i = 0; i < count; i++, bytes += layout->row_size) {
        Row row = {.kind = layout->kind};
        for (const Column *column = layout->columns; column->size; column++) {
            uint32_t value = little_endian(bytes + column->offset, column->size);
            if (column->key == ROW_packed ||
                column->key == ROW_unicode) /* exporters count bits from either end */
                value &= column->key == ROW_packed ? PACKED_BITS : UNICODE_BITS;
            row_set_number(&row, column->key, column->is_signed ? (double)(int16_t)value : (double)value);
        }
        if (layout->kind == ROW_INFO)
            row.text = string_at(bytes + layout->row_size, size - layout->row_size);
        if (!row_add(sheet, &row, error)) {
            error_prefix(error, "entry %zu", i + 1);
            return false;
        }
    }
    return true;
}

static bool read_pages(Sheet *sheet, const uint8_t *names, size_t size, Error *error) {
    for (size_t at = 0; at < size;) {
        Slice name = string_at(names + at, size - at);
        Row row = {.kind = ROW_PAGE};
        if (name.length && !(row_set_text(&row, ROW_file, name, error) && row_add(sheet, &row, error)))
            return false;
        at += name.length + 1;
    }
    return true;
}

static bool read_block(Sheet *sheet, uint8_t type, const uint8_t *bytes, size_t size, Error *error) {
    if (type == PAGES_BLOCK)
        return read_pages(sheet, bytes, size, error);
    if (type < COUNT_OF(layouts) && layouts[type].row_size)
        return read_rows(sheet, &layouts[type], bytes, size, error);
    return true;
}

bool rows_read_binary(Sheet *sheet, const uint8_t *bytes, size_t size, Error *error) {
    if (bytes[3] != VERSION)
        return FAIL(error, "it is version %d of the binary form, and only version %d is read", bytes[3],
                    VERSION);
    for (size_t at = 4; at < size;) {
        size_t left = size - at;
        if (left < BLOCK_HEADER_SIZE || little_endian(bytes + at + 1, 4) > left - BLOCK_HEADER_SIZE)
            return FAIL(error, "the file ends inside the block at byte %zu", at);
        size_t block_size = little_endian(bytes + at + 1, 4);
        if (!read_block(sheet, bytes[at], bytes + at + BLOCK_HEADER_SIZE, block_size, error)) {
            error_prefix(error, "block %d at byte %zu", bytes[at], at);
            return false;
        }
        at += BLOCK_HEADER_SIZE + block_size;
    }
    return true;
}
