/* Recordings: drawing calls that are kept, to be drawn any number of times under any state and on any window.
 *
 * Between recording_begin and recording_end, the functions of render/state.h, render/shapes and render/text,
 * and draw_recording, draw nothing and add themselves to the recording. It copies their arguments, and takes
 * a reference to each font, image, canvas, shader and recording among them. */
#pragma once

#include "render/renderer.h"
#include "text/layout/layout.h"

static inline bool is_recording(const Renderer *renderer) {
    return renderer->stack.recording;
}

/* Opens the recording in `slot`, empty. It reuses the memory of the one that is there if nothing else refers
 * to that, and otherwise puts a new one in its place, so a recording that another holds never changes.
 * Recordings may be opened inside each other. On failure the slot is as it was, and nothing is open. */
bool recording_begin(Renderer *renderer, Recording **slot, Error *error);

/* Closes the recording that was opened last, and gives the stack back as it was before that. It must follow
 * each successful recording_begin, also after an error, unless the renderer has been destroyed. */
void recording_end(Renderer *renderer);

Recording *recording_retain(Recording *recording);
/* Takes NULL too, and needs no renderer. An open recording lasts until it is closed. */
void recording_release(Recording *recording);

/* Whether it holds what a text's `animate` function returned, which only recording again brings up to date.
 * The built-in animations follow the clock by themselves. */
bool recording_has_callback_results(const Recording *recording);

/* What it costs in memory, without the objects that it refers to. */
size_t recording_size(const Recording *recording);

/* What drawing a recording needs besides the renderer. */
typedef struct {
    Layouter *layouter;
    float time;              /* for text that was recorded with a `time` of NaN */
    bool joins_batch;        /* however large it is, it takes no draw call of its own on the geometry path */
    const BackendPath *path; /* the window's, which keeps large pictures on the GPU; NULL keeps none there */
    /* A caller that draws many recordings in each frame may give a serial number, and keep it for as long as
     * it draws each of them in the same place under the same state. That saves comparing those. 0 is none. */
    uint64_t state_serial;
} Playback;

/* Draws what the calls would draw here, moved to `at`, and leaves the stack as it was. If the state is the
 * one that it was last drawn under, or only moves the picture by whole device pixels, this is one copy of its
 * quads. */
bool draw_recording(Renderer *renderer, Recording *recording, Point at, const Playback *playback,
                    Error *error);
