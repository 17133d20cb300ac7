/* The immediate path: fixed-function GL 1.1, with a draw call for each run of quads on a page. */
#include "gl/host_fixed_function.h"
#include "gl/program.h"
#include "gl/runs.h"
#include "gl/vertices.h"

#include <limits.h>

static const char fragment_source[] = {
#include "shaders/immediate.frag.inc"
};

enum {
    /* Up to this many quads in a flush go through glBegin, which needs no host's arrays to be set aside. */
    FEW_QUADS = 64,
    /* Up to this many meshes in a batch are drawn from a display list each, and so send no vertices. */
    FEW_MESHES = 8,
    MOST_QUADS_AT_ONCE = 1 << 16,
    MOST_MESH_VERTICES_AT_ONCE = 1 << 19,
};

/* A retained resource's names: its display list, and how many draw calls that holds. */
enum { NAME_LIST, NAME_DRAW_CALLS };

typedef struct {
    GlBackend gl;
    Vec(GLuint) pages[FORMAT_COUNT]; /* 0 until a page has pixels */
    Records records;
    Runs runs;
    Vec(FlatVertex) flat;
    Vec(DeepVertex) deep;
    Vec(uint32_t) indices;
    GLuint linear_program; /* linked when a target first needs it */
    bool uses_arrays;      /* since `begin` */
} Immediate;

static bool compile(Backend *backend, Shader *shader, const char *source, Error *error) {
    (void)backend;
    const char *fragment[] = {"#version 120\n#define EFFECT\n",
                              output_prelude,
                              effect_prelude,
                              fragment_source,
                              EFFECT_LINE_RESET,
                              source,
                              NULL};
    return effect_adopt(shader, program_link((Stages){.fragment = fragment}, error), error);
}

/* Fixed-function texturing cannot decode premultiplied sRGB, so a linear target takes a fragment shader. */
static bool use_linear_program(Immediate *path, Error *error) {
    if (!path->gl.capabilities.has_shaders)
        return FAIL(error, "colorSpace \"linear\" needs shaders (GLSL 1.20), and this hardware has none");
    const char *fragment[] = {"#version 120\n#define LINEAR\n", output_prelude, fragment_source, NULL};
    if (!path->linear_program)
        path->linear_program = program_link((Stages){.fragment = fragment}, error);
    glUseProgram(path->linear_program);
    return path->linear_program;
}

static bool end(Backend *backend, Error *error) {
    Immediate *path = (Immediate *)backend;
    if (path->uses_arrays)
        glPopClientAttrib();
    return gl_end(backend, error);
}

static bool begin(Backend *backend, Texture *canvas, Surface surface, Error *error) {
    Immediate *path = (Immediate *)backend;
    path->uses_arrays = false;
    if (!gl_begin(&path->gl, canvas, surface, error))
        return false;
    glEnable(GL_TEXTURE_2D);
    if (!path->gl.is_linear || use_linear_program(path, error))
        return true;
    end(backend, &(Error){0});
    return false;
}

static bool grow_pages(Backend *backend, PageFormat format, size_t capacity, Error *error) {
    Immediate *path = (Immediate *)backend;
    while (path->pages[format].count < capacity)
        if (!vec_push(&path->pages[format], error, 0))
            return false;
    return true;
}

static void upload(Backend *backend, PageFormat format, size_t page, const Bitmap *pixels, Area area) {
    Immediate *path = (Immediate *)backend;
    GLuint *name = &path->pages[format].items[page];
    GLenum pixel_format = format == FORMAT_COLOR ? GL_RGBA : GL_LUMINANCE;
    if (*name) {
        glBindTexture(GL_TEXTURE_2D, *name);
    } else {
        *name = gl_create_texture(&path->gl, GL_TEXTURE_2D);
        /* Intensity scales colour and alpha alike, as premultiplied blending needs. */
        glTexImage2D(GL_TEXTURE_2D, 0, format == FORMAT_COLOR ? GL_RGBA8 : GL_INTENSITY8, backend->page_size,
                     backend->page_size, 0, pixel_format, GL_UNSIGNED_BYTE, NULL);
    }
    glTexSubImage2D(GL_TEXTURE_2D, 0, area.x, area.y, area.width, area.height, pixel_format, GL_UNSIGNED_BYTE,
                    gl_unpack(pixels, area));
}

static bool submit(Backend *backend, const Records *records, Error *error) {
    (void)error;
    ((Immediate *)backend)->records = *records;
    return true;
}

/* Returns the size of a texel. */
static Point bind_texture(Immediate *path, uint32_t texture_key, const Batch *batch, bool is_filtered) {
    is_filtered &= !(texture_key & QUAD_NEAREST);
    if (texture_key & QUAD_CANVAS) {
        gl_bind_canvas(&path->gl, batch, is_filtered);
        return (Point){1 / (float)batch->canvas->width, 1 / (float)batch->canvas->height};
    }
    glBindTexture(GL_TEXTURE_2D, path->pages[texture_key & QUAD_COLOR ? FORMAT_COLOR : FORMAT_COVERAGE]
                                     .items[texture_key >> QUAD_ENTRY_SHIFT]);
    gl_set_filter(GL_TEXTURE_2D, is_filtered);
    float texel = 1 / (float)path->gl.backend.page_size;
    return (Point){texel, texel};
}

static void use_arrays(Immediate *path, GLint dimensions, GLsizei stride, const float *position,
                       const float *place, const Color *color) {
    if (!path->uses_arrays) {
        if (path->gl.host)
            client_arrays_save(&path->gl.capabilities);
        else
            glPushClientAttrib(GL_CLIENT_VERTEX_ARRAY_BIT);
        glEnableClientState(GL_VERTEX_ARRAY);
        glEnableClientState(GL_TEXTURE_COORD_ARRAY);
        glEnableClientState(GL_COLOR_ARRAY);
    }
    path->uses_arrays = true;
    glVertexPointer(dimensions, GL_FLOAT, stride, position);
    glTexCoordPointer(2, GL_FLOAT, stride, place);
    glColorPointer(4, GL_UNSIGNED_BYTE, stride, color);
}

static void use_deep_arrays(Immediate *path) {
    const DeepVertex *first = path->deep.items;
    use_arrays(path, 4, sizeof *first, &first->x, &first->u, &first->color);
}

static bool send_triangles(Immediate *path, const QuadRange *range, Error *error) {
    size_t count = 6 * (size_t)range->count;
    if (!vec_reserve(&path->deep, count, error))
        return false;
    expand_to_triangles(range, path->deep.items);
    use_deep_arrays(path);
    glDrawArrays(GL_TRIANGLES, 0, (GLsizei)count);
    path->gl.backend.stats.bytes_uploaded += count * sizeof(DeepVertex);
    return true;
}

static bool send_quads(Immediate *path, const QuadRange *range, Error *error) {
    size_t count = 4 * (size_t)range->count;
    if (!vec_reserve(&path->flat, count, error))
        return false;
    const FlatVertex *first = path->flat.items;
    expand_to_quads(range, path->flat.items);
    path->gl.backend.stats.bytes_uploaded += count * sizeof(FlatVertex);
    if (range->records->quad_count > FEW_QUADS) {
        use_arrays(path, 2, sizeof *first, &first->x, &first->u, &first->color);
        glDrawArrays(GL_QUADS, 0, (GLsizei)count);
        return true;
    }
    glBegin(GL_QUADS);
    for (const FlatVertex *vertex = first; vertex < first + count; vertex++) {
        glColor4ub(vertex->color.r, vertex->color.g, vertex->color.b, vertex->color.a);
        glTexCoord2f(vertex->u, vertex->v);
        glVertex2f(vertex->x, vertex->y);
    }
    glEnd();
    return true;
}

/* Draws the records a run at a time, and adds to `draw_calls`. */
static bool send_runs(Immediate *path, const Records *records, const Batch *batch, size_t *draw_calls,
                      Error *error) {
    Runs *runs = &path->runs;
    if (!runs_find(runs, records->quads, records->quad_count, records->table, path->gl.surface, error))
        return false;
    for (const TextureRun *run = runs->runs.items; run < runs->runs.items + runs->runs.count; run++) {
        QuadRange range = {records, runs->order.count ? runs->order.items : NULL, run->first, 0,
                           bind_texture(path, run->texture_key, batch, records->flags & QUAD_FILTERED)};
        for (uint32_t left = run->count; left; left -= range.count, range.first += range.count) {
            range.count = left < MOST_QUADS_AT_ONCE ? left : MOST_QUADS_AT_ONCE;
            if (!(records->flags & QUAD_FREE ? send_triangles : send_quads)(path, &range, error))
                return false;
            ++*draw_calls;
        }
    }
    return true;
}

static void load_matrix(const ToClip *to_clip) {
    const Transform *t = &to_clip->xyw;
    Plane z = to_clip->z;
    glLoadMatrixf(
        (GLfloat[]){t->a, t->b, z.a, t->p, t->c, t->d, z.b, t->q, 0, 0, 0, 0, t->x, t->y, z.c, t->w});
}

static void start_batch(Immediate *path, const Batch *batch) {
    ToClip to_clip = gl_start_batch(&path->gl, batch);
    load_matrix(&to_clip);
}

static bool draw_quads(Backend *backend, const Batch *batch, const UniformValue *values, Error *error) {
    Immediate *path = (Immediate *)backend;
    Records records = path->records;
    records.quads += batch->first;
    records.quad_count = batch->count;
    start_batch(path, batch);
    if (batch->shader)
        effect_use(&path->gl, batch, values);
    bool is_sent = send_runs(path, &records, batch, &backend->stats.draw_calls, error);
    if (batch->shader)
        glUseProgram(path->gl.is_linear ? path->linear_program : 0);
    backend->stats.quads += batch->count;
    return is_sent;
}

static bool draw_static(Backend *backend, const Batch *batch, Error *error) {
    Immediate *path = (Immediate *)backend;
    uint32_t *names = batch->static_batch->resource.names;
    if (!names[NAME_LIST]) {
        size_t draw_calls = 0;
        GLuint list = glGenLists(1);
        glNewList(list, GL_COMPILE);
        bool is_sent = send_runs(path, &batch->static_batch->records, batch, &draw_calls, error);
        glEndList();
        if (!is_sent) {
            glDeleteLists(list, 1);
            return false;
        }
        names[NAME_LIST] = list;
        names[NAME_DRAW_CALLS] = (uint32_t)draw_calls;
    }
    start_batch(path, batch);
    glCallList(names[NAME_LIST]);
    backend->stats.draw_calls += names[NAME_DRAW_CALLS];
    backend->stats.quads += batch->static_batch->records.quad_count;
    return true;
}

static void call_mesh_list(Immediate *path, Mesh *mesh, Color color, float texel) {
    GLuint *list = &mesh->resource.names[NAME_LIST];
    if (!*list) {
        *list = glGenLists(1);
        glNewList(*list, GL_COMPILE);
        glBegin(GL_TRIANGLES);
        for (uint32_t i = 0; i < mesh->index_count; i++) {
            MeshVertex vertex = mesh->vertices[mesh->indices[i]];
            glTexCoord2f(vertex.u * texel, WHITE_U * texel);
            glVertex2f(vertex.x, vertex.y);
        }
        glEnd();
        glEndList();
        path->gl.backend.stats.bytes_uploaded += sizeof(GLfloat) * 4 * mesh->index_count;
    }
    glColor4ub(color.r, color.g, color.b, color.a);
    glCallList(*list);
    path->gl.backend.stats.draw_calls++;
}

/* Draws from `*next` on in one call, until the arrays are full. */
static bool send_meshes(Immediate *path, const MeshInstance **next, const MeshInstance *end, float texel,
                        Error *error) {
    bool is_well = true;
    for (; is_well && *next < end && path->deep.count < MOST_MESH_VERTICES_AT_ONCE; ++*next) {
        const Mesh *mesh = (*next)->mesh;
        is_well = vec_reserve(&path->deep, mesh->vertex_count, error) &&
                  vec_reserve(&path->indices, mesh->index_count, error);
        if (!is_well)
            break;
        expand_mesh(*next, texel, (uint32_t)path->deep.count, path->deep.items + path->deep.count,
                    path->indices.items + path->indices.count);
        path->deep.count += mesh->vertex_count;
        path->indices.count += mesh->index_count;
    }
    if (is_well) {
        use_deep_arrays(path);
        glDrawElements(GL_TRIANGLES, (GLsizei)path->indices.count, GL_UNSIGNED_INT, path->indices.items);
        path->gl.backend.stats.draw_calls++;
        path->gl.backend.stats.bytes_uploaded +=
            path->deep.count * sizeof(DeepVertex) + path->indices.count * sizeof(uint32_t);
    }
    path->deep.count = path->indices.count = 0;
    return is_well;
}

static bool draw_meshes(Backend *backend, const Batch *batch, const MeshInstance *instances, Error *error) {
    Immediate *path = (Immediate *)backend;
    const MeshInstance *end = instances + batch->mesh_count;
    ToClip to_clip = gl_start_batch(&path->gl, batch);
    float texel = bind_texture(path, 0, batch, true).x;
    if (batch->mesh_count <= FEW_MESHES) {
        for (; instances < end; instances++) {
            ToClip own = to_clip_after(&to_clip, &instances->transform);
            load_matrix(&own);
            call_mesh_list(path, instances->mesh, instances->color, texel);
        }
        return true;
    }
    load_matrix(&to_clip);
    while (instances < end)
        if (!send_meshes(path, &instances, end, texel, error))
            return false;
    return true;
}

static void trim(Backend *backend) {
    Immediate *path = (Immediate *)backend;
    runs_free(&path->runs);
    vec_free(&path->flat);
    vec_free(&path->deep);
    vec_free(&path->indices);
}

static void delete_names(Backend *backend, Resource *resource) {
    (void)backend;
    if (resource->kind != RESOURCE_STATIC_BATCH && resource->kind != RESOURCE_MESH)
        gl_delete_names(resource);
    else if (resource->names[NAME_LIST])
        glDeleteLists(resource->names[NAME_LIST], 1);
}

static void destroy(Backend *backend, bool has_context) {
    Immediate *path = (Immediate *)backend;
    for (PageFormat format = 0; format < FORMAT_COUNT; format++) {
        if (has_context)
            glDeleteTextures((GLsizei)path->pages[format].count, path->pages[format].items);
        vec_free(&path->pages[format]);
    }
    if (has_context && path->linear_program)
        glDeleteProgram(path->linear_program);
    trim(backend);
    gl_destroy(&path->gl, has_context);
}

const BackendPath immediate_path = {
    .name = "immediate",
    .least_static_quads = 256,
    .begin = begin,
    .end = end,
    .clear = gl_clear,
    .read = gl_read,
    .compile = compile,
    .grow_pages = grow_pages,
    .upload = upload,
    .submit = submit,
    .draw_quads = draw_quads,
    .draw_static = draw_static,
    .draw_meshes = draw_meshes,
    .trim = trim,
    .delete_names = delete_names,
    .destroy = destroy,
};

GlBackend *immediate_create(const Capabilities *capabilities, Error *error) {
    if (!capabilities->has_fixed_function)
        return FAIL_NULL(error, "the context (OpenGL %s) has no fixed-function pipeline",
                         capabilities->version_name);
    Immediate *path = allocate(1, sizeof *path, error);
    if (!path)
        return NULL;
    path->gl.backend =
        (Backend){.path = &immediate_path, .max_pages = INT_MAX, .max_table_size = MOST_TABLE_TEXELS};
    return &path->gl;
}
