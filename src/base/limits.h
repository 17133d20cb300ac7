/* What input may ask for. docs/limits.md lists these for users. */
#pragma once

enum {
    MAX_TEXT_BYTES = 64 << 20,
    MAX_FONT_SIZE = 16384,  /* logical pixels to the em */
    MAX_IMAGE_SIDE = 16384, /* images, font pages, canvases and windows */
    MAX_IMAGE_PIXELS = 1 << 26,
    MAX_GLYPH_SIDE = 8192, /* of a glyph's bitmap */
    MAX_FONT_PAGES = 1024,
    MAX_FONT_PAGE_BYTES = 1 << 30,    /* of all the pages of a font, decoded */
    MAX_DESCRIPTOR_BYTES = 128 << 20, /* a BMFont's own file */
    MAX_FALLBACKS = 256,              /* in one font's chain, with those of its fallbacks */
    MAX_FONT_SETTINGS = 64,           /* variations, and features */
    MAX_FILE_BYTES = 1 << 30,
    MAX_EFFECT_WIDTH = 256, /* outlines, blurs and glows, in logical pixels */
    MAX_OUTLINES = 4,
    MAX_TAB_STOPS = 8,
    MAX_MARKUP_DEPTH = 64,
    MAX_MARKUP_TAGS = 1 << 20,
    MAX_STACK_DEPTH = 256,
};
