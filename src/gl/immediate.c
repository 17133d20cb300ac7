/* The immediate path: fixed-function GL 1.1, with a glBegin and a glEnd for each run of quads on a page. */
#include "gl/program.h"
#include "gl/runs.h"

#include <limits.h>

static const char effect_fragment[] = {
#include "shaders/immediate_effect.frag.inc"
};

/* A retained resource's names: its display list, and how many runs that holds. */
enum { NAME_LIST, NAME_RUN_COUNT };

typedef struct {
    GlBackend gl;
    Vec(GLuint) pages[FORMAT_COUNT]; /* 0 until a page has pixels */
    Records records;
    Runs runs;
} Immediate;

static GLuint link_effect(const char *source, Error *error) {
    const char *fragment[] = {"#version 120\n",  effect_prelude, effect_fragment,
                              EFFECT_LINE_RESET, source,         NULL};
    return program_link((Stages){.fragment = fragment}, error);
}

static void prepare(GlBackend *gl) {
    (void)gl;
    glEnable(GL_TEXTURE_2D);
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

static void submit(Backend *backend, const Records *records) {
    ((Immediate *)backend)->records = *records;
}

/* What lasts from one quad of a run to the next. */
typedef struct {
    Point texel;
    Color color;
    size_t bytes;
} Sender;

static void send_color(Sender *sender, Color color) {
    glColor4ub(color.r, color.g, color.b, color.a);
    sender->color = color;
    sender->bytes += sizeof color;
}

static NEVER_INLINE void send_free_quad(Sender *sender, const Quad *quad, const FreeQuad *free_quad) {
    /* From the second corner, so that the quad is cut along the same diagonal as on the geometry path. */
    for (int corner = 1; corner <= 4; corner++) {
        int i = corner % 4;
        Point place = {(float)quad_u(quad) + free_quad->u[i], (float)quad_v(quad) + free_quad->v[i]};
        place = quad->tag & QUAD_SOLID ? (Point){WHITE_U, WHITE_U} : place;
        send_color(sender, free_quad->color[i]);
        glTexCoord2f(place.x * sender->texel.x, place.y * sender->texel.y);
        glVertex4f(free_quad->x[i], free_quad->y[i], 0, free_quad->w[i]);
    }
    sender->bytes += sizeof(GLfloat) * 4 * 6;
}

ALWAYS_INLINE void send_corner(float u, float v, float x, float y) {
    glTexCoord2f(u, v);
    glVertex4f(x, y, 0, 1);
}

ALWAYS_INLINE void send_painted(Sender *sender, const Quad *quad, const Paint *paint) {
    Color color = UNLIKELY(quad->tag & QUAD_UNTINTED) ? quad_color(quad, paint->color) : paint->color;
    if (color_word(color) != color_word(sender->color))
        send_color(sender, color);
    Rect area = quad_area(quad, paint->fringe), place = {WHITE_U, WHITE_U, WHITE_U, WHITE_U};
    if (!(quad->tag & QUAD_SOLID))
        place = rect_moved(area, (float)(quad_u(quad) - quad->x), (float)(quad_v(quad) - quad->y));
    place = rect_scaled(place, sender->texel.x);
    /* A corner is a point along the top edge plus a step down. */
    Point left = {paint->a * area.left + paint->x, paint->b * area.left + paint->y},
          right = {paint->a * area.right + paint->x, paint->b * area.right + paint->y},
          top = {paint->c * area.top, paint->d * area.top},
          bottom = {paint->c * area.bottom, paint->d * area.bottom};
    send_corner(place.left, place.top, left.x + top.x, left.y + top.y);
    send_corner(place.right, place.top, right.x + top.x, right.y + top.y);
    send_corner(place.right, place.bottom, right.x + bottom.x, right.y + bottom.y);
    send_corner(place.left, place.bottom, left.x + bottom.x, left.y + bottom.y);
    sender->bytes += sizeof(GLfloat) * 4 * 4;
}

/* Returns the size of a texel. */
static Point bind_sheet(Immediate *path, uint32_t sheet, const Batch *batch, bool is_filtered) {
    is_filtered &= !(sheet & QUAD_NEAREST);
    if (sheet & QUAD_CANVAS) {
        gl_bind_canvas(&path->gl, batch, is_filtered);
        return (Point){1 / (float)batch->canvas->width, 1 / (float)batch->canvas->height};
    }
    glBindTexture(
        GL_TEXTURE_2D,
        path->pages[sheet & QUAD_COLOR ? FORMAT_COLOR : FORMAT_COVERAGE].items[sheet >> QUAD_ENTRY_SHIFT]);
    gl_set_filter(GL_TEXTURE_2D, is_filtered);
    float texel = 1 / (float)path->gl.backend.page_size;
    return (Point){texel, texel};
}

/* The runs have been found. */
static void send_runs(Immediate *path, const Records *records, const Batch *batch) {
    const Runs *runs = &path->runs;
    Sender sender = {0};
    send_color(&sender, COLOR_WHITE);
    for (size_t r = 0; r < runs->runs.count; r++) {
        const TextureRun *run = &runs->runs.items[r];
        sender.texel = bind_sheet(path, run->sheet, batch, records->flags & QUAD_FILTERED);
        glBegin(GL_QUADS);
        for (uint32_t i = run->first; i < run->first + run->count; i++) {
            const Quad *quad = &records->quads[runs->order.count ? runs->order.items[i] : i];
            const void *entry = records->table + (quad->tag >> QUAD_ENTRY_SHIFT);
            if (quad->tag & QUAD_FREE)
                send_free_quad(&sender, quad, entry);
            else
                send_painted(&sender, quad, entry);
        }
        glEnd();
    }
    path->gl.backend.stats.bytes_uploaded += sender.bytes;
}

static bool find_runs(Immediate *path, const Records *records, Error *error) {
    return runs_find(&path->runs, records->quads, records->quad_count, records->table, path->gl.surface,
                     error);
}

static void send_mesh(Immediate *path, const Mesh *mesh) {
    Point texel = bind_sheet(path, 0, NULL, true);
    glBegin(GL_TRIANGLES);
    for (uint32_t i = 0; i < mesh->index_count; i++) {
        MeshVertex vertex = mesh->vertices[mesh->indices[i]];
        glTexCoord2f(vertex.u * texel.x, WHITE_U * texel.y);
        glVertex2f(vertex.x, vertex.y);
    }
    glEnd();
    path->gl.backend.stats.bytes_uploaded += sizeof(GLfloat) * 4 * mesh->index_count;
}

static bool draw_retained(Immediate *path, const Batch *batch, Error *error) {
    Resource *resource = batch->retained;
    const StaticBatch *kept = resource->kind == RESOURCE_STATIC_BATCH ? (const StaticBatch *)resource : NULL;
    if (!resource->names[NAME_LIST]) {
        Records records =
            kept ? (Records){kept->quads, kept->table, kept->quad_count, kept->table_size, kept->flags}
                 : (Records){0};
        if (kept && !find_runs(path, &records, error))
            return false;
        resource->names[NAME_LIST] = glGenLists(1);
        resource->names[NAME_RUN_COUNT] = kept ? (uint32_t)path->runs.runs.count : 1;
        glNewList(resource->names[NAME_LIST], GL_COMPILE);
        if (kept)
            send_runs(path, &records, batch);
        else
            send_mesh(path, (const Mesh *)resource);
        glEndList();
    }
    glColor4ub(batch->color.r, batch->color.g, batch->color.b, batch->color.a);
    glCallList(resource->names[NAME_LIST]);
    path->gl.backend.stats.draw_calls += resource->names[NAME_RUN_COUNT];
    path->gl.backend.stats.quads += kept ? kept->quad_count : 0;
    return true;
}

static bool draw(Backend *backend, const Batch *batch, const UniformValue *values, Error *error) {
    Immediate *path = (Immediate *)backend;
    Transform t = gl_start_batch(&path->gl, batch);
    glLoadMatrixf((GLfloat[]){t.a, t.b, 0, t.p, t.c, t.d, 0, t.q, 0, 0, 0, 0, t.x, t.y, 0, t.w});
    if (batch->retained)
        return draw_retained(path, batch, error);

    Records records = path->records;
    records.quads += batch->first;
    records.quad_count = batch->count;
    if (!find_runs(path, &records, error))
        return false;
    if (batch->shader)
        effect_use(&path->gl, batch, values);
    send_runs(path, &records, batch);
    if (batch->shader)
        glUseProgram(0);
    backend->stats.draw_calls += path->runs.runs.count;
    backend->stats.quads += batch->count;
    return true;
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
    runs_free(&path->runs);
    gl_destroy(&path->gl, has_context);
}

static const BackendPath immediate_path = {"immediate", 64,   false,        grow_pages, upload,
                                           submit,      draw, delete_names, destroy};

GlBackend *immediate_create(const Capabilities *capabilities, Error *error) {
    if (!capabilities->has_fixed_function)
        return FAIL_NULL(error, "the context (OpenGL %s) has no fixed-function pipeline",
                         capabilities->version_name);
    Immediate *path = allocate(1, sizeof *path, error);
    if (!path)
        return NULL;
    path->gl = (GlBackend){
        .backend = {.path = &immediate_path, .max_pages = INT_MAX, .max_table_size = MOST_TABLE_TEXELS},
        .prepare = prepare,
        .link_effect = link_effect};
    return &path->gl;
}
