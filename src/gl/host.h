/* Saves a host program's GL state, puts all that would affect us back to GL's defaults, and restores it. */
#pragma once

#include "gl/context.h"

/* Freed with free(). */
HostState *host_state_create(Error *error);

void host_save(HostState *state, const Capabilities *capabilities);
void host_restore(HostState *state, const Capabilities *capabilities);

/* Makes the host's framebuffer and viewport the present target. Its state has been saved. */
void host_find_target(const HostState *state, GlBackend *gl);
