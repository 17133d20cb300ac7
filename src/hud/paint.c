#include "hud/paint.h"

#include "base/hash.h"
#include "base/serial.h"
#include "hud/caption.h"
#include "hud/gauge.h"
#include "hud/view.h"
#include "render/state.h"

/* How far shadows and the like may reach out of a node that is out of view, in units. */
#define INK_MARGIN 48.0f
#define GHOST_OPACITY 0.85f

/* More steps to a group make an unchanged frame cheaper, and a change dearer. */
enum { USUAL_GROUP_STEPS = 16 };

static bool add_phase(Hud *hud, const Node *node, PaintPhase phase, Rect box, Error *error) {
    return !(node->phases >> phase & 1) ||
           vec_push(&hud->steps, error,
                    (PaintStep){.type = (PaintStepType)phase, .id = node->id, .box = box});
}

static bool add_state(Hud *hud, PaintStepType type, const Node *node, Rect box, Error *error) {
    return vec_push(&hud->steps, error, (PaintStep){type, 0, box, node->scale, node->opacity * node->fade});
}

static void set_culled(Hud *hud, Node *node, bool is_culled) {
    hud->sources_are_stale |= node->is_culled != is_culled && node_needs(node, HAS_SOURCES);
    node->is_culled = is_culled;
}

static bool add_node(Hud *hud, Node *node, Point at, Rect view, Error *error);

static void cull_children(Hud *hud, Node *node, Rect view) {
    Rect near = rect_grown(view, INK_MARGIN);
    node->in_view = (ChildrenInView){.view = view, .is_known = true};
    FOR_VISIBLE(child, node) {
        if (!child->is_placed)
            continue;
        set_culled(hud, child, !rect_overlaps(near, map_rect(node_mapping(child), child->extent)));
        if (child->is_culled)
            continue;
        node->in_view.first = node->in_view.first ? node->in_view.first : child;
        node->in_view.end = child->next;
    }
}

/* `view` is in the node's coordinates. */
static bool add_children(Hud *hud, Node *node, Point at, Rect view, Error *error) {
    if (!node->first)
        return true;
    if (!node->in_view.is_known || !same_bytes(&view, &node->in_view.view, sizeof view))
        cull_children(hud, node, view);
    for (Node *child = node->in_view.first; child != node->in_view.end; child = child->next) {
        if (child->is_culled || !node_shows(child))
            continue;
        Mapping mapping = node_mapping(child);
        Point origin = node_origin(child), corner = unmap_point(mapping, (Point){0, 0});
        Rect own_view = map_rect((Mapping){1 / mapping.scale, corner.x, corner.y}, view);
        if (!add_node(hud, child, (Point){at.x + origin.x, at.y + origin.y}, own_view, error))
            return false;
    }
    return true;
}

static bool add_node(Hud *hud, Node *node, Point at, Rect view, Error *error) {
    Rect box = rect_moved(node_area(node), at.x, at.y);
    bool has_effect = node->scale != 1 || node->opacity * node->fade < 1, clips = node_clips(node);
    if (clips)
        view = rect_intersection(view, node_area(node));
    return (!has_effect || add_state(hud, STEP_EFFECT, node, box, error)) &&
           (!(clips && !node->first) || add_state(hud, STEP_CLIP, node, box, error)) &&
           add_phase(hud, node, PHASE_UNDER, box, error) &&
           (!(clips && node->first) || add_state(hud, STEP_CLIP, node, box, error)) &&
           add_phase(hud, node, PHASE_CONTENT, box, error) && add_children(hud, node, at, view, error) &&
           (!clips || add_state(hud, STEP_POP, node, box, error)) &&
           add_phase(hud, node, PHASE_OVER, box, error) &&
           (!has_effect || add_state(hud, STEP_POP, node, box, error));
}

static bool add_ghost(Hud *hud, Error *error) {
    Node *ghost = hud_node(hud, hud->ghost_id);
    if (!ghost || !node_shows(ghost))
        return true;
    Point at = {node_rounded(ghost, hud->ghost_at.x), node_rounded(ghost, hud->ghost_at.y)};
    return vec_push(&hud->steps, error,
                    (PaintStep){.type = STEP_EFFECT, .scale = 1, .opacity = GHOST_OPACITY}) &&
           add_node(hud, ghost, at, ghost->extent, error) &&
           vec_push(&hud->steps, error, (PaintStep){.type = STEP_POP});
}

static GroupType type_of(const Hud *hud, const PaintStep *step) {
    if (step->type > STEP_OVER)
        return GROUP_DIRECT;
    const Node *node = hud_node(hud, step->id);
    bool is_live =
        step->type == STEP_UNDER ? node->is_live : step->type == STEP_CONTENT && node->has_live_text;
    return is_live ? GROUP_LIVE : GROUP_CACHED;
}

static bool is_volatile(const Hud *hud, const PaintStep *step) {
    return hud_node(hud, step->id)->volatile_phases >> step->type & 1;
}

/* Whether a group starts at a step depends on that step alone, so that a change elsewhere in the list leaves
 * most groups as they were. */
static bool joins_group(const Hud *hud, const PaintStep *step) {
    return type_of(hud, step) == GROUP_CACHED && !is_volatile(hud, step) &&
           (step->id * 2654435761u + step->type) >> 16 & (USUAL_GROUP_STEPS - 1);
}

static GroupCache *cache_of(const Hud *hud, const PaintGroup *group) {
    const PaintStep *first = &hud->steps.items[group->first];
    Node *node = hud_node(hud, first->id);
    return node && group->type == GROUP_CACHED ? &node->groups[first->type] : NULL;
}

/* A group keeps its recording if the list before this one had the same steps. */
static void check_cache(const Hud *hud, const PaintGroup *group) {
    GroupCache *cache = cache_of(hud, group);
    uint64_t hash = hash_bytes(0, hud->steps.items + group->first, group->count * sizeof(PaintStep));
    if (hash != cache->hash || cache->build + 1 != hud->build)
        cache->state = CACHE_CHANGING;
    cache->hash = hash;
    cache->build = hud->build;
}

/* The steps from `ghost_start` on repeat earlier ones, whose nodes' caches are taken. */
static bool make_groups(Hud *hud, size_t ghost_start, Error *error) {
    const PaintStep *steps = hud->steps.items;
    hud->build++;
    for (uint32_t first = 0, end = 1; first < hud->steps.count; first = end++) {
        GroupType type = type_of(hud, &steps[first]);
        if (type == GROUP_CACHED && !is_volatile(hud, &steps[first]))
            while (end < ghost_start && joins_group(hud, &steps[end]))
                end++;
        bool has_own_recording = end - first == 1 && steps[first].type != STEP_CONTENT;
        if (type == GROUP_CACHED && (first >= ghost_start || has_own_recording))
            type = GROUP_DIRECT;
        PaintGroup group = {first, end - first, type, true, NULL};
        for (uint32_t i = first; i < end && i < ghost_start; i++)
            if (steps[i].type <= STEP_OVER)
                hud_node(hud, steps[i].id)->group_indices[steps[i].type] = (uint32_t)hud->groups.count;
        if (!vec_push(&hud->groups, error, group))
            return false;
        if (type == GROUP_CACHED)
            check_cache(hud, &group);
    }
    return true;
}

bool paint_prepare(Hud *hud, Error *error) {
    if (!hud->steps_are_stale)
        return true;
    hud->steps.count = 0;
    hud_clear_groups(hud);
    hud->has_changed = hud->needs_painting = true;
    update_extents(hud->top);
    if (!add_node(hud, hud->top, (Point){0, 0}, hud->view, error))
        return false;
    size_t ghost_start = hud->steps.count;
    hud->steps_are_stale = !add_ghost(hud, error) || !make_groups(hud, ghost_start, error);
    return !hud->steps_are_stale;
}

uint64_t paint_state_serial(Hud *hud, const Renderer *renderer) {
    PaintState state = {renderer->stack.top, renderer->stack.surface, hud->build, renderer->resources.serial};
    if (!same_bytes(&state, &hud->state, sizeof state)) {
        memcpy(&hud->state, &state, sizeof state);
        hud->state_serial = serial_next();
    }
    /* What is being dragged draws the same recordings in two places. */
    return hud->ghost_id ? 0 : hud->state_serial;
}

bool group_has_changed(Hud *hud, PaintGroup *group) {
    if (!group->is_stale)
        return false;
    group->is_stale = false;
    recording_release(group->reused);
    group->reused = NULL;
    const PaintStep *steps = hud->steps.items + group->first;
    GroupCache *cache = cache_of(hud, group);
    bool has_changed = false;
    for (uint32_t i = 0; i < group->count; i++) {
        Node *node = hud_node(hud, steps[i].id);
        unsigned stale = node ? node->stale_phases & 1u << steps[i].type : 0;
        has_changed |= stale || !node;
        if (stale && cache && cache->state != CACHE_CHANGING && group->count > 1) {
            node->volatile_phases |= stale;
            hud->steps_are_stale = true;
        }
    }
    if (has_changed && cache)
        cache->state = cache->state == CACHE_REUSED ? CACHE_DUE : CACHE_CHANGING;
    return has_changed;
}

static bool start_effect(const PaintStep *step, Renderer *renderer, Error *error) {
    float scale = step->scale, inward = (1 - scale) / 2;
    Matrix matrix = {{{scale, 0, 0, (step->box.left + step->box.right) * inward},
                      {0, scale, 0, (step->box.top + step->box.bottom) * inward},
                      {0, 0, 1, 0},
                      {0, 0, 0, 1}}};
    return state_push(renderer, error) &&
           (step->opacity >= 1 || state_fade(renderer, step->opacity, error)) &&
           (scale == 1 || state_multiply(renderer, &matrix, error));
}

static bool paint_phase(Node *node, const PaintStep *step, Renderer *renderer, const Playback *playback,
                        Error *error) {
    Point at = {step->box.left, step->box.top};
    if (step->type != STEP_CONTENT) {
        Recording *recording = node->recordings[step->type];
        return !recording || draw_recording(renderer, recording, at, playback, error);
    }
    node->stale_phases &= ~(1 << PHASE_CONTENT);
    return (!node->gauge || gauge_draw(node, renderer, at, error)) &&
           (!node->caption || !node->caption->text.font ||
            caption_draw(node->caption, renderer, at, playback, error));
}

static bool paint_step(const Hud *hud, const PaintStep *step, Renderer *renderer, const Playback *playback,
                       Error *error) {
    switch (step->type) {
    case STEP_EFFECT: return start_effect(step, renderer, error);
    case STEP_CLIP: return state_push(renderer, error) && state_clip(renderer, step->box, error);
    case STEP_POP: return state_pop(renderer, error);
    default: {
        Node *node = hud_node(hud, step->id);
        return !node || !node->is_placed || paint_phase(node, step, renderer, playback, error);
    }
    }
}

static bool paint_steps(const Hud *hud, const PaintGroup *group, Renderer *renderer, const Playback *playback,
                        Error *error) {
    for (uint32_t i = group->first; i < group->first + group->count; i++)
        if (!paint_step(hud, &hud->steps.items[i], renderer, playback, error))
            return false;
    return true;
}

static bool record_group(const Hud *hud, const PaintGroup *group, GroupCache *cache, Renderer *renderer,
                         const Playback *playback, Error *error) {
    if (!recording_begin(renderer, &cache->recording, error))
        return false;
    bool is_whole = paint_steps(hud, group, renderer, playback, error);
    recording_end(renderer);
    cache->state = is_whole ? CACHE_RECORDED : CACHE_DUE;
    return is_whole;
}

bool paint_group(Hud *hud, PaintGroup *group, Renderer *renderer, const Playback *playback, Error *error) {
    if (group->reused)
        return draw_recording(renderer, group->reused, (Point){0, 0}, playback, error);
    GroupCache *cache = cache_of(hud, group);
    if (!cache || cache->state == CACHE_CHANGING) {
        if (cache)
            cache->state = CACHE_DUE;
        return paint_steps(hud, group, renderer, playback, error);
    }
    if (cache->state != CACHE_DUE) {
        cache->state = CACHE_REUSED;
        group->reused = recording_retain(cache->recording);
    } else if (!record_group(hud, group, cache, renderer, playback, error)) {
        return false;
    }
    return draw_recording(renderer, cache->recording, (Point){0, 0}, playback, error);
}

bool paint_unchanged(Hud *hud, Renderer *renderer, const Playback *playback, Error *error) {
    if (!hud->is_whole_recorded) {
        if (!recording_begin(renderer, &hud->whole, error))
            return false;
        bool is_well = true;
        for (size_t i = 0; is_well && i < hud->groups.count; i++)
            is_well = paint_group(hud, &hud->groups.items[i], renderer, playback, error);
        recording_end(renderer);
        hud->is_whole_recorded = is_well;
    }
    /* As it is all of the HUD, it is still one draw call if it stays on the GPU. */
    Playback whole = *playback;
    whole.joins_batch = false;
    return hud->is_whole_recorded && draw_recording(renderer, hud->whole, (Point){0, 0}, &whole, error);
}
