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

/* file_write in two steps, for a set of files that must all be written before any replaces an old one. */
typedef struct {
    char *path, *temporary; /* both NULL once committed or discarded */
} StagedFile;

bool file_stage(StagedFile *file, const char *path, const void *data, size_t size, Error *error);
/* Discards the file if it fails. */
bool file_commit(StagedFile *file, Error *error);
void file_discard(StagedFile *file);

bool file_exists(const char *path);

/* What follows the last slash or backslash, as paths inside files come from any system. */
const char *path_last_part(const char *path);
