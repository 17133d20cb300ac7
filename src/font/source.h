/* A glyph source: one face of any kind of font, at no particular size. */
#pragma once

#include "base/geometry.h"
#include "base/vec.h"
#include "image/bitmap.h"

#include <hb-ot.h>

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
    float blur;          /* applied last: a Gaussian that reaches this far, with a deviation of half of it */
    Synthesis synthesis; /* callers leave it zeroed */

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
    bool whole_pixels; /* glyphs start on whole pixels and take no subpixel phase */
    bool pixel_art;    /* enlarged without smoothing */
    bool tints_colors; /* colour glyphs are multiplied by the text's colour: true for BMFonts, not emoji */
    bool has_color;    /* some glyphs have colours of their own */

    /* For scripts to read. Any may be NULL; the kind owns them. */
    const char *family, *style, *format;
    int other_face_count;    /* in its file */
    char *const *page_files; /* of a BMFont */
    size_t page_file_count;

    /* What the text layer has learned about shaping with this source; freed with it. */
    struct Shortcuts *shortcuts;
    void (*free_shortcuts)(struct Shortcuts *shortcuts);
};

/* Gives a zeroed source its kind, its serial number and one reference. */
void source_init(Source *source, const SourceKind *kind);
Source *source_retain(Source *source);
/* The last release frees `shaper`, `features` and `shortcuts`, then calls `destroy`. Takes NULL too. */
void source_release(Source *source);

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
