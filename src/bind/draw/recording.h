#pragma once

#include "bind/window/window.h"
#include "render/recording/recording.h"

/* For a method that draws at once or changes the target, which no recording can keep. */
static inline void refuse_while_recording(lua_State *L, const Renderer *renderer, const char *method) {
    if (is_recording(renderer))
        raise_message(L, "%s cannot be called while a recording is being made", method);
}
