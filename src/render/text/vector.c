#include "render/text/vector.h"

#include "font/outline/mesh.h"

enum { TRIANGULATION_CACHE_BYTES = 8 << 20, FRINGES_AN_OCTAVE = 4 };

/* In ems: half a pixel when the em is 4,000 pixels. */
#define FLATNESS (1.0f / 8000)
/* How many fringe widths a sharp corner's fringe may reach. */
#define LONGEST_MITRE 3.0f

/* A glyph's triangles at no particular scale. Its vertices' normals, then the indices of its triangles and
 * of its edges (two each) follow the vertices. */
typedef struct {
    uint32_t vertex_count, index_count, edge_count, has_outline;
    Point vertices[];
} Triangulation;

typedef struct {
    uint64_t source_serial;
    uint32_t glyph;
    float outline;
    int64_t scale_step; /* of a mesh; 0 for a triangulation */
} VectorKey;

static size_t triangulation_size(const GlyphMesh *mesh) {
    return sizeof(Triangulation) + 2 * mesh->vertices.count * sizeof(Point) +
           (mesh->indices.count + 2 * mesh->boundary.count) * sizeof(uint32_t);
}

static Point outward(Point from, Point to) {
    float across = to.x - from.x, down = to.y - from.y, length = max_float(hypotf(across, down), 1e-12f);
    return (Point){down / length, -across / length};
}

/* Moving a corner by this moves both of its edges out by 1. */
static Point mitre(Point before, Point corner, Point after) {
    Point a = outward(before, corner), b = outward(corner, after);
    float spread = max_float(1 + a.x * b.x + a.y * b.y, 2 / (LONGEST_MITRE * LONGEST_MITRE));
    return (Point){(a.x + b.x) / spread, (a.y + b.y) / spread};
}

static void flatten(const GlyphMesh *mesh, bool has_outline, Triangulation *flat) {
    *flat = (Triangulation){(uint32_t)mesh->vertices.count, (uint32_t)mesh->indices.count,
                            (uint32_t)mesh->boundary.count, has_outline};
    const Point *points = mesh->vertices.items;
    Point *normals = flat->vertices + flat->vertex_count;
    uint32_t *out = (uint32_t *)(normals + flat->vertex_count);
    for (size_t i = 0; i < mesh->vertices.count; i++) {
        flat->vertices[i] = points[i];
        normals[i] = (Point){0, 0};
    }
    for (size_t i = 0; i < mesh->indices.count; i++)
        *out++ = mesh->indices.items[i];
    for (size_t loop = 0, start = 0; loop < mesh->boundary_ends.count;
         start = mesh->boundary_ends.items[loop++]) {
        const uint32_t *corners = mesh->boundary.items + start;
        size_t count = mesh->boundary_ends.items[loop] - start;
        for (size_t i = 0; i < count; i++) {
            uint32_t before = corners[(i + count - 1) % count], after = corners[(i + 1) % count];
            normals[corners[i]] = mitre(points[before], points[corners[i]], points[after]);
            *out++ = corners[i];
            *out++ = after;
        }
    }
}

static const Triangulation *triangulate(Renderer *renderer, const VectorGlyph *glyph, VectorKey head,
                                        Error *error) {
    Cache *cache = &renderer->triangulations;
    if (!cache->arena_size && !cache_init(cache, TRIANGULATION_CACHE_BYTES, error))
        return NULL;
    head.scale_step = 0;
    CacheKey key = cache_key(&head, sizeof head, NULL, 0);
    Triangulation *flat = cache_find(cache, &key);
    if (flat)
        return flat;
    GlyphMesh mesh = {0};
    bool has_outline;
    if (!glyph_mesh(glyph->source, glyph->glyph, head.outline, FLATNESS, &mesh, &has_outline, error))
        return NULL;
    flat = cache_insert(cache, &key, triangulation_size(&mesh));
    if (flat)
        flatten(&mesh, has_outline, flat);
    else
        error_set(error, "glyph %u is too intricate to draw as triangles: it has %zu corners", glyph->glyph,
                  mesh.vertices.count);
    glyph_mesh_free(&mesh);
    return flat;
}

/* Each corner becomes two: a covered one half a pixel in, and an uncovered one half a pixel out. */
static Mesh *make_mesh(Renderer *renderer, const Triangulation *flat, float pixel, const CacheKey *key,
                       Error *error) {
    uint32_t count = flat->vertex_count, index_count = flat->index_count + 6 * flat->edge_count;
    size_t size = sizeof(Mesh) + 2 * sizeof(MeshVertex) * count + index_count * sizeof(uint32_t);
    Mesh *mesh = resource_create(&renderer->resources, RESOURCE_MESH, size, key, error);
    if (!mesh)
        return NULL;
    mesh->vertices = (MeshVertex *)(mesh + 1);
    mesh->indices = (uint32_t *)(mesh->vertices + (size_t)2 * count);
    mesh->vertex_count = 2 * count;
    mesh->index_count = index_count;
    const Point *normals = flat->vertices + count;
    for (uint32_t i = 0; i < count; i++) {
        Point at = flat->vertices[i], half = {normals[i].x * pixel / 2, normals[i].y * pixel / 2};
        mesh->vertices[i] = (MeshVertex){at.x - half.x, at.y - half.y, COVERED_U};
        mesh->vertices[count + i] = (MeshVertex){at.x + half.x, at.y + half.y, UNCOVERED_U};
    }
    const uint32_t *indices = (const uint32_t *)(normals + count), *edge = indices + flat->index_count;
    uint32_t *out = memcpy(mesh->indices, indices, flat->index_count * sizeof *indices);
    out += flat->index_count;
    for (uint32_t i = 0; i < flat->edge_count; i++, edge += 2, out += 6)
        memcpy(out,
               (uint32_t[]){edge[0], edge[1], count + edge[1], edge[0], count + edge[1], count + edge[0]},
               6 * sizeof *out);
    return mesh;
}

/* For a gradient, a turned clip or a shader, which a static buffer cannot give. */
static bool add_triangles(Renderer *renderer, const VectorGlyph *glyph, const Mesh *mesh,
                          const Gradient *gradient, Error *error) {
    const Quad solid = {.tag = QUAD_SOLID};
    for (const uint32_t *index = mesh->indices; index < mesh->indices + mesh->index_count; index += 3) {
        Corner corners[4];
        for (int i = 0; i < 4; i++) {
            MeshVertex at = mesh->vertices[index[min_int(i, 2)]];
            corners[i] = (Corner){at.x, at.y, 0, 0,
                                  at.u == COVERED_U ? gradient_at(gradient, at.x, at.y) : (Color){0}};
        }
        if (!emit_corners(&renderer->list, &renderer->stack, &glyph->transform, &solid, corners, error))
            return false;
    }
    return true;
}

bool draw_vector_glyph(Renderer *renderer, const VectorGlyph *glyph, bool *has_outline, Error *error) {
    Point stretch = transform_stretch(&glyph->transform);
    float step = snapped(log2f(clamp_float(sqrtf(stretch.x * stretch.y), 1, 1e9f)) * FRINGES_AN_OCTAVE);
    VectorKey head = {glyph->source->serial, glyph->glyph, snapped(glyph->outline * 4096) / 4096,
                      (int64_t)step};
    CacheKey key = cache_key(&head, sizeof head, NULL, 0);
    Mesh *mesh = resource_find(&renderer->resources, &key);
    *has_outline = true;
    if (!mesh) {
        const Triangulation *flat = triangulate(renderer, glyph, head, error);
        if (!flat)
            return false;
        *has_outline = flat->has_outline;
        if (!flat->index_count)
            return true;
        mesh = make_mesh(renderer, flat, exp2f(-step / FRINGES_AN_OCTAVE), &key, error);
        if (!mesh)
            return false;
    }
    Color color = color_premultiplied(layer_color(glyph->ink, glyph->layer), glyph->opacity);
    Gradient gradient = {color, color, {0, 0, 1, 1}, false};
    if (layer_has_gradient(glyph->ink, glyph->layer))
        gradient = ink_gradient(glyph->ink, glyph->gradient_area, glyph->opacity);
    else if (renderer_can_retain(renderer) && mesh->index_count <= renderer->backend->max_table_size)
        return renderer_draw_mesh(renderer, &(MeshInstance){mesh, glyph->transform, color}, glyph->z, error);
    return add_triangles(renderer, glyph, mesh, &gradient, error);
}
