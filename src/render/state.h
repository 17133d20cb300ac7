/* Changes to the state that drawing calls are made under. An open recording keeps them too. */
#pragma once

#include "render/renderer.h"

bool state_push(Renderer *renderer, Error *error);
bool state_pop(Renderer *renderer, Error *error);

bool state_translate(Renderer *renderer, Point by, Error *error);
bool state_multiply(Renderer *renderer, const Matrix *matrix, Error *error);
/* Makes the rectangle fill whatever is being drawn on. */
bool state_fit(Renderer *renderer, Rect world, Error *error);
/* Takes a game's world, by its matrix to OpenGL's clip space, onto whatever is being drawn on. */
bool state_camera(Renderer *renderer, const Matrix *to_clip, Error *error);
/* Goes back to the target's own coordinates. */
bool state_origin(Renderer *renderer, Error *error);

bool state_clip(Renderer *renderer, Rect rect, Error *error);
/* Multiplies the opacity. */
bool state_fade(Renderer *renderer, float opacity, Error *error);
bool state_snap(Renderer *renderer, bool snaps, Error *error);
/* Whether a host's depth buffer hides what is drawn under a camera. */
bool state_depth_test(Renderer *renderer, bool tests, Error *error);
bool state_blend(Renderer *renderer, Blend blend, Error *error);
/* `shader` is NULL for none. */
bool state_shader(Renderer *renderer, Shader *shader, Error *error);
/* Sets one of the shader's uniforms to as many `values` as it has. */
bool state_uniform(Renderer *renderer, Shader *shader, const Uniform *uniform, const UniformValue *values,
                   Error *error);
