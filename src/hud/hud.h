/* What the nodes of one tree share. Lists that outlast a script's callback hold ids and not pointers, since
 * the callback may remove any node. */
#pragma once

#include "hud/node.h"
#include "render/list/transform.h"
#include "text/layout/layout.h"

typedef Vec(uint32_t) NodeIds;

/* A node whose properties follow functions. */
typedef struct {
    uint32_t id;
    bool is_culled; /* it or an ancestor is out of view */
} SourceEntry;

typedef Vec(SourceEntry) SourceList;

/* The first three are the Coats. */
typedef enum { STEP_UNDER, STEP_CONTENT, STEP_OVER, STEP_EFFECT, STEP_CLIP, STEP_POP } PaintStepType;

typedef struct {
    PaintStepType type;
    uint32_t id;
    Rect box;
    float scale, opacity; /* of an effect, which is about the box's centre */
} PaintStep;

typedef Vec(PaintStep) PaintSteps;

/* A few steps that follow each other. While none of their nodes changes, one recording stands for all. */
typedef struct {
    uint32_t first, count;
    bool is_recordable; /* else it is one step that changes the state or runs a script */
    bool is_recorded;
    bool is_new; /* these steps have not been drawn together yet */
    Recording *recording;
} PaintGroup;

struct Hud {
    Node *top;
    Vec(Node *) nodes; /* by id; NULL where an id is not in use */
    NodeIds free_ids;
    Layouter *layouter;

    float size[2];
    float zoom;         /* logical pixels to a unit */
    Transform to_units; /* from the target's logical pixels */
    Rect view;          /* what can be seen, in units */

    uint32_t ghost_id; /* of what is being dragged, which is drawn a second time at `ghost_at`; or 0 */
    Point ghost_at;

    PaintSteps steps, old_steps;
    Vec(PaintGroup) groups; /* those past `group_count` only keep their recordings' memory */
    size_t group_count;
    bool steps_are_stale, sources_are_stale;
    bool has_changed; /* in a way that may affect the focus, or what is under the mouse */

    /* Layout only returns sizes, so a failure waits here until it is over. */
    bool has_failed;
    Error error;
};

void hud_free(Hud *hud);

/* The id that the next node will get. False if there is no room for it. */
bool hud_reserve_id(Hud *hud, uint32_t *id, Error *error);
/* Takes the id that was just reserved. Neither function looks at the node's children. */
void hud_enter(Hud *hud, Node *node);
void hud_leave(Node *node);

static inline Node *hud_node(const Hud *hud, uint32_t id) {
    return id < hud->nodes.count ? hud->nodes.items[id] : NULL;
}

/* Lists the visible nodes of a subtree that have any of the needs, parents first. They keep those. */
bool collect_needs(Node *node, unsigned needs, NodeIds *ids, Error *error);

/* Lists the nodes of a subtree whose functions may have to be called, parents first. */
bool collect_sources(Node *node, SourceList *list, Error *error);
