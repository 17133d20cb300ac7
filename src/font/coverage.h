/* Which sources suit a grapheme cluster. */
#pragma once

#include "font/source.h"

/* Longer than any emoji sequence. Later characters have no say in the choice of font. */
enum { MAX_CLUSTER_LENGTH = 32 };

typedef struct {
    const uint32_t *codepoints;
    size_t count;
} Cluster;

/* What a search asks of a source. All but the last ask for the whole cluster. */
typedef enum {
    NEED_ONE_EMOJI, /* as NEED_EMOJI, and it joins the sequence into one glyph */
    NEED_EMOJI,     /* the source is not a text font that happens to have plain versions of some emoji */
    NEED_TEXT,      /* the source has no colour */
    NEED_WHOLE,
    NEED_BASE, /* the first character */
} Need;

/* The needs to search with, in turn, up to NEED_BASE. */
const Need *cluster_needs(Cluster cluster);

/* This shapes nothing, so it treats NEED_ONE_EMOJI as NEED_EMOJI. No single character has that need. */
bool source_meets(Source *source, Cluster cluster, Need need);
/* The same for any need. Shaping may fail. */
bool source_suits(Source *source, Cluster cluster, Need need, bool *suits, Error *error);

/* Sets `is_single` to false if the cluster is shaped into several glyphs, or none. */
bool source_single_glyph(Source *source, Cluster cluster, uint32_t *glyph, bool *is_single, Error *error);

/* Whether a set of characters is enough for HarfBuzz to show the cluster, composed or decomposed. */
typedef bool HasCharacter(void *set, uint32_t codepoint);
bool cluster_is_covered(Cluster cluster, Need need, HasCharacter *has, void *set);

typedef struct {
    uint32_t codepoints[MAX_CLUSTER_LENGTH];
    size_t count;
} StandIns;

/* The characters of which a font needs at least one to show the cluster's character `at`: itself, and its
 * composed and decomposed forms. There are none for an invisible character, which every font can show. */
void cluster_stand_ins(Cluster cluster, size_t at, StandIns *stand_ins);
