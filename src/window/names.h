/* What scripts call keys and a controller's controls. SDL's own lookups by name follow the C locale, and its
 * versions differ in a letter's case, so these do neither. */
#pragma once

#include <stdbool.h>

typedef struct {
    char text[32];
} KeyName;

/* SDL's name in lower case, or "unknown". */
KeyName name_of_keycode(int keycode);
KeyName name_of_scancode(int scancode);

/* The name in lower case. False if no key has it: with `by_place`, no key of a US layout. */
bool find_key_name(const char *name, bool by_place, KeyName *found);

const char *name_of_controller_button(int button);
const char *name_of_controller_axis(int axis);
