/* Calls the functions that properties follow, and stores the results that have changed. */
#pragma once

#include "bind/hud/widget.h"

/* The functions of a whole HUD. If that leaves its sources stale, it must be called again. */
void poll_hud(const HudFrame *frame);

/* Those of a subtree, which may be out of view or have no place yet. */
void poll_subtree(const HudFrame *frame, Node *root);
