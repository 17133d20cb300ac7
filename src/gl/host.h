/* Saves a host program's GL state, puts all that would affect us back to GL's defaults, and restores it. */
#pragma once

#include "gl/context.h"

/* Freed with free(). */
HostState *host_state_create(Error *error);

void host_save(HostState *state, const Capabilities *capabilities);
void host_restore(const HostState *state, const Capabilities *capabilities);

/* Where the host was drawing when its state was saved. */
void host_target(const HostState *state, GLuint *framebuffer, int *left, int *bottom);
