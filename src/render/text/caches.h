/* What a renderer remembers of the text that it has drawn, beside the atlas and the quad cache. */
#pragma once

#include "render/text/admission.h"
#include "render/text/glyph_table.h"
#include "render/text/zoom.h"

/* A zeroed one is empty. */
typedef struct {
    GlyphTables glyph_tables;
    Admission admission;
    ZoomHistory zoom;
} TextCaches;

static inline void text_caches_end_frame(TextCaches *caches) {
    zoom_end_frame(&caches->zoom);
}

static inline void text_caches_free(TextCaches *caches) {
    glyph_tables_free(&caches->glyph_tables);
    zoom_free(&caches->zoom);
}
