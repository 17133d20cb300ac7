/* A font file's bytes, safe from whatever happens to the file afterwards.
 *
 * A small file is read at once. A large one is read a block at a time as FreeType asks, and never mapped,
 * because a mapped file that someone truncates kills the process. Once a large file has changed on disk, the
 * blocks that were not yet read cannot be had. */
#pragma once

#include "base/file.h"

#include <stdio.h>

enum { STAMP_SIZE, STAMP_LENGTH = 5 };

typedef struct FontFile {
    Bytes bytes;
    int references;
    /* Of a large file. */
    FILE *stream;
    bool *has_block;
    uint64_t stamp[STAMP_LENGTH];
} FontFile;

/* Both give the caller a reference. */
FontFile *font_file_open(const char *path, Error *error);
FontFile *font_file_copy(const void *data, size_t size, Error *error);
/* Takes NULL too. */
void font_file_release(FontFile *file);

/* That part of `bytes`, read if need be. NULL if it is past the end or cannot be had. */
const uint8_t *font_file_at(FontFile *file, size_t offset, size_t size);

/* The same, for a caller that keeps its own copy: a long part of a large file is not stored twice. */
bool font_file_read(FontFile *file, size_t offset, size_t size, void *into);

bool font_files_equal(const FontFile *a, const FontFile *b);
