/* Keeps the glyphs of short runs of text: words, and items that are shaped in several pieces. */
#pragma once

#include "base/cache.h"
#include "base/routes.h"
#include "text/shape/shaper.h"

enum { LONGEST_CACHED_RUN = 512 /* bytes; longer text is seldom seen twice */ };

/* All that the glyphs depend on but the text. */
typedef struct {
    uint64_t source_serial, language;
    uint32_t script;
    uint8_t direction;
    bool spaced, is_item, borrows_spaces;
    double space_advance; /* where it borrows spaces */
} RunKeyHead;

typedef struct {
    uint32_t count;
    bool from_shortcut;
    Glyph glyphs[]; /* their clusters count from the run's start */
} CachedRun;

/* Sets `*is_allowed` to whether the run's glyphs may come from the cache, which may be a zeroed one. */
bool run_cache_prepare(Cache *cache, const RunText *run, bool *is_allowed, Error *error);

static inline RunKeyHead run_key_head(const RunStyle *style) {
    return (RunKeyHead){style->source->serial, (uintptr_t)style->language, style->script,
                        (uint8_t)style->direction, .spaced = style->spaced};
}

static inline CacheKey run_key(const RunKeyHead *head, const char *text, uint32_t start, uint32_t end) {
    return cache_key(head, sizeof *head, text + start, end - start);
}

/* The key is not in the cache. Its text starts at the offset `start`, as it does for run_cache_append. */
void run_cache_add(Cache *cache, const CacheKey *key, uint32_t start, const Glyph *glyphs, size_t count,
                   bool from_shortcut);

bool run_cache_append(const CachedRun *run, uint32_t start, Glyphs *glyphs, Error *error);
