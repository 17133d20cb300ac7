/* Adds text to the draw list. dispatch.c chooses how. */
#pragma once

#include "render/renderer.h"
#include "render/text/paint.h"
#include "text/layout/retained.h"

/* What an animation does to one character. */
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
    const CharacterMotion *motions; /* from a script's callback, for the first characters; or NULL */
    uint32_t motion_count;
    const BackendPath *path; /* the window's, which may keep a large Text on the GPU; NULL keeps none there */
} TextRequest;

bool draw_text(Renderer *renderer, float x, float y, const TextRequest *request, Error *error);

/* The same for a plain string in one colour, which spares the caller building a request. */
bool draw_label(Renderer *renderer, Layouter *layouter, Point at, const char *text, uint32_t length,
                Font *font, Color color, Error *error);

/* Rasterises all that drawing the text at the present scale could need, wherever its glyphs stand. */
bool preload_text(Renderer *renderer, const TextRequest *request, Error *error);

/* Where the request's characters start: see layout_characters. */
static inline const uint32_t *request_characters(const TextRequest *request, uint32_t *count, Error *error) {
    return request->retained ? text_characters(request->retained, request->layouter, count, error)
                             : layout_characters(request->layouter, &request->content, count, error);
}
