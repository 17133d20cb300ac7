/* Painting one COLRv1 glyph. */
#pragma once

#include "font/color/paint.h"

#if CAN_PAINT_GLYPHS

#include <ft2build.h>
#include FT_FREETYPE_H

/* Paints the request's glyph into `bitmap`, which is RGBA and already covers its bounds. Whatever asks for
 * the text's colour gets `text_color`, and sets `uses_text_color`. */
bool paint_glyph(Source *source, FT_Face outlines, const RasterRequest *request, hb_color_t text_color,
                 Bitmap *bitmap, bool *uses_text_color, Error *error);

#endif
