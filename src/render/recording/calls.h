/* How a recording stores calls, for the functions that add themselves to one and for playback. */
#pragma once

#include "render/recording/recording.h"
#include "render/recording/snapshot.h"
#include "render/shapes/shape.h"
#include "render/shapes/sprite.h"

/* Each comment names the arguments that follow the call's head. */
typedef enum {
    CALL_PUSH,
    CALL_POP,
    CALL_ORIGIN,
    CALL_TRANSLATE,  /* Point */
    CALL_MULTIPLY,   /* Matrix */
    CALL_FIT,        /* Rect */
    CALL_CAMERA,     /* Matrix */
    CALL_CLIP,       /* Rect */
    CALL_FADE,       /* float */
    CALL_SNAP,       /* bool */
    CALL_DEPTH_TEST, /* bool */
    CALL_BLEND,      /* Blend */
    CALL_SHADER,     /* Shader *, or NULL */
    CALL_UNIFORM,    /* UniformCall */
    CALL_FLAT_BOX,   /* FlatBoxCall */
    CALL_RECT,       /* RectCall */
    CALL_LINE,       /* LineCall */
    CALL_ARC,        /* ArcCall */
    CALL_SPRITES,    /* SpritesCall */
    CALL_IMAGES,     /* ImagesCall */
    CALL_TEXT,       /* TextCall */
    CALL_RECORDING,  /* RecordingCall */
} CallKind;

typedef struct {
    uint32_t kind;
    uint32_t length; /* in heads, with this one */
} CallHead;

typedef struct {
    Shader *shader;
    const Uniform *uniform;
    UniformValue values[];
} UniformCall;

typedef struct {
    Point at;
    Rect box;
    Color color;
} FlatBoxCall;

typedef struct {
    Point at, scale;
    float rotation;
    Rect box;
    ShapePaint paint;
} RectCall;

typedef struct {
    Point from, to;
    float width;
    bool has_caps;
    ShapePaint paint;
} LineCall;

typedef struct {
    Arc arc;
    ShapePaint paint;
} ArcCall;

typedef struct {
    Sprite sprite;
    size_t count;
    Point places[];
} SpritesCall;

typedef struct {
    Image *image;
    Color tint;
    size_t count;
    Point places[];
} ImagesCall;

typedef struct {
    Recording *recording;
    Point at;
} RecordingCall;

/* Gives back the references that a call's arguments hold. */
typedef void ReleaseArguments(void *arguments);

typedef struct {
    size_t index; /* of the call's arguments, among the heads */
    ReleaseArguments *release;
} CallCleanup;

/* What is true of a recording if it is true of any call in it. */
enum {
    RECORDING_UNCACHEABLE = 1 << 0, /* it needs a clock, a canvas, a shader or a depth test */
    RECORDING_ANCHORED = 1 << 1,    /* it goes back to the target's origin, so not all of it moves */
    RECORDING_CALLBACK_RESULTS = 1 << 2,
};

struct Recording {
    Snapshot snapshot;
    uint32_t traits;
    enum { GRID_UNKNOWN, GRID_ON, GRID_OFF } grid; /* what recording_is_on_grid found */
    int references;
    int depth;          /* of the recordings inside it; 0 if it has none */
    size_t total_calls; /* with those of the recordings inside it */
    Vec(CallHead) calls;
    Vec(CallCleanup) cleanups;

    /* While it is open: what closing it gives back. */
    bool is_open;
    float outer_batch_z;
    Recording *outer;
    size_t outer_floor;
    DrawState outer_state;
};

/* Adds a call to the open recording, and gives the room for its arguments, which the caller must fill in.
 * `release` is NULL if they hold no references. */
void *record_call(Renderer *renderer, CallKind kind, size_t size, ReleaseArguments *release, Error *error);

/* The same for arguments that are ready and hold no references. */
bool record_copy(Renderer *renderer, CallKind kind, const void *arguments, size_t size, Error *error);

bool record_recording(Renderer *renderer, Recording *inner, Point at, Error *error);

static inline void record_traits(Renderer *renderer, uint32_t traits) {
    renderer->stack.recording->traits |= traits;
}
