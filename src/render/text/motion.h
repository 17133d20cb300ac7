/* The built-in animations of characters. */
#pragma once

#include "render/text/text.h"

#define STILL_MOTION ((CharacterMotion){.scale = 1, .opacity = 1})

/* Adds all that moves the character at `index` to a still motion: a callback, its ink, and the fade at the
 * end of a reveal. */
void motion_of(CharacterMotion *motion, const TextRequest *request, const Ink *ink, uint32_t index,
               bool is_vertical);
