#include "text/unicode/pseudo.h"

#include <unicode/uchar.h>

/* Letters of European languages, with marks above and below them. Those that have no such form stay. */
static uint32_t accented(uint32_t c) {
    static const UChar capitals[] = u"ÅBÇĎÉFĢĤÎĴĶŁMÑÖPQŘŠŢÛVŴXÝŽ", small[] = u"åbçďéfğĥîĵķłmñöpqřšţûvŵxýž";
    return c - 'A' < 26 ? capitals[c - 'A'] : c - 'a' < 26 ? small[c - 'a'] : c;
}

/* About 40% of English letters are vowels. In other scripts the choice is arbitrary, and takes about as many.
 */
static bool is_doubled(uint32_t c) {
    if (c < 0x80)
        return c && strchr("aeiouyAEIOUY", (int)c);
    return u_isalpha((UChar32)c) && c % 5 < 2;
}

uint32_t pseudo_spell(Pseudo pseudo, uint32_t c, bool is_first, bool is_last,
                      uint32_t spelled[LONGEST_PSEUDO_SPELLING]) {
    uint32_t count = 0;
    if (pseudo == PSEUDO_LONG && is_first)
        spelled[count++] = '[';
    spelled[count++] = pseudo == PSEUDO_ACCENTED ? accented(c) : c;
    if (pseudo == PSEUDO_LONG && is_doubled(c))
        spelled[count++] = c;
    if (pseudo == PSEUDO_LONG && is_last)
        spelled[count++] = ']';
    return count;
}
