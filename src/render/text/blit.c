#include "render/text/blit.h"

/* Sixteen bytes, which are worked on as their even and their odd ones, each with a byte of room above it. */
typedef uint16_t BytePairs __attribute__((vector_size(16), aligned(1), may_alias));

static size_t pixel_count(Rect area) {
    return (size_t)(area.right - area.left) * (size_t)(area.bottom - area.top);
}

/* Rows are worked on a whole vector at a time, so each bitmap has that much to spare after it. */
size_t blit_target_size(Rect area, bool is_coverage) {
    return (pixel_count(area) + sizeof(BytePairs)) * (is_coverage ? 1 : 5);
}

void blit_target(BlitTarget *target, Rect area, bool is_coverage, uint8_t *pixels) {
    int width = (int)(area.right - area.left), height = (int)(area.bottom - area.top);
    uint8_t *colors = is_coverage ? NULL : pixels + pixel_count(area) + sizeof(BytePairs);
    *target = (BlitTarget){area, .coverage = {pixels, width, height, 1, 0, 0},
                           .color = {colors, width, height, 4, 0, 0}};
}

bool blit_source(BlitSource *source, const Atlas *atlas, const PaintedRange *painted,
                 const BlitTarget *target) {
    Transform onto = transform_translated(IDENTITY_TRANSFORM, -target->area.left, -target->area.top);
    *source = (BlitSource){atlas, painted, transform_product(&onto, &painted->transform),
                           .is_copied = moves_by_whole_pixels(&painted->transform)};
    return transform_invert(&source->to_target, &source->to_quads);
}

static BytePairs divided_by_255(BytePairs products) {
    products += 128;
    return (products + (products >> 8)) >> 8;
}

static void add_coverage_rows(uint8_t *to, size_t to_stride, const uint8_t *from, size_t from_stride,
                              int width, int height) {
    static const uint64_t edge[4] = {UINT64_MAX, UINT64_MAX};
    for (int x = 0; x < width; x += (int)sizeof(BytePairs)) {
        BytePairs inside =
            *(const BytePairs *)((const uint8_t *)edge + max_int((int)sizeof inside - (width - x), 0));
        for (size_t y = 0; y < (size_t)height; y++) {
            BytePairs *out = (BytePairs *)(to + y * to_stride + x);
            BytePairs above = *(const BytePairs *)(from + y * from_stride + x) & inside, rest = ~above;
            *out = above + (divided_by_255((*out & 255) * (rest & 255)) |
                            divided_by_255((*out >> 8) * (rest >> 8)) << 8);
        }
    }
}

/* A texel as a word, which for coverage has only its low byte. */
static uint32_t texel_at(const Bitmap *page, int u, int v) {
    const uint8_t *texel = bitmap_at(page, u, v);
    return page->channels == 4 ? color_word(*(const Color *)texel) : *texel;
}

/* `amount` is in 256ths. */
static uint32_t mixed(uint32_t from, uint32_t to, uint32_t amount) {
    const uint32_t even = 0x00FF00FF, half = 0x00800080;
    return (((from & even) * (256 - amount) + (to & even) * amount + half) >> 8 & even) |
           (((from >> 8 & even) * (256 - amount) + (to >> 8 & even) * amount + half) & ~even);
}

/* `at` counts from the quad's top left, and reaches at most half a texel into its gutter. */
static uint32_t sample(const Bitmap *page, const Quad *quad, Point at, bool is_filtered) {
    if (!is_filtered)
        return texel_at(page, quad_u(quad) + min_int((int)at.x, quad->width - 1),
                        quad_v(quad) + min_int((int)at.y, quad->height - 1));
    int x = min_int((int)(at.x * 256 + 128.5f), quad->width * 256 + 255);
    int y = min_int((int)(at.y * 256 + 128.5f), quad->height * 256 + 255);
    int u = quad_u(quad) + x / 256, v = quad_v(quad) + y / 256;
    return mixed(mixed(texel_at(page, u - 1, v - 1), texel_at(page, u, v - 1), (uint8_t)x),
                 mixed(texel_at(page, u - 1, v), texel_at(page, u, v), (uint8_t)x), (uint8_t)y);
}

static void blend_over(uint8_t *pixel, Color above) {
    uint8_t rest = 255 - above.a;
    Color kept = color_multiplied(*(Color *)pixel, (Color){rest, rest, rest, rest});
    *(Color *)pixel =
        (Color){(uint8_t)min_int(above.r + kept.r, 255), (uint8_t)min_int(above.g + kept.g, 255),
                (uint8_t)min_int(above.b + kept.b, 255), (uint8_t)(above.a + kept.a)};
}

/* The middle of a pixel of the target, in the source's coordinates. */
static Point source_point(const BlitSource *source, int x, int y) {
    Transform at = transform_translated(source->to_quads, (float)x + 0.5f, (float)y + 0.5f);
    return at.w > 0 ? (Point){at.x / at.w, at.y / at.w} : (Point){NAN, NAN};
}

static Color color_at(const PaintedRange *painted, Point at) {
    return painted->has_gradient ? gradient_at(&painted->fill, at.x, at.y) : painted->fill.from;
}

/* `shape` is the quad's area in its own coordinates, and `box` is around it in the target's. */
static void resample(BlitTarget *target, const BlitSource *source, const Quad *quad, Rect shape, Rect box,
                     bool is_filtered) {
    const Bitmap *page = quad_uses_atlas(quad) ? atlas_pixels(source->atlas, quad) : NULL;
    for (int y = (int)box.top; y < (int)box.bottom; y++) {
        for (int x = (int)box.left; x < (int)box.right; x++) {
            uint8_t *covered = bitmap_at(&target->coverage, x, y);
            /* Wide outlines overlap many times over. */
            if (*covered == 255)
                continue;
            Point at = source_point(source, x, y);
            if (!(at.x >= shape.left && at.x < shape.right && at.y >= shape.top && at.y < shape.bottom))
                continue;
            uint32_t texel =
                page ? sample(page, quad, (Point){at.x - (float)quad->x, at.y - (float)quad->y}, is_filtered)
                     : 255;
            uint8_t fade = source->painted->fade;
            texel = fade ? mixed(texel, 0, fade) : texel;
            /* Where fading glyphs overlap, the stronger one's tone is the most that they add up to. */
            if (!(quad->tag & QUAD_COLOR))
                *covered = (uint8_t)min_int((int)texel + multiply_bytes(*covered, 255 - texel),
                                            max_int(*covered, 255 - fade));
            else if (texel)
                blend_over(
                    bitmap_at(&target->color, x, y),
                    color_multiplied(color_of_word(texel), quad_color(quad, color_at(source->painted, at))));
        }
    }
}

bool blit_quad(BlitTarget *target, const BlitSource *source, const Quad *quad) {
    const Transform *t = &source->to_target;
    bool is_filtered = !source->is_copied && !(source->painted->run.added_flags & QUAD_NEAREST);
    Rect shape = quad_area(quad, is_filtered ? QUAD_FILTERED : 0);
    Rect whole = source->is_copied ? rect_moved(shape, t->x, t->y) : transform_bounds(t, shape);
    Rect box =
        rect_intersection(whole, (Rect){0, 0, (float)target->coverage.width, (float)target->coverage.height});
    if (rect_is_empty(box))
        return false;
    if (!source->is_copied)
        box = (Rect){floorf(box.left), floorf(box.top), ceilf(box.right), ceilf(box.bottom)};
    if (quad->tag & QUAD_COLOR)
        blit_coverage(target, source);
    else
        target->gathered = rect_union(target->gathered, box);
    if (!source->is_copied || source->painted->fade || quad->tag & (QUAD_COLOR | QUAD_SOLID)) {
        resample(target, source, quad, shape, box, is_filtered);
        return true;
    }
    /* A page has a gutter below each quad, so reading past the end of a row stays inside it. */
    const Bitmap *page = atlas_pixels(source->atlas, quad);
    add_coverage_rows(bitmap_at(&target->coverage, (int)box.left, (int)box.top),
                      (size_t)target->coverage.width,
                      bitmap_at(page, quad_u(quad) + (int)(box.left - whole.left),
                                quad_v(quad) + (int)(box.top - whole.top)),
                      (size_t)page->width, (int)(box.right - box.left), (int)(box.bottom - box.top));
    return true;
}

/* Four pixels at a time. Going past the row's end is harmless, since coverage is cleared as it is used. */
static void paint_row(uint8_t *pixels, uint8_t *coverage, int count, Color color) {
    BytePairs channels = (BytePairs)((FourWords){0} + color_word(color));
    for (int x = 0; x < count; x += 4, pixels += sizeof(BytePairs), coverage += 4) {
        uint32_t four;
        memcpy(&four, coverage, sizeof four);
        if (!four)
            continue;
        memset(coverage, 0, sizeof four);
        /* Each pixel's coverage goes to both halves of its word. */
        BytePairs both =
            (BytePairs)((FourWords){0} + four) & (BytePairs)(FourWords){0xFF, 0xFF00, 0xFF0000, 0xFF000000};
        both = (both | both >> 8) & 255;
        both |= (BytePairs)((FourWords)both << 16 | (FourWords)both >> 16);
        BytePairs rest = 255 - divided_by_255(both * color.a), *out = (BytePairs *)pixels;
        *out = divided_by_255((channels & 255) * both + (*out & 255) * rest) |
               divided_by_255((channels >> 8) * both + (*out >> 8) * rest) << 8;
    }
}

void blit_coverage(BlitTarget *target, const BlitSource *source) {
    Rect box = target->gathered;
    target->gathered = (Rect){0};
    int left = (int)box.left, count = (int)box.right - left;
    for (int y = (int)box.top; target->color.pixels && y < (int)box.bottom; y++) {
        uint8_t *pixels = bitmap_at(&target->color, left, y),
                *coverage = bitmap_at(&target->coverage, left, y);
        if (!source->painted->has_gradient) {
            paint_row(pixels, coverage, count, source->painted->fill.from);
            continue;
        }
        for (int x = 0; x < count; coverage[x++] = 0)
            if (coverage[x])
                blend_over(pixels + (size_t)4 * x,
                           color_multiplied(color_at(source->painted, source_point(source, left + x, y)),
                                            color_of_word(coverage[x] * 0x01010101u)));
    }
}
