/* COLRv0 glyphs: layers of outlines, each in one colour. */
#include "font/outline/face_internal.h"

#include "font/effects.h"
#include "font/outline/outline.h"

#include FT_COLOR_H

typedef struct {
    FT_LayerIterator iterator;
    FT_UInt glyph, color;
} Layers;

static bool next_layer(Face *face, uint32_t glyph, Layers *layers) {
    return FT_Get_Color_Glyph_Layer(face->freetype, glyph, &layers->glyph, &layers->color, &layers->iterator);
}

bool face_has_layers(Face *face, uint32_t glyph) {
    return face->source.has_color && next_layer(face, glyph, &(Layers){0});
}

Rect face_layers_bounds(Face *face, uint32_t glyph) {
    Rect ink = {0};
    for (Layers layers = {0}; next_layer(face, glyph, &layers);)
        ink = rect_union(ink, face_outline_bounds(face, layers.glyph));
    return ink;
}

static void paint_layer(Bitmap *bitmap, const Bitmap *coverage, FT_Color color) {
    const int channels[4] = {color.red, color.green, color.blue, 255};
    int dx = coverage->left - bitmap->left, dy = coverage->top - bitmap->top;
    for (int y = max_int(0, -dy); y < min_int(coverage->height, bitmap->height - dy); y++)
        for (int x = max_int(0, -dx); x < min_int(coverage->width, bitmap->width - dx); x++) {
            int alpha = (*bitmap_at(coverage, x, y) * color.alpha + 127) / 255;
            uint8_t *pixel = bitmap_at(bitmap, x + dx, y + dy);
            for (int i = 0; i < 4; i++)
                pixel[i] = (uint8_t)((channels[i] * alpha + pixel[i] * (255 - alpha) + 127) / 255);
        }
}

static bool takes_text_color(const Layers *layers) {
    return layers->color == 0xFFFF;
}

/* Paints the next part: all the layers, or as many in a row as do, or do not, take the text's colour. */
static bool paint_part(Face *face, const RasterRequest *request, uint32_t *part, Bitmap *bitmap,
                       bool *is_text_colored, Error *error) {
    FT_Color *palette = NULL;
    FT_Palette_Data palettes = {0};
    if (FT_Palette_Select(face->freetype, 0, &palette) == 0)
        FT_Palette_Data_Get(face->freetype, &palettes);
    uint32_t first = part ? *part : 0, index = 0;
    for (Layers layers = {0}; next_layer(face, request->glyph, &layers); index++) {
        if (index < first)
            continue;
        if (part && index > first && takes_text_color(&layers) != *is_text_colored) {
            *part = index;
            return true;
        }
        *is_text_colored = part && takes_text_color(&layers);
        /* Unhinted, or the layers would not meet. */
        RasterRequest layer = {.glyph = layers.glyph, .size = request->size, .shift_x = request->shift_x};
        FT_Outline *outline = face_load_outline(face, &layer);
        Bitmap coverage = {0};
        if (outline && !outline_fill(face->freetype->glyph->library, outline, &coverage, error))
            return false;
        bool listed = palette && layers.color < palettes.num_palette_entries;
        paint_layer(bitmap, &coverage, listed ? palette[layers.color] : (FT_Color){255, 255, 255, 255});
        bitmap_free(&coverage);
    }
    if (part)
        *part = 0;
    return true;
}

bool face_rasterise_layers(Face *face, RasterRequest *request, Bitmap *bitmap, Error *error) {
    Rect ink = rect_scaled(face_layers_bounds(face, request->glyph), request->size);
    bool is_text_colored = false;
    request->synthesis = (Synthesis){0};
    return bitmap_create_around(bitmap, rect_moved(ink, request->shift_x, 0), 4, error) &&
           paint_part(face, request, request->silhouette ? NULL : request->part, bitmap, &is_text_colored,
                      error) &&
           (!is_text_colored || !bitmap->pixels || effect_silhouette(bitmap, error));
}
