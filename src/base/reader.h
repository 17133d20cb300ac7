/* A script's own way to get files, such as from a game's archive. */
#pragma once

#include "base/file.h"

typedef struct {
    /* Leaves `bytes->data` NULL, and succeeds, if there is no such file. It may run any of the script's code.
     */
    bool (*read)(void *context, const char *path, Bytes *bytes, Error *error);
    void *context;
} FileReader;
