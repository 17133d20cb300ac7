/* The Unicode properties that layout asks of every character, each fetched from ICU and HarfBuzz once. */
#pragma once

#include "base/compiler.h"

#include <hb.h>
#include <stdbool.h>
#include <stdint.h>
#include <unicode/uchar.h>

enum {
    CHARACTER_INVISIBLE = 1 << 0,          /* a control but the tab, or default-ignorable */
    CHARACTER_MARK = 1 << 1,               /* a combining mark of any kind */
    CHARACTER_JOINS = 1 << 2,              /* it takes part in cursive joining, or joining passes over it */
    CHARACTER_PICTOGRAPH = 1 << 3,         /* Extended_Pictographic */
    CHARACTER_REORDERS = 1 << 4,           /* it may make text run from right to left */
    CHARACTER_CLOSES_PAIR = 1 << 5,        /* a closing bracket, for the bidirectional algorithm */
    CHARACTER_SHARED_PUNCTUATION = 1 << 6, /* East Asian and Western fonts give it different forms */
};

typedef struct {
    _Alignas(8) hb_script_t script; /* HB_SCRIPT_COMMON for a character that takes the script of its run */
    uint8_t direction;              /* a UCharDirection */
    uint8_t grapheme;               /* a UGraphemeClusterBreak */
    uint8_t line_break;             /* a ULineBreak */
    uint8_t flags;
} Properties;

enum { REMEMBERED_CHARACTERS = 0x20000 };

/* Every thread fills this in with the same values. An entry with no script has not been fetched. */
extern Properties remembered_properties[REMEMBERED_CHARACTERS];

Properties properties_fetch(uint32_t codepoint);

static inline Properties properties_of(uint32_t codepoint) {
    Properties properties = {0};
    if (LIKELY(codepoint < REMEMBERED_CHARACTERS))
        __atomic_load(&remembered_properties[codepoint], &properties, __ATOMIC_RELAXED);
    return LIKELY(properties.script) ? properties : properties_fetch(codepoint);
}

/* Whether the character starts a grapheme cluster after any other of which this is true. */
static inline bool properties_start_cluster(Properties properties) {
    return properties.grapheme == U_GCB_OTHER || properties.grapheme == U_GCB_LV ||
           properties.grapheme == U_GCB_LVT;
}

/* Whether the character has a script that the text after it takes. A mark stays with its letter. */
static inline bool properties_choose_script(Properties properties) {
    return properties.script != HB_SCRIPT_COMMON && !(properties.flags & CHARACTER_MARK);
}

/* Han, kana, Hangul and the other scripts whose lines may break between any two letters. */
static inline bool script_is_east_asian(hb_script_t script) {
    return script == HB_SCRIPT_HAN || script == HB_SCRIPT_HIRAGANA || script == HB_SCRIPT_KATAKANA ||
           script == HB_SCRIPT_HANGUL || script == HB_SCRIPT_BOPOMOFO || script == HB_SCRIPT_YI;
}
