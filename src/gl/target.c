/* Makes the window or a canvas the target of GL, and sets the state that a batch needs there. */
#include "base/hash.h"
#include "gl/context.h"
#include "gl/host.h"
#include "gl/srgb.h"

#include <math.h>

static bool target_texture(GlBackend *gl, Texture *texture, Error *error) {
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

bool gl_end(Backend *backend, Error *error) {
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

bool gl_begin(GlBackend *gl, Texture *canvas, Surface surface, Error *error) {
    gl->surface = surface;
    gl->framebuffer = 0;
    gl->left = gl->bottom = 0;
    if (gl->host)
        host_save(gl->host, &gl->capabilities);
    if (!canvas && gl->is_offscreen)
        canvas = stand_in_for_window(gl, surface);
    gl->is_top_down = canvas || gl->host_target.is_top_down;
    if (canvas && !target_texture(gl, canvas, error)) {
        gl_end(&gl->backend, &(Error){0});
        return false;
    }
    gl->is_hosts_target = !canvas && gl->host;
    gl->is_linear = gl->is_hosts_target && gl->host_target.color_space == COLOR_SPACE_LINEAR;
    if (gl->is_hosts_target)
        host_find_target(gl->host, gl);
    if (gl->capabilities.has_framebuffers)
        glBindFramebuffer(GL_FRAMEBUFFER, gl->framebuffer);
    glViewport(gl->left, gl->bottom, surface.width, surface.height);
    glDisable(GL_DITHER);
    glEnable(GL_BLEND);
    glEnable(GL_SCISSOR_TEST);
    gl->scissor.left = NAN;
    gl->blend = -1;
    gl->tests_depth = false;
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

void gl_clear(Backend *backend, Color color) {
    GlBackend *gl = (GlBackend *)backend;
    set_scissor(gl, EVERYWHERE);
    float alpha = (float)color.a / 255,
          rgb[] = {(float)color.r / 255, (float)color.g / 255, (float)color.b / 255};
    for (int i = 0; i < 3 && gl->is_linear && alpha > 0; i++)
        rgb[i] = linear_from_srgb(rgb[i] / alpha) * alpha;
    glClearColor(rgb[0], rgb[1], rgb[2], alpha);
    glClear(GL_COLOR_BUFFER_BIT);
}

ToClip to_clip_after(const ToClip *to_clip, const Transform *first) {
    const Transform *f = first;
    Plane z = to_clip->z;
    return (ToClip){transform_product(&to_clip->xyw, f),
                    {z.a * f->a + z.b * f->b + z.c * f->p, z.a * f->c + z.b * f->d + z.c * f->q,
                     z.a * f->x + z.b * f->y + z.c * f->w}};
}

ToClip gl_start_batch(GlBackend *gl, const Batch *batch) {
    bool tests_depth = batch->tests_depth && gl->is_hosts_target;
    if (gl->tests_depth != tests_depth)
        (tests_depth ? glEnable : glDisable)(GL_DEPTH_TEST);
    gl->tests_depth = tests_depth;
    if (gl->blend != (int)batch->blend)
        glBlendFunc(batch->blend == BLEND_MULTIPLY ? GL_DST_COLOR : GL_ONE,
                    batch->blend == BLEND_ADD ? GL_ONE : GL_ONE_MINUS_SRC_ALPHA);
    gl->blend = (int)batch->blend;
    set_scissor(gl, batch->scissor);
    float across = 2 / (float)gl->surface.width,
          down = (gl->is_top_down ? 2.0f : -2.0f) / (float)gl->surface.height;
    ToClip to_clip = {{across, 0, 0, down, -1, gl->is_top_down ? -1 : 1, 0, 0, 1},
                      tests_depth ? batch->depth : (Plane){0}};
    return to_clip_after(&to_clip, &(Transform){1, 0, 0, 1, batch->shift.x, batch->shift.y, 0, 0, 1});
}

void gl_destroy(GlBackend *gl, bool has_context) {
    if (has_context) {
        glDeleteTextures(1, &gl->marker);
        gl_delete_names(&gl->screen.resource);
    }
    free(gl->host);
    free(gl);
}
