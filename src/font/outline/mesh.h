/* A glyph as triangles. */
#pragma once

#include "font/source.h"

/* A zeroed one is empty. */
typedef struct {
    Vec(Point) vertices;   /* in ems from the origin, y down */
    Vec(uint32_t) indices; /* three for each triangle; no two triangles overlap */
    /* The edge of the ink, as closed loops of indices. Seen on the screen, the ink is on the right of each
     * step, so a step of (dx, dy) has (dy, -dx) as its outward normal. Loops may touch but do not cross. */
    Vec(uint32_t) boundary;
    Vec(uint32_t) boundary_ends; /* one past each loop's last index in `boundary` */
} GlyphMesh;

/* Makes `mesh` from what source_contours gives for the same arguments. It is empty for a blank glyph, for a
 * picture (when `found` is false) and after a failure. */
bool glyph_mesh(Source *source, uint32_t glyph, float outline, float tolerance, GlyphMesh *mesh, bool *found,
                Error *error);
void glyph_mesh_free(GlyphMesh *mesh);
