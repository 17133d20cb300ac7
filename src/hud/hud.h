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

/* The first three are the PaintPhases. */
typedef enum { STEP_UNDER, STEP_CONTENT, STEP_OVER, STEP_EFFECT, STEP_CLIP, STEP_POP } PaintStepType;

typedef struct {
    PaintStepType type;
    uint32_t id;
    Rect box;
    float scale, opacity; /* of an effect, which is about the box's centre */
} PaintStep;

typedef enum {
    GROUP_CACHED, /* while none of its nodes changes, one recording stands for all its steps */
    GROUP_DIRECT, /* one step that a recording would make no quicker */
    GROUP_LIVE,   /* one step that a script draws in each frame */
} GroupType;

/* A few steps that follow each other. */
typedef struct {
    uint32_t first, count;
    GroupType type;
    bool is_stale;     /* one of its nodes may have changed since it was drawn */
    Recording *reused; /* a reference to its cache's recording, to save looking at the node; or NULL */
} PaintGroup;

/* All of a window's state that the picture of a HUD depends on. It is compared as bytes. */
typedef struct {
    DrawState draw;
    Surface surface;
    uint32_t build;
    uint64_t window; /* a serial number */
} PaintState;

struct Hud {
    Node *top;
    Vec(Node *) nodes; /* by id; NULL where an id is not in use */
    NodeIds free_ids;
    NodeIds moving_gauges;
    Layouter *layouter;

    float size[2];
    float zoom;         /* logical pixels to a unit */
    Transform to_units; /* from the target's logical pixels */
    Rect view;          /* what can be seen, in units */

    uint32_t ghost_id; /* of what is being dragged, which is drawn a second time at `ghost_at`; or 0 */
    Point ghost_at;

    Vec(PaintStep) steps;
    Vec(PaintGroup) groups;
    uint32_t build;   /* counts the lists of steps */
    Recording *whole; /* of all the groups, while nothing changes */
    bool is_whole_recorded;
    PaintState state;      /* that it was last drawn under */
    uint64_t state_serial; /* changes with that */
    bool needs_painting;   /* something has changed since it was last drawn, or is live */
    bool steps_are_stale, sources_are_stale;
    bool has_changed;      /* in a way that may affect the focus, or what is under the mouse */
    uint32_t change_count; /* how often that has been reported */

    /* Layout only returns sizes, so a failure waits here until it is over. */
    bool has_failed;
    Error error;
};

void hud_free(Hud *hud);
void hud_clear_groups(Hud *hud);

/* Makes room for more nodes, whose ids will be less than `count` + the count of `nodes`. */
bool hud_reserve(Hud *hud, size_t count, Error *error);
/* Gives the node an id, for which there must be room. Neither function looks at the node's children. */
void hud_enter(Hud *hud, Node *node);
void hud_leave(Node *node);

static inline Node *hud_node(const Hud *hud, uint32_t id) {
    return id < hud->nodes.count ? hud->nodes.items[id] : NULL;
}

/* Adds the visible nodes of a subtree that have the need to the list, parents first. If it `takes` them, the
 * caller must meet the need of each or mark it again. */
bool collect_needs(Node *node, unsigned needs, bool takes, NodeIds *ids, Error *error);

/* Lists the nodes of a subtree whose functions may have to be called, parents first. */
bool collect_sources(Node *node, SourceList *list, Error *error);
