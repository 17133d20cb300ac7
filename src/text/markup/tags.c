#include "text/markup/tags.h"

#include <math.h>
#include <string.h>

typedef enum { FIELD_NUMBER, FIELD_COLOR, FIELD_FLAG } FieldKind;

/* A field of an Ink that a tag can set. */
typedef struct {
    const char *key;
    FieldKind kind;
    size_t offset;
    double low, high;
} Field;

typedef struct {
    const char *name;
    Ink ink;                       /* before its attributes */
    int required;                  /* how many of the first fields must be given */
    Field fields[MOST_ATTRIBUTES]; /* `[name=value]` sets the first */
} InkTag;

// clang-format off
#define NUMBER(key, field, low, high) {key, FIELD_NUMBER, offsetof(Ink, field), low, high}
#define WIDTH(key, field) NUMBER(key, field, 0, MAX_EFFECT_WIDTH)
#define OFFSET(key, field) NUMBER(key, field, -MAX_FONT_SIZE, MAX_FONT_SIZE)
#define COLOR(key, field) {key, FIELD_COLOR, offsetof(Ink, field), 0, 0}

static const InkTag ink_tags[] = {
    {"color", {.given = INK_BIT(color)}, 1, {COLOR("color", color)}},
    {"u", {.given = INK_BIT(underline), .underline = true}, 0, {{0}}},
    {"s", {.given = INK_BIT(strike), .strike = true}, 0, {{0}}},
    {"highlight", {.given = INK_BIT(highlight)}, 1, {COLOR("color", highlight)}},
    {"outline", {.given = INK_BIT(outline), .outlines = {{1, {0, 0, 0, 255}}}, .outline_count = 1}, 0,
     {WIDTH("width", outlines[0].width), COLOR("color", outlines[0].color)}},
    {"shadow", {.given = INK_BIT(shadow), .shadow.color = {0, 0, 0, 255}}, 0,
     {COLOR("color", shadow.color), OFFSET("x", shadow.x), OFFSET("y", shadow.y), WIDTH("blur", shadow.blur)}},
    {"glow", {.given = INK_BIT(glow), .glow = {6, {255, 255, 255, 255}}}, 0,
     {WIDTH("radius", glow.radius), COLOR("color", glow.color)}},
    {"gradient", {.given = INK_BIT(gradient)}, 2,
     {COLOR("from", gradient_from), COLOR("to", gradient_to),
      {"horizontal", FIELD_FLAG, offsetof(Ink, gradient_horizontal), 0, 0}}},
    {"wave", {.given = INK_BIT(wave), .wave = 3}, 0, {WIDTH("amplitude", wave)}},
    {"shake", {.given = INK_BIT(shake), .shake = 1}, 0, {WIDTH("amplitude", shake)}},
    {"rainbow", {.given = INK_BIT(rainbow), .rainbow = 0.5f}, 0, {NUMBER("speed", rainbow, -1000, 1000)}},
};
// clang-format on

/* The bits, in what `set_fields` has seen, of the shadow's x and y. */
enum { SHADOW_OFFSETS = 1 << 1 | 1 << 2 };

static bool is(Word word, const char *name) {
    return word.length && word.text[0] == name[0] && strlen(name) == word.length &&
           memcmp(word.text, name, word.length) == 0;
}

/* Not strtod, whose decimal point is the locale's. NaN if the word is no number. */
static double parse_decimal(Word word) {
    bool negative = word.length && word.text[0] == '-', fraction = false, any = false;
    double digits = 0, divisor = 1;
    for (size_t i = negative; i < word.length; i++) {
        char c = word.text[i];
        if (c == '.' && !fraction) {
            fraction = true;
            continue;
        }
        if (c < '0' || c > '9')
            return NAN;
        digits = digits * 10 + (c - '0');
        divisor *= fraction ? 10 : 1;
        any = true;
    }
    return any ? (negative ? -digits : digits) / divisor : NAN;
}

static bool read_number(MarkupHost *host, const char *key, Word word, double low, double high, double *number,
                        Error *error) {
    *number = parse_decimal(word);
    if (word.is_placeholder && !host->number(host, word, number, error))
        return false;
    return (*number >= low && *number <= high) ||
           FAIL(error, "'%s' must be a number from %g to %g", key, low, high);
}

static bool set_field(MarkupHost *host, const Field *field, Word value, Ink *ink, Error *error) {
    void *target = (char *)ink + field->offset;
    if (field->kind == FIELD_FLAG) {
        *(uint8_t *)target = true;
        return !value.text || FAIL(error, "'%s' takes no value", field->key);
    }
    if (!value.text)
        return FAIL(error, "'%s' needs a value: write %s=...", field->key, field->key);
    if (field->kind == FIELD_NUMBER) {
        double number;
        if (!read_number(host, field->key, value, field->low, field->high, &number, error))
            return false;
        *(float *)target = (float)number;
        return true;
    }
    if (value.is_placeholder)
        return host->color(host, value, target, error);
    return color_parse(value.text, value.length, target) ||
           FAIL(error, "'%s' must be #rgb, #rrggbb, #rrggbbaa or a {placeholder}", field->key);
}

static bool fail_attribute(const Tag *tag, int index, Error *error) {
    return FAIL(error, "[%.*s] has no attribute '%.*s'%s", WORD_IN_MESSAGE(tag->name),
                WORD_IN_MESSAGE(tag->attributes[index].key),
                tag->value.text && !tag->attributes[index].value.text ? ": put a value with spaces in quotes"
                                                                      : "");
}

static bool fail_value(const Tag *tag, Error *error) {
    return FAIL(error, "[%.*s] %s value", WORD_IN_MESSAGE(tag->name),
                tag->value.text ? "takes no" : "needs a");
}

static bool set_fields(const Tag *tag, const Field *fields, MarkupHost *host, Ink *ink, int *seen,
                       Error *error) {
    *seen = tag->value.text != NULL;
    if (*seen && !(fields[0].key ? set_field(host, fields, tag->value, ink, error) : fail_value(tag, error)))
        return false;
    for (int i = 0; i < tag->attribute_count; i++) {
        int at = 0;
        while (at < MOST_ATTRIBUTES && !(fields[at].key && is(tag->attributes[i].key, fields[at].key)))
            at++;
        if (at == MOST_ATTRIBUTES)
            return fail_attribute(tag, i, error);
        if (!set_field(host, &fields[at], tag->attributes[i].value, ink, error))
            return false;
        *seen |= 1 << at;
    }
    return true;
}

static bool apply_ink(const Tag *tag, const InkTag *meaning, MarkupHost *host, Error *error) {
    Ink ink = meaning->ink;
    int seen;
    if (!set_fields(tag, meaning->fields, host, &ink, &seen, error))
        return false;
    for (int i = 0; i < meaning->required; i++)
        if (!(seen & 1 << i))
            return FAIL(error, "[%s] needs a value for '%s'", meaning->name, meaning->fields[i].key);
    if (ink.given == INK_BIT(shadow) && !(seen & SHADOW_OFFSETS))
        ink.shadow.x = ink.shadow.y = 1;
    if (ink.outlines[0].width == 0)
        ink.outline_count = 0;
    if (!rich_open(host->rich, error))
        return false;
    ink_override(&rich_style(host->rich)->ink, &ink);
    return true;
}

static bool apply_size(Word value, MarkupHost *host, Error *error) {
    bool relative = !value.is_placeholder && value.length && value.text[value.length - 1] == '%';
    value.length -= relative;
    double size;
    if (!read_number(host, "size", value, 0.01, MAX_FONT_SIZE, &size, error))
        return false;
    if (relative)
        span_scale(rich_style(host->rich), (float)size / 100);
    else
        span_set_size(rich_style(host->rich), (float)size);
    return true;
}

/* These begin with NamedKind's, in its order. */
typedef enum {
    TAG_SIZE = NAMED_EVENT + 1,
    TAG_BOLD,
    TAG_ITALIC,
    TAG_RUBY,
    TAG_DOTS,
    TAG_NO_BREAK,
    TAG_LANGUAGE,
    TAG_INDENT,
    TAG_PAUSE,
    TAG_SPEED,
    TAG_COUNT
} TagKind;

static const struct {
    const char *name;
    bool takes_value, stands_alone;
} tags[TAG_COUNT] = {
    [NAMED_FONT] = {"font", true, false},    [NAMED_ICON] = {"icon", true, true},
    [NAMED_STYLE] = {"style", true, false},  [NAMED_LINK] = {"link", true, false},
    [NAMED_EVENT] = {"event", true, true},   [TAG_SIZE] = {"size", true, false},
    [TAG_BOLD] = {"b", false, false},        [TAG_ITALIC] = {"i", false, false},
    [TAG_RUBY] = {"ruby", true, false},      [TAG_DOTS] = {"dots", false, false},
    [TAG_NO_BREAK] = {"nobr", false, false}, [TAG_LANGUAGE] = {"lang", true, false},
    [TAG_INDENT] = {"indent", false, false}, [TAG_PAUSE] = {"pause", true, true},
    [TAG_SPEED] = {"speed", true, false},
};

/* TAG_COUNT for an ink's tag or an unknown one. */
static int kind_of(Word name) {
    int kind = 0;
    while (kind < TAG_COUNT && !is(name, tags[kind].name))
        kind++;
    return kind;
}

bool tag_value_is_prose(Word name) {
    return is(name, tags[TAG_RUBY].name);
}

bool tag_stands_alone(Word name) {
    int kind = kind_of(name);
    return kind < TAG_COUNT && tags[kind].stands_alone;
}

static bool spell(MarkupHost *host, Word *word, Error *error) {
    return !word->is_placeholder || host->spell(host, word, error);
}

static bool apply_kind(int kind, Word value, MarkupHost *host, Error *error) {
    Rich *rich = host->rich;
    double number;
    switch (kind) {
    case TAG_SIZE: return apply_size(value, host, error);
    case TAG_BOLD: rich_style(rich)->bold = true; return true;
    case TAG_ITALIC: rich_style(rich)->italic = true; return true;
    case TAG_DOTS: rich_style(rich)->dots = true; return true;
    case TAG_NO_BREAK: rich_nest(rich, NESTING_NO_BREAK); return true;
    case TAG_INDENT: rich_nest(rich, NESTING_INDENT); return true;
    case TAG_RUBY: return spell(host, &value, error) && rich_set_ruby(rich, value.text, value.length, error);
    case TAG_LANGUAGE:
        return spell(host, &value, error) && rich_set_language(rich, value.text, value.length, error);
    case TAG_PAUSE:
        return read_number(host, "pause", value, 0, LONGEST_PAUSE, &number, error) &&
               rich_add_cue(rich, CUE_PAUSE, number, error);
    case TAG_SPEED:
        return read_number(host, "speed", value, LEAST_SPEED, GREATEST_SPEED, &number, error) &&
               rich_set_speed(rich, number, error);
    default: return host->apply(host, (NamedKind)kind, value, error);
    }
}

bool tag_apply(const Tag *tag, MarkupHost *host, Error *error) {
    for (size_t i = 0; i < COUNT_OF(ink_tags); i++)
        if (is(tag->name, ink_tags[i].name))
            return apply_ink(tag, &ink_tags[i], host, error);
    int kind = kind_of(tag->name);
    if (kind == TAG_COUNT)
        return FAIL(error, "there is no tag [%.*s]: write [[ for a bracket", WORD_IN_MESSAGE(tag->name));
    if (tag->attribute_count)
        return fail_attribute(tag, 0, error);
    if ((tag->value.text != NULL) != tags[kind].takes_value)
        return fail_value(tag, error);
    return (tags[kind].stands_alone || rich_open(host->rich, error)) &&
           apply_kind(kind, tag->value, host, error);
}
