/* The bidirectional algorithm for text with no brackets, tabs or controls, which is most text. It gives ICU's
 * order in a fraction of ICU's time. */
#pragma once

#include "base/vec.h"

#include <stdint.h>

/* A run starts where the one before it ends. An empty run separates two isolates that touch. */
typedef struct {
    uint32_t end;
    uint8_t level;
} LevelRun;

typedef Vec(LevelRun) LevelRuns;

enum { LEVEL_OF_FIRST_LETTER = 0xFE };

/* Appends a run, or lengthens the last one. The caller has made room. */
static inline void level_runs_add(LevelRuns *runs, uint32_t end, uint8_t level) {
    if (!runs->count || runs->items[runs->count - 1].level != level)
        runs->count++;
    runs->items[runs->count - 1] = (LevelRun){end, level};
}

/* Fills empty `runs`. `*level` is the paragraph's: 0, 1, or LEVEL_OF_FIRST_LETTER, which is replaced. On
 * false, which is never an error, the caller asks ICU. */
bool bidi_resolve_simple(const char *text, uint32_t start, uint32_t end, uint8_t *level, LevelRuns *runs);
