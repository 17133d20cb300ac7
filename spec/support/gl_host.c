/* A Lua library that plays an engine: it opens a context, makes targets of many kinds, and reads what they
 * really hold. */
#define SDL_MAIN_HANDLED
#include <GL/glew.h>
#include <SDL.h>
#include <lauxlib.h>

enum { WIDTH = 200, HEIGHT = 100 };

static int open_context(lua_State *L) {
#ifndef _WIN32
    SDL_setenv("SDL_VIDEODRIVER", "offscreen", 1);
#endif
    SDL_Init(SDL_INIT_VIDEO);
    SDL_Window *window = SDL_CreateWindow("", 0, 0, WIDTH, HEIGHT, SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN);
    if (!window || !SDL_GL_CreateContext(window))
        return luaL_error(L, "%s", SDL_GetError());
    glewInit();
    return 0;
}

static void attach(GLenum attachment, GLenum format, int samples) {
    GLuint renderbuffer;
    glGenRenderbuffers(1, &renderbuffer);
    glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, WIDTH, HEIGHT);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, renderbuffer);
}

/* target(format, samples, ...): two black attachments and a depth buffer. The rest name the attachment of
 * each draw buffer, or -1 for none. */
static int target(lua_State *L) {
    static const char *const names[] = {"bytes", "srgb", "half", "packed", NULL};
    static const GLenum formats[] = {GL_RGBA8, GL_SRGB8_ALPHA8, GL_RGBA16F, GL_R11F_G11F_B10F};
    GLenum format = formats[luaL_checkoption(L, 1, NULL, names)];
    GLenum buffers[2] = {GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1};
    int samples = (int)luaL_checkinteger(L, 2), count = lua_gettop(L) > 3 ? 2 : 1;
    GLuint framebuffer;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    attach(GL_COLOR_ATTACHMENT0, format, samples);
    attach(GL_COLOR_ATTACHMENT1, format, samples);
    attach(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, samples);
    glViewport(0, 0, WIDTH, HEIGHT);
    glDrawBuffers(2, buffers);
    glClearColor(0, 0, 0, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    for (int i = 0; i < count; i++) {
        lua_Integer attachment = luaL_checkinteger(L, 3 + i);
        buffers[i] = attachment < 0 ? GL_NONE : GL_COLOR_ATTACHMENT0 + (GLenum)attachment;
    }
    glDrawBuffers(count, buffers);
    return 0;
}

/* stored(attachment, x, y): the red, green and blue that a pixel holds, with y down. */
static int stored(lua_State *L) {
    GLfloat color[4];
    glReadBuffer(GL_COLOR_ATTACHMENT0 + (GLenum)luaL_checkinteger(L, 1));
    glReadPixels((GLint)luaL_checkinteger(L, 2), HEIGHT - 1 - (GLint)luaL_checkinteger(L, 3), 1, 1, GL_RGBA,
                 GL_FLOAT, color);
    for (int i = 0; i < 3; i++)
        lua_pushnumber(L, color[i]);
    return 3;
}

/* wall(depth, reversed): fills the depth buffer. Reversed depth runs from 1 at the eye to 0, in clip space
 * too. */
static int wall(lua_State *L) {
    glClearDepth(luaL_checknumber(L, 1));
    glClear(GL_DEPTH_BUFFER_BIT);
    glDepthFunc(lua_toboolean(L, 2) ? GL_GREATER : GL_LESS);
    glClipControl(GL_LOWER_LEFT, lua_toboolean(L, 2) ? GL_ZERO_TO_ONE : GL_NEGATIVE_ONE_TO_ONE);
    return 0;
}

static int use_deleted_program(lua_State *L) {
    GLuint program = glCreateProgram(), shader = glCreateShader(GL_FRAGMENT_SHADER);
    glShaderSource(shader, 1, (const char *[]){"void main() { gl_FragColor = vec4(1.0); }"}, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glLinkProgram(program);
    glUseProgram(program);
    glDeleteProgram(program);
    lua_pushinteger(L, program);
    return 1;
}

static int integer(lua_State *L) {
    static const char *const names[] = {"program",    "drawBuffer0",  "drawBuffer1",
                                        "readBuffer", "renderbuffer", NULL};
    static const GLenum queries[] = {GL_CURRENT_PROGRAM, GL_DRAW_BUFFER0, GL_DRAW_BUFFER1, GL_READ_BUFFER,
                                     GL_RENDERBUFFER_BINDING};
    GLint value;
    glGetIntegerv(queries[luaL_checkoption(L, 1, NULL, names)], &value);
    lua_pushinteger(L, value);
    return 1;
}

static int error_flag(lua_State *L) {
    lua_pushinteger(L, glGetError());
    return 1;
}

__attribute__((visibility("default"))) int luaopen_gl_host(lua_State *L) {
    static const luaL_Reg functions[] = {{"open", open_context}, {"target", target},
                                         {"stored", stored},     {"wall", wall},
                                         {"integer", integer},   {"useDeletedProgram", use_deleted_program},
                                         {"error", error_flag},  {NULL, NULL}};
    luaL_newlib(L, functions);
    return 1;
}
