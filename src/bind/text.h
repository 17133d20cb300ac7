#pragma once

#include "bind/style.h"
#include "text/retained.h"

/* The userdata's first user value is the `animate` function of its style, if that has one. */
typedef struct {
    Text text;
    TextPaint paint; /* what drawing starts from */
} TextObject;

/* Its object is a TextObject. */
extern const BoxType text_type;
