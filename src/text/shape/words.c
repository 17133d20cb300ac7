#include "text/shape/words.h"

#include "base/routes.h"
#include "text/shape/shortcut/shortcut.h"
#include "text/unicode/utf8.h"

enum {
    CACHE_BYTES = 4 << 20,
    LONGEST_WORD = 512, /* bytes; longer text is seldom seen twice */
    LEAST_BATCH =
        512, /* bytes that are shaped together after a miss, since each call of HarfBuzz has a cost */
};

typedef struct {
    uint64_t source_serial, language, script_and_direction;
} WordKeyHead;

typedef struct {
    uint32_t count;
    Glyph glyphs[]; /* their clusters count from the word's start */
} ShapedWord;

typedef struct {
    Cache *cache;
    hb_buffer_t **buffer;
    const RunStyle *style;
    const RunText *run;
    Glyphs *glyphs;
    WordKeyHead head;
    bool splits;
} WordShaper;

static bool joins(uint32_t c) {
    return properties_of(c).flags & CHARACTER_JOINS;
}

/* HarfBuzz looks at the text around a run only to join cursive letters. */
static bool joins_across(const RunText *run, uint32_t at) {
    return at > run->context_start && at < run->context_end && run->text[at - 1] != ' ' &&
           run->text[at] != ' ' && joins(utf8_before(run->text, run->context_start, at)) &&
           joins(utf8_at(run->text, at, run->context_end));
}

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

static CacheKey key_of(const WordShaper *shaper, uint32_t start, uint32_t end) {
    return cache_key(&shaper->head, sizeof shaper->head, shaper->run->text + start, end - start);
}

static void remember(const WordShaper *shaper, uint32_t start, uint32_t end, const Glyph *glyphs,
                     uint32_t count) {
    if (end - start > LONGEST_WORD)
        return;
    CacheKey key = key_of(shaper, start, end);
    ShapedWord *word = cache_find(shaper->cache, &key)
                           ? NULL
                           : cache_insert(shaper->cache, &key, sizeof *word + count * sizeof *glyphs);
    if (!word)
        return;
    word->count = count;
    for (uint32_t i = 0; i < count; i++) {
        word->glyphs[i] = glyphs[i];
        word->glyphs[i].cluster -= start;
    }
}

/* Shapes the word at `*at` and some after it, remembers each, and moves `*at` past them. */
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
        remember(shaper, *at, end, glyphs->items + first, (uint32_t)(next - first));
    }
    return true;
}

/* Numbers seldom come twice, and the shortcut shapes them sooner than a cache finds them. */
static bool shape_number(const WordShaper *shaper, uint32_t start, uint32_t end) {
    RunText number = {.text = shaper->run->text, .start = start, .end = end};
    return number.text[start] >= '0' && number.text[start] <= '9' &&
           shortcut_append_number(shaper->style, &number, shaper->glyphs);
}

static bool append_word(const ShapedWord *word, uint32_t start, Glyphs *glyphs, Error *error) {
    if (!vec_reserve(glyphs, word->count, error))
        return false;
    Glyph *out = glyphs->items + glyphs->count;
    for (uint32_t i = 0; i < word->count; i++) {
        out[i] = word->glyphs[i];
        out[i].cluster += start;
    }
    glyphs->count += word->count;
    route_note(ROUTE_WORD_CACHE);
    return true;
}

static inline bool shape_words(WordShaper *shaper, Error *error) {
    const RunText *run = shaper->run;
    if (UNLIKELY(!route_is_open(ROUTE_WORD_CACHE) || joins_across(run, run->start) ||
                 joins_across(run, run->end)))
        return shaper_append(shaper->buffer, shaper->style, run, shaper->glyphs, error);
    for (uint32_t at = run->start; at < run->end;) {
        uint32_t end = word_end(shaper, at);
        if (shaper->splits && shape_number(shaper, at, end)) {
            at = end;
            continue;
        }
        CacheKey key = key_of(shaper, at, end);
        const ShapedWord *word = cache_find(shaper->cache, &key);
        if (word ? !append_word(word, at, shaper->glyphs, error) : !shape_batch(shaper, &at, error))
            return false;
        if (word)
            at = end;
    }
    return true;
}

static uint32_t next_space(const RunText *run, uint32_t at) {
    const char *space = memchr(run->text + at, ' ', run->end - at);
    return space ? (uint32_t)(space - run->text) : run->end;
}

bool words_shape(Cache *cache, hb_buffer_t **buffer, const RunStyle *style, const RunText *run,
                 const Glyph *space, Glyphs *glyphs, Error *error) {
    if (!cache->arena_size && !cache_init(cache, CACHE_BYTES, error))
        return false;
    RunText part = *run;
    WordShaper shaper = {
        cache,
        buffer,
        style,
        &part,
        glyphs,
        .head = {style->source->serial, (uintptr_t)style->language,
                 (uint64_t)style->script << 32 | (uint32_t)style->direction << 1 | style->spaced},
        .splits = !space && next_space(run, run->start) + 1 < run->end && shortcut_splits_at_spaces(style)};
    for (; part.start < run->end; part.start = part.end + 1) {
        part.end = space ? next_space(run, part.start) : run->end;
        if ((part.start < part.end && !shape_words(&shaper, error)) ||
            (part.end < run->end &&
             !vec_push(glyphs, error, (Glyph){space->id, 0, space->advance, part.end, 0})))
            return false;
    }
    return true;
}
