#include "draw/text_key.h"

ALWAYS_INLINE void add_to_head(KeyHead *head, const void *part, size_t size) {
    memset(head->bytes + head->size + (size - 1) / 8 * 8, 0, 8);
    memcpy(head->bytes + head->size, part, size);
    head->size += (size + 7) / 8 * 8;
}

static InkShape ink_shape(const TextPaint *paint) {
    const Ink *ink = &paint->ink;
    InkShape shape = {{0},
                      ink->shadow.x,
                      ink->shadow.y,
                      ink->shadow.blur,
                      ink->glow.radius,
                      paint->reveal,
                      (uint8_t)ink_layers(ink),
                      ink->underline,
                      ink->strike,
                      ink->given & INK_GRADIENT ? 1 + ink->gradient_horizontal : 0};
    for (int i = 0; i < MAX_OUTLINES; i++)
        shape.outlines[i] = ink->outlines[i].width;
    if (shape.reveal < INFINITY)
        shape.reveal = floorf(shape.reveal);
    return shape;
}

CacheKey text_key(const TextJob *job, KeyHead *head) {
    const TextRequest *request = job->request;
    const Ink *ink = &request->paint->ink;
    uint32_t kind = job->placement.exact ? STAMP_EXACT : 0;
    head->size = sizeof(StampHead);
    if (request->style && !request->retained) {
        kind |= STAMP_STYLED;
        add_to_head(head, request->style, sizeof *request->style);
    }
    if (ink->given & ~(uint32_t)INK_COLOR || request->paint->reveal < INFINITY) {
        kind |= STAMP_INKED;
        InkShape shape = ink_shape(request->paint);
        add_to_head(head, &shape, sizeof shape);
    }
    if (job->lettering.has_window) {
        kind |= STAMP_WINDOWED;
        add_to_head(head, &job->lettering.window, sizeof(Rect));
    }
    if (needs_composite(job)) {
        kind |= STAMP_COMPOSITE;
        add_to_head(head, ink, sizeof *ink);
    }
    kind |= request->content.span_count << STAMP_SPAN_SHIFT;
    uint64_t serial = request->retained ? request->retained->serial : request->font->serial;
    StampHead first = stamp_head(serial, job->placement.scale, kind);
    memcpy(head->bytes, &first, sizeof first);
    size_t body_size = request->retained ? 0 : content_size(&request->content);
    return cache_key(head->bytes, head->size, content_bytes(&request->content), body_size);
}
