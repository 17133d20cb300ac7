/* The one model that every kind of bitmap font is read into. Lengths are in the font's own pixels. */
#pragma once

#include "base/map.h"
#include "font/bitmap/bitmap_font.h"

enum { SHEET_UNITS = 1024 }; /* shaping units to a pixel */
enum { MISSING_GLYPH_ID = -1, ALL_CHANNELS = -1 };

typedef struct {
    int x, y, width, height;
} Region;

typedef struct {
    int32_t id;
    float x, y, width, height; /* on the page */
    float left, top;           /* from the pen, and from the top of the line */
    float advance;
    uint16_t page;
    int8_t channel; /* of a packed page, or ALL_CHANNELS */

    /* Found on first use, so that loading does not read every glyph's pixels. */
    bool examined;
    bool plain;    /* coverage, which takes the text's colour */
    bool inverted; /* a distance field that is lowest inside */
    Region ink;    /* in pixels of the page */
} SheetGlyph;

typedef struct {
    char *name;    /* as the descriptor has it */
    Bitmap bitmap; /* coverage, or RGBA with straight alpha */
    float density; /* its pixels to one of the font's */
} SheetPage;

/* A zeroed one is empty. */
typedef struct {
    const char *format;
    char *family;
    char encoding[32]; /* what the file says that its ids are in; empty for Unicode */
    float size, line_height, base;
    float cap_height, x_height;
    float page_width, page_height; /* as declared */
    bool packed, has_outline, declares_field;
    bool encodes_outline; /* coverage holds the outline in its lower half and the glyph in its upper half */
    float field_slope;    /* how much a distance field rises, out of 1, in a page's pixel; 0 for none */
    bool surveyed;        /* `field_slope` is settled */
    Choice field_inverted;

    Vec(SheetPage) pages;
    Vec(char *) page_files; /* the paths that pages were read from */
    Vec(SheetGlyph) glyphs;
    Map glyph_of; /* from a character to its place in `glyphs` */
    Map kerning;  /* from sheet_pair to an int32_t of SHEET_UNITS */
} Sheet;

static inline uint64_t sheet_pair(uint32_t first, uint32_t second) {
    return (uint64_t)first << 32 | second;
}

void sheet_free(Sheet *sheet);

size_t sheet_byte_count(const Sheet *sheet);

/* Adds empty pages until there are at least `count`. */
bool sheet_reserve_pages(Sheet *sheet, size_t count, Error *error);

/* A later glyph replaces an earlier one for the same character. */
bool sheet_add_glyph(Sheet *sheet, SheetGlyph glyph, Error *error);
/* NULL if the sheet lacks the character. */
SheetGlyph *sheet_find(const Sheet *sheet, int32_t id);
/* The part of the glyph's rectangle that lies on its page, in the page's pixels. */
Region sheet_region(const Sheet *sheet, const SheetGlyph *glyph);

/* Turns the ids of a sheet in a legacy encoding into code points. */
bool sheet_decode_ids(Sheet *sheet, Error *error);

/* Once the pages are loaded, this supplies or repairs the size, metrics, space and missing glyph. */
bool sheet_complete(Sheet *sheet, Error *error);

/* Ink bounds from the pen and the top of the line, at the font's own size. */
Rect sheet_glyph_bounds(const Sheet *sheet, SheetGlyph *glyph);
/* With `left` and `top` from the origin on the baseline. */
bool sheet_draw_glyph(const Sheet *sheet, SheetGlyph *glyph, float scale, float shift_x, bool smooth,
                      Bitmap *bitmap, Error *error);

/* Moves a complete sheet into a source. The caller still frees what is left of it. */
Source *sheet_source_create(Sheet *sheet, Error *error);
