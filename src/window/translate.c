/* From SDL's events to ours. */
#include "window/internal.h"

static bool is_for(const Window *window, Uint32 window_id) {
    return SDL_GetWindowID(window->sdl) == window_id;
}

static void copy_key_name(char name[KEY_NAME_SIZE], const char *sdl_name) {
    SDL_strlcpy(name, *sdl_name ? sdl_name : "unknown", KEY_NAME_SIZE);
    for (char *c = name; *c; c++)
        if (*c >= 'A' && *c <= 'Z')
            *c += 'a' - 'A';
}

static void on_key(Window *window, const SDL_KeyboardEvent *sdl) {
    if (!is_for(window, sdl->windowID))
        return;
    Event *event = queue_event(window, sdl->type == SDL_KEYDOWN ? EVENT_KEY_DOWN : EVENT_KEY_UP);
    copy_key_name(event->key.name, SDL_GetKeyName(sdl->keysym.sym));
    copy_key_name(event->key.scancode, SDL_GetScancodeName(sdl->keysym.scancode));
    event->key.is_repeat = sdl->repeat;
}

/* SDL counts a composition's caret in characters. */
static int skip_characters(const char *text, int offset, int count) {
    for (; count > 0 && text[offset]; count--)
        while ((text[++offset] & 0xC0) == 0x80) {
        }
    return offset;
}

static void on_text(Window *window, Uint32 window_id, EventType type, const char *text, int caret,
                    int selected) {
    if (!is_for(window, window_id) || !window->text_input || !text)
        return;
    Event *event = queue_event(window, type);
    SDL_utf8strlcpy(event->text.bytes, text, EVENT_TEXT_SIZE);
    event->text.caret = skip_characters(event->text.bytes, 0, caret);
    event->text.selection_end = skip_characters(event->text.bytes, event->text.caret, selected);
}

static Event *queue_mouse_event(Window *window, EventType type, int x, int y) {
    Event *event = queue_event(window, type);
    event->mouse.x = window->mouse.x = x;
    event->mouse.y = window->mouse.y = y;
    return event;
}

/* Unread moves in a row become one, so that a fast mouse cannot push keys out of the queue. */
static void on_mouse_move(Window *window, const SDL_MouseMotionEvent *sdl) {
    if (!is_for(window, sdl->windowID))
        return;
    float dx = (float)sdl->xrel, dy = (float)sdl->yrel;
    EventQueue *queue = &window->events;
    const Event *last = &queue->items[(queue->first + queue->count - 1) % MAX_UNREAD_EVENTS];
    if (queue->count && last->type == EVENT_MOUSE_MOVE) {
        dx += last->mouse.dx;
        dy += last->mouse.dy;
        queue->count--;
    }
    Event *event = queue_mouse_event(window, EVENT_MOUSE_MOVE, sdl->x, sdl->y);
    event->mouse.dx = dx;
    event->mouse.dy = dy;
}

static void on_mouse_button(Window *window, const SDL_MouseButtonEvent *sdl) {
    unsigned button = sdl->button - (unsigned)SDL_BUTTON_LEFT;
    if (!is_for(window, sdl->windowID) || button >= MOUSE_BUTTON_COUNT)
        return;
    bool down = window->mouse.down[button] = sdl->type == SDL_MOUSEBUTTONDOWN;
    Event *event = queue_mouse_event(window, down ? EVENT_MOUSE_DOWN : EVENT_MOUSE_UP, sdl->x, sdl->y);
    event->mouse.button = (MouseButton)button;
    event->mouse.clicks = sdl->clicks;
}

static void on_wheel(Window *window, const SDL_MouseWheelEvent *sdl) {
    if (!is_for(window, sdl->windowID))
        return;
    Event *event = queue_mouse_event(window, EVENT_WHEEL, window->mouse.x, window->mouse.y);
    event->mouse.dx = sdl->preciseX;
    event->mouse.dy = sdl->preciseY;
}

static void on_window(Window *window, const SDL_WindowEvent *sdl) {
    if (!is_for(window, sdl->windowID))
        return;
    if (sdl->event == SDL_WINDOWEVENT_CLOSE)
        window_request_quit(window);
    else if (sdl->event == SDL_WINDOWEVENT_FOCUS_GAINED || sdl->event == SDL_WINDOWEVENT_FOCUS_LOST)
        queue_event(window, EVENT_FOCUS)->focused = sdl->event == SDL_WINDOWEVENT_FOCUS_GAINED;
}

/* A controller belongs to no window, so like the keyboard it follows the focus. */
static void on_controller(Window *window, EventType type, int id, const char *control, int value) {
    if (!window_has_focus(window) || !control)
        return;
    Event *event = queue_event(window, type);
    event->controller.id = id;
    event->controller.control = control;
    event->controller.value = SDL_max((float)value / SDL_JOYSTICK_AXIS_MAX, -1.0f);
}

void translate_event(Window *window, const SDL_Event *sdl) {
    switch (sdl->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP: on_key(window, &sdl->key); break;
    case SDL_TEXTINPUT: on_text(window, sdl->text.windowID, EVENT_TEXT, sdl->text.text, 0, 0); break;
    case SDL_TEXTEDITING:
        on_text(window, sdl->edit.windowID, EVENT_COMPOSE, sdl->edit.text, sdl->edit.start, sdl->edit.length);
        break;
    case SDL_TEXTEDITING_EXT:
        on_text(window, sdl->editExt.windowID, EVENT_COMPOSE, sdl->editExt.text, sdl->editExt.start,
                sdl->editExt.length);
        break;
    case SDL_MOUSEMOTION: on_mouse_move(window, &sdl->motion); break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP: on_mouse_button(window, &sdl->button); break;
    case SDL_MOUSEWHEEL: on_wheel(window, &sdl->wheel); break;
    case SDL_WINDOWEVENT: on_window(window, &sdl->window); break;
    case SDL_QUIT: window_request_quit(window); break;
    case SDL_CONTROLLERDEVICEADDED:
    case SDL_CONTROLLERDEVICEREMOVED: window->controllers.changed = true; break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        on_controller(window, sdl->cbutton.state ? EVENT_CONTROLLER_DOWN : EVENT_CONTROLLER_UP,
                      sdl->cbutton.which, SDL_GameControllerGetStringForButton(sdl->cbutton.button), 0);
        break;
    case SDL_CONTROLLERAXISMOTION:
        on_controller(window, EVENT_CONTROLLER_AXIS, sdl->caxis.which,
                      SDL_GameControllerGetStringForAxis(sdl->caxis.axis), sdl->caxis.value);
        break;
    default: break;
    }
}
