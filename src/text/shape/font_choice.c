#include "text/shape/font_choice.h"

#include "font/chain.h"
#include "text/unicode/language.h"

#include <unicode/uscript.h>

static void free_table(ClassTable *table) {
    if (!table)
        return;
    for (size_t i = 0; i < COUNT_OF(table->pages); i++)
        free(table->pages[i]);
    vec_free(&table->classes);
    free(table);
}

void class_tables_free(ClassTables *tables) {
    for (size_t i = 0; i < COUNT_OF(tables->tables); i++)
        free_table(tables->tables[i]);
    *tables = (ClassTables){0};
}

static ClassTable *add_table(ClassTables *tables, const Item *item, Error *error) {
    ClassTable *table = allocate(1, sizeof *table, error);
    if (!table || !vec_reserve(&table->classes, CLASS_OTHER + 1, error)) {
        free(table);
        return NULL;
    }
    table->chain_serial = item->font->chain->serial;
    table->language = item->language;
    table->font = item->font;
    while (table->classes.count <= CLASS_OTHER)
        table->classes.items[table->classes.count++] = (CharacterClass){NULL, HB_SCRIPT_COMMON, ROLE_OTHER};
    ClassTable **place = &tables->tables[tables->made_count++ % COUNT_OF(tables->tables)];
    free_table(*place);
    return *place = table;
}

ClassTable *class_table_for(ClassTables *tables, const Item *item, Error *error) {
    for (size_t i = 0; i < COUNT_OF(tables->tables) && tables->tables[i]; i++) {
        ClassTable *table = tables->tables[i];
        if (table->chain_serial == item->font->chain->serial && table->language == item->language) {
            table->font = item->font;
            return table;
        }
    }
    return add_table(tables, item, error);
}

static CharacterRole role_of(Properties properties) {
    if (properties.flags & CHARACTER_INVISIBLE)
        return ROLE_OTHER;
    if (properties_start_cluster(properties))
        return properties.flags & CHARACTER_SHARED_PUNCTUATION ? ROLE_PUNCTUATION
               : properties.flags & CHARACTER_REORDERS         ? ROLE_REORDERING
                                                               : ROLE_PLAIN;
    bool extends = properties.grapheme == U_GCB_EXTEND || properties.grapheme == U_GCB_SPACING_MARK;
    return extends && properties.script != HB_SCRIPT_COMMON ? ROLE_SCRIPT_MARK : ROLE_OTHER;
}

static uint32_t find_class(ClassTable *table, uint32_t codepoint, Error *error) {
    Properties properties = properties_of(codepoint);
    CharacterClass class = {.script = properties.script, .role = role_of(properties)};
    if (class.role == ROLE_OTHER || table->classes.count > UINT16_MAX)
        return CLASS_OTHER;
    class.source = chain_source_for(table->font->chain, (Cluster){&codepoint, 1}, table->language, error);
    if (!class.source)
        return CLASS_UNKNOWN;
    for (uint32_t i = 0; i < table->classes.count; i++)
        if (memcmp(&table->classes.items[i], &class, sizeof class) == 0)
            return i;
    return vec_push(&table->classes, error, class) ? (uint32_t)table->classes.count - 1 : CLASS_UNKNOWN;
}

NEVER_INLINE uint32_t class_table_learn(ClassTable *table, uint32_t codepoint, Error *error) {
    uint16_t **page = &table->pages[codepoint / CLASS_PAGE_SIZE];
    if (!*page && !(*page = allocate(CLASS_PAGE_SIZE, sizeof **page, error)))
        return CLASS_UNKNOWN;
    return (*page)[codepoint % CLASS_PAGE_SIZE] = (uint16_t)find_class(table, codepoint, error);
}

Source *source_for_cluster(ClassTable *table, Cluster cluster, Error *error) {
    uint32_t class =
        cluster.count == 1 ? class_of_character(table, cluster.codepoints[0], error) : CLASS_OTHER;
    return class == CLASS_OTHER ? chain_source_for(table->font->chain, cluster, table->language, error)
                                : table->classes.items[class].source;
}

bool item_shares_character(const Item *item, uint32_t codepoint) {
    if (item->script == HB_SCRIPT_COMMON || !source_has(item->source, codepoint))
        return false;
    char name[5] = "";
    hb_tag_to_string(hb_script_to_iso15924_tag(item->script), name);
    return uscript_hasScript((UChar32)codepoint, u_getPropertyValueEnum(UCHAR_SCRIPT, name));
}

bool prefer_east_asian_source(ClassTable *table, uint32_t codepoint, bool is_vertical, Source **source,
                              Error *error) {
    uint32_t sample = east_asian_sample(table->language);
    if (!sample && is_vertical && !table->language)
        sample = FIRST_IDEOGRAPH;
    if (!sample)
        return true;
    Source *native = source_for_cluster(table, (Cluster){&sample, 1}, error);
    if (native && source_has(native, codepoint))
        *source = native;
    return native;
}
