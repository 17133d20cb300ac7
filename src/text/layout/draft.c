#include "text/layout/draft.h"

#include "text/layout/extent.h"
#include "text/layout/search.h"

void draft_start(Draft *draft, const Job *job) {
    draft->paragraph.job = *job;
    draft->glyphs.count = draft->runs.count = draft->lines.count = draft->rubies.count = 0;
    draft->bottom = draft->indent = draft->justified_gap = 0;
    draft->overflow = 0;
    draft->is_trial = false;
    draft->center = job_is_vertical(job) ? source_center(job->font->source, job->size * job->shrink) : 0;
}

void draft_trim(Draft *draft) {
    paragraph_trim(&draft->paragraph);
    vec_free(&draft->rubies);
    vec_free(&draft->items);
    vec_free(&draft->levels);
    vec_free(&draft->order);
    if (draft->readings)
        draft_free(draft->readings);
    free(draft->readings);
    draft->readings = NULL;
}

void draft_free(Draft *draft) {
    draft_trim(draft);
    paragraph_free(&draft->paragraph);
    vec_free(&draft->glyphs);
    vec_free(&draft->runs);
    vec_free(&draft->lines);
    *draft = (Draft){0};
}

const Ruby *draft_ruby_at(const Draft *draft, uint32_t offset) {
    if (!draft->rubies.count)
        return NULL;
    const Ruby *ruby =
        &draft->rubies.items[last_not_after(draft->rubies.items, sizeof(Ruby), draft->rubies.count, offset)];
    return ruby->start <= offset && offset < ruby->end ? ruby : NULL;
}
