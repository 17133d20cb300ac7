/* The part of a host's state that only a compatibility context has. */
#pragma once

#include "gl/context.h"

enum { MATRIX_COUNT = 3 };

typedef struct {
    GLfloat matrices[MATRIX_COUNT][16];
    GLboolean color_sum;
} FixedFunctionState;

void fixed_function_save(FixedFunctionState *state, const Capabilities *capabilities);
void fixed_function_restore(const FixedFunctionState *state);

/* Binds the default vertex array, saves its client arrays, and turns them all off. glPopClientAttrib undoes
 * it. */
void client_arrays_save(const Capabilities *capabilities);
