#include "render/text/label.h"

/* A label this short is made from a glyph table in the time that the cache's index takes to arrive. */
enum { LONGEST_SHORT_LABEL = 24 };

NEVER_INLINE LabelOutcome search_for_label(Renderer *renderer, const Label *label, Point origin,
                                           const CacheKey *unhashed, Error *error) {
    Admission *admission = &renderer->text.admission;
    CacheKey key = cache_key_hashed(*unhashed);
    cache_prefetch(&renderer->quad_cache, &key);
    PREFETCH(admission_mark_of(admission, &key));
    ListMark mark = list_mark(&renderer->list);
    bool has_tried_tables = expects_new_text(admission), is_emitted = false;
    if (!has_tried_tables && label->length <= LONGEST_SHORT_LABEL) {
        is_emitted = emit_from_glyph_tables(renderer, label, origin);
        has_tried_tables = true;
    }
    QuadSet set;
    if (quad_cache_find(&renderer->quad_cache, &key, &renderer->atlas, &set)) {
        list_rewind(&renderer->list, mark);
        return emit_cached_label(renderer, set, label->colors, origin, error);
    }
    if (admit(admission, &key, renderer->resources.frame)) {
        list_rewind(&renderer->list, mark);
        return LABEL_RECURS;
    }
    is_emitted = has_tried_tables ? is_emitted : emit_from_glyph_tables(renderer, label, origin);
    return is_emitted ? LABEL_DRAWN : LABEL_IS_NEW;
}
