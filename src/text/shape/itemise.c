/* Cuts a paragraph wherever its font, size, direction or script changes. */
#include "text/shape/paragraph.h"
#include "text/shape/shaper.h"
#include "text/unicode/characters.h"
#include "text/unicode/utf8.h"

/* HarfBuzz's time is quadratic in a row of marks or invisible characters, so longer rows are cut. */
enum { LONGEST_CLUSTER = 64 };

typedef struct {
    uint32_t codepoints[LONGEST_CLUSTER];
    uint32_t count, end;
    uint32_t utf16_length;
    hb_script_t script;
} TextCluster;

bool job_item_at(const Job *job, uint32_t offset, Item *item, Error *error) {
    *item = (Item){
        .font = job->font, .size = job->size, .start = offset, .end = offset, .script = HB_SCRIPT_COMMON};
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
        if (span->icon)
            item->kind = ITEM_ICON;
        bold |= span->bold;
        italic |= span->italic;
    }
    item->size *= job->shrink;
    if ((bold || italic) && !(item->font = font_variant(item->font, bold, italic, error)))
        return false;
    item->source = item->font->source;
    return true;
}

static bool shapes_alike(const Span *a, const Span *b) {
    return a->font == b->font && a->size == b->size && a->scale == b->scale && a->bold == b->bold &&
           a->italic == b->italic && !a->icon && !b->icon;
}

uint32_t job_stretch_end(const Job *job, uint32_t offset, uint32_t limit) {
    if (!job->content->span_count)
        return limit;
    const Span *span = &job->content->spans[content_span_at(job->content, offset)];
    while (span->end < limit && shapes_alike(span, span + 1))
        span++;
    return span->end < limit ? span->end : limit;
}

static void read_cluster(Paragraph *paragraph, uint32_t at, uint32_t limit, TextCluster *cluster) {
    cluster->count = cluster->utf16_length = 0;
    cluster->script = HB_SCRIPT_COMMON;
    do {
        uint32_t c = utf8_next(paragraph->job.content->text, &at, paragraph->end);
        cluster->codepoints[cluster->count++] = c;
        cluster->utf16_length += c > 0xFFFF ? 2 : 1;
        if (cluster->script == HB_SCRIPT_COMMON)
            cluster->script = shaper_script_of(c);
    } while (at < limit && cluster->count < LONGEST_CLUSTER &&
             !breaks_at(&paragraph->breaks, BREAK_CHARACTER, at));
    cluster->end = at;
}

static bool continues(const Item *item, const Item *next) {
    return item->kind == ITEM_TEXT && next->kind == ITEM_TEXT && item->source == next->source &&
           item->level == next->level &&
           (item->script == next->script || item->script == HB_SCRIPT_COMMON ||
            next->script == HB_SCRIPT_COMMON);
}

/* `*at` and `*unit` count bytes and UTF-16 units, and move to the stretch's end. */
static bool itemise_stretch(Paragraph *paragraph, uint32_t *at, uint32_t *unit, Error *error) {
    const Job *job = &paragraph->job;
    uint32_t end = job_stretch_end(job, *at, paragraph->end), tail_length = 0;
    Item blank, *last = NULL;
    if (!job_item_at(job, *at, &blank, error))
        return false;
    while (*at < end) {
        TextCluster cluster;
        read_cluster(paragraph, *at, end, &cluster);
        Item next = blank;
        next.start = *at;
        next.end = *at = cluster.end;
        next.script = cluster.script;
        next.level = paragraph->bidi.levels ? paragraph->bidi.levels[*unit] : 0;
        *unit += cluster.utf16_length;

        uint32_t first = cluster.codepoints[0];
        bool invisible = is_invisible(first);
        if (first == '\t' || is_control(first))
            next.kind = first == '\t' ? ITEM_TAB : ITEM_CONTROL;
        else if (invisible && cluster.count == 1 && last)
            next.source = last->source;
        else if (next.kind == ITEM_TEXT)
            next.source = font_source_for(next.font, cluster.codepoints, cluster.count, job->language, error);
        if (!next.source)
            return false;

        if (last && tail_length < LONGEST_CLUSTER && continues(last, &next)) {
            last->end = next.end;
            if (last->script == HB_SCRIPT_COMMON)
                last->script = next.script;
        } else {
            if (!vec_push(&paragraph->items, error, next))
                return false;
            last = &paragraph->items.items[paragraph->items.count - 1];
            tail_length = 0;
        }
        tail_length = cluster.count + (invisible ? tail_length : 0);
    }
    return true;
}

bool paragraph_itemise(Paragraph *paragraph, Error *error) {
    for (uint32_t at = paragraph->start, unit = 0; at < paragraph->end;)
        if (!itemise_stretch(paragraph, &at, &unit, error))
            return false;
    return true;
}
