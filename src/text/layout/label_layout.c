#include "text/layout/label_layout.h"

#include "text/layout/extent.h"
#include "text/layout/place.h"
#include "text/layout/spacing.h"
#include "text/shape/shortcut/shortcut.h"

/* The keys that this route acts on, or that change nothing in a text with no tab whose lines all fit. */
#define LABEL_LAYOUT_KEYS                                                                                    \
    ((LayoutKeys){{WITH(size), WITH(width), WITH(height), WITH(lineHeight), WITH(anchor), WITH(minSize),     \
                   WITH(tabs), WITH(maxLines), WITH(align), WITH(valign), WITH(direction), WITH(bold),       \
                   WITH(italic), WITH(ellipsis), WITH(wrap), WITH(wordBreak), WITH(language),                \
                   WITH(hyphenation), WITH(letterSpacing)}})

/* The font to try the shortcut with, or NULL if the style has another key or the text will probably wrap.
 */
static Font *label_font(Font *font, const LayoutStyle *style, uint32_t length) {
    const float least_ems_a_byte = 0.3f;
    if (!layout_style_has_only(style, LABEL_LAYOUT_KEYS) || style->direction > DIRECTION_LTR ||
        (style->has_width && (float)length * least_ems_a_byte * style_size(style, font) > style->width))
        return NULL;
    Error unused; /* the general route reports it */
    return style->bold | style->italic ? font_variant(font, style->bold, style->italic, &unused) : font;
}

/* A line is one run. */
ALWAYS_INLINE bool add_run(LabelLayout *label, Line *line, const Job *job, Source *source) {
    Layout *layout = &label->layout;
    RunStyle style = {source, job->language, HB_SCRIPT_COMMON, HB_DIRECTION_LTR,
                      job->style->letter_spacing != 0};
    RunText text = {.text = job->content->text, .start = line->first_byte, .end = line->end_byte};
    ShortcutResult shaped = {0};
    if (!shortcut_shape(&style, &text, job->size, label->glyphs + layout->glyph_count, &shaped)) {
        label->was_declined = text.start < text.end;
        return false;
    }
    Run *run = &label->runs[layout->run_count++];
    run_init(run, source, job->size, layout->glyph_count);
    run->glyph_count = shaped.glyph_count;
    run->width = shaped.width;
    layout->glyph_count += run->glyph_count;
    line->run_count = 1;
    return true;
}

/* Leaves the lines and their box at the origin. False if a line does not fit the style, or the shortcut
 * declines it. */
ALWAYS_INLINE bool add_lines(LabelLayout *label, const Job *job) {
    const Content *content = job->content;
    const LayoutStyle *style = job->style;
    Layout *layout = &label->layout;
    Error unused; /* the general route reports it */
    Source *source = source_at_size(job->font->source, job->size, &unused);
    if (!source)
        return false;
    double bottom = 0;
    for (uint32_t start = 0; start <= content->length;) {
        if (layout->line_count == MOST_LABEL_LINES ||
            (style->max_lines && layout->line_count == style->max_lines))
            return false;
        const char *ending = memchr(content->text + start, '\n', content->length - start);
        Line *line = &label->lines[layout->line_count++];
        *line = (Line){.first_byte = start,
                       .end_byte = ending ? (uint32_t)(ending - content->text) : content->length,
                       .first_run = layout->run_count};
        if (!add_run(label, line, job, source))
            return false;
        OpenLine open = {job, line, label->runs, label->glyphs};
        if (style->letter_spacing != 0)
            add_letter_spacing(&open);
        position_runs(&open);
        if (style->has_width && line->width > style->width)
            return false;
        line_set_extent(line, source_extent(source, job->size, style->line_height));
        stack_line(line, &bottom);
        layout->box = (Rect){0, 0, max_float(layout->box.right, line->width), line->y + line->height};
        start = line->end_byte + 1;
    }
    return true;
}

ALWAYS_INLINE bool lay_out(LabelLayout *label, const Content *content, Font *font, float size,
                           const LayoutStyle *style, hb_language_t language) {
    label->layout =
        (Layout){.glyphs = label->glyphs, .runs = label->runs, .lines = label->lines, .largest_size = size};
    return add_lines(label, &(Job){.content = content,
                                   .font = font,
                                   .style = style,
                                   .language = language,
                                   .size = size,
                                   .shrink = 1});
}

static NEVER_INLINE bool lay_out_styled(LabelLayout *label, const Content *content, Font *given,
                                        const LayoutStyle *style, hb_language_t language) {
    Font *font = label_font(given, style, content->length);
    float size = style_size(style, given);
    if (!font || !lay_out(label, content, font, size, style, language))
        return false;
    place_lines(&label->layout, label->lines, label->runs, style, given->source->metrics.cap_height * size);
    return !(label->layout.overflow && style->min_size > 0);
}

bool lay_out_label(LabelLayout *label, const Content *content, Font *font, const LayoutStyle *style,
                   hb_language_t language) {
    static const LayoutStyle plain; /* a constant, so that the code for each key folds away */
    if (content->span_count || content->length > LONGEST_LABEL)
        return false;
    return style ? lay_out_styled(label, content, font, style, language)
                 : lay_out(label, content, font, font->size, &plain, language);
}
