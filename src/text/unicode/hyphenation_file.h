/* Checks a hyph_*.dic file and rewrites it for libhyphen, which trusts whatever it reads. */
#pragma once

#include "base/vec.h"

enum { MAX_HYPHENATION_BYTES = 16 << 20 };

typedef Vec(char) PatternText;

/* Fills empty `patterns` with the file's rules in UTF-8, one to a line. The caller frees it either way. */
bool hyphenation_file_read(const char *bytes, size_t size, PatternText *patterns, Error *error);
