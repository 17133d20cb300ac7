#include "base/color.h"

static uint8_t mix(uint8_t from, uint8_t to, float amount) {
    return (uint8_t)((float)from + (float)(to - from) * amount + 0.5f);
}

Color color_mixed(Color from, Color to, float amount) {
    return (Color){mix(from.r, to.r, amount), mix(from.g, to.g, amount), mix(from.b, to.b, amount),
                   mix(from.a, to.a, amount)};
}

static int hex_digit(char character) {
    if (character >= '0' && character <= '9')
        return character - '0';
    int letter = (character | 0x20) - 'a';
    return letter >= 0 && letter < 6 ? letter + 10 : -1;
}

bool color_parse(const char *text, size_t length, Color *color) {
    if ((length != 4 && length != 5 && length != 7 && length != 9) || text[0] != '#')
        return false;
    size_t step = length < 7 ? 1 : 2;
    uint8_t channels[4] = {0, 0, 0, 255};
    for (size_t at = 1, channel = 0; at < length; at += step, channel++) {
        int high = hex_digit(text[at]), low = hex_digit(text[at + step - 1]);
        if (high < 0 || low < 0)
            return false;
        channels[channel] = (uint8_t)(high * 16 + low);
    }
    *color = (Color){channels[0], channels[1], channels[2], channels[3]};
    return true;
}
