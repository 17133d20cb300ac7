#include "text/unicode/hyphenation.h"

#include "base/hash.h"
#include "base/os.h"
#include "text/unicode/characters.h"
#include "text/unicode/hyphenation_file.h"
#include "text/unicode/properties.h"
#include "text/unicode/utf8.h"

#include <hyphen.h>
#include <string.h>

enum {
    LONGEST_WORD = 96,     /* in characters; a longer one is not hyphenated */
    MEMORY_FOR_A_BYTE = 32 /* of patterns: what libhyphen takes at its peak, with some to spare */
};

struct Hyphenation {
    HyphenDict *dictionary;
    uint64_t file_hash;
    Hyphenation *next;
};

static bool load(Hyphenation *hyphenation, PatternText *patterns, Error *error) {
    /* libhyphen ends the process if an allocation fails, so the memory is asked for first. */
    void *volatile room = allocate(patterns->count, MEMORY_FOR_A_BYTE, error);
    if (!room)
        return false;
    free(room);
    FILE *stream = os_open_memory(patterns->items, patterns->count);
    if (!stream)
        return FAIL(error, "out of memory, or no room for a temporary file");
    hyphenation->dictionary = hnj_hyphen_load_file(stream);
    fclose(stream);
    return hyphenation->dictionary || FAIL_MEMORY(error);
}

Hyphenation *hyphenation_open(Hyphenation **first, const void *bytes, size_t size, Error *error) {
    uint64_t file_hash = hash_bytes(0, bytes, size);
    for (Hyphenation *known = *first; known; known = known->next)
        if (known->file_hash == file_hash)
            return known;
    Hyphenation *hyphenation = allocate(1, sizeof *hyphenation, error);
    PatternText patterns = {0};
    bool loaded = hyphenation && hyphenation_file_read(bytes, size, &patterns, error) &&
                  load(hyphenation, &patterns, error);
    vec_free(&patterns);
    if (!loaded) {
        free(hyphenation);
        return NULL;
    }
    hyphenation->file_hash = file_hash;
    hyphenation->next = *first;
    return *first = hyphenation;
}

void hyphenation_free_all(Hyphenation *first) {
    for (Hyphenation *next; first; first = next) {
        next = first->next;
        hnj_hyphen_free(first->dictionary);
        free(first);
    }
}

/* A word as the patterns spell it: in lower case, with its accents composed. */
typedef struct {
    char bytes[LONGEST_WORD * U8_MAX_LENGTH + 1];
    uint32_t size, count;
    uint32_t offsets[LONGEST_WORD]; /* of each character in the text */
} PatternWord;

static bool is_in_word(uint32_t c) {
    return c == SOFT_HYPHEN || u_isalpha((UChar32)c) || properties_of(c).flags & CHARACTER_MARK;
}

/* False for a word that is not to be hyphenated. */
static bool read_word(const char *text, uint32_t start, uint32_t end, uint32_t inside, PatternWord *word) {
    uint32_t at = inside;
    for (uint32_t before = at, count = 0; at > start && is_in_word(utf8_previous(text, start, &before));
         at = before)
        if (++count > LONGEST_WORD)
            return false;
    word->size = word->count = 0;
    while (at < end) {
        uint32_t offset = at;
        hb_codepoint_t c = utf8_next(text, &at, end), composed;
        if (!is_in_word(c))
            break;
        if (c == SOFT_HYPHEN || word->count == LONGEST_WORD)
            return false;
        for (uint32_t next = at; at < end && hb_unicode_compose(hb_unicode_funcs_get_default(), c,
                                                                utf8_next(text, &next, end), &composed);
             at = next)
            c = composed;
        word->offsets[word->count++] = offset;
        U8_APPEND_UNSAFE(word->bytes, word->size, u_tolower((UChar32)c));
    }
    word->bytes[word->size] = '\0';
    return word->count > 1;
}

uint32_t hyphenation_last_point(const Hyphenation *hyphenation, const char *text, uint32_t start,
                                uint32_t end, uint32_t floor, uint32_t limit) {
    PatternWord word;
    if (!read_word(text, start, end, limit, &word))
        return floor;
    /* One digit for each character, which is odd if a hyphen may follow it. No pattern changes a spelling, so
     * the three lists of changes stay NULL. */
    char points[sizeof word.bytes + 5], **replacements = NULL;
    int *positions = NULL, *cuts = NULL;
    if (hnj_hyphen_hyphenate2(hyphenation->dictionary, word.bytes, (int)word.size, points, NULL,
                              &replacements, &positions, &cuts) != 0)
        return floor;
    for (uint32_t i = word.count - 1; i > 0 && word.offsets[i] > floor; i--)
        if (points[i - 1] & 1 && word.offsets[i] <= limit &&
            !(properties_of(utf8_at(text, word.offsets[i], end)).flags & CHARACTER_MARK))
            return word.offsets[i];
    return floor;
}
