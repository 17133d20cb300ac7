#pragma once

#include "render/renderer.h"
#include "render/text/paint.h"
#include "text/layout/layout.h"

bool draw_label(Renderer *renderer, Layouter *layouter, float x, float y, const char *text, uint32_t length,
                Font *font, Color color, Error *error);

/* `paint` differs from the default in no more than its colour, outlines, shadow, glow, opacity and z. */
bool draw_painted_label(Renderer *renderer, Layouter *layouter, float x, float y, const char *text,
                        uint32_t length, Font *font, const TextPaint *paint, Error *error);
