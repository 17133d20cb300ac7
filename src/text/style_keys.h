/* Every key of a text's style. The structs that hold a style, its reader, overriding, cache keys and the
 * tests for a fast route are all made from these rows, so a new key needs a row and the code that acts on it.
 *
 *     KEY(key, type, field, reader, arguments...)   a key, and the field that holds its value
 *     MORE(key, type, field)                        a further field, which that key's function fills
 *
 * The readers are in bind/text/style.c: NUMBER and INTEGER with their range, FLAG, NEGATED_FLAG, COLOR,
 * CHOICE with its names in the order of their enum, and FUNCTION with the function that reads the value, or
 * TABLE if the value has keys of its own.
 *
 * Layout and ink are hashed and compared as bytes. Their wider fields come first, so that there is no
 * padding, and zero is each field's default. */
#pragma once

#define PSEUDO_NAMES "long", "accented", "mirrored"

// clang-format off

/* How glyphs are painted. These keys leave the layout alone, and a span's replace those of the text. */
#define INK_KEYS(KEY, MORE)                                                                                  \
    KEY(color,     Color,       color,         COLOR) /* white unless given */                               \
    KEY(gradient,  Color,       gradient_from, TABLE, read_gradient)                                         \
    MORE(gradient, Color,       gradient_to)                                                                 \
    KEY(outline,   OutlineList, outlines,      TABLE, read_outlines) /* from the innermost out */            \
    KEY(shadow,    Shadow,      shadow,        TABLE, read_shadow)                                           \
    KEY(glow,      Glow,        glow,          TABLE, read_glow)                                             \
    KEY(highlight, Color,       highlight,     FUNCTION, read_highlight)                                     \
    KEY(wave,      float,       wave,          NUMBER, 0, MAX_EFFECT_WIDTH) /* amplitudes in pixels */       \
    KEY(shake,     float,       shake,         NUMBER, 0, MAX_EFFECT_WIDTH)                                  \
    KEY(rainbow,   float,       rainbow,       NUMBER, -1000, 1000) /* turns of the colour wheel a second */ \
    MORE(outline,  uint8_t,     outline_count)                                                               \
    MORE(gradient, uint8_t,     gradient_horizontal)                                                         \
    KEY(underline, uint8_t,     underline,     FLAG)                                                         \
    KEY(strike,    uint8_t,     strike,        FLAG)

/* Which glyphs there are, and where they stand. */
#define LAYOUT_KEYS(KEY, MORE)                                                                               \
    KEY(hyphenation,   Patterns,    hyphenation,    FUNCTION, read_hyphenation)                              \
    KEY(size,          float,       size,           NUMBER, 0.01, MAX_FONT_SIZE) /* 0: the font's */         \
    KEY(width,         float,       width,          FUNCTION, read_width)                                    \
    KEY(height,        float,       height,         FUNCTION, read_height)                                   \
    KEY(lineHeight,    float,       line_height,    NUMBER, 0.01, 100) /* a multiple of the font's own */    \
    KEY(letterSpacing, float,       letter_spacing, NUMBER, -MAX_FONT_SIZE, MAX_FONT_SIZE)                   \
    KEY(anchor,        float,       anchor_x,       FUNCTION, read_anchor) /* in fractions of the box */     \
    MORE(anchor,       float,       anchor_y)                                                                \
    KEY(minSize,       float,       min_size,       NUMBER, 0.01, MAX_FONT_SIZE)                             \
    KEY(tabs,          TabStops,    tab_stops,      FUNCTION, read_tabs)                                     \
    MORE(tabs,         float,       tab_width) /* between the stops that follow those; 0: eight spaces */    \
    KEY(maxLines,      uint32_t,    max_lines,      INTEGER, 1, MAX_TEXT_BYTES)                              \
    MORE(width,        uint8_t,     has_width)                                                               \
    MORE(height,       uint8_t,     has_height)                                                              \
    MORE(anchor,       uint8_t,     anchor_kind)                                                             \
    KEY(align,         uint8_t,     align,          CHOICE, "start", "end", "left", "center", "right",       \
                                                            "justify")                                       \
    KEY(valign,        uint8_t,     vertical_align, CHOICE, "top", "middle", "bottom")                       \
    KEY(direction,     uint8_t,     direction,      CHOICE, "auto", "ltr", "rtl", "ttb")                     \
    KEY(bold,          uint8_t,     bold,           FLAG)                                                    \
    KEY(italic,        uint8_t,     italic,         FLAG)                                                    \
    KEY(ellipsis,      uint8_t,     ellipsis_off,   NEGATED_FLAG)                                            \
    KEY(wrap,          uint8_t,     wrap_off,       NEGATED_FLAG)                                            \
    KEY(wordBreak,     uint8_t,     word_break,     CHOICE, "auto", "normal", "keep")                        \
    KEY(case,          uint8_t,     text_case,      CHOICE, "none", "upper", "lower", "title")               \
    KEY(pseudo,        uint8_t,     pseudo,         CHOICE, "auto", PSEUDO_NAMES, "none")                    \
    KEY(language,      LanguageTag, language,       FUNCTION, read_language)

/* What is done to the finished glyphs of a whole text. DEFAULT_TEXT_PAINT has the defaults. */
#define PAINT_KEYS(KEY, MORE)                                                                                \
    KEY(opacity,  float, opacity,     FUNCTION, read_opacity)                                                \
    KEY(rotation, float, rotation,    NUMBER, -MAX_COORDINATE, MAX_COORDINATE) /* about the origin */        \
    KEY(scale,    float, scale_x,     FUNCTION, read_scale)                                                  \
    MORE(scale,   float, scale_y)                                                                            \
    KEY(z,        float, z,           NUMBER, -MAX_COORDINATE, MAX_COORDINATE)                               \
    KEY(reveal,   float, reveal,      FUNCTION, read_reveal) /* how many characters show */                  \
    KEY(fadeIn,   float, fade_in,     NUMBER, 0, MAX_COORDINATE) /* characters at the end of a reveal */     \
    KEY(time,     float, time,        NUMBER, -MAX_COORDINATE, MAX_COORDINATE) /* NaN: the window's clock */ \
    KEY(snap,     bool,  smooth,      NEGATED_FLAG)                                                          \
    KEY(vector,   bool,  vector,      FLAG)                                                                  \
    KEY(animate,  bool,  has_animate, FUNCTION, read_animate) /* the function stays in its table */

// clang-format on

#define SKIP_ROW(...)
#define DECLARE_FIELD(key, type, field, ...) type field;
#define PLUS_FIELD_SIZE(key, type, ...) +sizeof(type) /* NOLINT(bugprone-macro-parentheses): a term */
#define FIELDS_SIZE(KEYS) (0 KEYS(PLUS_FIELD_SIZE, PLUS_FIELD_SIZE))
