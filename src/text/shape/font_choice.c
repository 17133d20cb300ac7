#include "text/shape/font_choice.h"

#include "text/unicode/language.h"

FontChoice *font_choices_create(Error *error) {
    return allocate(1 << FONT_CHOICE_BITS, sizeof(FontChoice), error);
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
