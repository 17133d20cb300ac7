/* Finding a content's spans by offset. */
#pragma once

#include "text/style.h"

/* The span that holds `offset`, or the last one. 0 for plain text. */
static inline uint32_t content_span_at(const Content *content, uint32_t offset) {
    uint32_t low = 0, high = content->span_count ? content->span_count - 1 : 0;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (content->spans[middle].end <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* The tag of the language at `offset`: its span's, or else `otherwise`. */
static inline const char *content_language_at(const Content *content, uint32_t offset,
                                              const char *otherwise) {
    hb_language_t language =
        content->span_count ? content->spans[content_span_at(content, offset)].language : NULL;
    return language ? hb_language_to_string(language) : otherwise;
}

/* Where the language at `offset` ends, or `limit` if that comes first. */
static inline uint32_t content_language_end(const Content *content, uint32_t offset, uint32_t limit) {
    if (!content->span_count)
        return limit;
    const Span *span = &content->spans[content_span_at(content, offset)];
    while (span->end < limit && span->language == span[1].language)
        span++;
    return span->end < limit ? span->end : limit;
}
