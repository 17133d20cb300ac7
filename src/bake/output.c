/* The files of a baked font. */
#include "bake/baker.h"
#include "image/codec.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* Leaves a NUL after the text. */
static bool PRINTF_LIKE(3, 4) append(BakeText *text, Error *error, const char *format, ...) {
    va_list values;
    va_start(values, format);
    size_t length = (size_t)vsnprintf(NULL, 0, format, values);
    va_end(values);
    if (!vec_reserve(text, length + 1, error))
        return false;
    va_start(values, format);
    vsnprintf(text->items + text->count, length + 1, format, values);
    va_end(values);
    text->count += length;
    return true;
}

/* "fonts/hud.fnt" has the pages "fonts/hud_0.png" and so on. */
static bool append_page_path(BakeText *text, const char *path, int page, Error *error) {
    const char *dot = strrchr(path_last_part(path), '.');
    return append(text, error, "%.*s_%d.png", (int)(dot ? (size_t)(dot - path) : strlen(path)), path, page);
}

static bool stage(Baker *baker, const char *path, const void *data, size_t size, Error *error) {
    return vec_push(&baker->files, error, (StagedFile){0}) &&
           file_stage(&baker->files.items[baker->files.count - 1], path, data, size, error);
}

static void draw_page(const Baker *baker, int page, Bitmap *picture) {
    for (size_t i = 0; i < baker->glyphs.count; i++) {
        const BakedGlyph *glyph = &baker->glyphs.items[i];
        if (glyph->page == page)
            bitmap_copy(picture, glyph->x, glyph->y, &glyph->bitmap, 0, 0, glyph->bitmap.width,
                        glyph->bitmap.height);
    }
    bitmap_unpremultiply(picture);
    /* Engines that filter straight alpha blend the colour of empty pixels into a glyph's edge. */
    Color edge = baker->options.outline.width > 0 ? baker->options.outline.color : COLOR_WHITE;
    edge.a = 0;
    Color *pixels = (Color *)picture->pixels;
    for (size_t i = 0; i < bitmap_byte_count(picture) / sizeof *pixels; i++)
        if (!pixels[i].a)
            pixels[i] = edge;
}

bool bake_page(Baker *baker, int page, Error *error) {
    Bitmap picture;
    if (!bitmap_create(&picture, baker->page_width, baker->page_height, 4, error))
        return false;
    draw_page(baker, page, &picture);
    Bytes png;
    BakeText path = {0};
    bool ok = image_encode_png(&picture, &png, error) && append_page_path(&path, baker->path, page, error) &&
              stage(baker, path.items, png.data, png.size, error);
    vec_free(&path);
    free(png.data);
    bitmap_free(&picture);
    return ok;
}

bool bake_add_kerning_row(Baker *baker, uint32_t first, uint32_t second, int amount, Error *error) {
    baker->report.kerning_count++;
    return append(&baker->kerning_rows, error, "kerning first=%u second=%u amount=%d\n", first, second,
                  amount);
}

static bool append_header(BakeText *text, const Baker *baker, int base, Error *error) {
    const BakeOptions *options = &baker->options;
    const Source *source = baker->font->source;
    const char *family = source->family ? source->family : "";
    float line =
        (source->metrics.ascent + source->metrics.descent + source->metrics.line_gap) * options->size;
    bool outlined = options->outline.width > 0;
    int color_channel = outlined || source->has_color ? 0 : 4;
    bool ok =
        append(
            text, error,
            "info face=\"%.*s\" size=%g bold=0 italic=0 charset=\"\" unicode=1 stretchH=100 smooth=%d aa=1 "
            "padding=0,0,0,0 spacing=%d,%d outline=%ld\n",
            (int)strcspn(family, "\"\r\n"), family, options->size,
            !source_has_hard_edges(source, options->size), options->padding, options->padding,
            lroundf(options->outline.width)) &&
        append(text, error,
               "common lineHeight=%ld base=%d scaleW=%d scaleH=%d pages=%zu packed=0 alphaChnl=%d redChnl=%d "
               "greenChnl=%d blueChnl=%d\n",
               lroundf(line), base, baker->page_width, baker->page_height, baker->report.page_count, outlined,
               color_channel, color_channel, color_channel);
    for (int page = 0; ok && (size_t)page < baker->report.page_count; page++)
        ok = append(text, error, "page id=%d file=\"", page) &&
             append_page_path(text, path_last_part(baker->path), page, error) && append(text, error, "\"\n");
    return ok;
}

static bool append_chars(BakeText *text, const Baker *baker, int base, Error *error) {
    bool ok = append(text, error, "chars count=%zu\n", baker->report.glyph_count);
    for (size_t i = 0; ok && i < baker->glyphs.count; i++) {
        const BakedGlyph *glyph = &baker->glyphs.items[i];
        const Bitmap *bitmap = &glyph->bitmap;
        ok =
            !glyph->source ||
            append(
                text, error,
                "char id=%u x=%d y=%d width=%d height=%d xoffset=%d yoffset=%d xadvance=%d page=%d chnl=15\n",
                glyph->character, glyph->x, glyph->y, bitmap->width, bitmap->height, bitmap->left,
                base + bitmap->top, bake_pixels(baker, glyph->source, glyph->advance), glyph->page);
    }
    return ok;
}

bool bake_descriptor(Baker *baker, Error *error) {
    SourceMetrics metrics = baker->font->source->metrics;
    int base = (int)lroundf((metrics.ascent + metrics.line_gap / 2) * baker->options.size);
    BakeText text = {0};
    bool ok =
        append_header(&text, baker, base, error) && append_chars(&text, baker, base, error) &&
        (!baker->report.kerning_count || append(&text, error, "kernings count=%zu\n%s",
                                                baker->report.kerning_count, baker->kerning_rows.items)) &&
        stage(baker, baker->path, text.items, text.count, error);
    vec_free(&text);
    return ok;
}
