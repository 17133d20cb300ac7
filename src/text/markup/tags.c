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
    {"color", {.given = INK_COLOR}, 1, {COLOR("color", color)}},
    {"u", {.given = INK_UNDERLINE, .underline = true}, 0, {{0}}},
    {"s", {.given = INK_STRIKE, .strike = true}, 0, {{0}}},
    {"highlight", {.given = INK_HIGHLIGHT}, 1, {COLOR("color", highlight)}},
    {"outline", {.given = INK_OUTLINES, .outlines = {{1, {0, 0, 0, 255}}}, .outline_count = 1}, 0,
     {WIDTH("width", outlines[0].width), COLOR("color", outlines[0].color)}},
    {"shadow", {.given = INK_SHADOW, .shadow.color = {0, 0, 0, 255}}, 0,
     {COLOR("color", shadow.color), OFFSET("x", shadow.x), OFFSET("y", shadow.y), WIDTH("blur", shadow.blur)}},
    {"glow", {.given = INK_GLOW, .glow = {6, {255, 255, 255, 255}}}, 0,
     {WIDTH("radius", glow.radius), COLOR("color", glow.color)}},
    {"gradient", {.given = INK_GRADIENT}, 2,
     {COLOR("from", gradient_from), COLOR("to", gradient_to),
      {"horizontal", FIELD_FLAG, offsetof(Ink, gradient_horizontal), 0, 0}}},
    {"wave", {.given = INK_WAVE, .wave = 3}, 0, {WIDTH("amplitude", wave)}},
    {"shake", {.given = INK_SHAKE, .shake = 1}, 0, {WIDTH("amplitude", shake)}},
    {"rainbow", {.given = INK_RAINBOW, .rainbow = 0.5f}, 0, {NUMBER("speed", rainbow, -1000, 1000)}},
};
// clang-format on

/* The bits, in what `set_fields` has seen, of the shadow's x and y. */
enum { SHADOW_OFFSETS = 1 << 1 | 1 << 2 };

static bool is(Word word, const char *name) {
    return word.text[0] == name[0] && strlen(name) == word.length &&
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

static bool read_number(MarkupHost *host, const char *key, Word word, double low, double high, float *result,
                        Error *error) {
    double number = parse_decimal(word);
    if (word.is_placeholder && !host->number(host, word, &number, error))
        return false;
    if (!(number >= low && number <= high))
        return FAIL(error, "'%s' must be a number from %g to %g", key, low, high);
    *result = (float)number;
    return true;
}

static bool set_field(MarkupHost *host, const Field *field, Word value, Ink *ink, Error *error) {
    void *target = (char *)ink + field->offset;
    if (field->kind == FIELD_FLAG) {
        *(uint8_t *)target = true;
        return !value.text || FAIL(error, "'%s' takes no value", field->key);
    }
    if (!value.text)
        return FAIL(error, "'%s' needs a value: write %s=...", field->key, field->key);
    if (field->kind == FIELD_NUMBER)
        return read_number(host, field->key, value, field->low, field->high, target, error);
    if (value.is_placeholder)
        return host->color(host, value, target, error);
    return color_parse(value.text, value.length, target) ||
           FAIL(error, "'%s' must be #rgb, #rrggbb, #rrggbbaa or a {placeholder}", field->key);
}

static bool fail_attribute(const Tag *tag, int index, Error *error) {
    return FAIL(error, "[%.*s] has no attribute '%.*s'", WORD_IN_MESSAGE(tag->name),
                WORD_IN_MESSAGE(tag->attributes[index].key));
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
    if (ink.given == INK_SHADOW && !(seen & SHADOW_OFFSETS))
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
    float size;
    if (!read_number(host, "size", value, 0.01, MAX_FONT_SIZE, &size, error))
        return false;
    if (relative)
        span_scale(rich_style(host->rich), size / 100);
    else
        span_set_size(rich_style(host->rich), size);
    return true;
}

bool tag_apply(const Tag *tag, MarkupHost *host, Error *error) {
    /* These begin with NamedKind's, in its order. */
    enum { SIZE = NAMED_LINK + 1, BOLD, ITALIC };
    static const char *const names[] = {"font", "icon", "style", "link", "size", "b", "i"};
    for (size_t i = 0; i < COUNT_OF(ink_tags); i++)
        if (is(tag->name, ink_tags[i].name))
            return apply_ink(tag, &ink_tags[i], host, error);
    size_t kind = 0;
    while (kind < COUNT_OF(names) && !is(tag->name, names[kind]))
        kind++;
    if (kind == COUNT_OF(names))
        return FAIL(error, "there is no tag [%.*s]: write [[ for a bracket", WORD_IN_MESSAGE(tag->name));
    if (tag->attribute_count)
        return fail_attribute(tag, 0, error);
    if ((tag->value.text != NULL) != (kind < BOLD))
        return fail_value(tag, error);

    if (kind != NAMED_ICON && !rich_open(host->rich, error))
        return false;
    switch (kind) {
    case SIZE: return apply_size(tag->value, host, error);
    case BOLD: rich_style(host->rich)->bold = true; return true;
    case ITALIC: rich_style(host->rich)->italic = true; return true;
    default: return host->apply(host, (NamedKind)kind, tag->value, error);
    }
}
