/* Preloaded over glibc's allocator, so that a chosen allocation fails inside any library. */
#include <errno.h>
#include <lua.h>
#include <stdbool.h>

/* NOLINTBEGIN(bugprone-reserved-identifier): glibc's names */
void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *memory, size_t size);
/* NOLINTEND(bugprone-reserved-identifier) */

static lua_Integer successes_left = -1;
static bool stays_failing, has_failed;

static bool fails(void) {
    if (successes_left != 0) {
        successes_left -= successes_left > 0;
        return false;
    }
    successes_left = stays_failing ? 0 : -1;
    errno = ENOMEM;
    return has_failed = true;
}

void *malloc(size_t size) {
    return fails() ? NULL : __libc_malloc(size);
}

void *calloc(size_t count, size_t size) {
    return fails() ? NULL : __libc_calloc(count, size);
}

void *realloc(void *memory, size_t size) {
    return fails() ? NULL : __libc_realloc(memory, size);
}

/* (count, stays, f): calls f, failing the allocation after `count`, and if `stays` every later one too.
 * Returns whether one failed, and whether f raised. */
int call_failing(lua_State *L) {
    stays_failing = lua_toboolean(L, 2);
    has_failed = false;
    successes_left = lua_tointeger(L, 1);
    int status = lua_pcall(L, 0, 0, 0);
    successes_left = -1;
    lua_pushboolean(L, has_failed);
    lua_pushboolean(L, status != 0);
    return 2;
}
