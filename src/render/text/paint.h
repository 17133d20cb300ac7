/* The part of a text's style that leaves its layout alone. */
#pragma once

#include "text/style.h"

#include <math.h>

typedef struct {
    Ink ink;
    float opacity;
    float rotation, scale_x, scale_y; /* about the point that the text is drawn at */
    float z;
    float reveal;  /* how many characters show */
    float fade_in; /* over how many characters the end of a reveal fades */
    float time;    /* for the built-in animations; NaN: the window's clock */
    bool smooth;   /* the origin is not snapped to device pixels */
    bool vector;   /* glyphs are drawn as triangles at any size */
} TextPaint;

#define DEFAULT_TEXT_PAINT                                                                                   \
    {                                                                                                        \
        .ink.color = {255, 255, 255, 255}, .opacity = 1, .scale_x = 1, .scale_y = 1, .reveal = INFINITY,     \
        .time = NAN                                                                                          \
    }
