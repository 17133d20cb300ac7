/* What the HUD's bindings share. They are the private module "bonsai.core.hud", on which lua/bonsai/hud
 * builds the toolkit.
 *
 * A widget is an empty table. Its metatable, which scripts cannot get, is its record: it holds the widget's
 * node, its properties, and the records of its parent and children. So Lua's collector sees every link, and
 * a node lives as long as any widget of its tree. */
#pragma once

#include "bind/core/args.h"
#include "bind/core/module.h"
#include "hud/hud.h"
#include "window/clock.h"

/* The items of a record. Its children's records are keyed by their nodes' addresses. */
enum {
    RECORD_NODE = 1,
    RECORD_WIDGET,
    RECORD_KIND,    /* the table that lua/bonsai/hud/define.lua made */
    RECORD_MEMBERS, /* the kind's methods, and the index of each property, by name */
    RECORD_PARENT,
    RECORD_BY_ID,   /* the records of its HUD, by their nodes' ids */
    RECORD_CONTENT, /* what setText was given */
    RECORD_KIND_BOX,
    RECORD_PROPERTIES,
};

/* The top widget of a HUD has these too. */
enum {
    RECORD_HUD_BOX = -1,
    RECORD_FLAT_LIST = -2, /* see poll.c */
    RECORD_POLL_LOOP = -3,
    RECORD_THREAD = -4, /* the coroutine that last brought it up to date */
};

/* Each property has three more items. */
typedef enum { ITEM_VALUE, ITEM_SOURCE, ITEM_DEFAULT, ITEM_COUNT } PropertyItem;

static inline int property_item(int index, PropertyItem item) {
    return RECORD_PROPERTIES + index * ITEM_COUNT + (int)item;
}

typedef enum { CHANGES_NOTHING, CHANGES_DRAWING, CHANGES_LAYOUT, CHANGES_STYLE } Changes;

typedef struct {
    uint8_t field; /* the NodeField that the core reads it into, or 0 */
    uint8_t changes;
    bool is_callback; /* a function is its value, and not its source */
    bool is_switch;   /* its source's results count as true or false */
    bool takes_strings, takes_booleans;
    double least, most; /* of the numbers that it takes without asking Lua */
} Property;

/* The hooks of a kind that C runs. */
typedef enum {
    HOOK_RESTYLE,
    HOOK_STATE_CHANGED,
    HOOK_UPDATE,
    HOOK_MEASURE,
    HOOK_ARRANGE,
    HOOK_DRAW,
    HOOK_DRAW_OVER,
    HOOK_CHANGED,
    HOOK_VALIDATE,
    HOOK_FORMAT,
    HOOK_DRAW_TEXT,
    HOOK_COUNT
} Hook;

extern const char *const hook_names[HOOK_COUNT];

typedef struct {
    const Container *container;
    bool is_free, is_live, is_unbounded;
    bool draws_over; /* else it has that phase only while it is ringed */
    bool has_hook[HOOK_COUNT];
    int text_property; /* or 0 */
    int property_count;
    Property properties[]; /* from 1 */
} WidgetKind;

typedef struct {
    Node node;
    const WidgetKind *kind;
    Vec(int) sources;               /* the properties that follow functions, with `visible` first */
    uint32_t polled_in, updated_in; /* the last frames that did these */
    bool is_styled;                 /* its `restyle` hook has finished at least once */
    bool has_format, has_new_state;
    bool has_own_content; /* setText has replaced its text property's value */
    double seconds;       /* in its hooks, while the inspector is open */
    uint32_t draw_count;
} Widget;

typedef struct {
    Hud hud;
    NodeIds queue; /* of the passes that are running, which may be inside each other */
    NodeIds picked;
    SourceList sources, inner_sources;
    uint32_t frame;
    uint32_t listed_in; /* the frame that last made `sources` */
    int flat_length;    /* of the list of functions; see poll.c */
    bool flat_list_is_current;
    double seconds; /* that this frame moves time on by */
    /* Whose hook is running. If the next frame finds one here, it has raised, and is run again. */
    uint32_t running_id;
    NodeNeed running_need;
    bool is_advancing, is_painting, is_profiling;
} HudObject;

/* What a call that brings a HUD up to date works with. */
typedef struct {
    lua_State *L;
    HudObject *object;
    int by_id; /* the stack index of the HUD's records */
} HudFrame;

extern const BoxType widget_type, hud_type;

static inline Widget *widget_of(Node *node) {
    return (Widget *)node;
}

static inline HudObject *object_of(Hud *hud) {
    return (HudObject *)hud;
}

/* These two add the time between them to a widget's cost, while the inspector is open. */
static inline double start_timing(const HudObject *object) {
    return object->is_profiling ? clock_now() : 0;
}

static inline void end_timing(Widget *widget, double start) {
    if (start > 0)
        widget->seconds += clock_now() - start;
}

/* Pushes the record of the widget at `index`, and returns that widget. NULL, with nothing pushed, for any
 * other value. */
Widget *test_widget(lua_State *L, int index);
/* The same, but it raises for any other value. */
Widget *check_widget(lua_State *L, int index);
/* check_widget for one that must be in a HUD. */
HudObject *check_hud(lua_State *L, int index);

/* Pushes the widget of a node of the same HUD as the record's, or nil for NULL. */
void push_widget(lua_State *L, int record, const Node *node);

/* Pushes a hook and the widget, if its kind has that hook. */
bool push_hook(lua_State *L, int record, const Widget *widget, Hook hook);

/* Pushes what a property reads as: its value, or else the widget's or the kind's default. */
int push_property(lua_State *L, int record, int index);
