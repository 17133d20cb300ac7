#include "hud/hud.h"

#include "hud/gauge.h"

void hud_clear_groups(Hud *hud) {
    for (size_t i = 0; i < hud->groups.count; i++)
        recording_release(hud->groups.items[i].reused);
    hud->groups.count = 0;
}

void hud_free(Hud *hud) {
    hud_clear_groups(hud);
    vec_free(&hud->nodes);
    vec_free(&hud->free_ids);
    vec_free(&hud->moving_gauges);
    vec_free(&hud->steps);
    vec_free(&hud->groups);
    recording_release(hud->whole);
    hud->whole = NULL;
    hud->is_whole_recorded = false;
}

bool hud_reserve(Hud *hud, size_t count, Error *error) {
    if (!hud->nodes.count && !vec_push(&hud->nodes, error, NULL))
        return false;
    /* With room for every id in these lists, nothing that adds to them can fail. */
    size_t total = hud->nodes.count + count;
    return vec_reserve(&hud->nodes, count, error) &&
           vec_reserve(&hud->free_ids, total - hud->free_ids.count, error) &&
           vec_reserve(&hud->moving_gauges, total - hud->moving_gauges.count, error);
}

void hud_enter(Hud *hud, Node *node) {
    node->hud = hud;
    node->id =
        hud->free_ids.count ? hud->free_ids.items[--hud->free_ids.count] : (uint32_t)hud->nodes.count++;
    hud->nodes.items[node->id] = node;
    node->is_placed = node->is_culled = node->in_view.is_known = false;
    node->shown_in = hud->change_count;
    for (PaintPhase phase = 0; phase < PHASE_COUNT; phase++)
        node->groups[phase].state = CACHE_CHANGING;
    node_mark(node, NEED_STYLE | NEED_ANSWERS | NEED_PLACEMENT);
    gauge_start(node);
    hud->sources_are_stale = hud->steps_are_stale = true;
}

void hud_leave(Node *node) {
    Hud *hud = node->hud;
    gauge_stop(node);
    if (hud_node(hud, node->id) == node) {
        hud->nodes.items[node->id] = NULL;
        hud->free_ids.items[hud->free_ids.count++] = node->id;
    }
    hud->sources_are_stale = hud->steps_are_stale = true;
    hud->ghost_id = hud->ghost_id == node->id ? 0 : hud->ghost_id;
    node->hud = NULL;
    node->id = 0;
}

static bool append_needs(Node *node, unsigned needs, bool takes, NodeIds *ids, Error *error) {
    if (node->needs & needs && !vec_push(ids, error, node->id))
        return false;
    if (!(node->below & needs))
        return true;
    unsigned found = 0;
    FOR_VISIBLE(child, node) {
        if (node_needs(child, needs) && !append_needs(child, needs, takes, ids, error))
            return false;
        found |= child->needs | child->below;
    }
    node->below &= ~needs | (takes ? 0 : found);
    return true;
}

bool collect_needs(Node *node, unsigned needs, bool takes, NodeIds *ids, Error *error) {
    return !node->is_visible || append_needs(node, needs, takes, ids, error);
}

/* A hidden node is listed, since a function may show it again. */
static bool append_sources(Node *node, bool is_culled, SourceList *list, Error *error) {
    is_culled |= node->is_culled;
    bool is_listed = node->needs & (is_culled ? HAS_MOVING_SOURCES : HAS_SOURCES);
    if (is_listed && !vec_push(list, error, (SourceEntry){node->id, is_culled}))
        return false;
    if (node->is_visible && node->below & (is_culled ? HAS_MOVING_SOURCES : HAS_SOURCES))
        for (Node *child = node->first; child; child = child->next)
            if (node_needs(child, HAS_SOURCES) && !append_sources(child, is_culled, list, error))
                return false;
    return true;
}

bool collect_sources(Node *node, SourceList *list, Error *error) {
    list->count = 0;
    if (append_sources(node, false, list, error))
        return true;
    list->count = 0;
    return false;
}
