#include "text/shape/item_growth.h"

#include "text/shape/shortcut/shortcut.h"
#include "text/unicode/utf8.h"

enum { LONGEST_PLAIN_CLUSTER = 24 /* bytes */ };

/* Changes among the scripts that the shortcut takes cut no item, since Japanese has one every few characters.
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
static bool takes_other_space(Item *item, const Source *own) {
    item->has_other_spaces =
        item->has_other_spaces || (own == source_base(item->font->source) && !has_pixel_grid(own) &&
                                   !has_pixel_grid(item->source) && source_has(item->source, ' '));
    return item->has_other_spaces;
}

bool item_grow(Item *item, const GrowthLimits *limits, Error *error) {
    const char *text = limits->text;
    const Source *source = source_base(item->source);
    const uint32_t end = limits->stretch_end, level_end = limits->level_end;
    const CharacterRole last_plain_role = limits->has_levels ? ROLE_REORDERING : ROLE_PLAIN;
    const Item like = {.font = item->font, .language = item->language};
    hb_script_t script = item->script; /* of the last letter */
    /* A cluster is taken only once the character after it shows that it is whole. */
    uint32_t at = item->end, taken = at, space_at = UINT32_MAX;
    const Source *space_source = NULL;
    for (uint32_t next = at; at < end; at = next) {
        uint32_t codepoint = utf8_next(text, &next, end);
        const FontChoice *choice = font_choice_of(limits->choices, &like, codepoint, error);
        if (UNLIKELY(!choice))
            return false;
        if (UNLIKELY(choice->role > ROLE_PUNCTUATION)) {
            if (choice->source != source || choice->script != script || at == taken || at == space_at + 1 ||
                at - taken > LONGEST_PLAIN_CLUSTER)
                break;
            continue;
        }
        bool follows_space = space_source && at == space_at + 1;
        if (!follows_space)
            taken = at;
        if (UNLIKELY(choice->role > last_plain_role || at >= level_end))
            break;
        if (UNLIKELY(choice->source != source)) {
            if (codepoint != ' ' || follows_space || next == end)
                break;
            space_at = at;
            space_source = choice->source;
            continue;
        }
        if (UNLIKELY(choice->script != script) && choice->script != HB_SCRIPT_COMMON) {
            if (script == HB_SCRIPT_COMMON || !item_takes_script(item, choice->script))
                break;
            script = choice->script;
        }
        if (follows_space && !takes_other_space(item, space_source))
            break;
    }
    item->end = at == end ? end : taken;
    return true;
}
