#include "hud/paint.h"

#include "base/hash.h"
#include "hud/caption.h"
#include "hud/gauge.h"
#include "hud/view.h"
#include "render/state.h"

/* How far shadows and the like may reach out of a node that is out of view, in units. */
#define INK_MARGIN 48.0f
#define GHOST_OPACITY 0.85f

/* More steps to a group make an unchanged frame cheaper, and a change dearer. */
enum { STEPS_IN_GROUP = 16 };

static bool add_coat(Hud *hud, const Node *node, Coat coat, Rect box, Error *error) {
    return !(node->coats >> coat & 1) ||
           vec_push(&hud->steps, error, (PaintStep){.type = (PaintStepType)coat, .id = node->id, .box = box});
}

static bool add_state(Hud *hud, PaintStepType type, const Node *node, Rect box, Error *error) {
    return vec_push(&hud->steps, error, (PaintStep){type, 0, box, node->scale, node->opacity * node->fade});
}

static void set_culled(Hud *hud, Node *node, bool is_culled) {
    hud->sources_are_stale |= node->is_culled != is_culled && node_needs(node, HAS_SOURCES);
    node->is_culled = is_culled;
}

static bool add_node(Hud *hud, Node *node, Point at, Rect view, Error *error);

/* `view` is in the node's coordinates. */
static bool add_children(Hud *hud, Node *node, Point at, Rect view, Error *error) {
    Rect near = rect_grown(view, INK_MARGIN);
    FOR_VISIBLE(child, node) {
        if (!child->is_placed)
            continue;
        Mapping mapping = node_mapping(child);
        set_culled(hud, child, !rect_overlaps(near, map_rect(mapping, child->extent)));
        if (child->is_culled || !node_shows(child))
            continue;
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
           add_coat(hud, node, COAT_UNDER, box, error) &&
           (!(clips && node->first) || add_state(hud, STEP_CLIP, node, box, error)) &&
           add_coat(hud, node, COAT_CONTENT, box, error) && add_children(hud, node, at, view, error) &&
           (!clips || add_state(hud, STEP_POP, node, box, error)) &&
           add_coat(hud, node, COAT_OVER, box, error) &&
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

static bool is_recordable(const Hud *hud, const PaintStep *step) {
    return step->type <= STEP_OVER && !step_is_live(step, hud_node(hud, step->id));
}

/* A group keeps its recording if it has the steps that it had before. */
static bool make_groups(Hud *hud, Error *error) {
    const PaintStep *steps = hud->steps.items;
    size_t old_count = hud->group_count;
    hud->group_count = 0;
    for (uint32_t first = 0, end = 1; first < hud->steps.count; first = end++) {
        bool records = is_recordable(hud, &steps[first]);
        while (records && end < hud->steps.count && end - first < STEPS_IN_GROUP &&
               is_recordable(hud, &steps[end]))
            end++;
        if (hud->group_count == hud->groups.count && !vec_push(&hud->groups, error, (PaintGroup){0}))
            return false;
        PaintGroup *group = &hud->groups.items[hud->group_count];
        bool is_same =
            hud->group_count++ < old_count && group->count == end - first &&
            same_bytes(steps + first, hud->old_steps.items + group->first, group->count * sizeof *steps);
        *group = (PaintGroup){
            first,           end - first, records, is_same && group->is_recorded, !is_same || group->is_new,
            group->recording};
    }
    return true;
}

bool paint_prepare(Hud *hud, Error *error) {
    if (!hud->steps_are_stale)
        return true;
    PaintSteps spare = hud->old_steps;
    hud->old_steps = hud->steps;
    hud->steps = spare;
    hud->steps.count = 0;
    hud->has_changed = true;
    update_extents(hud->top);
    hud->steps_are_stale = !add_node(hud, hud->top, (Point){0, 0}, hud->view, error) ||
                           !add_ghost(hud, error) || !make_groups(hud, error);
    if (hud->steps_are_stale)
        hud->group_count = 0;
    return !hud->steps_are_stale;
}

bool group_is_stale(const Hud *hud, const PaintGroup *group) {
    const PaintStep *steps = hud->steps.items + group->first;
    for (uint32_t i = 0; i < group->count; i++) {
        const Node *node = hud_node(hud, steps[i].id);
        if (!node || node->stale_coats >> steps[i].type & 1)
            return true;
    }
    return group->is_new;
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

static bool paint_coat(Node *node, const PaintStep *step, Renderer *renderer, const Playback *playback,
                       Error *error) {
    Point at = {step->box.left, step->box.top};
    if (step->type != STEP_CONTENT) {
        Recording *recording = node->recordings[step->type];
        return !recording || draw_recording(renderer, recording, at, playback, error);
    }
    node->stale_coats &= ~(1 << COAT_CONTENT);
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
        return !node || !node->is_placed || paint_coat(node, step, renderer, playback, error);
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

/* What has just changed may well change again, so it is recorded only once it has rested for a frame. */
bool paint_group(Hud *hud, PaintGroup *group, bool is_stale, Renderer *renderer, const Playback *playback,
                 Error *error) {
    if (is_stale || !group->is_recordable) {
        group->is_recorded = group->is_new = false;
        return paint_steps(hud, group, renderer, playback, error);
    }
    if (!group->is_recorded) {
        if (!recording_begin(renderer, &group->recording, error))
            return false;
        group->is_recorded = paint_steps(hud, group, renderer, playback, error);
        recording_end(renderer);
    }
    return group->is_recorded && draw_recording(renderer, group->recording, (Point){0, 0}, playback, error);
}
