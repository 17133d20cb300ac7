/* One text on its way into the draw list; shared by the ways of getting it there. */
#pragma once

#include "render/text/emit_text.h"
#include "render/text/quad_builder.h"
#include "render/text/text.h"

typedef struct {
    Renderer *renderer;
    const TextRequest *request;
    Transform transform; /* from the layout to device pixels */
    Placement placement;
    Colors colors;
    InkTraits traits;
    BuildOptions options; /* and `reach`, once the text is laid out */
    float effects_margin; /* of its effects */
    bool is_kept;         /* its stamp is worth caching */
    Error *error;
} TextJob;

static inline bool needs_composite(const TextJob *job) {
    return traits_need_composite(job->traits, job->colors.opacity);
}

/* From this length, only the lines that show are drawn. */
enum { LONG_TEXT_BYTES = 1024 };

/* How far from its line's box a glyph of this size, or its effects, may reach. */
static inline float ink_margin(float size, float effects) {
    return 2 * size + effects;
}

/* draw_text for a text that is laid out, and has no stamp under the key `missed`. Admission of it are
 * the caller's to note. */
bool draw_missed_text(Renderer *renderer, float x, float y, const TextRequest *request, const Layout *layout,
                      const CacheKey *missed, bool is_kept, Error *error);

/* The layout's box, and the lines and runs that spill out of one too small for them. */
Rect layout_extent(const Layout *layout);

/* Narrows the job's lettering to what can be seen. */
void cull_to_view(TextJob *job);

bool find_or_build_quads(TextJob *job, const CacheKey *key, QuadSet *set);

/* Draws the job's window from a static buffer or a display list. Its placement only moves. */
bool draw_block(TextJob *job, const CacheKey *quads_key);

/* Draws glyph by glyph, each with a transform and a scale of its own: for animation, perspective and
 * vector glyphs. The job's lettering is complete. */
bool draw_per_glyph(TextJob *job);
