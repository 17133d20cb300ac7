/* Finding the image file that a BMFont names. */
#pragma once

#include "base/reader.h"

typedef struct {
    char *path; /* from malloc */
    Bytes bytes;
} PageFile;

/* Looks for `name` from the folder of the descriptor at `font_path`. `is_given` says that the name comes from
 * the script, and not from the descriptor. The caller frees both parts of the result, even after a failure.
 */
bool page_file_find(PageFile *file, const FileReader *reader, const char *name, bool is_given,
                    const char *font_path, Error *error);
