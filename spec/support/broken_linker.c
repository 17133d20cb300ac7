/* Preloaded, it makes a driver that cannot link geometry shaders: each one loses its main. */
#define _GNU_SOURCE
#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>
#include <dlfcn.h>
#include <string.h>

typedef void (*Function)(void);

static Function real(const char *name) {
    Function (*find)(const GLubyte *);
    *(void **)&find = dlsym(dlopen("libGL.so.1", RTLD_LAZY), "glXGetProcAddress");
    return find((const GLubyte *)name);
}

static void shader_source(GLuint shader, GLsizei count, const GLchar *const *pieces, const GLint *lengths) {
    static const GLchar *const empty = "#version 150\nvoid unused() {}\n";
    GLint type;
    ((PFNGLGETSHADERIVPROC)real("glGetShaderiv"))(shader, GL_SHADER_TYPE, &type);
    if (type == GL_GEOMETRY_SHADER)
        ((PFNGLSHADERSOURCEPROC)real("glShaderSource"))(shader, 1, &empty, NULL);
    else
        ((PFNGLSHADERSOURCEPROC)real("glShaderSource"))(shader, count, pieces, lengths);
}

/* GLEW loads every function through this. */
__attribute__((visibility("default"))) Function glXGetProcAddressARB(const GLubyte *name) {
    return strcmp((const char *)name, "glShaderSource") == 0 ? (Function)shader_source
                                                             : real((const char *)name);
}
