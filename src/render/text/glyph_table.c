#include "render/text/glyph_table.h"

#include "render/text/label.h"
#include "render/text/overlap.h"
#include "render/text/pen.h"
#include "render/text/positioned_glyphs.h"
#include "text/layout/extent.h"

enum { ENTRY_COUNT = CODE_COUNT * PHASES };

/* How far an entry moves the output on, in bytes. A blank glyph is written and then overwritten. A glyph that
 * the table lacks leaves the output between two quads, so one test finds it among LANES glyphs. */
enum { STRIDE_BLANK = 0, STRIDE_LACKING = 1, STRIDE_INKED = sizeof(Quad) };

struct GlyphTable {
    uint32_t generation, flags;
    float baseline; /* in texels */
    PenScale pen_scale;
    StrikeKey strike;
    uint8_t strides[ENTRY_COUNT];
    QuadLanes quads[ENTRY_COUNT]; /* by phase and code, relative to the glyph's origin */
};

static void empty_table(GlyphTable *table, uint32_t generation) {
    memset(table->strides, STRIDE_LACKING, sizeof table->strides);
    for (int phase = 0; phase < PHASES; phase++)
        table->strides[phase * CODE_COUNT + END_CODE] = STRIDE_BLANK;
    table->generation = generation;
    table->flags = 0;
}

static NEVER_INLINE GlyphTable *open_table(GlyphTables *tables, GlyphTableKey key, const Font *font,
                                           StrikeKey strike, float scale) {
    unsigned at = tables->next_replaced++ % GLYPH_TABLE_COUNT;
    GlyphTable *table = tables->entries[at].table;
    if (!table && !(table = calloc(1, sizeof *table)))
        return NULL;
    tables->entries[at].key = key;
    tables->entries[at].table = table;
    const Source *source = font->source;
    float size = font->size;
    empty_table(table, 0);
    table->strike = strike;
    table->baseline = snapped(source_extent(source, size, 0).above * scale);
    table->pen_scale = pen_scale_for(source, size, scale);
    if (size * scale > LARGEST_BITMAP_EM) /* drawn as triangles, whatever bitmaps there are */
        table->pen_scale.farthest_pen = -1;
    return table;
}

static inline GlyphTable *table_for(GlyphTables *tables, const Codes *codes, const Font *font, float scale,
                                    LayerShape shape, bool silhouette) {
    GlyphTableKey key = {codes->serial, float_pair(font->size, scale),
                         float_pair(shape.outline, shape.blur) | (uint64_t)silhouette << 63};
    /* Quicker than a hash, since the processor learns where the search ends and runs ahead. */
    for (int i = 0; i < GLYPH_TABLE_COUNT; i++) {
        const GlyphTableKey *other = &tables->entries[i].key;
        if (other->codes_serial == key.codes_serial && other->size_and_scale == key.size_and_scale &&
            other->outline_and_blur == key.outline_and_blur)
            return tables->entries[i].table;
    }
    StrikeKey strike = {
        font->source->serial, font->size * scale, shape.outline, shape.blur, true, silhouette};
    return open_table(tables, key, font, strike, scale);
}

static inline size_t entry_at(const PositionedGlyphs *glyphs, size_t at) {
    return glyphs->rows.each[at] + glyphs->codes[at];
}

/* Takes the quads that the table lacks from the strike, if that has them. */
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
        Quad slot = *strike_slot(strike->chunks, id, entry / CODE_COUNT);
        if (!(slot.tag & SLOT_SINGLE))
            return false;
        slot.tag &= QUAD_FLAGS;
        memcpy(&table->quads[entry], &slot, sizeof slot);
        table->strides[entry] = slot.width ? STRIDE_INKED : STRIDE_BLANK;
        table->flags |= slot.tag;
    }
    return strike;
}

/* False if the table lacks a glyph. It may write one quad past those that it appends. */
static inline bool append_quads(const GlyphTable *table, const PositionedGlyphs *glyphs, uint32_t tag,
                                Quads *quads) {
    const FourWords tagged = {0, 0, 0, tag};
    char *out = (char *)(quads->items + quads->count);
    size_t bytes = 0;
    for (size_t at = 0, count = glyphs->count; at < count; at += LANES) {
        UNROLLED for (size_t i = 0; i < LANES; i++) {
            size_t entry = entry_at(glyphs, at + i), stride = table->strides[entry];
            FourWords moved = {glyphs->texels.each[at + i]};
            moved = (FourWords)((QuadLanes)moved + table->quads[entry]) | tagged;
            memcpy(out + bytes, &moved, sizeof moved);
            bytes += stride;
        }
        if (UNLIKELY(bytes % sizeof(Quad)))
            return false;
    }
    quads->count += bytes / sizeof(Quad);
    return true;
}

/* The first layer positions the glyphs for all. */
static inline bool emit_layer(Renderer *renderer, const Label *label, const Codes *codes,
                              PositionedGlyphs *glyphs, Point origin, Layer layer) {
    const DrawState *state = &renderer->stack.top;
    DrawList *list = &renderer->list;
    bool is_fill = layer == LAYER_FILL;
    LayerShape shape =
        is_fill ? (LayerShape){0} : layer_texel_shape(label->colors.ink, layer, state->plain_scale, true);
    if (shape.outline > WIDEST_OUTLINE || shape.blur > WIDEST_BLUR)
        return false;
    GlyphTable *table =
        table_for(&renderer->text.glyph_tables, codes, label->font, state->plain_scale, shape, !is_fill);
    if (!table ||
        (!glyphs->count && !position_glyphs(glyphs, codes, &table->pen_scale, label->text, label->length)))
        return false;
    Error ignored;
    uint32_t tag;
    origin = (Point){origin.x + shape.offset.x, origin.y + shape.offset.y + table->baseline};
    Color color = color_premultiplied(is_fill ? label->colors.fill : layer_color(label->colors.ink, layer),
                                      label->colors.opacity);
    if (!vec_reserve(&list->quads, glyphs->count + 1, &ignored) ||
        !list_add_paint(list, paint_moved(origin, color), &tag, &ignored))
        return false;
    if (UNLIKELY(table->generation != renderer->strikes.generation))
        empty_table(table, renderer->strikes.generation);
    size_t first = list->quads.count;
    while (UNLIKELY(!append_quads(table, glyphs, tag, &list->quads)))
        if (!add_glyph_quads(table, &renderer->strikes, codes, label->font->source, glyphs))
            return false;
    list->flags |= table->flags;
    if (UNLIKELY(label->translucent_layers & LAYER_BIT(layer)) &&
        quads_overlap(renderer, list->quads.items + first, list->quads.count - first))
        return false;
    return !state->is_clipped ||
           rect_contains(rect_moved(state->visible, -origin.x, -origin.y),
                         quads_bounds(list->quads.items + first, list->quads.count - first));
}

NEVER_INLINE FLATTENED bool emit_from_glyph_tables(Renderer *renderer, const Label *label, Point origin) {
    const DrawState *state = &renderer->stack.top;
    /* A label that starts out of sight is better laid out, which may show that it need not be drawn. */
    if (!rect_holds_point(state->visible, origin) || state->plane_count ||
        label->length - 1 >= LONGEST_TABLE_LABEL || !route_is_open(ROUTE_GLYPH_TABLE))
        return false;
    const Codes *codes = shortcut_codes(label->font->source, label->text, label->length);
    ListMark mark = list_mark(&renderer->list);
    PositionedGlyphs glyphs;
    glyphs.count = 0;
    bool is_emitted = codes;
    for (uint32_t effects = label->layers - LAYER_BIT(LAYER_FILL); effects && is_emitted;
         effects &= effects - 1)
        is_emitted = emit_layer(renderer, label, codes, &glyphs, origin, (Layer)__builtin_ctz(effects));
    if (UNLIKELY(!is_emitted || !emit_layer(renderer, label, codes, &glyphs, origin, LAYER_FILL))) {
        list_rewind(&renderer->list, mark);
        return false;
    }
    route_note(ROUTE_GLYPH_TABLE);
    renderer->text.admission.new_in_a_row++;
    return true;
}

void glyph_tables_free(GlyphTables *tables) {
    for (int i = 0; i < GLYPH_TABLE_COUNT; i++)
        free(tables->entries[i].table);
}
