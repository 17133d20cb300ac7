/* Finds out what the current context can do. */
#include "gl/context.h"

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
