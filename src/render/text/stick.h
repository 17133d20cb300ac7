/* A stick holds one label's shortcut codes and where each glyph lands. Placing them all before any is set
 * keeps each loop's chain of dependent steps short, and serves every layer of the label. */
#pragma once

#include "render/atlas/phase.h"
#include "text/shape/shortcut/shortcut.h"

enum { LONGEST_SET_LABEL = 160, LANES = 4 };

typedef union {
    FourInts fours[LONGEST_SET_LABEL / LANES];
    uint32_t each[LONGEST_SET_LABEL];
} StickInts;

/* END_CODEs follow the label's codes, so that they can be read LANES at a time. */
typedef struct {
    StickInts texels;
    StickInts rows; /* phases, times CODE_COUNT */
    uint8_t codes[LONGEST_SET_LABEL + sizeof(uint64_t)];
    uint32_t count;
} Stick;

/* From font units to the stick's places. */
typedef struct {
    float unit; /* pixels to a font unit */
    Stepper stepper;
    int32_t farthest_pen;
} Measure;

Measure measure_for(const Source *source, float size, float scale);

/* False if the codes do not know the text yet, or if it is too wide for a quad's coordinates. `length` is
 * from 1 to LONGEST_SET_LABEL. */
bool stick_fill(Stick *stick, const Codes *codes, const Measure *measure, const char *text, uint32_t length);
