#include "text/markup/rich.h"

#include "base/hash.h"
#include "text/layout/retained.h"

#include <assert.h>

static_assert(sizeof(Span) == offsetof(Span, ink) + sizeof(Ink), "spans are compared as bytes");

static Content view_of(const Span *spans, size_t count) {
    return (Content){.spans = spans, .span_count = (uint32_t)count};
}

bool rich_open(Rich *rich, Error *error) {
    if (rich->depth == MAX_MARKUP_DEPTH)
        return FAIL(error, "styles nest deeper than the limit of %d", MAX_MARKUP_DEPTH);
    if (++rich->opened > MAX_MARKUP_TAGS)
        return FAIL(error, "there are more than the limit of %d tags: split the text", MAX_MARKUP_TAGS);
    Span *style = &rich->styles[++rich->depth];
    *style = style[-1];
    if (style->font)
        font_retain(style->font);
    return true;
}

void rich_close(Rich *rich) {
    font_release(rich->styles[rich->depth--].font);
}

void rich_set_font(Rich *rich, Font *font) {
    Span *style = rich_style(rich);
    font_retain(font);
    font_release(style->font);
    style->font = font;
    style->font_serial = font->serial;
}

static bool add_span(Rich *rich, Image *icon, const char *text, size_t length, Error *error) {
    if (!length)
        return true;
    if (length > MAX_TEXT_BYTES - rich->text.count)
        return FAIL(error, "the text is longer than the limit of %d MiB: split it", MAX_TEXT_BYTES >> 20);
    if (!vec_reserve(&rich->text, length, error) || !vec_reserve(&rich->spans, 1, error))
        return false;
    Span *span = &rich->spans.items[rich->spans.count];
    *span = *rich_style(rich);
    span->icon = icon;
    span->icon_serial = icon ? icon->serial : 0;
    span->end = (uint32_t)rich->text.count;
    if (!icon && rich->spans.count && same_bytes(span, span - 1, sizeof *span)) {
        span--;
    } else {
        Content added = view_of(span, 1);
        content_retain(&added);
        rich->spans.count++;
    }
    memcpy(rich->text.items + rich->text.count, text, length);
    rich->text.count += length;
    span->end = (uint32_t)rich->text.count;
    return true;
}

bool rich_add_text(Rich *rich, const char *text, size_t length, Error *error) {
    return add_span(rich, NULL, text, length, error);
}

bool rich_add_icon(Rich *rich, Image *icon, Error *error) {
    if (!rich_open(rich, error) || !add_span(rich, icon, "\xEF\xBF\xBC", 3, error))
        return false;
    rich_close(rich);
    return true;
}

static void apply(Rich *rich, const Span *inner, uint32_t first_link) {
    Span *style = rich_style(rich);
    if (inner->font)
        rich_set_font(rich, inner->font);
    if (inner->size > 0)
        span_set_size(style, inner->size);
    if (inner->scale > 0)
        span_scale(style, inner->scale);
    if (inner->link)
        style->link = first_link + inner->link;
    style->bold |= inner->bold;
    style->italic |= inner->italic;
    ink_override(&style->ink, &inner->ink);
}

bool rich_add_content(Rich *rich, const Content *content, uint32_t first_link, Error *error) {
    if (!content->span_count)
        return rich_add_text(rich, content->text, content->length, error);
    for (uint32_t i = 0, start = 0; i < content->span_count; start = content->spans[i++].end) {
        const Span *span = &content->spans[i];
        if (!rich_open(rich, error))
            return false;
        apply(rich, span, first_link);
        if (!add_span(rich, span->icon, content->text + start, span->end - start, error))
            return false;
        rich_close(rich);
    }
    return true;
}

size_t rich_size(const Rich *rich) {
    return sizeof(Content) + rich->spans.count * sizeof(Span) + rich->text.count;
}

bool rich_holds_objects(const Rich *rich) {
    for (size_t i = 0; i < rich->spans.count; i++)
        if (rich->spans.items[i].font || rich->spans.items[i].icon)
            return true;
    return false;
}

void rich_finish(Rich *rich, Content *content) {
    size_t spans_size = rich->spans.count * sizeof(Span);
    char *spans = (char *)(content + 1);
    if (spans_size) {
        memcpy(spans, rich->spans.items, spans_size);
        memcpy(spans + spans_size, rich->text.items, rich->text.count);
    }
    *content =
        (Content){spans + spans_size, (Span *)spans, (uint32_t)rich->text.count, (uint32_t)rich->spans.count};
    rich->spans.count = rich->text.count = rich->opened = 0;
}

void rich_free(Rich *rich) {
    while (rich->depth)
        rich_close(rich);
    Content unfinished = view_of(rich->spans.items, rich->spans.count);
    content_release(&unfinished);
    vec_free(&rich->spans);
    vec_free(&rich->text);
}
