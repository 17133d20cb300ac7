#include "text/layout/label_layout.h"

#include "base/routes.h"
#include "text/layout/extent.h"
#include "text/layout/label_phrases.h"
#include "text/layout/place.h"
#include "text/layout/spacing.h"
#include "text/shape/shortcut/budget.h"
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

/* Shapes bytes [start, end) as one run of the font's own. */
ALWAYS_INLINE bool add_run(LabelLayout *label, const Job *job, Source *source, uint32_t start, uint32_t end) {
    Layout *layout = &label->layout;
    RunStyle style = {source, job->language, HB_SCRIPT_COMMON, HB_DIRECTION_LTR,
                      job->style->letter_spacing != 0};
    RunText text = {.text = job->content->text, .start = start, .end = end};
    ShortcutResult shaped = {0};
    if (layout->run_count == MOST_LABEL_RUNS ||
        !shortcut_shape(&style, &text, job->size, label->glyphs + layout->glyph_count, &shaped))
        return false;
    Run *run = &label->runs[layout->run_count++];
    run_init(run, source, job->size, layout->glyph_count);
    run->glyph_count = shaped.glyph_count;
    run->width = shaped.width;
    layout->glyph_count += run->glyph_count;
    return true;
}

static const Layout *lay_out_alone(LabelLayout *label, const Job *job, Phrase phrase) {
    Content content = {.text = job->content->text + phrase.start, .length = phrase.end - phrase.start};
    if (!job->language && job->size == job->font->size)
        return label->lay_out_phrase(label->layouter, &content, job->font, NULL);
    LayoutStyle style;
    memset(&style, 0, sizeof style); /* it is hashed */
    style.size = job->size;
    memcpy(style.language, job->style->language, sizeof style.language);
    return label->lay_out_phrase(label->layouter, &content, job->font, &style);
}

static bool add_phrase(LabelLayout *label, const Job *job, Source *source, Phrase phrase) {
    Layout *layout = &label->layout;
    const Layout *alone = lay_out_alone(label, job, phrase);
    /* Each byte that follows may need a glyph. */
    if (!alone || !phrase_stands_alone(alone, source) ||
        layout->run_count + alone->run_count > MOST_LABEL_RUNS ||
        layout->glyph_count + alone->glyph_count + (job->content->length - phrase.end) > LONGEST_LABEL)
        return false;
    for (uint32_t i = 0; i < alone->run_count; i++) {
        Run *run = &label->runs[layout->run_count++];
        *run = alone->runs[i];
        run->first_glyph += layout->glyph_count;
    }
    Glyph *glyphs = label->glyphs + layout->glyph_count;
    memcpy(glyphs, alone->glyphs, alone->glyph_count * sizeof *glyphs);
    for (uint32_t i = 0; phrase.start && i < alone->glyph_count; i++)
        glyphs[i].cluster += phrase.start;
    layout->glyph_count += alone->glyph_count;
    return true;
}

/* Adds a line's phrases and the ASCII between them, and makes `extent` take in their fonts. */
static NEVER_INLINE bool add_mixed_runs(LabelLayout *label, const Job *job, Source *source, const Line *line,
                                        Extent *extent) {
    const Content *content = job->content;
    Phrase phrase = next_phrase(content->text, line->first_byte, line->end_byte);
    bool is_first = !label->was_declined;
    label->was_declined = line->first_byte < line->end_byte;
    if (phrase.start == phrase.end || phrase.end - phrase.start == content->length ||
        job->style->letter_spacing != 0 || !route_is_open(ROUTE_LABEL_PHRASES))
        return false;
    if (is_first)
        budget_renew(); /* once for all the label's phrases */
    uint32_t at = line->first_byte;
    for (; phrase.start < phrase.end; phrase = next_phrase(content->text, at, line->end_byte)) {
        if (!phrase_may_stand_alone(content->text, phrase, source) ||
            (at < phrase.start && !add_run(label, job, source, at, phrase.start)) ||
            !add_phrase(label, job, source, phrase))
            return false;
        at = phrase.end;
    }
    if (at < line->end_byte && !add_run(label, job, source, at, line->end_byte))
        return false;
    /* With a line height given, fallback fonts do not count. */
    for (uint32_t i = line->first_run; job->style->line_height == 0 && i < label->layout.run_count; i++)
        *extent = extent_union(*extent, source_extent(label->runs[i].source, job->size, 0));
    route_note(ROUTE_LABEL_PHRASES);
    return true;
}

/* Leaves the lines and their box at the origin. False if a line does not fit the style, or needs the
 * general route. */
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
        Extent extent = source_extent(source, job->size, style->line_height);
        if (!add_run(label, job, source, start, line->end_byte) &&
            !add_mixed_runs(label, job, source, line, &extent))
            return false;
        line->run_count = layout->run_count - line->first_run;
        OpenLine open = {job, line, label->runs, label->glyphs};
        if (style->letter_spacing != 0)
            add_letter_spacing(&open);
        position_runs(&open);
        if (style->has_width && line->width > style->width)
            return false;
        line_set_extent(line, extent);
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
