/* Markup templates, with a host that has a value for every name but those that start with "x". */
#include "text/markup/markup.h"
#include "fuzz.h"
#include "text/layout/retained.h"

static bool is_known(Word name, Error *error) {
    return !name.length || name.text[0] != 'x' || FAIL(error, "there is no '%.*s'", WORD_IN_MESSAGE(name));
}

static bool insert(MarkupHost *host, Word name, Error *error) {
    Markup value = {.content = {.text = name.text, .length = (uint32_t)name.length}};
    return is_known(name, error) && rich_add_value(host->rich, &value, 0, error);
}

static bool number(MarkupHost *host, Word name, double *value, Error *error) {
    (void)host;
    *value = (double)name.length * 1000 - 2000;
    return is_known(name, error);
}

static bool color(MarkupHost *host, Word name, Color *value, Error *error) {
    (void)host;
    *value = COLOR_WHITE;
    return is_known(name, error);
}

static bool spell(MarkupHost *host, Word *name, Error *error) {
    (void)host;
    return is_known(*name, error);
}

static bool apply(MarkupHost *host, NamedKind kind, Word name, Error *error) {
    return kind == NAMED_ICON ? insert(host, name, error) : is_known(name, error);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Rich rich = {0};
    MarkupHost host = {&rich, insert, number, color, spell, apply};
    Error error;
    Markup *markup = markup_parse((const char *)data, size, &host, &error) ? malloc(rich_size(&rich)) : NULL;
    if (markup) {
        rich_finish(&rich, markup);
        content_release(&markup->content);
    }
    free(markup);
    rich_free(&rich);
    return 0;
}
