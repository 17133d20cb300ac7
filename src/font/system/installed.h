/* The list of installed fonts: their order for a style and a language, and which of them have a character. */
#pragma once

#include "font/coverage.h"
#include "font/system/request.h"

typedef struct {
    const FcPattern *pattern;
    FcCharSet *characters; /* NULL if fontconfig does not know them */
    uint32_t set;          /* the faces of a family often share one set of characters; this numbers it */
    bool has_color;
} InstalledFont;

typedef struct InstalledFonts InstalledFonts;

/* Starts fontconfig. */
InstalledFonts *installed_fonts_create(Error *error);
/* Takes NULL too. */
void installed_fonts_free(InstalledFonts *installed);

typedef struct {
    char family[128]; /* empty for a font that did not come from the system */
    bool bold, italic;
} FamilyStyle;

typedef Vec(const InstalledFont *) Ranking;

/* Every font, best first. The list lasts until the next call, and its fonts as long as `installed`. */
const Ranking *installed_fonts_rank(InstalledFonts *installed, const FamilyStyle *style,
                                    hb_language_t language, Error *error);

/* Selects the fonts that may have all that the cluster needs, at a cost that does not depend on how rare its
 * characters are. Sets `has_any` to false if there are none. */
bool installed_fonts_select(InstalledFonts *installed, Cluster cluster, bool *has_any, Error *error);
bool installed_font_is_selected(const InstalledFonts *installed, const InstalledFont *font);
