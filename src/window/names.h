/* The names of keys and of a controller's controls. SDL's own lookups by name depend on the locale, and its
 * versions disagree about the case of letters, so those are not used. */
#pragma once

#include <stdbool.h>

typedef struct {
    char text[32];
} KeyName;

/* SDL's name in lower case, or "unknown". */
KeyName name_of_keycode(int keycode);
KeyName name_of_scancode(int scancode);

/* Gives the name in lower case, or returns false if it is unknown. Scancodes are named for a US layout. */
bool find_key_name(const char *name, bool is_scancode, KeyName *found);

const char *name_of_controller_button(int button);
const char *name_of_controller_axis(int axis);

/* The triggers count as buttons. */
bool is_controller_button_name(const char *name);
