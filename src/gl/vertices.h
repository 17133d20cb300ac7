/* Expands quads and meshes to vertices, as the immediate path needs them. */
#pragma once

#include "render/list/list.h"

typedef struct {
    float x, y, u, v;
    Color color;
} FlatVertex;

/* For what may be in perspective. */
typedef struct {
    float x, y, z, w, u, v;
    Color color;
} DeepVertex;

/* Some quads of a list, which share a texture. */
typedef struct {
    const Records *records;
    const uint32_t *order; /* NULL if they are in their own order */
    uint32_t first, count;
    Point texel; /* the size of one, in the texture's coordinates */
} QuadRange;

/* Four vertices for each quad. None may be a free quad. */
void expand_to_quads(const QuadRange *range, FlatVertex *out);

/* Six vertices for each quad. GL would cut a free quad along either diagonal, and the two look different. */
void expand_to_triangles(const QuadRange *range, DeepVertex *out);

/* `first_vertex` is where `out` is in its array, which the indices count from. */
void expand_mesh(const MeshInstance *instance, float texel, uint32_t first_vertex, DeepVertex *out,
                 uint32_t *indices);
