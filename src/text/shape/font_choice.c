#include "text/shape/font_choice.h"

#include "text/unicode/language.h"
#include "text/unicode/properties.h"

FontChoice *font_choices_create(Error *error) {
    return allocate(FONT_CHOICE_COUNT, sizeof(FontChoice), error);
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

const FontChoice *font_choice_learn(FontChoice *choice, const Item *item, uint32_t codepoint, Error *error) {
    Properties properties = properties_of(codepoint);
    CharacterRole role = role_of(properties);
    Source *source = NULL;
    if (role != ROLE_OTHER && !(source = font_source_for(item->font, &codepoint, 1, item->language, error)))
        return NULL;
    *choice = (FontChoice){item->font->serial, item->language, source ? source_base(source) : NULL,
                           properties.script,  codepoint,      role};
    return choice;
}

Source *font_choice_for(FontChoice *choices, const Item *item, Cluster cluster, Error *error) {
    if (cluster.count == 1) {
        const FontChoice *choice = font_choice_of(choices, item, cluster.codepoints[0], error);
        if (!choice || choice->source)
            return choice ? choice->source : NULL;
    }
    return font_source_for(item->font, cluster.codepoints, cluster.count, item->language, error);
}

bool font_choice_for_punctuation(FontChoice *choices, const Item *item, uint32_t codepoint, bool is_vertical,
                                 Source **source, Error *error) {
    uint32_t sample = east_asian_sample(item->language);
    if (!sample && is_vertical && !item->language)
        sample = FIRST_IDEOGRAPH;
    if (!sample)
        return true;
    Source *native = font_choice_for(choices, item, (Cluster){&sample, 1}, error);
    if (native && source_has(native, codepoint))
        *source = native;
    return native;
}
