/* SDL's video, which all the windows of a process share: ours, in any thread, and a host's. */
#pragma once

#include "base/error.h"

/* SDL's video is not thread-safe, so every call to it but a swap is made under this lock, which nests. */
void video_lock(void);
void video_unlock(void);

/* Each window starts it once and stops it once. */
bool video_start(bool headless, Error *error);
void video_stop(void);

/* Keeps the video, and its GL library, running until the process ends. */
void video_keep(void);

/* Whether a host was using SDL before us, and so reads SDL's event queue itself. */
bool video_is_shared(void);

bool video_is_offscreen(void);

/* The user's scale on a desktop where SDL counts in device pixels, which is X11; otherwise 1. */
float video_desktop_scale(void);
