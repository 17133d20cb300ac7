/* Preloaded, it prints the name of each GL call that tells the paths apart. With GLEW_STATUS set, glewInit
 * loads everything and then returns that number. */
#define _GNU_SOURCE
#include <GL/gl.h>
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef void (*Function)(void);

static Function real(const char *name) {
    Function (*find)(const GLubyte *);
    *(void **)&find = dlsym(dlopen("libGL.so.1", RTLD_LAZY), "glXGetProcAddress");
    return find((const GLubyte *)name);
}

/* The geometry path's programs sample the arrays on units 0 and 1, and a canvas on unit 4. */
static void print_empty_samplers(void) {
    void (*select_unit)(GLenum) = (void (*)(GLenum))real("glActiveTexture");
    static const GLenum units[] = {0, 1, 4};
    GLint active, width;
    glGetIntegerv(GL_ACTIVE_TEXTURE, &active);
    for (int i = 0; i < 3; i++) {
        select_unit(GL_TEXTURE0 + units[i]);
        glGetTexLevelParameteriv(i < 2 ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D, 0, GL_TEXTURE_WIDTH, &width);
        if (!width)
            puts("emptySampler");
    }
    select_unit((GLenum)active);
}

// clang-format off
#define TRACED(X)                                                                                            \
    X(glBegin, (GLenum mode), (mode))                                                                        \
    X(glCallList, (GLuint list), (list))                                                                     \
    X(glNewList, (GLuint list, GLenum mode), (list, mode))                                                   \
    X(glLoadMatrixf, (const GLfloat *m), (m))                                                                \
    X(glDrawElements, (GLenum mode, GLsizei count, GLenum type, const GLvoid *indices), (mode, count, type, indices)) \
    X(glDrawArraysInstanced, (GLenum mode, GLint first, GLsizei count, GLsizei times), (mode, first, count, times)) \
    X(glBindVertexArray, (GLuint array), (array))                                                            \
    X(glBufferData, (GLenum target, GLsizeiptr size, const void *data, GLenum usage), (target, size, data, usage)) \
    X(glBufferSubData, (GLenum target, GLintptr at, GLsizeiptr size, const void *data), (target, at, size, data)) \
    X(glUseProgram, (GLuint program), (program))
// clang-format on

/* NOLINTBEGIN(bugprone-macro-parentheses): lists of parameters */
#define DEFINE(name, parameters, arguments)                                                                  \
    __attribute__((visibility("default"))) void name parameters {                                            \
        puts(#name);                                                                                         \
        ((void(*) parameters)real(#name)) arguments;                                                         \
    }
/* NOLINTEND(bugprone-macro-parentheses) */
TRACED(DEFINE)

__attribute__((visibility("default"))) void glDrawArrays(GLenum mode, GLint first, GLsizei count) {
    puts(mode == GL_POINTS ? "drawPoints" : "glDrawArrays");
    if (mode == GL_POINTS)
        print_empty_samplers();
    ((void (*)(GLenum, GLint, GLsizei))real("glDrawArrays"))(mode, first, count);
}

static void *map_range(GLenum target, GLintptr at, GLsizeiptr size, GLbitfield access) {
    puts(access & GL_MAP_UNSYNCHRONIZED_BIT ? "mapUnsynchronised" : "mapAndWait");
    return ((PFNGLMAPBUFFERRANGEPROC)real("glMapBufferRange"))(target, at, size, access);
}

static GLuint create_shader(GLenum type) {
    puts(type == GL_GEOMETRY_SHADER ? "geometryShader"
         : type == GL_VERTEX_SHADER ? "vertexShader"
                                    : "fragmentShader");
    return ((PFNGLCREATESHADERPROC)real("glCreateShader"))(type);
}

/* GLEW loads every function past GL 1.1 through this. */
__attribute__((visibility("default"))) Function glXGetProcAddressARB(const GLubyte *name) {
#define ENTRY(name, parameters, arguments) {#name, (Function)(name)},
    static const struct {
        const char *name;
        Function function;
    } traced[] = {TRACED(ENTRY){"glMapBufferRange", (Function)map_range},
                  {"glCreateShader", (Function)create_shader}};
    for (size_t i = 0; i < sizeof traced / sizeof *traced; i++)
        if (strcmp((const char *)name, traced[i].name) == 0)
            return traced[i].function;
    return real((const char *)name);
}

__attribute__((visibility("default"))) GLenum glewInit(void) {
    GLenum (*init)(void);
    *(void **)&init = dlsym(dlopen("libGLEW.so", RTLD_LAZY), "glewInit");
    GLenum status = init();
    const char *forced = getenv("GLEW_STATUS");
    return forced ? (GLenum)strtol(forced, NULL, 10) : status;
}
