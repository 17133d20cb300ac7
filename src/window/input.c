/* SDL has one event queue for the process. Each window watches what enters it and keeps its own share, so no
 * list of windows is needed, and it does not matter which window, or which Lua state, pumps. */
#include "window/internal.h"

static int SDLCALL watch(void *window, SDL_Event *sdl) {
    translate_event(window, sdl);
    return 0;
}

void input_start(Window *window) {
    window->text_input = true;
    window->controllers.changed = true;
    SDL_AddEventWatch(watch, window);
    if (window_has_focus(window)) /* gained while it was being made */
        queue_event(window, EVENT_FOCUS)->focused = true;
}

void input_stop(Window *window) {
    SDL_DelEventWatch(watch, window);
    controllers_stop(&window->controllers);
    SDL_free(window->clipboard);
}

static void empty_sdl_queue(void) {
    for (SDL_Event sdl; SDL_PollEvent(&sdl);) {
        if (sdl.type == SDL_TEXTEDITING_EXT)
            SDL_free(sdl.editExt.text);
        else if (sdl.type == SDL_DROPFILE || sdl.type == SDL_DROPTEXT)
            SDL_free(sdl.drop.file);
    }
}

/* SDL has one switch for text input, which follows the window with the focus. */
static void apply_text_input(const Window *window) {
    if (!window_has_focus(window) || window->text_input == (bool)SDL_IsTextInputActive())
        return;
    if (window->text_input)
        SDL_StartTextInput();
    else
        SDL_StopTextInput();
}

void window_pump(Window *window) {
    empty_sdl_queue();
    window_update_size(window);
    apply_text_input(window);
    if (!window->headless)
        controllers_update(window);
}

static void drop_oldest(EventQueue *queue) {
    /* Starting over when it is empty leaves most of its memory untouched. */
    queue->first = --queue->count ? (queue->first + 1) % MAX_UNREAD_EVENTS : 0;
}

Event *queue_event(Window *window, EventType type) {
    EventQueue *queue = &window->events;
    if (queue->count == MAX_UNREAD_EVENTS)
        drop_oldest(queue);
    Event *event = &queue->items[(queue->first + queue->count++) % MAX_UNREAD_EVENTS];
    SDL_Keymod held = SDL_GetModState();
    *event = (Event){.type = type,
                     .modifiers = {held & KMOD_SHIFT, held & KMOD_CTRL, held & KMOD_ALT, held & KMOD_GUI}};
    return event;
}

bool window_next_event(Window *window, Event *event) {
    EventQueue *queue = &window->events;
    if (!queue->count)
        return false;
    *event = queue->items[queue->first];
    drop_oldest(queue);
    return true;
}

void window_request_quit(Window *window) {
    if (!window->quit_requested)
        queue_event(window, EVENT_QUIT);
    window->quit_requested = true;
}

bool window_quit_requested(const Window *window) {
    return window->quit_requested;
}

bool window_key_down(const Window *window, const char *name, bool by_place, bool *down, Error *error) {
    SDL_Keycode key = SDL_GetKeyFromName(name);
    SDL_Scancode place = by_place ? SDL_GetScancodeFromName(name) : SDL_GetScancodeFromKey(key);
    if (by_place ? place == SDL_SCANCODE_UNKNOWN : key == SDLK_UNKNOWN)
        return FAIL(error,
                    "unknown key \"%.80s\" (names are like \"a\", \"space\", \"return\", \"left shift\")",
                    name);
    *down = window_has_focus(window) && SDL_GetKeyboardState(NULL)[place];
    return true;
}

Mouse window_mouse(const Window *window) {
    return window->mouse;
}

bool window_has_focus(const Window *window) {
    return SDL_GetKeyboardFocus() == window->sdl;
}

void window_set_text_input(Window *window, bool enabled) {
    window->text_input = enabled;
    apply_text_input(window);
}

void window_set_text_area(Window *window, int x, int y, int width, int height) {
    if (window_has_focus(window))
        SDL_SetTextInputRect(&(SDL_Rect){x, y, width, height});
}

const char *window_clipboard(Window *window) {
    SDL_free(window->clipboard);
    window->clipboard = SDL_GetClipboardText();
    return window->clipboard ? window->clipboard : "";
}

bool window_set_clipboard(const char *text, Error *error) {
    return SDL_SetClipboardText(text) == 0 || FAIL(error, "cannot set the clipboard: %s", SDL_GetError());
}
