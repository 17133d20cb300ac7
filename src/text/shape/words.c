#include "text/shape/words.h"

#include "text/shape/shortcut/shortcut.h"
#include "text/unicode/utf8.h"

/* After a miss this many bytes are shaped together, since each call of HarfBuzz has a cost. */
enum { LEAST_BATCH = 512 };

typedef struct {
    Cache *cache;
    hb_buffer_t **buffer;
    const RunStyle *style;
    const RunText *run;
    Glyphs *glyphs;
    RunKeyHead head;
    bool splits;
} WordShaper;

/* A mark or a joiner belongs with the space before it. */
static bool starts_word(const RunText *run, uint32_t at) {
    Properties properties = properties_of(utf8_at(run->text, at, run->end));
    return !(properties.flags & (CHARACTER_MARK | CHARACTER_INVISIBLE)) &&
           properties_start_cluster(properties);
}

/* A word has the space that follows it. */
static uint32_t word_end(const WordShaper *shaper, uint32_t at) {
    const RunText *run = shaper->run;
    for (const char *space; shaper->splits && (space = memchr(run->text + at, ' ', run->end - at));) {
        at = (uint32_t)(space - run->text) + 1;
        if (at == run->end || starts_word(run, at))
            return at;
    }
    return run->end;
}

/* Shapes the word at `*at` and some after it, caches each, and moves `*at` past them. */
static bool shape_batch(const WordShaper *shaper, uint32_t *at, Error *error) {
    RunText batch = *shaper->run;
    batch.start = batch.end = *at;
    while (batch.end < shaper->run->end && batch.end - batch.start < LEAST_BATCH)
        batch.end = word_end(shaper, batch.end);
    Glyphs *glyphs = shaper->glyphs;
    size_t next = glyphs->count;
    if (!shaper_append(shaper->buffer, shaper->style, &batch, glyphs, error))
        return false;
    for (uint32_t end; *at < batch.end; *at = end) {
        size_t first = next;
        end = word_end(shaper, *at);
        while (next < glyphs->count && glyphs->items[next].cluster < end)
            next++;
        CacheKey key = run_key(&shaper->head, batch.text, *at, end);
        if (!cache_find(shaper->cache, &key))
            run_cache_add(shaper->cache, &key, *at, glyphs->items + first, next - first, false);
    }
    return true;
}

/* Numbers seldom come twice, and the shortcut shapes them sooner than a cache finds them. */
static bool shape_number(const WordShaper *shaper, uint32_t start, uint32_t end) {
    RunText number = {.text = shaper->run->text, .start = start, .end = end};
    return number.text[start] >= '0' && number.text[start] <= '9' &&
           shortcut_append_number(shaper->style, &number, shaper->glyphs);
}

static bool shape_words(const WordShaper *shaper, Error *error) {
    const RunText *run = shaper->run;
    for (uint32_t at = run->start; at < run->end;) {
        uint32_t end = word_end(shaper, at);
        if (shaper->splits && shape_number(shaper, at, end)) {
            at = end;
            continue;
        }
        CacheKey key = run_key(&shaper->head, run->text, at, end);
        const CachedRun *word = cache_find(shaper->cache, &key);
        if (word ? !run_cache_append(word, at, shaper->glyphs, error) : !shape_batch(shaper, &at, error))
            return false;
        if (word)
            at = end;
    }
    return true;
}

bool words_shape(Cache *cache, hb_buffer_t **buffer, const RunStyle *style, const RunText *run,
                 Glyphs *glyphs, Error *error) {
    bool uses_cache;
    if (!run_cache_prepare(cache, run, &uses_cache, error))
        return false;
    if (!uses_cache)
        return shaper_append(buffer, style, run, glyphs, error);
    bool has_words =
        run->end - run->start > 1 && memchr(run->text + run->start, ' ', run->end - run->start - 1);
    WordShaper shaper = {cache,
                         buffer,
                         style,
                         run,
                         glyphs,
                         run_key_head(style),
                         has_words && shortcut_splits_at_spaces(style)};
    return shape_words(&shaper, error);
}
