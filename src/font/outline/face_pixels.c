/* Recognising a pixel font that is stored as outlines. No table says so, but letters that are round in other
 * fonts are staircases on one grid. */
#include "font/outline/face_internal.h"

#include FT_OUTLINE_H

enum {
    SAMPLE_COUNT = 8,
    LEAST_SAMPLE_COUNT = 3,
    MOST_GLYPHS_TRIED = 64,
    STAIRCASE_POINTS = 17, /* more than a letter of plain bars has, such as E or H */
    MOST_LENGTHS = 256,
    LEAST_PIXEL_SIZE = 4,
    MOST_PIXEL_SIZE = 64,
};

/* Of a pixel. Coordinates are rounded to font units, and some editors let pixels overlap a little. */
#define TOLERANCE 0.05f
/* Some designs swell their pixels. It takes many lengths to tell so loose a fit from chance. */
#define LOOSE_TOLERANCE 0.3f
enum { LEAST_LENGTHS_FOR_LOOSE_FIT = 40 };

typedef struct {
    FT_Pos lengths[MOST_LENGTHS]; /* the distinct ones, across and down, from a glyph's first point */
    int length_count, glyph_count;
    bool has_staircase;
    FT_Pos bottom; /* of the first glyph */
} GridSurvey;

static void add_length(GridSurvey *survey, FT_Pos length) {
    for (int i = 0; i < survey->length_count; i++)
        if (survey->lengths[i] == length)
            return;
    if (survey->length_count < MOST_LENGTHS)
        survey->lengths[survey->length_count++] = length;
}

/* False if the glyph has a curve or a slope. */
static bool survey_glyph(GridSurvey *survey, Face *face, uint32_t glyph) {
    const FT_Outline *outline = glyph ? face_load_unscaled(face, glyph) : NULL;
    if (!outline || !outline->n_points)
        return true;
    const FT_Vector *points = outline->points;
    FT_Pos slack = face->source.units_per_em / 256;
    for (int i = 0, contour = 0, start = 0; i < outline->n_points; i++) {
        bool is_last = i == outline->contours[contour];
        FT_Vector next = points[is_last ? start : i + 1];
        if (FT_CURVE_TAG(outline->tags[i]) != FT_CURVE_TAG_ON ||
            (labs(next.x - points[i].x) > slack && labs(next.y - points[i].y) > slack))
            return false;
        if (is_last)
            contour++, start = i + 1;
        add_length(survey, labs(points[i].x - points[0].x));
        add_length(survey, labs(points[i].y - points[0].y));
    }
    FT_BBox box;
    FT_Outline_Get_CBox(outline, &box);
    survey->bottom = survey->glyph_count++ ? survey->bottom : box.yMin;
    survey->has_staircase |= outline->n_points >= STAIRCASE_POINTS;
    return true;
}

static bool fits_grid(const GridSurvey *survey, float pixel, float tolerance) {
    for (int i = 0; i < survey->length_count; i++) {
        float pixels = (float)survey->lengths[i] / pixel;
        if (fabsf(pixels - roundf(pixels)) > tolerance)
            return false;
    }
    return true;
}

static FT_Pos common_divisor(const GridSurvey *survey) {
    FT_Pos divisor = 0;
    for (int i = 0; i < survey->length_count; i++)
        for (FT_Pos other = survey->lengths[i], rest; other; divisor = other, other = rest)
            rest = divisor % other;
    return divisor;
}

static float least_fitting_size(const GridSurvey *survey, float em, float tolerance) {
    for (int size = LEAST_PIXEL_SIZE; size <= MOST_PIXEL_SIZE; size++)
        if (fits_grid(survey, em / (float)size, tolerance))
            return (float)size;
    return 0;
}

/* Either a pixel is a whole number of units, or the em is a whole number of pixels. */
static float pixel_size_of(const GridSurvey *survey, float em) {
    float size = em / max_float((float)common_divisor(survey), 1);
    if (size >= LEAST_PIXEL_SIZE && size <= MOST_PIXEL_SIZE)
        return size;
    size = least_fitting_size(survey, em, TOLERANCE);
    return size == 0 && survey->length_count >= LEAST_LENGTHS_FOR_LOOSE_FIT
               ? least_fitting_size(survey, em, LOOSE_TOLERANCE)
               : size;
}

void face_find_pixel_grid(Face *face) {
    GridSurvey survey = {0};
    for (const char *letter = "oSg2&e?8"; *letter; letter++) {
        hb_codepoint_t glyph;
        if (hb_font_get_nominal_glyph(face->source.shaper, (uint32_t)*letter, &glyph) &&
            !survey_glyph(&survey, face, glyph))
            return;
    }
    bool has_letters = survey.glyph_count >= LEAST_SAMPLE_COUNT;
    for (uint32_t glyph = 1; !has_letters && glyph < MOST_GLYPHS_TRIED && survey.glyph_count < SAMPLE_COUNT;
         glyph++)
        if (!survey_glyph(&survey, face, glyph))
            return;
    if (survey.glyph_count < LEAST_SAMPLE_COUNT || !survey.has_staircase)
        return;
    float em = (float)face->source.units_per_em;
    face->source.pixel_size = pixel_size_of(&survey, em);
    face->grid_row = (float)survey.bottom / em;
}
