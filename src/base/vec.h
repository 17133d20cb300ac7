/* Growable arrays. A zeroed one is empty; setting `count` to 0 keeps its memory for reuse. */
#pragma once

#include "base/error.h"

#include <stdlib.h>

#define Vec(Item)                                                                                            \
    struct {                                                                                                 \
        Item *items; /* NOLINT(bugprone-macro-parentheses): a type */                                        \
        size_t count, capacity;                                                                              \
    }

bool vec_grow(void *items_field, size_t *capacity, size_t count, size_t extra, size_t item_size,
              Error *error);

#define vec_item_size(vec)                                                                                   \
    (sizeof *(vec)->items) /* NOLINT(bugprone-sizeof-expression): items may be pointers */

/* Makes room for `extra` more items, which may move the ones it holds. False when memory runs out. */
#define vec_reserve(vec, extra, error)                                                                       \
    (LIKELY((vec)->capacity - (vec)->count >= (size_t)(extra)) ||                                            \
     vec_grow((void *)&(vec)->items, &(vec)->capacity, (vec)->count, extra, vec_item_size(vec), error))

/* The item comes last so that it may be a compound literal. False when memory runs out. */
#define vec_push(vec, error, ...)                                                                            \
    (vec_reserve(vec, 1, error) && ((vec)->items[(vec)->count] = (__VA_ARGS__), ++(vec)->count))

#define vec_free(vec) (free((void *)(vec)->items), (vec)->items = NULL, (vec)->count = (vec)->capacity = 0)
