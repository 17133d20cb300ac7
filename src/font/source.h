/* A glyph source: one face of any kind of font, at no particular size. */
#pragma once

#include "base/geometry.h"
#include "base/map.h"
#include "base/vec.h"
#include "image/bitmap.h"

#include <hb-ot.h>
#include <math.h>

typedef struct Source Source;

/* In ems. Ascent and descent are both positive; the offsets are of a stroke's top, downward from the
 * baseline. A line is ascent + descent + line_gap high, with half of the gap above the ascent. */
typedef struct {
    float ascent, descent, line_gap;
    float cap_height, x_height;
    float underline_offset, underline_thickness;
    float strike_offset, strike_thickness;
} SourceMetrics;

/* How a synthetic bold or italic changes a glyph. */
typedef struct {
    float widen; /* strokes grow to the right by this many ems */
    float slant; /* how far right a point moves for each unit that it is above the baseline */
} Synthesis;

typedef struct {
    uint32_t glyph;
    float size;    /* the em, in pixels of the bitmap */
    float shift_x; /* the subpixel phase, in 0..1 */
    bool hinted;   /* false for a bitmap that will be stretched or turned */
    /* Effects, in pixels of the bitmap. With any of them the result is coverage, whatever the glyph. */
    bool silhouette;
    float outline;       /* the glyph, filled, and grown by this much */
    float blur;          /* applied last: the radius of a Gaussian, which is twice its deviation */
    Synthesis synthesis; /* only a synthetic source sets it */

    /* A glyph may have layers in its own colours and layers in the text's, which are white if this is NULL.
     * Otherwise it comes in parts, from the bottom up: `*part` starts at 0, and is 0 again after the last. */
    uint32_t *part;
} RasterRequest;

/* Closed contours of straight segments, in ems from the origin, y down, filled by the non-zero rule. */
typedef struct {
    Vec(Point) points;
    Vec(uint32_t) ends; /* one past each contour's last point */
} Contours;

typedef struct {
    /* False if the glyph is in a format that cannot be drawn. NULL if none is. */
    bool (*can_draw)(Source *source, uint32_t glyph);
    /* Ink bounds in ems from the origin, y down; empty for a blank glyph. */
    Rect (*bounds)(Source *source, uint32_t glyph);
    /* Coverage or colour; an empty bitmap for a blank glyph. Ignores the request's effects, except that a
     * source that applied `outline` or `synthesis` itself zeroes it. */
    bool (*rasterise)(Source *source, RasterRequest *request, Bitmap *bitmap, Error *error);
    /* Fills empty `contours` with the glyph's shape, to within `tolerance` ems. Sets `found` to
     * false for a glyph that is a picture. NULL if all are. */
    bool (*contours)(Source *source, uint32_t glyph, Synthesis synthesis, float tolerance, Contours *contours,
                     bool *found, Error *error);
    /* A new source like this one, with its optical size axis at `size`. NULL for a kind with no axes. */
    Source *(*at_optical_size)(Source *source, float size, Error *error);
    /* Frees the source itself and all that its kind added to it. */
    void (*destroy)(Source *source);
} SourceKind;

/* Each kind embeds this as its first member. Glyph 0 stands for a missing character, and any from
 * `glyph_count` on is blank. */
struct Source {
    const SourceKind *kind;
    uint64_t serial;
    int references;

    /* Every kind is shaped by HarfBuzz, at a scale of `units_per_em`, with these features. */
    hb_font_t *shaper;
    Vec(hb_feature_t) features;
    int units_per_em;
    int extra_advance; /* see source_adjust_advances */
    uint32_t glyph_count;

    SourceMetrics metrics;
    float native_size; /* the em at which a bitmap font's pixels are 1:1; 0 for a scalable font */
    float pixel_size;  /* the same for a pixel font, whether of bitmaps or of outlines; 0 for any other */
    bool pixel_art;    /* at every size, glyphs start on whole pixels and are enlarged without smoothing */
    bool tints_colors; /* colour glyphs are multiplied by the text's colour: true for BMFonts, not emoji */
    bool has_color;    /* some glyphs have colours of their own */
    bool
        only_pictures; /* every glyph is a colour picture, which gains nothing from starting between pixels */
    bool only_emoji;   /* it has emoji and no letters, so its digits are only parts of keycaps */

    /* The range of an optical size axis that follows the text's size; both 0 if there is none. */
    float least_optical_size, most_optical_size;
    Map optical_sizes; /* from twice a size to the Source for it, which this one owns */
    Source *base;      /* the owner of such a source, which also counts its references; otherwise NULL */

    size_t new_bytes; /* memory that was taken to load it, until Lua's collector has been told */

    /* For scripts to read. Any may be NULL; the kind owns them. */
    const char *family, *style, *format;
    const char *unsupported; /* why some of its glyphs cannot be drawn */
    int other_face_count;    /* in its file */
    char *const *page_files; /* of a BMFont */
    size_t page_file_count;

    /* What the text layer has learned about shaping with this source; freed with it. */
    hb_font_t *text_shaper; /* a copy of `shaper` with layout tables of its own */
    struct Shortcuts *shortcuts;
    void (*free_shortcuts)(struct Shortcuts *shortcuts);
};

/* Gives a zeroed source its kind, its serial number and one reference. */
void source_init(Source *source, const SourceKind *kind);
Source *source_retain(Source *source);
/* The last release frees `shaper`, `features` and `shortcuts`, then calls `destroy`. Takes NULL too. */
void source_release(Source *source);

/* False if `pixel_size` is 0. */
static inline bool is_whole_multiple(float size, float pixel_size) {
    if (LIKELY(pixel_size == 0))
        return false;
    float scale = size / pixel_size;
    return scale > 0.5f && fabsf(scale - roundf(scale)) < 0.01f;
}

/* Whether glyphs of this many device pixels to the em have no smoothing, and start on whole pixels. */
static inline bool source_has_hard_edges(const Source *source, float size) {
    return source->pixel_art || is_whole_multiple(size, source->pixel_size);
}

/* The same for every optical size of one face. */
static inline Source *source_base(Source *source) {
    return source->base ? source->base : source;
}

Source *source_find_optical_size(Source *source, float size, Error *error);

/* The face as it is designed for text of this logical size. The result lasts as long as `source`. NULL only
 * on an error. */
static inline Source *source_at_size(Source *source, float size, Error *error) {
    return LIKELY(source->most_optical_size == 0) ? source : source_find_optical_size(source, size, error);
}

/* Whether the source maps the character to a glyph that it can draw. */
bool source_has(Source *source, uint32_t codepoint);

/* Where the source stands on one of its variation axes. */
float source_axis_value(const Source *source, const hb_ot_var_axis_info_t *axis);

/* Puts `functions`, which this takes over, in front of those of `shaper`. */
bool source_wrap_shaper(Source *source, hb_font_funcs_t *functions, void *data, Error *error);
/* Wraps `shaper` so that every advance but 0 grows by `extra` units, and glyph 0's is never 0. */
bool source_adjust_advances(Source *source, int extra, Error *error);

/* These three are what other layers call. Where a font's missing-character glyph is blank they give a box.
 * The caller frees the bitmap. `source_contours` appends the glyph's shape, grown by `outline`, to within
 * `tolerance` (both in ems), and sets `found` to false for a glyph that is a picture. */
Rect source_bounds(Source *source, uint32_t glyph);
bool source_rasterise(Source *source, RasterRequest request, Bitmap *bitmap, Error *error);
bool source_contours(Source *source, uint32_t glyph, float outline, float tolerance, Contours *contours,
                     bool *found, Error *error);
