#include "text/unicode/properties.h"

#include "text/unicode/characters.h"

Properties remembered_properties[REMEMBERED_CHARACTERS];

static bool reorders(UCharDirection direction) {
    return U_MASK(direction) & (U_MASK(U_RIGHT_TO_LEFT) | U_MASK(U_RIGHT_TO_LEFT_ARABIC) |
                                U_MASK(U_ARABIC_NUMBER) | U_MASK(U_RIGHT_TO_LEFT_EMBEDDING) |
                                U_MASK(U_RIGHT_TO_LEFT_OVERRIDE) | U_MASK(U_RIGHT_TO_LEFT_ISOLATE));
}

/* Curly quotes, dashes, ellipses and the middle dot. */
static bool is_shared_punctuation(UChar32 c) {
    const UChar32 middle_dot = 0xB7, general_punctuation = 0x2000;
    return (c == middle_dot || c >= general_punctuation) && u_ispunct(c) &&
           u_getIntPropertyValue(c, UCHAR_EAST_ASIAN_WIDTH) == U_EA_AMBIGUOUS;
}

static uint8_t flags_of(UChar32 c) {
    uint8_t flags = 0;
    if (is_invisible((uint32_t)c))
        flags |= CHARACTER_INVISIBLE;
    if (U_GET_GC_MASK(c) & U_GC_M_MASK)
        flags |= CHARACTER_MARK;
    if (u_getIntPropertyValue(c, UCHAR_JOINING_TYPE) != U_JT_NON_JOINING)
        flags |= CHARACTER_JOINS;
    if (u_hasBinaryProperty(c, UCHAR_EXTENDED_PICTOGRAPHIC))
        flags |= CHARACTER_PICTOGRAPH;
    if (reorders(u_charDirection(c)))
        flags |= CHARACTER_REORDERS;
    if (u_getIntPropertyValue(c, UCHAR_BIDI_PAIRED_BRACKET_TYPE) == U_BPT_CLOSE)
        flags |= CHARACTER_CLOSES_PAIR;
    if (is_shared_punctuation(c))
        flags |= CHARACTER_SHARED_PUNCTUATION;
    return flags;
}

NEVER_INLINE Properties properties_fetch(uint32_t codepoint) {
    UChar32 c = (UChar32)codepoint;
    hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), codepoint);
    Properties properties = {
        .script = script == HB_SCRIPT_INHERITED || script == HB_SCRIPT_UNKNOWN ? HB_SCRIPT_COMMON : script,
        .direction = (uint8_t)u_charDirection(c),
        .grapheme = (uint8_t)u_getIntPropertyValue(c, UCHAR_GRAPHEME_CLUSTER_BREAK),
        .line_break = (uint8_t)u_getIntPropertyValue(c, UCHAR_LINE_BREAK),
        .flags = flags_of(c)};
    /* HarfBuzz knows no script while it lacks the memory for its table of functions. */
    if (codepoint < REMEMBERED_CHARACTERS && hb_unicode_funcs_get_default() != hb_unicode_funcs_get_empty())
        __atomic_store(&remembered_properties[codepoint], &properties, __ATOMIC_RELAXED);
    return properties;
}
