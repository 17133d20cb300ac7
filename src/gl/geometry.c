#include "gl/geometry.h"

/* A static batch's one buffer holds its table and then its quads. */
enum { NAME_BUFFER };

static void bind_pages(const Geometry *path, PageFormat format) {
    glActiveTexture(GL_TEXTURE0 + (format == FORMAT_COLOR ? UNIT_PICTURES : UNIT_COVERAGE));
    glBindTexture(GL_TEXTURE_2D_ARRAY, path->pages[format]);
}

static GLenum pixel_format(PageFormat format) {
    return format == FORMAT_COLOR ? GL_RGBA : GL_RED;
}

static void create_pages(Geometry *path, PageFormat format, int size, size_t count) {
    bind_pages(path, format);
    path->pages[format] = gl_create_texture(&path->gl, GL_TEXTURE_2D_ARRAY);
    path->is_filtered[format] = true;
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, format == FORMAT_COLOR ? GL_RGBA8 : GL_R8, size, size,
                 (GLsizei)count, 0, pixel_format(format), GL_UNSIGNED_BYTE, NULL);
}

bool geometry_start(GlBackend *gl, Error *error) {
    Geometry *path = (Geometry *)gl;
    if (!geometry_link_programs(path, false, error))
        return false;
    glGenVertexArrays(1, &path->vertex_array);
    glGenFramebuffers(1, &path->copy_framebuffer);
    glGenTextures(COUNT_OF(path->table_views), path->table_views);
    glGenBuffers(1, &path->records.name);
    glGenBuffers(1, &path->mesh_parts.name);
    glGenBuffers(1, &path->mesh_vertices.name);
    stream_renew(&path->mesh_vertices, 0);

    /* Every sampler has a texture from the start. */
    for (PageFormat format = 0; format < FORMAT_COUNT; format++)
        create_pages(path, format, 1, 1);
    path->blank = gl_create_texture(gl, GL_TEXTURE_2D);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    glGenTextures(1, &path->mesh_view);
    glBindTexture(GL_TEXTURE_BUFFER, path->mesh_view);
    glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32F, path->mesh_vertices.name);

    GLint most_texels;
    glGetIntegerv(GL_MAX_ARRAY_TEXTURE_LAYERS, &gl->backend.max_pages);
    glGetIntegerv(GL_MAX_TEXTURE_BUFFER_SIZE, &most_texels);
    /* Read as colours, the table has four times as many texels. */
    gl->backend.max_table_size = (size_t)min_int(most_texels / 4, MOST_TABLE_TEXELS);
    return true;
}

static bool begin(Backend *backend, Texture *canvas, Surface surface, Error *error) {
    Geometry *path = (Geometry *)backend;
    if (!gl_begin(&path->gl, canvas, surface, error))
        return false;
    if (path->gl.is_linear && !geometry_link_programs(path, true, error)) {
        gl_end(backend, &(Error){0});
        return false;
    }
    path->bound = (BoundState){0};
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
    glBindTexture(GL_TEXTURE_2D, path->blank);
    return true;
}

static bool end(Backend *backend, Error *error) {
    Geometry *path = (Geometry *)backend;
    stream_end_flush(&path->records);
    stream_end_flush(&path->mesh_parts);
    return gl_end(backend, error);
}

/* The old pages are copied on the GPU, so growing waits for nothing. */
static bool grow_pages(Backend *backend, PageFormat format, size_t capacity, Error *error) {
    Geometry *path = (Geometry *)backend;
    GLuint old = path->pages[format];
    int size = backend->page_size;
    (void)error;
    create_pages(path, format, size, capacity);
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

static size_t records_texels(const Records *records) {
    return records->table_size + records->quad_count;
}

static bool submit(Backend *backend, const Records *records, Error *error) {
    Geometry *path = (Geometry *)backend;
    Texel *room = stream_map(&path->records, records_texels(records), backend->max_table_size, error);
    if (!room)
        return false;
    memcpy(room, records->table, records->table_size * sizeof(Texel));
    memcpy(room + records->table_size, records->quads, records->quad_count * sizeof(Quad));
    glUnmapBuffer(GL_ARRAY_BUFFER);
    path->first_quad = path->records.first + records->table_size;
    path->submitted_flags = records->flags;
    backend->stats.bytes_uploaded += records_texels(records) * sizeof(Texel);
    return true;
}

/* Nearest sampling is quicker in software, and the same where texels are pixels. */
static void set_filter(Geometry *path, bool is_filtered) {
    for (PageFormat format = 0; format < FORMAT_COUNT; format++) {
        if (path->is_filtered[format] != is_filtered) {
            bind_pages(path, format);
            gl_set_filter(GL_TEXTURE_2D_ARRAY, is_filtered);
            path->is_filtered[format] = is_filtered;
        }
    }
}

/* Quads in a buffer that also holds their table. */
typedef struct {
    GLuint buffer;
    size_t first_entry, first_quad, count;
    uint32_t flags;
} Points;

static void draw_points(Geometry *path, const Batch *batch, const UniformValue *values, Points points) {
    bool is_plain = !(points.flags & (QUAD_COLOR | QUAD_FREE | QUAD_NEAREST));
    Program program = path->programs[path->gl.is_linear][is_plain ? PROGRAM_PLAIN : PROGRAM_GENERAL];
    if (batch->shader)
        program = program_of(effect_use(&path->gl, batch, values));
    set_filter(path, points.flags & QUAD_FILTERED);
    geometry_use_program(path, &program, batch);
    geometry_use_table(path, &program, points.buffer, points.first_entry);
    if (path->bound.vertices != points.buffer) {
        glBindBuffer(GL_ARRAY_BUFFER, points.buffer);
        glVertexAttribIPointer(0, 4, GL_UNSIGNED_INT, sizeof(Quad), NULL);
    }
    path->bound.vertices = points.buffer;
    glDrawArrays(GL_POINTS, (GLint)points.first_quad, (GLsizei)points.count);
    path->gl.backend.stats.quads += points.count;
    path->gl.backend.stats.draw_calls++;
}

static bool draw_quads(Backend *backend, const Batch *batch, const UniformValue *values, Error *error) {
    Geometry *path = (Geometry *)backend;
    (void)error;
    draw_points(path, batch, values,
                (Points){path->records.name, path->records.first, path->first_quad + batch->first,
                         batch->count, path->submitted_flags});
    return true;
}

static bool draw_static(Backend *backend, const Batch *batch, Error *error) {
    const Records *records = &batch->static_batch->records;
    GLuint *buffer = &batch->static_batch->resource.names[NAME_BUFFER];
    (void)error;
    if (!*buffer) {
        size_t size = records_texels(records) * sizeof(Texel);
        glGenBuffers(1, buffer);
        glBindBuffer(GL_ARRAY_BUFFER, *buffer);
        glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)size, records->table, GL_STATIC_DRAW);
        backend->stats.bytes_uploaded += size;
    }
    draw_points((Geometry *)backend, batch, NULL,
                (Points){*buffer, 0, records->table_size, records->quad_count, records->flags});
    return true;
}

static void trim(Backend *backend) {
    Geometry *path = (Geometry *)backend;
    stream_renew(&path->records, 0);
    stream_renew(&path->mesh_parts, 0);
    stream_renew(&path->mesh_vertices, 0);
}

static void delete_names(Backend *backend, Resource *resource) {
    if (resource->kind == RESOURCE_STATIC_BATCH) {
        /* The name may soon stand for another buffer. */
        ((Geometry *)backend)->viewed_table = 0;
        glDeleteBuffers(1, &resource->names[NAME_BUFFER]);
    } else if (resource->kind != RESOURCE_MESH) {
        gl_delete_names(resource);
    }
}

static void destroy(Backend *backend, bool has_context) {
    Geometry *path = (Geometry *)backend;
    if (has_context) {
        for (ProgramKind kind = 0; kind < PROGRAM_COUNT; kind++) {
            glDeleteProgram(path->programs[false][kind].name);
            glDeleteProgram(path->programs[true][kind].name);
        }
        glDeleteVertexArrays(1, &path->vertex_array);
        glDeleteFramebuffers(1, &path->copy_framebuffer);
        stream_delete(&path->records);
        stream_delete(&path->mesh_parts);
        stream_delete(&path->mesh_vertices);
        glDeleteTextures(
            4, (GLuint[]){path->table_views[0], path->table_views[1], path->mesh_view, path->blank});
        glDeleteTextures(FORMAT_COUNT, path->pages);
    }
    gl_destroy(&path->gl, has_context);
}

const BackendPath geometry_path = {
    .name = "geometry",
    .least_static_quads = 1000,
    .has_one_draw_call = true,
    .begin = begin,
    .end = end,
    .clear = gl_clear,
    .read = gl_read,
    .compile = geometry_compile,
    .grow_pages = grow_pages,
    .upload = upload,
    .submit = submit,
    .draw_quads = draw_quads,
    .draw_static = draw_static,
    .draw_meshes = geometry_draw_meshes,
    .trim = trim,
    .delete_names = delete_names,
    .destroy = destroy,
};

GlBackend *geometry_create(const Capabilities *capabilities, Error *error) {
    if (capabilities->version < 32)
        return FAIL_NULL(error, "OpenGL %d.%d has no geometry shaders, which came in 3.2",
                         capabilities->version / 10, capabilities->version % 10);
    Geometry *path = allocate(1, sizeof *path, error);
    if (!path)
        return NULL;
    path->gl.backend.path = &geometry_path;
    return &path->gl;
}
