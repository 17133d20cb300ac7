/* Reads the target's pixels. A host's framebuffer may be multisampled, hold linear light, and be set to read
 * from another attachment than it draws on. */
#include "gl/host.h"
#include "gl/srgb.h"

enum { ROWS_AT_ONCE = 64 };

static GLint attachment_value(GLenum attachment, GLenum name) {
    GLint value = 0;
    glGetFramebufferAttachmentParameteriv(GL_READ_FRAMEBUFFER, attachment, name, &value);
    return value;
}

static bool is_srgb(GLenum attachment) {
    return attachment_value(attachment, GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING) == GL_SRGB;
}

/* Before GL 4.4, samples can only be resolved into their own format. */
static GLenum format_of(GLenum attachment) {
    GLint bits = attachment_value(attachment, GL_FRAMEBUFFER_ATTACHMENT_RED_SIZE);
    bool has_alpha = attachment_value(attachment, GL_FRAMEBUFFER_ATTACHMENT_ALPHA_SIZE);
    bool is_float = attachment_value(attachment, GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE) == GL_FLOAT;
    switch (bits) {
    case 10: return GL_RGB10_A2;
    case 11: return GL_R11F_G11F_B10F;
    case 16: return !is_float ? GL_RGBA16 : has_alpha ? GL_RGBA16F : GL_RGB16F;
    case 32: return has_alpha ? GL_RGBA32F : GL_RGB32F;
    default: return is_srgb(attachment) ? GL_SRGB8_ALPHA8 : has_alpha ? GL_RGBA8 : GL_RGB8;
    }
}

typedef struct {
    GLuint framebuffer, renderbuffer;
} Resolved;

/* Leaves a copy of the surface with one sample to a pixel bound for reading, at the origin. */
static Resolved resolve(const GlBackend *gl, GLenum attachment) {
    int width = gl->surface.width, height = gl->surface.height;
    Resolved resolved;
    GLint hosts_renderbuffer;
    glGetIntegerv(GL_RENDERBUFFER_BINDING, &hosts_renderbuffer);
    glGenRenderbuffers(1, &resolved.renderbuffer);
    glBindRenderbuffer(GL_RENDERBUFFER, resolved.renderbuffer);
    glRenderbufferStorage(GL_RENDERBUFFER, format_of(attachment), width, height);
    glBindRenderbuffer(GL_RENDERBUFFER, (GLuint)hosts_renderbuffer);
    glGenFramebuffers(1, &resolved.framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, resolved.framebuffer);
    glFramebufferRenderbuffer(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER,
                              resolved.renderbuffer);
    glDisable(GL_SCISSOR_TEST);
    glBlitFramebuffer(gl->left, gl->bottom, gl->left + width, gl->bottom + height, 0, 0, width, height,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glEnable(GL_SCISSOR_TEST);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, resolved.framebuffer);
    return resolved;
}

static uint8_t byte_of(float value) {
    return (uint8_t)(value * 255 + 0.5f);
}

/* Light that is brighter than white is cut to white. */
static bool read_linear(Bitmap *pixels, int left, int bottom, Error *error) {
    float *floats = allocate((size_t)pixels->width * ROWS_AT_ONCE, 4 * sizeof(float), error);
    if (!floats)
        return false;
    for (int row = 0; row < pixels->height; row += ROWS_AT_ONCE) {
        int rows = min_int(ROWS_AT_ONCE, pixels->height - row);
        glReadPixels(left, bottom + row, pixels->width, rows, GL_RGBA, GL_FLOAT, floats);
        uint8_t *out = bitmap_at(pixels, 0, row);
        for (const float *in = floats; in < floats + (size_t)pixels->width * (size_t)rows * 4; in += 4) {
            float alpha = clamp_float(in[3], 0, 1);
            for (int i = 0; i < 3; i++)
                *out++ = byte_of(srgb_from_linear(clamp_float(in[i] / alpha, 0, 1)) * alpha);
            *out++ = byte_of(alpha);
        }
    }
    free(floats);
    return true;
}

static void read_bytes(Bitmap *pixels, int left, int bottom) {
    glReadPixels(left, bottom, pixels->width, pixels->height, GL_RGBA, GL_UNSIGNED_BYTE, pixels->pixels);
}

static bool read_from_host(const GlBackend *gl, Bitmap *pixels, Error *error) {
    GLint drawn, hosts_choice, sample_buffers = 0;
    glGetIntegerv(GL_DRAW_BUFFER, &drawn);
    if (drawn == GL_NONE)
        return FAIL(error, "the host's framebuffer has no colour buffer to read");
    GLenum attachment = drawn == GL_FRONT_AND_BACK ? GL_BACK : (GLenum)drawn;
    glGetIntegerv(GL_READ_BUFFER, &hosts_choice);
    glReadBuffer(attachment);

    /* With the switch off, an sRGB buffer gives the bytes that it holds. */
    bool is_encoded = false;
    if (gl->capabilities.version >= 30) {
        is_encoded = glIsEnabled(GL_FRAMEBUFFER_SRGB) && (!gl->framebuffer || is_srgb(attachment));
        glDisable(GL_FRAMEBUFFER_SRGB);
    }
    /* GL resolves a window's samples by itself. */
    if (gl->framebuffer)
        glGetIntegerv(GL_SAMPLE_BUFFERS, &sample_buffers);
    Resolved resolved = sample_buffers ? resolve(gl, attachment) : (Resolved){0};
    int left = sample_buffers ? 0 : gl->left, bottom = sample_buffers ? 0 : gl->bottom;
    bool has_read = true;
    if (gl->is_linear && !is_encoded)
        has_read = read_linear(pixels, left, bottom, error);
    else
        read_bytes(pixels, left, bottom);
    if (sample_buffers) {
        glBindFramebuffer(GL_FRAMEBUFFER, gl->framebuffer);
        glDeleteFramebuffers(1, &resolved.framebuffer);
        glDeleteRenderbuffers(1, &resolved.renderbuffer);
    }
    glReadBuffer((GLenum)hosts_choice);
    return has_read;
}

static void turn_upside_down(Bitmap *pixels) {
    for (int top = 0, bottom = pixels->height - 1; top < bottom; top++, bottom--) {
        Color *upper = (Color *)bitmap_at(pixels, 0, top), *lower = (Color *)bitmap_at(pixels, 0, bottom);
        for (int x = 0; x < pixels->width; x++) {
            Color moved = upper[x];
            upper[x] = lower[x];
            lower[x] = moved;
        }
    }
}

bool gl_read(Backend *backend, Bitmap *pixels, Error *error) {
    const GlBackend *gl = (const GlBackend *)backend;
    if (!gl->is_hosts_target)
        read_bytes(pixels, 0, 0);
    else if (!read_from_host(gl, pixels, error))
        return false;
    if (!gl->is_top_down)
        turn_upside_down(pixels);
    return true;
}
