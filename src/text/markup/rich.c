#include "text/markup/rich.h"

#include "base/hash.h"
#include "text/layout/retained.h"

#include <assert.h>

static_assert(sizeof(Span) == offsetof(Span, ink) + sizeof(Ink), "spans are compared as bytes");

static RichScope *scope_of(Rich *rich) {
    return &rich->scopes[rich->depth];
}

static Content view_of(const Span *spans, size_t count) {
    return (Content){.spans = spans, .span_count = (uint32_t)count};
}

static bool count_tag(Rich *rich, Error *error) {
    return ++rich->opened <= MAX_MARKUP_TAGS ||
           FAIL(error, "there are more than the limit of %d tags: split the text", MAX_MARKUP_TAGS);
}

bool rich_open(Rich *rich, Error *error) {
    if (rich->depth == MAX_MARKUP_DEPTH)
        return FAIL(error, "styles nest deeper than the limit of %d", MAX_MARKUP_DEPTH);
    if (!count_tag(rich, error))
        return false;
    RichScope *scope = &rich->scopes[++rich->depth];
    *scope = scope[-1];
    if (scope->style.font)
        font_retain(scope->style.font);
    return true;
}

static void close_nestings(Rich *rich) {
    for (int i = 0; i < NESTING_COUNT; i++)
        rich->still_open[i] = (uint8_t)min_int(rich->still_open[i], scope_of(rich)->depths[i]);
}

static void leave_scope(Rich *rich) {
    font_release(rich->scopes[rich->depth--].style.font);
    close_nestings(rich);
}

bool rich_close(Rich *rich, Error *error) {
    const RichScope *inner = scope_of(rich), *outer = inner - 1;
    if (inner->style.ruby != outer->style.ruby &&
        (!rich->spans.count || rich->spans.items[rich->spans.count - 1].ruby != inner->style.ruby))
        return FAIL(error, "ruby needs text under its reading");
    leave_scope(rich);
    return inner->speed == outer->speed || rich_add_cue(rich, CUE_SPEED, outer->speed, error);
}

void rich_set_font(Rich *rich, Font *font) {
    Span *style = rich_style(rich);
    font_retain(font);
    font_release(style->font);
    style->font = font;
    style->font_serial = font->serial;
}

bool rich_set_language(Rich *rich, const char *tag, size_t length, Error *error) {
    LanguageTag checked;
    if (!language_tag_set(checked, tag, length, error))
        return false;
    rich_style(rich)->language = hb_language_from_string(checked, -1);
    return rich_style(rich)->language || !length || FAIL_MEMORY(error);
}

static bool has_room(const Rich *rich, size_t length, Error *error) {
    return length <= MAX_TEXT_BYTES - rich->text.count - rich->readings.count ||
           FAIL(error, "the text is longer than the limit of %d MiB: split it", MAX_TEXT_BYTES >> 20);
}

static bool has_no_ruby(Rich *rich, Error *error) {
    return !rich_style(rich)->ruby || FAIL(error, "ruby cannot be inside other ruby");
}

bool rich_set_ruby(Rich *rich, const char *reading, size_t length, Error *error) {
    if (!length)
        return true;
    if (!has_no_ruby(rich, error) || !has_room(rich, length + 1, error) ||
        !vec_reserve(&rich->readings, length + 1, error))
        return false;
    rich_style(rich)->ruby = (uint32_t)rich->readings.count + 1;
    for (size_t i = 0; i < length; i++)
        if (reading[i]) /* a NUL would end it, and draws nothing */
            rich->readings.items[rich->readings.count++] = reading[i];
    rich->readings.items[rich->readings.count++] = '\0';
    rich_nest(rich, NESTING_NO_BREAK);
    return true;
}

bool rich_set_speed(Rich *rich, double speed, Error *error) {
    scope_of(rich)->speed = speed;
    return rich_add_cue(rich, CUE_SPEED, speed, error);
}

/* Markup can be put inside markup without end. Deeper levels count as the deepest. */
static uint8_t bounded_depth(int depth) {
    return (uint8_t)min_int(depth, MAX_MARKUP_DEPTH);
}

void rich_nest(Rich *rich, Nesting nesting) {
    uint8_t *depth = &scope_of(rich)->depths[nesting];
    *depth = bounded_depth(*depth + 1);
}

/* Returns whether any nesting starts with the span. */
static bool set_nestings(Rich *rich, Span *span) {
    const uint8_t *depths = scope_of(rich)->depths;
    uint8_t *still_open = rich->still_open;
    span->isolate_depth = depths[NESTING_ISOLATE];
    span->isolates_opened = depths[NESTING_ISOLATE] - still_open[NESTING_ISOLATE];
    span->indent_depth = depths[NESTING_INDENT];
    span->indents_opened = depths[NESTING_INDENT] - still_open[NESTING_INDENT];
    if (depths[NESTING_NO_BREAK])
        span->no_break = still_open[NESTING_NO_BREAK] ? NO_BREAK_CONTINUES : NO_BREAK_STARTS;
    memcpy(still_open, depths, NESTING_COUNT);
    return span->isolates_opened || span->indents_opened || span->no_break == NO_BREAK_STARTS;
}

static bool add_span(Rich *rich, Image *icon, const char *text, size_t length, Error *error) {
    if (!length)
        return true;
    if (!has_room(rich, length, error) || !vec_reserve(&rich->text, length, error) ||
        !vec_reserve(&rich->spans, 1, error))
        return false;
    Span *span = &rich->spans.items[rich->spans.count];
    *span = *rich_style(rich);
    span->icon = icon;
    span->icon_serial = icon ? icon->serial : 0;
    span->end = (uint32_t)rich->text.count;
    if (!set_nestings(rich, span) && !icon && rich->spans.count && same_bytes(span, span - 1, sizeof *span)) {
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
    return count_tag(rich, error) && add_span(rich, icon, "\xEF\xBF\xBC", 3, error);
}

static bool add_cue(Rich *rich, Cue cue, Error *error) {
    return count_tag(rich, error) && vec_push(&rich->cues, error, cue);
}

bool rich_add_cue(Rich *rich, CueKind kind, double value, Error *error) {
    return add_cue(rich, (Cue){(uint32_t)rich->text.count, kind, value}, error);
}

/* A cue on the border of two parts belongs to the later one. */
static bool copy_cues(Rich *rich, const Markup *markup, uint32_t start, uint32_t end, uint32_t first_link,
                      Error *error) {
    const Cue *cue = markup->cues, *last = cue + markup->cue_count;
    uint32_t base = (uint32_t)rich->text.count;
    double outer_speed = scope_of(rich)->speed, speed = 0;
    for (; cue < last && cue->offset < start; cue++)
        speed = cue->kind == CUE_SPEED ? cue->value : speed;
    if (speed > 0 && !rich_add_cue(rich, CUE_SPEED, speed, error))
        return false;
    for (; cue < last && (cue->offset < end || end == markup->content.length); cue++) {
        Cue copy = {base + cue->offset - start, cue->kind, cue->value};
        if (cue->kind == CUE_EVENT)
            copy.value += first_link;
        if (cue->kind == CUE_SPEED && (speed = cue->value) == 0)
            copy.value = outer_speed;
        if (!add_cue(rich, copy, error))
            return false;
    }
    return speed == 0 || add_cue(rich, (Cue){base + end - start, CUE_SPEED, outer_speed}, error);
}

static void adopt_style(Rich *rich, const Span *inner, uint32_t first_link) {
    Span *style = rich_style(rich);
    if (inner->font)
        rich_set_font(rich, inner->font);
    if (inner->language)
        style->language = inner->language;
    if (inner->size > 0)
        span_set_size(style, inner->size);
    if (inner->scale > 0)
        span_scale(style, inner->scale);
    if (inner->link)
        style->link = first_link + inner->link;
    style->bold |= inner->bold;
    style->italic |= inner->italic;
    style->dots |= inner->dots;
    ink_override(&style->ink, &inner->ink);
}

/* `follows` says that the span before `inner` has just been added. */
static void adopt_nestings(Rich *rich, const Span *inner, bool follows) {
    const int depths[] = {inner->isolate_depth, inner->indent_depth, inner->no_break != NO_BREAK_OFF};
    const int opened[] = {inner->isolates_opened, inner->indents_opened, inner->no_break == NO_BREAK_STARTS};
    for (int i = 0; i < NESTING_COUNT; i++) {
        int depth = scope_of(rich)->depths[i] + depths[i];
        scope_of(rich)->depths[i] = bounded_depth(depth);
        if (follows)
            rich->still_open[i] = bounded_depth(depth - opened[i]);
    }
}

static bool adopt_ruby(Rich *rich, const Content *content, const Span *inner, bool follows, Error *error) {
    if (follows && inner[-1].ruby == inner->ruby) {
        rich_style(rich)->ruby = rich->spans.items[rich->spans.count - 1].ruby;
        return true;
    }
    const char *reading = content_reading(content, inner);
    return rich_set_ruby(rich, reading, strlen(reading), error);
}

bool rich_add_part(Rich *rich, const Markup *markup, uint32_t start, uint32_t end, uint32_t first_link,
                   Error *error) {
    const Content *content = &markup->content;
    if (markup->cue_count && !copy_cues(rich, markup, start, end, first_link, error))
        return false;
    if (!content->span_count)
        return rich_add_text(rich, content->text + start, end - start, error);
    uint32_t at = start;
    for (const Span *span = content->spans; at < end; span++) {
        if (span->end <= start)
            continue;
        if (!rich_open(rich, error))
            return false;
        adopt_style(rich, span, first_link);
        adopt_nestings(rich, span, at > start);
        uint32_t length = (span->end < end ? span->end : end) - at;
        bool is_whole = length == span->end - span_start(content, span);
        if ((span->ruby && !adopt_ruby(rich, content, span, at > start, error)) ||
            !add_span(rich, is_whole ? span->icon : NULL, content->text + at, length, error))
            return false;
        leave_scope(rich);
        at += length;
    }
    return true;
}

bool rich_add_value(Rich *rich, const Markup *markup, uint32_t first_link, Error *error) {
    uint8_t *depth = &scope_of(rich)->depths[NESTING_ISOLATE], outer_depth = *depth;
    rich_nest(rich, NESTING_ISOLATE);
    bool added =
        count_tag(rich, error) && rich_add_part(rich, markup, 0, markup->content.length, first_link, error);
    *depth = outer_depth;
    close_nestings(rich);
    return added;
}

size_t rich_size(const Rich *rich) {
    return sizeof(Markup) + rich->cues.count * sizeof(Cue) + rich->spans.count * sizeof(Span) +
           rich->text.count + rich->readings.count;
}

bool rich_holds_objects(const Rich *rich) {
    for (size_t i = 0; i < rich->spans.count; i++)
        if (rich->spans.items[i].font || rich->spans.items[i].icon)
            return true;
    return false;
}

/* Copies the bytes to `*end`, moves that past them, and returns where they are. */
static const void *append(char **end, const void *bytes, size_t size) {
    char *start = *end;
    if (size)
        memcpy(start, bytes, size);
    *end += size;
    return start;
}

void rich_finish(Rich *rich, Markup *markup) {
    char *end = (char *)(markup + 1);
    Content *content = &markup->content;
    markup->cues = append(&end, rich->cues.items, rich->cues.count * sizeof(Cue));
    content->spans = append(&end, rich->spans.items, rich->spans.count * sizeof(Span));
    content->text = append(&end, rich->text.items, rich->text.count);
    append(&end, rich->readings.items, rich->readings.count);
    markup->cue_count = (uint32_t)rich->cues.count;
    content->span_count = (uint32_t)rich->spans.count;
    content->length = (uint32_t)rich->text.count;
    content->readings_size = (uint32_t)rich->readings.count;
    rich->cues.count = rich->spans.count = rich->text.count = rich->readings.count = rich->opened = 0;
}

void rich_free(Rich *rich) {
    while (rich->depth)
        leave_scope(rich);
    Content unfinished = view_of(rich->spans.items, rich->spans.count);
    content_release(&unfinished);
    vec_free(&rich->spans);
    vec_free(&rich->text);
    vec_free(&rich->readings);
    vec_free(&rich->cues);
}
