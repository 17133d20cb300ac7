/* GLSL programs, ours and scripts' effects. */
#pragma once

#include "gl/context.h"

/* Each stage is a list of parts of source that ends with NULL, or is NULL if the program lacks it. */
typedef struct {
    const char *const *vertex, *const *geometry, *const *fragment;
} Stages;

/* Leaves the program in use, with its samplers on their units. 0, with the driver's log, on failure. */
GLuint program_link(Stages stages, Error *error);

void program_set_transform(GLint location, const Transform *transform);

/* What comes before every fragment shader, and what comes after that for an effect. */
extern const char output_prelude[], effect_prelude[];

/* What comes before the script's source, so that errors give its line numbers: until GLSL 3.30, #line numbers
 * its own line. */
#define EFFECT_LINE_RESET "#line 0\n"

/* Gives the shader its program, which is 0 if linking failed with `error`, and finds its uniforms. */
bool effect_adopt(Shader *shader, GLuint program, Error *error);

/* Puts the batch's effect in use, with its uniforms and images, and gives its program. */
GLuint effect_use(GlBackend *gl, const Batch *batch, const UniformValue *values);
