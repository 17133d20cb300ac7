/* One text on its way into the draw list, and the steps that its routes are made of. */
#pragma once

#include "render/text/emit_text.h"
#include "render/text/quad_builder.h"
#include "render/text/text.h"
#include "render/text/text_key.h"

typedef struct {
    Renderer *renderer;
    const TextRequest *request;
    Transform transform; /* from the layout to device pixels */
    Placement placement;
    LayerColors colors;
    InkTraits traits;
    bool is_animated;
    bool composites; /* its layers are flattened into one picture before they are blended */
    Error *error;

    /* These are set once it is laid out. */
    BuildOptions options;
    float effects_margin;
    uint32_t opaque_bytes; /* of the characters that have finished fading in; set with the revealed bytes */
} TextJob;

/* From this length, only the lines that show are drawn. */
enum { LONG_TEXT_BYTES = 1024 };

/* How far from its line's box a glyph of this size, or its effects, may be drawn. */
static inline float ink_margin(const TextJob *job, float size) {
    return 2 * size + job->effects_margin;
}

void job_start(TextJob *job, Renderer *renderer, Point at, const TextRequest *request, Error *error);
/* The key has no hash yet, and points into `head`. */
CacheKey job_key(const TextJob *job, TextKeyHead *head);
bool job_lay_out(TextJob *job, bool caches);

/* Under perspective, chooses one scale that suits all of the text. False if there is none, or no need. */
bool job_place_in_perspective(TextJob *job);

/* False if none of the text can be seen. Narrows a large text to the part that can, and any text if `always`.
 */
bool job_cull(TextJob *job, bool always);

/* What can be seen of the texels that the job is built in, rounded outward. */
Rect job_view(const TextJob *job);

/* Makes the job a composite if its translucent glyphs overlap, for a route that cannot merge them. */
bool job_composite_overlaps(TextJob *job);

bool job_find_revealed_bytes(TextJob *job);

/* Caches the quads too, unless `key` is NULL. */
bool job_build_quads(TextJob *job, const CacheKey *key, QuadSet *set);
bool find_or_build_quads(TextJob *job, const CacheKey *key, QuadSet *set);

/* Draws a culled job from a static buffer or a display list. Its placement only moves. */
bool draw_static_batch(TextJob *job, const CacheKey *quads_key);

/* Draws each glyph with a transform and a scale of its own. */
bool draw_per_glyph(TextJob *job);
