/* Changes the case of text by a language's rules. */
#pragma once

#include "text/style.h"

/* A zeroed one is ready. */
typedef struct {
    Vec(char) result;
    struct UCaseMap *map;
    char map_language[64];
} CaseMapper;

/* Replaces `result`. `change` is not CASE_NONE, and `language` is a BCP 47 tag or empty. */
bool case_map(CaseMapper *mapper, const char *text, uint32_t length, TextCase change, const char *language,
              Error *error);
void case_mapper_free(CaseMapper *mapper);

/* ICU's C interface does not tell which bytes became which, so a caller walks the two texts side by side.
 * This takes the offset in `result` of what the character `given` became, and returns its end. A mark goes
 * with the letter before it, and so becomes nothing. */
uint32_t case_result_end(const CaseMapper *mapper, uint32_t at, uint32_t given, TextCase change);
