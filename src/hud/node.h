/* A HUD is a tree of nodes. This folder never calls a script: a node that needs one is marked with a
 * NodeNeed, and the binding collects those nodes, runs their hooks and hands the answers back. */
#pragma once

#include "render/recording/recording.h"

#include <math.h>
#include <stdint.h>

enum { MAX_HUD_DEPTH = 200, MAX_GRID_COLUMNS = 256 };

/* What is too large by no more than the rounding of sums still fits. */
#define FIT_TOLERANCE 0.02f

typedef enum { AXIS_X, AXIS_Y } HudAxis;

typedef enum { TOWARD_RIGHT, TOWARD_LEFT, TOWARD_TOP, TOWARD_BOTTOM } Heading;

typedef enum { SIZE_AUTO, SIZE_FIXED, SIZE_PERCENT, SIZE_FILL } SizeUnit;

typedef struct {
    float amount;
    SizeUnit unit;
} BoxSize;

/* The values of `align` and `justify`. */
typedef enum {
    PACK_START,
    PACK_CENTER,
    PACK_END,
    PACK_STRETCH,
    PACK_BASELINE,
    PACK_BETWEEN,
    PACK_AROUND,
    PACK_EVENLY
} Packing;

/* What layout reads. Arrays are by axis, and then by start and end. Sizes include the padding. */
typedef struct {
    BoxSize size[2], least[2], most[2];
    float margin[2][2], padding[2][2];
    float gutter[2]; /* more padding at the end, for a scroll bar */
    float gap[2];
    float anchor[2]; /* as fractions; NaN for none */
    float grow;
    float shrink; /* NaN: 0 for a fixed size, else 1 */
    float aspect; /* width over height; 0 for none */
    Packing align, justify;
    bool wraps, clips, scrolls[2];
} BoxStyle;

/* A box in its parent, before offsets and scrolling. */
typedef struct {
    float at[2], size[2];
    bool has_definite_height; /* so that its children's percentages count */
} NodeBox;

typedef enum {
    WIDTH_NATURAL, /* with no wrapping: CSS's max-content */
    WIDTH_WORDS,   /* with words kept whole: min-content */
    WIDTH_LEAST,   /* with words broken too */
    WIDTH_KIND_COUNT
} WidthKind;

typedef struct {
    float natural;
    float least; /* less than natural if something inside can scroll */
} Heights;

/* What its parent has asked a node. NaN is a question that was not asked. */
typedef struct {
    float widths[WIDTH_KIND_COUNT];
    float heights_width;
    Heights heights;
    float baseline_size[2], baseline;
} Answers;

#define NO_ANSWERS ((Answers){.widths = {NAN, NAN, NAN}, .heights_width = NAN, .baseline_size = {NAN, NAN}})

/* What a `measure` hook said: first for all the room there could be, then for the width that it got. */
typedef struct {
    float width, least_width, height, baseline;
    float narrow_width, narrow_height; /* NaN until it gets less than `width` */
} ScriptedSize;

/* A child's state while its row or column shares out room. */
typedef struct {
    float base;
    float least;     /* the automatic one; NaN until it is needed */
    float by_aspect; /* the size that follows from its size across, or 0 */
    float factor;    /* 0 once its size is final */
    float violation; /* how far a limit moved it */
    float baseline;
} FlexItem;

typedef struct {
    BoxSize size;
    float widths[WIDTH_KIND_COUNT]; /* that its cells ask for */
    float width;
} GridColumn;

typedef enum {
    NEED_STYLE = 1 << 0,
    NEED_STATE = 1 << 1, /* its hover, focus or the like has changed */
    NEED_UPDATE = 1 << 2,
    NEED_TEXT = 1 << 3,
    NEED_MEASURE = 1 << 4,
    NEED_NARROW_MEASURE = 1 << 5,
    NEED_ARRANGE_HOOK = 1 << 6,
    NEED_ANSWERS = 1 << 7,   /* its content has changed, which its parent may not notice */
    NEED_PLACEMENT = 1 << 8, /* its children must be placed again */
    NEED_EXTENT = 1 << 9,
    /* These last, and let a walk skip the branches that have none. */
    HAS_SOURCES = 1 << 10,
    HAS_MOVING_SOURCES = 1 << 11, /* ones that may bring it into view */
    HAS_AUTOFOCUS = 1 << 12,
    HAS_MEASURE = 1 << 13,
} NodeNeed;

/* What a node paints, in order. Its children come between the last two. */
typedef enum { PHASE_UNDER, PHASE_CONTENT, PHASE_OVER, PHASE_COUNT } PaintPhase;

enum { ALL_PHASES = (1 << PHASE_COUNT) - 1 };

/* A composite widget's own parts come before or after the children that a script adds. */
typedef enum { RANK_BEFORE, RANK_CHILD, RANK_AFTER } Rank;

typedef enum { SETTING_UNSET, SETTING_OFF, SETTING_ON } TriState;

/* The properties that make a node take the mouse and the focus. */
enum { CONTROL_CLICKS = 1 << 0, CONTROL_DRAGS = 1 << 1, CONTROL_DROPS = 1 << 2 };

/* What changes in frame after frame gains nothing from a recording, so it gets one only once it rests. */
typedef enum {
    CACHE_CHANGING, /* the group is drawn directly next time */
    CACHE_DUE,      /* it is recorded next time */
    CACHE_RECORDED,
    CACHE_REUSED, /* the recording has been drawn a second time */
} CacheState;

/* The recording of a group of paint steps, which the node of its first step keeps. */
typedef struct {
    Recording *recording;
    uint64_t hash;  /* of the steps */
    uint32_t build; /* the last list of steps that had this group */
    CacheState state;
} GroupCache;

typedef struct Node Node;
typedef struct Hud Hud;
typedef struct Container Container;
typedef struct Caption Caption;
typedef struct Gauge Gauge;

/* The children from the first to the last that touch a view. While nothing inside moves, the rest are
 * skipped. */
typedef struct {
    Node *first, *end;
    Rect view;
    bool is_known;
} ChildrenInView;

struct Node {
    Node *parent, *first, *last, *previous, *next;
    Hud *hud;              /* NULL while it is in none */
    uint32_t id;           /* in its HUD; 0 while it is in none */
    uint16_t needs, below; /* its own NodeNeeds, and at least those of its visible descendants */
    bool is_visible, is_placed;
    bool is_culled;      /* it is out of view */
    bool is_unbounded;   /* it may paint anywhere */
    bool is_free;        /* a script places its children */
    bool hears_arrange;  /* it has an `arrange` hook */
    bool is_live;        /* its `draw` hook runs in each frame */
    bool has_live_text;  /* a script animates its caption */
    bool has_own_margin; /* else it takes its parent's `child_margin` */
    bool is_off;         /* its own `disabled` */
    bool is_disabled;    /* that, or an ancestor's */
    bool is_mirrored;
    bool is_solid, ignores_mouse;
    bool rounds; /* its box, text and scrolling lie on whole units */
    uint8_t controls;
    uint8_t phases, stale_phases; /* a bit for each PaintPhase that it has, and for each to record again */
    uint8_t volatile_phases;      /* those that have changed by themselves, and so join no group */
    TriState focusable, mirrors;
    Rank rank;

    Recording *recordings[PHASE_COUNT]; /* of what its hooks drew */
    GroupCache groups[PHASE_COUNT];
    uint32_t group_indices[PHASE_COUNT]; /* of the groups that its steps were last put in */
    Caption *caption;
    Gauge *gauge;
    float value, max; /* for its gauge */

    NodeBox box;
    Point offset; /* the script's x and y, which are mirrored */
    Point shift;  /* its kind's own offset, which is not */
    float scale, opacity, fade;
    float scroll[2], content_size[2];
    Rect extent; /* around it and its descendants, in its own coordinates */
    ChildrenInView in_view;

    const Container *container; /* NULL for a leaf */
    BoxStyle style;
    float child_margin;
    Vec(GridColumn) columns;
    ScriptedSize scripted;
    Answers answers;
    NodeBox trial; /* where its parent's last calculation put it */
    FlexItem item;
    uint32_t shown_in;        /* its HUD's `change_count` when it was last added or made visible */
    uint32_t placement_count; /* for the inspector */
};

void node_init(Node *node);
/* Frees what it owns, apart from a caption or a gauge, and leaves it safe to read. */
void node_free(Node *node);

/* Whether the child can go in the parent: it is no ancestor of it, and the tree does not get too deep. */
bool node_can_hold(const Node *parent, const Node *child, Error *error);
/* `position` counts from 0 among those of its rank; past the last of them, it comes last. */
void node_insert(Node *parent, Node *child, Rank rank, size_t position);
void node_unlink(Node *child);

void node_mark(Node *node, unsigned needs);
/* Marks those in the subtree, hidden ones too, that have `having`. */
void node_mark_all(Node *node, unsigned having, unsigned needs);
/* Works out `below` afresh for a subtree. */
void node_recount_needs(Node *node);

/* Follows a change of its size, margins or anything else that its parent's layout reads. */
void node_box_changed(Node *node);
/* Follows a change of its offset, scale or opacity, which moves no neighbour. */
void node_moved(Node *node);
/* Has these phases, a bit for each, painted again. */
void node_repaint(Node *node, unsigned phases);
/* Gives it a phase or takes one away, and has that painted again. */
void node_set_phase(Node *node, PaintPhase phase, bool has_it);
void node_set_visible(Node *node, bool is_visible);
/* Works out again what the subtree takes from its ancestors: direction, being disabled, and margins. */
void node_inherit(Node *node);

/* Whether it and all its ancestors are visible, and in a HUD. */
bool node_is_shown(const Node *node);
bool node_is_within(const Node *node, const Node *ancestor);

static inline bool node_needs(const Node *node, unsigned needs) {
    return (node->needs | node->below) & needs;
}

static inline Node *visible_from(Node *node) {
    while (node && !node->is_visible)
        node = node->next;
    return node;
}

#define FOR_VISIBLE(child, node)                                                                             \
    for (Node *child = visible_from((node)->first); child; /* NOLINT(bugprone-macro-parentheses) */          \
         (child) = visible_from((child)->next))

static inline Rect node_area(const Node *node) {
    return (Rect){0, 0, node->box.size[AXIS_X], node->box.size[AXIS_Y]};
}

static inline float node_rounded(const Node *node, float coordinate) {
    return node->rounds ? snapped(coordinate) : coordinate;
}

static inline bool node_scrolls(const Node *node) {
    return node->style.scrolls[AXIS_X] || node->style.scrolls[AXIS_Y];
}

static inline bool node_clips(const Node *node) {
    return node->style.clips || node_scrolls(node);
}

static inline bool node_is_focusable(const Node *node) {
    return node->focusable == SETTING_UNSET ? node->controls : node->focusable == SETTING_ON;
}

static inline float node_padding(const Node *node, HudAxis axis) {
    return node->style.padding[axis][0] + node->style.padding[axis][1] + node->style.gutter[axis];
}

static inline float node_margins(const Node *node, HudAxis axis) {
    return node->style.margin[axis][0] + node->style.margin[axis][1];
}
