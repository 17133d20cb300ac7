#include "text/shape/job.h"

bool job_item_at(const Job *job, uint32_t offset, Item *item, Error *error) {
    *item = (Item){.font = job->font,
                   .language = job->language,
                   .size = job->size,
                   .start = offset,
                   .whole_start = offset,
                   .end = offset,
                   .script = HB_SCRIPT_COMMON};
    bool bold = job->style->bold, italic = job->style->italic;
    if (job->content->span_count) {
        const Span *span = &job->content->spans[content_span_at(job->content, offset)];
        if (span->font) {
            item->font = span->font;
            item->size = span->font->size;
        }
        if (span->size > 0)
            item->size = span->size;
        if (span->scale > 0)
            item->size = clamp_float(item->size * span->scale, 0.01f, MAX_FONT_SIZE);
        if (span->language)
            item->language = span->language;
        if (span->icon)
            item->kind = ITEM_ICON;
        bold |= span->bold;
        italic |= span->italic;
    }
    item->size *= job->shrink;
    if ((bold || italic) && !(item->font = font_variant(item->font, bold, italic, error)))
        return false;
    return (item->source = source_at_size(item->font->source, item->size, error));
}

static bool shapes_alike(const Span *a, const Span *b) {
    return a->font == b->font && a->size == b->size && a->scale == b->scale && a->bold == b->bold &&
           a->italic == b->italic && a->language == b->language && a->ruby == b->ruby && !a->icon && !b->icon;
}

uint32_t job_stretch_end(const Job *job, uint32_t offset, uint32_t limit) {
    if (!job->content->span_count)
        return limit;
    const Span *span = &job->content->spans[content_span_at(job->content, offset)];
    while (span->end < limit && shapes_alike(span, span + 1))
        span++;
    return span->end < limit ? span->end : limit;
}
