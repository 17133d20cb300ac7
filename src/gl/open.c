/* Opens a path on the current context, and answers questions about it. */
#include "base/serial.h"
#include "gl/context.h"
#include "gl/host.h"

/* Any two contexts may both have a texture of one name, but not with this for its border. */
static void marker_color(const GlBackend *gl, GLfloat color[4]) {
    uint64_t bits = hash_word(0, gl->marker_serial);
    for (int i = 0; i < 4; i++, bits >>= 8)
        color[i] = (GLfloat)(bits & 0xFF) / 256;
}

static bool start(GlBackend *gl, PathChoice path, GlOptions options, Error *error) {
    Backend *backend = &gl->backend;
    const Capabilities *capabilities = &gl->capabilities;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &backend->max_texture_size);
    bool has_any_size = capabilities->version >= 30 || glewGetExtension("GL_ARB_texture_non_power_of_two");
    backend->has_canvases = capabilities->has_framebuffers && has_any_size;
    backend->has_shaders = capabilities->has_shaders;
    gl->is_offscreen = options.is_offscreen && backend->has_canvases;

    if (options.is_hosted) {
        gl->host = host_state_create(error);
        if (!gl->host)
            return false;
        host_save(gl->host, capabilities);
        GLfloat color[4];
        gl->marker_serial = serial_next();
        marker_color(gl, color);
        gl->marker = gl_create_texture(gl, GL_TEXTURE_2D);
        glTexParameterfv(GL_TEXTURE_2D, GL_TEXTURE_BORDER_COLOR, color);
    }
    bool has_started = path == PATH_IMMEDIATE || geometry_start(gl, error);
    if (gl->host)
        host_restore(gl->host, capabilities);
    return has_started;
}

Backend *gl_open(PathChoice path, GlOptions options, Error *error) {
    Capabilities capabilities;
    if (!gl_probe(&capabilities, error))
        return NULL;
    /* GLEW may leave one behind. */
    if (!options.is_hosted)
        glGetError();
    GlBackend *gl = path == PATH_GEOMETRY ? geometry_create(&capabilities, error)
                                          : immediate_create(&capabilities, error);
    if (!gl)
        return NULL;
    gl->capabilities = capabilities;
    if (start(gl, path, options, error))
        return &gl->backend;
    gl->backend.path->destroy(&gl->backend, true);
    return NULL;
}

const char *gl_renderer_name(const Backend *backend) {
    return ((const GlBackend *)backend)->capabilities.renderer_name;
}

const char *gl_version_name(const Backend *backend) {
    return ((const GlBackend *)backend)->capabilities.version_name;
}

static GLuint bound_texture(void) {
    GLint name;
    glGetIntegerv(GL_TEXTURE_BINDING_2D, &name);
    return (GLuint)name;
}

bool gl_is_current(Backend *backend) {
    const GlBackend *gl = (const GlBackend *)backend;
    if (!glGetString(GL_VERSION) || !glIsTexture(gl->marker))
        return false;
    GLuint bound = bound_texture();
    GLfloat expected[4], found[4];
    marker_color(gl, expected);
    glBindTexture(GL_TEXTURE_2D, gl->marker);
    glGetTexParameterfv(GL_TEXTURE_2D, GL_TEXTURE_BORDER_COLOR, found);
    bool is_current = same_bytes(expected, found, sizeof found);
    /* In another context the name may be an array texture's, for instance, and then binding it has failed.
     * That context's owner must not find our error. */
    if (!is_current && bound_texture() != gl->marker)
        glGetError();
    glBindTexture(GL_TEXTURE_2D, bound);
    return is_current;
}

void gl_set_host_target(Backend *backend, HostTarget target) {
    ((GlBackend *)backend)->host_target = target;
}

void gl_host_viewport(int *width, int *height) {
    GLint viewport[4] = {0};
    glGetIntegerv(GL_VIEWPORT, viewport);
    *width = viewport[2];
    *height = viewport[3];
}
