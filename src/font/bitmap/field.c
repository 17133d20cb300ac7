#include "font/bitmap/field.h"

#include <math.h>

typedef struct {
    const Bitmap *page;
    Region region;
    int first_channel, channel_count;
} DistanceField;

static DistanceField field_of(const Sheet *sheet, const SheetGlyph *glyph) {
    const Bitmap *page = &sheet->pages.items[glyph->page].bitmap;
    bool single = page->channels == 1 || glyph->channel != ALL_CHANNELS;
    return (DistanceField){page, sheet_region(sheet, glyph), max_int(glyph->channel, 0), single ? 1 : 3};
}

static float median_of(const float *values, int count) {
    if (count == 1)
        return values[0];
    return clamp_float(values[2], min_float(values[0], values[1]), max_float(values[0], values[1]));
}

/* In 0..1. Coordinates are the page's, with pixel centres at whole numbers. */
static float sample(const DistanceField *field, float x, float y) {
    Region region = field->region;
    int last_x = region.x + region.width - 1, last_y = region.y + region.height - 1;
    x = clamp_float(x, (float)region.x, (float)last_x);
    y = clamp_float(y, (float)region.y, (float)last_y);
    int left = (int)x, top = (int)y, right = min_int(left + 1, last_x), bottom = min_int(top + 1, last_y);
    float across = x - (float)left, down = y - (float)top, values[3] = {0};
    const uint8_t *a = bitmap_at(field->page, left, top), *b = bitmap_at(field->page, right, top);
    const uint8_t *c = bitmap_at(field->page, left, bottom), *d = bitmap_at(field->page, right, bottom);
    for (int i = 0, at = field->first_channel; i < field->channel_count; i++, at++) {
        float upper = (float)a[at] + across * (float)(b[at] - a[at]);
        float lower = (float)c[at] + across * (float)(d[at] - c[at]);
        values[i] = upper + down * (lower - upper);
    }
    return median_of(values, field->channel_count) / 255;
}

ALWAYS_INLINE float value_at(const DistanceField *field, int x, int y) {
    const uint8_t *pixel = bitmap_at(field->page, x, y) + field->first_channel;
    float values[3] = {0};
    for (int i = 0; i < field->channel_count; i++)
        values[i] = pixel[i];
    return median_of(values, field->channel_count) / 255;
}

enum { SLOPE_BINS = 256, SURVEYED_PIXELS = 1 << 16, FEWEST_EDGE_PIXELS = 64 };

/* The steepest that a field's edge is, in 255ths a pixel. */
enum { STEEPEST_SINGLE = 100, STEEPEST_MULTICHANNEL = 140 };

/* How many places have each slope. */
typedef struct {
    int counts[SLOPE_BINS], total;
} Slopes;

/* Notes the slope of each block of four pixels that crosses the edge, or that lies on the far outer ramp. */
static void survey_glyph(const DistanceField *field, bool inverted, Slopes *edge, Slopes *outer) {
    Region region = field->region;
    for (int y = region.y + 1; region.width && y < region.y + region.height; y++) {
        float b = value_at(field, region.x, y - 1), d = value_at(field, region.x, y);
        for (int x = region.x + 1; x < region.x + region.width; x++) {
            float a = b, c = d;
            b = value_at(field, x, y - 1);
            d = value_at(field, x, y);
            float low = min_float(min_float(a, b), min_float(c, d));
            float high = max_float(max_float(a, b), max_float(c, d));
            float outermost = inverted ? 1 - high : low;
            Slopes *slopes = low < 0.5f && high > 0.5f           ? edge
                             : outermost > 0 && outermost < 0.1f ? outer
                                                                 : NULL;
            if (!slopes)
                continue;
            float slope = hypotf(b + d - a - c, c + d - a - b) / 2;
            slopes->counts[min_int((int)(slope * 255 + 0.5f), SLOPE_BINS - 1)]++;
            slopes->total++;
        }
    }
}

static int median_slope(const Slopes *slopes) {
    int slope = 0;
    for (int seen = slopes->counts[0]; seen * 2 < slopes->total; seen += slopes->counts[slope])
        slope++;
    return slope;
}

static float share_near(const Slopes *slopes, int slope) {
    int count = 0, margin = slope / 6 + 1;
    for (int i = max_int(slope - margin, 0); i <= min_int(slope + margin, SLOPE_BINS - 1); i++)
        count += slopes->counts[i];
    return (float)count / (float)max_int(slopes->total, 1);
}

/* A field has a margin around its glyph, so the rim of its rectangle lies outside the ink. */
static bool is_inverted(const Sheet *sheet, const DistanceField *field) {
    if (sheet->field_inverted != CHOICE_GUESS)
        return sheet->field_inverted == CHOICE_YES;
    Region region = field->region;
    int high = 0;
    for (int x = region.x; x < region.x + region.width; x++)
        high +=
            (value_at(field, x, region.y) > 0.5f) + (value_at(field, x, region.y + region.height - 1) > 0.5f);
    for (int y = region.y; y < region.y + region.height; y++)
        high +=
            (value_at(field, region.x, y) > 0.5f) + (value_at(field, region.x + region.width - 1, y) > 0.5f);
    return high > (region.width + region.height) * 9 / 5;
}

FieldSurvey field_survey(const Sheet *sheet, size_t page) {
    Slopes edge = {0}, outer = {0};
    bool multichannel = false;
    for (size_t i = 0, seen = 0; i < sheet->glyphs.count && seen < SURVEYED_PIXELS; i++) {
        const SheetGlyph *glyph = &sheet->glyphs.items[i];
        if (glyph->page != page)
            continue;
        DistanceField field = field_of(sheet, glyph);
        multichannel |= field.channel_count > 1;
        survey_glyph(&field, is_inverted(sheet, &field), &edge, &outer);
        seen += (size_t)field.region.width * (size_t)field.region.height;
        if (edge.total >= 4 * FEWEST_EDGE_PIXELS && median_slope(&edge) >= STEEPEST_MULTICHANNEL)
            break;
    }
    int slope = median_slope(&edge);
    bool gentle = slope < (multichannel ? STEEPEST_MULTICHANNEL : STEEPEST_SINGLE);
    bool steady = share_near(&edge, slope) > 0.8f && share_near(&outer, slope) > 0.4f;
    return (FieldSurvey){(float)slope / 255, edge.total >= FEWEST_EDGE_PIXELS && gentle && steady};
}

void field_examine(const Sheet *sheet, SheetGlyph *glyph) {
    DistanceField field = field_of(sheet, glyph);
    Region region = field.region;
    glyph->inverted = is_inverted(sheet, &field);
    /* Pixels within one of the edge count, as a sharp corner may pass between their centres. */
    float margin = min_float(sheet->field_slope, 0.45f);
    Rect ink = {0};
    for (int y = region.y; y < region.y + region.height; y++)
        for (int x = region.x; x < region.x + region.width; x++)
            if ((value_at(&field, x, y) - 0.5f) * (glyph->inverted ? -1.0f : 1.0f) > -margin)
                ink = rect_union(ink, (Rect){(float)x, (float)y, (float)x + 1, (float)y + 1});
    glyph->ink =
        (Region){(int)ink.left, (int)ink.top, (int)(ink.right - ink.left), (int)(ink.bottom - ink.top)};
}

void field_resolve(const Sheet *sheet, const SheetGlyph *glyph, Point corner, float scale, Bitmap *coverage) {
    DistanceField field = field_of(sheet, glyph);
    /* Where a pixel spans several of the page's, one sample would miss thin strokes. */
    int steps = (int)clamp_float(ceilf(1 / scale), 1, 16);
    float step = 1 / (scale * (float)steps);
    float gain = (glyph->inverted ? -1.0f : 1.0f) / min_float(sheet->field_slope * step, 1);
    float start_x = (float)glyph->ink.x + ((float)coverage->left - corner.x) / scale + step / 2 - 0.5f;
    float start_y = (float)glyph->ink.y + ((float)coverage->top - corner.y) / scale + step / 2 - 0.5f;
    for (int y = 0; y < coverage->height; y++)
        for (int x = 0; x < coverage->width; x++) {
            float sum = 0;
            for (int down = y * steps; down < (y + 1) * steps; down++)
                for (int across = x * steps; across < (x + 1) * steps; across++) {
                    float value =
                        sample(&field, start_x + (float)across * step, start_y + (float)down * step);
                    sum += clamp_float((value - 0.5f) * gain + 0.5f, 0, 1);
                }
            *bitmap_at(coverage, x, y) = (uint8_t)(sum * 255 / (float)(steps * steps) + 0.5f);
        }
}
