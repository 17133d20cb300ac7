#include "text/layout/spacing.h"

#include "text/shape/shaper.h"
#include "text/unicode/characters.h"

#include <math.h>

enum { SPACES_IN_A_TAB = 8, FIRST_JOINED = 0x600, TATWEEL = 0x640 };

/* Cursive scripts, and those whose letters hang from one stroke. */
static bool is_joined(uint32_t c) {
    switch (properties_of(c).script) {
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
    return c < FIRST_JOINED ? c != '\t' : is_cjk(c) || !is_joined(c);
}

static bool stretches(uint32_t c) {
    return c == ' ' || c == 0xA0 || is_cjk(c);
}

float letter_spacing_at(const Job *job, uint32_t offset) {
    return takes_letter_spacing(job_character_at(job, offset)) ? job->style->letter_spacing * job->shrink : 0;
}

/* Adds `gap` to the right of each chosen cluster but the line's rightmost, and counts them. */
ALWAYS_INLINE uint32_t spread(const OpenLine *open, bool (*chosen)(uint32_t), float gap) {
    const Content content = *open->job->content;
    uint32_t count = 0;
    for (Run *run = open->runs + open->line->first_run, *end = run + open->line->run_count; run < end;
         run++) {
        if (run->hangs)
            continue;
        bool is_last = run + 1 == end || run[1].hangs;
        uint32_t gaps = 0;
        for (Glyph *glyph = open->glyphs + run->first_glyph, *last = glyph + run->glyph_count - 1;
             glyph <= last; glyph++) {
            glyph->x += (float)gaps * gap;
            bool has_gap = glyph < last ? glyph[1].cluster != glyph->cluster : !is_last;
            if (has_gap && chosen(content_character_at(&content, glyph->cluster))) {
                glyph->advance += gap;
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

void add_letter_spacing(const OpenLine *open) {
    spread(open, takes_letter_spacing, open->job->style->letter_spacing * open->job->shrink);
}

/* The width of an icon, or of spaces that hang, is not how far they move the pen. */
static float run_advance(const Run *run, const Glyph *glyphs) {
    if (run->source && !run->hangs)
        return run->width;
    double advance = 0;
    for (uint32_t i = 0; i < run->glyph_count; i++)
        advance += glyphs[run->first_glyph + i].advance;
    return (float)advance;
}

/* Works from the side that the paragraph starts on, since tab stops count from there. */
void position_runs(const OpenLine *open) {
    Line *line = open->line;
    Run *runs = open->runs + line->first_run;
    bool rtl = line->level & 1;
    double pen = line->indent, width = pen;
    for (uint32_t i = 0; i < line->run_count; i++) {
        Run *run = &runs[rtl ? line->run_count - 1 - i : i];
        if (run->is_tab)
            run->width = open->glyphs[run->first_glyph].advance =
                (float)(next_tab_stop(open->job, pen) - pen);
        float advance = run_advance(run, open->glyphs);
        run->x = (float)(rtl ? pen + advance : pen);
        pen += advance;
        if (run->hangs)
            run->width = 0;
        else
            width = pen;
    }
    line->width = max_float((float)width, line->indent);
    for (uint32_t i = 0; rtl && i < line->run_count; i++)
        runs[i].x = line->width - runs[i].x;
}

static uint32_t stretch(const OpenLine *open, float gap) {
    return spread(open, stretches, gap);
}

float justify_line(const OpenLine *open, float width) {
    Line *line = open->line;
    for (uint32_t i = 0; i < line->run_count; i++)
        if (open->runs[line->first_run + i].is_tab)
            return 0;
    uint32_t gaps = stretch(open, 0);
    if (!gaps || line->width >= width)
        return 0;
    float gap = (width - line->width) / (float)gaps;
    stretch(open, gap);
    position_runs(open);
    line->width = width;
    return gap;
}

float gap_after(const Draft *draft, const Run *run, const Glyph *glyph) {
    const Job *job = &draft->paragraph.job;
    const Line *line = last_line(draft);
    bool ends_run = glyph + 1 == draft->glyphs.items + run->first_glyph + run->glyph_count;
    if (ends_run && (run + 1 == draft->runs.items + line->first_run + line->run_count || run[1].hangs))
        return 0;
    return letter_spacing_at(job, glyph->cluster) +
           (stretches(job_character_at(job, glyph->cluster)) ? draft->justified_gap : 0);
}

static bool ends_cluster(const Glyph *glyph, const Glyph *run_end) {
    return glyph + 1 == run_end || glyph[1].cluster != glyph->cluster;
}

void widen_runs(Run *first, const Run *end, Glyph *glyphs, uint32_t first_character, float extra) {
    uint32_t count = 0, passed = 0;
    for (const Run *run = first; run < end; run++)
        for (const Glyph *glyph = glyphs + run->first_glyph, *last = glyph + run->glyph_count; glyph < last;
             glyph++)
            count += ends_cluster(glyph, last);
    float between = is_cjk(first_character) ? extra / (float)count : 0,
          outside = (extra - between * (float)(count - 1)) / 2;
    for (Run *run = first; run < end; run++) {
        float added = 0;
        for (Glyph *glyph = glyphs + run->first_glyph, *last = glyph + run->glyph_count; glyph < last;
             glyph++) {
            float before = passed ? between / 2 : outside;
            glyph->x += added + before;
            if (ends_cluster(glyph, last)) {
                float both = before + (++passed == count ? outside : between / 2);
                glyph->advance += both;
                added += both;
            }
        }
        run->width += run->source ? added : 0;
    }
}
