/* Orders quads into runs that share a texture, for the immediate path. A quad joins an earlier run on its
 * page wherever it overlaps nothing drawn in between, so text with emoji is not a bind for each emoji. */
#pragma once

#include "render/backend.h"

typedef struct {
    uint32_t texture_key; /* see texture_key_of */
    uint32_t first, count;
} TextureRun;

typedef struct {
    Vec(TextureRun) runs;
    Vec(uint32_t) order; /* indices of quads, which runs are stretches of; empty if there is just one run */
    Vec(uint32_t) run_of_quad;
    Vec(uint32_t) cells; /* the last run to touch each part of the surface */
} Runs;

/* What must be bound to draw a quad: the flags that choose a texture and a filter, and above them its page.
 */
ALWAYS_INLINE uint32_t texture_key_of(const Quad *quad) {
    return (quad->tag & (QUAD_COLOR | QUAD_CANVAS | QUAD_NEAREST)) | quad_page(quad) << QUAD_ENTRY_SHIFT;
}

bool runs_find(Runs *runs, const Quad *quads, size_t count, const Texel *table, Surface surface,
               Error *error);
void runs_free(Runs *runs);
