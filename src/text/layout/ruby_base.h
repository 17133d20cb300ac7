/* The text under a ruby reading, on a line: where it is, and the room that it makes. */
#pragma once

#include "text/layout/draft.h"

typedef struct {
    const Ruby *ruby;
    uint32_t first_run, end_run;
    float width;
    const Line *reading;                             /* among the draft's readings */
    uint32_t first_reading_glyph, end_reading_glyph; /* those that go with this line's share of the base */
    float reading_width;
    float overhang_left, overhang_right; /* the most that the reading may have: none at an end of the line */
} RubyBase;

static inline RubyBase before_first_base(const Line *line) {
    return (RubyBase){.end_run = line->first_run};
}

/* Moves on to the line's next base, from the left. Of a base that directions split, the first part has the
 * reading. */
bool next_ruby_base(const Draft *draft, const Line *line, RubyBase *base);

/* Spreads each base of the line that is too narrow for its reading. */
void spread_ruby_bases(Draft *draft, const Line *line);

/* By what factor spreading will widen the glyphs at `offset`, unless their base ends its line. */
float ruby_stretch_at(const Draft *draft, uint32_t offset, uint32_t line_start);
