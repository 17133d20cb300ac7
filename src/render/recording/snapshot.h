/* The quads that a recording last put in the draw list, and the conditions under which they are still its
 * picture. */
#pragma once

#include "render/renderer.h"

/* All of the state that shapes a picture, apart from its place and its clip. It is compared as bytes. */
typedef struct {
    Matrix matrix; /* without its translation */
    Surface surface;
    float opacity;
    uint32_t blend, smooth;
    uint64_t window; /* a serial number */
} Appearance;

typedef struct {
    Point origin; /* in device pixels */
    Rect visible;
    uint32_t is_clipped;
} Viewing;

/* Quads that share a batch. */
typedef struct {
    uint32_t count;
    float z;
    Blend blend;
} SnapshotRun;

typedef enum {
    SNAPSHOT_EMPTY,
    SNAPSHOT_SEEN,    /* it holds no quads, only the conditions of the last playback */
    SNAPSHOT_FIXED,   /* the quads were culled and cut to `viewing`, and are right only there */
    SNAPSHOT_MOVABLE, /* they are uncut, and are all that lies within `viewing.visible` */
} SnapshotState;

typedef struct {
    SnapshotState state;
    uint32_t generation;   /* of the atlas, when the quads were last known to be good */
    uint32_t flags;        /* of all the quads */
    uint32_t uses;         /* since they were kept */
    uint64_t state_serial; /* of a playback for which the quads are right as they are, or 0 */
    Quads quads;           /* their tags index `table` */
    Vec(Texel) table;
    Vec(SnapshotRun) runs;
    Appearance appearance;
    Viewing viewing;
    Viewing last_miss;   /* the last place where movable quads would have needed cutting */
    Rect bounds;         /* of movable quads */
    StaticBatch *on_gpu; /* the same quads, if they have proved steady and many */
} Snapshot;

/* The end of the draw list, before a playback. */
typedef struct {
    ListMark end;
    size_t batch_count, value_count, mesh_count;
    float batch_z;
} CaptureMark;

CaptureMark capture_mark(const Renderer *renderer);
/* Takes back all that has been drawn since the mark. */
void capture_rewind(Renderer *renderer, const CaptureMark *mark);

/* Copies what has been drawn since the mark. False if that was more than plain quads, or memory ran out. */
bool snapshot_capture(Snapshot *snapshot, const Renderer *renderer, const CaptureMark *mark);

/* Whether the atlas still holds the quads' texels. */
bool snapshot_is_current(Snapshot *snapshot, const Atlas *atlas);

/* In device pixels, where the quads were captured. */
Rect snapshot_bounds(const Snapshot *snapshot);

/* Appends the quads, moved by whole device pixels. */
bool snapshot_append(const Snapshot *snapshot, Renderer *renderer, Point shift, Error *error);

/* Draws them from a static buffer or a display list, cut to an upright clip. They must be one run. */
bool snapshot_draw_static(Snapshot *snapshot, Renderer *renderer, Point shift, Error *error);

/* Empties it, and keeps its memory. */
void snapshot_forget(Snapshot *snapshot);
void snapshot_free(Snapshot *snapshot);
size_t snapshot_size(const Snapshot *snapshot);
