#include "text/layout/retained.h"

#include "base/hash.h"
#include "base/serial.h"

void content_retain(const Content *content) {
    for (uint32_t i = 0; i < content->span_count; i++) {
        if (content->spans[i].font)
            font_retain(content->spans[i].font);
        if (content->spans[i].icon)
            image_retain(content->spans[i].icon);
    }
}

void content_release(const Content *content) {
    for (uint32_t i = 0; i < content->span_count; i++) {
        font_release(content->spans[i].font);
        image_release(content->spans[i].icon);
    }
}

static bool same_content(const Content *a, const Content *b) {
    return a->length == b->length && a->span_count == b->span_count && a->readings_size == b->readings_size &&
           same_bytes(content_bytes(a), content_bytes(b), content_size(a));
}

static void point_at_own_bytes(Text *text) {
    text->content.spans = (const Span *)text->content_bytes.items;
    text->content.text = (const char *)(text->content.spans + text->content.span_count);
}

static void copy_content(Text *text, const Content *content) {
    content_retain(content);
    content_release(&text->content);
    memcpy(text->content_bytes.items, content_bytes(content), content_size(content));
    text->content = *content;
    point_at_own_bytes(text);
}

bool text_set(Text *text, Layouter *layouter, const Content *content, Font *font, const LayoutStyle *style,
              Error *error) {
    bool keeps_content = text->font && same_content(&text->content, content);
    LayoutStyle used = *style;
    style_add_defaults(&used, layouter_defaults(layouter));
    if (keeps_content && text->font == font && same_bytes(&text->used_style, &used, sizeof used)) {
        text->style = *style;
        return true;
    }
    if (!keeps_content) {
        if (!vec_reserve(&text->content_bytes, content_size(content) + 1, error))
            return false;
        point_at_own_bytes(text);
    }
    if (!layout_into(layouter, content, font, &used, &text->layout, &text->layout_memory, error))
        return false;

    if (!keeps_content)
        copy_content(text, content);
    font_retain(font);
    font_release(text->font);
    text->font = font;
    text->style = *style;
    text->used_style = used;
    text->serial = serial_next();
    text->cells_line = NULL;
    for (int kind = 0; kind < BREAK_KIND_COUNT; kind++)
        text->breaks[kind].count = 0;
    return true;
}

void text_free(Text *text) {
    content_release(&text->content);
    font_release(text->font);
    vec_free(&text->content_bytes);
    free(text->layout_memory.bytes);
    vec_free(&text->cells);
    vec_free(&text->selection);
    for (int kind = 0; kind < BREAK_KIND_COUNT; kind++)
        vec_free(&text->breaks[kind]);
}

const uint32_t *text_breaks(Text *text, Layouter *layouter, BreakKind kind, uint32_t *count, Error *error) {
    Offsets *kept = &text->breaks[kind];
    if (!kept->count) {
        const uint32_t *offsets =
            layout_breaks(layouter, &text->content, kind, text->used_style.language, count, error);
        if (!offsets || !vec_reserve(kept, *count + 1, error))
            return NULL;
        kept->count = *count + 1;
        memcpy(kept->items, offsets, kept->count * sizeof *offsets);
    }
    *count = (uint32_t)kept->count - 1;
    return kept->items;
}
