#include "text/shape/item_growth.h"

#include "text/shape/shortcut/shortcut.h"
#include "text/unicode/utf8.h"

enum { LONGEST_PLAIN_CLUSTER = 24 /* bytes */ };

/* The scripts that the shortcut takes may share an item, since Japanese changes script every few characters.
 */
bool item_takes_script(Item *item, hb_script_t script) {
    if (script == item->script || script == HB_SCRIPT_COMMON)
        return true;
    if (item->script == HB_SCRIPT_COMMON) {
        item->script = script;
        return true;
    }
    if (!shortcut_takes_script(script) || !shortcut_takes_script(item->script))
        return false;
    return item->mixes_scripts = true;
}

static bool has_pixel_grid(const Source *source) {
    return source->native_size > 0 || source->pixel_size > 0 || source->pixel_art;
}

/* A space from the font itself between two words of one fallback would make three runs of them, and each run
 * has a cost until it is drawn. Since a space is blank, the fallback's can stand for it. */
static bool borrows_space(Item *item, const Source *own) {
    item->borrows_spaces =
        item->borrows_spaces || (own == source_base(item->font->source) && !has_pixel_grid(own) &&
                                 !has_pixel_grid(item->source) && source_has(item->source, ' '));
    return item->borrows_spaces;
}

/* Moves `*at` past the characters that are known to be of the class, and `*last` to the last of them. */
static NEVER_INLINE void skip_class(const ClassTable *table, uint32_t class, const uint8_t *text,
                                    uint32_t end, uint32_t *last, uint32_t *at) {
    size_t taken = *last, position = *at;
    for (size_t next = position; position < end; taken = position, position = next)
        if (known_class(table, (uint32_t)utf8_decode(text, &next, end)) != class)
            break;
    *last = (uint32_t)taken;
    *at = (uint32_t)position;
}

bool item_grow(Item *item, const GrowthLimits *limits, Error *error) {
    const char *text = limits->text;
    const Source *source = source_base(item->source);
    const uint32_t end = limits->stretch_end, level_end = limits->level_end < end ? limits->level_end : end;
    const CharacterRole last_plain_role = limits->has_levels ? ROLE_REORDERING : ROLE_PLAIN;
    hb_script_t script = item->script; /* of the last letter */
    /* A cluster is taken only once the character after it shows that it is whole. */
    uint32_t at = item->end, taken = at, after_space = 0;
    const Source *space_source = NULL;
    for (uint32_t next = at; at < end; at = next) {
        uint32_t codepoint = utf8_next(text, &next, end);
        uint32_t place = class_of_character(limits->classes, codepoint, error);
        if (UNLIKELY(place == CLASS_UNKNOWN))
            return false;
        const CharacterClass *class = &limits->classes->classes.items[place];
        bool follows_space = at == after_space;
        if (UNLIKELY(class->role > ROLE_PUNCTUATION)) {
            if (class->source != source || class->script != script || at == taken || follows_space ||
                at - taken > LONGEST_PLAIN_CLUSTER)
                break;
            continue;
        }
        if (!follows_space)
            taken = at;
        if (UNLIKELY(class->role > last_plain_role || at >= level_end))
            break;
        if (UNLIKELY(class->source != source)) {
            if (codepoint != ' ' || follows_space || next == end)
                break;
            after_space = next;
            space_source = class->source;
            continue;
        }
        if (UNLIKELY(class->script != script) && class->script != HB_SCRIPT_COMMON) {
            if (script == HB_SCRIPT_COMMON || !item_takes_script(item, class->script))
                break;
            script = class->script;
        }
        if (follows_space && !borrows_space(item, space_source))
            break;
        skip_class(limits->classes, place, (const uint8_t *)text, level_end, &taken, &next);
    }
    item->end = at == end ? end : taken;
    return true;
}
