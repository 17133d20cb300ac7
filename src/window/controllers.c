/* SDL reports only on controllers that are open, and counts how often each is, so every window opens them
 * all. */
#include "window/internal.h"

static SDL_JoystickID id_of(SDL_GameController *controller) {
    return SDL_JoystickInstanceID(SDL_GameControllerGetJoystick(controller));
}

static void close_detached(Window *window) {
    for (int i = 0; i < MAX_CONTROLLERS; i++) {
        SDL_GameController **slot = &window->controllers.open[i];
        if (*slot && !SDL_GameControllerGetAttached(*slot)) {
            queue_event(window, EVENT_CONTROLLER_REMOVED)->controller.id = id_of(*slot);
            SDL_GameControllerClose(*slot);
            *slot = NULL;
        }
    }
}

static void open_if_new(Window *window, int device) {
    SDL_JoystickID id = SDL_JoystickGetDeviceInstanceID(device);
    SDL_GameController **free_slot = NULL;
    for (int i = 0; i < MAX_CONTROLLERS; i++) {
        SDL_GameController **slot = &window->controllers.open[i];
        if (!*slot)
            free_slot = slot;
        else if (id_of(*slot) == id)
            return;
    }
    if (!free_slot || !(*free_slot = SDL_GameControllerOpen(device)))
        return;
    const char *name = SDL_GameControllerName(*free_slot);
    Event *event = queue_event(window, EVENT_CONTROLLER_ADDED);
    event->controller.id = id;
    SDL_utf8strlcpy(event->controller.name, name ? name : "", sizeof event->controller.name);
}

void controllers_update(Window *window) {
    Controllers *controllers = &window->controllers;
    if (!controllers->changed)
        return;
    /* Started here, since looking for devices would hold up a window that never reads input. */
    if (!controllers->started)
        controllers->started = SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) == 0;
    controllers->changed = false;
    close_detached(window);
    for (int device = 0; device < SDL_NumJoysticks(); device++)
        if (SDL_IsGameController(device))
            open_if_new(window, device);
}

void controllers_stop(Controllers *controllers) {
    for (int i = 0; i < MAX_CONTROLLERS; i++)
        if (controllers->open[i])
            SDL_GameControllerClose(controllers->open[i]);
    if (controllers->started)
        SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
}
