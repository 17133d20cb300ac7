/* Lets the specs close the fast routes, and see which routes a call took. Apart from that, this state
 * changes only as the module is first loaded, so threads that share it only read it. */
#pragma once

#include "base/compiler.h"

#include <stdbool.h>
#include <stdint.h>

#define ROUTES(X)                                                                                            \
    X(VALUES_IN_PLACE, "values in place")                                                                    \
    X(SHAPING_SHORTCUT, "shaping shortcut")                                                                  \
    X(SIMPLE_BIDI, "simple bidi")                                                                            \
    X(WORD_CACHE, "word cache")                                                                              \
    X(INDEXED_PNG, "indexed png")                                                                            \
    X(LABEL_LAYOUT, "label layout")                                                                          \
    X(LABEL_PHRASES, "label phrases")                                                                        \
    X(LABEL, "label")                                                                                        \
    X(GLYPH_TABLE, "glyph table")                                                                            \
    X(CACHED_QUADS, "cached quads")                                                                          \
    X(STATIC_BATCH, "static batch")                                                                          \
    X(PER_GLYPH, "per glyph")                                                                                \
    X(MOVED_GLYPHS, "moved glyphs")                                                                          \
    X(GENERAL, "general")

#define ROUTE_CONSTANT(constant, name) ROUTE_##constant,
typedef enum { ROUTES(ROUTE_CONSTANT) ROUTE_COUNT } Route;

typedef struct {
    uint32_t closed, taken; /* a bit for each route */
    uint32_t lacking;       /* those that this process cannot take, which stay closed */
    bool is_watched;
} RouteSwitches;

extern RouteSwitches route_switches;

/* Only a fast route asks, since the others have nothing to stand in for them. */
static inline bool route_is_open(Route route) {
    return LIKELY(!(route_switches.closed & 1u << route));
}

static inline void route_note(Route route) {
    if (UNLIKELY(route_switches.is_watched))
        route_switches.taken |= 1u << route;
}
