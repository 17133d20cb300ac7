/* What both paths do alike: textures, and aiming at, clearing and reading the window or a canvas. */
#include "base/hash.h"
#include "gl/context.h"
#include "gl/host.h"
#include "gl/program.h"

#include <math.h>

enum { NAME_TEXTURE, NAME_FRAMEBUFFER };

void gl_set_filter(GLenum target, bool is_filtered) {
    glTexParameteri(target, GL_TEXTURE_MIN_FILTER, is_filtered ? GL_LINEAR : GL_NEAREST);
    glTexParameteri(target, GL_TEXTURE_MAG_FILTER, is_filtered ? GL_LINEAR : GL_NEAREST);
}

GLuint gl_create_texture(const GlBackend *gl, GLenum target) {
    GLuint name;
    glGenTextures(1, &name);
    glBindTexture(target, name);
    GLint clamp = gl->capabilities.version >= 12 ? GL_CLAMP_TO_EDGE : GL_CLAMP;
    glTexParameteri(target, GL_TEXTURE_WRAP_S, clamp);
    glTexParameteri(target, GL_TEXTURE_WRAP_T, clamp);
    gl_set_filter(target, true);
    return name;
}

const void *gl_unpack(const Bitmap *pixels, Area area) {
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, pixels->width);
    return bitmap_at(pixels, area.x, area.y);
}

void gl_bind_texture(GlBackend *gl, Texture *texture) {
    GLuint *name = &texture->resource.names[NAME_TEXTURE];
    if (*name) {
        glBindTexture(GL_TEXTURE_2D, *name);
        return;
    }
    *name = gl_create_texture(gl, GL_TEXTURE_2D);
    const Image *image = texture->image;
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, texture->width, texture->height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 image ? gl_unpack(&image->bitmap, (Area){0}) : NULL);
    if (image)
        gl->backend.stats.bytes_uploaded += (size_t)texture->width * (size_t)texture->height * 4;
}

void gl_bind_canvas(GlBackend *gl, const Batch *batch, bool is_filtered) {
    gl_bind_texture(gl, batch->canvas);
    gl_set_filter(GL_TEXTURE_2D, is_filtered);
    if (!batch->shrinks_canvas)
        return;
    if (!batch->canvas->has_mipmaps)
        glGenerateMipmap(GL_TEXTURE_2D);
    batch->canvas->has_mipmaps = true;
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
}

void gl_delete_names(Resource *resource) {
    if (resource->kind == RESOURCE_SHADER) {
        glDeleteProgram(resource->names[0]);
    } else {
        glDeleteTextures(1, &resource->names[NAME_TEXTURE]);
        if (resource->names[NAME_FRAMEBUFFER])
            glDeleteFramebuffers(1, &resource->names[NAME_FRAMEBUFFER]);
    }
    memset(resource->names, 0, sizeof resource->names);
}

static bool aim_at_texture(GlBackend *gl, Texture *texture, Error *error) {
    GLuint *names = texture->resource.names;
    if (!names[NAME_FRAMEBUFFER]) {
        gl_bind_texture(gl, texture);
        glGenFramebuffers(1, &names[NAME_FRAMEBUFFER]);
        glBindFramebuffer(GL_FRAMEBUFFER, names[NAME_FRAMEBUFFER]);
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, names[NAME_TEXTURE], 0);
        if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
            gl_delete_names(&texture->resource);
            return FAIL(error, "the driver cannot draw on a texture of %d by %d pixels", texture->width,
                        texture->height);
        }
    }
    texture->has_mipmaps = false;
    gl->framebuffer = names[NAME_FRAMEBUFFER];
    return true;
}

static Texture *stand_in_for_window(GlBackend *gl, Surface surface) {
    if (gl->screen.width != surface.width || gl->screen.height != surface.height) {
        gl_delete_names(&gl->screen.resource);
        gl->screen.width = surface.width;
        gl->screen.height = surface.height;
    }
    return &gl->screen;
}

static bool end(Backend *backend, Error *error) {
    GlBackend *gl = (GlBackend *)backend;
    if (gl->host) {
        /* GL's error flag is the host's to read. */
        host_restore(gl->host, &gl->capabilities);
        return true;
    }
    if (gl->framebuffer)
        glBindFramebuffer(GL_FRAMEBUFFER, 0);
    /* A driver may keep a flag for each kind of error. A lost context never runs out of them. */
    GLenum status = glGetError();
    for (int flags = 8; status != GL_NO_ERROR && flags && glGetError() != GL_NO_ERROR;)
        flags--;
    return status == GL_NO_ERROR ||
           FAIL(error, "OpenGL reported %s (0x%04X)",
                status == GL_OUT_OF_MEMORY ? "that it is out of memory" : "an error", status);
}

static bool begin(Backend *backend, Texture *canvas, Surface surface, Error *error) {
    GlBackend *gl = (GlBackend *)backend;
    gl->surface = surface;
    gl->framebuffer = 0;
    gl->left = gl->bottom = 0;
    if (gl->host)
        host_save(gl->host, &gl->capabilities);
    if (!canvas && gl->is_offscreen)
        canvas = stand_in_for_window(gl, surface);
    gl->is_top_down = canvas || gl->host_target.is_top_down;
    if (canvas && !aim_at_texture(gl, canvas, error)) {
        end(backend, &(Error){0});
        return false;
    }
    if (!canvas && gl->host)
        host_target(gl->host, &gl->framebuffer, &gl->left, &gl->bottom);
    if (gl->capabilities.has_framebuffers)
        glBindFramebuffer(GL_FRAMEBUFFER, gl->framebuffer);
    glViewport(gl->left, gl->bottom, surface.width, surface.height);
    glDisable(GL_DITHER);
    glEnable(GL_BLEND);
    glEnable(GL_SCISSOR_TEST);
    gl->scissor.left = NAN;
    gl->blend = -1;
    gl->prepare(gl);
    return true;
}

static void set_scissor(GlBackend *gl, Rect box) {
    if (same_bytes(&box, &gl->scissor, sizeof box))
        return;
    gl->scissor = box;
    box = rect_intersection(box, (Rect){0, 0, (float)gl->surface.width, (float)gl->surface.height});
    int bottom = gl->is_top_down ? (int)box.top : gl->surface.height - (int)box.bottom;
    glScissor(gl->left + (int)box.left, gl->bottom + bottom, max_int((int)(box.right - box.left), 0),
              max_int((int)(box.bottom - box.top), 0));
}

static void clear(Backend *backend, Color color) {
    set_scissor((GlBackend *)backend, EVERYWHERE);
    glClearColor((float)color.r / 255, (float)color.g / 255, (float)color.b / 255, (float)color.a / 255);
    glClear(GL_COLOR_BUFFER_BIT);
}

Transform gl_start_batch(GlBackend *gl, const Batch *batch) {
    if (gl->blend != (int)batch->blend)
        glBlendFunc(batch->blend == BLEND_MULTIPLY ? GL_DST_COLOR : GL_ONE,
                    batch->blend == BLEND_ADD ? GL_ONE : GL_ONE_MINUS_SRC_ALPHA);
    gl->blend = (int)batch->blend;
    set_scissor(gl, batch->scissor);
    float across = 2 / (float)gl->surface.width,
          down = (gl->is_top_down ? 2.0f : -2.0f) / (float)gl->surface.height;
    Transform to_clip = {across, 0, 0, down, -1, gl->is_top_down ? -1 : 1, 0, 0, 1};
    return transform_product(&to_clip, &batch->view);
}

static void read_pixels(Backend *backend, Bitmap *pixels) {
    const GlBackend *gl = (const GlBackend *)backend;
    glReadPixels(gl->left, gl->bottom, pixels->width, pixels->height, GL_RGBA, GL_UNSIGNED_BYTE,
                 pixels->pixels);
    for (int top = 0, bottom = pixels->height - 1; !gl->is_top_down && top < bottom; top++, bottom--) {
        Color *upper = (Color *)bitmap_at(pixels, 0, top), *lower = (Color *)bitmap_at(pixels, 0, bottom);
        for (int x = 0; x < pixels->width; x++) {
            Color moved = upper[x];
            upper[x] = lower[x];
            lower[x] = moved;
        }
    }
}

const BackendCommon gl_common = {begin, end, clear, read_pixels, effect_compile};
