#include "gl/context.h"
#include "gl/host.h"

#include "base/serial.h"

#include <stdio.h>

/* GLEW loads some core functions only if the driver also lists them as extensions, which Apple's does not. */
static void load_unlisted_functions(int version) {
    if (version < 30 ||
        (glGenVertexArrays && glGenFramebuffers && glMapBufferRange &&
         (version < 32 || (glProvokingVertex && glFenceSync)) && (version < 33 || glBindSampler) &&
         (version < 41 || glGenProgramPipelines) && (version < 45 || glClipControl)))
        return;
    GLboolean was_experimental = glewExperimental;
    glewExperimental = GL_TRUE;
    glewInit();
    glewExperimental = was_experimental;
}

bool gl_probe(Capabilities *capabilities, Error *error) {
    const char *version = (const char *)glGetString(GL_VERSION);
    if (!version)
        return FAIL(error, "no OpenGL context is current");
    /* GLEW loads OpenGL first. It then fails if it was built for GLX and the context is EGL's, or the other
     * way round, but we use nothing of either. */
    GLenum status = glewInit();
    if (status != GLEW_OK && !GLEW_VERSION_1_1)
        return FAIL(error, "cannot load OpenGL %s: %s", version, (const char *)glewGetErrorString(status));
    char *rest;
    long major = strtol(version, &rest, 10);
    if (major < 1 || *rest != '.')
        return FAIL(error, "the context is %s, and desktop OpenGL is needed", version);

    *capabilities = (Capabilities){.version = (int)(major * 10 + strtol(rest + 1, NULL, 10))};
    load_unlisted_functions(capabilities->version);
    GLint profile = GL_CONTEXT_COMPATIBILITY_PROFILE_BIT, flags = 0;
    if (capabilities->version >= 32)
        glGetIntegerv(GL_CONTEXT_PROFILE_MASK, &profile);
    if (capabilities->version >= 30)
        glGetIntegerv(GL_CONTEXT_FLAGS, &flags);
    capabilities->has_fixed_function =
        !(profile & GL_CONTEXT_CORE_PROFILE_BIT) && !(flags & GL_CONTEXT_FLAG_FORWARD_COMPATIBLE_BIT) &&
        (capabilities->version != 31 || glewGetExtension("GL_ARB_compatibility"));
    capabilities->has_framebuffers =
        capabilities->version >= 30 || glewGetExtension("GL_ARB_framebuffer_object");
    capabilities->has_pipelines =
        capabilities->version >= 41 || glewGetExtension("GL_ARB_separate_shader_objects");
    GLint units = 0; /* GL 2.1 promises only two */
    if (capabilities->version >= 21)
        glGetIntegerv(GL_MAX_TEXTURE_IMAGE_UNITS, &units);
    capabilities->has_shaders = units >= UNIT_COUNT;
    snprintf(capabilities->version_name, sizeof capabilities->version_name, "%s", version);
    snprintf(capabilities->renderer_name, sizeof capabilities->renderer_name, "%s",
             (const char *)glGetString(GL_RENDERER));
    return true;
}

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

void gl_destroy(GlBackend *gl, bool has_context) {
    if (has_context) {
        glDeleteTextures(1, &gl->marker);
        gl_delete_names(&gl->screen.resource);
    }
    free(gl->host);
    free(gl);
}

const char *gl_renderer_name(const Backend *backend) {
    return ((const GlBackend *)backend)->capabilities.renderer_name;
}

const char *gl_version_name(const Backend *backend) {
    return ((const GlBackend *)backend)->capabilities.version_name;
}

bool gl_is_current(Backend *backend) {
    const GlBackend *gl = (const GlBackend *)backend;
    if (!glGetString(GL_VERSION) || !glIsTexture(gl->marker))
        return false;
    GLint bound;
    GLfloat expected[4], found[4];
    marker_color(gl, expected);
    glGetIntegerv(GL_TEXTURE_BINDING_2D, &bound);
    glBindTexture(GL_TEXTURE_2D, gl->marker);
    glGetTexParameterfv(GL_TEXTURE_2D, GL_TEXTURE_BORDER_COLOR, found);
    glBindTexture(GL_TEXTURE_2D, (GLuint)bound);
    return same_bytes(expected, found, sizeof found);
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
