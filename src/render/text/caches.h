/* What a renderer remembers of the text that it has drawn, beside the atlas and the quad cache. */
#pragma once

#include "render/text/admission.h"
#include "render/text/emit_text.h"
#include "render/text/glyph_table.h"
#include "render/text/zoom.h"

typedef struct {
    PaintedRange painted; /* its pointer to its quads is out of date once the builder grows */
    size_t first_quad;    /* in the builder */
} CompositePart;

/* The working memory of composite.c. */
typedef struct {
    Vec(CompositePart) parts; /* a stack: a picture may be made while another's parts are being gathered */
    Vec(uint8_t) pixels;
    uint64_t idle_frames;
} Compositor;

/* A zeroed one is empty. */
typedef struct {
    GlyphTables glyph_tables;
    Admission admission;
    ZoomHistory zoom;
    uint32_t overlaps[1 << 12]; /* hashes of pairs of quads, whose last bit says whether their ink overlaps */
    Compositor compositor;
} TextCaches;

static inline void compositor_free(Compositor *compositor) {
    vec_free(&compositor->parts);
    vec_free(&compositor->pixels);
}

static inline void text_caches_end_frame(TextCaches *caches) {
    enum { MOST_IDLE_FRAMES = 120 };
    zoom_end_frame(&caches->zoom);
    if (++caches->compositor.idle_frames == MOST_IDLE_FRAMES)
        compositor_free(&caches->compositor);
}

static inline void text_caches_free(TextCaches *caches) {
    glyph_tables_free(&caches->glyph_tables);
    zoom_free(&caches->zoom);
    compositor_free(&caches->compositor);
}
