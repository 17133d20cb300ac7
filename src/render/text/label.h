/* The label route, for a plain string that only moves: it copies the string's cached quads, or makes those of
 * a new string from a glyph table. */
#pragma once

#include "base/routes.h"
#include "render/renderer.h"
#include "render/text/emit_text.h"
#include "render/text/text_key.h"

typedef struct {
    const char *text;
    uint32_t length, layers, translucent_layers;
    Font *font;
    LayerColors colors;
} Label;

/* After any of the last three, the label is still to be drawn. */
typedef enum {
    LABEL_FAILED = false,
    LABEL_DRAWN = true,
    LABEL_IS_NEW,
    LABEL_RECURS,
    LABEL_UNTRIED
} LabelOutcome;

/* Gives the same picture as laying the label out at `origin`, a whole device pixel. It adds nothing and
 * returns false, which is no error, if the general route has not met some glyph or pair yet, if the clip
 * would cut the label, or if translucent glyphs overlap. */
bool emit_from_glyph_tables(Renderer *renderer, const Label *label, Point origin);

/* A label this short is made from a glyph table in the time that the cache's index takes to arrive. */
enum { LONGEST_SHORT_LABEL = 24 };

/* `ink_keys` are all that the label's ink may have, or 0 if it has no ink. */
ALWAYS_INLINE LabelOutcome try_label(Renderer *renderer, Point at, const Label *label, uint32_t ink_keys,
                                     Error *error) {
    const DrawState *state = &renderer->stack.top;
    Admission *admission = &renderer->text.admission;
    LayerColors colors = label->colors;
    Point origin = {snapped(state->transform.x + at.x * state->plain_scale),
                    snapped(state->transform.y + at.y * state->plain_scale)};
    route_note(ROUTE_LABEL);
    bool has_tried_tables = expects_new_text(admission), is_emitted = false;
    if (has_tried_tables && emit_from_glyph_tables(renderer, label, origin))
        return LABEL_DRAWN;

    TextKeyHead head;
    CacheKey key = text_key(&head, (TextKeyParts){label->font->serial, state->plain_scale, .exact = true,
                                                  .merged_layers = label->translucent_layers,
                                                  .ink = colors.ink, .ink_keys = ink_keys,
                                                  .body = label->text, .body_size = label->length});
    ListMark mark = list_mark(&renderer->list);
    if (!has_tried_tables && !cache_is_ready_for(&renderer->quad_cache, &key) &&
        label->length <= LONGEST_SHORT_LABEL) {
        PREFETCH(admission_mark_of(admission, &key));
        is_emitted = emit_from_glyph_tables(renderer, label, origin);
        has_tried_tables = true;
    }
    QuadSet set;
    if (quad_cache_find(&renderer->quad_cache, &key, &renderer->atlas, &set)) {
        admission->new_in_a_row = 0;
        route_note(ROUTE_CACHED_QUADS);
        Placement placement;
        place_as(&placement, (Transform){1, 0, 0, 1, origin.x, origin.y, 0, 0, 1}, state->plain_scale,
                 FIT_ONLY_MOVES);
        return is_emitted || emit_ranges(&renderer->list, &renderer->stack, &placement, set, colors, error);
    }
    if (admit(admission, &key, renderer->resources.frame)) {
        list_rewind(&renderer->list, mark);
        return LABEL_RECURS;
    }
    return (has_tried_tables ? is_emitted : emit_from_glyph_tables(renderer, label, origin)) ? LABEL_DRAWN
                                                                                             : LABEL_IS_NEW;
}
