#pragma once

#include "draw/text.h"

/* draw_text for the commonest call: a plain string and a colour. */
bool draw_label(Renderer *renderer, Layouter *layouter, float x, float y, const char *text, uint32_t length,
                Font *font, Color color, Error *error);
