/* SDL reports only on controllers that are open, and counts how often each is, so every window opens them
 * all. A controller belongs to no window: like the keyboard, it follows the focus. */
#include "window/internal.h"

static Controller *find(const Window *window, SDL_JoystickID id) {
    for (size_t i = 0; i < window->controllers.open.count; i++)
        if (window->controllers.open.items[i].id == id)
            return &window->controllers.open.items[i];
    return NULL;
}

static Event *report(Window *window, const Controller *controller, EventType type, int control) {
    Event *event = queue_add(&window->events, type);
    event->controller = controller->id;
    event->control = control;
    return event;
}

static void set_button(Window *window, Controller *controller, int button, bool is_down) {
    if (controller->is_down[button] != is_down)
        report(window, controller, is_down ? EVENT_CONTROLLER_DOWN : EVENT_CONTROLLER_UP, button);
    controller->is_down[button] = is_down;
}

static void set_axis(Window *window, Controller *controller, int axis, int value) {
    report(window, controller, EVENT_CONTROLLER_AXIS, axis)->axis_value =
        SDL_max((float)value / SDL_JOYSTICK_AXIS_MAX, -1.0f);
    controller->is_off_center[axis] = value != 0;
}

static void center(Window *window, Controller *controller) {
    for (int axis = 0; axis < SDL_CONTROLLER_AXIS_MAX; axis++)
        if (controller->is_off_center[axis])
            set_axis(window, controller, axis, 0);
}

/* A release goes to the window that had its press, wherever the focus is by then. */
void controllers_on_button(Window *window, const SDL_ControllerButtonEvent *sdl) {
    Controller *controller = find(window, sdl->which);
    if (controller && sdl->button < SDL_CONTROLLER_BUTTON_MAX && (!sdl->state || has_keyboard(window)))
        set_button(window, controller, sdl->button, sdl->state);
}

void controllers_on_axis(Window *window, const SDL_ControllerAxisEvent *sdl) {
    Controller *controller = find(window, sdl->which);
    if (controller && sdl->axis < SDL_CONTROLLER_AXIS_MAX && has_keyboard(window))
        set_axis(window, controller, sdl->axis, sdl->value);
}

void controllers_center(Window *window) {
    for (size_t i = 0; i < window->controllers.open.count; i++)
        center(window, &window->controllers.open.items[i]);
}

static void close_detached(Window *window) {
    Controllers *controllers = &window->controllers;
    for (size_t i = controllers->open.count; i-- > 0;) {
        Controller *controller = &controllers->open.items[i];
        if (SDL_GameControllerGetAttached(controller->sdl))
            continue;
        for (int button = 0; button < SDL_CONTROLLER_BUTTON_MAX; button++)
            set_button(window, controller, button, false);
        center(window, controller);
        report(window, controller, EVENT_CONTROLLER_REMOVED, 0);
        SDL_GameControllerClose(controller->sdl);
        *controller = controllers->open.items[--controllers->open.count];
    }
}

static void open_if_new(Window *window, int device) {
    Controllers *controllers = &window->controllers;
    Controller controller = {.id = SDL_JoystickGetDeviceInstanceID(device)};
    if (find(window, controller.id))
        return;
    if (!vec_reserve(&controllers->open, 1, &(Error){0})) {
        controllers->has_changed = true; /* so that it is tried again */
        return;
    }
    controller.sdl = SDL_GameControllerOpen(device);
    if (!controller.sdl)
        return;
    controllers->open.items[controllers->open.count++] = controller;
    const char *name = SDL_GameControllerName(controller.sdl);
    report(window, &controller, EVENT_CONTROLLER_ADDED, 0)->text = SDL_strdup(name ? name : "");
}

void controllers_update(Window *window) {
    Controllers *controllers = &window->controllers;
    if (!controllers->has_changed)
        return;
    /* Started here, since looking for devices would hold up a window that never reads input. */
    if (!controllers->has_started)
        controllers->has_started = SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) == 0;
    controllers->has_changed = false;
    close_detached(window);
    for (int device = 0; device < SDL_NumJoysticks(); device++)
        if (SDL_IsGameController(device))
            open_if_new(window, device);
}

void controllers_stop(Controllers *controllers) {
    for (size_t i = 0; i < controllers->open.count; i++)
        SDL_GameControllerClose(controllers->open.items[i].sdl);
    vec_free(&controllers->open);
    if (controllers->has_started)
        SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
}
