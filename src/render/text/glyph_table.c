#include "render/text/glyph_table.h"

#include "render/text/quad_builder.h"
#include "text/layout/extent.h"

enum { ENTRY_COUNT = CODE_COUNT * PHASES };

/* How far a sort moves the output on, in bytes. LANES strides add up to whole quads unless one is lacking. */
enum { STRIDE_BLANK = 0, STRIDE_LACKING = 1, STRIDE_INKED = sizeof(Quad) };

struct GlyphTable {
    uint32_t generation, flags;
    float baseline; /* in texels */
    PenScale pen_scale;
    StrikeKey strike;
    uint8_t strides[ENTRY_COUNT];
    QuadLanes quads[ENTRY_COUNT]; /* quads, by phase and code, about the origin */
};

static void empty_table(GlyphTable *table, uint32_t generation) {
    memset(table->strides, STRIDE_LACKING, sizeof table->strides);
    for (int phase = 0; phase < PHASES; phase++)
        table->strides[phase * CODE_COUNT + END_CODE] = STRIDE_BLANK;
    table->generation = generation;
    table->flags = 0;
}

static NEVER_INLINE GlyphTable *open_table(GlyphTables *tables, GlyphTableKey key, const Label *label,
                                           LayerPass pass) {
    unsigned at = tables->next_replaced++ % GLYPH_TABLE_COUNT;
    GlyphTable *table = tables->entries[at].table;
    if (!table && !(table = calloc(1, sizeof *table)))
        return NULL;
    tables->entries[at].key = key;
    tables->entries[at].table = table;
    const Source *source = label->font->source;
    float size = label->font->size, scale = label->scale;
    empty_table(table, 0);
    table->strike = (StrikeKey){source->serial, size * scale, pass.outline, pass.blur, true, pass.silhouette};
    table->baseline = snapped(source_extent(source, size, 0).above * scale);
    table->pen_scale = pen_scale_for(source, size, scale);
    if (size * scale > LARGEST_BITMAP_EM) /* drawn as triangles, whatever bitmaps there are */
        table->pen_scale.farthest_pen = -1;
    return table;
}

ALWAYS_INLINE GlyphTable *table_for(GlyphTables *tables, const Codes *codes, const Label *label,
                                    LayerPass pass) {
    GlyphTableKey key = {codes->serial, float_pair(label->font->size, label->scale),
                         float_pair(pass.outline, pass.blur) | (uint64_t)pass.silhouette << 63};
    /* Quicker than a hash, since the processor learns where the search ends and runs ahead. */
    for (int i = 0; i < GLYPH_TABLE_COUNT; i++) {
        const GlyphTableKey *other = &tables->entries[i].key;
        if (other->codes_serial == key.codes_serial && other->size_and_scale == key.size_and_scale &&
            other->outline_and_blur == key.outline_and_blur)
            return tables->entries[i].table;
    }
    return open_table(tables, key, label, pass);
}

ALWAYS_INLINE size_t entry_at(const PositionedGlyphs *glyphs, size_t at) {
    return glyphs->rows.each[at] + glyphs->codes[at];
}

/* Takes the quads that the case lacks from the strike, if that has them. */
static NEVER_INLINE bool add_glyph_quads(GlyphTable *table, Strikes *strikes, const Codes *codes,
                                         const Source *source, const PositionedGlyphs *glyphs) {
    Error ignored;
    const Strike *strike = strikes_find(strikes, &table->strike, source, &ignored);
    for (size_t at = 0; strike && at < glyphs->count; at++) {
        size_t entry = entry_at(glyphs, at);
        uint32_t id;
        if (table->strides[entry] != STRIDE_LACKING)
            continue;
        if (!shortcut_code_glyph(codes, glyphs->codes[at], &id) || id >= strike->glyph_count)
            return false;
        Quad slot = *strike_slot(strike->blocks, id, entry / CODE_COUNT);
        if (!(slot.tag & SLOT_SINGLE))
            return false;
        slot.tag &= QUAD_FLAGS;
        memcpy(&table->quads[entry], &slot, sizeof slot);
        table->strides[entry] = slot.width ? STRIDE_INKED : STRIDE_BLANK;
        table->flags |= slot.tag;
    }
    return strike;
}

/* False if the case lacks a sort. It may write one quad past those that it appends. */
ALWAYS_INLINE bool append_quads(const GlyphTable *table, const PositionedGlyphs *glyphs, uint32_t tag,
                                Quads *quads) {
    const QuadWords tagged = {0, 0, 0, tag};
    char *out = (char *)(quads->items + quads->count);
    size_t bytes = 0;
    for (size_t at = 0, count = glyphs->count; at < count; at += LANES) {
        UNROLLED for (size_t i = 0; i < LANES; i++) {
            size_t entry = entry_at(glyphs, at + i), stride = table->strides[entry];
            QuadWords moved = {glyphs->texels.each[at + i]};
            moved = (QuadWords)((QuadLanes)moved + table->quads[entry]) | tagged;
            memcpy(out + bytes, &moved, sizeof moved);
            bytes += stride;
        }
        if (UNLIKELY(bytes % sizeof(Quad)))
            return false;
    }
    quads->count += bytes / sizeof(Quad);
    return true;
}

ALWAYS_INLINE bool emit_pass(GlyphTable *table, Strikes *strikes, DrawList *list, const Codes *codes,
                             const Label *label, const PositionedGlyphs *glyphs, LayerPass pass) {
    Error ignored;
    uint32_t tag;
    Point origin = {pass.origin.x, pass.origin.y + table->baseline};
    if (!vec_reserve(&list->quads, glyphs->count + 1, &ignored) ||
        !list_add_paint(list, paint_moved(origin, color_of_word(pass.color)), &tag, &ignored))
        return false;
    if (UNLIKELY(table->generation != strikes->generation))
        empty_table(table, strikes->generation);
    size_t first = list->quads.count;
    while (UNLIKELY(!append_quads(table, glyphs, tag, &list->quads)))
        if (!add_glyph_quads(table, strikes, codes, label->font->source, glyphs))
            return false;
    list->flags |= table->flags;
    return !label->clip || rect_contains(rect_moved(*label->clip, -origin.x, -origin.y),
                                         quads_bounds(list->quads.items + first, list->quads.count - first));
}

bool glyph_tables_emit(GlyphTables *tables, Strikes *strikes, DrawList *list, const Label *label,
                       const LayerPass *passes, int count) {
    const Codes *codes = shortcut_codes(label->font->source, label->text, label->length);
    ListMark mark = list_mark(list);
    PositionedGlyphs glyphs;
    for (int i = 0; i < count; i++) {
        GlyphTable *table = codes ? table_for(tables, codes, label, passes[i]) : NULL;
        if (UNLIKELY(
                !table ||
                (i == 0 && !position_glyphs(&glyphs, codes, &table->pen_scale, label->text, label->length)) ||
                !emit_pass(table, strikes, list, codes, label, &glyphs, passes[i]))) {
            list_rewind(list, mark);
            return false;
        }
    }
    return true;
}

void glyph_tables_free(GlyphTables *tables) {
    for (int i = 0; i < GLYPH_TABLE_COUNT; i++)
        free(tables->entries[i].table);
}
