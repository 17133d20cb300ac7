/* Painting. The tree is flattened into steps for what is in view, and the steps are drawn in groups. */
#pragma once

#include "hud/hud.h"

/* Makes the steps again, if anything has moved. */
bool paint_prepare(Hud *hud, Error *error);

/* A Playback's `state_serial`, for drawing the groups under the renderer's present state. */
uint64_t paint_state_serial(Hud *hud, const Renderer *renderer);

/* Whether any of the group's steps has changed since it was drawn. Its recording is then dropped. */
bool group_has_changed(Hud *hud, PaintGroup *group);

/* Draws a group that is not live. The recordings of its nodes' hooks must be up to date. */
bool paint_group(Hud *hud, PaintGroup *group, Renderer *renderer, const Playback *playback, Error *error);

/* Draws a HUD that does not need painting, from one recording of it all. */
bool paint_unchanged(Hud *hud, Renderer *renderer, const Playback *playback, Error *error);
