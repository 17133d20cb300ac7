/* One label's shortcut codes, and where each glyph lands. Positioning them all before any is emitted keeps
 * each loop's chain of dependent steps short, and serves every layer of the label. */
#pragma once

#include "render/atlas/phase.h"
#include "text/shape/shortcut/shortcut.h"

enum { LONGEST_TABLE_LABEL = 160, LANES = 4 };

typedef union {
    FourInts fours[LONGEST_TABLE_LABEL / LANES];
    uint32_t each[LONGEST_TABLE_LABEL];
} GlyphInts;

/* END_CODEs follow the label's codes, so that they can be read LANES at a time. */
typedef struct {
    GlyphInts texels;
    GlyphInts rows; /* phases, times CODE_COUNT */
    uint8_t codes[LONGEST_TABLE_LABEL + sizeof(uint64_t)];
    uint32_t count;
} PositionedGlyphs;

/* From font units to texels and phases. */
typedef struct {
    float unit; /* pixels to a font unit */
    Stepper stepper;
    int32_t farthest_pen;
} PenScale;

PenScale pen_scale_for(const Source *source, float size, float scale);

/* False if the codes do not know the text yet, or if it is too wide for a quad's coordinates. `length` is
 * from 1 to LONGEST_TABLE_LABEL. */
bool position_glyphs(PositionedGlyphs *glyphs, const Codes *codes, const PenScale *pen_scale,
                     const char *text, uint32_t length);
