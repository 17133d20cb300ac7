#include "font/bitmap/cells.h"

#include <string.h>
#include <unicode/uchar.h>
#include <unicode/utf8.h>

/* The pictures that IBM's PC shows for its control codes, which no converter gives, and its upper half. */
static const uint16_t cp437_low[] = u"\0☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼";
static const uint16_t cp437_high[] = u"⌂ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»"
                                     u"░▒▓│┤╡╢╖╕╣║╗╝╜╛┐└┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀"
                                     u"αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u00A0";

typedef enum { ORDER_ASCII, ORDER_LATIN1, ORDER_CP437, ORDER_LISTED } Order;

typedef struct {
    Order order;
    bool by_column;
} Reading;

enum { PRINTABLE_COUNT = '~' - ' ' + 1, CODE_COUNT = 256 };

/* NULL past the last. */
static const SheetCell *cell_at(const Cells *cells, bool by_column, size_t place) {
    if (place >= cells->all.count)
        return NULL;
    if (!by_column || !cells->columns)
        return &cells->all.items[place];
    size_t rows = cells->all.count / cells->columns;
    return &cells->all.items[place % rows * cells->columns + place / rows];
}

/* 0 for none. */
static int32_t character_at(Order order, size_t place) {
    if (order == ORDER_ASCII)
        return place < PRINTABLE_COUNT ? (int32_t)place + ' ' : 0;
    if (order == ORDER_CP437 && (place < ' ' || place > '~'))
        return place < ' ' ? cp437_low[place] : cp437_high[place - '~' - 1];
    return u_iscntrl((UChar32)place) ? 0 : (int32_t)place;
}

static int count_inked(const Cells *cells, bool by_column, size_t first, size_t count) {
    int inked = 0;
    for (size_t place = first; place < first + count; place++) {
        const SheetCell *cell = cell_at(cells, by_column, place);
        inked += cell && cell->inked;
    }
    return inked;
}

/* In the right order, a sheet has a blank cell for the space and then an unbroken run of inked cells. */
static int fit_of(const Cells *cells, Reading reading) {
    size_t space = reading.order == ORDER_ASCII ? 0 : ' ';
    if (count_inked(cells, reading.by_column, space, 1))
        return 0;
    return count_inked(cells, reading.by_column, space, PRINTABLE_COUNT);
}

static Order order_named(const GridOptions *options) {
    static const char *const names[][2] = {{"ascii", "ASCII"}, {"latin1", "Latin1"}, {"cp437", "CP437"}};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (options->chars_size == strlen(names[i][0]) &&
            (!strcmp(options->chars, names[i][0]) || !strcmp(options->chars, names[i][1])))
            return (Order)i;
    return ORDER_LISTED;
}

/* Where the options do not say, the order is ASCII from the space, by rows, unless another fits better. */
static Reading choose_reading(const Cells *cells, const GridOptions *options) {
    Reading best = {options->chars ? order_named(options) : ORDER_ASCII, options->by_column == CHOICE_YES};
    if (best.order == ORDER_LISTED)
        return best;
    Reading asked = best;
    for (int i = 1; i < 4; i++) {
        Reading other = {i & 1 && !options->chars ? ORDER_LATIN1 : asked.order,
                         i & 2 && options->by_column == CHOICE_GUESS ? true : asked.by_column};
        if (fit_of(cells, other) > fit_of(cells, best))
            best = other;
    }
    /* Latin-1 has nothing in the 32 cells after ASCII. */
    if (!options->chars && best.order == ORDER_LATIN1 && count_inked(cells, best.by_column, 128, 32) == 32)
        best.order = ORDER_CP437;
    return best;
}

static bool add_glyph(Sheet *sheet, const SheetCell *cell, int32_t id, int spacing, Error *error) {
    Region region = cell->region;
    return sheet_add_glyph(sheet,
                           (SheetGlyph){.id = id,
                                        .x = (float)region.x,
                                        .y = (float)region.y,
                                        .width = (float)region.width,
                                        .height = (float)region.height,
                                        .advance = (float)(region.width + spacing),
                                        .channel = ALL_CHANNELS},
                           error);
}

static bool is_line_end(int32_t character) {
    return character == '\n' || character == '\r';
}

/* Line ends in a list of characters take no cell, unless the list has the other control codes too. */
static bool lists_controls(const GridOptions *options) {
    return memchr(options->chars, '\v', options->chars_size) != NULL;
}

void cells_find_spaces(const Cells *cells, const GridOptions *options, const SheetCell *spaces[2]) {
    bool by_column = options->by_column == CHOICE_YES;
    spaces[0] = spaces[1] = NULL;
    if (!options->chars || order_named(options) != ORDER_LISTED) {
        spaces[0] = cell_at(cells, by_column, 0);
        spaces[1] = cell_at(cells, by_column, ' ');
        return;
    }
    bool skips_line_ends = !lists_controls(options);
    for (size_t at = 0, place = 0; at < options->chars_size && !spaces[0]; at++) {
        char byte = options->chars[at];
        spaces[0] = byte == ' ' ? cell_at(cells, by_column, place) : NULL;
        place += !U8_IS_TRAIL(byte) && !(skips_line_ends && is_line_end(byte));
    }
}

static bool assign_listed(Sheet *sheet, const Cells *cells, bool by_column, const GridOptions *options,
                          Error *error) {
    bool skips_line_ends = !lists_controls(options);
    size_t place = 0;
    for (size_t at = 0; at < options->chars_size;) {
        int32_t length = 0, left = (int32_t)(options->chars_size - at < 4 ? options->chars_size - at : 4), id;
        U8_NEXT((const uint8_t *)options->chars + at, length, left, id);
        if (id < 0)
            return FAIL(error, "'chars' is not UTF-8 at byte %zu; convert it with bonsai.decode", at + 1);
        at += (size_t)length;
        if (skips_line_ends && is_line_end(id))
            continue;
        const SheetCell *cell = cell_at(cells, by_column, place++);
        /* A repeated character, such as a space that stands for unused cells, keeps its first cell. */
        if (cell && !sheet_find(sheet, id) && !add_glyph(sheet, cell, id, options->spacing, error))
            return false;
    }
    if (place > cells->all.count)
        return FAIL(error,
                    "'chars' lists %zu characters, but the picture has %zu cells; check the 'grid' option",
                    place, cells->all.count);
    return true;
}

bool cells_assign(Sheet *sheet, const Cells *cells, const GridOptions *options, Error *error) {
    Reading reading = choose_reading(cells, options);
    if (reading.order == ORDER_LISTED)
        return assign_listed(sheet, cells, reading.by_column, options, error);
    if (!cells->columns && !options->chars && (cells->all.count < PRINTABLE_COUNT || !fit_of(cells, reading)))
        return FAIL(
            error,
            "the picture does not say which characters it holds; give grid = { width =, height = } for "
            "equal cells, or grid = { chars = } for a strip with separators (as a strip it has %zu)",
            cells->all.count);

    for (size_t place = 0; place < CODE_COUNT && place < cells->all.count; place++) {
        const SheetCell *cell = cell_at(cells, reading.by_column, place);
        int32_t id = character_at(reading.order, place);
        /* A letter that was never drawn is left to the fallback fonts. */
        if (id && (cell->inked || id == ' ') && !add_glyph(sheet, cell, id, options->spacing, error))
            return false;
    }
    return true;
}
