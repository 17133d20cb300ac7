/* What a renderer does through GL. `path` is the one that its backend was opened on, and the window's context
 * must be current. */
#pragma once

#include "render/renderer.h"

/* Drops what is waiting to be drawn on the present target. It makes no GL call. */
void renderer_clear(Renderer *renderer, Color color);

bool renderer_flush(Renderer *renderer, const BackendPath *path, Error *error);
/* Flushes, then closes the frame's statistics and frees what has gone unused. */
bool renderer_end_frame(Renderer *renderer, const BackendPath *path, Error *error);
/* Flushes, and makes a bitmap of the present target with straight alpha. */
bool renderer_read(Renderer *renderer, const BackendPath *path, Bitmap *pixels, Error *error);

/* Flushes. A canvas starts with an empty stack, and the window gets its own back. */
bool renderer_set_canvas(Renderer *renderer, const BackendPath *path, Texture *canvas, Error *error);

/* The caller gets a reference from each of these. A canvas's size is logical. */
Texture *renderer_create_canvas(Renderer *renderer, const BackendPath *path, float width, float height,
                                Error *error);
Shader *renderer_create_shader(Renderer *renderer, const BackendPath *path, const char *source, Error *error);
