#include "bind/window/events.h"

#include "window/names.h"

const char *const mouse_button_names[] = {"left", "middle", "right", "back", "forward", NULL};

static const char *const type_names[] = {
    [EVENT_KEY_DOWN] = "keydown",
    [EVENT_KEY_UP] = "keyup",
    [EVENT_TEXT] = "text",
    [EVENT_COMPOSE] = "compose",
    [EVENT_MOUSE_MOVE] = "mousemove",
    [EVENT_MOUSE_DOWN] = "mousedown",
    [EVENT_MOUSE_UP] = "mouseup",
    [EVENT_WHEEL] = "wheel",
    [EVENT_RESIZE] = "resize",
    [EVENT_FOCUS] = "focus",
    [EVENT_QUIT] = "quit",
    [EVENT_CONTROLLER_ADDED] = "controlleradded",
    [EVENT_CONTROLLER_REMOVED] = "controllerremoved",
    [EVENT_CONTROLLER_DOWN] = "controllerdown",
    [EVENT_CONTROLLER_UP] = "controllerup",
    [EVENT_CONTROLLER_AXIS] = "controlleraxis",
};

static void set_modifiers(lua_State *L, Modifiers held) {
    set_boolean(L, "shift", held.shift);
    set_boolean(L, "ctrl", held.ctrl);
    set_boolean(L, "alt", held.alt);
    set_boolean(L, "gui", held.gui);
}

static void set_key_fields(lua_State *L, const Event *event) {
    set_string(L, "key", name_of_keycode(event->key.keycode).text);
    set_string(L, "scancode", name_of_scancode(event->control).text);
    set_boolean(L, "isRepeat", event->key.is_repeat);
    set_modifiers(L, event->modifiers);
}

/* The text is copied first, since making the table may run a finaliser that closes its window. */
static void push_table_with_text(lua_State *L, const char *key, const char *text) {
    if (!text)
        raise_message(L, "out of memory");
    lua_pushstring(L, text);
    lua_newtable(L);
    lua_insert(L, -2);
    lua_setfield(L, -2, key);
}

static void set_mouse_fields(lua_State *L, const Event *event) {
    set_integer(L, "x", event->mouse.x);
    set_integer(L, "y", event->mouse.y);
    set_modifiers(L, event->modifiers);
    if (event->type == EVENT_MOUSE_MOVE || event->type == EVENT_WHEEL) {
        set_number(L, "dx", event->mouse.dx);
        set_number(L, "dy", event->mouse.dy);
    } else {
        set_string(L, "button", mouse_button_names[event->control]);
        set_integer(L, "clicks", event->mouse.clicks);
    }
}

static void set_controller_fields(lua_State *L, const Event *event) {
    set_integer(L, "controller", event->controller);
    if (event->type == EVENT_CONTROLLER_AXIS) {
        set_string(L, "axis", name_of_controller_axis(event->control));
        set_number(L, "value", event->axis_value);
    } else if (event->type == EVENT_CONTROLLER_DOWN || event->type == EVENT_CONTROLLER_UP) {
        set_string(L, "button", name_of_controller_button(event->control));
    }
}

void push_event(lua_State *L, const Event *event) {
    if (event->type == EVENT_TEXT || event->type == EVENT_COMPOSE)
        push_table_with_text(L, "text", event->text);
    else if (event->type == EVENT_CONTROLLER_ADDED)
        push_table_with_text(L, "name", event->text);
    else
        lua_newtable(L);
    set_string(L, "type", type_names[event->type]);
    switch (event->type) {
    case EVENT_KEY_DOWN:
    case EVENT_KEY_UP: set_key_fields(L, event); break;
    case EVENT_COMPOSE:
        set_integer(L, "caret", event->composition.caret + 1);
        set_integer(L, "selectionEnd", event->composition.selection_end + 1);
        break;
    case EVENT_MOUSE_MOVE:
    case EVENT_MOUSE_DOWN:
    case EVENT_MOUSE_UP:
    case EVENT_WHEEL: set_mouse_fields(L, event); break;
    case EVENT_CONTROLLER_ADDED:
    case EVENT_CONTROLLER_REMOVED:
    case EVENT_CONTROLLER_DOWN:
    case EVENT_CONTROLLER_UP:
    case EVENT_CONTROLLER_AXIS: set_controller_fields(L, event); break;
    case EVENT_RESIZE:
        set_integer(L, "width", event->size.width);
        set_integer(L, "height", event->size.height);
        break;
    case EVENT_FOCUS: set_boolean(L, "focused", event->is_focused); break;
    case EVENT_TEXT:
    case EVENT_QUIT: break;
    }
}
