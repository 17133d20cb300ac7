/* Colours as text. One that parses means the same when it is written out in full. */
#include "base/color.h"
#include "fuzz.h"

#include <stdio.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Color color, again;
    if (!color_parse((const char *)data, size, &color))
        return 0;
    char full[sizeof "#rrggbbaa"];
    snprintf(full, sizeof full, "#%02x%02x%02x%02x", color.r, color.g, color.b, color.a);
    bool parses = color_parse(full, strlen(full), &again);
    assert(parses && memcmp(&color, &again, sizeof color) == 0);
    return 0;
}
