/* From SDL's events to ours. A release goes to the window that had its press, whichever SDL names. */
#include "window/internal.h"

#include <math.h>

Uint32 window_id_of(const SDL_Event *sdl) {
    switch (sdl->type) {
    case SDL_WINDOWEVENT:
    case SDL_KEYDOWN:
    case SDL_KEYUP:
    case SDL_TEXTINPUT:
    case SDL_TEXTEDITING:
    case SDL_TEXTEDITING_EXT:
    case SDL_MOUSEMOTION:
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
    case SDL_MOUSEWHEEL: return sdl->window.windowID; /* they all start alike */
    default: return 0;
    }
}

static void on_key(Window *window, const SDL_KeyboardEvent *sdl, bool is_ours) {
    bool is_down = sdl->type == SDL_KEYDOWN;
    KeyState *key = &window->keys[sdl->keysym.scancode];
    if (!is_ours && (is_down || !key->is_down))
        return;
    /* SDL 2 calls AltGr the right Alt, and sdl2-compat calls it a mode switch. */
    bool is_alt_gr = sdl->keysym.sym == SDLK_MODE && sdl->keysym.scancode == SDL_SCANCODE_RALT;
    SDL_Keycode keycode = is_alt_gr ? SDLK_RALT : sdl->keysym.sym;
    /* A key keeps its name until it is released, though the layout may change meanwhile. */
    *key = (KeyState){is_down, key->is_down ? key->keycode : keycode};
    Event *event = queue_add(&window->events, is_down ? EVENT_KEY_DOWN : EVENT_KEY_UP);
    event->control = (int)sdl->keysym.scancode;
    event->key.keycode = key->keycode;
    event->key.is_repeat = sdl->repeat;
}

/* X11 and Wayland follow some shortcuts with their key's text: Ctrl+1, or Ctrl+C on a Russian layout. Ctrl
 * with Alt is AltGr, which does type. */
static bool follows_shortcut(Window *window) {
    const Event *last = queue_newest(&window->events);
    bool is_character_key = last && last->type == EVENT_KEY_DOWN && !(last->key.keycode & SDLK_SCANCODE_MASK);
    return is_character_key && (last->modifiers.gui || (last->modifiers.ctrl && !last->modifiers.alt));
}

/* SDL counts a composition's caret in characters. */
static int skip_characters(const char *text, int offset, int count) {
    for (; count > 0 && text[offset]; count--)
        while ((text[++offset] & 0xC0) == 0x80) {
        }
    return offset;
}

static void on_text(Window *window, EventType type, const char *text, int caret, int selected) {
    if (!window->text_input || !text)
        return;
    Event *event = queue_add(&window->events, type);
    event->text = SDL_strdup(text);
    event->composition.caret = skip_characters(text, 0, caret);
    event->composition.selection_end = skip_characters(text, event->composition.caret, selected);
}

static void move_mouse(Window *window, int x, int y) {
    window->mouse.x = (int)floorf((float)x / window->desktop_scale);
    window->mouse.y = (int)floorf((float)y / window->desktop_scale);
}

static Event *at_mouse(const Window *window, Event *event) {
    event->mouse.x = window->mouse.x;
    event->mouse.y = window->mouse.y;
    return event;
}

/* Unread moves in a row become one. */
static void on_mouse_move(Window *window, const SDL_MouseMotionEvent *sdl) {
    Event *event = queue_newest(&window->events);
    if (!event || event->type != EVENT_MOUSE_MOVE)
        event = queue_add(&window->events, EVENT_MOUSE_MOVE);
    move_mouse(window, sdl->x, sdl->y);
    at_mouse(window, event);
    event->mouse.dx += (float)sdl->xrel / window->desktop_scale;
    event->mouse.dy += (float)sdl->yrel / window->desktop_scale;
}

static void set_mouse_button(Window *window, unsigned button, bool is_down, int clicks) {
    if (!is_down && !window->mouse.down[button])
        return;
    window->mouse.down[button] = is_down;
    Event *event = at_mouse(window, queue_add(&window->events, is_down ? EVENT_MOUSE_DOWN : EVENT_MOUSE_UP));
    event->control = (int)button;
    event->mouse.clicks = clicks;
}

static void on_mouse_button(Window *window, const SDL_MouseButtonEvent *sdl, bool is_ours) {
    unsigned button = sdl->button - (unsigned)SDL_BUTTON_LEFT;
    bool is_down = sdl->type == SDL_MOUSEBUTTONDOWN;
    if (button >= MOUSE_BUTTON_COUNT || (is_down && !is_ours))
        return;
    if (is_ours)
        move_mouse(window, sdl->x, sdl->y);
    /* After missing a release, SDL takes the button to be down still, and drops its next press. */
    if (is_ours && !is_down && !window->mouse.down[button] && has_keyboard(window))
        set_mouse_button(window, button, true, 1);
    set_mouse_button(window, button, is_down, sdl->clicks);
}

static void on_wheel(Window *window, const SDL_MouseWheelEvent *sdl) {
    Event *event = at_mouse(window, queue_add(&window->events, EVENT_WHEEL));
    event->mouse.dx = sdl->preciseX;
    event->mouse.dy = sdl->preciseY;
}

/* SDL releases the keys itself. It gives up its grab of the mouse, and so may never see a button come up. */
static void on_focus_lost(Window *window) {
    controllers_center(window);
    queue_add(&window->events, EVENT_FOCUS)->is_focused = false;
    for (unsigned button = 0; button < MOUSE_BUTTON_COUNT; button++)
        set_mouse_button(window, button, false, 1);
}

static void on_window(Window *window, const SDL_WindowEvent *sdl) {
    switch (sdl->event) {
    case SDL_WINDOWEVENT_CLOSE: request_quit(window); break;
    case SDL_WINDOWEVENT_FOCUS_GAINED: queue_add(&window->events, EVENT_FOCUS)->is_focused = true; break;
    case SDL_WINDOWEVENT_FOCUS_LOST: on_focus_lost(window); break;
    default: break;
    }
}

static void on_own_event(Window *window, const SDL_Event *sdl) {
    switch (sdl->type) {
    case SDL_TEXTINPUT:
        if (!follows_shortcut(window))
            on_text(window, EVENT_TEXT, sdl->text.text, 0, 0);
        break;
    case SDL_TEXTEDITING:
        on_text(window, EVENT_COMPOSE, sdl->edit.text, sdl->edit.start, sdl->edit.length);
        break;
    case SDL_TEXTEDITING_EXT:
        on_text(window, EVENT_COMPOSE, sdl->editExt.text, sdl->editExt.start, sdl->editExt.length);
        break;
    case SDL_MOUSEMOTION: on_mouse_move(window, &sdl->motion); break;
    case SDL_MOUSEWHEEL: on_wheel(window, &sdl->wheel); break;
    case SDL_WINDOWEVENT: on_window(window, &sdl->window); break;
    default: break;
    }
}

void translate_event(Window *window, const SDL_Event *sdl) {
    bool is_ours = window_id_of(sdl) == window->id;
    if (window->headless)
        return;
    switch (sdl->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP: on_key(window, &sdl->key, is_ours); break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP: on_mouse_button(window, &sdl->button, is_ours); break;
    case SDL_QUIT: request_quit(window); break;
    case SDL_CONTROLLERDEVICEADDED:
    case SDL_CONTROLLERDEVICEREMOVED: window->controllers.has_changed = true; break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP: controllers_on_button(window, &sdl->cbutton); break;
    case SDL_CONTROLLERAXISMOTION: controllers_on_axis(window, &sdl->caxis); break;
    default:
        if (is_ours)
            on_own_event(window, sdl);
    }
}
