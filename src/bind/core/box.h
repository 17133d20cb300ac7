/* What all userdata types share: a cheap type check, closing, and raising the core's errors.
 *
 * Any Lua error is a longjmp, and any Lua allocation or table read may run a script's finaliser or
 * metamethod, which may close any object. So a binding owns nothing unanchored, reads its options first,
 * and fetches C pointers last. */
#pragma once

#include "base/error.h"
#include "bind/core/values.h"

typedef struct {
    const char *name; /* of the metatable, such as "bonsai.Font" */
    const char *noun; /* in messages, such as "font" */
    void (*release)(void *object);
} BoxType;

/* Every userdata of ours starts with one of these. */
typedef struct {
    const BoxType *type;
    void *object; /* NULL once closed */
} Box;

/* NULL if the value cannot be one of our userdata. Its type is only to be compared with ours. */
ALWAYS_INLINE Box *box_at(lua_State *L, int index) {
    return value_to_userdata(L, index, sizeof(Box));
}

/* NULL if the value is not of this type. It may be closed. */
ALWAYS_INLINE Box *box_test(lua_State *L, int index, const BoxType *type) {
    Box *box = box_at(L, index);
    return box && box->type == type ? box : NULL;
}

/* Says that the argument is of the wrong type or closed. */
_Noreturn void box_raise(lua_State *L, int index, const BoxType *type);

/* The live object of an argument. */
static inline void *box_check(lua_State *L, int index, const BoxType *type) {
    Box *box = box_test(L, index, type);
    if (UNLIKELY(!box || !box->object))
        box_raise(L, index, type);
    return box->object;
}

/* Pushes a closed box, for the caller to put an object in once nothing more can raise. */
Box *box_push(lua_State *L, const BoxType *type, int user_value_count);

/* Releases the box's object now, if it has one. */
void box_close(Box *box);

/* The collector sees only a box, so a script that makes large objects every frame would outrun it. This tells
 * it what a new one really costs, and may run finalisers. */
void charge_collector(lua_State *L, size_t bytes);

/* Makes the type's metatable, with `close`, `__close`, `__gc` and any `methods`, and leaves its method table
 * on the stack. Like every function of ours, the methods get the caller's first upvalue: the Module. */
void box_register(lua_State *L, const BoxType *type, const luaL_Reg *methods);

/* Adds functions to the table on top of the stack, with the caller's first upvalue. */
void add_functions(lua_State *L, const luaL_Reg *functions);

_Noreturn void raise_error(lua_State *L, const Error *error);

/* luaL_error, with printf's formats. */
_Noreturn void raise_message(lua_State *L, const char *format, ...) PRINTF_LIKE(2, 3);

/* lua_pushfstring, with printf's formats. It cuts its result to the length of an error's message. */
const char *push_format(lua_State *L, const char *format, ...) PRINTF_LIKE(2, 3);
