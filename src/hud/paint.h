/* Painting. The tree is flattened into steps for what is in view, and the steps are drawn in groups. */
#pragma once

#include "hud/hud.h"

/* Makes the steps again, if anything has moved. */
bool paint_prepare(Hud *hud, Error *error);

/* Whether a step must run a script to draw itself, or to record again. */
static inline bool step_is_live(const PaintStep *step, const Node *node) {
    return step->type == STEP_UNDER ? node->is_live : step->type == STEP_CONTENT && node->has_live_text;
}

/* Whether any of the group's steps has changed since it was drawn. */
bool group_is_stale(const Hud *hud, const PaintGroup *group);

/* Draws a group that is not live. The recordings of its nodes' hooks must be up to date. */
bool paint_group(Hud *hud, PaintGroup *group, bool is_stale, Renderer *renderer, const Playback *playback,
                 Error *error);
