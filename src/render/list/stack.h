/* The stack of transform, clip, opacity, blend mode and shader that drawing calls are made under. */
#pragma once

#include "base/limits.h"
#include "render/list/list.h"

enum { MOST_CLIP_PLANES = 64 };

typedef struct {
    Transform transform; /* to device pixels; follows from `matrix` */
    float plain_scale;   /* above 0 if it only moves, and scales evenly by a whole or steady amount */
    float opacity;
    Rect visible;         /* the part of `clip` that is on the target */
    Rect clip;            /* in whole device pixels */
    uint32_t plane_count; /* the sides of clips that are not upright, at the start of the stack's `planes` */
    bool is_clipped;
    bool smooth; /* nothing snaps to device pixels */
    bool tests_depth, has_camera;
    Blend blend;
    Shader *shader;
    Matrix matrix; /* to logical pixels */
} DrawState;

/* What is being drawn on. */
typedef struct {
    int width, height; /* device pixels */
    float scale;       /* of those to a logical pixel */
} Surface;

typedef struct Recording Recording;

typedef struct {
    DrawState top;
    Surface surface;
    Rect area;            /* outside which nothing need be drawn: the surface, except during a capture */
    Recording *recording; /* the open one that calls go to, or NULL */
    size_t floor;         /* how many saved states belong to the code outside it */
    Vec(DrawState) saved;
    Plane planes[MOST_CLIP_PLANES]; /* each gives how many device pixels inside it a point is, times its w */
} Stack;

static inline bool same_batch_state(const DrawState *a, const DrawState *b) {
    return a->blend == b->blend && a->shader == b->shader && a->tests_depth == b->tests_depth;
}

/* Empties the stack and returns to the default state. */
void stack_reset(Stack *stack, Surface surface);
void stack_resize(Stack *stack, Surface surface);

bool stack_push(Stack *stack, Error *error);

/* Each refuses a result that is not finite. */
bool stack_set_matrix(Stack *stack, const Matrix *matrix, Error *error);
bool stack_multiply(Stack *stack, const Matrix *matrix, Error *error);
bool stack_translate(Stack *stack, Point by, Error *error);

bool stack_clip(Stack *stack, Rect rect, Error *error);
