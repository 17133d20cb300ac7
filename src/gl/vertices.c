#include "gl/vertices.h"

static inline const Quad *quad_of(const QuadRange *range, uint32_t i) {
    return &range->records->quads[range->order ? range->order[range->first + i] : range->first + i];
}

static inline const void *entry_of(const QuadRange *range, const Quad *quad) {
    return range->records->table + (quad->tag >> QUAD_ENTRY_SHIFT);
}

/* Each corner is x, y, u and v in one vector. They go in order around the quad. */
ALWAYS_INLINE void painted_corners(const Quad *quad, const Paint *paint, float texel, FourFloats corners[4]) {
    float fringe = quad_fringe(quad->tag);
    FourFloats across = {paint->a, paint->b, texel, 0}, down = {paint->c, paint->d, 0, texel};
    FourFloats origin = {paint->x, paint->y, (float)(quad_u(quad) - quad->x) * texel,
                         (float)(quad_v(quad) - quad->y) * texel};
    if (UNLIKELY(quad->tag & QUAD_SOLID)) {
        across[2] = down[3] = 0;
        origin[2] = origin[3] = WHITE_U * texel;
    }
    FourFloats left = origin + across * ((float)quad->x - fringe),
               right = origin + across * ((float)(quad->x + quad->width) + fringe),
               top = down * ((float)quad->y - fringe),
               bottom = down * ((float)(quad->y + quad->height) + fringe);
    corners[0] = left + top;
    corners[1] = right + top;
    corners[2] = right + bottom;
    corners[3] = left + bottom;
}

static inline Color painted_color(const Quad *quad, Color color) {
    return UNLIKELY(quad->tag & QUAD_UNTINTED) ? quad_color(quad, color) : color;
}

void expand_to_quads(const QuadRange *range, FlatVertex *out) {
    /* A copy, since the compiler must assume that each store may change the original. */
    const Records records = *range->records;
    const QuadRange own = {&records, range->order, range->first, range->count, range->texel};
    for (uint32_t i = 0; i < own.count; i++, out += 4) {
        const Quad *quad = quad_of(&own, i);
        const Paint *paint = entry_of(&own, quad);
        Color top = painted_color(quad, paint->top), bottom = painted_color(quad, paint->bottom);
        FourFloats corners[4];
        painted_corners(quad, paint, own.texel.x, corners);
        UNROLLED for (int k = 0; k < 4; k++) {
            *(FourFloats *)&out[k] = corners[k];
            out[k].color = k < 2 ? top : bottom;
        }
    }
}

static void free_corners(const Quad *quad, const FreeQuad *free_quad, Point texel, DeepVertex corners[4]) {
    for (int i = 0; i < 4; i++) {
        Point place = {(float)quad_u(quad) + free_quad->u[i], (float)quad_v(quad) + free_quad->v[i]};
        place = quad->tag & QUAD_SOLID ? (Point){WHITE_U, WHITE_U} : place;
        corners[i] =
            (DeepVertex){free_quad->x[i],   free_quad->y[i],    0, free_quad->w[i], place.x * texel.x,
                         place.y * texel.y, free_quad->color[i]};
    }
}

void expand_to_triangles(const QuadRange *range, DeepVertex *out) {
    /* The same two triangles as the geometry shader's strip. */
    static const int order[] = {0, 1, 3, 3, 1, 2};
    for (uint32_t i = 0; i < range->count; i++, out += 6) {
        const Quad *quad = quad_of(range, i);
        if (quad->tag & QUAD_FREE) {
            DeepVertex corners[4];
            free_corners(quad, entry_of(range, quad), range->texel, corners);
            for (int k = 0; k < 6; k++)
                out[k] = corners[order[k]];
            continue;
        }
        const Paint *paint = entry_of(range, quad);
        Color top = painted_color(quad, paint->top), bottom = painted_color(quad, paint->bottom);
        FourFloats corners[4];
        painted_corners(quad, paint, range->texel.x, corners);
        for (int k = 0; k < 6; k++) {
            FourFloats at = corners[order[k]];
            out[k] = (DeepVertex){at[0], at[1], 0, 1, at[2], at[3], order[k] < 2 ? top : bottom};
        }
    }
}

void expand_mesh(const MeshInstance *instance, float texel, uint32_t first_vertex, DeepVertex *out,
                 uint32_t *indices) {
    const Transform *t = &instance->transform;
    const FourFloats across = {t->a, t->b, 0, t->p}, down = {t->c, t->d, 0, t->q},
                     origin = {t->x, t->y, 0, t->w};
    const Mesh mesh = *instance->mesh;
    Color color = instance->color;
    for (const MeshVertex *vertex = mesh.vertices; vertex < mesh.vertices + mesh.vertex_count;
         vertex++, out++) {
        *(FourFloats *)out = origin + across * vertex->x + down * vertex->y;
        out->u = vertex->u * texel;
        out->v = WHITE_U * texel;
        out->color = color;
    }
    uint32_t i = 0;
    for (; i + 4 <= mesh.index_count; i += 4)
        *(FourWords *)(indices + i) = *(const FourWords *)(mesh.indices + i) + first_vertex;
    for (; i < mesh.index_count; i++)
        indices[i] = mesh.indices[i] + first_vertex;
}
