#pragma once

#include "render/recording/recording.h"

/* Whether every call in the recording snaps to device pixels, from a place in whole logical pixels. At a
 * whole scale they then all snap the same way, so moving the recording by any amount only shifts its picture.
 */
bool recording_is_on_grid(Recording *recording);
