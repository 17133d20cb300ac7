#include "text/shape/itemise.h"

#include "text/shape/item_growth.h"
#include "text/shape/vertical.h"
#include "text/unicode/characters.h"
#include "text/unicode/utf8.h"

/* HarfBuzz's time is quadratic in a row of marks or invisible characters, so longer rows are cut. */
enum { LONGEST_CLUSTER = 64 };

/* Characters that must come from one font. */
typedef struct {
    uint32_t codepoints[LONGEST_CLUSTER];
    uint32_t count, start, end;
    hb_script_t script;
    uint8_t first_flags;
} TextCluster;

/* Reads one character ahead, since that tells where a cluster ends. */
typedef struct {
    const char *text;
    uint32_t at, next, end; /* the character ahead is bytes [at, next) */
    uint32_t codepoint;
    Properties properties;
} TextReader;

static inline void read_ahead(TextReader *reader) {
    reader->at = reader->next;
    if (reader->next < reader->end) {
        reader->codepoint = utf8_next(reader->text, &reader->next, reader->end);
        reader->properties = properties_of(reader->codepoint);
    }
}

static TextReader reader_at(const char *text, uint32_t at, uint32_t end) {
    TextReader reader = {.text = text, .next = at, .end = end};
    read_ahead(&reader);
    return reader;
}

#define GRAPHEME(name) (1u << U_GCB_##name)

/* The rules of UAX #29, but for the one that joins consonants across a virama: each of those chooses its own
 * font, which spares asking ICU about most Indic text. */
static inline bool extends_cluster(Paragraph *paragraph, const TextCluster *cluster, Properties last,
                                   const TextReader *reader) {
    uint32_t before = 1u << last.grapheme, after = 1u << reader->properties.grapheme;
    const uint32_t plain = GRAPHEME(OTHER) | GRAPHEME(LV) | GRAPHEME(LVT);
    const uint32_t marks = GRAPHEME(EXTEND) | GRAPHEME(SPACING_MARK);
    if (LIKELY(after & plain && before & (plain | marks)))
        return false;
    if ((before | after) & (GRAPHEME(CONTROL) | GRAPHEME(CR) | GRAPHEME(LF)))
        return false;
    if (after & (marks | GRAPHEME(ZWJ)))
        return true;
    if ((before | after) & (GRAPHEME(PREPEND) | GRAPHEME(L) | GRAPHEME(V) | GRAPHEME(T)))
        return !breaks_at(&paragraph->breaks, BREAK_CHARACTER, reader->at);
    if (before & GRAPHEME(ZWJ))
        return cluster->first_flags & reader->properties.flags & CHARACTER_PICTOGRAPH;
    return before & after & GRAPHEME(REGIONAL_INDICATOR) && cluster->count == 1;
}

static inline void read_cluster(Paragraph *paragraph, TextReader *reader, TextCluster *cluster) {
    cluster->count = 0;
    cluster->start = reader->at;
    cluster->script = HB_SCRIPT_COMMON;
    cluster->first_flags = reader->properties.flags;
    Properties last;
    do {
        last = reader->properties;
        cluster->codepoints[cluster->count++] = reader->codepoint;
        if (cluster->script == HB_SCRIPT_COMMON)
            cluster->script = last.script;
        read_ahead(reader);
    } while (reader->at < reader->end && extends_cluster(paragraph, cluster, last, reader) &&
             cluster->count < LONGEST_CLUSTER);
    cluster->end = reader->at;
}

/* The font must have what is drawn, and not what was given. */
static void respell(const Spelling *spelling, TextCluster *cluster) {
    RunText spelled = spelling_of(spelling, cluster->start, cluster->end);
    for (uint32_t count = 0; spelled.start < spelled.end && count < LONGEST_CLUSTER; cluster->count = ++count)
        cluster->codepoints[count] = utf8_next(spelled.text, &spelled.start, spelled.end);
}

static bool is_western_letter(uint32_t c) {
    hb_script_t script = properties_of(c).script;
    return script != HB_SCRIPT_COMMON && !script_is_east_asian(script);
}

/* Such as the apostrophe of "don’t". */
static bool is_inside_western_word(const Paragraph *paragraph, const TextCluster *cluster) {
    const char *text = paragraph->job.content->text;
    return cluster->start > paragraph->start && cluster->end < paragraph->end &&
           is_western_letter(utf8_before(text, paragraph->start, cluster->start)) &&
           is_western_letter(utf8_at(text, cluster->end, paragraph->end));
}

static bool is_vertical(const Paragraph *paragraph) {
    return paragraph->job.style->direction == DIRECTION_TTB;
}

static inline Source *source_of(Paragraph *paragraph, ClassTable *classes, float size,
                                const TextCluster *cluster, Error *error) {
    Source *source = source_for_cluster(classes, (Cluster){cluster->codepoints, cluster->count}, error);
    if (UNLIKELY(cluster->first_flags & CHARACTER_SHARED_PUNCTUATION) && source && cluster->count == 1 &&
        !is_inside_western_word(paragraph, cluster) &&
        !prefer_east_asian_source(classes, cluster->codepoints[0], is_vertical(paragraph), &source, error))
        return NULL;
    return source ? source_at_size(source, size, error) : NULL;
}

/* Sets `is_upright` if the font gives the character another glyph in vertical text. */
static bool find_vertical_form(Paragraph *paragraph, Item *item, uint32_t codepoint, Error *error) {
    char text[U8_MAX_LENGTH];
    uint32_t length = 0, usual = 0;
    U8_APPEND_UNSAFE(text, length, codepoint);
    RunStyle style = {item->source, item->language, item->script, HB_DIRECTION_TTB, false};
    Glyphs *glyphs = &paragraph->glyphs;
    size_t first = glyphs->count;
    if (!words_shape(&paragraph->run_cache, &paragraph->buffer, &style,
                     &(RunText){text, 0, length, 0, length}, glyphs, error))
        return false;
    hb_font_get_nominal_glyph(item->source->shaper, codepoint, &usual);
    item->is_upright = glyphs->count > first && (glyphs->items[first].id & ~GLYPH_UNSAFE) != usual;
    glyphs->count = first;
    return true;
}

static bool orient(Paragraph *paragraph, Item *item, const TextCluster *cluster, Error *error) {
    const uint32_t emoji_selector = 0xFE0F;
    Orientation orientation;
    if (!vertical_orientation(cluster->codepoints[0], &orientation, error))
        return false;
    /* An enclosing mark, such as a keycap, makes a symbol of what it encloses. */
    uint32_t last = cluster->codepoints[cluster->count - 1];
    item->is_upright =
        orientation == UPRIGHT || last == emoji_selector || u_charType((UChar32)last) == U_ENCLOSING_MARK;
    return orientation != UPRIGHT_IF_IT_HAS_A_FORM || item->is_upright ||
           find_vertical_form(paragraph, item, cluster->codepoints[0], error);
}

/* Orients the item, and makes it take in the whole of a short number that it starts. */
static bool orient_in_text(Paragraph *paragraph, Item *item, const TextCluster *cluster, TextReader *reader,
                           Error *error) {
    uint32_t number_end = vertical_number_end(
        &(RunText){reader->text, paragraph->start, paragraph->end, cluster->start, reader->end});
    if (number_end > cluster->start) {
        item->is_upright = item->is_combined = true;
        item->end = number_end;
        *reader = reader_at(reader->text, number_end, reader->end);
    } else if (!orient(paragraph, item, cluster, error)) {
        return false;
    }
    if (item->is_upright)
        item->level = 0;
    return true;
}

/* The state of cutting one stretch of spans. */
typedef struct {
    Item blank;
    ClassTable *classes;
    Item *last; /* NULL at the stretch's start */
    /* How many characters the last cluster and the invisible ones before it have. */
    uint32_t tail_length;
} Stretch;

static bool may_continue(const Item *item, const Item *next) {
    return item->kind == ITEM_TEXT && next->kind == ITEM_TEXT && item->source == next->source &&
           item->level == next->level && item->is_upright == next->is_upright && !item->is_combined &&
           !next->is_combined;
}

/* Punctuation that the font lacks comes from the fallback of the letters before it, if it is theirs. */
static bool stays_with_its_script(const Stretch *stretch, const TextCluster *cluster, const Source *source) {
    const Item *last = stretch->last;
    return source != stretch->blank.source && last && source != last->source && cluster->count == 1 &&
           cluster->script == HB_SCRIPT_COMMON && !(cluster->first_flags & CHARACTER_PICTOGRAPH) &&
           item_shares_character(last, cluster->codepoints[0]);
}

/* Fills in the kind, source and orientation of an item for the cluster. */
static bool describe(Paragraph *paragraph, const Stretch *stretch, const TextCluster *cluster, Item *item,
                     TextReader *reader, Error *error) {
    uint32_t first = cluster->codepoints[0];
    if (first == '\t' || is_control(first)) {
        item->kind = first == '\t' ? ITEM_TAB : ITEM_CONTROL;
    } else if (cluster->first_flags & CHARACTER_INVISIBLE && cluster->count == 1 && stretch->last) {
        item->source = stretch->last->source;
        item->is_upright = stretch->last->is_upright;
    } else if (item->kind == ITEM_TEXT) {
        if (!(item->source = source_of(paragraph, stretch->classes, item->size, cluster, error)))
            return false;
        if (stays_with_its_script(stretch, cluster, item->source))
            item->source = stretch->last->source;
        return !is_vertical(paragraph) || orient_in_text(paragraph, item, cluster, reader, error);
    }
    return true;
}

static bool add_cluster(Paragraph *paragraph, Stretch *stretch, const TextCluster *cluster, uint8_t level,
                        TextReader *reader, Error *error) {
    if (!vec_reserve(&paragraph->items, 1, error))
        return false;
    Item *next = &paragraph->items.items[paragraph->items.count];
    Item *last = stretch->last = stretch->last ? next - 1 : NULL; /* the items may have moved */
    *next = stretch->blank;
    next->start = next->whole_start = cluster->start;
    next->end = cluster->end;
    next->script = cluster->script;
    next->level = level;
    if (!describe(paragraph, stretch, cluster, next, reader, error))
        return false;
    if (last && stretch->tail_length < LONGEST_CLUSTER && may_continue(last, next) &&
        item_takes_script(last, next->script)) {
        last->end = next->end;
    } else {
        paragraph->items.count++;
        stretch->last = next;
        stretch->tail_length = 0;
    }
    stretch->tail_length =
        cluster->count + (cluster->first_flags & CHARACTER_INVISIBLE ? stretch->tail_length : 0);
    return true;
}

/* An item with no text keeps the items on either side of it from being reordered together. */
static bool add_gap(Paragraph *paragraph, Stretch *stretch, uint32_t offset, uint8_t level, Error *error) {
    Item gap = stretch->blank;
    gap.kind = ITEM_CONTROL;
    gap.start = gap.end = offset;
    gap.level = level;
    stretch->last = NULL;
    return vec_push(&paragraph->items, error, gap);
}

/* Moves `*run`, which is one of the paragraph's, on to the one that holds `offset`. */
static bool find_level_run(Paragraph *paragraph, Stretch *stretch, uint32_t offset, const LevelRun **run,
                           Error *error) {
    const LevelRun *runs = paragraph->bidi.runs.items;
    ptrdiff_t i = *run - runs;
    for (; runs[i].end <= offset; i++)
        if (runs[i + 1].end == runs[i].end && !add_gap(paragraph, stretch, offset, runs[i + 1].level, error))
            return false;
    *run = &runs[i];
    return true;
}

/* Takes the clusters after the last one that only lengthen its item. */
static bool grow(Paragraph *paragraph, Stretch *stretch, const LevelRun *level, TextReader *reader,
                 Error *error) {
    Item *item = stretch->last;
    if (reader->at == reader->end || item->kind != ITEM_TEXT || stretch->tail_length >= LONGEST_CLUSTER ||
        is_vertical(paragraph) || paragraph->spelling.differs)
        return true;
    GrowthLimits limits = {reader->text, level->end, reader->end, paragraph->bidi.levels, stretch->classes};
    if (!item_grow(item, &limits, error))
        return false;
    if (item->end > reader->at) {
        *reader = reader_at(reader->text, item->end, reader->end);
        stretch->tail_length = 0;
    }
    return true;
}

/* Stops early, with `*at` short of the stretch's end, at a right-to-left character of a paragraph whose
 * levels are not resolved. */
static bool itemise_stretch(Paragraph *paragraph, uint32_t *at, const LevelRun **levels, bool *needs_levels,
                            Error *error) {
    const Job *job = &paragraph->job;
    TextReader reader = reader_at(job->content->text, *at, job_stretch_end(job, *at, paragraph->end));
    Stretch stretch;
    stretch.last = NULL;
    stretch.tail_length = 0;
    if (!job_item_at(job, *at, &stretch.blank, error) ||
        !(stretch.classes = class_table_for(&paragraph->class_tables, &stretch.blank, error)))
        return false;
    while (reader.at < reader.end) {
        TextCluster cluster;
        read_cluster(paragraph, &reader, &cluster);
        if (cluster.first_flags & CHARACTER_REORDERS && !paragraph->bidi.levels) {
            *needs_levels = true;
            return true;
        }
        if ((*levels)->end <= cluster.start &&
            !find_level_run(paragraph, &stretch, cluster.start, levels, error))
            return false;
        if (paragraph->spelling.differs)
            respell(&paragraph->spelling, &cluster);
        if (!add_cluster(paragraph, &stretch, &cluster, (*levels)->level, &reader, error) ||
            !grow(paragraph, &stretch, *levels, &reader, error))
            return false;
    }
    *at = reader.end;
    return true;
}

static bool itemise_stretches(Paragraph *paragraph, bool *needs_levels, Error *error) {
    const LevelRun left_to_right = {paragraph->end, 0};
    const LevelRun *levels = paragraph->bidi.levels ? paragraph->bidi.levels : &left_to_right;
    paragraph->items.count = 0;
    *needs_levels = false;
    for (uint32_t at = paragraph->start; at < paragraph->end && !*needs_levels;)
        if (!itemise_stretch(paragraph, &at, &levels, needs_levels, error))
            return false;
    return true;
}

static bool resolve_levels(Paragraph *paragraph, Error *error) {
    const Job *job = &paragraph->job;
    return job->style->pseudo == PSEUDO_MIRRORED && !is_vertical(paragraph)
               ? bidi_mirror(&paragraph->bidi, job->content->text, paragraph->start, paragraph->end, error)
               : bidi_resolve(&paragraph->bidi, job->content, paragraph->start, paragraph->end,
                              job->style->direction, error);
}

/* Most paragraphs have nothing that runs from right to left, and the others most often start with it. So
 * levels are resolved only when such a character is met, and the cutting then starts again. */
bool paragraph_itemise(Paragraph *paragraph, Error *error) {
    const LayoutStyle *style = paragraph->job.style;
    bool needs_levels = style->direction == DIRECTION_RTL || style->pseudo == PSEUDO_MIRRORED;
    paragraph->bidi.level = 0;
    if (!needs_levels && !itemise_stretches(paragraph, &needs_levels, error))
        return false;
    return !needs_levels ||
           (resolve_levels(paragraph, error) && itemise_stretches(paragraph, &needs_levels, error));
}

bool itemise_character(Paragraph *paragraph, Item *item, const char *character, Error *error) {
    uint32_t codepoint = utf8_at(character, 0, (uint32_t)strlen(character));
    TextCluster cluster = {
        .codepoints = {codepoint}, .count = 1, .first_flags = properties_of(codepoint).flags};
    ClassTable *classes = class_table_for(&paragraph->class_tables, item, error);
    return classes && (item->source = source_of(paragraph, classes, item->size, &cluster, error)) &&
           (!is_vertical(paragraph) || orient(paragraph, item, &cluster, error));
}
