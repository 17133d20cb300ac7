#include "render/text/composite.h"

#include "render/text/blit.h"

/* With no limit, a picture's quads must still have coordinates of 16 bits. */
#define WIDEST_AREA ((Rect){-30000, -30000, 30000, 30000})

bool composite_add(Renderer *renderer, const PaintedRange *painted, Error *error) {
    return !painted->run.count ||
           vec_push(&renderer->text.compositor.parts, error,
                    (CompositePart){*painted, (size_t)(painted->run.quads - renderer->builder.quads.items)});
}

/* Whether the two make one shape, whose overlaps are painted once. */
static bool share_paint(const PaintedRange *a, const PaintedRange *b) {
    return a->layer == b->layer && !a->has_gradient && !b->has_gradient &&
           color_word(a->fill.from) == color_word(b->fill.from);
}

/* Gathers the coverage of each shape, and then paints it. Returns whether anything fell on the tile. */
static bool paint_tile(const Renderer *renderer, size_t first_part, BlitTarget *tile) {
    const Compositor *compositor = &renderer->text.compositor;
    const CompositePart *end = compositor->parts.items + compositor->parts.count;
    bool is_used = false;
    for (const CompositePart *part = compositor->parts.items + first_part; part < end; part++) {
        BlitSource source;
        if (blit_source(&source, &renderer->atlas, &part->painted, tile))
            for (size_t i = 0; i < part->painted.run.count; i++)
                is_used |= blit_quad(tile, &source, &renderer->builder.quads.items[part->first_quad + i]);
        if (part + 1 == end || !share_paint(&part->painted, &part[1].painted))
            blit_coverage(tile, &source);
    }
    return is_used;
}

/* The quad's coordinates count from `corner`. Tiles must meet exactly when they are filtered, so each is
 * painted with an apron, which becomes its gutter. */
static bool add_tile(Renderer *renderer, CompositeRequest request, Rect area, int apron, Point corner,
                     Error *error) {
    BlitTarget tile;
    Compositor *compositor = &renderer->text.compositor;
    area = rect_grown(area, (float)apron);
    size_t size = blit_target_size(area, request.is_coverage);
    compositor->pixels.count = 0;
    if (!vec_reserve(&compositor->pixels, size, error))
        return false;
    blit_target(&tile, area, request.is_coverage, memset(compositor->pixels.items, 0, size));
    if (!paint_tile(renderer, request.first_part, &tile))
        return true;
    Bitmap picture = request.is_coverage ? tile.coverage : tile.color;
    picture.left = (int)(area.left - corner.x);
    picture.top = (int)(area.top - corner.y);
    Quads *quads = &renderer->builder.quads;
    bool is_added = atlas_add(&renderer->atlas, &picture, false, apron ? QUAD_TIGHT : 0, quads, error);
    strikes_follow_atlas(&renderer->strikes, &renderer->atlas);
    if (is_added && apron) {
        Quad *quad = &quads->items[quads->count - 1];
        *quad =
            (Quad){(int16_t)(quad->x + 1),       (int16_t)(quad->y + 1),          (uint16_t)(quad->width - 2),
                   (uint16_t)(quad->height - 2), quad->place + place_of(1, 1, 0), quad->tag};
    }
    return is_added;
}

static Rect covered_area(const Renderer *renderer, CompositeRequest request) {
    const Compositor *compositor = &renderer->text.compositor;
    Rect area = {0};
    for (size_t i = request.first_part; i < compositor->parts.count; i++) {
        const CompositePart *part = &compositor->parts.items[i];
        const Transform *t = &part->painted.transform;
        Rect bounds = quads_bounds(renderer->builder.quads.items + part->first_quad, part->painted.run.count);
        area = rect_union(area, transform_bounds(t, rect_grown(bounds, moves_by_whole_pixels(t) ? 0 : 0.5f)));
    }
    area = rect_intersection(area, request.limit ? *request.limit : WIDEST_AREA);
    return (Rect){floorf(area.left), floorf(area.top), ceilf(area.right), ceilf(area.bottom)};
}

static bool add_tiles(Renderer *renderer, CompositeRequest request, Point corner, Error *error) {
    Rect area = covered_area(renderer, request);
    if (rect_is_empty(area))
        return true;
    int side = page_largest_picture(renderer->atlas.page_size) - 2;
    int width = (int)(area.right - area.left), height = (int)(area.bottom - area.top);
    if (max_int(width, height) <= side)
        return add_tile(renderer, request, area, 0, corner, error);
    for (int y = -1; y <= height; y += side) {
        for (int x = -1; x <= width; x += side) {
            Rect tile = {(float)x, (float)y, (float)min_int(x + side, width + 1),
                         (float)min_int(y + side, height + 1)};
            if (!add_tile(renderer, request, rect_moved(tile, area.left, area.top), 1, corner, error))
                return false;
        }
    }
    return true;
}

bool composite_finish(Renderer *renderer, CompositeRequest request, LayerRange *picture, Error *error) {
    Compositor *compositor = &renderer->text.compositor;
    Quads *quads = &renderer->builder.quads;
    Point corner = request.limit ? (Point){request.limit->left, request.limit->top} : (Point){0, 0};
    size_t first_tile = quads->count;
    compositor->idle_frames = 0;
    bool is_added = add_tiles(renderer, request, corner, error);
    *picture = (LayerRange){EVERYWHERE,
                            corner.x,
                            corner.y,
                            1,
                            1,
                            .quad_count = (uint32_t)(quads->count - first_tile),
                            .layer = LAYER_PICTURE,
                            .flags = QUAD_TIGHT | (request.is_coverage ? 0 : QUAD_COLOR),
                            .is_plain = corner.x == 0 && corner.y == 0};
    if (request.first_part < compositor->parts.count) {
        size_t first = compositor->parts.items[request.first_part].first_quad;
        memmove(quads->items + first, quads->items + first_tile, picture->quad_count * sizeof(Quad));
        quads->count = first + picture->quad_count;
    }
    compositor->parts.count = request.first_part;
    return is_added;
}

bool composite_builder(Renderer *renderer, LayerColors colors, const Rect *limit, Error *error) {
    QuadBuffer *builder = &renderer->builder;
    if (!builder->ranges.count)
        return true;
    Placement unmoved;
    place_plainly(&unmoved, 1, 0, 0);
    colors.opacity = 1;
    renderer->text.compositor.parts.count = 0;
    const Quad *quads = builder->quads.items;
    for (size_t i = 0; i < builder->ranges.count; quads += builder->ranges.items[i++].quad_count) {
        PaintedRange painted;
        paint_range(&painted, &unmoved, &builder->ranges.items[i], quads, &colors);
        if (!composite_add(renderer, &painted, error))
            return false;
    }
    LayerRange *picture = builder->ranges.items;
    float baseline = picture->is_turned ? 0 : picture->baseline;
    bool is_made = composite_finish(renderer, (CompositeRequest){.limit = limit}, picture, error);
    picture->baseline = baseline;
    builder->ranges.count = picture->quad_count > 0;
    return is_made;
}
