#include "text/layout/spacing.h"

#include "text/shape/shaper.h"
#include "text/unicode/characters.h"
#include "text/unicode/utf8.h"

#include <math.h>

enum { SPACES_IN_A_TAB = 8, TATWEEL = 0x640 };

static uint32_t character_at(const Job *job, uint32_t offset) {
    return offset < job->content->length ? utf8_at(job->content->text, offset, job->content->length) : 0;
}

/* Cursive scripts, and those whose letters hang from one stroke. */
static bool is_joined(uint32_t c) {
    switch (shaper_script_of(c)) {
    case HB_SCRIPT_ADLAM:
    case HB_SCRIPT_ARABIC:
    case HB_SCRIPT_BENGALI:
    case HB_SCRIPT_DEVANAGARI:
    case HB_SCRIPT_GURMUKHI:
    case HB_SCRIPT_HANIFI_ROHINGYA:
    case HB_SCRIPT_MANDAIC:
    case HB_SCRIPT_MONGOLIAN:
    case HB_SCRIPT_NKO:
    case HB_SCRIPT_OGHAM:
    case HB_SCRIPT_PHAGS_PA:
    case HB_SCRIPT_SYRIAC: return true;
    default: return c == TATWEEL;
    }
}

static bool takes_letter_spacing(uint32_t c) {
    return c != '\t' && !is_joined(c);
}

static bool stretches(uint32_t c) {
    return c == ' ' || c == 0xA0 || is_cjk(c);
}

float letter_spacing_at(const Job *job, uint32_t offset) {
    return takes_letter_spacing(character_at(job, offset)) ? job->style->letter_spacing * job->shrink : 0;
}

/* Adds `gap` to the right of each chosen cluster but the line's rightmost, and counts them. */
static uint32_t spread(Draft *draft, const Line *line, bool (*chosen)(uint32_t), float gap) {
    uint32_t count = 0, end = line->first_run + line->run_count;
    for (uint32_t r = line->first_run; r < end; r++) {
        Run *run = &draft->runs.items[r];
        if (run->hangs)
            continue;
        bool is_last = r + 1 == end || run[1].hangs;
        Glyph *glyphs = &draft->glyphs.items[run->first_glyph];
        uint32_t gaps = 0;
        for (uint32_t i = 0; i < run->glyph_count; i++) {
            glyphs[i].x += (float)gaps * gap;
            bool ends_cluster =
                i + 1 < run->glyph_count ? glyphs[i + 1].cluster != glyphs[i].cluster : !is_last;
            if (ends_cluster && chosen(character_at(&draft->paragraph.job, glyphs[i].cluster))) {
                glyphs[i].advance += gap;
                gaps++;
            }
        }
        /* An icon is as wide as its run, so its gap stays in its advance. */
        if (run->source)
            run->width += (float)gaps * gap;
        count += gaps;
    }
    return count;
}

double next_tab_stop(const Job *job, double pen) {
    const LayoutStyle *style = job->style;
    pen += 1e-3; /* text that ends on a stop goes on to the next, however its width was rounded */
    double last = 0, interval = style->tab_width;
    for (int i = 0; i < MAX_TAB_STOPS && style->tab_stops[i] > 0; i++) {
        last = style->tab_stops[i];
        if (last > pen)
            return last;
    }
    if (interval <= 0) {
        const Source *source = job->font->source;
        hb_codepoint_t space;
        double ems = 0;
        if (hb_font_get_nominal_glyph(source->shaper, ' ', &space))
            ems = (double)hb_font_get_glyph_h_advance(source->shaper, space) / source->units_per_em;
        interval = SPACES_IN_A_TAB * (ems > 0 ? ems : 0.25) * job->size * job->shrink;
    }
    return last + (floor((pen - last) / interval) + 1) * interval;
}

/* Works from the side that the paragraph starts on, since tab stops count from there. */
static void position_runs(Draft *draft, Line *line) {
    bool rtl = line->level & 1;
    double pen = 0, width = 0;
    for (uint32_t i = 0; i < line->run_count; i++) {
        Run *run = &draft->runs.items[line->first_run + (rtl ? line->run_count - 1 - i : i)];
        Glyph *first = &draft->glyphs.items[run->first_glyph], *last = first + run->glyph_count - 1;
        if (run->is_tab)
            run->width = first->advance = (float)(next_tab_stop(&draft->paragraph.job, pen) - pen);
        float advance = run->source && !run->hangs ? run->width : last->x + last->advance;
        run->x = (float)(rtl ? pen + advance : pen);
        pen += advance;
        if (run->hangs)
            run->width = 0;
        else
            width = pen;
    }
    line->width = max_float((float)width, 0);
    for (uint32_t i = 0; rtl && i < line->run_count; i++) {
        Run *run = &draft->runs.items[line->first_run + i];
        run->x = line->width - run->x;
    }
}

void space_line(Draft *draft, Line *line) {
    const Job *job = &draft->paragraph.job;
    if (job->style->letter_spacing != 0)
        spread(draft, line, takes_letter_spacing, job->style->letter_spacing * job->shrink);
    position_runs(draft, line);
}

void justify_line(Draft *draft, Line *line, float width) {
    for (uint32_t i = 0; i < line->run_count; i++)
        if (draft->runs.items[line->first_run + i].is_tab)
            return;
    uint32_t gaps = spread(draft, line, stretches, 0);
    if (!gaps || line->width >= width)
        return;
    spread(draft, line, stretches, (width - line->width) / (float)gaps);
    position_runs(draft, line);
    line->width = width;
}
