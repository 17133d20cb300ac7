/* Draws a recording: from its cached quads where those are right, and otherwise by making its calls again. */
#include "render/recording/calls.h"
#include "render/recording/pixel_grid.h"
#include "render/recording/record_text.h"
#include "render/state.h"

/* In device pixels. Places that are this near to a whole number of pixels apart snap alike. */
#define WHOLE_PIXEL_TOLERANCE (1.0f / 4096)
/* Past this, a float is too coarse to tell. */
#define FARTHEST_MOVABLE 1e6f
/* How far past the target's edges a large picture is captured, so that it can scroll. */
#define SCROLLING_MARGIN 256.0f

/* Quads go to the GPU when they are drawn for this time in a row. */
enum { USES_BEFORE_STATIC = 2 };

typedef struct {
    Renderer *renderer;
    Recording *recording;
    Point at;
    const Playback *playback;
    bool is_inner; /* another recording is drawing it */
    Error *error;
} Drawing;

static bool draw(const Drawing *drawing);

static bool play_text(const Drawing *drawing, TextCall *call) {
    TextRequest request;
    TextPaint paint;
    return text_call_request(call, drawing->playback, &request, &paint, drawing->error) &&
           draw_text(drawing->renderer, call->at.x, call->at.y, &request, drawing->error);
}

static bool play_call(const Drawing *drawing, CallKind kind, void *arguments) {
    Renderer *renderer = drawing->renderer;
    Error *error = drawing->error;
    const UniformCall *uniform = arguments;
    const FlatBoxCall *flat = arguments;
    const RectCall *rect = arguments;
    const LineCall *line = arguments;
    const ArcCall *arc = arguments;
    const SpritesCall *sprites = arguments;
    const ImagesCall *images = arguments;
    const RecordingCall *inner = arguments;
    switch (kind) {
    case CALL_PUSH: return state_push(renderer, error);
    case CALL_POP: return state_pop(renderer, error);
    case CALL_ORIGIN: return state_origin(renderer, error);
    case CALL_TRANSLATE: return state_translate(renderer, *(Point *)arguments, error);
    case CALL_MULTIPLY: return state_multiply(renderer, arguments, error);
    case CALL_FIT: return state_fit(renderer, *(Rect *)arguments, error);
    case CALL_CAMERA: return state_camera(renderer, arguments, error);
    case CALL_CLIP: return state_clip(renderer, *(Rect *)arguments, error);
    case CALL_FADE: return state_fade(renderer, *(float *)arguments, error);
    case CALL_SNAP: return state_snap(renderer, *(bool *)arguments, error);
    case CALL_DEPTH_TEST: return state_depth_test(renderer, *(bool *)arguments, error);
    case CALL_BLEND: return state_blend(renderer, *(Blend *)arguments, error);
    case CALL_SHADER: return state_shader(renderer, *(Shader **)arguments, error);
    case CALL_UNIFORM:
        return state_uniform(renderer, uniform->shader, uniform->uniform, uniform->values, error);
    case CALL_FLAT_BOX: return draw_flat_box(renderer, flat->at, flat->box, flat->color, error);
    case CALL_RECT:
        return draw_placed_rect(renderer, rect->at, rect->rotation, rect->scale, rect->box, &rect->paint,
                                error);
    case CALL_LINE:
        return draw_line(renderer, line->from, line->to, line->width, line->has_caps, &line->paint, error);
    case CALL_ARC: return draw_arc(renderer, arc->arc, &arc->paint, error);
    case CALL_SPRITES:
        return draw_sprites(renderer, sprites->places, sprites->count, &sprites->sprite, error);
    case CALL_IMAGES:
        return draw_whole_images(renderer, images->places, images->count, images->image, images->tint, error);
    case CALL_TEXT: return play_text(drawing, arguments);
    default: return draw(&(Drawing){renderer, inner->recording, inner->at, drawing->playback, true, error});
    }
}

static bool play_calls(const Drawing *drawing) {
    Renderer *renderer = drawing->renderer;
    Stack *stack = &renderer->stack;
    DrawState outer = stack->top;
    size_t depth = stack->saved.count;
    bool is_well = stack_translate(stack, drawing->at, drawing->error);
    const Recording *recording = drawing->recording;
    for (size_t i = 0; is_well && i < recording->calls.count; i += recording->calls.items[i].length)
        is_well = play_call(drawing, recording->calls.items[i].kind, recording->calls.items + i + 1);
    if (!same_batch_state(&stack->top, &outer))
        renderer_close_batch(renderer);
    stack->saved.count = depth;
    renderer_forget_last_calls(renderer);
    stack->top = outer;
    return is_well;
}

/* Plays the calls, and keeps their quads in the state `captured` if the next frame would give the same. */
static bool play_and_capture(const Drawing *drawing, const CaptureMark *mark, const Viewing *viewing,
                             SnapshotState captured) {
    DrawList *list = &drawing->renderer->list;
    Snapshot *snapshot = &drawing->recording->snapshot;
    uint32_t outer_flags = list->flags;
    bool was_transient = list->is_transient;
    list->flags = 0;
    list->is_transient = false;
    snapshot_forget(snapshot);
    bool is_well = play_calls(drawing);
    if (is_well && !list->is_transient && snapshot_capture(snapshot, drawing->renderer, mark))
        snapshot->state = captured;
    snapshot->viewing = *viewing;
    list->flags |= outer_flags;
    list->is_transient |= was_transient;
    return is_well;
}

static bool play_in_place(const Drawing *drawing, const Viewing *viewing) {
    CaptureMark mark = capture_mark(drawing->renderer);
    return play_and_capture(drawing, &mark, viewing, SNAPSHOT_FIXED);
}

/* Captures the quads with no clip and past the target's edges, and draws nothing. */
static bool capture_movable(const Drawing *drawing, Viewing viewing) {
    Stack *stack = &drawing->renderer->stack;
    Snapshot *snapshot = &drawing->recording->snapshot;
    Rect bounds = snapshot_bounds(snapshot), area = stack->area;
    float side = max_float(area.right - area.left, area.bottom - area.top);
    bool is_large = max_float(bounds.right - bounds.left, bounds.bottom - bounds.top) > side / 2;
    /* An inner recording of one that is being captured has its margin already. */
    float margin = area.left < 0 ? 0 : is_large ? SCROLLING_MARGIN : side;
    DrawState outer = stack->top;
    stack->area = stack->top.visible = viewing.visible = rect_grown(area, margin);
    stack->top.clip = EVERYWHERE;
    stack->top.is_clipped = false;
    viewing.is_clipped = false;
    CaptureMark mark = capture_mark(drawing->renderer);
    bool is_well = play_and_capture(drawing, &mark, &viewing, SNAPSHOT_MOVABLE);
    capture_rewind(drawing->renderer, &mark);
    stack->area = area;
    stack->top = outer;
    snapshot->bounds = snapshot_bounds(snapshot);
    return is_well;
}

static bool can_be_static(const Drawing *drawing) {
    const Renderer *renderer = drawing->renderer;
    const BackendPath *path = drawing->playback->path;
    const Snapshot *snapshot = &drawing->recording->snapshot;
    return path && !drawing->is_inner && snapshot->quads.count >= path->least_static_quads &&
           snapshot->uses >= USES_BEFORE_STATIC && snapshot->runs.count == 1 &&
           snapshot->runs.items->blend == renderer->stack.top.blend &&
           snapshot->table.count <= renderer->backend->max_table_size &&
           !(drawing->playback->joins_batch && path->has_one_draw_call);
}

static bool draw_cached(const Drawing *drawing, Point shift) {
    Snapshot *snapshot = &drawing->recording->snapshot;
    return can_be_static(drawing) ? snapshot_draw_static(snapshot, drawing->renderer, shift, drawing->error)
                                  : snapshot_append(snapshot, drawing->renderer, shift, drawing->error);
}

/* Free quads may be glyphs too large for bitmaps, which do not snap. */
static bool snaps_as_one(const Drawing *drawing) {
    const DrawState *state = &drawing->renderer->stack.top;
    const Transform *t = &state->transform;
    float scale = drawing->renderer->stack.surface.scale;
    return transform_keeps_axes(t) && t->a == t->d && t->a >= 1 && t->a == snapped(t->a) &&
           scale == snapped(scale) && !state->smooth && !(drawing->recording->snapshot.flags & QUAD_FREE) &&
           recording_is_on_grid(drawing->recording);
}

/* Whether the recording's picture has only moved by whole device pixels since it was captured, and by how
 * many. */
static bool find_shift(const Drawing *drawing, const Viewing *viewing, Point *shift) {
    const Snapshot *snapshot = &drawing->recording->snapshot;
    const float *depth = snapshot->appearance.matrix.at[3];
    Point from = snapshot->viewing.origin, to = viewing->origin;
    if (fabsf(to.x) + fabsf(to.y) + fabsf(from.x) + fabsf(from.y) > FARTHEST_MOVABLE ||
        drawing->recording->traits & RECORDING_ANCHORED || depth[0] != 0 || depth[1] != 0 || depth[2] != 0 ||
        depth[3] != 1)
        return false;
    *shift = (Point){snapped(to.x - from.x), snapped(to.y - from.y)};
    if (fabsf(to.x - from.x - shift->x) + fabsf(to.y - from.y - shift->y) < WHOLE_PIXEL_TOLERANCE)
        return true;
    *shift = (Point){snapped(to.x) - snapped(from.x), snapped(to.y) - snapped(from.y)};
    return snaps_as_one(drawing);
}

static bool draw_moved(const Drawing *drawing, const Viewing *viewing, Point shift) {
    Snapshot *snapshot = &drawing->recording->snapshot;
    if (snapshot->state != SNAPSHOT_MOVABLE ||
        !rect_contains(rect_moved(snapshot->viewing.visible, shift.x, shift.y), viewing->visible)) {
        if (!capture_movable(drawing, *viewing))
            return false;
        if (snapshot->state != SNAPSHOT_MOVABLE)
            return play_calls(drawing);
        shift = (Point){0, 0};
    }
    Rect bounds = rect_moved(snapshot->bounds, shift.x, shift.y);
    if (!rect_overlaps(viewing->visible, bounds))
        return true;
    if (!viewing->is_clipped || rect_contains(viewing->visible, bounds) || can_be_static(drawing))
        return draw_cached(drawing, shift);
    /* It lies across the clip's edge. Quads that are cut to that are worth keeping only if it rests there. */
    bool is_at_rest = same_bytes(&snapshot->last_miss, viewing, sizeof *viewing);
    snapshot->last_miss = *viewing;
    return is_at_rest ? play_in_place(drawing, viewing) : play_calls(drawing);
}

static void describe_state(const Drawing *drawing, Appearance *appearance, Viewing *viewing) {
    const Stack *stack = &drawing->renderer->stack;
    const DrawState *state = &stack->top;
    *appearance = (Appearance){state->matrix, stack->surface, state->opacity,
                               state->blend,  state->smooth,  drawing->renderer->resources.serial};
    matrix_translate(&appearance->matrix, drawing->at);
    float *x = &appearance->matrix.at[0][3], *y = &appearance->matrix.at[1][3], scale = stack->surface.scale;
    *viewing = (Viewing){{*x * scale, *y * scale}, state->visible, state->is_clipped};
    *x = *y = 0;
}

static bool draw(const Drawing *drawing) {
    const DrawState *state = &drawing->renderer->stack.top;
    Recording *recording = drawing->recording;
    renderer_forget_last_calls(drawing->renderer);
    recording->snapshot.state_serial = 0;
    if (recording->traits & RECORDING_UNCACHEABLE || state->shader || state->plane_count ||
        state->tests_depth)
        return play_calls(drawing);
    if (state->opacity <= 0)
        return true;
    Snapshot *snapshot = &recording->snapshot;
    Appearance appearance;
    Viewing viewing;
    describe_state(drawing, &appearance, &viewing);
    bool is_new = snapshot->state == SNAPSHOT_EMPTY;
    if (is_new || !same_bytes(&appearance, &snapshot->appearance, sizeof appearance)) {
        snapshot->appearance = appearance;
        if (is_new && !recording->depth)
            return play_in_place(drawing, &viewing);
        /* One that fades or turns, or that holds others and is recorded anew for each frame, would gain
         * nothing from a copy. It gets one when it is drawn alike for a second time. */
        snapshot_forget(snapshot);
        snapshot->state = SNAPSHOT_SEEN;
        snapshot->viewing = viewing;
        return play_calls(drawing);
    }
    if (!snapshot_is_current(snapshot, &drawing->renderer->atlas))
        return play_in_place(drawing, &viewing);
    snapshot->uses += snapshot->uses < USES_BEFORE_STATIC;
    if (same_bytes(&viewing, &snapshot->viewing, sizeof viewing)) {
        if (snapshot->state == SNAPSHOT_SEEN)
            return play_in_place(drawing, &viewing);
        bool is_settled =
            !drawing->is_inner && snapshot->uses == USES_BEFORE_STATIC && !can_be_static(drawing);
        snapshot->state_serial = is_settled ? drawing->playback->state_serial : 0;
        return draw_cached(drawing, (Point){0, 0});
    }
    Point shift;
    return find_shift(drawing, &viewing, &shift) ? draw_moved(drawing, &viewing, shift)
                                                 : play_in_place(drawing, &viewing);
}

bool draw_recording(Renderer *renderer, Recording *recording, Point at, const Playback *playback,
                    Error *error) {
    Snapshot *snapshot = &recording->snapshot;
    if (playback->state_serial && snapshot->state_serial == playback->state_serial &&
        !is_recording(renderer) && snapshot_is_current(snapshot, &renderer->atlas)) {
        renderer_forget_last_calls(renderer);
        return snapshot_append(snapshot, renderer, (Point){0, 0}, error);
    }
    if (recording->is_open)
        return FAIL(error, "a recording cannot be drawn while it is being recorded");
    return is_recording(renderer) ? record_recording(renderer, recording, at, error)
                                  : draw(&(Drawing){renderer, recording, at, playback, false, error});
}
