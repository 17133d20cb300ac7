/* loadFont's options for BMFonts and sheets. */
#pragma once

#include "bind/core/args.h"
#include "font/bitmap/bitmap_font.h"

/* For loadFont's list of keys. */
#define BITMAP_OPTION_KEYS "pages", "grid", "distanceField"

/* Reads those keys of the table at `table`. Pushes one value, which anchors what the result points to and
 * must stay on the stack while the result is used. */
BitmapOptions check_bitmap_options(lua_State *L, int table);
