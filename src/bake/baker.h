/* A baking job's state and stages. */
#pragma once

#include "bake/bake.h"
#include "base/file.h"

typedef struct {
    uint32_t character;
    Source *source; /* NULL if the character is left out */
    hb_script_t script;
    uint32_t id;     /* the source's glyph; 0 if the character takes several */
    int32_t advance; /* in the source's units */
    Bitmap bitmap;   /* premultiplied RGBA */
    int page, x, y;
} BakedGlyph;

typedef Vec(char) BakeText;

typedef enum { STAGE_GLYPHS, STAGE_KERNING, STAGE_PAGES, STAGE_COMMIT } BakeStage;

/* The glyphs of a source that its kerning lookups mention. */
typedef struct {
    Source *source;
    hb_set_t *glyphs; /* NULL if it kerns without lookups */
} KerningGlyphs;

struct Baker {
    Font *font;
    char *path;
    BakeOptions options; /* without `chars` */
    BakeReport report;
    BakeStage stage;
    size_t next; /* within the stage */

    hb_buffer_t *buffer;
    Vec(BakedGlyph) glyphs; /* by character */
    size_t bitmap_bytes;
    Vec(KerningGlyphs) kerning_glyphs;
    Vec(uint32_t) kerned; /* the places of the glyphs that may kern */
    BakeText kerning_rows;
    int page_width, page_height;
    Vec(StagedFile) files;
};

/* Shapes one character, or two, from left to right into the baker's buffer. `second` may be NULL. */
bool bake_shape(Baker *baker, const BakedGlyph *first, const BakedGlyph *second, Error *error);
/* The source's units as whole pixels, which is all that other readers take. */
int bake_pixels(const Baker *baker, const Source *source, int32_t units);

/* Finds the character's source, and draws it. */
bool bake_glyph(Baker *baker, BakedGlyph *glyph, Error *error);

bool bake_note_kerning(Baker *baker, BakedGlyph *glyph, Error *error);
/* Adds the rows of the pairs that start with this glyph. */
bool bake_kerning(Baker *baker, const BakedGlyph *first, Error *error);

/* Gives each glyph its place, and the pages their size and count. */
bool bake_pack(Baker *baker, Error *error);

/* These stage one file each. */
bool bake_page(Baker *baker, int page, Error *error);
bool bake_descriptor(Baker *baker, Error *error);

bool bake_add_kerning_row(Baker *baker, uint32_t first, uint32_t second, int amount, Error *error);
