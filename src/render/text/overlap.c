#include "render/text/overlap.h"

enum {
    /* Smoothed edges that only meet add up to 255. A little more than that cannot be seen. */
    MOST_UNSEEN_COVERAGE = 255 + 8,
    /* How far along a line a glyph's neighbours are looked for, which allows for the marks between them. */
    MOST_NEIGHBOURS = 8,
};

static bool texels_overlap(const Atlas *atlas, const Quad *a, const Quad *b) {
    int left = max_int(a->x, b->x), width = min_int(a->x + a->width, b->x + b->width) - left;
    for (int y = max_int(a->y, b->y); y < min_int(a->y + a->height, b->y + b->height); y++) {
        const uint8_t *first =
            bitmap_at(atlas_pixels(atlas, a), quad_u(a) + left - a->x, quad_v(a) + y - a->y);
        const uint8_t *second =
            bitmap_at(atlas_pixels(atlas, b), quad_u(b) + left - b->x, quad_v(b) + y - b->y);
        for (int x = 0; x < width; x++)
            if (first[x] + second[x] > MOST_UNSEEN_COVERAGE)
                return true;
    }
    return false;
}

static bool inks_overlap(Renderer *renderer, const Quad *a, const Quad *b) {
    if ((a->tag | b->tag) & (QUAD_COLOR | QUAD_SOLID))
        return false;
    uint64_t apart = (uint32_t)(uint16_t)(b->x - a->x) << 16 | (uint16_t)(b->y - a->y);
    uint64_t hash =
        hash_word(stir_word((uint64_t)a->place << 32, b->place), apart << 32 | renderer->atlas.generation);
    uint32_t *known = &renderer->text.overlaps[hash % COUNT_OF(renderer->text.overlaps)];
    uint32_t mark = (uint32_t)(hash >> 32) & ~1u;
    if ((*known & ~1u) != mark)
        *known = mark | texels_overlap(&renderer->atlas, a, b);
    return *known & 1;
}

/* The last of the quads after `quad` that it overlaps, or else itself. */
static const Quad *last_overlapped(Renderer *renderer, const Quad *quad, const Quad *end) {
    const Quad *last = quad;
    int right = quad->x + quad->width, passed = 0;
    for (const Quad *other = quad + 1; other < end && other - quad <= MOST_NEIGHBOURS && passed < 3;
         other++) {
        if (other->x >= right)
            passed++;
        else if (other->x + other->width > quad->x && inks_overlap(renderer, quad, other))
            last = other;
    }
    return last;
}

bool quads_overlap(Renderer *renderer, const Quad *quads, size_t count) {
    for (const Quad *quad = quads; quad < quads + count; quad++)
        if (last_overlapped(renderer, quad, quads + count) != quad)
            return true;
    return false;
}

static bool share_coordinates(const LayerRange *a, const LayerRange *b) {
    return a->layer == b->layer && a->x == b->x && a->y == b->y && a->scale_x == b->scale_x &&
           a->is_turned == b->is_turned;
}

Overlap find_overlap(Renderer *renderer, uint32_t layers) {
    QuadSet set = builder_quads(&renderer->builder);
    Overlap found = OVERLAP_NONE;
    for (const LayerRange *range = set.ranges; set.range_count--; range++) {
        const Quad *quad = set.quads, *end = set.quads += range->quad_count;
        const Quad *limit =
            set.range_count && share_coordinates(range, range + 1) ? end + range[1].quad_count : end;
        for (; layers & LAYER_BIT(range->layer) && quad < end; quad++) {
            const Quad *other = last_overlapped(renderer, quad, limit);
            if (other >= end)
                return OVERLAP_ACROSS_SPANS;
            found = other == quad ? found : OVERLAP_IN_RANGES;
        }
    }
    return found;
}

/* Appends the builder's quads from `first` to `end`, which overlap, to the builder as one picture. */
static bool append_merged(Renderer *renderer, size_t first, size_t end, Error *error) {
    Quads *quads = &renderer->builder.quads;
    if (!vec_reserve(quads, 2 * (end - first), error))
        return false;
    /* Glyphs with colours of their own stay as they are. */
    for (size_t i = first; i < end; i++)
        if (end - first == 1 || quads->items[i].tag & QUAD_COLOR)
            quads->items[quads->count++] = quads->items[i];
    PaintedRange chain = {IDENTITY_TRANSFORM, .run.quads = quads->items + quads->count};
    for (size_t i = first; end - first > 1 && i < end; i++)
        if (!(quads->items[i].tag & QUAD_COLOR))
            quads->items[quads->count + chain.run.count++] = quads->items[i];
    quads->count += chain.run.count;
    LayerRange picture;
    return !chain.run.count ||
           (composite_add(renderer, &chain, error) &&
            composite_finish(renderer, (CompositeRequest){.is_coverage = true}, &picture, error));
}

bool merge_overlaps(Renderer *renderer, uint32_t layers, Error *error) {
    QuadBuffer *builder = &renderer->builder;
    Quads *quads = &builder->quads;
    size_t at = 0, old_count = quads->count;
    renderer->text.compositor.parts.count = 0;
    for (LayerRange *range = builder->ranges.items; at < old_count; range++) {
        size_t end = at + range->quad_count, first_new = quads->count;
        while (at < end) {
            size_t first = at++;
            for (size_t i = first; layers & LAYER_BIT(range->layer) && i < at; i++) {
                size_t last =
                    (size_t)(last_overlapped(renderer, quads->items + i, quads->items + end) - quads->items);
                at = last < at ? at : last + 1;
            }
            if (!append_merged(renderer, first, at, error))
                return false;
        }
        range->quad_count = (uint32_t)(quads->count - first_new);
    }
    quads->count -= old_count;
    memmove(quads->items, quads->items + old_count, quads->count * sizeof(Quad));
    return true;
}
