#include "font/outline/face_internal.h"

#include FT_MODULE_H
#include FT_SIZES_H

#include <string.h>

/* Parts of FreeType crash, or hint wrongly for good, after a failed allocation. So the first failure gives up
 * a reserve to let it finish, and is reported afterwards. */
enum { RESERVE_BYTES = 1 << 20 };

static void *resize_block(FT_Memory memory, long old_size, long size, void *block) {
    (void)old_size;
    void *resized = realloc(block, (size_t)size);
    if (resized)
        return resized;
    FaceStore *store = memory->user;
    store->lacked_memory = true;
    free(store->reserve);
    store->reserve = NULL;
    return realloc(block, (size_t)size);
}

static void *allocate_block(FT_Memory memory, long size) {
    return resize_block(memory, 0, size, NULL);
}

static void free_block(FT_Memory memory, void *block) {
    (void)memory;
    free(block);
}

FaceStore *face_store_create(Error *error) {
    FaceStore *store = allocate(1, sizeof *store, error);
    if (!store)
        return NULL;
    store->references = 1;
    store->memory = (struct FT_MemoryRec_){store, allocate_block, free_block, resize_block};
    if (FT_New_Library(&store->memory, &store->freetype) == 0) {
        FT_Add_Default_Modules(store->freetype);
        FT_Set_Default_Properties(store->freetype);
    }
    if (face_store_had_memory(store, error))
        return store;
    face_store_release(store);
    return NULL;
}

void face_store_release(FaceStore *store) {
    if (!store || --store->references)
        return;
    FT_Done_Library(store->freetype);
    free(store->reserve);
    free(store);
}

bool face_store_had_memory(FaceStore *store, Error *error) {
    if (!store->reserve)
        store->reserve = malloc(RESERVE_BYTES);
    if (!store->lacked_memory)
        return store->reserve || FAIL_MEMORY(error);
    store->lacked_memory = false;
    /* A size remembers that it could not be prepared for hinting. */
    for (Face *face = store->first_face; face; face = face->next) {
        for (int i = 0; i < KEPT_SIZE_COUNT; i++)
            if (face->sizes[i].object)
                FT_Done_Size(face->sizes[i].object);
        memset(face->sizes, 0, sizeof face->sizes);
    }
    return FAIL_MEMORY(error);
}
