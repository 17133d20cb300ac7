/* The built-in animations of characters. */
#pragma once

#include "render/text/text.h"

#define STILL_MOTION ((CharacterMotion){.scale = 1, .opacity = 1})

/* Where the animations of one ink are at a request's time. */
typedef struct {
    const TextRequest *request;
    const Ink *ink;
    bool is_vertical; /* so a wave moves characters sideways */
    Point wave;       /* the cosine and sine of its phase */
    float hue_turns;
    uint64_t shake_count;
} InkAnimation;

InkAnimation ink_animation(const TextRequest *request, const Ink *ink, bool is_vertical);

/* Adds all that moves the character at `index` to a still motion: a callback, its ink, and the fade at the
 * end of a reveal. */
void motion_of(CharacterMotion *motion, const InkAnimation *animation, uint32_t index);
