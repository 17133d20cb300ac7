/* Records text. */
#pragma once

#include "render/renderer.h"
#include "render/text/paint.h"
#include "text/layout/retained.h"

/* What a script's callback does to one character. */
typedef struct {
    float x, y, scale, rotation, opacity;
    Color color;
    bool has_color;
} CharacterMotion;

typedef struct {
    Layouter *layouter;
    Content content;
    Font *font;
    const LayoutStyle *style;       /* may be NULL */
    Text *retained;                 /* if the three above are its own */
    const TextPaint *paint;         /* with `time` set */
    const CharacterMotion *motions; /* for the first characters, or NULL */
    uint32_t motion_count;
} TextRequest;

bool draw_text(Renderer *renderer, float x, float y, const TextRequest *request, Error *error);

/* Rasterises all that drawing the text at the present scale could need, wherever its glyphs stand. */
bool preload_text(Renderer *renderer, const TextRequest *request, Error *error);

/* Where the request's characters start: see layout_characters. */
const uint32_t *request_characters(const TextRequest *request, uint32_t *count, Error *error);
