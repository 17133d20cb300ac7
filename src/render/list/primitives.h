/* What drawing calls add to the draw list and both GL paths read. shaders/quad.geom reads the same layouts.
 */
#pragma once

#include "base/color.h"
#include "base/geometry.h"

/* The low byte of a quad's tag. */
enum {
    QUAD_COLOR = 1 << 0,    /* its page holds colour, not coverage */
    QUAD_UNTINTED = 1 << 1, /* it takes only the alpha of its colour, as emoji do */
    QUAD_SOLID = 1 << 2,    /* it samples the white corner that every page has */
    QUAD_FREE = 1 << 3,     /* its table entry is a FreeQuad, not a Paint */
    QUAD_NEAREST = 1 << 4,  /* its texels stay square when enlarged */
    QUAD_CANVAS = 1 << 5,   /* it samples its batch's canvas */
    QUAD_TIGHT = 1 << 6,    /* its gutter continues the picture, so its edges do not fade out */
    QUAD_FILTERED = 1 << 7, /* its texels are off the pixel grid */
    QUAD_FLAGS = 0xFF,
    QUAD_ENTRY_SHIFT = 8,
};

/* A rectangle of texels: one glyph, sprite, tile or solid, and one vertex on the geometry path. */
typedef struct {
    int16_t x, y; /* in texels, in its paint's coordinates */
    uint16_t width, height;
    uint32_t place; /* in the atlas: u | v << 10 | page << 20 */
    uint32_t tag;   /* flags | table index << QUAD_ENTRY_SHIFT */
} Quad;

/* The unit of the table that quads index. */
typedef struct {
    uint32_t words[4];
} Texel;

enum { MOST_TABLE_TEXELS = 1 << (32 - QUAD_ENTRY_SHIFT) };

/* Quads, and the table that their tags index. */
typedef struct {
    const Quad *quads;
    const Texel *table;
    size_t quad_count, table_size;
    uint32_t flags; /* of all the quads */
} Records;

/* Shared by the quads of one drawing call: where they go and their premultiplied colours. */
typedef struct {
    float a, b, c, d, x, y;
    Color top, bottom; /* of each quad; they differ in a vertical gradient */
} Paint;

static inline Paint paint_moved(Point to, Color color) {
    return (Paint){1, 0, 0, 1, to.x, to.y, color, color};
}

/* Four free corners, in order around, for what a Paint cannot say: perspective, other gradients, cut and
 * curved shapes. Positions are homogeneous device pixels; u and v count texels from the quad's place. */
typedef struct {
    float x[4], y[4], w[4], u[4], v[4];
    Color color[4];
} FreeQuad;

/* A corner of a vector glyph's triangles. */
typedef struct {
    float x, y;
    float u; /* along the white corner's edge, where coverage falls from 1 to 0 */
} MeshVertex;

/* The white corner is this many texels square, with as many transparent ones to its right. */
#define WHITE_SIZE 2
#define WHITE_U 1.0f
#define COVERED_U 1.5f
#define UNCOVERED_U 2.5f

static inline uint32_t place_of(int u, int v, uint32_t page) {
    return (uint32_t)u | (uint32_t)v << 10 | page << 20;
}

static inline int quad_u(const Quad *quad) {
    return (int)(quad->place & 1023);
}

static inline int quad_v(const Quad *quad) {
    return (int)(quad->place >> 10 & 1023);
}

static inline uint32_t quad_page(const Quad *quad) {
    return quad->place >> 20;
}

static inline bool quad_uses_atlas(const Quad *quad) {
    return !(quad->tag & (QUAD_SOLID | QUAD_CANVAS));
}

/* How many texels of its gutter a quad also shows, so that its filtered edges fade out. */
static inline float quad_fringe(uint32_t flags) {
    return (flags & (QUAD_FILTERED | QUAD_NEAREST | QUAD_TIGHT)) == QUAD_FILTERED ? 0.5f : 0;
}

/* The quad's rectangle in its paint's coordinates, with the fringe that it has once these flags are added. */
static inline Rect quad_area(const Quad *quad, uint32_t added_flags) {
    Rect area = {quad->x, quad->y, (float)(quad->x + quad->width), (float)(quad->y + quad->height)};
    return rect_grown(area, quad_fringe(quad->tag | added_flags));
}

static inline Color quad_color(const Quad *quad, Color color) {
    return quad->tag & QUAD_UNTINTED ? (Color){color.a, color.a, color.a, color.a} : color;
}
