/* The geometry path: a point for each quad, expanded by the geometry shader, sampling texture arrays. */
#include "base/hash.h"
#include "gl/program.h"

static const char quad_vertex[] = {
#include "shaders/quad.vert.inc"
};
static const char quad_geometry[] = {
#include "shaders/quad.geom.inc"
};
static const char quad_fragment[] = {
#include "shaders/quad.frag.inc"
};
static const char mesh_vertex[] = {
#include "shaders/mesh.vert.inc"
};

#define PLAIN "#version 150\n"
#define GENERAL "#version 150\n#define GENERAL\n"

enum { LEAST_STREAM_TEXELS = 8192 };

/* A resource's names, and the stream's: a StaticBatch's quads and table, or a Mesh's vertices and indices. */
enum { NAME_VERTICES, NAME_TABLE, NAME_INDICES = NAME_TABLE, BUFFER_COUNT };

typedef struct {
    GLuint name;
    GLint to_clip, texel, canvas_texel, color, first_entry;
} Program;

/* In texels, which are as large as quads. */
typedef struct {
    size_t first, end; /* of the last upload */
    size_t capacity;
} StreamSpan;

/* What has been set since `prepare`, which need not be set again. The uniforms are those of `program`. */
typedef struct {
    GLuint program, vertices;
    Transform to_clip;
    Point canvas_texel;
    GLint first_entry;
} Bound;

typedef struct {
    GlBackend gl;
    Bound bound;
    Program plain, general, mesh;
    GLuint vertex_array, copy_framebuffer;
    GLuint pages[FORMAT_COUNT], table_views[2];
    GLuint stream[BUFFER_COUNT];
    StreamSpan spans[BUFFER_COUNT];
    uint32_t stream_flags;
    GLuint viewed_table;
    bool is_filtered[FORMAT_COUNT];
} Geometry;

static Program program_of(GLuint name) {
    if (!name)
        return (Program){0};
    return (Program){name,
                     glGetUniformLocation(name, "bonsai_to_clip"),
                     glGetUniformLocation(name, "bonsai_texel"),
                     glGetUniformLocation(name, "bonsai_canvas_texel"),
                     glGetUniformLocation(name, "bonsai_color"),
                     glGetUniformLocation(name, "bonsai_first_entry")};
}

static GLuint link_quads(const char *header, const char *const *fragment, Error *error) {
    return program_link((Stages){(const char *[]){header, quad_vertex, NULL},
                                 (const char *[]){header, quad_geometry, NULL}, fragment},
                        error);
}

static GLuint link_effect(const char *source, Error *error) {
    const char *fragment[] = {
        GENERAL, "#define EFFECT\n", effect_prelude, quad_fragment, EFFECT_LINE_RESET, source, NULL};
    return link_quads(GENERAL, fragment, error);
}

bool geometry_start(GlBackend *gl, Error *error) {
    Geometry *path = (Geometry *)gl;
    const char *plain[] = {PLAIN, quad_fragment, NULL}, *general[] = {GENERAL, quad_fragment, NULL};
    path->plain = program_of(link_quads(PLAIN, plain, error));
    if (path->plain.name)
        path->general = program_of(link_quads(GENERAL, general, error));
    if (path->general.name)
        path->mesh = program_of(
            program_link((Stages){(const char *[]){GENERAL, mesh_vertex, NULL}, NULL, general}, error));
    if (!path->mesh.name) {
        error_prefix(error, "the geometry shader failed to link");
        return false;
    }
    glGenVertexArrays(1, &path->vertex_array);
    glGenFramebuffers(1, &path->copy_framebuffer);
    glGenBuffers(BUFFER_COUNT, path->stream);
    glGenTextures(COUNT_OF(path->table_views), path->table_views);

    GLint most_texels;
    glGetIntegerv(GL_MAX_ARRAY_TEXTURE_LAYERS, &gl->backend.max_pages);
    glGetIntegerv(GL_MAX_TEXTURE_BUFFER_SIZE, &most_texels);
    /* Read as colours, the table has four times as many texels. */
    gl->backend.max_table_size = (size_t)min_int(most_texels / 4, MOST_TABLE_TEXELS);
    return true;
}

static void bind_pages(const Geometry *path, PageFormat format) {
    glActiveTexture(GL_TEXTURE0 + (format == FORMAT_COLOR ? UNIT_PICTURES : UNIT_COVERAGE));
    glBindTexture(GL_TEXTURE_2D_ARRAY, path->pages[format]);
}

static void prepare(GlBackend *gl) {
    Geometry *path = (Geometry *)gl;
    path->bound = (Bound){0};
    glBindVertexArray(path->vertex_array);
    glEnableVertexAttribArray(0);
    /* It changes no pixel, but only so does Mesa's software renderer take a strip for a rectangle, at half
     * the cost. */
    glProvokingVertex(GL_FIRST_VERTEX_CONVENTION);
    bind_pages(path, FORMAT_COLOR);
    bind_pages(path, FORMAT_COVERAGE);
    for (int i = 0; i < 2; i++) {
        glActiveTexture(GL_TEXTURE0 + (i ? UNIT_COLORS : UNIT_NUMBERS));
        glBindTexture(GL_TEXTURE_BUFFER, path->table_views[i]);
    }
    /* Whatever is left here might be the canvas that is being drawn on. */
    glActiveTexture(GL_TEXTURE0 + UNIT_CANVAS);
    glBindTexture(GL_TEXTURE_2D, 0);
}

static GLenum pixel_format(PageFormat format) {
    return format == FORMAT_COLOR ? GL_RGBA : GL_RED;
}

/* The old pages are copied on the GPU, so growing waits for nothing. */
static bool grow_pages(Backend *backend, PageFormat format, size_t capacity, Error *error) {
    Geometry *path = (Geometry *)backend;
    GLuint old = path->pages[format];
    int size = backend->page_size;
    (void)error;
    bind_pages(path, format);
    path->pages[format] = gl_create_texture(&path->gl, GL_TEXTURE_2D_ARRAY);
    path->is_filtered[format] = true;
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, format == FORMAT_COLOR ? GL_RGBA8 : GL_R8, size, size,
                 (GLsizei)capacity, 0, pixel_format(format), GL_UNSIGNED_BYTE, NULL);
    if (!old)
        return true;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, path->copy_framebuffer);
    for (GLint page = 0; page < (GLint)backend->page_capacity[format]; page++) {
        glFramebufferTextureLayer(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, old, 0, page);
        glCopyTexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, 0, 0, page, 0, 0, size, size);
    }
    glFramebufferTextureLayer(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, 0, 0, 0);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, path->gl.framebuffer);
    glDeleteTextures(1, &old);
    return true;
}

static void upload(Backend *backend, PageFormat format, size_t page, const Bitmap *pixels, Area area) {
    bind_pages((Geometry *)backend, format);
    glTexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, area.x, area.y, (GLint)page, area.width, area.height, 1,
                    pixel_format(format), GL_UNSIGNED_BYTE, gl_unpack(pixels, area));
}

/* Each upload goes after the last, and a full buffer gets fresh storage, so none waits for an earlier draw.
 */
static void stream(Geometry *path, int buffer, const void *data, size_t count) {
    StreamSpan *span = &path->spans[buffer];
    glBindBuffer(GL_ARRAY_BUFFER, path->stream[buffer]);
    if (count > span->capacity - span->end) {
        size_t roomy = count * 4 + LEAST_STREAM_TEXELS;
        if (count * 2 > span->capacity)
            span->capacity = roomy <= path->gl.backend.max_table_size ? roomy : count;
        glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(span->capacity * sizeof(Texel)), NULL, GL_STREAM_DRAW);
        span->end = 0;
    }
    span->first = span->end;
    span->end += count;
    glBufferSubData(GL_ARRAY_BUFFER, (GLintptr)(span->first * sizeof(Texel)),
                    (GLsizeiptr)(count * sizeof(Texel)), data);
    path->gl.backend.stats.bytes_uploaded += count * sizeof(Texel);
}

static void submit(Backend *backend, const Records *records) {
    Geometry *path = (Geometry *)backend;
    stream(path, NAME_VERTICES, records->quads, records->quad_count);
    stream(path, NAME_TABLE, records->table, records->table_size);
    path->stream_flags = records->flags;
}

static void keep(Geometry *path, GLuint *name, GLenum target, const void *data, size_t size) {
    bool is_new = !*name;
    if (is_new)
        glGenBuffers(1, name);
    glBindBuffer(target, *name);
    if (is_new) {
        glBufferData(target, (GLsizeiptr)size, data, GL_STATIC_DRAW);
        path->gl.backend.stats.bytes_uploaded += size;
    }
}

static void view_table(Geometry *path, GLuint table) {
    for (int i = 0; i < 2 && table != path->viewed_table; i++) {
        glActiveTexture(GL_TEXTURE0 + (i ? UNIT_COLORS : UNIT_NUMBERS));
        glTexBuffer(GL_TEXTURE_BUFFER, i ? GL_RGBA8 : GL_RGBA32F, table);
    }
    path->viewed_table = table;
}

/* Nearest sampling is quicker in software, and the same where texels are pixels. */
static void set_filter(Geometry *path, bool is_filtered) {
    for (PageFormat format = 0; format < FORMAT_COUNT; format++) {
        if (path->pages[format] && path->is_filtered[format] != is_filtered) {
            bind_pages(path, format);
            gl_set_filter(GL_TEXTURE_2D_ARRAY, is_filtered);
            path->is_filtered[format] = is_filtered;
        }
    }
}

static void use_program(Geometry *path, const Program *program, const Batch *batch) {
    Bound *bound = &path->bound;
    if (bound->program != program->name) {
        *bound = (Bound){program->name, bound->vertices, .first_entry = -1};
        glUseProgram(program->name);
        glUniform1f(program->texel, 1 / (float)path->gl.backend.page_size);
    }
    Transform to_clip = gl_start_batch(&path->gl, batch);
    if (!same_bytes(&to_clip, &bound->to_clip, sizeof to_clip))
        program_set_transform(program->to_clip, &to_clip);
    bound->to_clip = to_clip;
    if (!batch->canvas)
        return;
    glActiveTexture(GL_TEXTURE0 + UNIT_CANVAS);
    gl_bind_canvas(&path->gl, batch, true);
    Point texel = {1 / (float)batch->canvas->width, 1 / (float)batch->canvas->height};
    if (texel.x != bound->canvas_texel.x || texel.y != bound->canvas_texel.y)
        glUniform2f(program->canvas_texel, texel.x, texel.y);
    bound->canvas_texel = texel;
}

static void draw_mesh(Geometry *path, const Batch *batch) {
    Mesh *mesh = (Mesh *)batch->retained;
    GLuint *names = mesh->resource.names;
    Color color = batch->color;
    set_filter(path, true);
    use_program(path, &path->mesh, batch);
    glUniform4f(path->mesh.color, (float)color.r / 255, (float)color.g / 255, (float)color.b / 255,
                (float)color.a / 255);
    keep(path, &names[NAME_VERTICES], GL_ARRAY_BUFFER, mesh->vertices,
         mesh->vertex_count * sizeof(MeshVertex));
    keep(path, &names[NAME_INDICES], GL_ELEMENT_ARRAY_BUFFER, mesh->indices,
         mesh->index_count * sizeof(uint32_t));
    path->bound.vertices = names[NAME_VERTICES];
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, sizeof(MeshVertex), NULL);
    glDrawElements(GL_TRIANGLES, (GLsizei)mesh->index_count, GL_UNSIGNED_INT, NULL);
}

static void draw_quads(Geometry *path, const Batch *batch, const UniformValue *values) {
    StaticBatch *kept = (StaticBatch *)batch->retained;
    GLuint *names = kept ? kept->resource.names : path->stream;
    uint32_t flags = kept ? kept->flags : path->stream_flags, count = kept ? kept->quad_count : batch->count;
    if (kept) {
        keep(path, &names[NAME_TABLE], GL_ARRAY_BUFFER, kept->table, kept->table_size * sizeof(Texel));
        keep(path, &names[NAME_VERTICES], GL_ARRAY_BUFFER, kept->quads, kept->quad_count * sizeof(Quad));
    }
    Program program = flags & (QUAD_COLOR | QUAD_FREE | QUAD_NEAREST) ? path->general : path->plain;
    if (batch->shader)
        program = program_of(effect_use(&path->gl, batch, values));
    set_filter(path, flags & QUAD_FILTERED);
    use_program(path, &program, batch);
    view_table(path, names[NAME_TABLE]);
    GLint first_entry = kept ? 0 : (GLint)path->spans[NAME_TABLE].first;
    if (path->bound.first_entry != first_entry)
        glUniform1i(program.first_entry, first_entry);
    path->bound.first_entry = first_entry;
    if (path->bound.vertices != names[NAME_VERTICES]) {
        glBindBuffer(GL_ARRAY_BUFFER, names[NAME_VERTICES]);
        glVertexAttribIPointer(0, 4, GL_UNSIGNED_INT, sizeof(Quad), NULL);
    }
    path->bound.vertices = names[NAME_VERTICES];
    glDrawArrays(GL_POINTS, kept ? 0 : (GLint)(path->spans[NAME_VERTICES].first + batch->first),
                 (GLsizei)count);
    path->gl.backend.stats.quads += count;
}

static bool draw(Backend *backend, const Batch *batch, const UniformValue *values, Error *error) {
    (void)error;
    if (batch->retained && batch->retained->kind == RESOURCE_MESH)
        draw_mesh((Geometry *)backend, batch);
    else
        draw_quads((Geometry *)backend, batch, values);
    backend->stats.draw_calls++;
    return true;
}

static void delete_names(Backend *backend, Resource *resource) {
    /* The name may soon stand for another buffer. */
    if (resource->kind == RESOURCE_STATIC_BATCH)
        ((Geometry *)backend)->viewed_table = 0;
    if (resource->kind == RESOURCE_STATIC_BATCH || resource->kind == RESOURCE_MESH)
        glDeleteBuffers(BUFFER_COUNT, resource->names);
    else
        gl_delete_names(resource);
}

static void destroy(Backend *backend, bool has_context) {
    Geometry *path = (Geometry *)backend;
    if (has_context) {
        glDeleteProgram(path->plain.name);
        glDeleteProgram(path->general.name);
        glDeleteProgram(path->mesh.name);
        glDeleteVertexArrays(1, &path->vertex_array);
        glDeleteFramebuffers(1, &path->copy_framebuffer);
        glDeleteBuffers(BUFFER_COUNT, path->stream);
        glDeleteTextures(COUNT_OF(path->table_views), path->table_views);
        glDeleteTextures(FORMAT_COUNT, path->pages);
    }
    gl_destroy(&path->gl, has_context);
}

static const BackendPath geometry_path = {"geometry", 1000, true,         grow_pages, upload,
                                          submit,     draw, delete_names, destroy};

GlBackend *geometry_create(const Capabilities *capabilities, Error *error) {
    if (capabilities->version < 32)
        return FAIL_NULL(error, "OpenGL %d.%d has no geometry shaders, which came in 3.2",
                         capabilities->version / 10, capabilities->version % 10);
    Geometry *path = allocate(1, sizeof *path, error);
    if (!path)
        return NULL;
    path->gl = (GlBackend){.backend.path = &geometry_path, .prepare = prepare, .link_effect = link_effect};
    return &path->gl;
}
