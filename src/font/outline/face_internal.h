/* What the files of the FreeType source share. */
#pragma once

#include "base/file.h"
#include "font/color/paint.h"
#include "font/outline/face.h"

#include <ft2build.h>
#include FT_FREETYPE_H

#include <math.h>

enum { KEPT_SIZE_COUNT = 4 };

/* A whole file in memory, so that nothing that happens to it on disk matters. Faces share it. */
typedef struct {
    Bytes bytes;
    const char *installed_path; /* NULL unless it is one of the system's fonts */
    bool is_mapped;             /* else its bytes are from malloc */
    int references;
} FontFile;

typedef struct Face {
    Source source;
    FaceStore *store;
    struct Face *next; /* in the store */
    FontFile *file;
    FaceOptions options;
    float optical_size; /* 0 unless the face is another one's optical size */
    FT_Face freetype;
    struct UConverter *charset; /* of a font that is not in Unicode */
    uint32_t charset_mask;
    char style_name[64]; /* of the named instance that its variations match */

    float grid_row;           /* in ems, the height of one of the lines of a pixel font's grid */
    bool has_paints, has_svg; /* tables of these two colour formats */
    int strike; /* the only one in use, in a font of nothing but monochrome strikes; otherwise -1 */
    /* Hinting prepares each size, so the last few are kept. */
    struct {
        FT_Size object;
        long key; /* the em in 64ths of a pixel, or -1 less a strike's index; 0 if unset */
    } sizes[KEPT_SIZE_COUNT];
    unsigned next_size;
} Face;

struct FaceStore {
    FT_Library freetype;
    struct FT_MemoryRec_ memory;
    void *reserve;
    bool lacked_memory;
    Face *first_face; /* of a list that owns none: each leaves when it is destroyed */
    int references;
};

/* face_shaper.c: sets up `shaper`, `features`, `units_per_em` and `metrics`. It uses the tables of `base`
 * if that is not NULL. */
bool face_prepare_shaping(Face *face, const Face *base, Error *error);

/* face_variations.c */
/* Gives FreeType and `shaper` the same place on each axis. */
bool face_apply_variations(Face *face, Error *error);
/* Adds to `variations` the axes that make the face bold or italic, and clears each flag that is then met. */
void face_choose_style_axes(const Face *face, bool *bold, bool *italic, Settings *variations);

/* face_pixels.c */
/* Sets `pixel_size` and `grid_row` if the outlines are drawn as square pixels. */
void face_find_pixel_grid(Face *face);

/* face_charset.c */
bool face_choose_charset(Face *face, Error *error);
void face_free_charset(Face *face);
/* 0 if the font lacks the character. */
uint32_t face_glyph_for(Face *face, uint32_t codepoint);

/* face_loading.c */
/* `key` is as in Face's `sizes`. */
bool face_activate_size(Face *face, long key);
/* The best strike to scale to `size`: the smallest that is large enough. */
int face_strike_for(FT_Face freetype, float size);
/* Loads a glyph of a strike into the face's slot. */
bool face_load_strike(Face *face, int strike, uint32_t glyph, FT_Int32 flags);
/* In font units. NULL if the glyph has none or is damaged. */
FT_Outline *face_load_unscaled(Face *face, uint32_t glyph);
/* In 64ths of a pixel, in its place. NULL if the glyph has none or is damaged. */
FT_Outline *face_load_outline(Face *face, const RasterRequest *request);
/* `em` is in the outline's units. */
void face_synthesise(FT_Outline *outline, Synthesis synthesis, float em);
Rect face_outline_bounds(Face *face, uint32_t glyph);
bool face_fail_damaged(const Face *face, uint32_t glyph, Error *error);

/* face_pictures.c */
/* Loads the picture that stands for the glyph at this size, and gives its em; 0 if there is none. */
float face_load_picture(Face *face, uint32_t glyph, float size, FT_Int32 flags);
/* The slot holds the picture's metrics, at a size of `em`. */
bool face_rasterise_picture(Face *face, const RasterRequest *request, float em, Bitmap *bitmap, Error *error);

/* face_glyphs.c */
bool face_can_draw(Source *source, uint32_t glyph);
Rect face_bounds(Source *source, uint32_t glyph);
bool face_rasterise(Source *source, RasterRequest *request, Bitmap *bitmap, Error *error);
bool face_contours(Source *source, uint32_t glyph, Synthesis synthesis, float tolerance, Contours *contours,
                   bool *found, Error *error);

/* face_painted.c */
bool face_has_paints(Face *face);
bool face_is_painted(Face *face, uint32_t glyph);
#if CAN_PAINT_GLYPHS
Rect face_painted_bounds(Face *face, uint32_t glyph);
bool face_rasterise_painted(Face *face, RasterRequest *request, Bitmap *bitmap, Error *error);
#endif

/* face_layers.c */
bool face_has_layers(Face *face, uint32_t glyph);
Rect face_layers_bounds(Face *face, uint32_t glyph);
bool face_rasterise_layers(Face *face, RasterRequest *request, Bitmap *bitmap, Error *error);

static inline float face_strike_size(FT_Face freetype, int strike) {
    const FT_Bitmap_Size *size = &freetype->available_sizes[strike];
    return max_float(1, size->y_ppem > 0 ? roundf((float)size->y_ppem / 64) : (float)size->height);
}
