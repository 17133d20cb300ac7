#include "text/shape/run_cache.h"

#include "text/unicode/utf8.h"

enum { CACHE_BYTES = 4 << 20 };

_Static_assert(sizeof(RunKeyHead) == 32, "a key has no padding");

static bool joins(uint32_t c) {
    return properties_of(c).flags & CHARACTER_JOINS;
}

/* HarfBuzz looks at the text around a run only to join cursive letters. */
static inline bool joins_across(const RunText *run, uint32_t at) {
    return at > run->context_start && at < run->context_end && run->text[at - 1] != ' ' &&
           run->text[at] != ' ' && joins(utf8_before(run->text, run->context_start, at)) &&
           joins(utf8_at(run->text, at, run->context_end));
}

bool run_cache_prepare(Cache *cache, const RunText *run, bool *is_allowed, Error *error) {
    *is_allowed =
        route_is_open(ROUTE_WORD_CACHE) && !joins_across(run, run->start) && !joins_across(run, run->end);
    return cache->arena_size || cache_init(cache, CACHE_BYTES, error);
}

void run_cache_add(Cache *cache, const CacheKey *key, uint32_t start, const Glyph *glyphs, size_t count,
                   bool from_shortcut) {
    CachedRun *run = key->body_size > LONGEST_CACHED_RUN
                         ? NULL
                         : cache_insert(cache, key, sizeof *run + count * sizeof *glyphs);
    if (!run)
        return;
    *run = (CachedRun){(uint32_t)count, from_shortcut};
    for (size_t i = 0; i < count; i++) {
        run->glyphs[i] = glyphs[i];
        run->glyphs[i].cluster -= start;
    }
}

bool run_cache_append(const CachedRun *run, uint32_t start, Glyphs *glyphs, Error *error) {
    uint32_t count = run->count;
    if (!vec_reserve(glyphs, count, error))
        return false;
    Glyph *out = glyphs->items + glyphs->count;
    for (uint32_t i = 0; i < count; i++) {
        out[i] = run->glyphs[i];
        out[i].cluster += start;
    }
    glyphs->count += count;
    route_note(ROUTE_WORD_CACHE);
    return true;
}
