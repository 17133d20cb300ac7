/* A layout comes from the first of three routes that applies: a short plain label straight from the shaping
 * shortcut, the cache, or the general route through paragraphs.c. */
#include "text/layout/layout.h"

#include "base/cache.h"
#include "base/routes.h"
#include "text/layout/label_layout.h"
#include "text/layout/least_width.h"
#include "text/layout/paragraphs.h"
#include "text/layout/place.h"

enum {
    CACHE_BYTES = 8 << 20,
    HUGE_TEXT = 128 << 10,    /* bytes: working memory that grew past this is given back */
    OVERSIZED_LIFE = 1 << 16, /* an unused oversized layout is freed after this many other layouts */
    OVERSIZED_FRAMES = 16     /* or after this many frames, counted over all windows */
};

typedef struct {
    uint64_t font_serial, span_count;
    LayoutStyle style;
} KeyHead;

/* The last layout that was too large for the cache. */
typedef struct {
    Layout layout;
    LayoutMemory memory;
    KeyHead head;
    Vec(uint8_t) body;
    uint32_t life;
} Oversized;

struct Layouter {
    Oversized oversized;
    LabelLayout label;
    bool is_in_phrase;

    Layout found; /* in the cache or the draft */
    Draft draft;
    Cache cache; /* of packed layouts; made on first use */

    const LayoutStyle *defaults; /* or NULL */
    LanguageTag language_tag;
    hb_language_t language;
    Vec(uint32_t) offsets;
};

static const LayoutStyle default_style;

void layouter_use_defaults(Layouter *layouter, const LayoutStyle *defaults) {
    layouter->defaults = defaults;
}

const LayoutStyle *layouter_defaults(const Layouter *layouter) {
    return layouter->defaults ? layouter->defaults : &default_style;
}

static void free_oversized(Oversized *oversized) {
    free(oversized->memory.bytes);
    free(oversized->body.items);
    *oversized = (Oversized){0};
}

void layouter_destroy(Layouter *layouter) {
    if (!layouter)
        return;
    draft_free(&layouter->draft);
    cache_free(&layouter->cache);
    free_oversized(&layouter->oversized);
    vec_free(&layouter->offsets);
    free(layouter);
}

static void free_large_offsets(Layouter *layouter) {
    if (layouter->offsets.capacity > HUGE_TEXT) {
        vec_free(&layouter->offsets);
        vec_free(&layouter->draft.paragraph.breaks.marks);
    }
}

void layouter_end_frame(Layouter *layouter) {
    const uint32_t frame = OVERSIZED_LIFE / OVERSIZED_FRAMES;
    if (layouter->oversized.life > frame) {
        layouter->oversized.life -= frame;
    } else if (layouter->oversized.life) {
        free_oversized(&layouter->oversized);
        free_large_offsets(layouter);
    }
}

/* False if memory ran out. */
static bool find_language(Layouter *layouter, const LayoutStyle *style, hb_language_t *language) {
    *language = HB_LANGUAGE_INVALID;
    if (!style || !style->language[0])
        return true;
    if (!layouter->language || memcmp(layouter->language_tag, style->language, sizeof(LanguageTag)) != 0) {
        memcpy(layouter->language_tag, style->language, sizeof(LanguageTag));
        layouter->language = hb_language_from_string(style->language, -1);
    }
    return (*language = layouter->language);
}

/* A packed layout is its Layout, whose pointers mean nothing, and then its runs, lines and glyphs. */
static size_t packed_size(const Layout *layout) {
    return sizeof *layout + layout->run_count * sizeof(Run) + layout->line_count * sizeof(Line) +
           layout->glyph_count * sizeof(Glyph);
}

static Layout unpack(const void *packed) {
    Layout layout = *(const Layout *)packed;
    layout.runs = (const Run *)((const Layout *)packed + 1);
    layout.lines = (const Line *)(layout.runs + layout.run_count);
    layout.glyphs = (const Glyph *)(layout.lines + layout.line_count);
    return layout;
}

static Layout pack(const Layout *layout, void *packed) {
    *(Layout *)packed = *layout;
    Layout copy = unpack(packed);
    memcpy((void *)copy.lines, layout->lines, layout->line_count * sizeof(Line));
    if (layout->run_count) {
        memcpy((void *)copy.runs, layout->runs, layout->run_count * sizeof(Run));
        memcpy((void *)copy.glyphs, layout->glyphs, layout->glyph_count * sizeof(Glyph));
    }
    return copy;
}

static bool keep(const Layout *layout, Layout *copy, LayoutMemory *memory, Error *error) {
    size_t size = packed_size(layout);
    if (size > memory->capacity || memory->capacity > 4 * size + HUGE_TEXT) {
        size_t capacity = size + size / 4;
        void *bytes = allocate(capacity, 1, error);
        if (!bytes)
            return false;
        free(memory->bytes);
        *memory = (LayoutMemory){bytes, capacity};
    }
    *copy = pack(layout, memory->bytes);
    return true;
}

static bool make_job(Layouter *layouter, const Content *content, Font *font, const LayoutStyle *style,
                     Job *job, Error *error) {
    *job =
        (Job){.content = content, .font = font, .style = style, .size = style_size(style, font), .shrink = 1};
    return find_language(layouter, style, &job->language) || FAIL_MEMORY(error);
}

/* Leaves the result in `found`, which points into the draft. */
static bool lay_out(Layouter *layouter, const Content *content, Font *font, const LayoutStyle *style,
                    Error *error) {
    Draft *draft = &layouter->draft;
    LayoutStyle turned;
    if (style->direction == DIRECTION_TTB) {
        turned = style_along_lines(style);
        style = &turned;
    }
    Job job;
    bool has_job = make_job(layouter, content, font, style, &job, error);
    job.needs_itemising = layouter->label.was_declined;
    job.is_phrase = layouter->is_in_phrase;
    bool is_laid_out = has_job && lay_out_paragraphs(draft, &job, error);
    if (content->length + content->readings_size > HUGE_TEXT)
        draft_trim(draft);
    if (!is_laid_out)
        return false;

    float size = job.size * draft->paragraph.job.shrink;
    Layout *layout = &layouter->found;
    *layout = (Layout){.glyphs = draft->glyphs.items,
                       .runs = draft->runs.items,
                       .lines = draft->lines.items,
                       .glyph_count = (uint32_t)draft->glyphs.count,
                       .run_count = (uint32_t)draft->runs.count,
                       .line_count = (uint32_t)draft->lines.count,
                       .largest_size = draft->runs.count ? 0 : size,
                       .center = draft->center,
                       .is_vertical = job_is_vertical(&job),
                       .has_levels = draft->paragraph.bidi.levels,
                       .overflow = draft->overflow};
    place_lines(layout, draft->lines.items, draft->runs.items, style,
                font->source->metrics.cap_height * size);
    for (uint32_t i = 0; i < layout->run_count; i++)
        layout->largest_size = max_float(layout->largest_size, layout->runs[i].size);
    return true;
}

static bool is_oversized(const Oversized *oversized, const KeyHead *head, const Content *content) {
    return oversized->life && oversized->body.count == content_size(content) &&
           same_bytes(&oversized->head, head, sizeof *head) &&
           same_bytes(oversized->body.items, content_bytes(content), oversized->body.count);
}

static const Layout *keep_oversized(Layouter *layouter, const KeyHead *head, const Content *content,
                                    Error *error) {
    Oversized *oversized = &layouter->oversized;
    size_t size = content_size(content);
    if (oversized->body.capacity > 4 * size + HUGE_TEXT)
        vec_free(&oversized->body);
    oversized->body.count = oversized->life = 0;
    bool kept = vec_reserve(&oversized->body, size ? size : 1, error) &&
                keep(&layouter->found, &oversized->layout, &oversized->memory, error);
    if (content->length > HUGE_TEXT)
        draft_free(&layouter->draft);
    if (!kept) {
        free_oversized(oversized);
        return NULL;
    }
    memcpy(oversized->body.items, content_bytes(content), size);
    oversized->body.count = size;
    oversized->head = *head;
    oversized->life = OVERSIZED_LIFE;
    return &oversized->layout;
}

static NEVER_INLINE const Layout *find_or_lay_out(Layouter *layouter, const Content *content, Font *font,
                                                  const LayoutStyle *style, bool caches, Error *error) {
    if (!layouter->cache.arena_size && !cache_init(&layouter->cache, CACHE_BYTES, error))
        return NULL;
    KeyHead head = {font->serial, content->span_count, *style};
    if (is_oversized(&layouter->oversized, &head, content)) {
        layouter->oversized.life = OVERSIZED_LIFE;
        return &layouter->oversized.layout;
    }
    size_t head_size = style == &default_style ? offsetof(KeyHead, style) : sizeof head;
    CacheKey key = cache_key(&head, head_size, content_bytes(content), content_size(content));
    void *packed = cache_find(&layouter->cache, &key);
    if (packed) {
        layouter->found = unpack(packed);
        return &layouter->found;
    }

    if (!lay_out(layouter, content, font, style, error))
        return NULL;
    if (!caches)
        return &layouter->found;
    packed = cache_insert(&layouter->cache, &key, packed_size(&layouter->found));
    if (!packed)
        return keep_oversized(layouter, &head, content, error);
    pack(&layouter->found, packed);
    return &layouter->found;
}

static const Layout *lay_out_phrase(Layouter *layouter, const Content *content, Font *font,
                                    const LayoutStyle *style) {
    Error unused; /* laying out the whole text reports it */
    layouter->is_in_phrase = true;
    const Layout *layout =
        find_or_lay_out(layouter, content, font, style ? style : &default_style, true, &unused);
    layouter->is_in_phrase = false;
    return layout;
}

Layouter *layouter_create(Error *error) {
    Layouter *layouter = allocate(1, sizeof *layouter, error);
    if (layouter) {
        layouter->label.lay_out_phrase = lay_out_phrase;
        layouter->label.layouter = layouter;
    }
    return layouter;
}

ALWAYS_INLINE bool try_as_label(Layouter *layouter, const Content *content, Font *font,
                                const LayoutStyle *style) {
    hb_language_t language;
    layouter->label.was_declined = false;
    if (!route_is_open(ROUTE_LABEL_LAYOUT) || !find_language(layouter, style, &language) ||
        !lay_out_label(&layouter->label, content, font, style, language))
        return false;
    route_note(ROUTE_LABEL_LAYOUT);
    return true;
}

const Layout *layout_text(Layouter *layouter, const Content *content, Font *font, const LayoutStyle *style,
                          bool caches, Error *error) {
    if (UNLIKELY(layouter->oversized.life) && !--layouter->oversized.life)
        free_oversized(&layouter->oversized);
    if (LIKELY(try_as_label(layouter, content, font, style)))
        return &layouter->label.layout;
    return find_or_lay_out(layouter, content, font, style ? style : &default_style, caches, error);
}

bool layout_into(Layouter *layouter, const Content *content, Font *font, const LayoutStyle *style,
                 Layout *layout, LayoutMemory *memory, Error *error) {
    if (try_as_label(layouter, content, font, style))
        return keep(&layouter->label.layout, layout, memory, error);
    bool kept =
        lay_out(layouter, content, font, style, error) && keep(&layouter->found, layout, memory, error);
    if (content->length > HUGE_TEXT)
        draft_free(&layouter->draft);
    return kept;
}

bool layout_least_width(Layouter *layouter, const Content *content, Font *font, const LayoutStyle *style,
                        float *width, Error *error) {
    Job job;
    bool is_measured = make_job(layouter, content, font, style ? style : &default_style, &job, error) &&
                       measure_least_width(&layouter->draft, &job, width, error);
    if (content->length > HUGE_TEXT)
        draft_free(&layouter->draft);
    return is_measured;
}

const uint32_t *layout_breaks(Layouter *layouter, const Content *content, BreakKind kind,
                              const char *language, uint32_t *count, Error *error) {
    Breaks *breaks = &layouter->draft.paragraph.breaks;
    if (content->length < HUGE_TEXT)
        free_large_offsets(layouter);
    if (!vec_reserve(&layouter->offsets, content->length + 1, error))
        return NULL;
    uint32_t *offsets = layouter->offsets.items;
    breaks_start(breaks, content->text, 0, content->length, language);
    *count = 0;
    for (uint32_t at = 0; at < content->length; at = breaks_next(breaks, kind, at))
        offsets[(*count)++] = at;
    offsets[*count] = content->length;
    return breaks_succeeded(breaks, error) ? offsets : NULL;
}

const uint32_t *layout_characters(Layouter *layouter, const Content *content, uint32_t *count, Error *error) {
    return layout_breaks(layouter, content, BREAK_CHARACTER, "", count, error);
}
