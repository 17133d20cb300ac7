#include "render/shapes/sprite.h"

#include "render/recording/calls.h"
#include "render/shapes/image_part.h"
#include "render/shapes/soft_edges.h"

/* On a target up to this size, a quad's own coordinates can hold an image's place. */
#define FARTHEST_QUAD 30000.0f

/* Up to this many device pixels to a texel, a transparent margin smooths a turned image's edges well enough.
 */
#define LARGEST_PADDED_TEXEL 1.5f

static bool is_whole_canvas(const Sprite *sprite) {
    return sprite->source.width == sprite->canvas->width && sprite->source.height == sprite->canvas->height &&
           !sprite->is_sliced;
}

/* A canvas has no gutters, so a filtered part of one has a rim, half a texel wide, that repeats its edge. */
static bool draw_canvas_part(Renderer *renderer, const Sprite *sprite, const Transform *texels, Area source,
                             unsigned soft_sides, Color color, Error *error) {
    Picture picture = {.source.tag = QUAD_CANVAS | QUAD_COLOR | (sprite->nearest ? QUAD_NEAREST : 0),
                       .area = {0, 0, (float)source.width, (float)source.height},
                       .first_texel = {(float)source.x, (float)source.y},
                       .rim = is_whole_canvas(sprite) || sprite->nearest ? 0 : 0.5f,
                       .soft_sides = soft_sides,
                       .color = color};
    return emit_picture(&renderer->list, &renderer->stack, texels, &picture, error);
}

/* Where the tiles of a large image meet, their edges stay hard. */
static NEVER_INLINE bool draw_soft_tiles(Renderer *renderer, const Transform *texels, QuadRun tiles,
                                         unsigned soft_sides, Color color, Error *error) {
    Rect whole = quads_bounds(tiles.quads, tiles.count);
    for (const Quad *tile = tiles.quads; tile < tiles.quads + tiles.count; tile++) {
        Rect area = quad_area(tile, 0);
        unsigned outer = (area.left == whole.left ? SIDE_LEFT : 0) | (area.top == whole.top ? SIDE_TOP : 0) |
                         (area.right == whole.right ? SIDE_RIGHT : 0) |
                         (area.bottom == whole.bottom ? SIDE_BOTTOM : 0);
        Picture picture = {.source = *tile, .area = area, .soft_sides = soft_sides & outer, .color = color};
        if (!emit_picture(&renderer->list, &renderer->stack, texels, &picture, error))
            return false;
    }
    return true;
}

static bool snaps(const Renderer *renderer, const Sprite *sprite, const Transform *transform) {
    return transform_is_upright(transform) && !sprite->smooth && !renderer->stack.top.smooth;
}

/* Draws `source` across `box`, which is in the coordinates of `transform` and may be back to front.
 * `outer_sides` are those of the source that meet no other part. */
ALWAYS_INLINE bool draw_part(Renderer *renderer, const Sprite *sprite, const Transform *transform,
                             Area source, Rect box, unsigned outer_sides, Error *error) {
    const DrawState *state = &renderer->stack.top;
    Transform t = transform_scaled(transform_translated(*transform, box.left, box.top), box.right - box.left,
                                   box.bottom - box.top);
    if (snaps(renderer, sprite, &t)) {
        /* A nine-slice's parts must meet; any other sprite must keep its size as it moves. */
        Point corner = {snapped(t.x), snapped(t.y)};
        if (sprite->is_sliced) {
            t.a = snapped(t.x + t.a) - corner.x;
            t.b = snapped(t.y + t.b) - corner.y;
            t.c = snapped(t.x + t.c) - corner.x;
            t.d = snapped(t.y + t.d) - corner.y;
        }
        t.x = corner.x;
        t.y = corner.y;
    }
    /* Dividing, unlike multiplying by a reciprocal, gives a sprite at its own size a scale of exactly 1. */
    float width = (float)source.width, height = (float)source.height;
    t = (Transform){t.a / width, t.b / width, t.c / height, t.d / height, t.x,
                    t.y,         t.p / width, t.q / height, t.w};
    Color color = color_premultiplied(sprite->tint, sprite->opacity * state->opacity);
    /* Pixel art keeps hard edges, like those between its texels. */
    unsigned soft_sides = sprite->nearest || transform_is_upright(&t) ? 0 : outer_sides;
    if (sprite->canvas)
        return draw_canvas_part(renderer, sprite, &t, source, soft_sides, color, error);

    Point stretch = transform_stretch(&t);
    ImagePart part = {sprite->image, source, sprite->nearest ? 0 : image_level(stretch), false};
    float halving = (float)(1 << part.level);
    t = transform_scaled(t, halving, halving);
    /* A margin costs nothing to draw, where fading edges take nine free quads. */
    part.is_padded = soft_sides == ALL_SIDES && transform_is_affine(&t) &&
                     min_float(stretch.x, stretch.y) * halving >= 1 / LARGEST_PADDED_TEXEL &&
                     max_float(stretch.x, stretch.y) * halving <= LARGEST_PADDED_TEXEL;
    QuadRun run;
    builder_clear(&renderer->builder);
    if (!image_part_quads(renderer, part, &run, error))
        return false;
    if (soft_sides && !part.is_padded)
        return draw_soft_tiles(renderer, &t, run, soft_sides, color, error);
    run.added_flags = sprite->nearest ? QUAD_NEAREST : 0;
    return emit_quads(&renderer->list, &renderer->stack, &t, run,
                      &(Rect){-1, -1, width / halving + 2, height / halving + 2}, color, error);
}

/* The four edges along one axis. Borders keep their size unless there is no room for both. */
static void slice_axis(float from, float to, float first, float last, float edges[4]) {
    float scale =
        min_float(fabsf(to - from) / max_float(first + last, 1e-6f), 1) * (to < from ? -1.0f : 1.0f);
    edges[0] = from;
    edges[1] = from + first * scale;
    edges[2] = to - last * scale;
    edges[3] = to;
}

static float whole_pixels(float length, float stretch) {
    return length > 0 && stretch > 0 ? max_float(snapped(length * stretch), 1) / stretch : length;
}

/* Borders of whole device pixels stay equal when their edges are snapped. */
static Rect whole_pixel_borders(Rect border, Point stretch) {
    return (Rect){whole_pixels(border.left, stretch.x), whole_pixels(border.top, stretch.y),
                  whole_pixels(border.right, stretch.x), whole_pixels(border.bottom, stretch.y)};
}

static bool draw_slices(Renderer *renderer, const Sprite *sprite, const Transform *transform, Rect box,
                        Error *error) {
    Area source = sprite->source;
    Rect slice = sprite->slice, border = rect_scaled(slice, sprite->canvas ? 1 / sprite->canvas->scale : 1);
    if (snaps(renderer, sprite, transform))
        border = whole_pixel_borders(border, transform_stretch(transform));
    int us[] = {0, (int)slice.left, source.width - (int)slice.right, source.width};
    int vs[] = {0, (int)slice.top, source.height - (int)slice.bottom, source.height};
    float xs[4], ys[4];
    slice_axis(box.left, box.right, border.left, border.right, xs);
    slice_axis(box.top, box.bottom, border.top, border.bottom, ys);
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            Area part = {source.x + us[column], source.y + vs[row], us[column + 1] - us[column],
                         vs[row + 1] - vs[row]};
            unsigned outer_sides = (us[column] == 0 ? SIDE_LEFT : 0) | (vs[row] == 0 ? SIDE_TOP : 0) |
                                   (us[column + 1] == source.width ? SIDE_RIGHT : 0) |
                                   (vs[row + 1] == source.height ? SIDE_BOTTOM : 0);
            if (part.width > 0 && part.height > 0 &&
                !draw_part(renderer, sprite, transform, part,
                           (Rect){xs[column], ys[row], xs[column + 1], ys[row + 1]}, outer_sides, error))
                return false;
        }
    }
    return true;
}

static bool use_canvas(Renderer *renderer, const Sprite *sprite, const Transform *transform, Error *error) {
    if (!resources_own(&renderer->resources, &sprite->canvas->resource, "canvas", error))
        return false;
    if (sprite->canvas == renderer->canvas)
        return FAIL(error, "a canvas cannot be drawn on itself: call setCanvas first");
    Batch *batch = &renderer->list.batches.items[renderer->list.batches.count - 1];
    /* Mipmaps would bring a part's neighbours into it. */
    Rect box = sprite->box;
    Transform texels = transform_scaled(*transform, (box.right - box.left) / (float)sprite->source.width,
                                        (box.bottom - box.top) / (float)sprite->source.height);
    bool shrinks = is_whole_canvas(sprite) && !sprite->nearest && image_level(transform_stretch(&texels)) > 0;
    if (batch->canvas && (batch->canvas != sprite->canvas || batch->shrinks_canvas != shrinks))
        batch = renderer_start_batch(renderer, sprite->z, transform, sprite->box, error);
    if (!batch)
        return false;
    batch->canvas = sprite->canvas;
    batch->shrinks_canvas = shrinks;
    return true;
}

static bool draw_sprite(Renderer *renderer, Point at, const Sprite *sprite, Error *error) {
    Transform transform =
        transform_placed(renderer->stack.top.transform, at, sprite->rotation, sprite->scale);
    if (!renderer_use_batch(renderer, sprite->z, &transform, sprite->box, error) ||
        (sprite->canvas && !use_canvas(renderer, sprite, &transform, error)))
        return false;
    Rect box = sprite->box;
    box = sprite->flips_x ? (Rect){box.right, box.top, box.left, box.bottom} : box;
    box = sprite->flips_y ? (Rect){box.left, box.bottom, box.right, box.top} : box;
    return sprite->is_sliced ? draw_slices(renderer, sprite, &transform, box, error)
                             : draw_part(renderer, sprite, &transform, sprite->source, box, ALL_SIDES, error);
}

static void release_sprites_call(void *arguments) {
    const Sprite *sprite = &((SpritesCall *)arguments)->sprite;
    if (sprite->canvas)
        resource_release(&sprite->canvas->resource);
    else
        image_release((Image *)sprite->image);
}

static bool record_sprites(Renderer *renderer, const Point *places, size_t count, const Sprite *sprite,
                           Error *error) {
    SpritesCall *call = record_call(renderer, CALL_SPRITES, sizeof *call + count * sizeof *places,
                                    release_sprites_call, error);
    if (!call)
        return false;
    *call = (SpritesCall){*sprite, count};
    memcpy(call->places, places, count * sizeof *places);
    if (sprite->canvas) {
        resource_retain(&sprite->canvas->resource);
        record_traits(renderer, RECORDING_UNCACHEABLE);
    } else {
        image_retain((Image *)sprite->image);
    }
    return true;
}

NEVER_INLINE bool draw_sprites(Renderer *renderer, const Point *places, size_t count, const Sprite *sprite,
                               Error *error) {
    if (is_recording(renderer))
        return record_sprites(renderer, places, count, sprite, error);
    for (size_t i = 0; i < count; i++)
        if (!draw_sprite(renderer, places[i], sprite, error))
            return false;
    return true;
}

static void release_images_call(void *arguments) {
    image_release(((ImagesCall *)arguments)->image);
}

static bool record_images(Renderer *renderer, const Point *places, size_t count, const Image *image,
                          Color tint, Error *error) {
    ImagesCall *call =
        record_call(renderer, CALL_IMAGES, sizeof *call + count * sizeof *places, release_images_call, error);
    if (!call)
        return false;
    *call = (ImagesCall){image_retain((Image *)image), tint, count};
    memcpy(call->places, places, count * sizeof *places);
    return true;
}

static NEVER_INLINE bool draw_as_sprites(Renderer *renderer, const Point *places, size_t count,
                                         const Image *image, Color tint, Error *error) {
    if (is_recording(renderer))
        return record_images(renderer, places, count, image, tint, error);
    Sprite sprite = {.image = image,
                     .source = {0, 0, image->bitmap.width, image->bitmap.height},
                     .box = {0, 0, (float)image->bitmap.width, (float)image->bitmap.height},
                     .scale = {1, 1},
                     .nearest = !image->smooth,
                     .tint = tint,
                     .opacity = 1};
    return draw_sprites(renderer, places, count, &sprite, error);
}

/* An image of one quad takes its place, a whole device pixel, in that quad, so that its copies can share its
 * paint. */
static NEVER_INLINE bool draw_first_copy(Renderer *renderer, const Image *image, Point origin, Color color,
                                         Error *error) {
    QuadRun run;
    builder_clear(&renderer->builder);
    if (!image_part_quads(renderer,
                          (ImagePart){image, {0, 0, image->bitmap.width, image->bitmap.height}, 0, false},
                          &run, error))
        return false;
    if (run.count != 1)
        return emit_moved(&renderer->list, origin, color, run, error);
    if (!emit_moved(&renderer->list, (Point){0, 0}, color, run, error))
        return false;
    Quad *quad = &renderer->list.quads.items[renderer->list.quads.count - 1];
    quad->x = (int16_t)origin.x;
    quad->y = (int16_t)origin.y;
    renderer->last_image = (LastImage){image->serial, color, *quad};
    return true;
}

bool draw_whole_images(Renderer *renderer, const Point *places, size_t count, const Image *image, Color tint,
                       Error *error) {
    const DrawState *state = &renderer->stack.top;
    if (UNLIKELY(state->plain_scale != 1 || state->smooth || state->is_clipped || renderer->batch_z != 0 ||
                 state->visible.right > FARTHEST_QUAD || state->visible.bottom > FARTHEST_QUAD))
        return draw_as_sprites(renderer, places, count, image, tint, error);
    Rect box = {0, 0, (float)image->bitmap.width, (float)image->bitmap.height};
    Color color = color_premultiplied(tint, state->opacity);
    const LastImage *last = &renderer->last_image;
    Quads *quads = &renderer->list.quads;
    for (const Point *at = places; at < places + count; at++) {
        Point origin = {snapped(state->transform.x + at->x), snapped(state->transform.y + at->y)};
        if (!rect_overlaps(state->visible, rect_moved(box, origin.x, origin.y)))
            continue;
        if (UNLIKELY(last->serial != image->serial || color_word(last->color) != color_word(color))) {
            if (!draw_first_copy(renderer, image, origin, color, error))
                return false;
            continue;
        }
        if (!vec_push(quads, error, last->quad))
            return false;
        quads->items[quads->count - 1].x = (int16_t)origin.x;
        quads->items[quads->count - 1].y = (int16_t)origin.y;
    }
    return true;
}
