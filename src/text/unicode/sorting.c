#include "text/unicode/sorting.h"

#include <math.h>
#include <string.h>
#include <unicode/ustring.h>

/* A key is cut here, so that long texts which differ only at their ends cannot exhaust the stack. */
enum { LONGEST_KEY = 1024, FEW_ENTRIES = 32 };

static bool succeeded(UErrorCode status, Error *error) {
    return U_SUCCESS(status) ||
           (status == U_MEMORY_ALLOCATION_ERROR ? FAIL_MEMORY(error)
                                                : FAIL(error, "could not sort: %s", u_errorName(status)));
}

bool sorter_start(Sorter *sorter, bool is_descending, Error *error) {
    UErrorCode status = U_ZERO_ERROR;
    sorter->is_descending = is_descending;
    sorter->collator = ucol_open("", &status);
    if (U_SUCCESS(status)) {
        ucol_setAttribute(sorter->collator, UCOL_STRENGTH, UCOL_SECONDARY, &status);
        ucol_setAttribute(sorter->collator, UCOL_NUMERIC_COLLATION, UCOL_ON, &status);
    }
    return succeeded(status, error);
}

void sorter_free(Sorter *sorter) {
    ucol_close(sorter->collator);
    vec_free(&sorter->numbers);
    vec_free(&sorter->texts);
    vec_free(&sorter->blanks);
    vec_free(&sorter->keys);
    vec_free(&sorter->units);
}

static uint32_t next_index(const Sorter *sorter) {
    return (uint32_t)(sorter->numbers.count + sorter->texts.count + sorter->blanks.count);
}

bool sorter_add_blank(Sorter *sorter, Error *error) {
    SortEntry entry = {.index = next_index(sorter)};
    return vec_push(&sorter->blanks, error, entry);
}

bool sorter_add_number(Sorter *sorter, double number, Error *error) {
    if (isnan(number))
        return sorter_add_blank(sorter, error);
    /* A double's bits rise with it, once those of a negative one are turned over. Adding 0 drops -0's sign.
     */
    const uint64_t sign = (uint64_t)1 << 63;
    uint64_t bits;
    number = (sorter->is_descending ? -number : number) + 0.0;
    memcpy(&bits, &number, sizeof bits);
    SortEntry entry = {.word = bits & sign ? ~bits : bits | sign, .index = next_index(sorter)};
    return vec_push(&sorter->numbers, error, entry);
}

/* Returns the size that the key needs, or 0 if memory ran out. */
static int32_t write_key(Sorter *sorter, int32_t unit_count, int32_t room) {
    return ucol_getSortKey(sorter->collator, sorter->units.items, unit_count,
                           sorter->keys.items + sorter->keys.count, room);
}

bool sorter_add_text(Sorter *sorter, const char *text, uint32_t length, Error *error) {
    if (sorter->keys.count > UINT32_MAX - LONGEST_KEY)
        return FAIL(error, "could not sort: there is too much text");
    if (!vec_reserve(&sorter->units, length + 1, error) || !vec_reserve(&sorter->keys, LONGEST_KEY, error))
        return false;
    UErrorCode status = U_ZERO_ERROR;
    int32_t count;
    u_strFromUTF8WithSub(sorter->units.items, (int32_t)length + 1, &count, text, (int32_t)length, 0xFFFD,
                         NULL, &status);
    if (!succeeded(status, error))
        return false;
    int32_t size = write_key(sorter, count, LONGEST_KEY);
    if (size > LONGEST_KEY) {
        if (!vec_reserve(&sorter->keys, size, error))
            return false;
        size = write_key(sorter, count, size) ? LONGEST_KEY : 0;
    }
    if (size == 0)
        return FAIL_MEMORY(error);
    sorter->keys.items[sorter->keys.count + (size_t)size - 1] = 0;
    SortEntry entry = {.index = next_index(sorter), .key_at = (uint32_t)sorter->keys.count};
    sorter->keys.count += (size_t)size;
    return vec_push(&sorter->texts, error, entry);
}

static void insertion_sort(SortEntry *entries, size_t count) {
    for (size_t i = 1; i < count; i++) {
        SortEntry entry = entries[i];
        size_t at = i;
        for (; at > 0 && entries[at - 1].word > entry.word; at--)
            entries[at] = entries[at - 1];
        entries[at] = entry;
    }
}

/* A stable radix sort by `word`, which skips the bytes that all the entries share. */
static void sort_by_word(SortEntry *entries, SortEntry *spare, size_t count) {
    if (count <= FEW_ENTRIES) {
        insertion_sort(entries, count);
        return;
    }
    uint64_t differences = 0;
    for (size_t i = 1; i < count; i++)
        differences |= entries[i].word ^ entries[0].word;
    for (int shift = 0; shift < 64; shift += 8) {
        if (!(differences >> shift & 0xFF))
            continue;
        size_t starts[257] = {0};
        for (size_t i = 0; i < count; i++)
            starts[(entries[i].word >> shift & 0xFF) + 1]++;
        for (int byte = 1; byte < 256; byte++)
            starts[byte] += starts[byte - 1];
        for (size_t i = 0; i < count; i++)
            spare[starts[entries[i].word >> shift & 0xFF]++] = entries[i];
        memcpy(entries, spare, count * sizeof *entries);
    }
}

/* Takes the next eight bytes of the entry's key, with NULs past its end. */
static void read_word(const Sorter *sorter, SortEntry *entry) {
    uint64_t word = 0;
    for (size_t i = 0; i < sizeof word; i++) {
        uint8_t byte = sorter->keys.items[entry->key_at];
        entry->key_at += byte != 0;
        word = word << 8 | byte;
    }
    entry->word = sorter->is_descending ? ~word : word;
}

/* Sorts by the keys' next word, and then each group that is still equal by the word after that. */
static void sort_texts(const Sorter *sorter, SortEntry *entries, SortEntry *spare, size_t count) {
    for (size_t i = 0; i < count; i++)
        read_word(sorter, &entries[i]);
    sort_by_word(entries, spare, count);
    const uint8_t ended = sorter->is_descending ? 0xFF : 0;
    for (size_t first = 0, end; first < count; first = end) {
        for (end = first + 1; end < count && entries[end].word == entries[first].word;)
            end++;
        if (end - first > 1 && (uint8_t)entries[first].word != ended)
            sort_texts(sorter, entries + first, spare, end - first);
    }
}

bool sorter_sort(Sorter *sorter, Error *error) {
    SortEntry *spare = allocate(next_index(sorter) + 1, sizeof *spare, error);
    if (!spare)
        return false;
    sort_by_word(sorter->numbers.items, spare, sorter->numbers.count);
    sort_texts(sorter, sorter->texts.items, spare, sorter->texts.count);
    free(spare);
    return true;
}
