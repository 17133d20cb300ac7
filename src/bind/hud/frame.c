/* Brings a HUD up to date: polls functions, runs the hooks that nodes need, and lays out. A hook may change
 * anything, so each pass works from a list of ids, and the passes repeat until nothing is left. */
#include "bind/hud/functions.h"
#include "bind/hud/poll.h"
#include "bind/text/content.h"
#include "hud/caption.h"
#include "hud/gauge.h"
#include "hud/layout.h"
#include "hud/paint.h"

/* Hooks that never stop changing things go on in the next frame. */
enum { MOST_ROUNDS = 32 };

/* A pass meets one need of every node that has it. */
typedef enum {
    PASS_STYLE,
    PASS_STATE,
    PASS_UPDATE,
    PASS_TEXT,
    PASS_MEASURE,
    PASS_NARROW,
    PASS_ARRANGE,
    PASS_COUNT
} HudPass;

/* Does one node's part of a pass. The node's record is at `record`. */
typedef void Task(const HudFrame *frame, int record, Widget *widget);

static void restyle(const HudFrame *frame, int record, Widget *widget) {
    Node *node = &widget->node;
    node_repaint(node, ALL_PHASES);
    node_mark(node, NEED_ANSWERS | NEED_MEASURE | (widget->kind->has_hook[HOOK_UPDATE] ? NEED_UPDATE : 0));
    if (push_hook(frame->L, record, widget, HOOK_RESTYLE)) {
        lua_pushvalue(frame->L, record);
        lua_call(frame->L, 2, 0);
    }
    widget->is_styled = true;
}

static void change_state(const HudFrame *frame, int record, Widget *widget) {
    node_repaint(&widget->node, ALL_PHASES);
    frame->object->hud.has_changed = widget->has_new_state = true;
    if (widget->kind->has_hook[HOOK_UPDATE])
        node_mark(&widget->node, NEED_UPDATE);
    if (push_hook(frame->L, record, widget, HOOK_STATE_CHANGED))
        lua_call(frame->L, 1, 0);
}

static void update(const HudFrame *frame, int record, Widget *widget) {
    lua_State *L = frame->L;
    /* It runs a second time in a frame only to follow a new state, and then no time passes. */
    bool has_run = widget->updated_in == frame->object->frame;
    if (has_run && !widget->has_new_state) {
        node_mark(&widget->node, NEED_UPDATE);
        return;
    }
    widget->has_new_state = false;
    widget->updated_in = frame->object->frame;
    if (!push_hook(L, record, widget, HOOK_UPDATE))
        return;
    lua_pushnumber(L, has_run ? 0 : frame->object->seconds);
    lua_call(L, 2, 1);
    node_mark(&widget->node, lua_toboolean(L, -1) ? NEED_UPDATE : 0);
}

static void show_text(const HudFrame *frame, int record, Widget *widget) {
    lua_State *L = frame->L;
    if (widget->has_own_content || !widget->kind->text_property) {
        lua_rawgeti(L, record, RECORD_CONTENT);
    } else {
        bool is_formatted = widget->has_format && push_hook(L, record, widget, HOOK_FORMAT);
        if (push_property(L, record, widget->kind->text_property) == LUA_TTABLE && !is_formatted)
            lua_pushnil(L);
        if (is_formatted)
            lua_call(L, 2, 1);
        if (lua_isuserdata(L, -1)) {
            lua_pushvalue(L, -1);
            lua_rawseti(L, record, RECORD_CONTENT);
        }
    }
    if (!widget->node.caption)
        return;
    NumberText number;
    Content content = lua_toboolean(L, -1) ? check_content(L, lua_gettop(L), &number) : (Content){.text = ""};
    Error error;
    if (!caption_set_content(&widget->node, check_module(L)->layouter, &content, &error))
        raise_error(L, &error);
}

/* Lua has checked the results: a width and a height, and perhaps a baseline and a least width. */
static bool call_measure(lua_State *L, int record, Widget *widget, float room) {
    if (!(widget->node.needs & HAS_MEASURE) || !push_hook(L, record, widget, HOOK_MEASURE))
        return false;
    lua_pushnumber(L, room);
    lua_call(L, 2, 4);
    node_mark(&widget->node, NEED_ANSWERS);
    return true;
}

static float measured(lua_State *L, int index, float absent) {
    return lua_isnumber(L, index) ? clamp_float((float)lua_tonumber(L, index), 0, 1e9f) : absent;
}

static void measure(const HudFrame *frame, int record, Widget *widget) {
    lua_State *L = frame->L;
    float room = widget->node.needs & HAS_MEASURE ? layout_room_estimate(&widget->node) : 0;
    if (!call_measure(L, record, widget, room))
        return;
    float width = measured(L, -4, 0);
    /* What takes all the room that it is offered can do with less. */
    float least = min_float(measured(L, -1, width == room ? 0 : width), width);
    widget->node.scripted = (ScriptedSize){width, least, measured(L, -3, 0), measured(L, -2, NAN), NAN, 0};
}

static void measure_narrow(const HudFrame *frame, int record, Widget *widget) {
    float width = widget->node.box.size[AXIS_X];
    if (!call_measure(frame->L, record, widget, width))
        return;
    widget->node.scripted.narrow_width = width;
    widget->node.scripted.narrow_height = measured(frame->L, -3, 0);
}

static void arrange(const HudFrame *frame, int record, Widget *widget) {
    if (!widget->node.is_placed || !push_hook(frame->L, record, widget, HOOK_ARRANGE))
        return;
    lua_pushnumber(frame->L, widget->node.box.size[AXIS_X]);
    lua_pushnumber(frame->L, widget->node.box.size[AXIS_Y]);
    lua_call(frame->L, 3, 0);
}

static const struct {
    NodeNeed need;
    Task *task;
} passes[PASS_COUNT] = {
    [PASS_STYLE] = {NEED_STYLE, restyle},          [PASS_STATE] = {NEED_STATE, change_state},
    [PASS_UPDATE] = {NEED_UPDATE, update},         [PASS_TEXT] = {NEED_TEXT, show_text},
    [PASS_MEASURE] = {NEED_MEASURE, measure},      [PASS_NARROW] = {NEED_NARROW_MEASURE, measure_narrow},
    [PASS_ARRANGE] = {NEED_ARRANGE_HOOK, arrange},
};

/* Returns whether any node needed it. A node that waits to be restyled is left for a later round. */
static bool run_pass(const HudFrame *frame, Node *root, HudPass pass) {
    lua_State *L = frame->L;
    HudObject *object = frame->object;
    NodeIds *queue = &object->queue;
    size_t first = queue->count;
    NodeNeed need = passes[pass].need;
    Error error;
    if (!node_needs(root, need))
        return false;
    if (!collect_needs(root, need, true, queue, &error))
        raise_error(L, &error);
    int record = lua_gettop(L) + 1;
    uint32_t outer_id = object->running_id;
    NodeNeed outer_need = object->running_need;
    size_t end = queue->count;
    for (size_t i = first; i < end && i < queue->count; i++) {
        Node *node = hud_node(&object->hud, queue->items[i]);
        if (!node || !(node->needs & need))
            continue;
        if (pass != PASS_STYLE && node->needs & NEED_STYLE) {
            node_mark(node, need);
            continue;
        }
        node->needs &= ~need;
        object->running_id = node->id;
        object->running_need = need;
        lua_rawgeti(L, frame->by_id, node->id);
        double start = start_timing(object);
        passes[pass].task(frame, record, widget_of(node));
        end_timing(widget_of(node), start);
        lua_settop(L, record - 1);
    }
    object->running_id = outer_id;
    object->running_need = outer_need;
    queue->count = first < queue->count ? first : queue->count;
    return end > first;
}

/* Runs what layout waits for. */
static void prepare(const HudFrame *frame, Node *root) {
    for (int round = 0; round < MOST_ROUNDS && run_pass(frame, root, PASS_STYLE);)
        round++;
    for (HudPass pass = PASS_STATE; pass <= PASS_NARROW; pass++)
        run_pass(frame, root, pass);
}

/* Whether a visible node still needs one of these. Asking clears the marks that are out of date. */
static bool is_pending(const HudFrame *frame, Node *root, unsigned needs) {
    NodeIds *spare = &frame->object->picked;
    Error error;
    if (!node_needs(root, needs))
        return false;
    spare->count = 0;
    if (!collect_needs(root, needs, false, spare, &error))
        raise_error(frame->L, &error);
    return spare->count;
}

enum { BEFORE_LAYOUT = NEED_STYLE | NEED_STATE | NEED_TEXT | NEED_MEASURE | NEED_NARROW_MEASURE };

static void settle(const HudFrame *frame, bool is_new_frame) {
    Hud *hud = &frame->object->hud;
    Error error;
    for (int round = 0;; round++) {
        bool is_last = round == MOST_ROUNDS;
        if ((is_new_frame && !round) || hud->sources_are_stale)
            poll_hud(frame);
        prepare(frame, hud->top);
        if (!is_last && (hud->sources_are_stale || is_pending(frame, hud->top, BEFORE_LAYOUT)))
            continue;
        if (!hud_lay_out(hud, &error))
            raise_error(frame->L, &error);
        if (!is_last &&
            (node_needs(hud->top, NEED_NARROW_MEASURE) || run_pass(frame, hud->top, PASS_ARRANGE)))
            continue;
        if (!paint_prepare(hud, &error))
            raise_error(frame->L, &error);
        if (is_last || !hud->sources_are_stale)
            break;
    }
    gauges_advance(hud, (float)frame->object->seconds);
}

static HudFrame start_frame(lua_State *L) {
    HudObject *object = check_hud(L, 1);
    lua_rawgeti(L, -1, RECORD_BY_ID);
    return (HudFrame){L, object, lua_gettop(L)};
}

/* Takes up the work of a pass that a hook has cut short by raising. */
static void recover(HudObject *object) {
    Node *interrupted = hud_node(&object->hud, object->running_id);
    if (interrupted)
        interrupted->needs |= object->running_need;
    object->running_id = 0;
    object->queue.count = 0;
    node_recount_needs(object->hud.top);
}

static int advance(lua_State *L);

/* Whether the call of `advance` that did not finish is still running, on the coroutine at `thread`. If it is
 * not, a hook has raised. Catching that error would be simpler, but would cost the script its traceback. */
static bool is_still_running(lua_State *L, int thread) {
    lua_State *owner = lua_tothread(L, thread);
    const void *top = lua_topointer(L, 1);
    lua_Debug call;
    if (!owner || lua_status(owner) != LUA_OK)
        return false;
    if (!lua_checkstack(owner, 2))
        return true;
    for (int level = owner == L; lua_getstack(owner, level, &call); level++) {
        int height = lua_gettop(owner);
        bool is_same = lua_getinfo(owner, "f", &call) && lua_tocfunction(owner, -1) == advance &&
                       lua_getlocal(owner, &call, 1) && lua_topointer(owner, -1) == top;
        lua_settop(owner, height);
        if (is_same)
            return true;
    }
    return false;
}

/* Takes the top widget and a time step, or nil to go on with the same frame. Returns whether anything has
 * moved, appeared or gone, or nothing if it was called from one of the HUD's own hooks. */
static int advance(lua_State *L) {
    enum { SECONDS = 2, TOP_RECORD };
    lua_settop(L, SECONDS);
    HudFrame frame = start_frame(L);
    HudObject *object = frame.object;
    if (object->is_painting)
        return 0;
    if (object->is_advancing) {
        lua_rawgeti(L, TOP_RECORD, RECORD_THREAD);
        if (is_still_running(L, lua_gettop(L)))
            return 0;
    }
    if (object->is_advancing || object->queue.count)
        recover(object);
    lua_pushthread(L);
    lua_rawseti(L, TOP_RECORD, RECORD_THREAD);
    object->is_advancing = true;
    if (!lua_isnil(L, SECONDS))
        object->frame += 1 + (object->frame == UINT32_MAX);
    object->seconds = lua_tonumber(L, SECONDS);
    settle(&frame, !lua_isnil(L, SECONDS));
    lua_pushboolean(L, object->hud.has_changed);
    object->hud.change_count += object->hud.has_changed;
    object->is_advancing = object->hud.has_changed = false;
    return 1;
}

/* Has the next `advance` bring up to date what is out of view too, for a report on the whole HUD. */
static int forget_culling(lua_State *L) {
    Hud *hud = &check_hud(L, 1)->hud;
    for (size_t id = 0; id < hud->nodes.count; id++) {
        Node *node = hud->nodes.items[id];
        if (node)
            node->is_culled = node->in_view.is_known = false;
    }
    hud->sources_are_stale = hud->steps_are_stale = true;
    return 0;
}

/* Gets the widget at argument 1 ready to be laid out by itself. False if it is in no HUD, as when a hook has
 * just taken it away. */
static bool prepare_child(lua_State *L, Node *node) {
    if (!node->hud)
        return false;
    HudFrame frame = start_frame(L);
    if (!node->parent || !node->parent->is_free)
        raise_message(L, "only the child of a widget whose layout is \"free\" can be measured or placed");
    for (int round = 0; !round || (round < MOST_ROUNDS && is_pending(&frame, node, BEFORE_LAYOUT)); round++) {
        poll_subtree(&frame, node);
        if (node->hud != &frame.object->hud)
            return false;
        prepare(&frame, node);
    }
    return node->hud == &frame.object->hud;
}

static int measure_child(lua_State *L) {
    float room = lua_isnoneornil(L, 2) ? 1e9f : clamp_float((float)luaL_checknumber(L, 2), 0, 1e9f),
          size[2] = {0, 0};
    Node *node = &check_widget(L, 1)->node;
    Error error;
    if (prepare_child(L, node) && !layout_measure(node, room, size, &error))
        raise_error(L, &error);
    lua_pushnumber(L, size[AXIS_X]);
    lua_pushnumber(L, size[AXIS_Y]);
    return 2;
}

static int place_child(lua_State *L) {
    NodeBox box = {{check_finite(L, 2, "x"), check_finite(L, 3, "y")},
                   {max_float(check_finite(L, 4, "width"), 0), max_float(check_finite(L, 5, "height"), 0)},
                   true};
    Node *node = &check_widget(L, 1)->node;
    Error error;
    if (prepare_child(L, node) && !layout_place(node, box, &error))
        raise_error(L, &error);
    return 0;
}

const luaL_Reg hud_frame_functions[] = {{"advance", advance},
                                        {"forgetCulling", forget_culling},
                                        {"measure", measure_child},
                                        {"place", place_child},
                                        {NULL, NULL}};
