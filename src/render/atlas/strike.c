#include "render/atlas/strike.h"

enum { CHUNK_SLOTS = CHUNK_GLYPHS * PHASES, MOST_TABLE_BYTES = 24 << 20 };

static const Quad unused_chunk[CHUNK_SLOTS];

static size_t chunk_count(const Strike *strike) {
    return strike->glyph_count / CHUNK_GLYPHS + 1;
}

static void add_size(Strikes *strikes, Strike *strike, size_t size) {
    strike->size += size;
    strikes->size += size;
}

static Strike *add_strike(Strikes *strikes, const StrikeKey *key, uint64_t hash, const Source *source,
                          Error *error) {
    Strike shape = {.key = *key, .glyph_count = source->glyph_count};
    size_t size = sizeof shape + chunk_count(&shape) * sizeof(Quad *);
    if (!vec_reserve(&strikes->all, 1, error) || !map_reserve(&strikes->by_hash, 1, error))
        return NULL;
    Strike *strike = allocate(1, size, error);
    if (!strike)
        return NULL;
    *strike = shape;
    strike->chunks = (Quad **)(strike + 1);
    for (size_t i = 0; i < chunk_count(strike); i++)
        strike->chunks[i] = (Quad *)unused_chunk;
    add_size(strikes, strike, size);
    map_set(&strikes->by_hash, hash, strikes->all.count);
    strikes->all.items[strikes->all.count++] = strike;
    return strike;
}

Strike *strikes_find_or_add(Strikes *strikes, const StrikeKey *key, uint64_t hash, const Source *source,
                            Error *error) {
    const uint64_t *index = map_find(&strikes->by_hash, hash);
    Strike *strike = index ? strikes->all.items[*index] : NULL;
    if (!strike || !same_bytes(&strike->key, key, sizeof *key))
        strike = add_strike(strikes, key, hash, source, error);
    return strikes->recent[hash % COUNT_OF(strikes->recent)] = strike;
}

static bool rasterise(const Strike *strike, Atlas *atlas, Source *source, uint32_t glyph, uint32_t phase,
                      Quads *quads, Error *error) {
    const StrikeKey *key = &strike->key;
    uint32_t part = 0;
    RasterRequest request = {.glyph = glyph,
                             .size = key->size,
                             .shift_x = (float)phase / PHASES,
                             .hinted = key->hinted,
                             .silhouette = key->silhouette,
                             .outline = key->outline,
                             .blur = key->blur,
                             .part = &part};
    do {
        Bitmap bitmap;
        if (!source_rasterise(source, request, &bitmap, error))
            return false;
        uint32_t flags = bitmap.channels == 4 && !source->tints_colors ? QUAD_UNTINTED : 0;
        bool added = atlas_add(atlas, &bitmap, false, flags, quads, error);
        bitmap_free(&bitmap);
        if (!added)
            return false;
    } while (part);
    return true;
}

static bool remember(Strikes *strikes, Strike *strike, Quad *slot, const Quads *quads, size_t first,
                     Error *error) {
    size_t count = quads->count - first;
    if (count <= 1) {
        *slot = count ? quads->items[first] : (Quad){.tag = QUAD_SOLID};
        slot->tag |= SLOT_SINGLE;
        return true;
    }
    if (!vec_reserve(&strike->tiles, count, error))
        return false;
    memcpy(strike->tiles.items + strike->tiles.count, quads->items + first, count * sizeof(Quad));
    *slot = (Quad){.width = (uint16_t)count, .place = (uint32_t)strike->tiles.count, .tag = SLOT_TILED};
    strike->tiles.count += count;
    add_size(strikes, strike, count * sizeof(Quad));
    return true;
}

static const Quad *slot_quads(const Strike *strike, const Quad *slot, size_t *count) {
    bool is_tiled = slot->tag & SLOT_TILED;
    *count = is_tiled ? slot->width : slot->width > 0;
    return is_tiled ? strike->tiles.items + slot->place : slot;
}

bool strike_add_glyph(Strikes *strikes, Strike *strike, Atlas *atlas, Source *source, uint32_t glyph,
                      uint32_t phase, Quads *quads, Error *error) {
    if (glyph >= strike->glyph_count)
        return true;
    const Quad *slot = strike_slot(strike->chunks, glyph, phase);
    if (slot->tag) {
        size_t count;
        const Quad *known = slot_quads(strike, slot, &count);
        if (!vec_reserve(quads, count, error))
            return false;
        for (size_t i = 0; i < count; i++) {
            quads->items[quads->count] = known[i];
            quads->items[quads->count++].tag &= QUAD_FLAGS;
        }
        return true;
    }

    size_t first = quads->count;
    bool rasterised = rasterise(strike, atlas, source, glyph, phase, quads, error);
    strikes_follow_atlas(strikes, atlas);
    if (!rasterised)
        return false;
    Quad **chunk = &strike->chunks[glyph / CHUNK_GLYPHS];
    if (*chunk == unused_chunk) {
        Quad *slots = allocate(CHUNK_SLOTS, sizeof *slots, error);
        if (!slots)
            return false;
        *chunk = slots;
        add_size(strikes, strike, sizeof unused_chunk);
    }
    return remember(strikes, strike, (Quad *)strike_slot(strike->chunks, glyph, phase), quads, first, error);
}

/* Returns whether any slot is left. */
static bool sweep_chunk(const Strike *strike, Quad *slots, const Atlas *atlas, uint32_t generation) {
    bool is_used = false;
    for (Quad *slot = slots; slot < slots + CHUNK_SLOTS; slot++) {
        if (!slot->tag)
            continue;
        size_t count;
        const Quad *quads = slot_quads(strike, slot, &count);
        if (atlas_holds(atlas, quads, count, generation))
            is_used = is_used || count;
        else
            *slot = (Quad){0};
    }
    return is_used;
}

void strikes_follow_atlas(Strikes *strikes, const Atlas *atlas) {
    if (strikes->generation == atlas->generation)
        return;
    for (size_t i = 0; i < strikes->all.count; i++) {
        Strike *strike = strikes->all.items[i];
        for (Quad **chunk = strike->chunks; chunk < strike->chunks + chunk_count(strike); chunk++) {
            if (*chunk == unused_chunk || sweep_chunk(strike, *chunk, atlas, strikes->generation))
                continue;
            free(*chunk);
            *chunk = (Quad *)unused_chunk;
            strike->size -= sizeof unused_chunk;
            strikes->size -= sizeof unused_chunk;
        }
    }
    strikes->generation = atlas->generation;
}

void strikes_free(Strikes *strikes) {
    for (size_t i = 0; i < strikes->all.count; i++) {
        Strike *strike = strikes->all.items[i];
        for (size_t chunk = 0; chunk < chunk_count(strike); chunk++)
            if (strike->chunks[chunk] != unused_chunk)
                free(strike->chunks[chunk]);
        vec_free(&strike->tiles);
        free(strike);
    }
    vec_free(&strikes->all);
    map_free(&strikes->by_hash);
    *strikes = (Strikes){.generation = strikes->generation};
}

void strikes_trim(Strikes *strikes) {
    if (strikes->size > MOST_TABLE_BYTES)
        strikes_free(strikes);
}
