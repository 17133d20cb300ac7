/* A Lua library for scripts inside a host: `mess(x, y, width, height)` leaves the current context in a state
 * that would spoil a careless renderer, and `snapshot()` reads its state into a table. */
#include <GL/glew.h>
#include <lauxlib.h>

#include <stdbool.h>
#include <stdlib.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

enum { UNITS = 12 };

static int version(void) {
    char *rest;
    long major = strtol((const char *)glGetString(GL_VERSION), &rest, 10);
    return (int)(major * 10 + strtol(rest + 1, NULL, 10));
}

static bool has_fixed_function(void) {
    GLint mode;
    glGetIntegerv(GL_MATRIX_MODE, &mode);
    return glGetError() == GL_NO_ERROR;
}

static GLuint new_texture(GLenum target) {
    GLuint name;
    glGenTextures(1, &name);
    glBindTexture(target, name);
    return name;
}

static void mess_fixed_function(void) {
    static const GLenum features[] = {GL_ALPHA_TEST,    GL_LIGHTING,      GL_FOG,       GL_POLYGON_STIPPLE,
                                      GL_TEXTURE_GEN_S, GL_TEXTURE_GEN_T, GL_COLOR_SUM, GL_CLIP_PLANE0};
    static const GLubyte black[128] = {0};
    for (size_t i = 0; i < COUNT_OF(features); i++)
        glEnable(features[i]);
    glAlphaFunc(GL_GREATER, 0.9f);
    glPolygonStipple(black);
    glClipPlane(GL_CLIP_PLANE0, (GLdouble[]){0, 0, 0, -1});
    glSecondaryColor3f(0, 1, 0);
    glColor4f(0.1f, 0.2f, 0.3f, 0.4f);
    glShadeModel(GL_FLAT);
    glPixelTransferf(GL_RED_SCALE, 0.5f);
    glPolygonMode(GL_BACK, GL_POINT);
    for (GLenum unit = 0; unit < 2; unit++) {
        glActiveTexture(GL_TEXTURE0 + unit);
        new_texture(GL_TEXTURE_2D);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, black);
        glEnable(unit ? GL_TEXTURE_2D : GL_TEXTURE_3D);
        glTexEnvi(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, GL_REPLACE);
        glMatrixMode(GL_TEXTURE);
        glScalef(3, 2, 1);
    }
    glMatrixMode(GL_PROJECTION);
    glRotatef(30, 0, 0, 1);
}

static void mess_objects(void) {
    static const GLenum targets[] = {GL_ARRAY_BUFFER, GL_ELEMENT_ARRAY_BUFFER, GL_PIXEL_PACK_BUFFER,
                                     GL_PIXEL_UNPACK_BUFFER};
    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        GLuint buffer;
        glGenBuffers(1, &buffer);
        glBindBuffer(targets[i], buffer);
    }
    for (GLuint unit = 0; unit < UNITS; unit++) {
        glActiveTexture(GL_TEXTURE0 + unit);
        if (unit > 1)
            new_texture(GL_TEXTURE_2D);
        if (version() >= 31) {
            new_texture(GL_TEXTURE_2D_ARRAY);
            new_texture(GL_TEXTURE_BUFFER);
        }
        if (version() >= 33) {
            GLuint sampler;
            glGenSamplers(1, &sampler);
            glBindSampler(unit, sampler);
        }
    }
    if (has_fixed_function()) {
        GLuint program = glCreateProgram(), shader = glCreateShader(GL_FRAGMENT_SHADER);
        glShaderSource(shader, 1, (const char *[]){"void main() { gl_FragColor = vec4(1.0); }"}, NULL);
        glCompileShader(shader);
        glAttachShader(program, shader);
        glLinkProgram(program);
        glUseProgram(program);
    }
    glBlendEquationSeparate(GL_FUNC_REVERSE_SUBTRACT, GL_MAX);
}

/* As an engine with post-processing does. */
static void draw_offscreen(void) {
    GLuint framebuffers[2], renderbuffer;
    glGenFramebuffers(2, framebuffers);
    glGenRenderbuffers(1, &renderbuffer);
    glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, 400, 300);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffers[0]);
    glFramebufferRenderbuffer(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, renderbuffer);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffers[1]);
}

static int mess(lua_State *L) {
    static const GLenum features[] = {GL_BLEND,        GL_CULL_FACE,      GL_DEPTH_TEST,    GL_STENCIL_TEST,
                                      GL_SCISSOR_TEST, GL_COLOR_LOGIC_OP, GL_POLYGON_SMOOTH};
    static const GLenum stores[] = {GL_UNPACK_ROW_LENGTH,  GL_UNPACK_SKIP_ROWS,    GL_UNPACK_SKIP_PIXELS,
                                    GL_UNPACK_SKIP_IMAGES, GL_UNPACK_IMAGE_HEIGHT, GL_UNPACK_ALIGNMENT,
                                    GL_PACK_ROW_LENGTH,    GL_PACK_SKIP_ROWS,      GL_PACK_SKIP_PIXELS,
                                    GL_PACK_ALIGNMENT};
    GLint box[4];
    for (int i = 0; i < 4; i++)
        box[i] = (GLint)luaL_checkinteger(L, i + 1);
    glViewport(box[0], box[1], box[2], box[3]);
    glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
    if (has_fixed_function())
        mess_fixed_function();
    if (version() >= 21)
        mess_objects();
    if (version() >= 31) {
        draw_offscreen();
        glEnable(GL_RASTERIZER_DISCARD);
        glEnable(GL_PRIMITIVE_RESTART);
        glEnable(GL_FRAMEBUFFER_SRGB);
        glColorMaski(1, GL_TRUE, GL_FALSE, GL_FALSE, GL_TRUE);
    }
    if (version() >= 45)
        glClipControl(GL_UPPER_LEFT, GL_ZERO_TO_ONE);
    for (size_t i = 0; i < COUNT_OF(features); i++)
        glEnable(features[i]);
    for (size_t i = 0; i < COUNT_OF(stores); i++)
        glPixelStorei(stores[i], 8);
    glBlendFunc(GL_ZERO, GL_SRC_COLOR);
    glCullFace(GL_FRONT_AND_BACK);
    glDepthFunc(GL_NEVER);
    glStencilFunc(GL_NEVER, 0, 0);
    glScissor(1, 2, 3, 4);
    glLogicOp(GL_INVERT);
    if (version() >= 31) {
        glColorMaski(0, GL_FALSE, GL_TRUE, GL_FALSE, GL_FALSE);
        glDisablei(GL_BLEND, 1);
    } else {
        glColorMask(GL_FALSE, GL_TRUE, GL_FALSE, GL_FALSE);
    }
    if (version() >= 40)
        glBlendFunci(1, GL_ONE, GL_DST_ALPHA);
    glActiveTexture(GL_TEXTURE1);
    GLenum error = glGetError();
    return error ? luaL_error(L, "GL error %d while making a mess", (int)error) : 0;
}

/* Sets a field of the table to the numbers, unless this context lacks the state. */
static void record(lua_State *L, const char *kind, GLenum name, int index, const GLfloat numbers[64]) {
    if (glGetError() != GL_NO_ERROR)
        return;
    lua_pushfstring(L, "%s %d %d", kind, (int)name, index);
    lua_pushlstring(L, (const char *)numbers, 64 * sizeof *numbers);
    lua_rawset(L, -3);
}

/* Asks for every value that GL's enumerations could name, so no list here can be as forgetful as the
 * renderer's. */
static void record_all(lua_State *L, int unit) {
    static const GLenum ranges[][2] = {{0x0B00, 0x0E00}, {0x2A00, 0x4008}, {0x8000, 0x9400}};
    for (size_t i = 0; i < COUNT_OF(ranges); i++) {
        for (GLenum name = ranges[i][0]; name < ranges[i][1]; name++) {
            GLfloat numbers[1024] = {0};
            if (name == GL_TIMESTAMP || (name >= 0x9047 && name <= 0x904B) ||
                (name >= 0x87FB && name <= 0x87FD))
                continue; /* the clock, and free memory */
            glGetFloatv(name, numbers);
            record(L, "state", name, unit, numbers);
        }
    }
}

static int snapshot(lua_State *L) {
    static const GLenum bindings[] = {GL_TEXTURE_BINDING_2D,
                                      GL_TEXTURE_BINDING_2D_ARRAY,
                                      GL_TEXTURE_BINDING_BUFFER,
                                      GL_SAMPLER_BINDING,
                                      GL_TEXTURE_2D,
                                      GL_TEXTURE_3D,
                                      GL_TEXTURE_MATRIX};
    static const GLenum indexed[] = {GL_COLOR_WRITEMASK, GL_BLEND, GL_BLEND_SRC_RGB, GL_BLEND_DST_RGB};
    lua_newtable(L);
    lua_pushinteger(L, glGetError());
    lua_setfield(L, -2, "error");
    GLint active;
    glGetIntegerv(GL_ACTIVE_TEXTURE, &active);
    record_all(L, active - GL_TEXTURE0);
    for (int unit = 0; unit < (version() >= 21 ? UNITS : 2); unit++) {
        glActiveTexture(GL_TEXTURE0 + (GLenum)unit);
        for (size_t i = 0; i < COUNT_OF(bindings); i++) {
            GLfloat numbers[64] = {0};
            glGetFloatv(bindings[i], numbers);
            record(L, "unit", bindings[i], unit, numbers);
        }
        GLfloat mode[64] = {0};
        glGetTexEnvfv(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, mode);
        record(L, "unit", GL_TEXTURE_ENV_MODE, unit, mode);
    }
    glActiveTexture((GLenum)active);
    for (size_t i = 0; i < COUNT_OF(indexed) && version() >= 30; i++) {
        GLint values[4] = {0};
        glGetIntegeri_v(indexed[i], 1, values);
        record(L, "buffer", indexed[i], 1,
               (GLfloat[64]){(float)values[0], (float)values[1], (float)values[2], (float)values[3]});
    }
    return 1;
}

__attribute__((visibility("default"))) int luaopen_gl_state(lua_State *L) {
    static const luaL_Reg functions[] = {{"mess", mess}, {"snapshot", snapshot}, {NULL, NULL}};
    glewInit(); /* where GLEW is static, this library has a copy of its own */
    luaL_newlib(L, functions);
    return 1;
}
