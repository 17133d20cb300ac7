/* The built-in animations of characters. */
#pragma once

#include "render/text/text.h"

#define STILL_MOTION ((CharacterMotion){.scale = 1, .opacity = 1})

/* All that moves the character at `index`: its ink, the fade at the end of a reveal, and a callback. */
CharacterMotion motion_of(const TextRequest *request, const Ink *ink, uint32_t index);
