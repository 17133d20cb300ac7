/* Draws a HUD on a window, and runs the `draw` hooks that this needs. */
#include "hud/paint.h"
#include "base/hash.h"
#include "bind/hud/functions.h"
#include "bind/hud/widget.h"
#include "bind/window/window.h"
#include "render/state.h"

enum { ARG_TOP = 1, ARG_WINDOW, TOP_RECORD, BY_ID, RECORD };

typedef struct {
    lua_State *L;
    HudObject *object;
    const Box *window;
    size_t depth; /* of the window's stack before the HUD */
    Playback playback;
} Painter;

static void pop_to(Renderer *renderer, size_t depth) {
    Error error;
    while (renderer->stack.saved.count > depth && state_pop(renderer, &error)) {
    }
}

/* Leaves the window's stack as it was found. The error is on top of Lua's, unless one is given. */
static _Noreturn void give_up(const Painter *painter, const Error *error) {
    const WindowObject *window = painter->window->object;
    painter->object->is_painting = false;
    painter->object->hud.steps_are_stale = true;
    if (window)
        pop_to(window->renderer, painter->depth);
    if (error)
        raise_error(painter->L, error);
    lua_error(painter->L);
    abort();
}

/* A hook may have closed the window. */
static Renderer *renderer_for(const Painter *painter) {
    const WindowObject *window = painter->window->object;
    if (!window)
        give_up(painter, &(Error){"the window is closed"});
    return window->renderer;
}

/* Returns false, with the error pushed, if the hook raises. The node's record stays on the stack. */
static bool call_draw(const Painter *painter, Node *node, Hook hook) {
    lua_State *L = painter->L;
    Widget *widget = widget_of(node);
    lua_settop(L, BY_ID);
    lua_rawgeti(L, BY_ID, node->id);
    if (!push_hook(L, RECORD, widget, hook))
        return true;
    lua_pushvalue(L, ARG_WINDOW);
    lua_pushnumber(L, node->box.size[AXIS_X]);
    lua_pushnumber(L, node->box.size[AXIS_Y]);
    double start = start_timing(painter->object);
    bool is_well = lua_pcall(L, 4, 0, 0) == LUA_OK;
    end_timing(widget, start);
    widget->draw_count++;
    return is_well;
}

static void record_phase(const Painter *painter, Node *node, PaintPhase phase) {
    Error error;
    if (!recording_begin(renderer_for(painter), &node->recordings[phase], &error))
        give_up(painter, &error);
    node->stale_phases &= ~(1 << phase);
    bool is_well = call_draw(painter, node, phase == PHASE_UNDER ? HOOK_DRAW : HOOK_DRAW_OVER);
    if (painter->window->object)
        recording_end(renderer_for(painter));
    if (!is_well || (node->recordings[phase] && recording_has_callback_results(node->recordings[phase])))
        node_repaint(node, 1 << phase);
    if (!is_well)
        give_up(painter, NULL);
}

static void draw_live(const Painter *painter, Node *node, PaintStep step) {
    Renderer *renderer = renderer_for(painter);
    size_t depth = renderer->stack.saved.count;
    Error error;
    if (!state_push(renderer, &error) ||
        !state_translate(renderer, (Point){step.box.left, step.box.top}, &error))
        give_up(painter, &error);
    if (!call_draw(painter, node, step.type == STEP_UNDER ? HOOK_DRAW : HOOK_DRAW_TEXT))
        give_up(painter, NULL);
    pop_to(renderer_for(painter), depth);
}

/* The step's node, if it is ready to run a hook. */
static Node *node_at(const Hud *hud, size_t index) {
    Node *node = index < hud->steps.count ? hud_node(hud, hud->steps.items[index].id) : NULL;
    return node && node->is_placed && widget_of(node)->is_styled ? node : NULL;
}

static void run_hooks(const Painter *painter, PaintGroup group) {
    const Hud *hud = &painter->object->hud;
    for (size_t i = group.first; i < group.first + group.count; i++) {
        Node *node = node_at(hud, i);
        PaintStepType type = node ? hud->steps.items[i].type : STEP_CONTENT;
        if (node && group.type == GROUP_LIVE)
            draw_live(painter, node, hud->steps.items[i]);
        else if (type != STEP_CONTENT && node->stale_phases >> type & 1)
            record_phase(painter, node, (PaintPhase)type);
    }
}

/* A live hook may leave a canvas of its own as the target, or move the window to another context. */
static bool has_same_target(const Hud *hud, const Renderer *renderer) {
    return renderer->resources.serial == hud->state.window &&
           same_bytes(&renderer->stack.surface, &hud->state.surface, sizeof(Surface));
}

/* No hook can have the groups made again, since a HUD does not advance while it is painted. */
static void paint_groups(Painter *painter) {
    Hud *hud = &painter->object->hud;
    Error error;
    hud->needs_painting = hud->is_whole_recorded = false;
    painter->playback.state_serial = paint_state_serial(hud, renderer_for(painter));
    for (size_t i = 0; i < hud->groups.count; i++) {
        PaintGroup *group = &hud->groups.items[i];
        if (group->type == GROUP_LIVE || group_has_changed(hud, group))
            run_hooks(painter, *group);
        if (group->type == GROUP_LIVE) {
            hud->needs_painting = true;
            if (!has_same_target(hud, renderer_for(painter)))
                painter->playback.state_serial = 0;
        } else if (!paint_group(hud, group, renderer_for(painter), &painter->playback, &error)) {
            give_up(painter, &error);
        }
    }
}

/* Returns true, or nothing if it was called from one of the HUD's own `draw` hooks. */
static int paint(lua_State *L) {
    lua_settop(L, ARG_WINDOW);
    HudObject *object = check_hud(L, ARG_TOP);
    lua_rawgeti(L, TOP_RECORD, RECORD_BY_ID);
    const WindowObject *window = check_window(L, ARG_WINDOW);
    Renderer *renderer = window->renderer;
    if (object->is_painting)
        return 0;
    Painter painter = {L,
                       object,
                       check_window_box(L, ARG_WINDOW),
                       renderer->stack.saved.count,
                       {.layouter = object->hud.layouter,
                        .time = (float)window_object_time(window),
                        .path = renderer->backend->path,
                        .joins_batch = true}};
    float zoom = object->hud.zoom;
    Matrix scale = {{{zoom, 0, 0, 0}, {0, zoom, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}}};
    Error error;
    if (!paint_prepare(&object->hud, &error) || !state_push(renderer, &error) ||
        (zoom != 1 && !state_multiply(renderer, &scale, &error)))
        give_up(&painter, &error);
    object->is_painting = true;
    if (object->hud.needs_painting)
        paint_groups(&painter);
    else if (!paint_unchanged(&object->hud, renderer, &painter.playback, &error))
        give_up(&painter, &error);
    pop_to(renderer_for(&painter), painter.depth);
    object->is_painting = false;
    lua_pushboolean(L, true);
    return 1;
}

static int is_closed(lua_State *L) {
    lua_pushboolean(L, !check_window_box(L, 1)->object);
    return 1;
}

/* The logical size of what the window is drawing on, which may be a canvas. */
static int get_target_size(lua_State *L) {
    check_window(L, 1)->may_have_resized = true;
    Surface surface = check_window(L, 1)->renderer->stack.surface;
    lua_pushnumber(L, (float)surface.width / surface.scale);
    lua_pushnumber(L, (float)surface.height / surface.scale);
    lua_pushnumber(L, surface.scale);
    return 3;
}

/* Notes the transform that the HUD is drawn under, since events come when that is no longer in force. */
static void follow_view(Hud *hud, const Renderer *renderer) {
    const Stack *stack = &renderer->stack;
    Transform to_device = transform_scaled(stack->top.transform, hud->zoom, hud->zoom), inverse;
    /* What has been scaled to nothing is under no point at all. */
    bool is_flat = !transform_invert(&to_device, &inverse);
    Transform to_units =
        is_flat ? (Transform){0} : transform_scaled(inverse, stack->surface.scale, stack->surface.scale);
    Rect view =
        is_flat || is_recording(renderer) ? EVERYWHERE : transform_bounds(&inverse, stack->top.visible);
    hud->has_changed |= !same_bytes(&to_units, &hud->to_units, sizeof to_units);
    hud->steps_are_stale |= !same_bytes(&view, &hud->view, sizeof view);
    hud->to_units = to_units;
    hud->view = view;
}

/* Takes the top widget, its width and height in units, the zoom, and the window or nil. */
static int set_view(lua_State *L) {
    lua_settop(L, 5);
    Hud *hud = &check_hud(L, 1)->hud;
    float width = check_finite(L, 2, "width"), height = check_finite(L, 3, "height");
    if (width != hud->size[AXIS_X])
        node_mark_all(hud->top, HAS_MEASURE, NEED_MEASURE);
    hud->size[AXIS_X] = width;
    hud->size[AXIS_Y] = height;
    hud->zoom = check_number_in(L, 4, "scale", 1e-9, 1e9);
    if (lua_isnil(L, 5))
        hud->to_units = transform_scaled(IDENTITY_TRANSFORM, 1 / hud->zoom, 1 / hud->zoom);
    else
        follow_view(hud, check_window(L, 5)->renderer);
    return 0;
}

const luaL_Reg hud_paint_functions[] = {{"paint", paint},
                                        {"isClosed", is_closed},
                                        {"targetSize", get_target_size},
                                        {"setView", set_view},
                                        {NULL, NULL}};
