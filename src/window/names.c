#include "window/names.h"

#include "text/unicode/utf8.h"

#include <SDL.h>
#include <string.h>
#include <unicode/uchar.h>

static char ascii_lower(char letter) {
    return (char)(letter >= 'A' && letter <= 'Z' ? letter + 'a' - 'A' : letter);
}

static KeyName lowered(const char *text) {
    KeyName name = {0};
    for (size_t i = 0; text[i] && i < sizeof name.text - 1; i++)
        name.text[i] = ascii_lower(text[i]);
    return name;
}

static bool is_printable(UChar32 character) {
    return character > ' ' && character != SDLK_DELETE && character <= UCHAR_MAX_VALUE;
}

static KeyName name_of_character(UChar32 character) {
    KeyName name = {0};
    int length = 0;
    U8_APPEND_UNSAFE(name.text, length, u_tolower(character));
    return name;
}

static KeyName name_or_unknown(const char *sdl_name) {
    return lowered(*sdl_name ? sdl_name : "unknown");
}

KeyName name_of_keycode(int keycode) {
    return is_printable(keycode) ? name_of_character(keycode) : name_or_unknown(SDL_GetKeyName(keycode));
}

KeyName name_of_scancode(int scancode) {
    return name_or_unknown(SDL_GetScancodeName((SDL_Scancode)scancode));
}

bool find_key_name(const char *name, bool is_scancode, KeyName *found) {
    uint32_t length = (uint32_t)strlen(name), at = 0;
    if (length == 0 || length >= sizeof found->text)
        return false;
    UChar32 character = (UChar32)utf8_next(name, &at, length);
    if (!is_scancode && at == length && is_printable(character)) {
        *found = name_of_character(character);
        return true;
    }
    *found = lowered(name);
    for (int scancode = 0; scancode < SDL_NUM_SCANCODES; scancode++) {
        const char *known = SDL_GetScancodeName((SDL_Scancode)scancode);
        if (ascii_lower(*known) == *found->text && strcmp(lowered(known).text, found->text) == 0)
            return true;
    }
    return false;
}

const char *name_of_controller_button(int button) {
    return SDL_GameControllerGetStringForButton((SDL_GameControllerButton)button);
}

const char *name_of_controller_axis(int axis) {
    return SDL_GameControllerGetStringForAxis((SDL_GameControllerAxis)axis);
}

bool is_controller_button_name(const char *name) {
    /* A newer SDL may have more buttons than the one that this was built with. */
    for (int button = 0; name_of_controller_button(button); button++)
        if (strcmp(name, name_of_controller_button(button)) == 0)
            return true;
    return strcmp(name, name_of_controller_axis(SDL_CONTROLLER_AXIS_TRIGGERLEFT)) == 0 ||
           strcmp(name, name_of_controller_axis(SDL_CONTROLLER_AXIS_TRIGGERRIGHT)) == 0;
}
