#include "text/layout/indent.h"

#include "text/unicode/characters.h"
#include "text/unicode/utf8.h"

/* How many indents that opened earlier enclose `offset`. */
static int depth_before(const Job *job, uint32_t offset) {
    const Span *span = job_span_at(job, offset);
    return span->indent_depth - (offset == span_start(job->content, span) ? span->indents_opened : 0);
}

float indent_at(const Draft *draft, uint32_t offset) {
    const Job *job = &draft->paragraph.job;
    int depth = depth_before(job, offset);
    while (depth && offset == draft->paragraph.start && draft->indents[depth].hangs_from_bullet)
        depth--;
    float indent = depth ? draft->indents[depth].x : 0;
    return job->style->has_width ? min_float(indent, job->style->width / 2) : indent;
}

/* How far along the line the text from `offset` on starts. */
static float distance_to(const Draft *draft, const Line *line, uint32_t offset) {
    double distance = line->indent;
    for (uint32_t r = line->first_run; r < line->first_run + line->run_count; r++) {
        const Run *run = &draft->runs.items[r];
        for (uint32_t i = run->first_glyph; i < run->first_glyph + run->glyph_count; i++)
            distance += draft->glyphs.items[i].cluster < offset ? draft->glyphs.items[i].advance : 0;
    }
    return (float)distance;
}

/* A bullet is what comes before the first letter or space, such as "•" or "12.", with the spaces about it. A
 * line that has none hangs by an em. */
static float distance_past_bullet(const Draft *draft, const Line *line) {
    const Job *job = &draft->paragraph.job;
    uint32_t end = line->first_byte;
    bool has_mark = false, has_gap = false;
    for (uint32_t next = end; next < line->end_byte; end = next) {
        uint32_t c = utf8_next(job->content->text, &next, line->end_byte);
        if (is_hanging_space(c))
            has_gap = has_mark;
        else if (has_gap || u_isalpha((UChar32)c))
            break;
        else
            has_mark = true;
    }
    return end > line->first_byte ? distance_to(draft, line, end) : line->indent + job->size * job->shrink;
}

void note_indents(Draft *draft) {
    const Job *job = &draft->paragraph.job;
    const Line *line = last_line(draft);
    uint32_t first = content_span_at(job->content, line->first_byte),
             end = content_span_at(job->content, line->end_byte) + 1;
    /* Working back, each span tells of the depths that no later one has opened again. */
    int depth = job->content->spans[end - 1].indent_depth;
    while (depth && end > first) {
        const Span *at = &job->content->spans[--end];
        uint32_t start = span_start(job->content, at);
        for (; start >= line->first_byte && depth > at->indent_depth - at->indents_opened; depth--) {
            bool opens_line = start == line->first_byte;
            draft->indents[depth] = (Indent){
                opens_line ? distance_past_bullet(draft, line) : distance_to(draft, line, start), opens_line};
        }
    }
    if (depth && line->first_byte == draft->paragraph.start && draft->indents[depth].hangs_from_bullet)
        draft->indents[depth].x = distance_past_bullet(draft, line);
}
