/* Whole files. An error names the file and the system's reason. */
#pragma once

#include "base/error.h"

#include <stdint.h>

typedef struct {
    uint8_t *data; /* from malloc, with a NUL after its last byte */
    size_t size;
} Bytes;

/* Refuses anything but a regular file of at most MAX_FILE_BYTES. */
bool file_read(const char *path, Bytes *bytes, Error *error);

/* Writes beside `path` and renames, so that a failure leaves any old file whole. */
bool file_write(const char *path, const void *data, size_t size, Error *error);
