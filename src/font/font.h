/* A font as scripts know it: a source, a size, and where missing characters come from. */
#pragma once

#include "font/library.h"

typedef struct Font {
    Source *source; /* as it is at `size` */
    float size;
    uint64_t serial;
    int references;
    struct Chain *chain;      /* shared by every size of the font */
    struct Font *variants[3]; /* bold, italic and both, once asked for */
} Font;

typedef struct {
    const Font *font;
    hb_language_t language; /* HB_LANGUAGE_INVALID for every language */
} Fallback;

/* The other fonts that one draws with. A zeroed one has only the system's. */
typedef struct {
    const Font *family[3]; /* its bold, italic and bold italic; any may be NULL */
    const Fallback *fallbacks;
    size_t fallback_count;
    bool no_system;
} FontCompanions;

/* Each of these gives the caller a reference. A size of 0 means the source's own, or else the default. */
Font *font_create(FontLibrary *library, Source *source, float size, const FontCompanions *companions,
                  Error *error);
/* The installed face that best matches, made bold or italic if the family has no such face. */
Font *font_open_system(FontLibrary *library, const char *family, bool bold, bool italic,
                       const FaceOptions *options, const FontCompanions *companions, Error *error);
Font *font_at_size(Font *font, float size, Error *error);

Font *font_retain(Font *font);
/* Takes NULL too. */
void font_release(Font *font);

/* The memory that was taken to load the font's own face, if nothing has asked before; otherwise 0. */
size_t font_take_new_bytes(Font *font);

enum { DEFAULT_FONT_SIZE = 16 };

/* The system's sans at 16. The caller gets a reference. */
Font *font_open_default(FontLibrary *library, Error *error);

/* The family's real bold or italic where it has one, else a synthetic one, with fallbacks to match. `font`
 * owns the result, which is `font` itself when nothing is asked for. */
Font *font_variant(Font *font, bool bold, bool italic, Error *error);

/* The source that draws one grapheme cluster: the font's own, then its chain's, then the system's, and its
 * own again if none has it. It is as it is at the font's size (see source_at_size), and lasts as long as
 * `font`. `language` may be HB_LANGUAGE_INVALID. NULL only on an error. */
Source *font_source_for(Font *font, const uint32_t *codepoints, size_t count, hb_language_t language,
                        Error *error);
