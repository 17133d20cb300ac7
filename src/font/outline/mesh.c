/* GLU's tessellator runs twice: first to merge overlapping contours into the edge of the ink, then to fill
 * that edge, so that no triangle is spent on a crossing inside the ink. It needs no GL context. */
#include "font/outline/mesh.h"

#include "font/contours.h"

#if defined(_WIN32)
#include <windows.h>
#else
#define CALLBACK
#endif

#if defined(__APPLE__)
#include <OpenGL/glu.h>
#else
#include <GL/glu.h>
#endif

typedef void(CALLBACK *Callback)(void);

typedef struct {
    Contours *contours; /* of the current run, which adds crossings to their points */
    Contours edge;
    float speck_area; /* rounding leaves holes smaller than this where edges almost meet */
    GlyphMesh *mesh;
    bool ok;
    Error *error;
} Mesher;

/* GLU names a vertex by a pointer that must not be NULL. */
static void *handle_of(size_t index) {
    return (void *)(uintptr_t)(index + 1); /* NOLINT(performance-no-int-to-ptr) */
}

static uint32_t index_of(const void *handle) {
    return (uint32_t)((uintptr_t)handle - 1);
}

static void CALLBACK on_error(GLenum code, Mesher *mesher) {
    mesher->ok = FAIL(mesher->error, "cannot triangulate a glyph: %s", (const char *)gluErrorString(code));
}

static void CALLBACK add_crossing(const GLdouble at[3], void *ends[4], const GLfloat weights[4],
                                  void **handle, Mesher *mesher) {
    (void)ends, (void)weights;
    mesher->ok =
        mesher->ok && vec_push(&mesher->contours->points, mesher->error, (Point){(float)at[0], (float)at[1]});
    *handle = handle_of(mesher->contours->points.count - 1);
}

static void CALLBACK add_to_loop(void *handle, Mesher *mesher) {
    Point point = mesher->contours->points.items[index_of(handle)];
    mesher->ok = mesher->ok && contours_add(&mesher->edge, point, mesher->error);
}

static void CALLBACK end_loop(Mesher *mesher) {
    mesher->ok = mesher->ok && contours_close(&mesher->edge, mesher->error);
    contours_drop_speck(&mesher->edge, mesher->speck_area);
}

static void CALLBACK add_to_triangle(void *handle, Mesher *mesher) {
    mesher->ok = mesher->ok && vec_push(&mesher->mesh->indices, mesher->error, index_of(handle));
}

/* Asking for edge flags is what makes GLU give single triangles instead of fans and strips. */
static void CALLBACK ignore_edge_flag(GLboolean flag) {
    (void)flag;
}

static bool tessellate(Mesher *mesher, Contours *contours, bool edge_only) {
    GLUtesselator *tessellator = gluNewTess();
    if (!tessellator)
        return FAIL_MEMORY(mesher->error);
    mesher->contours = contours;
    gluTessNormal(tessellator, 0, 0, 1);
    gluTessProperty(tessellator, GLU_TESS_WINDING_RULE, GLU_TESS_WINDING_NONZERO);
    gluTessProperty(tessellator, GLU_TESS_BOUNDARY_ONLY, edge_only);
    gluTessCallback(tessellator, GLU_TESS_ERROR_DATA, (Callback)on_error);
    gluTessCallback(tessellator, GLU_TESS_COMBINE_DATA, (Callback)add_crossing);
    gluTessCallback(tessellator, GLU_TESS_VERTEX_DATA,
                    edge_only ? (Callback)add_to_loop : (Callback)add_to_triangle);
    if (edge_only)
        gluTessCallback(tessellator, GLU_TESS_END_DATA, (Callback)end_loop);
    else
        gluTessCallback(tessellator, GLU_TESS_EDGE_FLAG, (Callback)ignore_edge_flag);

    gluTessBeginPolygon(tessellator, mesher);
    for (size_t loop = 0, at = 0; loop < contours->ends.count; loop++) {
        gluTessBeginContour(tessellator);
        for (; at < contours->ends.items[loop]; at++) {
            Point point = contours->points.items[at];
            gluTessVertex(tessellator, (GLdouble[]){point.x, point.y, 0}, handle_of(at));
        }
        gluTessEndContour(tessellator);
    }
    gluTessEndPolygon(tessellator);
    gluDeleteTess(tessellator);
    return mesher->ok;
}

static bool copy_edge(GlyphMesh *mesh, const Contours *edge, Error *error) {
    bool ok = true;
    for (size_t i = 0; ok && i < edge->points.count; i++)
        ok = vec_push(&mesh->vertices, error, edge->points.items[i]);
    for (size_t loop = 0; ok && loop < edge->ends.count; loop++) {
        while (ok && mesh->boundary.count < edge->ends.items[loop]) {
            uint32_t next = (uint32_t)mesh->boundary.count;
            ok = vec_push(&mesh->boundary, error, next);
        }
        ok = ok && vec_push(&mesh->boundary_ends, error, edge->ends.items[loop]);
    }
    return ok;
}

bool glyph_mesh(Source *source, uint32_t glyph, float outline, float tolerance, GlyphMesh *mesh, bool *found,
                Error *error) {
    *mesh = (GlyphMesh){0};
    Contours shape = {0};
    Mesher mesher = {.speck_area = tolerance * tolerance / 4, .mesh = mesh, .ok = true, .error = error};
    bool ok = source_contours(source, glyph, outline, tolerance, &shape, found, error) &&
              tessellate(&mesher, &shape, true) && tessellate(&mesher, &mesher.edge, false) &&
              copy_edge(mesh, &mesher.edge, error);
    contours_free(&shape);
    contours_free(&mesher.edge);
    if (!ok)
        glyph_mesh_free(mesh);
    return ok;
}

void glyph_mesh_free(GlyphMesh *mesh) {
    vec_free(&mesh->vertices);
    vec_free(&mesh->indices);
    vec_free(&mesh->boundary);
    vec_free(&mesh->boundary_ends);
}
