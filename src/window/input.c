/* SDL has one event queue for the process. Each window watches what enters it and keeps its own share, so no
 * list of windows is needed, and it does not matter which window, which Lua state or which host pumps. */
#include "window/internal.h"
#include "window/names.h"

#include <string.h>

/* A watcher cannot remove an event from a host's queue, so it gives ours this type, which no program uses. */
enum { USED_EVENT = SDL_LASTEVENT - 1 };

static void free_text_of(const SDL_Event *sdl) {
    if (sdl->type == SDL_TEXTEDITING_EXT)
        SDL_free(sdl->editExt.text);
    else if (sdl->type == SDL_DROPFILE || sdl->type == SDL_DROPTEXT)
        SDL_free(sdl->drop.file);
}

/* SDL sends SDL_QUIT when a program's last window is closed. Our windows would keep a host from getting that,
 * so the oldest of them sends it instead. SDL has no list of windows, but it numbers them in order. */
static bool must_send_quit(const Window *window, Uint32 closing_id) {
    enum { MOST_LATER_IDS = 1024 };
    if (!SDL_GetHintBoolean(SDL_HINT_QUIT_ON_LAST_WINDOW_CLOSE, SDL_TRUE))
        return false;
    for (Uint32 id = 1; id < window->id + MOST_LATER_IDS; id++) {
        SDL_Window *other = SDL_GetWindowFromID(id);
        if (!other)
            continue;
        bool is_ours = SDL_GetWindowData(other, WINDOW_DATA);
        bool keeps_host_open = !is_ours && id != closing_id;
        if (keeps_host_open || (is_ours && (id < window->id || id == closing_id)))
            return false;
    }
    return true;
}

static int SDLCALL watch(void *pointer, SDL_Event *sdl) {
    Window *window = pointer;
    translate_event(window, sdl);
    if (!video_is_shared())
        return 0;
    if (window_id_of(sdl) == window->id) {
        free_text_of(sdl);
        sdl->type = USED_EVENT;
    } else if (sdl->type == SDL_WINDOWEVENT && sdl->window.event == SDL_WINDOWEVENT_CLOSE &&
               must_send_quit(window, sdl->window.windowID)) {
        SDL_PushEvent(&(SDL_Event){.type = SDL_QUIT});
    }
    return 0;
}

static int SDLCALL is_for_host(void *pointer, SDL_Event *sdl) {
    const Window *window = pointer;
    if (window_id_of(sdl) != window->id)
        return sdl->type != USED_EVENT;
    free_text_of(sdl);
    return false;
}

/* SDL has one switch for text input. It follows the window with the focus. When a window that has changed it
 * loses the focus, a host gets its own setting back. */
static void apply_text_input(Window *window, bool has_focus) {
    bool is_on = SDL_IsTextInputActive();
    bool must_switch =
        has_focus ? window->text_input != is_on : window->has_switched_text_input && video_is_shared();
    if (!must_switch)
        return;
    window->has_switched_text_input = !window->has_switched_text_input;
    if (is_on)
        SDL_StopTextInput();
    else
        SDL_StartTextInput();
}

/* SDL has one text area too, which another window may move while this one is without the focus. */
static void apply_text_area(Window *window, bool has_focus) {
    if (has_focus && !window->is_text_area_applied && !SDL_RectEmpty(&window->text_area))
        SDL_SetTextInputRect(&window->text_area);
    window->is_text_area_applied = has_focus;
}

void input_start(Window *window) {
    window->text_input = true;
    window->controllers.has_changed = true;
    SDL_AddEventWatch(watch, window);
    if (has_keyboard(window)) /* The focus came before the watcher was added. */
        queue_add(&window->events, EVENT_FOCUS)->is_focused = true;
    SDL_FilterEvents(is_for_host, window);
}

void input_stop(Window *window) {
    SDL_DelEventWatch(watch, window);
    SDL_FilterEvents(is_for_host, window);
    apply_text_input(window, false);
    controllers_stop(&window->controllers);
    queue_free(&window->events);
    SDL_free(window->clipboard);
}

void input_pump(Window *window) {
    if (!video_is_shared()) {
        for (SDL_Event sdl; SDL_PollEvent(&sdl);)
            free_text_of(&sdl);
    } else if (!window->headless) {
        SDL_PumpEvents();
        SDL_FilterEvents(is_for_host, window);
    }
    if (window->headless)
        return;
    bool has_focus = has_keyboard(window);
    apply_text_area(window, has_focus);
    apply_text_input(window, has_focus);
    controllers_update(window);
}

bool window_next_event(Window *window, Event *event) {
    video_lock();
    bool has_event = queue_take(&window->events, event);
    video_unlock();
    return has_event;
}

void window_request_quit(Window *window) {
    video_lock();
    request_quit(window);
    video_unlock();
}

bool window_quit_requested(const Window *window) {
    return window->quit_requested;
}

static bool is_held(const Window *window, const KeyName *name, bool is_scancode) {
    for (int scancode = 0; scancode < SDL_NUM_SCANCODES; scancode++) {
        const KeyState *key = &window->keys[scancode];
        if (!key->is_down)
            continue;
        KeyName held = is_scancode ? name_of_scancode(scancode) : name_of_keycode(key->keycode);
        if (strcmp(held.text, name->text) == 0)
            return true;
    }
    return false;
}

bool window_key_down(const Window *window, const char *name, bool is_scancode, bool *down, Error *error) {
    KeyName key;
    if (!find_key_name(name, is_scancode, &key))
        return FAIL(error,
                    "unknown key \"%.80s\" (names are like \"a\", \"space\", \"return\", \"left shift\")",
                    name);
    video_lock();
    *down = is_held(window, &key, is_scancode);
    video_unlock();
    return true;
}

Mouse window_mouse(const Window *window) {
    return window->mouse;
}

bool window_has_focus(const Window *window) {
    video_lock();
    bool has_focus = has_keyboard(window);
    video_unlock();
    return has_focus;
}

void window_set_text_input(Window *window, bool enabled) {
    video_lock();
    window->text_input = enabled;
    apply_text_input(window, has_keyboard(window));
    video_unlock();
}

void window_set_text_area(Window *window, int x, int y, int width, int height) {
    video_lock();
    window->text_area = (SDL_Rect){sdl_units(window, x), sdl_units(window, y), sdl_units(window, width),
                                   sdl_units(window, height)};
    window->is_text_area_applied = has_keyboard(window);
    if (window->is_text_area_applied)
        SDL_SetTextInputRect(&window->text_area);
    video_unlock();
}

const char *window_clipboard(Window *window) {
    video_lock();
    SDL_free(window->clipboard);
    window->clipboard = SDL_GetClipboardText();
    video_unlock();
    return window->clipboard ? window->clipboard : "";
}

bool window_set_clipboard(const char *text, Error *error) {
    video_lock();
    bool is_set =
        SDL_SetClipboardText(text) == 0 || FAIL(error, "cannot set the clipboard: %s", SDL_GetError());
    video_unlock();
    return is_set;
}
