/* Linked into a copy of the module with --wrap, so that one chosen allocation of ours, or of Lua's, fails. */
#include <errno.h>
#include <hb.h>
#include <lauxlib.h>
#include <stdbool.h>

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker's names */
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *memory, size_t size);
hb_buffer_t *__real_hb_buffer_create(void);

/* How many more will succeed. Negative once one has failed, or if none is to. */
static lua_Integer ours_left = -1, luas_left = -1;

static bool fails(void) {
    if (ours_left-- != 0)
        return false;
    errno = ENOMEM;
    return true;
}

__attribute__((used)) void *__wrap_malloc(size_t size) {
    return fails() ? NULL : __real_malloc(size);
}

__attribute__((used)) void *__wrap_calloc(size_t count, size_t size) {
    return fails() ? NULL : __real_calloc(count, size);
}

__attribute__((used)) void *__wrap_realloc(void *memory, size_t size) {
    return fails() ? NULL : __real_realloc(memory, size);
}

__attribute__((used)) hb_buffer_t *__wrap_hb_buffer_create(void) {
    return fails() ? hb_buffer_get_empty() : __real_hb_buffer_create();
}
/* NOLINTEND(bugprone-reserved-identifier) */

static lua_Alloc plain_allocator;

/* Twice in a row, because Lua collects its garbage and tries again. */
static void *failing_allocator(void *data, void *memory, size_t old_size, size_t size) {
    if (size > (memory ? old_size : 0) && luas_left >= -1 && luas_left-- <= 0)
        return NULL;
    return plain_allocator(data, memory, old_size, size);
}

/* (whose, count, f): calls f, failing the allocation after `count` of "ours" or of "lua". Returns whether
 * there were that many, and then what pcall would. */
static int call_failing(lua_State *L) {
    bool is_luas = luaL_checkoption(L, 1, NULL, (const char *[]){"ours", "lua", NULL});
    lua_Integer *left = is_luas ? &luas_left : &ours_left;
    void *data;
    plain_allocator = lua_getallocf(L, &data);
    *left = luaL_checkinteger(L, 2);
    if (is_luas)
        lua_setallocf(L, failing_allocator, data);
    int status = lua_pcall(L, 0, 1, 0);
    lua_setallocf(L, plain_allocator, data);
    lua_pushboolean(L, *left < 0);
    *left = -1;
    lua_pushboolean(L, status == LUA_OK);
    lua_pushvalue(L, -3);
    return 3;
}

__attribute__((visibility("default"))) int luaopen_bonsai_failing(lua_State *L) {
    lua_pushcfunction(L, call_failing);
    return 1;
}
