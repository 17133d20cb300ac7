#include "base/vec.h"

#include <stdint.h>
#include <string.h>

NEVER_INLINE bool vec_grow(void *items_field, size_t *capacity, size_t count, size_t extra, size_t item_size,
                           Error *error) {
    size_t most = SIZE_MAX / 4 / item_size;
    if (extra > most || count > most - extra)
        return FAIL_MEMORY(error);
    size_t wanted = *capacity + *capacity / 2 + 16;
    if (wanted < count + extra)
        wanted = count + extra;

    /* The field is a pointer to some other type, so it may only be reached as bytes. */
    void *items;
    memcpy(&items, items_field, sizeof items);
    items = realloc(items, wanted * item_size);
    if (!items)
        return FAIL_MEMORY(error);
    memcpy(items_field, &items, sizeof items);
    *capacity = wanted;
    return true;
}
