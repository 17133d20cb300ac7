/* Draws any number of vector glyphs in one instanced call. All meshes lie in one buffer as plain lists of
 * triangles, and each instance draws a fixed number of one mesh's vertices. */
#include "gl/geometry.h"

enum { PART_VERTICES = 3 * 64, LEAST_POOL_VERTICES = 1 << 16, MOST_POOL_VERTICES = 1 << 21 };

/* A mesh's names say where it is in the pool, and in which generation of that. */
enum { NAME_GENERATION, NAME_FIRST_VERTEX };

/* shaders/mesh.vert reads this layout. */
typedef struct {
    Transform transform;
    Color color;
    float first_vertex, vertex_count;
} MeshPart;

enum { PART_TEXELS = sizeof(MeshPart) / sizeof(Texel) };

static bool is_in_pool(const Geometry *path, const Mesh *mesh) {
    return path->mesh_vertices.capacity &&
           mesh->resource.names[NAME_GENERATION] == path->mesh_vertices.generation;
}

static void renew_pool(Geometry *path, const Mesh *mesh) {
    size_t capacity = path->mesh_vertices.capacity ? path->mesh_vertices.capacity * 2 : LEAST_POOL_VERTICES;
    capacity = capacity < MOST_POOL_VERTICES ? capacity : MOST_POOL_VERTICES;
    /* This is half of the driver's limit, since softpipe misreads the other half. */
    size_t most = 2 * path->gl.backend.max_table_size;
    capacity = capacity < most ? capacity : most;
    stream_renew(&path->mesh_vertices, capacity > mesh->index_count ? capacity : mesh->index_count);
}

static bool add_to_pool(Geometry *path, Mesh *mesh, Error *error) {
    Stream *pool = &path->mesh_vertices;
    float *out = stream_map(pool, mesh->index_count, pool->capacity, error);
    if (!out)
        return false;
    for (uint32_t i = 0; i < mesh->index_count; i++, out += 4) {
        MeshVertex vertex = mesh->vertices[mesh->indices[i]];
        memcpy(out, (float[]){vertex.x, vertex.y, UNCOVERED_U - vertex.u, 0}, sizeof(Texel));
    }
    glUnmapBuffer(GL_ARRAY_BUFFER);
    mesh->resource.names[NAME_GENERATION] = pool->generation;
    mesh->resource.names[NAME_FIRST_VERTEX] = (uint32_t)pool->first;
    path->gl.backend.stats.bytes_uploaded += mesh->index_count * sizeof(Texel);
    return true;
}

static size_t part_count(const Mesh *mesh) {
    return (mesh->index_count + PART_VERTICES - 1) / PART_VERTICES;
}

static bool draw_parts(Geometry *path, const MeshInstance *instance, const MeshInstance *end, size_t count,
                       Error *error) {
    MeshPart *part =
        stream_map(&path->mesh_parts, count * PART_TEXELS, path->gl.backend.max_table_size, error);
    if (!part)
        return false;
    for (; instance < end; instance++) {
        uint32_t first = instance->mesh->resource.names[NAME_FIRST_VERTEX],
                 length = instance->mesh->index_count;
        for (uint32_t at = 0; at < length; at += PART_VERTICES)
            *part++ =
                (MeshPart){instance->transform, instance->color, (float)(first + at), (float)(length - at)};
    }
    glUnmapBuffer(GL_ARRAY_BUFFER);
    /* Mesa's softpipe goes on reading the texels that it has cached until some buffer is attached again. */
    path->viewed_table = 0;
    geometry_use_table(path, &path->programs[path->gl.is_linear][PROGRAM_MESH], path->mesh_parts.name,
                       path->mesh_parts.first);
    glDrawArraysInstanced(GL_TRIANGLES, 0, PART_VERTICES, (GLsizei)count);
    path->gl.backend.stats.draw_calls++;
    return true;
}

/* Draws from `*next` on, as far as one pool and one table hold. */
static bool draw_some(Geometry *path, const MeshInstance **next, const MeshInstance *end, Error *error) {
    const MeshInstance *first = *next, *instance = first;
    size_t count = 0;
    for (; instance < end; count += part_count(instance++->mesh)) {
        Mesh *mesh = instance->mesh;
        bool needs_new_pool =
            !is_in_pool(path, mesh) && !stream_has_room(&path->mesh_vertices, mesh->index_count);
        if (count &&
            (needs_new_pool || (count + part_count(mesh)) * PART_TEXELS > path->gl.backend.max_table_size))
            break;
        if (needs_new_pool)
            renew_pool(path, mesh);
        if (!is_in_pool(path, mesh) && !add_to_pool(path, mesh, error))
            return false;
    }
    *next = instance;
    return draw_parts(path, first, instance, count, error);
}

bool geometry_draw_meshes(Backend *backend, const Batch *batch, const MeshInstance *instances, Error *error) {
    Geometry *path = (Geometry *)backend;
    geometry_use_program(path, &path->programs[path->gl.is_linear][PROGRAM_MESH], batch);
    glActiveTexture(GL_TEXTURE0 + UNIT_MESHES);
    glBindTexture(GL_TEXTURE_BUFFER, path->mesh_view);
    glDisableVertexAttribArray(0);
    bool is_well = true;
    for (const MeshInstance *end = instances + batch->mesh_count; is_well && instances < end;)
        is_well = draw_some(path, &instances, end, error);
    glEnableVertexAttribArray(0);
    return is_well;
}
