/* Text in a recording. */
#pragma once

#include "render/recording/recording.h"
#include "render/text/text.h"

/* In memory it is followed by its content's bytes and then by its motions. */
typedef struct {
    Point at;
    Font *font;
    Text *laid_out;  /* a long text keeps its layout from its first playback on */
    Content content; /* without its pointers, since the call may move */
    uint32_t motion_count;
    bool has_style, has_motions;
    LayoutStyle style;
    TextPaint paint;
} TextCall;

/* Adds a copy of the request to the open recording. A Text is copied as it is now. */
bool record_text(Renderer *renderer, float x, float y, const TextRequest *request, Error *error);

/* Fills in the request that the call stands for. `paint` is room for its paint. */
bool text_call_request(TextCall *call, const Playback *playback, TextRequest *request, TextPaint *paint,
                       Error *error);
