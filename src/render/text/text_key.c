#include "render/text/text_key.h"

ALWAYS_INLINE void add_to_head(uint64_t **end, const void *part, size_t size) {
    (*end)[(size - 1) / 8] = 0;
    memcpy(*end, part, size);
    *end += (size + 7) / 8;
}

CacheKey text_key(const TextJob *job, KeyHead *head) {
    const TextRequest *request = job->request;
    const TextPaint *paint = request->paint;
    uint32_t kind = job->placement.exact ? STAMP_EXACT : 0;
    uint64_t *end = head->words + STAMP_HEAD_WORDS;
    if (request->style && !request->retained) {
        kind |= STAMP_STYLED;
        add_to_head(&end, request->style, sizeof *request->style);
    }
    if (paint->ink.given & ~(uint32_t)INK_COLOR) {
        kind |= STAMP_INKED;
        end = add_ink_shape(end, &paint->ink, ink_layers(&paint->ink));
    }
    if (UNLIKELY(paint->reveal < INFINITY)) {
        kind |= STAMP_REVEALED;
        *end++ = float_bits(floorf(paint->reveal));
    }
    if (job->lettering.has_window) {
        kind |= STAMP_WINDOWED;
        add_to_head(&end, &job->lettering.window, sizeof(Rect));
    }
    if (needs_composite(job)) {
        kind |= STAMP_COMPOSITE;
        add_to_head(&end, &paint->ink, sizeof paint->ink);
    }
    kind |= request->content.span_count << STAMP_SPAN_SHIFT;
    uint64_t serial = request->retained ? request->retained->serial : request->font->serial;
    return key_of(head->words, end, stamp_head(serial, job->placement.scale, kind),
                  content_bytes(&request->content), request->retained ? 0 : content_size(&request->content));
}
