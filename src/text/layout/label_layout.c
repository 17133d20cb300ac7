#include "text/layout/label_layout.h"

#include "text/layout/extent.h"
#include "text/layout/place.h"
#include "text/shape/shortcut/shortcut.h"

/* The keys that this route acts on, or that change nothing in a text with no tab whose lines all fit. */
#define LABEL_LAYOUT_KEYS                                                                                    \
    ((LayoutKeys){{WITH(size), WITH(width), WITH(height), WITH(lineHeight), WITH(anchor), WITH(minSize),     \
                   WITH(tabs), WITH(maxLines), WITH(align), WITH(valign), WITH(direction), WITH(bold),       \
                   WITH(italic), WITH(ellipsis), WITH(wrap), WITH(wordBreak), WITH(language)}})

/* The fields of runs and lines that are never set are 0 in every label. */
void label_layout_init(LabelLayout *label) {
    label->layout = (Layout){.glyphs = label->glyphs, .runs = label->runs, .lines = label->lines};
}

/* The font to try the shortcut with, or NULL if the style is unlikely to leave the text's lines as they are.
 */
static Font *label_font(Font *font, const LayoutStyle *style, uint32_t length) {
    const float least_ems_a_byte = 0.3f;
    if (!layout_style_has_only(style, LABEL_LAYOUT_KEYS) || style->direction > DIRECTION_LTR ||
        (style->has_height && style->min_size > 0) ||
        (style->has_width && (float)length * least_ems_a_byte * style_size(style, font) > style->width))
        return NULL;
    Error unused; /* the long way reports it */
    return style->bold | style->italic ? font_variant(font, style->bold, style->italic, &unused) : font;
}

/* Adds a run for each script in the line's bytes, and sets its width. */
ALWAYS_INLINE bool add_runs(LabelLayout *label, Line *line, const char *text, Source *source, float size,
                            hb_language_t language) {
    Layout *layout = &label->layout;
    double pen = 0;
    ScriptRun shaped = script_runs_from(line->first_byte);
    line->first_run = layout->run_count;
    do {
        if (layout->run_count == MOST_LABEL_RUNS ||
            !shortcut_shape_next(source, language, text, line->end_byte, size,
                                 label->glyphs + layout->glyph_count, &shaped))
            return false;
        Run *run = &label->runs[layout->run_count++];
        run->glyph_count = shaped.glyph_count;
        run->width = shaped.width;
        run->source = source;
        run->size = size;
        run->x = (float)pen;
        run->ascent = source->metrics.ascent * size;
        run->descent = source->metrics.descent * size;
        run->first_glyph = layout->glyph_count;
        layout->glyph_count += run->glyph_count;
        pen += run->width;
    } while (shaped.end < line->end_byte);
    line->run_count = layout->run_count - line->first_run;
    line->width = max_float((float)pen, 0);
    return true;
}

bool lay_out_label(LabelLayout *label, const Content *content, Font *given, const LayoutStyle *style,
                   hb_language_t language) {
    if (content->span_count || content->length > LONGEST_LABEL)
        return false;
    Font *font = style ? label_font(given, style, content->length) : given;
    if (!font)
        return false;
    Layout *layout = &label->layout;
    float size = layout->largest_size = style ? style_size(style, given) : given->size, widest = 0;
    Extent extent = source_extent(font->source, size, style ? style->line_height : 0);
    layout->glyph_count = layout->run_count = layout->line_count = 0;
    double bottom = 0;
    Line *line = label->lines;
    for (uint32_t start = 0;; start = line++->end_byte + 1) {
        const char *ending = memchr(content->text + start, '\n', content->length - start);
        if (layout->line_count++ == MOST_LABEL_RUNS)
            return false;
        line->first_byte = start;
        line->end_byte = ending ? (uint32_t)(ending - content->text) : content->length;
        if (!add_runs(label, line, content->text, font->source, size, language))
            return false;
        line->x = 0;
        line->y = (float)bottom;
        line->baseline = (float)(bottom + extent.above);
        line->height = extent.above + extent.below;
        bottom += line->height;
        widest = max_float(widest, line->width);
        if (!ending)
            break;
    }
    if (style && ((style->has_width && widest > style->width) ||
                  (style->max_lines && layout->line_count > style->max_lines)))
        return false;
    layout->box = style ? place_lines(label->lines, layout->line_count, label->runs, style,
                                      given->source->metrics.cap_height * size)
                        : (Rect){0, 0, widest, line->y + line->height};
    return true;
}
