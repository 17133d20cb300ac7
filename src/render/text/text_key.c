#include "render/text/text_key.h"

ALWAYS_INLINE void add_to_head(uint64_t **end, const void *part, size_t size) {
    (*end)[(size - 1) / 8] = 0;
    memcpy(*end, part, size);
    *end += (size + 7) / 8;
}

CacheKey text_key(const TextJob *job, TextKeyHead *head) {
    const TextRequest *request = job->request;
    const TextPaint *paint = request->paint;
    uint32_t kind = job->placement.exact ? KEYED_EXACT : 0;
    uint64_t *end = head->words + KEY_START_WORDS;
    if (request->style && !request->retained) {
        kind |= KEYED_STYLED;
        add_to_head(&end, request->style, sizeof *request->style);
    }
    if (paint->ink.given & ~(uint32_t)INK_COLOR) {
        kind |= KEYED_INKED;
        end = add_ink_shape(end, &paint->ink, ink_layers(&paint->ink));
    }
    if (UNLIKELY(paint->reveal < INFINITY)) {
        kind |= KEYED_REVEALED;
        *end++ = float_bits(floorf(paint->reveal));
    }
    if (job->options.is_culled) {
        kind |= KEYED_WINDOWED;
        add_to_head(&end, &job->options.cull, sizeof(Rect));
    }
    if (needs_composite(job)) {
        kind |= KEYED_COMPOSITE;
        add_to_head(&end, &paint->ink, sizeof paint->ink);
    }
    kind |= request->content.span_count << KEYED_SPAN_SHIFT;
    uint64_t serial = request->retained ? request->retained->serial : request->font->serial;
    return key_of(head->words, end, key_start(serial, job->placement.scale, kind),
                  content_bytes(&request->content), request->retained ? 0 : content_size(&request->content));
}
