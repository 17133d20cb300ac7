/* What a script cannot see or do for itself: the heap's size, GL's objects, and a second Lua state. */
#include <GL/glew.h>
#include <lauxlib.h>
#include <lualib.h>
#include <malloc.h>

#ifdef _WIN32
static size_t allocated_bytes(void) {
    size_t bytes = 0;
    for (_HEAPINFO entry = {0}; _heapwalk(&entry) == _HEAPOK;)
        bytes += entry._useflag == _USEDENTRY ? entry._size : 0;
    return bytes;
}
#else
/* NOLINTNEXTLINE(bugprone-reserved-identifier): ASan's */
__attribute__((weak)) size_t __sanitizer_get_current_allocated_bytes(void);

static size_t allocated_bytes(void) {
    struct mallinfo2 heap = mallinfo2();
    return __sanitizer_get_current_allocated_bytes ? __sanitizer_get_current_allocated_bytes()
                                                   : heap.uordblks + heap.hblkhd;
}
#endif

static int heap_bytes(lua_State *L) {
    lua_pushinteger(L, (lua_Integer)allocated_bytes());
    return 1;
}

/* In the current context, among the names up to the argument. */
static int count_gl_objects(lua_State *L) {
    if (!glIsBuffer) /* a static GLEW is not the one that the module has started */
        glewInit();
    GLint profile;
    glGetIntegerv(GL_CONTEXT_PROFILE_MASK, &profile);
    lua_Integer count = 0;
    for (GLuint name = (GLuint)luaL_checkinteger(L, 1); name > 0; name--)
        count += glIsTexture(name) + glIsBuffer(name) + glIsFramebuffer(name) + glIsVertexArray(name) +
                 glIsProgram(name) + glIsShader(name) +
                 (!(profile & GL_CONTEXT_CORE_PROFILE_BIT) && glIsList(name));
    lua_pushinteger(L, count);
    return 1;
}

/* Runs code in the state and returns its result as a string, or with no code closes the state. */
static int use_state(lua_State *L) {
    lua_State *other = lua_touserdata(L, lua_upvalueindex(1));
    if (lua_isnone(L, 1)) {
        lua_close(other);
        return 0;
    }
    lua_settop(other, 0);
    int failed = luaL_loadstring(other, luaL_checkstring(L, 1)) || lua_pcall(other, 0, 1, 0);
    size_t size;
    const char *result = luaL_tolstring(other, -1, &size);
    lua_pushlstring(L, result, size);
    return failed ? lua_error(L) : 1;
}

static int new_state(lua_State *L) {
    lua_State *other = luaL_newstate();
    luaL_openlibs(other);
    lua_pushlightuserdata(L, other);
    lua_pushcclosure(L, use_state, 1);
    return 1;
}

int luaopen_probes(lua_State *L) {
    static const luaL_Reg functions[] = {{"heapBytes", heap_bytes},
                                         {"countGlObjects", count_gl_objects},
                                         {"newState", new_state},
                                         {NULL, NULL}};
    luaL_newlib(L, functions);
    return 1;
}
