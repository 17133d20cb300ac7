/* Which source draws each cluster of a text. */
#pragma once

#include "font/coverage.h"
#include "text/shape/job.h"
#include "text/unicode/properties.h"

/* What a character is to itemising. The first three start a cluster after any of the first four. */
typedef enum {
    ROLE_PLAIN,
    ROLE_REORDERING,  /* plain, but it may make text run from right to left */
    ROLE_PUNCTUATION, /* its source depends on its neighbours */
    ROLE_SCRIPT_MARK, /* a mark of one script, which stays in its letter's source if that has it */
    ROLE_OTHER,
} CharacterRole;

/* The characters that itemising treats alike. */
typedef struct {
    Source *source; /* for the character alone, at no optical size; NULL for ROLE_OTHER */
    hb_script_t script;
    CharacterRole role;
} CharacterClass;

enum { CLASS_UNKNOWN, CLASS_OTHER, CLASS_PAGE_SIZE = 256 };

/* The classes of the characters that have been met in one font, at any size, and one language. */
typedef struct {
    uint64_t chain_serial; /* serial numbers are never used again, so a table is never stale */
    hb_language_t language;
    Font *font; /* of the text that is being itemised */
    Vec(CharacterClass) classes;
    uint16_t *pages[REMEMBERED_CHARACTERS / CLASS_PAGE_SIZE]; /* places in `classes` */
} ClassTable;

/* A zeroed one is ready. When it is full, a new table replaces the oldest. */
typedef struct {
    ClassTable *tables[64];
    uint32_t made_count;
} ClassTables;

/* The table for the item's font and language, which lasts until the next call. NULL on an error. */
ClassTable *class_table_for(ClassTables *tables, const Item *item, Error *error);
void class_tables_free(ClassTables *tables);

uint32_t class_table_learn(ClassTable *table, uint32_t codepoint, Error *error);

/* A place in `classes`. */
static inline uint32_t known_class(const ClassTable *table, uint32_t codepoint) {
    if (UNLIKELY(codepoint >= REMEMBERED_CHARACTERS))
        return CLASS_OTHER;
    const uint16_t *page = table->pages[codepoint / CLASS_PAGE_SIZE];
    return LIKELY(page) ? page[codepoint % CLASS_PAGE_SIZE] : CLASS_UNKNOWN;
}

/* The same, but it learns a new character, which may move `classes`. CLASS_UNKNOWN on an error. */
static inline uint32_t class_of_character(ClassTable *table, uint32_t codepoint, Error *error) {
    uint32_t class = known_class(table, codepoint);
    return LIKELY(class != CLASS_UNKNOWN) ? class : class_table_learn(table, codepoint, error);
}

/* The source for a cluster, before the item's size is applied. NULL on an error. */
Source *source_for_cluster(ClassTable *table, Cluster cluster, Error *error);

/* Whether a character that several scripts share, such as the danda, is one of the item's script that the
 * item's source has. */
bool item_shares_character(const Item *item, uint32_t codepoint);

/* Quotes, dashes and ellipses have other forms in East Asian fonts. For such a character, this replaces
 * `*source` by the one that draws the language's own letters, if that has it. */
bool prefer_east_asian_source(ClassTable *table, uint32_t codepoint, bool is_vertical, Source **source,
                              Error *error);
