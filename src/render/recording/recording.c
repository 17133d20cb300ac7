#include "render/recording/calls.h"

enum { MOST_CALLS = 1 << 23, MOST_CALL_BYTES = 1 << 30, MOST_NESTING = 1024 };

static void empty(Recording *recording) {
    for (size_t i = 0; i < recording->cleanups.count; i++) {
        CallCleanup cleanup = recording->cleanups.items[i];
        cleanup.release(recording->calls.items + cleanup.index);
    }
    recording->cleanups.count = recording->calls.count = recording->total_calls = 0;
    recording->traits = 0;
    recording->grid = GRID_UNKNOWN;
    recording->depth = 0;
    snapshot_forget(&recording->snapshot);
}

Recording *recording_retain(Recording *recording) {
    recording->references++;
    return recording;
}

void recording_release(Recording *recording) {
    if (!recording || --recording->references)
        return;
    empty(recording);
    snapshot_free(&recording->snapshot);
    vec_free(&recording->calls);
    vec_free(&recording->cleanups);
    free(recording);
}

bool recording_begin(Renderer *renderer, Recording **slot, Error *error) {
    Recording *recording = *slot;
    if (recording && recording->references == 1) {
        empty(recording);
    } else {
        recording = allocate(1, sizeof *recording, error);
        if (!recording)
            return false;
        recording->references = 1;
        recording_release(*slot);
        *slot = recording;
    }
    Stack *stack = &renderer->stack;
    recording->references++;
    recording->is_open = true;
    recording->outer_batch_z = renderer->batch_z;
    recording->outer = stack->recording;
    recording->outer_floor = stack->floor;
    recording->outer_state = stack->top;
    stack->recording = recording;
    stack->floor = stack->saved.count;
    /* What is invisible here may be visible where the recording is drawn. */
    stack->top.opacity = 1;
    /* With no batch open, no fast route is taken, so those need not ask whether a recording is open. */
    renderer_close_batch(renderer);
    return true;
}

void recording_end(Renderer *renderer) {
    Stack *stack = &renderer->stack;
    Recording *recording = stack->recording;
    /* A script may have given its window a new renderer meanwhile. */
    if (!recording)
        return;
    stack->saved.count = stack->floor;
    stack->top = recording->outer_state;
    stack->floor = recording->outer_floor;
    stack->recording = recording->outer;
    renderer->batch_z = recording->outer_batch_z;
    recording->is_open = false;
    recording_release(recording);
}

bool recording_has_callback_results(const Recording *recording) {
    return recording->traits & RECORDING_CALLBACK_RESULTS;
}

size_t recording_size(const Recording *recording) {
    return sizeof *recording + recording->calls.capacity * sizeof(CallHead) +
           recording->cleanups.capacity * sizeof(CallCleanup) + snapshot_size(&recording->snapshot);
}

static bool has_room(const Recording *recording, size_t calls, size_t bytes, Error *error) {
    return (recording->total_calls + calls <= MOST_CALLS &&
            recording->calls.count * sizeof(CallHead) + bytes <= MOST_CALL_BYTES) ||
           FAIL(error, "the recording is past the limit of %d drawing calls or %d MiB", MOST_CALLS,
                MOST_CALL_BYTES >> 20);
}

void *record_call(Renderer *renderer, CallKind kind, size_t size, ReleaseArguments *release, Error *error) {
    Recording *recording = renderer->stack.recording;
    size_t length = 1 + (size + sizeof(CallHead) - 1) / sizeof(CallHead), index = recording->calls.count;
    if (!has_room(recording, 1, size, error) || !vec_reserve(&recording->calls, length, error) ||
        (release && !vec_push(&recording->cleanups, error, (CallCleanup){index + 1, release})))
        return NULL;
    recording->calls.items[index] = (CallHead){kind, (uint32_t)length};
    recording->calls.count += length;
    recording->total_calls++;
    return recording->calls.items + index + 1;
}

bool record_copy(Renderer *renderer, CallKind kind, const void *arguments, size_t size, Error *error) {
    void *room = record_call(renderer, kind, size, NULL, error);
    if (room && size)
        memcpy(room, arguments, size);
    return room;
}

static void release_inner(void *arguments) {
    recording_release(((RecordingCall *)arguments)->recording);
}

bool record_recording(Renderer *renderer, Recording *inner, Point at, Error *error) {
    Recording *outer = renderer->stack.recording;
    if (inner->depth == MOST_NESTING)
        return FAIL(error, "recordings are nested past the limit of %d levels", MOST_NESTING);
    /* Counting the inner calls stops a chain of recordings that each draw the last one twice. */
    RecordingCall *call = has_room(outer, inner->total_calls + 1, 0, error)
                              ? record_call(renderer, CALL_RECORDING, sizeof *call, release_inner, error)
                              : NULL;
    if (!call)
        return false;
    *call = (RecordingCall){inner, at};
    inner->references++;
    outer->total_calls += inner->total_calls;
    outer->traits |= inner->traits;
    outer->depth = max_int(outer->depth, inner->depth + 1);
    return true;
}
